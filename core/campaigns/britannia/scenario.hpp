// The board, the nations, their cards and the turn record chart, as plain numbers.
//
// Points, of victory and of growth, are counted in quarters: cards deal in halves, and subjects get half.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/campaigns/britannia/battle.hpp"
#include "core/common/schema.hpp"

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

/// Sets, with a bit for each member. Turns are numbered from 1.
using Set = std::uint64_t;
using Places = Set;
using Nations = Set;
using Turns = Set;

inline constexpr Set kAll = ~Set{0};

constexpr Set bit(int member) { return Set{1} << member; }
constexpr bool has(Set set, int member) { return (set >> member & 1U) != 0; }
constexpr int first_of(Set set) { return std::countr_zero(set); }
constexpr int size_of(Set set) { return std::popcount(set); }

/// `for (const int place : Each{places})`, from the lowest.
struct Each {
    Set left;

    Each begin() const { return *this; }
    static Each end() { return {0}; }
    int operator*() const { return first_of(left); }
    void operator++() { left &= left - 1; }
    bool operator==(const Each&) const = default;
};

/// A refuge is a holding area, as Connaught is.
enum class Ground : std::uint8_t { clear, difficult, refuge, sea };
constexpr auto names_of(Ground /*any*/) { return spelt("clear", "difficult", "refuge", "sea"); }

/// Every link is given at both its ends.
struct Place {
    Ground ground = Ground::clear;
    int island = 0;
    Places borders = 0;
    Places straits = 0;
    Places wide_straits = 0;  ///< The Irish ones, which take a whole move.
    Places waters = 0;        ///< An area's seas; a sea's coasts, and the seas next to it.

    Fields fields() {
        return fields_of("ground"_key(ground), "island"_key(island), "borders"_key(borders),
                         "straits"_key(straits), "wide_straits"_key(wide_straits), "waters"_key(waters));
    }
};

/// A rebel is an army of a former Roman subject that has attacked the card's nation.
enum class Quarry : std::uint8_t { army, cavalry, fort, leader, rebel };
constexpr auto names_of(Quarry /*any*/) { return spelt("army", "cavalry", "fort", "leader", "rebel"); }

struct Bounty {
    Quarry quarry = Quarry::army;
    Set whose = kAll;  ///< Nations, or else leaders.
    int points = 0;

    Fields fields() { return fields_of("quarry"_key(quarry), "whose"_key(whose), "points"_key(points)); }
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
    std::vector<int> areas{};  ///< The points for each, or empty.
    std::vector<Bounty> bounties{};
    Nations killers = kAll;  ///< For a death.

    Fields fields() {
        return fields_of("deed"_key(deed), "turns"_key(turns), "own_turn"_key(own_turn), "areas"_key(areas),
                         "bounties"_key(bounties), "killers"_key(killers));
    }
};

struct Nation {
    std::string name;
    int player = 0;
    int armies = 0;  ///< Its counters.
    int cavalry = 0;
    bool roman = false;
    int submits_at = 0;
    Places start = 0;
    Places landings = kAll;
    Places needs_boats = 0;  ///< Where it cannot land merely by starting at sea.
    Places never_raids = 0;
    Turns estates = 0;  ///< When it may enter a refuge.
    std::vector<CardLine> card{};

    Fields fields() {
        return fields_of("name"_key(name), "player"_key(player), "armies"_key(armies), "cavalry"_key(cavalry),
                         "roman"_key(roman), "submits_at"_key(submits_at), "start"_key(start),
                         "landings"_key(landings), "needs_boats"_key(needs_boats),
                         "never_raids"_key(never_raids), "estates"_key(estates), "card"_key(card));
    }
};

struct Arrival {
    int at = kNone;  ///< A sea or a refuge; or none, for the nation's own areas.
    int armies = 0;
    int cavalry = 0;

    Fields fields() { return fields_of("at"_key(at), "armies"_key(armies), "cavalry"_key(cavalry)); }
};

/// More armies for the first arrival, while the nation's leader lives.
struct Levy {
    Places areas = 0;
    int per = 1;
    int bonus = 0;
    Set if_slain = 0;

