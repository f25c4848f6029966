#include "core/campaigns/conquest/realm.hpp"

namespace aleator::conquest {
namespace {

constexpr int begun(int count, int each) { return (count + each - 1) / each; }

int worth(const WorkRules& rules, const Defence& work) {
    if (!work.stands()) return 0;
    int bonus = rules.defence;
    for (int rating = 0; rating < work.damage; ++rating) bonus = begun(bonus, 2);
    return bonus;
}

}  // namespace

Allowance allowance_for(int territories, const ActionRules& rules) {
    if (territories == 0) return {};
    const int more = begun(std::min(territories, rules.wide_after), rules.band) - 1 +
                     begun(std::max(0, territories - rules.wide_after), rules.wide_band);
    return {rules.military + more, rules.diplomatic + more, rules.attack + more};
}

std::vector<Realm> realms(const Scenario& scenario, const State& state) {
    std::vector<Realm> all(state.players.size());
    for (int at = 0; at < scenario.site_count(); ++at) {
        const Territory& territory = state.territories[at];
        if (territory.owner != kNobody) {
            ++all[territory.owner].territories;
            all[territory.owner].income += income_of(scenario, state, {at, false});
        }
        if (territory.is_besieged()) all[territory.lands].income += income_of(scenario, state, {at, true});
        for (const Army& army : territory.armies) {
            if (army.player != kNobody) all[army.player].men += army.men;
        }
    }
    return all;
}

Money income_of(const Scenario& scenario, const State& state, Place place) {
    const Territory& territory = state.territories[place.territory];
    const Money whole = std::max<Money>(0, scenario.sites[place.territory].income + territory.income_change);
    return territory.lands == territory.owner ? whole : whole / 2;
}

Money upkeep_of(const Scenario& scenario, int player, int men) {
    return men * scenario.race_of(player).price * scenario.rules.upkeep / 100;
}

Money fare_for(const Rules& rules, int men) {
    return begun(std::max(men, 1), rules.sea_load) * rules.sea_fare;
}

Money repair_cost(const Rules& rules, const Defence& work) {
    return work.damage == kDestroyed ? rules.repair_destroyed : rules.repair_damaged;
}

bool has_keep(const Scenario& scenario, const State& state, int territory) {
    return scenario.sites[territory].walled || state.territories[territory].works[Work::castle].built;
}

bool is_warned(const Scenario& scenario, const State& state, int territory) {
    return scenario.sites[territory].warns || state.territories[territory].works[Work::watchtower].stands();
}

bool can_recruit(const Scenario& scenario, const State& state, int player, int territory) {
    return state.territories[territory].owner == player &&
           (includes(scenario.sites[territory].recruits, player) ||
            state.players[player].capital == territory ||
            state.territories[territory].works[Work::castle].built);
}

bool counts_on(Ground ground, Work work) {
    return ground == Ground::territory || ground == (is_tier(work) ? Ground::keep : Ground::lands);
}

int defence_of(const Scenario& scenario, const State& state, int territory, Ground ground) {
    if (ground == Ground::border) return 0;
    if (ground == Ground::siege_lines) return scenario.rules.open_defence();
    const Territory& held = state.territories[territory];
    int defence = ground == Ground::lands ? scenario.rules.open_defence() : scenario.sites[territory].defence;
    for (const Work work : kWorks) {
        if (counts_on(ground, work)) defence += worth(scenario.rules.works[work], held.works[work]);
    }
    for (const Bonus& bonus : held.bonuses) defence += bonus.defence;
    return std::clamp(defence, 0, ars::kMaxDefence);
}

Objective objective_of(const Scenario& scenario, const State& state, int player, int territory) {
    const Territory& held = state.territories[territory];
    if (held.is_besieged()) {
        if (state.are_friends(player, held.lands) && !state.are_friends(player, held.owner))
            return {{territory, false}, Ground::keep};
        return {{territory, true}, Ground::siege_lines};
    }
    return {{territory, false}, scenario.sites[territory].walled ? Ground::lands : Ground::territory};
}

int holder_of(const State& state, const Objective& objective) {
    return state.territories[objective.place.territory].holder(objective.ground != Ground::keep);
}

Way way_between(const Scenario& scenario, int from, int to) {
    const Site& site = scenario.sites[from];
    if (std::ranges::count(site.borders, to) != 0) return Way::land;
    return std::ranges::count(site.crossings, to) != 0 ? Way::sea : Way::none;
}

Place place_in(const State& state, int player, int territory) {
    const Territory& held = state.territories[territory];
    return {territory, held.army(player, false) == nullptr && held.army(player, true) != nullptr};
}

ars::Rank rank_of(const Scenario& scenario, const State& state, int player, const Character& character) {
    if (character.is_general) return ars::Rank::general;
    if (!scenario.teams) return ars::Rank::leader;
    return state.team_of(player).head == player ? ars::Rank::team_leader : ars::Rank::council;
}

Survey survey(const Scenario& scenario, const State& state) {
    Survey found;
    for (int player = 0; const Realm& realm : realms(scenario, state)) {
        found.players.push_back({realm, upkeep_of(scenario, player++, realm.men),
                                 allowance_for(realm.territories, scenario.rules.actions)});
    }
    for (int at = 0; const Territory& territory : state.territories) {
        const bool is_split = scenario.sites[at].walled || territory.is_besieged();
        found.territories.push_back(
            {income_of(scenario, state, {at}),
             defence_of(scenario, state, at, is_split ? Ground::keep : Ground::territory),
             defence_of(scenario, state, at, Ground::lands),
             territory.owner != kNobody && can_recruit(scenario, state, territory.owner, at)});
        ++at;
    }
    return found;
}

}  // namespace aleator::conquest
