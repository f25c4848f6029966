// "De Excidio et Conquestu Britanniae", by kronenblatt: factions march their armies over a hex map of
// fifth-century Britain, and score for the engagements that they fight. docs/de-excidio.md gives the rules as
// built.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/campaigns/excidio/game.hpp"
#include "core/dba/dba.hpp"

namespace aleator::excidio {

/// What the stand-in fields: the side's mercenaries, and then a cross-section of its pool.
Units fielded(const Setup& setup, const State& state, const Engagement& engagement, Side side);

/// The elements that stand in for these units. There is at least one, and never more than the table allows.
dba::ArmyList elements_of(const Setup& setup, const Units& units);

/// What `StandIn::coin` makes of any engagement.
Verdict toss(Dice& dice);

/// A `Campaign`.
class DeExcidio {
  public:
    using State = excidio::State;
    using Scratch = dba::Scratch;

    static constexpr int kEngine = 1;

    explicit DeExcidio(Scenario scenario) : setup_(std::make_shared<const Setup>(std::move(scenario))) {}

    const Setup& setup() const { return *setup_; }

    std::vector<std::string> seats() const;
    int max_turns() const { return setup_->max_turns; }
    double trial_seconds() const;
    std::vector<Gauge<State>> gauges() const;

    /// The computer has picked every starting point and pool.
    State start(Dice& dice) const;
    void play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                   Chronicle* chronicle) const;
    static Progress progress(const State& state);

  private:
    Verdict fight(const State& state, const Engagement& engagement, Scratch& scratch, Dice& dice,
                  const Cancel& cancel) const;

    std::shared_ptr<const Setup> setup_;  ///< The gauges share it, since they outlive a move.
};

}  // namespace aleator::excidio
