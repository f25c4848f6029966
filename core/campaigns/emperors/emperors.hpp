// "For myself and for the Empire!", the Roman civil war of 68-70 AD, from tagmata.it: five to nine players
// rebel, march and fight for the throne, and those who fall raid or hold the frontier. docs/four-emperors.md
// gives the rules as built.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/campaigns/campaign.hpp"
#include "core/campaigns/emperors/game.hpp"
#include "core/dba/dba.hpp"

namespace aleator::emperors {

/// The armies of the battle or raid that the game waits for.
BySide<dba::ArmyList> armies_of(const Setup& setup, const State& state);

/// What `Battles::coin` makes of any battle.
Verdict toss(const Rules& rules, Dice& dice);

/// A `Campaign`.
class FourEmperors {
  public:
    using State = emperors::State;
    using Scratch = dba::Scratch;

    static constexpr int kEngine = 1;

    explicit FourEmperors(Scenario scenario) : setup_(std::move(scenario)) {}

    const Setup& setup() const { return setup_; }

    std::vector<std::string> seats() const;
    int max_turns() const { return setup_.rules.turns; }
    double trial_seconds() const;
    std::vector<Gauge<State>> gauges() const;

    State start(Dice& /*dice*/) const { return opening(setup_); }
    void play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                   Chronicle* chronicle) const;
    static Progress progress(const State& state);

  private:
    Setup setup_;
};

}  // namespace aleator::emperors
