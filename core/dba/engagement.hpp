// Reads a fight off the table: who overlaps, who supports, and who can shoot whom.
#pragma once

#include <optional>

#include "core/dba/battlefield.hpp"
#include "core/dba/combat.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// The flank of the element at `pose` that its enemy `id` overlaps, if any.
std::optional<Direction> overlapped_flank(const Battlefield& field, int id, const Pose& pose);

/// Where one side of a close combat stands, or would stand, and who is around it.
struct Stance {
    int id;
    Pose pose;
    ElementSet neighbours;
};

/// A fight, with the elements behind its modifiers.
struct Duel {
    Fight fight;
    std::array<int, 2> ids{};
    std::array<ElementSet, 2> helpers;
};

/// What it brings to a close combat with its middle at `place`, apart from those around it.
inline Fighter fighter_at(const Battlefield& field, int id, Point place, bool uphill) {
    const Unit& unit = field.unit(id);
    return {.type = unit.type,
            .grade = unit.grade,
            .general = unit.general,
            .uphill = uphill,
            .bad_going = field.ground().bad_going_at(place),
            .dismounted = field.unhorsed.has(id),
            .demoralized = field.status[unit.command] >= Status::demoralized,
            .behind = std::nullopt};
}

Duel close_combat(const Battlefield& field, const std::array<Stance, 2>& stances);

/// Whether an enemy's front edge touches its flank or rear.
bool is_pinned(const Battlefield& field, int id);

/// Those who may shoot now.
inline ElementSet ready_shooters(const Battlefield& field) {
    return field.standing(field.board->shooters) - field.positions.engaged() - field.spent;
}

/// Those of `among`, on `side`, that shoot and may have an enemy within range.
inline ElementSet near_targets(const Battlefield& field, const ElementSet& among, Side side) {
    const Board& board = *field.board;
    return field.positions.near_any(among & board.shooters, side,
                                    board.armies[enemy_of(side)].members & field.positions.on_table(),
                                    board.longest_range);
}

/// The ground that one shooter covers.
class Arc {
  public:
    Arc(const Battlefield& field, int shooter)
        : shooter_(shooter),
          range_(field.troop(shooter).range),
          edge_(beyond(field.box(shooter), field.pose(shooter).facing, 0)),
          strip_(widened(extended(edge_, field.pose(shooter).facing, range_ + 1), field.pose(shooter).facing,
                         field.rules().shooting_arc)) {}

    /// Enemies that it might shoot at, for `range_to` and `in_sight` to narrow down.
    ElementSet candidates(const Battlefield& field) const {
        return (field.near(strip_) & field.board->enemies_of(shooter_)) - field.positions.engaged();
    }

    /// The square of the range, if the target is in arc and in range.
    std::optional<Wide> range_to(Box target) const {
        if (!overlaps(strip_, target) || !within(edge_, target, range_)) return std::nullopt;
        return distance_squared(edge_, target);
    }

  private:
    int shooter_;
    int range_;
    Box edge_;
    Box strip_;
};

bool in_sight(const Battlefield& field, int shooter, int target);

inline bool can_shoot(const Battlefield& field, int shooter, int target) {
    return Arc(field, shooter).range_to(field.box(target)) && in_sight(field, shooter, target);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
