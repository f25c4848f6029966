// A five-player game that a test plays by hand.
#pragma once

#include <gtest/gtest.h>

#include <deque>

#include "core/campaigns/emperors/players/computer.hpp"
#include "tests/core/campaigns/emperors/scenarios.hpp"

namespace aleator::emperors {

enum Seat : std::uint8_t { vindex, galba, vitellius, vespasian, nero };

/// Gives the listed faces, and then ones, which keep each turn's order as the first turn's.
struct LoadedDice final : Dice {
    std::deque<int> faces;

    int roll(int /*sides*/) override {
        if (faces.empty()) return 1;
        const int face = faces.front();
        faces.pop_front();
        return face;
    }
};

inline Action major(Side winner, int points = 21) {
    return {
        .result = {{winner == defender, winner == attacker}, winner == attacker ? points : kScore - points}};
}

inline Action minor(Side winner, int points = 14) {
    return {.result = {{}, winner == attacker ? points : kScore - points}};
}

class Emperors : public testing::Test {
  protected:
    Player& player(int seat) { return state.players[seat]; }
    Fault fault(const Action& answer) const {
        return check_action(setup, state, pending(state), answer).fault;
    }
    bool asks(Ask ask, int seat) const { return pending(state).ask == ask && pending(state).seat == seat; }

    void play(const Action& answer) {
        ASSERT_EQ(fault(answer), Fault::none);
        Play(setup, state, dice, nullptr).play(answer);
    }

    /// Everyone gives the usual answer until this is asked.
    void until(Ask ask, int seat) {
        while (!asks(ask, seat)) {
            ASSERT_NE(pending(state).ask, Ask::nothing);
            play(usual_action(setup, state, pending(state)));
        }
    }

    void answer(Ask ask, int seat, const Action& given) {
        until(ask, seat);
        play(given);
    }

    void end_turn() {
        for (const int turn = state.turn; state.turn == turn && state.phase != Phase::over;) {
            play(usual_action(setup, state, pending(state)));
        }
    }

    void usurp(int seat) { answer(Ask::rebellion, seat, {.rebels = true}); }
    void march(int seat, int to, int via = kNowhere) { answer(Ask::move, seat, {.to = to, .via = via}); }

    void set_morale(int seat, int morale) {
        Army& army = player(seat).army;
        for (army.morale = morale; army.brigades_owed() > 0;) {
            const Veterans brigade = pick_brigade(army.unlowered(), kDowngradeFirst);
            for (const Troop troop : kVeterans) army.lowered[troop] += brigade[troop];
        }
    }

    /// Galba rebels, and attacks Nero in Italy from the north.
    void march_on_rome() {
        player(galba).area = cisalpina;
        usurp(galba);
        march(galba, italia);
    }

    /// By forcing his army to mutiny.
    void eliminate(int seat, int via, int to) {
        set_morale(seat, 1);
        march(seat, to, via);
    }

    /// Vindex is a king and Vitellius a garrison general, and it is the spring of 69.
    void reach_spring_with_a_garrison() {
        eliminate(vindex, belgica, germania_superior);
        eliminate(vitellius, belgica, germania_superior);
        end_turn();
        end_turn();
    }

    emperors::Setup setup{four_emperors(5)};
    State state = opening(setup);
    LoadedDice dice;
};

}  // namespace aleator::emperors
