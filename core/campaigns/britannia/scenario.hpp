// The board, the nations, their cards and the turn record chart, as plain numbers.
//
// Points, of victory and of growth, are counted in quarters: cards deal in halves, and subjects get half.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/campaigns/britannia/battle.hpp"
#include "core/campaigns/britannia/sets.hpp"

namespace aleator::britannia {

inline constexpr int kNone = -1;
inline constexpr int kQuarters = 4;
inline constexpr int kMaxPlaces = 64;
inline constexpr int kMaxNations = 32;
inline constexpr int kMaxLeaders = 64;
inline constexpr int kMaxPlayers = 8;
inline constexpr int kMaxIslands = 4;
inline constexpr int kMaxTurns = 30;
inline constexpr int kMaxSteps = 4;
inline constexpr int kMaxPieces = kMaxArmies + kMaxCavalry;  ///< No nation has more.
inline constexpr int kMaxQuarters = 100 * kQuarters;

/// A refuge is a holding area, as Connaught is.
enum class Ground : std::uint8_t { clear, difficult, refuge, sea };
constexpr auto names_of(Ground /*any*/) { return spelt("clear", "difficult", "refuge", "sea"); }

/// Every link is given at both its ends.
struct Place {
    Ground ground = Ground::clear;
    int island = 0;
    Places borders = 0;
    Places straits = 0;
    Places wide_straits = 0;  ///< These are the Irish ones, which take a whole move.
    Places waters = 0;        ///< An area has its seas. A sea has its coasts, and the seas next to it.

    Places neighbours() const { return borders | straits | wide_straits | waters; }

    Fields fields() {
        return fields_of("ground"_key(ground), "island"_key(island, 0, kMaxIslands - 1),
                         "borders"_key(borders), "straits"_key(straits), "wide_straits"_key(wide_straits),
                         "waters"_key(waters));
    }
};

/// A rebel is an army of a former Roman subject that has attacked the card's nation.
enum class Quarry : std::uint8_t { army, cavalry, fort, leader, rebel };
constexpr auto names_of(Quarry /*any*/) { return spelt("army", "cavalry", "fort", "leader", "rebel"); }

struct Bounty {
    Quarry quarry = Quarry::army;
    Set whose = kAll;  ///< They are nations, or else leaders.
    int points = 0;

    Fields fields() {
        return fields_of("quarry"_key(quarry), "whose"_key(whose), "points"_key(points, 0, kMaxQuarters));
    }
};

/// Why points are scored. A card's lines have the first five.
enum class Deed : std::uint8_t { hold, occupy, kill, death, high_king, bretwalda, king, brittany };
constexpr auto names_of(Deed /*any*/) {
    return spelt("hold", "occupy", "kill", "death", "high_king", "bretwalda", "king", "brittany");
}

struct CardLine {
    Deed deed = Deed::hold;
    Turns turns = 0;
    bool own_turn = false;
    std::vector<int> areas{};  ///< It has the points for each, or is empty.
    std::vector<Bounty> bounties{};
    Nations killers = kAll;  ///< Only a death has them.

    Fields fields() {
        return fields_of("deed"_key(deed), "turns"_key(turns), "own_turn"_key(own_turn),
                         "areas"_key(areas, 0, kMaxQuarters), "bounties"_key(bounties),
                         "killers"_key(killers));
    }
};

struct Nation {
    std::string name;
    int player = 0;
    int armies = 0;  ///< It has this many counters.
    int cavalry = 0;
    bool roman = false;
    int submits_at = 0;
    Places start = 0;
    Places landings = kAll;
    Places never_raids = 0;
    Turns estates = 0;  ///< It may enter a refuge in these turns.
    std::vector<CardLine> card{};