    Fields fields() {
        return fields_of("areas"_key(areas), "per"_key(per), "bonus"_key(bonus), "if_slain"_key(if_slain));
    }
};

enum class Raid : std::uint8_t { no, may, must };
constexpr auto names_of(Raid /*any*/) { return spelt("no", "may", "must"); }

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
    Places invasion_in = kAll;  ///< Where a move of its second half may end.
    int crowded_halves = 0;     ///< After how many of its halves overpopulation is ignored.
    bool leaves = false;
    int replaces_forts = 0;
    int withdraws = 0;  ///< With its leader, as its turn ends.

    Fields fields() {
        return fields_of("arrivals"_key(arrivals), "minimum"_key(minimum), "levy"_key(levy),
                         "leader"_key(leader), "leader_needs"_key(leader_needs), "leader_in"_key(leader_in),
                         "boats"_key(boats), "raid"_key(raid), "raids_from"_key(raids_from),
                         "invasion"_key(invasion), "invasion_in"_key(invasion_in),
                         "crowded_halves"_key(crowded_halves), "leaves"_key(leaves),
                         "replaces_forts"_key(replaces_forts), "withdraws"_key(withdraws));
    }
};

struct Title {
    Turns turns = 0;
    int points = 0;
    int areas = 0;
    int lead = 0;  ///< How many times any other nation's areas.
    int armies = 0;

    Fields fields() {
        return fields_of("turns"_key(turns), "points"_key(points), "areas"_key(areas), "lead"_key(lead),
                         "armies"_key(armies));
    }
};

struct HighKing {
    std::vector<int> points{};  ///< By turn, from 0; or empty.
    Nations nations = 0;
    Places realm = 0;
    int areas = 3;
    Places seat = 0;

    Fields fields() {
        return fields_of("points"_key(points), "nations"_key(nations), "realm"_key(realm), "areas"_key(areas),
                         "seat"_key(seat));
    }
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
                         "points"_key(points), "bonus"_key(bonus));
    }
};

struct Rules {
    BattleRules battle{};
    int clear_growth = 4;
    int difficult_growth = 2;
    int army_cost = 12;
    int move = 2;
    int fast_move = 3;
    int overrun = 2;
    int clear_stack = 3;
    int difficult_stack = 2;
    int large_difficult_stack = 4;
    int armies_an_area = 2;
    Turns leaders_stay = 0;
    Places england = 0;
    Title bretwalda{};
    Title king{};
    HighKing high_king{};
    Harbour man{};
    Brittany brittany{};

    Fields fields() {
        return fields_of(
            "battle"_key(battle), "clear_growth"_key(clear_growth), "difficult_growth"_key(difficult_growth),
            "army_cost"_key(army_cost), "move"_key(move), "fast_move"_key(fast_move), "overrun"_key(overrun),
            "clear_stack"_key(clear_stack), "difficult_stack"_key(difficult_stack),
            "large_difficult_stack"_key(large_difficult_stack), "armies_an_area"_key(armies_an_area),
            "leaders_stay"_key(leaders_stay), "england"_key(england), "bretwalda"_key(bretwalda),
            "king"_key(king), "high_king"_key(high_king), "man"_key(man), "brittany"_key(brittany));
    }
};

struct Player {
    std::string name;
    bool random = false;
    std::vector<float> weights{};  ///< In place of the computer's own, for tuning them.

    Fields fields() { return fields_of("name"_key(name), "random"_key(random), "weights"_key(weights)); }
};

struct Scenario {
    int turns = 0;
    Rules rules{};
    std::vector<Player> players{};
    std::vector<Place> places{};  ///< The areas come first.
    std::vector<Nation> nations{};
    std::vector<std::vector<Entry>> chart{};  ///< By turn from the first, and then by nation.

    Fields fields() {
        return fields_of("turns"_key(turns), "rules"_key(rules), "players"_key(players), "places"_key(places),
                         "nations"_key(nations), "chart"_key(chart));
    }
};

}  // namespace aleator::britannia
