// Trials of a game that need not begin at its start, or have the computer in every seat.
#pragma once

#include <functional>
#include <optional>

#include "core/common/game.hpp"

namespace aleator {

/// `State` is a game's own, or `std::any`.
template <class State>
struct Course {
    std::optional<State> from{};
    int seat = kNoSeat;          ///< Each trial deals afresh what this seat cannot see.
    bool between_turns = false;  ///< If so, any die that `from` holds for the coming turn is rolled again.

    Seats guests = 0;
    /// It answers the pending question of one of `guests`, and may be called from any thread.
    std::function<void(State&, Dice&)> guest{};

    template <Game G>
    State start(const G& game, Dice& dice) const {
        if (!from) return game.start(dice);
        if constexpr (requires { game.resume(*from, seat, between_turns, dice); }) {
            return game.resume(*from, seat, between_turns, dice);
        } else {
            return seat == kNoSeat ? *from : game.fork(*from, seat, dice);
        }
    }

    template <Game G>
    void play_turn(const G& game, State& state, const ContextOf<G>& context) const {
        if (guests == 0) {
            aleator::play_turn(game, state, context);
            return;
        }
        for (const int played = game.turns_played(state);
             game.turns_played(state) == played && game.pending(state);) {
            context.cancel.check();
            if (const int asked = game.pending(state).seat; asked != kNoSeat && includes(guests, asked)) {
                guest(state, context.dice);
            } else {
                game.script(state, context);
            }
        }
    }
};

}  // namespace aleator
