// Plays the round of round.hpp with dice. Lane-generic.
//
// A `Roller` has `meeting_face(sides)`, and `attack(pairing, attacks, room, spills)`, which gives the `Blows` on
// a target that can take `room` more wounds. A `Log` has the members of `NoLog`.
#pragma once

#include "core/ars/round.hpp"

namespace aleator::ars {

struct NoLog {
    template <class... Details>
    void meeting(const Details&... /*face, state*/) {}

    template <class... Details>
    void blows(const Details&... /*striker, target, volley, attacks, wounds, state*/) {}
};

template <class Int, class Roller, class Log>
class Round {
  public:
    Round(const Battle& battle, State<Int>& state, Roller& roller, Log& log)
        : battle_(battle), state_(state), roller_(roller), log_(log) {}

    void play() {
        open_round(battle_, state_);
        if (battle_.has_champions()) roll_for_meeting();
        for (const Step& step : battle_.steps) play(step);
        close_round(battle_, state_);
    }

  private:
    void roll_for_meeting() {
        const auto rolling = may_meet(battle_, state_);
        if (!any(rolling)) return;
        const Int face = roller_.meeting_face(battle_.rules.meeting_die);
        start_duel(battle_, state_, rolling && face == battle_.rules.meeting_die);
        log_.meeting(face, state_);
    }

    void play(const Step& step) {
        // A side's own blows never change its volleys, so only a step that both sides share needs a copy.
        State<Int> copy;
        if (step.two_sided()) copy_state(copy);
        const State<Int>& at_start = step.two_sided() ? copy : state_;
        for (const Striker& striker : step.strikers) {
            for_each_volley(battle_, striker, at_start, [&](const Volley<Int>& volley) {
                if (volley.character) {
                    strike_character(striker, volley, *volley.character);
                } else {
                    strike_troops(striker, volley);
                }
            });
        }
    }

    /// Skips the characters that the battle does not have.
    void copy_state(State<Int>& copy) const {
        for (const Side side : kSides) {
            copy[side].troop_wounds = state_[side].troop_wounds;
            copy[side].duellist = state_[side].duellist;
            copy[side].front = state_[side].front;
            for (int index = 0; index < battle_.forces[side].character_count(); ++index) {
                copy[side].character_wounds[index] = state_[side].character_wounds[index];
                copy[side].slain[index] = state_[side].slain[index];
            }
        }
    }

    void strike_character(const Striker& striker, const Volley<Int>& volley, int index) {
        const Side enemy = enemy_of(striker.side);
        Int& wounds = state_[enemy].character_wounds[index];
        const Int room = Int(battle_.forces[enemy].characters[index].w) - wounds;
        const Int attacks = where(room > 0, volley.attacks);
        if (!any(attacks > 0)) return;
        const Unit target{true, index};
        const Int dealt = roller_.attack(battle_.pairing(striker, target), attacks, room, false).wounds;
        wounds += dealt;
        log_.blows(striker, target, volley, attacks, dealt, state_);
    }

    /// Attacks spill from each contingent that they destroy on to the next.
    void strike_troops(const Striker& striker, const Volley<Int>& volley) {
        const Force& enemy = battle_.forces[enemy_of(striker.side)];
        Int& wounds = state_[enemy_of(striker.side)].troop_wounds;
        const Int wounds_before = wounds;
        Int unspent = volley.attacks;
        for (int index = 0; index < enemy.body_count(); ++index) {
            const Int room = max(Int(enemy.bodies[index].end_wound) - wounds, 0);
            const Int attacks = where(room > 0, unspent);
            if (!any(attacks > 0)) continue;
            const Unit target{false, index};
            const bool spills = index + 1 < enemy.body_count();
            const Blows<Int> blows = roller_.attack(battle_.pairing(striker, target), attacks, room, spills);
            wounds += blows.wounds;
            unspent += blows.spare_attacks - attacks;
            log_.blows(striker, target, volley, attacks, blows.wounds, state_);
        }
        if (striker.unit.is_character) {
            state_[striker.side].slain[striker.unit.index] =
                groups_removed(enemy, wounds) - groups_removed(enemy, wounds_before);
        }
    }

    const Battle& battle_;
    State<Int>& state_;
    Roller& roller_;
    Log& log_;
};

}  // namespace aleator::ars
