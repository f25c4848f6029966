// The only statement of who strikes whom in an ARS round, and of when a battle ends.
//
// Lane-generic. The GM's battle and `replay` ask it with `int`, the kernel with lanes, and the exact solver
// asks it about every state that the dice could reach.
#pragma once

#include <optional>

#include "core/ars/battle.hpp"
#include "core/ars/ending.hpp"
#include "core/ars/state.hpp"
#include "core/common/lanes/scalar.hpp"

namespace aleator::ars {

/// Attacks that are fixed when their step starts.
template <class Int>
struct Volley {
    std::optional<int> character;  ///< The target, or else the troops.
    Int attacks;
    Int from_defence;  ///< How many of them the defence adds.
};

template <class Int>
struct Result {
    Int winner;  ///< A `Winner`.
    Int ending;  ///< An `Ending`.
};

/// Lanes cannot divide. This is exact for troop wounds over any `w`, and for defence attacks over 10.
template <class Int>
Int divide(const Int& dividend, int divisor) {
    static_assert(std::int64_t{kMaxGroups} * kMaxStat * kMaxDefence + 5 < 1 << 30);
    if (divisor == 1) return dividend;
    return as_signed(multiply_high(as_unsigned(dividend), 0xFFFFFFFFU / divisor + 1));
}

/// Plain battles have one contingent a side, no character and no heavy attack. Saying so lets the compiler
/// drop most of the rules.
enum class Shape : std::uint8_t { any, plain };

template <class Int, Shape kShape = Shape::any>
class Referee {
  public:
    using Mask = MaskOf<Int>;

    static constexpr bool kPlain = kShape == Shape::plain;

    explicit Referee(const Battle& battle) : battle_(battle) {
        for (const Side side : kSides) {
            bodies_[side] = force(side).body_count();
            characters_[side] = force(side).character_count();
        }
    }

    const Battle& battle() const { return battle_; }
    const Force& force(Side side) const { return battle_.forces[side]; }
    int bodies(Side side) const { return kPlain ? 1 : bodies_[side]; }
    int characters(Side side) const { return kPlain ? 0 : characters_[side]; }
    bool has_champions() const { return characters(attacker) > 0 && characters(defender) > 0; }
    bool is_character(const Striker& striker) const { return !kPlain && striker.unit.is_character; }
    bool is_heavy(const Striker& striker) const { return !kPlain && striker.is_heavy; }
    bool flees_at_once() const { return battle_.rules.flee == Flee::at_once; }

    Int groups_removed(Side side, int body, const Int& troop_wounds) const {
        const Body& troops = force(side).bodies[body];
        if (bodies(side) == 1) return divide(troop_wounds, troops.profile.w);
        return divide(max(min(troop_wounds, troops.end_wound) - troops.first_wound, 0), troops.profile.w);
    }

    Int groups_removed(Side side, const Int& troop_wounds) const {
        Int groups = 0;
        for (int body = 0; body < bodies(side); ++body) groups += groups_removed(side, body, troop_wounds);
        return groups;
    }

    Int groups_left(Side side, int body, const Int& troop_wounds) const {
        return Int(force(side).bodies[body].groups) - groups_removed(side, body, troop_wounds);
    }

    Mask lives(const State<Int>& state, Side side, int character) const {
        return state[side].character_wounds[character] < force(side).characters[character].w;
    }

    Int champion(const State<Int>& state, Side side) const {
        Int chosen = kNobody;
        for (int place = characters(side) - 1; place >= 0; --place) {
            const int character = force(side).succession[place];
            chosen = select(lives(state, side, character), Int(character), chosen);
        }
        return chosen;
    }

    void open_battle(State<Int>& state) const {
        for (const Side side : kSides) {
            const Position& from = battle_.from;
            state[side].troop_wounds = from.troop_wounds[side];
            for (int index = 0; index < characters(side); ++index)
                state[side].character_wounds[index] = from.character_wounds[side][index];
            state[side].duellist = battle_.duel == Duel::chance ? kNobody : force(side).succession.front();
            if (from.duellists) state[side].duellist = (*from.duellists)[side];
            state[side].front = 0;
        }
        if (battle_.from.rounds > 0) close_round(state);
    }

    void open_round(State<Int>& state) const {
        for (const Side side : kSides) {
            SideState<Int>& own = state[side];
            for (int index = 0; index < characters(side); ++index) own.slain[index] = 0;
            if (bodies(side) == 1) continue;
            own.front = 0;
            for (int body = 1; body < bodies(side); ++body) {
                own.front = count_if(own.troop_wounds >= force(side).bodies[body].first_wound, own.front);
            }
        }
    }

    BySide<Int> champions(const State<Int>& state) const {
        return {champion(state, attacker), champion(state, defender)};
    }

    bool has_meetings(const Phase& phase) const {
        return has_champions() && phase.moment != Moment::shooting;
    }

    /// Whether the meeting die is rolled, in a phase that has meetings.
    static Mask may_meet(const State<Int>& state, const BySide<Int>& champions) {
        return state[attacker].duellist == kNobody && min(champions[attacker], champions[defender]) > kNobody;
    }

