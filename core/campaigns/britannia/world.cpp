#include "core/campaigns/britannia/world.hpp"

#include <algorithm>

#include "core/common/path.hpp"

namespace aleator::britannia {
namespace {

void check_rules(const Rules& rules) {
    const Path path("rules");
    rules.battle.check("rules.battle");
    (path / "army_cost").require_between(rules.army_cost, 1, 1000);
    (path / "move").require_between(rules.move, 1, kMaxSteps);
    (path / "fast_move").require_between(rules.fast_move, rules.move, kMaxSteps);
    (path / "overrun").require_between(rules.overrun, 1, kMaxArmies);
    (path / "clear_stack").require_between(rules.clear_stack, 1, kMaxArmies);
    (path / "difficult_stack").require_between(rules.difficult_stack, 1, kMaxArmies);
    (path / "large_difficult_stack")
        .require_between(rules.large_difficult_stack, rules.difficult_stack, kMaxArmies);
    (path / "armies_an_area").require_between(rules.armies_an_area, 1, kMaxArmies);
}

void check_nations(const World& world) {
    const Path nations("nations");
    Places taken = 0;
    for (const Nation& nation : world.nations) {
        const Path path = nations / nation.name;
        (path / "player").require_between(nation.player, 0, static_cast<int>(world.players.size()) - 1);
        (path / "armies").require_between(nation.armies, size_of(nation.start), kMaxArmies);
        (path / "cavalry").require_between(nation.cavalry, 0, nation.roman ? 0 : kMaxCavalry);
        if ((nation.start & (taken | ~world.areas)) != 0)
            path.refuse("it cannot start there", "use empty areas");
        taken |= nation.start;
        for (const CardLine& line : nation.card) {
            const int wanted = line.deed == Deed::hold || line.deed == Deed::occupy ? world.area_count : 0;
            (path / "card").require_count(line.areas.size(), wanted, wanted, "areas");
        }
    }
}

void check_chart(const World& world) {
    const Path path("chart");
    path.require_count(world.chart.size(), world.turns, world.turns, "turns");
    for (const std::vector<Entry>& entries : world.chart) {
        path.require_count(entries.size(), world.nation_count(), world.nation_count(), "nations");
        for (const Entry& entry : entries) {
            (path / "leader").require_between(entry.leader, kNone, kMaxLeaders - 1);
            (path / "levy" / "per").require_between(entry.levy.per, 1, kMaxPlaces);
            for (const Arrival& arrival : entry.arrivals) {
                if (arrival.at == kNone) continue;
                (path / "at")
                    .require_between(arrival.at, world.area_count, static_cast<int>(world.places.size()) - 1);
            }
        }
    }
}

}  // namespace

World::World(Scenario scenario) : Scenario(std::move(scenario)) {
    Path("turns").require_between(turns, 1, kMaxTurns);
    Path("players").require_count(players.size(), 2, kMaxPlayers, "players");
    Path("areas").require_count(places.size(), 2, kMaxPlaces, "areas and seas");
    Path("nations").require_count(nations.size(), 2, kMaxNations, "nations");
    for (int at = 0; at < std::ssize(places); ++at) {
        const Place& place = places[at];
        if (place.ground == Ground::sea || place.ground == Ground::refuge) {
            (place.ground == Ground::sea ? seas : refuges) |= bit(at);
            continue;
        }
        if (at != area_count++) Path("areas").refuse("a sea stands among them", "list the areas first");
        Path("island").require_between(place.island, 0, kMaxIslands - 1);
        areas |= bit(at);
        islands[place.island] |= bit(at);
        if (place.ground == Ground::difficult) difficult |= bit(at);
    }
    rules.high_king.points.resize(turns + 1);
    check_rules(rules);
    check_nations(*this);
    check_chart(*this);
}

Places World::next_to_any(Places some) const {
    Places found = 0;
    for (const int place : Each{some}) found |= next_to(place);
    return found;
}

int World::hold_points(int nation, int turn, bool own_turn, int area) const {
    int best = 0;
    for (const CardLine& line : nations[nation].card) {
        if (line.deed == Deed::hold && has(line.turns, turn) && line.own_turn == own_turn)
            best = std::max(best, line.areas[area]);
    }
    return best;
}

State World::opening() const {
    State state;
    state.areas.resize(area_count);
    for (const Nation& nation : nations) {
        for (const int area : Each{nation.start})
            state.areas[area] = {static_cast<int>(state.nations.size()), {1, 0}};
        People& people = state.nations.emplace_back();
        people.waiting.resize(places.size() - area_count);
        people.claimed.resize(nation.card.size());
    }
    return state;
}

}  // namespace aleator::britannia
