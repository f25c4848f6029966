#include "core/campaigns/britannia/setup.hpp"

#include <algorithm>

namespace aleator::britannia {
namespace {

void check_nations(const Setup& setup) {
    const Path nations("nations");
    Places taken = 0;
    for (const Nation& nation : setup.nations) {
        const Path path = nations / nation.name;
        (path / "player").require_between(nation.player, 0, static_cast<int>(setup.players.size()) - 1);
        check_ranges(nation, path);
        if ((nation.start & (taken | ~setup.areas)) != 0)
            path.refuse("it cannot start there", "use empty areas");
        taken |= nation.start;
        for (const CardLine& line : nation.card) {
            const int wanted = line.deed == Deed::hold || line.deed == Deed::occupy ? setup.area_count : 0;
            (path / "card").require_count(line.areas.size(), wanted, wanted, "areas");
        }
    }
}

void check_chart(const Setup& setup) {
    const Path path("chart");
    check_ranges(setup.chart, path);
    path.require_count(setup.chart.size(), setup.turns, setup.turns, "turns");
    for (const std::vector<Entry>& entries : setup.chart) {
        path.require_count(entries.size(), setup.nation_count(), setup.nation_count(), "nations");
        for (const Entry& entry : entries) {
            for (const Arrival& arrival : entry.arrivals) {
                if (arrival.at == kNone) continue;
                (path / "at")
                    .require_between(arrival.at, setup.area_count, static_cast<int>(setup.places.size()) - 1);
            }
        }
    }
}

}  // namespace

Setup::Setup(Scenario scenario) : Scenario(std::move(scenario)) {
    Path("turns").require_between(turns, 1, kMaxTurns);
    Path("players").require_count(players.size(), 2, kMaxPlayers, "players");
    Path("areas").require_count(places.size(), 2, kMaxPlaces, "areas and seas");
    Path("nations").require_count(nations.size(), 2, kMaxNations, "nations");
    check_ranges(places, Path("places"));
    const Places all = up_to(static_cast<int>(places.size()) - 1);
    for (const int at : Each{all}) {
        const Place& place = places[at];
        if ((place.neighbours() & ~all) != 0)
            Path("places").refuse("a link leads off the board", "take it out");
        if (place.ground == Ground::sea || place.ground == Ground::refuge) {
            (place.ground == Ground::sea ? seas : refuges) |= bit(at);
            continue;
        }
        if (at != area_count++) Path("areas").refuse("a sea stands among them", "list the areas first");
        areas |= bit(at);
        islands[place.island] |= bit(at);
        if (place.ground == Ground::difficult) difficult |= bit(at);
    }
    rules.battle.check("rules.battle");
    check_ranges(rules, Path("rules"));
    check_nations(*this);
    check_chart(*this);
}

Places Setup::next_to_any(Places some) const {
    Places found = 0;
    for (const int place : Each{some}) found |= next_to(place);
    return found;
}

int Setup::hold_points(int nation, int turn, bool own_turn, int area) const {
    int best = 0;
    for (const CardLine& line : nations[nation].card) {
        if (line.deed == Deed::hold && has(line.turns, turn) && line.own_turn == own_turn)
            best = std::max(best, line.areas[area]);
    }
    return best;
}

State Setup::opening() const {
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
