// What both players know before the first bound.
#pragma once

#include <optional>
#include <vector>

#include "core/dba/elements.hpp"
#include "core/dba/geometry.hpp"
#include "core/dba/ground.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

struct Unit {
    Pose start;
    TroopType type;
    Grade grade;
    Side side;
    bool general;
    int command;
    int move;
    int bad_going_move;
    int weight;  ///< What its loss counts for, in half morale equivalents.
};

struct Corps {
    ElementSet members;
    Side side = attacker;
    int size = 0;
    int weight = 0;
    int general = kNobody;
    std::optional<int> ammunition;
};

struct Host {
    ElementSet members;
    int size = 0;
    int weight = 0;
    int first_command = 0;
    int last_command = 0;
    Direction edge = Direction::south;
    std::optional<Box> escape;
};

struct Board {
    Rules rules;
    Box table{};
    std::optional<Box> objective;
    Ground ground;
    std::vector<Unit> units;
    std::vector<Corps> commands;
    BySide<Host> armies;
    std::vector<Box> markers;
    BoxIndex<MarkerSet> marker_index;
    int max_bounds = 0;
    int longest_range = 0;
    int longest_move = 0;
    int shortest_move = kFar;
    ElementSet shooters;
    ElementSet skirmishers;
    ElementSet mounted;

    /// For the types on the table, the worth to one of charging the other on level, open ground.
    std::array<std::array<std::int16_t, kMaxTypes>, kMaxTypes> matchups{};

    int matchup(int id, int enemy) const {
        return matchups[ordinal(units[id].type)][ordinal(units[enemy].type)];
    }
    const Troop& troop(int id) const { return rules.troop(units[id].type); }
    const ElementSet& friends_of(int id) const { return armies[units[id].side].members; }
    const ElementSet& enemies_of(int id) const { return armies[enemy_of(units[id].side)].members; }

    MarkerSet markers_under(Box box) const { return markers_under(box, marker_index.near(box)); }
    MarkerSet markers_under(Box box, const MarkerSet& among) const {
        return (marker_index.near(box) & among).where([&](int marker) {
            return overlaps(box, markers[marker]);
        });
    }
};

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