    Fields fields() {
        return fields_of("name"_key(name), "player"_key(player),
                         "armies"_key(armies, size_of(start), kMaxArmies),
                         "cavalry"_key(cavalry, 0, roman ? 0 : kMaxCavalry), "roman"_key(roman),
                         "submits_at"_key(submits_at), "start"_key(start), "landings"_key(landings),
                         "never_raids"_key(never_raids), "estates"_key(estates), "card"_key(card));
    }
};

struct Arrival {
    int at = kNone;  ///< It is a sea or a refuge. With none, the nation places them in its own areas.
    int armies = 0;
    int cavalry = 0;

    Fields fields() {
        return fields_of("at"_key(at), "armies"_key(armies, 0, kMaxArmies),
                         "cavalry"_key(cavalry, 0, kMaxCavalry));
    }
};

/// More armies for the first arrival, while the nation's leader lives.
struct Levy {
    Places areas = 0;
    int per = 1;
    int bonus = 0;
    Set if_slain = 0;

    Fields fields() {
        return fields_of("areas"_key(areas), "per"_key(per, 1, kMaxPlaces), "bonus"_key(bonus, 0, kMaxArmies),
                         "if_slain"_key(if_slain));
    }
};

enum class Raid : std::uint8_t { no, may, must };
constexpr auto names_of(Raid /*any*/) { return spelt("no", "may", "must"); }

/// When overpopulation is ignored. Each stands at the number of halves that it covers.
enum class Crowded : std::uint8_t { never, first_half, all_turn };
constexpr auto names_of(Crowded /*any*/) { return spelt("never", "first half", "all turn"); }

/// What the chart says of one nation in one turn.
struct Entry {
    std::vector<Arrival> arrivals{};
    int minimum = 0;
    Levy levy{};
    int leader = kNone;
    Places leader_needs = 0;
    Places leader_in = kAll;
    bool boats = false;
    Raid raid = Raid::no;
    Places raids_from = 0;
    bool invasion = false;
    Places invasion_in = kAll;  ///< A move of its second half must end here.
    Crowded crowded = Crowded::never;
    bool leaves = false;
    int replaces_forts = 0;
    int withdraws = 0;  ///< These leave with its leader, as its turn ends.

    Fields fields() {
        return fields_of("arrivals"_key(arrivals), "minimum"_key(minimum, 0, kMaxArmies), "levy"_key(levy),
                         "leader"_key(leader, kNone, kMaxLeaders - 1), "leader_needs"_key(leader_needs),
                         "leader_in"_key(leader_in), "boats"_key(boats), "raid"_key(raid),
                         "raids_from"_key(raids_from), "invasion"_key(invasion),
                         "invasion_in"_key(invasion_in), "crowded"_key(crowded), "leaves"_key(leaves),
                         "replaces_forts"_key(replaces_forts, 0, kMaxArmies), "withdraws"_key(withdraws));
    }
};

struct Title {
    Turns turns = 0;
    int points = 0;
    int areas = 0;
    int lead = 0;  ///< It needs this many times any other nation's areas.
    int armies = 0;

    Fields fields() {
        return fields_of("turns"_key(turns), "points"_key(points, 0, kMaxQuarters), "areas"_key(areas),
                         "lead"_key(lead, 0, kMaxPlaces), "armies"_key(armies, 0, kMaxArmies));
    }
};

struct HighKing {
    Turns turns = 0;
    int points = 0;
    int rises_on = 0;  ///< From this turn, it is worth `rises_to`.
    int rises_to = 0;
    Nations nations = 0;
    Places realm = 0;
    int areas = 3;
    Places seat = 0;

    int points_in(int turn) const {
        if (!has(turns, turn)) return 0;
        return turn < rises_on ? points : rises_to;
    }

    Fields fields() {
        return fields_of("turns"_key(turns), "points"_key(points, 0, kMaxQuarters), "rises_on"_key(rises_on),
                         "rises_to"_key(rises_to, 0, kMaxQuarters), "nations"_key(nations),
                         "realm"_key(realm), "areas"_key(areas), "seat"_key(seat));
    }
};

/// Only these nations may land in these areas merely by starting at sea. Others need Boats.
struct Landing {
    Places areas = 0;
    Nations nations = 0;

