// A DBA scenario as plain values. Distances are whole paces; x runs east and y north.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/common/schema.hpp"
#include "core/common/side.hpp"
#include "core/dba/rules.hpp"

namespace aleator::dba {

inline constexpr int kMaxElementsPerSide = 128;
inline constexpr int kMaxCommandsPerSide = 16;
inline constexpr int kMaxMarkers = 128;
inline constexpr int kMaxTerrain = 64;
inline constexpr int kMaxPolygonPoints = 64;
inline constexpr int kMinTableSide = 400;
inline constexpr int kMaxTableSide = 12000;
inline constexpr int kMaxBounds = 10000;
inline constexpr int kUsualBounds = 80;
inline constexpr BySide<std::string_view> kUnnamedArmies{"Attacker", "Defender"};

struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;

    static constexpr bool kIsList = true;
    Fields fields() { return fields_of("x"_key(x), "y"_key(y)); }
};

struct Rect {
    int x0 = 0;
    int y0 = 0;
    int x1 = 0;
    int y1 = 0;

    bool operator==(const Rect&) const = default;

    static constexpr bool kIsList = true;
    Fields fields() { return fields_of("x0"_key(x0), "y0"_key(y0), "x1"_key(x1), "y1"_key(y1)); }
};

inline std::vector<Point> corners_of(const Rect& rect) {
    return {{rect.x0, rect.y0}, {rect.x1, rect.y0}, {rect.x1, rect.y1}, {rect.x0, rect.y1}};
}

/// A facing, a heading or a table edge.
enum class Direction : std::uint8_t { north, east, south, west };
constexpr auto names_of(Direction /*any*/) { return spelt("north", "east", "south", "west"); }

constexpr bool is_bad_going(TerrainKind kind) {
    return kind != TerrainKind::hill && kind != TerrainKind::road && kind != TerrainKind::impassable;
}

struct Segment {
    Point from;
    Point to;

    static constexpr bool kIsList = true;
    Fields fields() { return fields_of("from"_key(from), "to"_key(to)); }
};

struct Terrain {
    TerrainKind kind = TerrainKind::wood;
    std::vector<Point> polygon;
    std::optional<Segment> crest;  ///< Every hill has one, and nothing else does.

    Fields fields() { return fields_of("kind"_key(kind), "polygon"_key(polygon), "crest"_key(crest)); }
};

struct Pits {
    Side owner = defender;
    /// How many are real, dealt afresh in each trial; or which are, as positions in `markers`.
    std::variant<int, std::vector<int>> real;
    std::vector<Point> markers;  ///< South-west corners.

    Fields fields() { return fields_of("owner"_key(owner), "real"_key(real), "markers"_key(markers)); }
};

enum class DoctrineName : std::uint8_t { hold, advance, charge, flank, withdraw, random };
constexpr auto names_of(DoctrineName /*any*/) {
    return spelt("hold", "advance", "charge", "flank", "withdraw", "random");
}

/// As the command sees it, looking away from its own table edge.
enum class Wing : std::uint8_t { nearest, left, right };
constexpr auto names_of(Wing /*any*/) { return spelt("nearest", "left", "right"); }

/// Each parameter names the doctrines that read it. A waiting command holds, as does one yet to withdraw.
struct Doctrine {
    DoctrineName name = DoctrineName::advance;
    int min_lead = 1;  ///< hold, advance, flank: the factor lead at which it closes of its own accord.
    int patience = 3;  ///< advance, flank: its own bounds near the enemy before it closes without that lead.
    int leash = 80;    ///< hold: how far an element may stray from its post.
    Wing wing = Wing::nearest;  ///< flank: which end of the enemy to go round.
    int berth = 400;            ///< flank: how wide of that end to pass.
    // withdraw: it leaves as soon as any of these three holds.
    int enemy_destroyed = 1;         ///< This many enemy commands are destroyed.
    std::optional<Status> status{};  ///< Its own status is this or worse.
    std::optional<int> bound{};      ///< This bound has come.

    Fields fields() {
        return fields_of("name"_key(name), "min_lead"_key(min_lead, -100, 100),
                         "patience"_key(patience, 0, kMaxBounds), "leash"_key(leash, 0, kMaxTableSide),
                         "wing"_key(wing), "berth"_key(berth, 0, kMaxTableSide),
                         "enemy_destroyed"_key(enemy_destroyed, 0, 2 * kMaxCommandsPerSide),
                         "status"_key(status), "bound"_key(bound, 0, kMaxBounds));
    }
};

/// The command holds until `command` (of either side) has `status` or worse, or until `bound`.
struct Wait {
    std::optional<std::string> command;
    Status status = Status::demoralized;
    std::optional<int> bound;

    Fields fields() {
        return fields_of("command"_key(command).unless_empty(), "status"_key(status),
                         "bound"_key(bound, 0, kMaxBounds).unless_empty());
    }
};

struct Element {
    TroopType type = TroopType::bd;
    bool general = false;
    Grade grade = Grade::ordinary;
    bool crossbows = false;  ///< It changes only what reports call these bows.
};

/// One entry of an army list.
struct Troops {
    TroopType type = TroopType::bd;
    Grade grade = Grade::ordinary;
    bool regular = true;  ///< It matters only to their price.
    int count = 1;
    bool general = false;  ///< Each of them leads a command.

    bool operator==(const Troops&) const = default;

    Fields fields() {
        return fields_of("type"_key(type), "grade"_key(grade), "regular"_key(regular), "count"_key(count),
                         "general"_key(general));
    }
};

using ArmyList = std::vector<Troops>;

struct Line {
    std::vector<Element> elements;  ///< From the line's left to its right.
    Point at;                       ///< The middle of its front edge.
    Direction facing = Direction::north;
};

struct Command {
    std::string name;
    Doctrine doctrine;
    std::optional<Wait> wait;
    std::optional<int> ammunition;  ///< Shots for each element.
    std::vector<Line> lines;
};

struct Army {
    std::string name;
    Direction edge = Direction::south;
    std::optional<Rect> escape;
    std::vector<Command> commands;
    ArmyList list;      ///< In place of `commands`, which are then made from it and deployed automatically.
    Doctrine doctrine;  ///< For those commands.
};

struct Table {
    int width = 2400;
    int depth = 2400;

    Fields fields() {
        return fields_of("width"_key(width, kMinTableSide, kMaxTableSide),
                         "depth"_key(depth, kMinTableSide, kMaxTableSide));
    }
};

/// A side follows its doctrines, or thinks for itself.
enum class Play : std::uint8_t { script, search };
constexpr auto names_of(Play /*any*/) { return spelt("script", "search"); }

/// Elements, commands and markers are numbered from 0 in the order that they are listed, the attacker's
/// first.
struct Scenario {
    Side first = attacker;
    bool roll_for_first = false;    ///< In place of `first`: the attacker starts on a D6 of 1 to 3.
    int max_bounds = kUsualBounds;  ///< Bounds count from 1, both sides' together.
    Table table;
    std::optional<Rect> objective;
    std::vector<Terrain> terrain;
    std::optional<Landscape> landscape;  ///< In place of `terrain`, which each battle then rolls for.
    std::vector<Pits> pits;
    BySide<Army> armies;
    Rules rules = default_rules(Edition::v1_1);
    BySide<Play> play{};
    BySide<double> effort{1, 1};  ///< It multiplies a search's rollouts.
};

}  // namespace aleator::dba
