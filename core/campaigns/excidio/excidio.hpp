// "De Excidio et Conquestu Britanniae", by kronenblatt: factions march their armies over a hex map of
// fifth-century Britain, and score for the engagements that they fight. docs/rules/de-excidio.md gives the
// rules as built.
#pragma once

#include <string>
#include <vector>

#include "core/campaigns/campaign.hpp"
#include "core/campaigns/excidio/legality.hpp"
#include "core/campaigns/excidio/round.hpp"
#include "core/dba/dba.hpp"

namespace aleator::excidio {

/// The elements that stand in for these units. There is at least one, and never more than the table allows.
dba::ArmyList elements_of(const Setup& setup, const Units& units);

/// What the stand-in fields for each side: its mercenaries, and then a cross-section of its pool.
BySide<Units> fielded(const Setup& setup, const State& state, int engagement);

/// What `StandIn::coin` makes of any engagement.
EngagementResult toss(Dice& dice);

/// The stand-in fights these units.
EngagementResult fight(const Setup& setup, const BySide<Units>& sides, Terrain terrain, dba::Scratch& scratch,
                       Dice& dice, const Cancel& cancel);

/// What one faction may know. Every other faction's held orders, and the units in its pools, are left out.
struct View {
    State state;
    std::vector<int> pool_points;  ///< Each army's FP are public.

    Fields fields() { return fields_of(flattened(state), "pool_points"_key(pool_points)); }
};

struct DeExcidio : Setup {
    using Scenario = excidio::Scenario;
    using State = excidio::State;
    using Action = excidio::Action;
    using Ask = excidio::Ask;
    using Fault = excidio::Fault;
    using Log = Chronicle;
    using Scratch = dba::Scratch;

    static constexpr int kEngine = 4;

    using Setup::Setup;

    std::vector<std::string> seats() const;
    double trial_seconds() const;
    std::vector<Gauge<State>> gauges() const;

    /// The computer has picked every starting point and pool, which a deployment may still change.
    State start(Dice& dice) const;
    Question pending(const State& state) const { return excidio::pending(*this, state); }
    static int turns_played(const State& state) { return state.round - 1; }
    static Lead lead(const State& state);

    std::vector<Refusal> check(const State& state, const Action& orders) const {
        return check_action(*this, state, orders);
    }

    std::string explain(const State& state, const Action& orders, const Refusal& refusal) const {
        return excidio::explain(*this, state, orders, refusal);
    }

    void apply(State& state, const Action& orders, Dice& /*dice*/, Chronicle* log) const {
        play(*this, state, orders, log);
    }

    void script(State& state, const Context<Scratch, Log>& context) const;
    View view(const State& state, int seat) const;
    State fork(const State& state, int seat, Dice& dice) const;
};

static_assert(Campaign<DeExcidio>);

}  // namespace aleator::excidio
