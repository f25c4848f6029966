#include "core/dba/engagement.hpp"

#include <utility>

namespace aleator::dba {
namespace {

/// The edge of the element at `pose`, other than its front, that its enemy `id` bears on.
std::optional<Direction> harassed_edge(const Field& field, int id, const Pose& pose) {
    const Pose& enemy = field.pose(id);
    if (!front_touches(enemy, pose.box)) return overlapped_flank(field, id, pose);
    if (enemy.facing == opposite(pose.facing)) return std::nullopt;
    return opposite(enemy.facing);
}

Point middle_of_nearest_edge(const Box& box, Point from, Direction facing) {
    Point best = middle_of_edge(box, opposite(facing));
    for (const Direction edge : flanks_of(facing)) {
        const Point point = middle_of_edge(box, edge);
        if (length_squared(point - from) < length_squared(best - from)) best = point;
    }
    return best;
}

}  // namespace

std::optional<Direction> overlapped_flank(const Field& field, int id, const Pose& pose) {
    const Pose& enemy = field.pose(id);
    for (const Direction flank : flanks_of(pose.facing)) {
        if (gap(pose.box, enemy.box, flank) != 0) continue;
        if (parallel(pose.facing, enemy.facing) && gap_across(pose.box, enemy.box, flank) < 0) return flank;
        if (field.positions.foe(id) != kNobody) continue;
        const Point corner = pose.front_corner(flank);
        for (const Direction side : flanks_of(enemy.facing)) {
            if (enemy.front_corner(side) == corner) return flank;
        }
    }
    return std::nullopt;
}

Stance stance(const Field& field, int id, const Pose& pose, const ElementSet& neighbours, int opponent,
              const Pose& against) {
    const Unit& unit = field.unit(id);
    const Point centre = middle(pose.box);
    Stance result{.fighter = {.type = unit.type,
                              .general = unit.general,
                              .uphill = field.ground().uphill(centre, middle(against.box)),
                              .bad_going = field.ground().bad_going_at(centre),
                              .dismounted = field.unhorsed.has(id),
                              .demoralized = field.status[unit.command] >= Status::demoralized,
                              .behind = std::nullopt},
                  .harassers = {}};
    std::array<bool, 4> harassed{};
    const auto harass = [&](Direction edge) {
        if (!std::exchange(harassed[ordinal(edge)], true)) ++result.fighter.overlaps;
    };
    // An opponent that it had no room to turn and face counts against it too.
    if (against.facing != opposite(pose.facing) && front_touches(against, pose.box)) {
        harass(opposite(against.facing));
    }
    for (const int other : neighbours - field.routed) {
        if (!touches(pose.box, field.box(other)) || other == id || other == opponent) continue;
        if (field.unit(other).side == unit.side) {
            if (!directly_behind(field.pose(other), pose)) continue;
            result.supporter = other;
            result.fighter.behind = field.unit(other).type;
        } else if (const auto edge = harassed_edge(field, other, pose)) {
            harass(*edge);
            result.harassers.add(other);
        }
    }
    return result;
}

bool is_pinned(const Field& field, int id) {
    const Pose& pose = field.pose(id);
    return (field.positions.touching(id) & field.board->enemies_of(id)).any_of([&](int other) {
        const Pose& enemy = field.pose(other);
        return enemy.facing != opposite(pose.facing) && front_touches(enemy, pose.box);
    });
}

std::optional<Wide> range_to(const Field& field, int shooter, int target) {
    const auto& [box, facing] = field.pose(shooter);
    const Box& mark = field.box(target);
    const int aside = gap_across(box, mark, facing);
    if (aside >= field.rules().shooting_arc || mark[facing] <= box[facing]) return std::nullopt;
    const Wide range = squared(std::max(aside, 0)) + squared(std::max(gap(box, mark, facing), 0));
    if (range > squared(field.troop(shooter).range)) return std::nullopt;
    return range;
}

bool in_sight(const Field& field, int shooter, int target) {
    const auto& [box, facing] = field.pose(shooter);
    const Point from = middle_of_edge(box, facing);
    const Segment line{from, middle_of_nearest_edge(field.box(target), from, facing)};
    const Box area = hull(line);
    const auto in_the_way = [&](int id) {
        return overlaps(area, field.box(id)) && id != target && crosses(line, field.box(id));
    };
    return !field.near(area).any_of(in_the_way) && !field.ground().blocks_sight(line);
}

}  // namespace aleator::dba
