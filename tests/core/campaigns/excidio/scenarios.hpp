// Small scenarios for the rules' tests.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/excidio.hpp"
#include "core/campaigns/excidio/players/computer.hpp"
#include "core/campaigns/excidio/pools.hpp"

namespace aleator::excidio {

using Hexes = std::vector<Hex>;
using Numbers = std::vector<int>;

enum TestUnit : std::uint8_t { superior, warband, brythonic, chariots, slingers };
enum TestFaction : std::uint8_t { saxons, britons, picts };

inline constexpr int kSide = 30;
inline constexpr int kStarts = 5;

/// Farmland from 0101 to 3030. Each faction's starting points are five villages: the Saxons' down column 1,
/// the Britons' down column 30, and the Picts' along row 30.
inline Scenario plain(int armies_each = 1, int factions = 2) {
    Scenario scenario;
    scenario.rules.stand_in = StandIn::coin;
    scenario.chart.terrain.assign(kSide, std::string(kSide, 'f'));
    scenario.units = {{"Superior Warband", 81, dba::TroopType::wb},
                      {"Warband", 63, dba::TroopType::wb},
                      {"Brythonic Foot", 36},
                      {"Celtic Chariots", 36, dba::TroopType::cv},
                      {"Slingers", 24, dba::TroopType::ps}};
    scenario.mercenaries = {warband, brythonic, chariots, superior};
    scenario.factions = {{"Saxons", armies_each, {}, {superior, warband, slingers}, {4, 16, 0, 0, 11}},
                         {"Britons", armies_each, {}, {brythonic, slingers}, {0, 0, 40, 0, 6}},
                         {"Picts", armies_each, {}, {chariots, slingers}, {0, 0, 0, 40, 6}}};
    scenario.factions.resize(factions);
    for (int faction = 0; faction < factions; ++faction) {
        for (int at = 0; at < kStarts; ++at) {
            const Hex hex = std::array{105 + 5 * at, 3005 + 5 * at, 530 + 500 * at}[faction];
            scenario.factions[faction].starts.push_back(count(scenario.chart.structures));
            scenario.chart.structures.push_back({"Start " + label(hex), Kind::village, hex});
        }
    }
    return scenario;
}

inline void paint(Scenario& scenario, Hex hex, char letter) {
    scenario.chart.terrain[hex % kColumn - 1][hex / kColumn - 1] = letter;
}

inline void build(Scenario& scenario, Kind kind, Hex hex) {
    scenario.chart.structures.push_back({"At " + label(hex), kind, hex});
}

inline Scenario with(Kind kind, Hex hex, int armies_each = 1) {
    Scenario scenario = plain(armies_each);
    build(scenario, kind, hex);
    return scenario;
}

inline void pave(Scenario& scenario, Hex from, int hour, int steps) {
    Road road{"Road", {from}};
    for (int step = 0; step < steps; ++step) road.hexes.push_back(neighbour(road.hexes.back(), hour));
    scenario.chart.roads.push_back(road);
}

/// The plain, with terrain, roads and structures by the dice.
inline Scenario wilderness(Dice& dice, int armies_each, int factions) {
    Scenario scenario = plain(armies_each, factions);
    const auto inland = [&] { return (2 + dice.roll(kSide - 4)) * kColumn + 2 + dice.roll(kSide - 4); };
    for (int at = 0; at < 250; ++at)
        paint(scenario, inland(), kTerrainLetters[dice.roll(count(kTerrainLetters)) - 1]);
    for (int line = 5; line < kSide; line += 5) {
        pave(scenario, line * kColumn + 1, 6, kSide - 1);
        pave(scenario, kColumn + std::min(line, 15), 4, kSide - 1);
    }
    for (const Road& road : scenario.chart.roads) {
        for (const Hex hex : road.hexes) paint(scenario, hex, 'g');
    }
    for (int at = 0; at < 70; ++at) {
        const Hex hex = at % 2 == 0 ? inland() : 500 * dice.roll(5) + 2 + dice.roll(kSide - 4);
        if (std::ranges::count(scenario.chart.structures, hex, &Structure::hex) > 0) continue;
        paint(scenario, hex, 'f');
        build(scenario, at % 7 == 1 ? Kind::capital : static_cast<Kind>(dice.roll(count(kNames<Kind>)) - 1),
              hex);
    }
    return scenario;
}

inline bool says(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

inline Order order_of(Verb verb, int army, Units units, int target = kNone) {
    return {.verb = verb, .army = army, .target = target, .units = std::move(units)};
}

/// A game in progress, with its armies placed anywhere.
struct Position {
    Position(Scenario scenario, const Hexes& hexes) : game(std::move(scenario)), state(opening(game)) {
        for (int at = 0; at < count(hexes); ++at) state.armies[at].hex = hexes[at];
    }

    Hex hex(int army) const { return state.armies[army].hex; }
    Pool& pool(int army) { return state.armies[army].pool; }
    int& owner(Hex at) { return state.owners[game.map.structure_at(at)]; }
    Ask ask() const { return game.pending(state).ask; }

    /// Why these orders would be refused, or nothing.
    std::string fault(const Action& orders) const {
        const std::vector<Refusal> refusals = check_orders(game, state, orders);
        return refusals.empty() ? "" : game.explain(state, orders, refusals.front());
    }

    void answer(const Action& orders) {
        for (const Refusal& refusal : game.check(state, orders))
            throw std::invalid_argument(game.explain(state, orders, refusal));
        play(game, state, orders, &events);
    }

    /// Each faction gives its own of these orders. If one is refused, nothing changes.
    void give(const Action& orders = {}) {
        const State before = state;
        for (int faction = 0; faction < count(game.factions); ++faction) {
            Action own = orders;
            std::erase_if(own, [&](const Order& order) { return state.faction_of(order.army) != faction; });
            try {
                answer(own);
            } catch (const std::invalid_argument&) {
                state = before;
                throw;
            }
        }
    }

    void march(const std::vector<March>& marches = {}) {
        if (ask() == Ask::deployment) give();
        Action orders;
        for (int army = 0; army < count(marches); ++army)
            orders.push_back({.army = army, .moves = marches[army]});
        give(orders);
    }

    void go(Verb verb, const Hexes& hexes) {
        Action orders;
        for (int army = 0; army < count(hexes); ++army)
            orders.push_back({.verb = verb, .army = army, .hex = hexes[army]});
        give(orders);
    }

    /// Nobody retreats.
    void meet(const std::vector<March>& marches = {}) {
        march(marches);
        give();
    }

    /// It takes each engagement's winning army, or `kNone`.
    void decide(const Numbers& winners, int casualties = 0) {
        if (ask() == Ask::hires) give();
        for (int at = 0; at < count(winners); ++at) {
            const Winner winner = winners[at] == kNone
                                      ? Winner::draw
                                      : victory_for(state.engagements.at(at).side_of(winners[at]));
            answer({{.verb = Verb::result, .target = at, .result = {winner, {casualties, casualties}}}});
        }
        answer({});
    }

    void withdraw() {
        Hexes hexes(state.armies.size());
        for (int army = 0; army < count(hexes); ++army) hexes[army] = usual_destination(game, state, army);
        go(Verb::fall_back, hexes);
    }

    /// Plays a round without an engagement, up to the adjustment of its pools.
    void camp(const std::vector<March>& marches = {}) {
        meet(marches);
        decide({});
        withdraw();
    }

    void pass_round(const std::vector<March>& marches = {}) {
        camp(marches);
        give();
    }

    DeExcidio game;
    State state;
    Chronicle events;
};

}  // namespace aleator::excidio
