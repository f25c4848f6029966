// A battle as both players see it. Nothing here, or reachable from here, tells which hidden markers are real.
#pragma once

#include <array>

#include "core/dba/positions.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

struct Battlefield {
    const Board* board = nullptr;
    Positions positions;
    int bound = 0;
    std::array<Status, kMaxCommands> status{};
    ElementSet routed;    ///< Members of destroyed commands.
    ElementSet unhorsed;  ///< By a pit.
    ElementSet spent;     ///< Out of ammunition.
    MarkerSet revealed;
    MarkerSet revealed_real;

    // This bound's moves.
    int command = 0;  ///< The one that is moving.
    int pips = 0;     ///< What it has left.
    ElementSet moved;
    ElementSet halted;   ///< May not march again.
    ElementSet charged;  ///< Moved into an enemy's front.
    ElementList<int> marches;

    const Rules& rules() const { return board->rules; }
    const Ground& ground() const { return board->ground; }
    const Unit& unit(int id) const { return board->units[id]; }
    const Troop& troop(int id) const { return board->troop(id); }
    const Pose& pose(int id) const { return positions.pose(id); }
    const Box& box(int id) const { return positions.box(id); }
    [[gnu::always_inline]] ElementSet near(const Box& area) const { return positions.near(area); }

    /// On the table, and not lost.
    ElementSet standing(const ElementSet& members) const { return (members & positions.on_table()) - routed; }
    /// Those of the moving command that nothing pins, whether or not they have moved yet.
    ElementSet free_to_move() const {
        return standing(board->commands[command].members) - positions.engaged() - unhorsed;
    }

    /// Whether an element could stand on `area`, were `ignoring` out of the way.
    bool is_free(const Box& area, const ElementSet& ignoring) const {
        return contains(board->table, area) && !positions.any_in(area, positions.on_table() - ignoring) &&
               !ground().impassable(area);
    }
};

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
