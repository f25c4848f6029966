// The rules that only read a state: what a player has, earns and may do, and what a place is worth.
#pragma once

#include "core/campaigns/conquest/state.hpp"
#include "core/common/schema.hpp"

namespace aleator::conquest {

struct Actions {
    int military = 0;
    int diplomatic = 0;
    int attack = 0;

    Fields fields() {
        return fields_of("military"_key(military), "diplomatic"_key(diplomatic), "attack"_key(attack));
    }
};

Actions actions_for(int territories, const ActionRules& rules);

/// One player's totals.
struct Realm {
    int territories = 0;
    int men = 0;
    Money income = 0;  ///< From land.
};

/// By player.
std::vector<Realm> realms(const Scenario& scenario, const State& state);

/// What the holder of this place draws from it. A siege, or unclaimed lands, halves it.
Money income_of(const Scenario& scenario, const State& state, Place place);
Money upkeep_of(const Scenario& scenario, int player, int men);
Money fare_for(const Rules& rules, int men);
Money repair_cost(const Rules& rules, const Defence& work);

/// Whether it has walls or a castle to hold out in.
bool has_keep(const Scenario& scenario, const State& state, int territory);
bool is_warned(const Scenario& scenario, const State& state, int territory);
bool can_recruit(const Scenario& scenario, const State& state, int player, int territory);

/// Where a battle is fought.
enum class Ground : std::uint8_t { territory, lands, keep, siege_lines, border };
constexpr auto names_of(Ground /*any*/) {
    return spelt("territory", "lands", "keep", "siege lines", "border");
}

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

}  // namespace aleator::conquest
