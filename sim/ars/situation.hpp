// Numbers every part of a battle's state other than its troop wounds, for the exact solver.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/ars/referee.hpp"

namespace aleator::ars {

/// A mixed-radix number, so a change to the state adds the same amount whatever the rest of it is.
using Situation = std::int64_t;

/// Whether any contingent of this side strikes below this initiative.
inline bool troops_strike_below(const Battle& battle, Side side, int initiative) {
    return battle.duel != Duel::champions &&
           std::ranges::any_of(battle.forces[side].bodies,
                               [&](const Body& body) { return body.profile.i < initiative; });
}

/// The most groups slain by a character that can make a difference.
inline int most_slain(const Battle& battle, Side side, int character) {
    const Profile& profile = battle.forces[side].characters[character];
    return troops_strike_below(battle, enemy_of(side), profile.i) ? std::min(profile.a, battle.rules.contact)
                                                                  : 0;
}

/// Calls `visit(digit, lowest, highest)` for each number that can vary.
template <class Visit>
void for_each_digit(const Battle& battle, State<int>& state, Visit visit) {
    for (const Side side : kSides) {
        const Force& force = battle.forces[side];
        SideState<int>& own = state[side];
        visit(own.front, 0, force.body_count() - 1);
        visit(own.duellist, kNobody,
              Referee<int>(battle).has_champions() ? force.character_count() - 1 : kNobody);
        for (int index = 0; index < force.character_count(); ++index) {
            if (battle.duel == Duel::champions && index != force.succession.front()) continue;
            visit(own.character_wounds[index], 0, force.characters[index].w);
            visit(own.slain[index], 0, most_slain(battle, side, index));
        }
    }
}

inline Situation situation_of(const Battle& battle, State<int> state) {
    Situation situation = 0;
    Situation place = 1;
    for_each_digit(battle, state, [&](const int& digit, int lowest, int highest) {
        situation += (digit - lowest) * place;
        place *= highest - lowest + 1;
    });
    return situation;
}

/// With no troop wounds.
inline State<int> state_in(const Battle& battle, Situation situation) {
    State<int> state{};
    for_each_digit(battle, state, [&](int& digit, int lowest, int highest) {
        digit = lowest + static_cast<int>(situation % (highest - lowest + 1));
        situation /= highest - lowest + 1;
    });
    return state;
}

}  // namespace aleator::ars
