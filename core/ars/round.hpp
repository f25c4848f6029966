// One round of an ARS battle: the only statement of who strikes whom, and of when a battle ends.
//
// Lane-generic. The GM's battle and `replay` play it with `int`, the kernel with lanes, and the exact solver
// calls its parts and weighs every way in which the dice could fall.
#pragma once

#include <array>
#include <optional>

#include "core/ars/battle.hpp"
#include "core/ars/ending.hpp"
#include "core/lanes/scalar.hpp"

namespace aleator::ars {

inline constexpr int kNobody = -1;

template <class Int>
struct SideState {
    Int troop_wounds;
    std::array<Int, kMaxCharacters> character_wounds;
    Int duellist;  ///< A character's index, or `kNobody`.

    // These two last for one round.
    Int front;                              ///< A contingent's index.
    std::array<Int, kMaxCharacters> slain;  ///< Groups that each character has removed.
};

template <class Int>
using State = BySide<SideState<Int>>;

/// Attacks that are fixed when their step starts.
template <class Int>
struct Volley {
    std::optional<int> character;  ///< The target, or else the troops.
    Int attacks;
    Int from_defence;  ///< How many of them the defence adds.
};

/// What the dice made of some attacks on one target.
template <class Int>
struct Blows {
    Int wounds;
    Int spare_attacks;  ///< Those that came after the target's last wound.
};

/// For a divisor up to 10 and a dividend up to 2^30 (2^28 unless the divisor is 10). Lanes cannot divide.
template <class Int>
Int divide(const Int& dividend, int divisor) {
    if (divisor == 1) return dividend;
    return as_signed(multiply_high(as_unsigned(dividend), 0xFFFFFFFFU / divisor + 1));
}
static_assert(std::int64_t{kMaxGroups} * kMaxStat * kMaxDefence + 5 < 1 << 30);

template <class Int>
Int groups_removed(const Body& body, const Int& troop_wounds) {
    return divide(max(min(troop_wounds, body.end_wound) - body.first_wound, 0), body.profile.w);
}

template <class Int>
Int groups_removed(const Force& force, const Int& troop_wounds) {
    Int groups = 0;
    for (const Body& body : force.bodies) groups += groups_removed(body, troop_wounds);
    return groups;
}

template <class Int>
MaskOf<Int> lives(const Force& force, const SideState<Int>& own, int character) {
    return own.character_wounds[character] < force.characters[character].w;
}

template <class Int>
Int champion(const Force& force, const SideState<Int>& own) {
    Int chosen = kNobody;
    for (auto next = force.succession.rbegin(); next != force.succession.rend(); ++next) {
        chosen = select(lives(force, own, *next), Int(*next), chosen);
    }
    return chosen;
}

/// Whether the meeting die is rolled this round.
template <class Int>
MaskOf<Int> may_meet(const Battle& battle, const State<Int>& state) {
    return state[attacker].duellist == kNobody && champion(battle.forces[attacker], state[attacker]) > kNobody &&
           champion(battle.forces[defender], state[defender]) > kNobody;
}

template <class Int>
void start_duel(const Battle& battle, State<Int>& state, const MaskOf<Int>& met) {
    for (const Side side : kSides) {
        state[side].duellist = select(met, champion(battle.forces[side], state[side]), state[side].duellist);
    }
}

template <class Int>
void open_battle(const Battle& battle, State<Int>& state) {
    for (const Side side : kSides) {
        const Force& force = battle.forces[side];
        state[side].troop_wounds = 0;
        for (int index = 0; index < force.character_count(); ++index) state[side].character_wounds[index] = 0;
        state[side].duellist = battle.duel == Duel::chance ? kNobody : force.succession.front();
    }
}

template <class Int>
void open_round(const Battle& battle, State<Int>& state) {
    for (const Side side : kSides) {
        const Force& force = battle.forces[side];
        SideState<Int>& own = state[side];
        own.front = 0;
        for (int index = 1; index < force.body_count(); ++index) {
            own.front += where(own.troop_wounds >= force.bodies[index].first_wound, 1);
        }
        for (int index = 0; index < force.character_count(); ++index) own.slain[index] = 0;
    }
}

/// What the defence adds to a contingent's `attacks` at the troops.
template <class Int>
Int defence_attacks(const Battle& battle, Side side, const Int& attacks, const MaskOf<Int>& is_standing_front) {
    if (side != defender) return 0;
    if (battle.rules.defence_mode == DefenceMode::percent) return divide(attacks * battle.defence + 5, 10);
    return where(is_standing_front, battle.defence);
}

template <class Int, class Strike>
void for_each_character_volley(const Battle& battle, const Striker& striker, const State<Int>& state, Strike strike) {
    const Side enemy = enemy_of(striker.side);
    const SideState<Int>& own = state[striker.side];
    const Int attacks = where(lives(battle.forces[striker.side], own, striker.unit.index), striker.profile.a);
    const Int in_duel = where(own.duellist == striker.unit.index, attacks);
    for (int index = 0; index < battle.forces[enemy].character_count(); ++index) {
        strike(Volley<Int>{index, where(state[enemy].duellist == index, in_duel), 0});
    }
    strike(Volley<Int>{std::nullopt, attacks - in_duel, 0});
}

template <class Int, class Strike>
void for_each_contingent_volley(const Battle& battle, const Striker& striker, const State<Int>& state, Strike strike) {
    const Side enemy = enemy_of(striker.side);
    const SideState<Int>& own = state[striker.side];
    const Body& body = battle.forces[striker.side].bodies[striker.unit.index];
    Int groups = Int(body.groups) - groups_removed(body, own.troop_wounds);
    const auto is_standing_front = own.front == striker.unit.index && groups > 0;

    for (int index = 0; index < battle.forces[enemy].character_count(); ++index) {
        const auto exposed = lives(battle.forces[enemy], state[enemy], index) && state[enemy].duellist != index;
        const Int in_contact = max(Int(battle.rules.contact) - state[enemy].slain[index], 0);
        const Int sent = where(is_standing_front && exposed, min(groups, in_contact));
        groups -= sent;
        strike(Volley<Int>{index, sent * striker.profile.a, 0});
    }
    const Int attacks = groups * striker.profile.a;
    const Int more = defence_attacks(battle, striker.side, attacks, is_standing_front);
    strike(Volley<Int>{std::nullopt, attacks + more, more});
}

/// Calls `strike` with each of the striker's volleys, in order, given the state when his step started. Some
/// have no attacks. None depends on the enemy's troop wounds.
template <class Int, class Strike>
void for_each_volley(const Battle& battle, const Striker& striker, const State<Int>& state, Strike strike) {
    if (striker.unit.is_character) {
        for_each_character_volley(battle, striker, state, strike);
    } else {
        for_each_contingent_volley(battle, striker, state, strike);
    }
}

/// A duel runs until the end of the round in which either duellist dies.
template <class Int>
void close_round(const Battle& battle, State<Int>& state) {
    if (!battle.has_champions()) return;
    // A living duellist is still his side's champion, since nobody ahead of him comes back to life.
    const auto goes_on = champion(battle.forces[attacker], state[attacker]) == state[attacker].duellist &&
                         champion(battle.forces[defender], state[defender]) == state[defender].duellist;
    for (const Side side : kSides) state[side].duellist = select(goes_on, state[side].duellist, Int(kNobody));
}

template <class Int>
MaskOf<Int> beaten(const Battle& battle, const State<Int>& state, Side side) {
    const Force& force = battle.forces[side];
    if (battle.duel == Duel::champions) return !lives(force, state[side], force.succession.front());
    return state[side].troop_wounds > force.beaten_at - 1;
}

template <class Int>
MaskOf<Int> decided(const Battle& battle, const State<Int>& state) {
    return beaten(battle, state, attacker) || beaten(battle, state, defender);
}

template <class Int>
struct Verdict {
    Int winner;  ///< A `Winner`.
    Int ending;  ///< An `Ending`.
};

/// For a battle that is decided, or has had its last round.
template <class Int>
Verdict<Int> verdict(const Battle& battle, const State<Int>& state) {
    const auto number = [](auto value) { return Int(static_cast<int>(value)); };
    const auto both = beaten(battle, state, attacker) && beaten(battle, state, defender);
    Verdict<Int> result{number(Winner::draw), select(both, number(Ending::both_beaten), number(Ending::max_rounds))};
    for (const Side side : kSides) {
        const auto lost = beaten(battle, state, side) && !both;
        const auto destroyed = state[side].troop_wounds == battle.forces[side].destroyed_at();
        result.winner = select(lost, number(victory_for(enemy_of(side))), result.winner);
        result.ending = select(lost, select(destroyed, number(Ending::destroyed), number(Ending::broke)), result.ending);
    }
    if (battle.duel == Duel::champions) result.ending = select(decided(battle, state), number(Ending::duel), result.ending);
    return result;
}

}  // namespace aleator::ars
