// The board, the nations, their cards and the turn record chart, as plain numbers.
//
// Points, of victory and of growth, are counted in quarters: cards deal in halves, and subjects get half.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/campaigns/britannia/battle.hpp"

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
inline constexpr std::array<std::string_view, 4> kGroundNames{"clear", "difficult", "refuge", "sea"};

/// Every link is given at both its ends.
struct Place {
    Ground ground = Ground::clear;
    int island = 0;
    Places borders = 0;
    Places straits = 0;
    Places wide_straits = 0;  ///< The Irish ones, which take a whole move.
    Places waters = 0;        ///< An area's seas; a sea's coasts, and the seas next to it.
};

/// A rebel is an army of a former Roman subject that has attacked the card's nation.
enum class Quarry : std::uint8_t { army, cavalry, fort, leader, rebel };
inline constexpr std::array<std::string_view, 5> kQuarryNames{"army", "cavalry", "fort", "leader", "rebel"};

struct Bounty {
    Quarry quarry = Quarry::army;
    Set whose = kAll;  ///< Nations, or else leaders.
    int points = 0;
};

/// Why points are scored. A card's lines have the first five.
enum class Deed : std::uint8_t { hold, occupy, kill, death, high_king, bretwalda, king, brittany };
inline constexpr std::array<std::string_view, 8> kDeedNames{"hold",      "occupy",    "kill", "death",
                                                            "high_king", "bretwalda", "king", "brittany"};

struct CardLine {
    Deed deed = Deed::hold;
    Turns turns = 0;
    bool own_turn = false;
    std::vector<int> areas{};  ///< The points for each, or empty.
    std::vector<Bounty> bounties{};
    Nations killers = kAll;  ///< For a death.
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
};

struct Arrival {
    int at = kNone;  ///< A sea or a refuge; or none, for the nation's own areas.
    int armies = 0;
    int cavalry = 0;
};

/// More armies for the first arrival, while the nation's leader lives.
struct Levy {
    Places areas = 0;
    int per = 1;
    int bonus = 0;
    Set if_slain = 0;
};

enum class Raid : std::uint8_t { no, may, must };
inline constexpr std::array<std::string_view, 3> kRaidNames{"no", "may", "must"};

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
};

struct Title {
    Turns turns = 0;
    int points = 0;
    int areas = 0;
    int lead = 0;  ///< How many times any other nation's areas.
    int armies = 0;
};

struct HighKing {
    std::vector<int> points{};  ///< By turn, from 0; or empty.
    Nations nations = 0;
    Places realm = 0;
    int areas = 3;
    Places seat = 0;
};

/// Whoever holds the area has Boats in its seas.
struct Harbour {
    Places area = 0;
    Turns turns = 0;
    Places seas = 0;
};

/// The die is rolled in the last of its turns.
struct Brittany {
    int nation = kNone;
    Turns turns = 0;
    Places from = 0;
    int most = 0;
    int points = 0;
    int bonus = 0;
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
};

struct Player {
    std::string name;
    bool random = false;
    std::vector<float> weights{};  ///< In place of the computer's own, for tuning them.
};

struct Scenario {
    int turns = 0;
    Rules rules{};
    std::vector<Player> players{};
    std::vector<Place> places{};  ///< The areas come first.
    std::vector<Nation> nations{};
    std::vector<std::vector<Entry>> chart{};  ///< By turn from the first, and then by nation.
};

}  // namespace aleator::britannia
