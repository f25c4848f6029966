// Numbers every part of a battle's state other than its troop wounds, for the exact solver.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/ars/referee.hpp"

namespace aleator::ars {

/// A mixed-radix number, so a change to the state adds the same amount whatever the rest of it is.
using Situation = std::int64_t;

/// Whether any contingent of this side strikes below this initiative.
inline bool troops_strike_below(const Phase& phase, Side side, int initiative) {
    return std::ranges::any_of(phase.steps, [&](const Step& step) {
        return step.initiative < initiative &&
               std::ranges::any_of(
                   step.strikers,
                   [&](const Striker& each) { return each.side == side && !each.unit.is_character; });
    });
}

/// The most groups slain by a striker in this phase that can make a difference.
inline int most_slain(const Battle& battle, const Phase& phase, const Striker& striker) {
    if (!striker.unit.is_character || !troops_strike_below(phase, enemy_of(striker.side), striker.initiative))
        return 0;
    const bool has_extra_hits = battle.pairings[striker.first_pairing].attack.second_hit > 0;
    return std::min(striker.attacks * (has_extra_hits ? 2 : 1), battle.rules.contact);
}

/// The same for a character, in whichever phase it is greatest.
inline int most_slain(const Battle& battle, Side side, int character) {
    int most = 0;
    for (const Phase& phase : battle.phases) {
        for (const Step& step : phase.steps) {
            for (const Striker& striker : step.strikers) {
                if (striker.side == side && striker.unit.index == character)
                    most = std::max(most, most_slain(battle, phase, striker));
            }
        }
    }
    return most;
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
