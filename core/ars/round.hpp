// Plays one round with dice, as the referee directs. Lane-generic.
//
// A `Roller` has `meeting_face(sides)`, and `attack(pairing, attacks, room, spills)`, which gives the `Blows`
// on a target that can take `room` more wounds. Its `heavy_attack` serves heavy strikers, and first rolls any
// extra hit that is left over. A `Log` has the members of `NoLog`.
#pragma once

#include <type_traits>

#include "core/ars/referee.hpp"

namespace aleator::ars {

/// What the dice made of some attacks on one target.
template <class Int>
struct Blows {
    Int wounds;
    Int spare_attacks;  ///< Those that came after the target's last wound.
    Int spare_hit;      ///< It is 1 if an extra hit came after that wound.
};

struct NoLog {
    template <class... Details>
    void meeting(const Details&... /*face, state*/) {}

    template <class... Details>
    void blows(const Details&... /*striker, target, volley, attacks, wounds, state*/) {}
};

template <class Int, Shape kShape, class Roller, class Log>
class Round {
  public:
    Round(const Referee<Int, kShape>& referee, State<Int>& state, Roller& roller, Log& log)
        : referee_(referee), state_(state), roller_(roller), log_(log) {}

    void play(const Phase& phase) {
        referee_.open_round(state_);
        if (referee_.has_meetings(phase)) roll_for_meeting();
        for (const Step& step : phase.steps) play(step);
        referee_.close_round(state_);
    }

  private:
    void roll_for_meeting() {
        const BySide<Int> champions = referee_.champions(state_);
        const auto rolling = referee_.may_meet(state_, champions);
        if (!any(rolling)) return;
        const int sides = referee_.battle().rules.meeting_die;
        const Int face = roller_.meeting_face(sides);
        referee_.start_duel(state_, champions, rolling && face == sides);
        log_.meeting(face, state_);
    }

    void play(const Step& step) {
        // A side's own blows never change its volleys, so only a step that both sides share needs a copy.
        State<Int> copy;
        if (step.two_sided) copy_state(copy);
        const State<Int>& at_start = step.two_sided ? copy : state_;
        MaskOf<Int> has_fled{};
        if (referee_.flees_at_once()) has_fled = referee_.decided(state_);
        for (const Striker& striker : step.strikers) {
            referee_.for_each_volley(striker, at_start, [&](Volley<Int> volley) {
                if (referee_.flees_at_once()) volley.attacks = where(!has_fled, volley.attacks);
                if (volley.character) {
                    strike_character(striker, volley, *volley.character);
                } else {
                    strike_troops(striker, volley);
                }
            });
        }
    }

    /// Skips what the battle does not have.
    void copy_state(State<Int>& copy) const {
        for (const Side side : kSides) {
            copy[side].troop_wounds = state_[side].troop_wounds;
            if (kShape == Shape::plain) continue;
            copy[side].duellist = state_[side].duellist;
            copy[side].front = state_[side].front;
            for (int index = 0; index < referee_.characters(side); ++index) {
                copy[side].character_wounds[index] = state_[side].character_wounds[index];
                copy[side].slain[index] = state_[side].slain[index];
            }
        }
    }

    void strike_character(const Striker& striker, const Volley<Int>& volley, int index) {
        const Side enemy = enemy_of(striker.side);
        Int& wounds = state_[enemy].character_wounds[index];
        const Int room = Int(referee_.force(enemy).characters[index].w) - wounds;
        const Int attacks = where(room > 0, volley.attacks);
        if (!any(attacks)) return;
        const Unit target{true, index};
        const int pairing = referee_.battle().pairing(striker, target);
        const Int dealt = referee_.is_heavy(striker)
                              ? roller_.heavy_attack(pairing, attacks, 0, room, false).wounds
                              : roller_.attack(pairing, attacks, room, false).wounds;
        wounds += dealt;
        log_.blows(striker, target, volley, attacks, dealt, state_);
    }

    void strike_troops(const Striker& striker, const Volley<Int>& volley) {
        const Side enemy = enemy_of(striker.side);
        Int& wounds = state_[enemy].troop_wounds;
        if (!referee_.is_character(striker)) return spill_over_troops(striker, volley);
        const Int removed_before = referee_.groups_removed(enemy, wounds);
        spill_over_troops(striker, volley);
        state_[striker.side].slain[striker.unit.index] =
            referee_.groups_removed(enemy, wounds) - removed_before;
    }

    /// Attacks pass from each contingent that they destroy on to the next.
    void spill_over_troops(const Striker& striker, const Volley<Int>& volley) {
        const Side enemy = enemy_of(striker.side);
        Int& wounds = state_[enemy].troop_wounds;
        if (referee_.is_heavy(striker)) return spill<true>(striker, volley);
        if constexpr (std::is_same_v<Log, NoLog>) {
            // With nowhere to spill and nobody watching, it does no harm to roll at troops who are gone.
            if (referee_.bodies(enemy) == 1) {
                const Int room = Int(referee_.force(enemy).bodies.front().last_wound) - wounds;
                wounds += roller_.attack(striker.first_pairing, volley.attacks, room, false).wounds;
                return;
            }
        }
        spill<false>(striker, volley);
    }

    template <bool kIsHeavy>
    void spill(const Striker& striker, const Volley<Int>& volley) {
        const Side enemy = enemy_of(striker.side);
        Int& wounds = state_[enemy].troop_wounds;
        Int unspent = volley.attacks;
        Int hit = 0;
        for (int index = 0; index < referee_.bodies(enemy); ++index) {
            const Int room = max(Int(referee_.force(enemy).bodies[index].last_wound) - wounds, 0);
            const Int attacks = where(room > 0, unspent);
            if (!any(kIsHeavy ? attacks + where(room > 0, hit) : attacks)) continue;
            const Unit target{false, index};
            const int pairing = referee_.battle().pairing(striker, target);
            const bool spills = index + 1 < referee_.bodies(enemy);
            const Blows<Int> blows = kIsHeavy ? roller_.heavy_attack(pairing, attacks, hit, room, spills)
                                              : roller_.attack(pairing, attacks, room, spills);
            wounds += blows.wounds;
            unspent += blows.spare_attacks - attacks;
            hit = blows.spare_hit;
            log_.blows(striker, target, volley, attacks, blows.wounds, state_);
            if (!any(kIsHeavy ? unspent + hit : unspent)) return;
        }
    }

    const Referee<Int, kShape>& referee_;
    State<Int>& state_;
    Roller& roller_;
    Log& log_;
};

}  // namespace aleator::ars
