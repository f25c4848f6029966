#include "sim/dba/play/contest.hpp"

#include "sim/dba/arena.hpp"
#include "sim/dba/play/search.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

void Contest::script(State& state, const Context<Scratch, Log>& context) const {
    move_by(arranged().play[state.moving_side()], state, context);
}

void Contest::move_by(Play play, State& state, const Context<Scratch, Log>& context) const {
    if (play == Play::script) {
        Dba::script(state, context);
        return;
    }
    Battle battle(state, context.dice, context.log);
    move_by_search(battle, arranged().effort[state.moving_side()], context.players_dice, context.cancel);
    play_on(battle);
}

std::function<Arena()> arenas_for(const Scenario& scenario) {
    const Contest game(scenario);
    if (scenario.play == BySide<Play>{}) {
        return [game] {
            return [game, scratch = std::make_shared<Scratch>()](Dice& dice, const Cancel& cancel,
                                                                 Log* log) -> const Result& {
                return fight(game, *scratch, dice, cancel, log);
            };
        };
    }
    return [game] {
        return [game, state = State{}](Dice& dice, const Cancel& cancel, Log* log) mutable -> const Result& {
            Contest::Scratch none;
            state = game.start(dice, log);
            play_out(game, state, {dice, dice, none, cancel, log});
            return state.result;
        };
    };
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
