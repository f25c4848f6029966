// World Conquest as a `Campaign`. This header is all that a caller needs.
#pragma once

#include "core/campaigns/conquest/turn.hpp"
#include "core/common/dice/tables.hpp"

namespace aleator::conquest {

class Conquest {
  public:
    using State = conquest::State;
    using Scratch = TableCache;

    static constexpr int kEngine = 1;

    /// Throws std::invalid_argument, naming the key, if the scenario breaks a rule or a limit.
    explicit Conquest(Scenario scenario);

    const Scenario& scenario() const { return scenario_; }
    std::vector<std::string> seats() const;
    int max_turns() const { return scenario_.max_turns; }
    double trial_seconds() const;
    std::vector<Gauge<State>> gauges() const;

    State start(Dice& /*dice*/) const { return opening_state(scenario_); }
    void play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                   Chronicle* chronicle) const;
    static Progress progress(const State& state);

    /// What the computer would do in this seat.
    std::vector<Order> computer_orders(const State& state, int player, Dice& dice) const;

  private:
    Scenario scenario_;
};

static_assert(OldCampaign<Conquest>);

}  // namespace aleator::conquest
