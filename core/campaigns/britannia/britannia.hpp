// Lewis Pulsipher's Britannia as a `Campaign`, with or without Charlie Schmidt's Ireland.
#pragma once

#include <memory>

#include "core/campaigns/britannia/actions.hpp"
#include "core/campaigns/britannia/players/outlook.hpp"
#include "core/campaigns/britannia/setup.hpp"
#include "core/campaigns/campaign.hpp"

namespace aleator::britannia {

class Prospects;

class Britannia : public Setup {
  public:
    using Scenario = britannia::Scenario;
    using State = britannia::State;
    using Action = britannia::Action;
    using Ask = britannia::Ask;
    using Fault = britannia::Fault;
    using Log = Chronicle;
    using Scratch = Outlooks;

    static constexpr int kEngine = 2;

    /// Throws std::invalid_argument, naming the key, if the scenario breaks a rule or a limit.
    explicit Britannia(Scenario scenario);

    std::vector<std::string> seats() const;
    double trial_seconds() const;

    /// Each player's score and then each nation's, in quarters of a point.
    std::vector<Gauge<State>> gauges() const;

    State start(Dice& /*dice*/) const { return opening(); }
    Question<Ask> pending(const State& state) const;
    static int turns_played(const State& state) { return state.turn; }
    Lead lead(const State& state) const;

    std::vector<Refusal> check(const State& state, const Action& action) const;
    void apply(State& state, const Action& action, Dice& dice, Chronicle* log) const;
    void script(State& state, const Context<Scratch, Log>& context) const;

    /// The computer answers with this judgement, whoever is asked.
    void play_with(const Prospects& prospects, State& state, const Context<Scratch, Log>& context) const;

    // Nothing in a state is hidden. People's standing answers are secret, but they are no part of it.
    static State view(const State& state, int /*seat*/) { return state; }
    static State fork(const State& state, int /*seat*/, Dice& /*dice*/) { return state; }

  private:
    std::vector<std::shared_ptr<const Prospects>> prospects_;  ///< Each player has one.
};

static_assert(Campaign<Britannia>);

}  // namespace aleator::britannia
