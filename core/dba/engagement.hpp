// Reads a fight off the table: who overlaps, who supports, and who can shoot whom.
#pragma once

#include <optional>

#include "core/dba/combat.hpp"
#include "core/dba/field.hpp"

namespace aleator::dba {

/// The flank of the element at `pose` that its enemy `id` overlaps, if any.
std::optional<Direction> overlapped_flank(const Field& field, int id, const Pose& pose);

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

Duel close_combat(const Field& field, const std::array<Stance, 2>& stances);

/// Whether an enemy's front edge touches its flank or rear.
bool is_pinned(const Field& field, int id);

/// Those who may shoot now.
inline ElementSet ready_shooters(const Field& field) {
    return field.standing(field.board->shooters) - field.positions.engaged() - field.spent;
}

/// Those of `among`, on `side`, that shoot and may have an enemy within range.
inline ElementSet near_targets(const Field& field, const ElementSet& among, Side side) {
    const Board& board = *field.board;
    return field.positions.near_any(among & board.shooters, side,
                                    board.armies[enemy_of(side)].members & field.positions.on_table(),
                                    board.longest_range);
}

/// The ground ahead of a shooter in which its targets may lie.
inline Box shooting_strip(const Field& field, int shooter) {
    const auto& [box, facing] = field.pose(shooter);
    return widened(beyond(box, facing, field.troop(shooter).range + 1), facing, field.rules().shooting_arc);
}

/// Enemies that it might shoot at, for `range_to` and `in_sight` to narrow down.
inline ElementSet possible_targets(const Field& field, int shooter) {
    return (field.near(shooting_strip(field, shooter)) & field.board->enemies_of(shooter)) -
           field.positions.engaged();
}

/// The square of the range, if the target is in arc and in range.
inline std::optional<Wide> range_to(const Field& field, int shooter, int target) {
    const auto& [box, facing] = field.pose(shooter);
    const Box edge = beyond(box, facing, 0);
    const Wide range = distance_squared(edge, field.box(target));
    const bool in_arc = overlaps(shooting_strip(field, shooter), field.box(target));
    return in_arc && range <= squared(field.troop(shooter).range) ? std::optional(range) : std::nullopt;
}

bool in_sight(const Field& field, int shooter, int target);

inline bool can_shoot(const Field& field, int shooter, int target) {
    return range_to(field, shooter, target) && in_sight(field, shooter, target);
}

}  // namespace aleator::dba
