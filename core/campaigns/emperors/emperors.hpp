// "For myself and for the Empire!", the Roman civil war of 68-70 AD, from tagmata.it: five to nine players
// rebel, march and fight for the throne, and those who fall raid or hold the frontier.
// docs/rules/four-emperors.md gives the rules as built.
#pragma once

#include <string>
#include <vector>

#include "core/campaigns/campaign.hpp"
#include "core/campaigns/emperors/play.hpp"
#include "core/dba/dba.hpp"

namespace aleator::emperors {

/// The armies of the battle or raid that the game waits for.
BySide<dba::ArmyList> armies_of(const Setup& setup, const State& state);

/// What `Battles::coin` makes of any battle.
BattleResult toss(const Setup& setup, Dice& dice);

struct FourEmperors : Setup {
    using Scenario = emperors::Scenario;
    using State = emperors::State;
    using Action = emperors::Action;
    using Ask = emperors::Ask;
    using Fault = emperors::Fault;
    using Log = Chronicle;
    using Scratch = dba::Scratch;

    static constexpr int kEngine = 4;

    using Setup::Setup;

    std::vector<std::string> seats() const;
    double trial_seconds() const;
    std::vector<Gauge<State>> gauges() const;

    State start(Dice& /*dice*/) const { return opening(*this); }
    static Question pending(const State& state) { return emperors::pending(state); }
    static int turns_played(const State& state) { return state.turn - (state.phase == Phase::over ? 0 : 1); }
    static Lead lead(const State& state);

    std::vector<Refusal> check(const State& state, const Action& action) const {
        return all_of(check_action(*this, state, pending(state), action));
    }

    std::string explain(const State& state, const Refusal& refusal) const {
        return emperors::explain(*this, state, pending(state).seat, refusal);
    }

    void apply(State& state, const Action& action, Dice& dice, Chronicle* log) const {
        Play(*this, state, dice, log).play(action);
    }

    void script(State& state, const Context<Scratch, Log>& context) const;

    // Nothing is hidden from any player.
    static State view(const State& state, int /*seat*/) { return state; }
    static State fork(const State& state, int /*seat*/, Dice& /*dice*/) { return state; }
};

static_assert(Campaign<FourEmperors>);

}  // namespace aleator::emperors
