// Small scenarios for the rules' tests.
#pragma once

#include <string>
#include <utility>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/computer.hpp"
#include "core/campaigns/excidio/excidio.hpp"
#include "core/campaigns/excidio/pools.hpp"

namespace aleator::excidio {

enum TestUnit : std::uint8_t { superior, warband, brythonic, chariots, slingers };
enum TestFaction : std::uint8_t { saxons, britons, picts };

inline constexpr int kSide = 30;
inline constexpr int kStarts = 5;

/// Farmland from 0101 to 3030. Each faction's starting points are five villages: the Saxons' down column 1,
/// the Britons' down column 30, and the Picts' along row 30.
inline Scenario plain(int armies_each = 1, int factions = 2) {
    Scenario scenario;
    scenario.rules.stand_in = StandIn::coin;
    scenario.map.terrain.assign(kSide, std::string(kSide, 'f'));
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
            scenario.factions[faction].starts.push_back(count(scenario.map.structures));
            scenario.map.structures.push_back({"Start " + label(hex), Kind::village, hex});
        }
    }
    return scenario;
}

inline void paint(Scenario& scenario, Hex hex, char letter) {
    scenario.map.terrain[hex % kColumn - 1][hex / kColumn - 1] = letter;
}

inline void build(Scenario& scenario, Kind kind, Hex hex) {
    scenario.map.structures.push_back({"At " + label(hex), kind, hex});
}

inline void pave(Scenario& scenario, Hex from, int hour, int steps) {
    Road road{"Road", {from}};
    for (int step = 0; step < steps; ++step) road.hexes.push_back(neighbour(road.hexes.back(), hour));
    scenario.map.roads.push_back(road);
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
    for (const Road& road : scenario.map.roads) {
        for (const Hex hex : road.hexes) paint(scenario, hex, 'g');
    }
    for (int at = 0; at < 70; ++at) {
        const Hex hex = at % 2 == 0 ? inland() : 500 * dice.roll(5) + 2 + dice.roll(kSide - 4);
        if (std::ranges::count(scenario.map.structures, hex, &Structure::hex) > 0) continue;
        paint(scenario, hex, 'f');
        build(scenario, at % 7 == 1 ? Kind::capital : static_cast<Kind>(dice.roll(count(kNames<Kind>)) - 1),
              hex);
    }
    return scenario;
}

/// A game in progress, with its armies placed anywhere.
struct Field {
    Field(Scenario scenario, const std::vector<Hex>& hexes)
        : setup(std::move(scenario)), state(opening(setup)) {
        for (int at = 0; at < count(hexes); ++at) state.armies[at].hex = hexes[at];
    }

    Game game() { return {setup, state, nullptr}; }
    Hex hex(int army) const { return state.armies[army].hex; }
    Pool& pool(int army) { return state.armies[army].pool; }
    int& owner(Hex at) { return state.owners[setup.map.structure_at(at)]; }
    std::vector<Hex> staying() const { return std::vector<Hex>(state.armies.size(), kNowhere); }

    void march(std::vector<March> marches = {}) {
        marches.resize(state.armies.size());
        game().march(marches);
    }

    /// Nobody retreats.
    void meet(std::vector<March> marches = {}) {
        march(std::move(marches));
        game().retreat(staying());
    }

    /// Each engagement's winning army, or `kNone`.
    void decide(const std::vector<int>& winners, int casualties = 0) {
        for (int at = 0; at < count(winners); ++at) {
            const Side side = state.engagements.at(at).armies[attacker] == winners[at] ? attacker : defender;
            game().enter(at,
                         {winners[at] == kNone ? Winner::draw : victory_for(side), {casualties, casualties}});
        }
        game().end_battles();
    }

    void withdraw() {
        std::vector<Hex> hexes = staying();
        for (int army = 0; army < count(hexes); ++army) hexes[army] = usual_destination(setup, state, army);
        game().withdraw(hexes);
    }

    /// A round without an engagement, up to the adjustment of its pools.
    void camp(std::vector<March> marches = {}) {
        meet(std::move(marches));
        decide({});
        withdraw();
    }

    void pass_round(std::vector<March> marches = {}) {
        camp(std::move(marches));
        game().end_round({});
    }

    excidio::Setup setup;
    State state;
};

}  // namespace aleator::excidio