    Fields fields() { return fields_of("areas"_key(areas), "nations"_key(nations)); }
};

/// Whoever holds the area has Boats in its seas.
struct Harbour {
    Places area = 0;
    Turns turns = 0;
    Places seas = 0;

    Fields fields() { return fields_of("area"_key(area), "turns"_key(turns), "seas"_key(seas)); }
};

/// The die is rolled in the last of its turns.
struct Brittany {
    int nation = kNone;
    Turns turns = 0;
    Places from = 0;
    int most = 0;
    int points = 0;
    int bonus = 0;

    Fields fields() {
        return fields_of("nation"_key(nation), "turns"_key(turns), "from"_key(from), "most"_key(most),
                         "points"_key(points, 0, kMaxQuarters), "bonus"_key(bonus, 0, kMaxQuarters));
    }
};

/// The rules that are plain numbers. Python's table of rules takes its keys from here.
struct NumericRules {
    int move = 2;
    int fast_move = 3;
    int overrun = 2;
    int clear_stack = 3;
    int difficult_stack = 2;
    int large_difficult_stack = 4;
    int armies_an_area = 2;

    Fields fields() {
        return fields_of(
            "move"_key(move, 1, kMaxSteps).required(), "fast_move"_key(fast_move, move, kMaxSteps).required(),
            "overrun"_key(overrun, 1, kMaxArmies).required(),
            "clear_stack"_key(clear_stack, 1, kMaxArmies).required(),
            "difficult_stack"_key(difficult_stack, 1, kMaxArmies).required(),
            "large_difficult_stack"_key(large_difficult_stack, difficult_stack, kMaxArmies).required(),
            "armies_an_area"_key(armies_an_area, 1, kMaxArmies).required());
    }
};

struct Rules : NumericRules {
    BattleRules battle{};
    int clear_growth = 4;
    int difficult_growth = 2;
    int army_cost = 12;
    Turns leaders_stay = 0;
    Places england = 0;
    Title bretwalda{};
    Title king{};
    HighKing high_king{};
    Harbour man{};
    Landing landing{};
    Brittany brittany{};

    Fields fields() {
        return fields_of("battle"_key(battle), "clear_growth"_key(clear_growth, 0, kMaxQuarters),
                         "difficult_growth"_key(difficult_growth, 0, kMaxQuarters),
                         "army_cost"_key(army_cost, 1, kMaxQuarters),
                         flattened(static_cast<NumericRules&>(*this)), "leaders_stay"_key(leaders_stay),
                         "england"_key(england), "bretwalda"_key(bretwalda), "king"_key(king),
                         "high_king"_key(high_king), "man"_key(man), "landing"_key(landing),
                         "brittany"_key(brittany));
    }
};

struct Player {
    std::string name;
    bool random = false;
    std::vector<float> weights{};  ///< These replace the computer's own, for tuning them.

    Fields fields() { return fields_of("name"_key(name), "random"_key(random), "weights"_key(weights)); }
};

struct Scenario {
    int turns = 0;
    Rules rules{};
    std::vector<Player> players{};
    std::vector<Place> places{};  ///< The areas come first.
    std::vector<Nation> nations{};
    std::vector<std::vector<Entry>> chart{};  ///< It goes by turn from the first, and then by nation.
    bool mended = true;  ///< If not, it keeps the faults of its first engines, so that their games replay.
    std::vector<double> search{};  ///< Each seat has an effort, which is 0 if its script plays.

    Fields fields() {
        return fields_of("turns"_key(turns), "rules"_key(rules), "players"_key(players), "places"_key(places),
                         "nations"_key(nations), "chart"_key(chart), "mended"_key(mended),
                         "search"_key(search));
    }
};

}  // namespace aleator::britannia