    static void start_duel(State<Int>& state, const BySide<Int>& champions, const Mask& met) {
        for (const Side side : kSides)
            state[side].duellist = select(met, champions[side], state[side].duellist);
    }

    /// What the defence adds to a contingent's `attacks` at the troops.
    Int defence_attacks(Side side, const Int& attacks, const Mask& is_standing_front) const {
        if (side != defender) return 0;
        if (battle_.rules.defence_mode == DefenceMode::percent)
            return divide(attacks * battle_.defence + 5, 10);
        return where(is_standing_front, battle_.defence);
    }

    /// Calls `strike` with each of the striker's volleys, in order, given the state when his step started.
    /// Some have no attacks. None depends on the enemy's troop wounds.
    template <class Strike>
    void for_each_volley(const Striker& striker, const State<Int>& state, Strike strike) const {
        if (striker.shoots) {
            const Int shots = is_character(striker) ? where(lives(state, striker.side, striker.unit.index), 1)
                                                    : groups_left(striker.side, striker.unit.index,
                                                                  state[striker.side].troop_wounds);
            strike(Volley<Int>{std::nullopt, shots, 0});
        } else if (is_character(striker)) {
            for_each_character_volley(striker, state, strike);
        } else {
            for_each_contingent_volley(striker, state, strike);
        }
    }

    /// A duel runs until the end of the round in which either duellist dies.
    void close_round(State<Int>& state) const {
        if (!has_champions()) return;
        // A living duellist is still his side's champion, since nobody ahead of him comes back to life.
        const Mask goes_on = champion(state, attacker) == state[attacker].duellist &&
                             champion(state, defender) == state[defender].duellist;
        for (const Side side : kSides)
            state[side].duellist = select(goes_on, state[side].duellist, Int(kNobody));
    }

    Mask beaten(const State<Int>& state, Side side) const {
        if (champions_decide()) return !lives(state, side, force(side).succession.front());
        return state[side].troop_wounds > force(side).beaten_at - 1;
    }

    Mask decided(const State<Int>& state) const { return beaten(state, attacker) || beaten(state, defender); }

    /// For a battle that is decided, or has had its last round.
    Result<Int> result_of(const State<Int>& state) const {
        const auto number = [](auto value) { return Int(static_cast<int>(value)); };
        const Mask both = beaten(state, attacker) && beaten(state, defender);
        Result<Int> result{number(Winner::draw),
                           select(both, number(Ending::both_beaten), number(Ending::max_rounds))};
        for (const Side side : kSides) {
            const Mask lost = beaten(state, side) && !both;
            const Mask destroyed = state[side].troop_wounds == force(side).destroyed_at();
            result.winner = select(lost, number(victory_for(enemy_of(side))), result.winner);
            result.ending = select(lost, select(destroyed, number(Ending::destroyed), number(Ending::broke)),
                                   result.ending);
        }
        if (champions_decide()) result.ending = select(decided(state), number(Ending::duel), result.ending);
        return result;
    }

  private:
    bool champions_decide() const { return !kPlain && battle_.duel == Duel::champions; }

    template <class Strike>
    void for_each_character_volley(const Striker& striker, const State<Int>& state, Strike strike) const {
        const Side enemy = enemy_of(striker.side);
        const Int attacks = where(lives(state, striker.side, striker.unit.index), striker.attacks);
        const Int in_duel = where(state[striker.side].duellist == striker.unit.index, attacks);
        for (int index = 0; index < characters(enemy); ++index) {
            strike(Volley<Int>{index, where(state[enemy].duellist == index, in_duel), 0});
        }
        strike(Volley<Int>{std::nullopt, attacks - in_duel, 0});
    }

    template <class Strike>
    void for_each_contingent_volley(const Striker& striker, const State<Int>& state, Strike strike) const {
        const Side side = striker.side;
        const Side enemy = enemy_of(side);
        const auto attacks_of = [a = striker.attacks](const Int& groups) {
            return a == 1 ? groups : groups * a;
        };
        Int groups = groups_left(side, striker.unit.index, state[side].troop_wounds);
        if (bodies(side) > 1 && !any(groups)) return;
        const Mask is_standing_front =
            bodies(side) == 1 ? groups > 0 : groups > 0 && state[side].front == striker.unit.index;

        const int faced = characters(enemy) > 0 && any(is_standing_front) ? characters(enemy) : 0;
        for (int index = 0; index < faced; ++index) {
            const Mask exposed = lives(state, enemy, index) && state[enemy].duellist != index;
            const Int in_contact = max(Int(battle_.rules.contact) - state[enemy].slain[index], 0);
            const Int sent = where(is_standing_front && exposed, min(groups, in_contact));
            groups -= sent;
            strike(Volley<Int>{index, attacks_of(sent), 0});
        }
        const Int attacks = attacks_of(groups);
        const Int more = defence_attacks(side, attacks, is_standing_front);
        strike(Volley<Int>{std::nullopt, attacks + more, more});
    }

    const Battle& battle_;
    BySide<int> bodies_{};
    BySide<int> characters_{};
};

}  // namespace aleator::ars
