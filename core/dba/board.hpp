// What both players know before the first bound.
#pragma once

#include <optional>
#include <vector>

#include "core/dba/geometry.hpp"
#include "core/dba/ground.hpp"
#include "core/dba/id_set.hpp"

namespace aleator::dba {

struct Unit {
    Pose start;
    TroopType type;
    Side side;
    bool general;
    int command;
};

struct Corps {
    ElementSet members;
    Side side = attacker;
    int size = 0;
    int general = kNobody;
    std::optional<int> ammunition;
};

struct Host {
    ElementSet members;
    int size = 0;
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
    Box marked_ground{};  ///< The hull of the markers.
    int longest_range = 0;
    int longest_move = 0;
    ElementSet shooters;
    ElementSet skirmishers;
    ElementSet mounted;

    const Troop& troop(int id) const { return rules.troop(units[id].type); }
    const ElementSet& friends_of(int id) const { return armies[units[id].side].members; }
    const ElementSet& enemies_of(int id) const { return armies[enemy_of(units[id].side)].members; }

    MarkerSet markers_under(Box box, const MarkerSet& among) const {
        if (!overlaps(box, marked_ground)) return {};
        return among.where([&](int marker) { return overlaps(box, markers[marker]); });
    }
    MarkerSet markers_under(Box box) const {
        MarkerSet found;
        if (!overlaps(box, marked_ground)) return found;
        for (int marker = 0; marker < std::ssize(markers); ++marker) {
            if (overlaps(box, markers[marker])) found.add(marker);
        }
        return found;
    }
};

}  // namespace aleator::dba
