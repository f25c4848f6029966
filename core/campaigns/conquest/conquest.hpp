// World Conquest as a `Campaign`. This header is all that a caller needs.
#pragma once

#include "core/campaigns/campaign.hpp"
#include "core/campaigns/conquest/battle.hpp"

namespace aleator::conquest {

struct Conquest : Scenario {
    using Scenario = conquest::Scenario;
    using State = conquest::State;
    using Action = conquest::Action;
    using Ask = conquest::Ask;
    using Fault = conquest::Fault;
    using Log = Chronicle;
    using Scratch = TableCache;

    static constexpr int kEngine = 2;

    explicit Conquest(Scenario scenario) : Scenario(checked(std::move(scenario))) {}

    std::vector<std::string> seats() const;
    double trial_seconds() const;
    std::vector<Gauge<State>> gauges() const;

    State start(Dice& dice) const;
    Question pending(const State& state) const;
    std::vector<Refusal> check(const State& state, const Action& action) const;
    void apply(State& state, const Action& action, Dice& dice, Chronicle* log) const;
    void script(State& state, const Context<Scratch, Log>& context) const;
    static int turns_played(const State& state) { return state.turn; }

    /// The leader is the first seat of the team with the most territories.
    static Lead lead(const State& state);

    /// A state in which all that this seat may not know is blank. Other lands' incomes are hidden too, so a
    /// player must not read those from the scenario.
    State view(const State& state, int seat) const;

    /// It is dealt from the view alone, so nothing hidden can reach it.
    State fork(const State& state, int seat, Dice& dice) const;

    /// Orders are secret, so any seat's may be judged before its own question comes.
    Plan blank_plan(const State& state, int seat) const {
        return {*this, state, seat, realms(*this, state)[seat]};
    }

    std::vector<Order> computer_orders(const State& state, int seat, Dice& dice) const;
};

static_assert(Campaign<Conquest>);

/// Each seat that the state lacks is added, and is out of the game until it is enthroned.
void add_seats(const Scenario& scenario, State& state);

/// After a win by capitals, and no other, the rest ally as the Resistance and the game goes on.
bool form_resistance(State& state);

}  // namespace aleator::conquest
