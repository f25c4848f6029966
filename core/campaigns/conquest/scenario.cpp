#include "core/campaigns/conquest/scenario.hpp"

#include "core/ars/validate.hpp"

namespace aleator::conquest {
namespace {

void require_below(const std::vector<int>& numbers, int count, const Path& key) {
    for (const int number : numbers) key.require_between(number, 0, count - 1);
}

const ars::Race& playable(const ars::Races& races, std::string_view name, const Path& key) {
    const ars::Race& race = races.named(name, key);
    if (!race.unknown.empty())
        (Path("rules.races") / race.name / name_of(race.unknown.front()))
            .refuse("this is \"?\"", "give it a value");
    return race;
}

void work_out(const Scenario& scenario, Site& site, const Path& key) {
    require_below(site.borders, scenario.site_count(), key / "borders");
    require_below(site.crossings, scenario.site_count(), key / "crossings");
    require_below(site.recruits_for, scenario.seat_count(), key / "recruits_for");
    const KindRules& kind = scenario.rules.kinds[ordinal(site.kind)];
    site.defence = site.own_defence.value_or(kind.defence);
    site.walled = kind.walled == true;
    site.warns = site.own_warns.value_or(kind.warns == true);
    site.recruits = site.own_recruits.value_or(kind.recruits == true) ? ~Seats{0} : 0;
    for (const int seat : site.recruits_for) site.recruits |= only(seat);
}

}  // namespace

Scenario checked(Scenario scenario) {
    const Path players("players");
    const Path territories("territories");
    players.require_count(scenario.players.size(), 2, kMaxSeats, "players");
    territories.require_count(scenario.sites.size(), 2, kMaxTerritories, "territories");

    Path("rules.group_size").require_between(scenario.rules.battle.group_size, 10, 10'000);
    ars::check_rules(scenario.rules.battle);
    const ars::Races races(scenario.rules.races, scenario.rules.battle);
    scenario.races = {playable(races, scenario.neutrals, Path("neutrals"))};
    scenario.teams = scenario.players.front().team.has_value();
    for (int at = 0; const Seat& seat : scenario.players) {
        const Path key = players / at;
        scenario.races.push_back(playable(races, seat.race, key / "race"));
        ars::check_profile(scenario.rules.battle, seat.leader.over(scenario.races.back().lord),
                           key / "leader");
        (key / "capital").require_between(seat.capital, 0, scenario.site_count() - 1);
        require_below(seat.territories, scenario.site_count(), key / "territories");
        const int head = seat.team.value_or(at);
        if (seat.team.has_value() != scenario.teams || head < 0 || head > at++ ||
            scenario.players[head].team != seat.team)
            (key / "team")
                .refuse("this cannot be used",
                        "give every player the seat of his team's first member, or none a team");
    }
    for (int at = 0; Site& site : scenario.sites) work_out(scenario, site, territories / at++);

    // A record of the whole game holds every territory after every turn.
    Path("max_turns")
        .require_between(scenario.max_turns, 1, std::min(kMaxTurns, 200'000 / scenario.site_count()));
    check_ranges(scenario);
    return scenario;
}

}  // namespace aleator::conquest
