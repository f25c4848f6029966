// The rules that only read a state: what a player has, earns and may do, and what a place is worth.
#pragma once

#include "core/campaigns/conquest/state.hpp"

namespace aleator::conquest {

/// How many actions of each kind a player has in a turn.
struct Allowance {
    int military = 0;
    int diplomatic = 0;
    int attack = 0;

    Fields fields() {
        return fields_of("military"_key(military), "diplomatic"_key(diplomatic), "attack"_key(attack));
    }
};

Allowance allowance_for(int territories, const ActionRules& rules);

/// One player's totals.
struct Realm {
    int territories = 0;
    int men = 0;
    Money income = 0;  ///< This is from land alone.
};

std::vector<Realm> realms(const Scenario& scenario, const State& state);

/// What the holder of this place draws from it. A siege, or unclaimed lands, halves it.
Money income_of(const Scenario& scenario, const State& state, Place place);
Money upkeep_of(const Scenario& scenario, int player, int men);
Money fare_for(const Rules& rules, int men);
Money repair_cost(const Rules& rules, const Defence& work);

/// What is left of this much damage: a castle is never destroyed, and any harm removes a short-term defence.
constexpr int damage_borne(Work work, int damage) {
    if (!is_tier(work)) return damage == 0 ? 0 : kRemoved;
    return std::min(damage, work == Work::castle ? kDestroyed - 1 : kDestroyed);
}

/// Whether it has walls or a castle to hold out in.
bool has_keep(const Scenario& scenario, const State& state, int territory);
bool is_warned(const Scenario& scenario, const State& state, int territory);
bool can_recruit(const Scenario& scenario, const State& state, int player, int territory);

bool counts_on(Ground ground, Work work);
int defence_of(const Scenario& scenario, const State& state, int territory, Ground ground);

/// The place that an attack on this territory must take first, and the ground on which it is defended.
struct Objective {
    Place place;
    Ground ground;
};

Objective objective_of(const Scenario& scenario, const State& state, int player, int territory);

/// Who holds the ground that an attack is for.
int holder_of(const State& state, const Objective& objective);

enum class Way : std::uint8_t { none, land, sea };

Way way_between(const Scenario& scenario, int from, int to);

/// A player's place in a territory, if he has an army in it: inside, unless he is only outside.
Place place_in(const State& state, int player, int territory);

ars::Rank rank_of(const Scenario& scenario, const State& state, int player, const Character& character);

/// The figures that the rules work out from a state, for reports.
struct Survey {
    struct OfPlayer {
        Realm realm;
        Money upkeep = 0;
        Allowance actions;

        Fields fields() {
            return fields_of("territories"_key(realm.territories), "men"_key(realm.men),
                             "income"_key(realm.income), "upkeep"_key(upkeep), "actions"_key(actions));
        }
    };

    struct OfTerritory {
        Money income = 0;
        int defence = 0;
        int lands_defence = 0;
        bool recruits = false;

        Fields fields() {
            return fields_of("income"_key(income), "defence"_key(defence), "lands_defence"_key(lands_defence),
                             "recruits"_key(recruits));
        }
    };

    std::vector<OfPlayer> players;
    std::vector<OfTerritory> territories;

    Fields fields() { return fields_of("players"_key(players), "territories"_key(territories)); }
};

Survey survey(const Scenario& scenario, const State& state);

}  // namespace aleator::conquest
