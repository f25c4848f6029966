// A scenario, as given and as checked.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/campaigns/emperors/army.hpp"
#include "core/campaigns/emperors/map.hpp"
#include "core/common/schema.hpp"
#include "core/dba/scenario.hpp"

namespace aleator::emperors {

inline constexpr int kMaxTurns = 40;
/// The most elements in a list, besides its generals.
inline constexpr int kMaxTroops = 120;

/// `coin` ignores the armies. It shows how far a result rests on the stand-in, which is `table`.
enum class Battles : std::uint8_t { table, coin };
constexpr auto names_of(Battles /*any*/) { return spelt("table", "coin"); }

struct Rules {
    int turns = 7;
    int army_points = 350;
    int border_points = 300;
    int reinforcement_points = 25;
    int withdraw_on = 4;
    /// Whether an emperor needs 16 Bd (I), and may have only 8 Bd (O).
    bool emperor_restriction = true;
    Battles battles = Battles::table;
    /// The percentage of a coin's losers that break.
    int coin_breaks = 80;

    Fields fields() {
        return fields_of("turns"_key(turns, 1, kMaxTurns), "army_points"_key(army_points, 150, 500),
                         "border_points"_key(border_points, 150, 350),
                         "reinforcement_points"_key(reinforcement_points, 0, 50),
                         "withdraw_on"_key(withdraw_on, 1, 7), "emperor_restriction"_key(emperor_restriction),
                         "battles"_key(battles), "coin_breaks"_key(coin_breaks, 0, 100).percent());
    }
};

/// A list has at most this many of each type, at all grades together. Generals are extra.
struct Maxima {
    int art = 4;
    int bw = 8;
    int ps = 8;
    int lh = 6;
    int cv = 12;

    Fields fields() {
        return fields_of("Art"_key(art, 0, kMaxTroops), "Bw"_key(bw, 0, kMaxTroops),
                         "Ps"_key(ps, 0, kMaxTroops), "LH"_key(lh, 0, kMaxTroops),
                         "Cv"_key(cv, 0, kMaxTroops));
    }
};

/// Which limits a list must keep to. Vindex leads militia, even on the throne.
enum class Station : std::uint8_t { governor, militia, emperor, garrison, militia_emperor };
constexpr auto names_of(Station /*any*/) {
    return spelt("governor", "militia", "emperor", "garrison", "militia_emperor");
}

enum class Temperament : std::uint8_t { bold, wary, random };
constexpr auto names_of(Temperament /*any*/) { return spelt("bold", "wary", "random"); }

struct Character {
    std::string name;
    int area = 0;
    Station station = Station::governor;
    Troops list{};
    Temperament temperament = Temperament::wary;
    /// Who replaces him a turn after he takes the throne: Otho for Galba, when Otho has no seat.
    std::string successor;

    Fields fields() {
        return fields_of("name"_key(name), "area"_key(area), "station"_key(station), "list"_key(list),
                         "temperament"_key(temperament), "successor"_key(successor));
    }
};

struct People {
    std::string name;
    /// Its counts are shares of the army.
    dba::ArmyList mix;

    Fields fields() { return fields_of("name"_key(name), "mix"_key(mix)); }
};

struct Scenario {
    Rules rules;
    std::vector<Area> areas;
    /// The area that the emperor must not lose.
    int rome = 0;
    /// One for each seat, in the first turn's order.
    std::vector<Character> characters;
    /// What a new emperor fields, unless he chooses otherwise.
    Troops throne_list{};
    Troops garrison_list{};
    std::vector<People> peoples;
    dba::Rules table = dba::default_rules(dba::Edition::v1_1, dba::Preset::dbmm);
    /// If there are none, the usual ones bind the players' choices, but not the lists above.
    std::optional<Maxima> maxima{};
    bool mended = true;  ///< If not, it keeps the faults of its first engines, so that their games replay.
    std::vector<double> search{};  ///< Each seat has an effort, which is 0 if its script plays.

    Fields fields() {
        return fields_of("rules"_key(rules), "areas"_key(areas), "rome"_key(rome),
                         "characters"_key(characters), "throne_list"_key(throne_list),
                         "garrison_list"_key(garrison_list), "peoples"_key(peoples), "table"_key(table),
                         "maxima"_key(maxima), "mended"_key(mended), "search"_key(search));
    }
};

struct Setup : Scenario {
    /// Throws std::invalid_argument with "PATH: what is wrong; the mend".
    explicit Setup(Scenario scenario);

    int points_of(const Troops& troops) const {
        return std::inner_product(troops.begin(), troops.end(), prices.begin(), 0);
    }
    int points_with_generals(const Troops& troops) const { return points_of(troops) + price_of_generals; }

    Map map;
    Troops prices{};
    int price_of_generals = 0;
    /// Each people's army, at `border_points`.
    std::vector<dba::ArmyList> hosts;
};

/// The troops and their three generals, as the table takes them.
dba::ArmyList table_list(const Troops& troops);

}  // namespace aleator::emperors
