// A scenario, and the same once it is checked.
#pragma once

#include <string>
#include <vector>

#include "core/campaigns/excidio/map.hpp"
#include "core/common/schema.hpp"
#include "core/dba/rules.hpp"

namespace aleator::excidio {

inline constexpr int kMaxFactions = 7;
inline constexpr int kMaxArmies = 20;
inline constexpr int kMaxUnits = 64;
inline constexpr int kMaxUnitCount = 1000;
inline constexpr int kMaxVictoryPoints = 100;

// These costs are in half movement points.
inline constexpr std::uint8_t kHeldRoad = 2;
inline constexpr std::uint8_t kOpenRoad = 3;
inline constexpr int kPause = 2;

/// How many there are of each of the scenario's units.
using Units = std::vector<int>;

/// What decides an engagement that nobody plays.
enum class StandIn : std::uint8_t { table, coin };
constexpr auto names_of(StandIn /*any*/) { return spelt("table", "coin"); }

/// A `spoiler` plays as `steady` does, but ends the campaign through its own losses if it can while it leads.
enum class Temperament : std::uint8_t { steady, spoiler, random };
constexpr auto names_of(Temperament /*any*/) { return spelt("steady", "spoiler", "random"); }

struct VictoryPoints {
    int fought = 1;
    int won = 2;
    int drawn = -1;
    int lost = -2;
    int retreated = -1;
    int enemy_retreated = 1;
    int sanctuary = -1;

    Fields fields() {
        return fields_of("fought"_key(fought), "won"_key(won), "drawn"_key(drawn), "lost"_key(lost),
                         "retreated"_key(retreated), "enemy_retreated"_key(enemy_retreated),
                         "sanctuary"_key(sanctuary));
    }
};

/// The movement points that it costs to enter each terrain.
struct Costs {
    std::array<int, kPassableTerrains> by_terrain{2, 2, 3, 4, 5, 6, 8, 10};

    Fields fields() {
        Fields all;
        for (int& cost : by_terrain) all.push_back(Key{kNames<Terrain>[all.size()]}(cost));
        return all;
    }
};

struct Rules {
    int pool = 1600;
    int field = 1200;
    int least_pool = 1200;  ///< The campaign ends when a pool is below this,
    int starts_lost = 3;    ///< or when a faction has lost this many starting points.
    int movement = 12;
    int most_mercenaries = 6;
    Costs costs;
    VictoryPoints points;
    StandIn stand_in = StandIn::table;

    Fields fields() {
        return fields_of("pool"_key(pool, 100, 10'000), "field"_key(field, 100, pool),
                         "least_pool"_key(least_pool, 1, pool), "starts_lost"_key(starts_lost, 1, 100),
                         "movement"_key(movement, 1, 48), "most_mercenaries"_key(most_mercenaries, 0, 100),
                         "costs"_key(costs, 1, 48),
                         "points"_key(points, -kMaxVictoryPoints, kMaxVictoryPoints),
                         "stand_in"_key(stand_in));
    }
};

struct Unit {
    std::string name;
    int cost = 0;
    dba::TroopType type = dba::TroopType::ax;
    dba::Grade grade = dba::Grade::ordinary;
    int elements = 100;  ///< This many stand in for a hundred such units.

    Fields fields() {
        return fields_of("name"_key(name), "cost"_key(cost), "type"_key(type), "grade"_key(grade),
                         "elements"_key(elements));
    }
};

struct Faction {
    std::string name;
    int armies = 1;
    std::vector<int> starts;  ///< These are structures.
    std::vector<int> list;    ///< It may pick these units,
    Units mix;                ///< and usually does so in these proportions.
    Temperament temperament = Temperament::steady;

    Fields fields() {
        return fields_of("name"_key(name), "armies"_key(armies, 1, kMaxArmies), "starts"_key(starts),
                         "list"_key(list), "mix"_key(mix, 0, kMaxUnitCount), "temperament"_key(temperament));
    }
};

struct Scenario {
    Rules rules;
    int max_turns = 100;
    Chart chart;
    std::vector<Unit> units;
    std::vector<int> mercenaries;  ///< These are units, the most wanted first.
    std::vector<Faction> factions;
    dba::Rules table = dba::default_rules(dba::Edition::v1_1, dba::Preset::fog2);
    bool mended = true;  ///< If not, it keeps the faults of its first engines, so that their games replay.
    std::vector<double> search{};  ///< Each seat has an effort, which is 0 if its script plays.

    Fields fields() {
        return fields_of("rules"_key(rules), "max_turns"_key(max_turns, 1, 1000), "map"_key(chart),
                         "units"_key(units).counted(1, kMaxUnits, "units"), "mercenaries"_key(mercenaries),
                         "factions"_key(factions).counted(2, kMaxFactions, "factions"), "table"_key(table),
                         "mended"_key(mended), "search"_key(search));
    }
};

struct Setup : Scenario {
    /// Throws std::invalid_argument, naming the key.
    explicit Setup(Scenario scenario);

    int worth(const Units& some) const;
    bool lists(int faction, int unit) const;
    /// A first pool must have no room for another of the faction's units.
    int least_first_pool(int faction) const;
    /// A first pool in the proportions of `mix`, with its last points spent on whatever fits.
    Units first_pool(int faction, const Units& mix) const;
    Units no_units() const { return Units(units.size()); }

    /// Adds units to `taken` in the proportions of `mix`, for as long as any fits into `points`. With
    /// `is_stock`, `mix` is also all that there is.
    Units fill(Units taken, const Units& mix, int points, bool is_stock) const;

    Map map;  ///< It has used up the `chart`.
    /// What entering each hex costs if nobody controls anything, in half points. 0 is impassable.
    std::vector<std::uint8_t> half_costs;
};

}  // namespace aleator::excidio
