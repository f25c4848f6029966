// Exact integer geometry. Everything is written in terms of a direction, so no rule favours one facing.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "core/dba/scenario.hpp"

namespace aleator::dba {

using Wide = std::int64_t;

inline constexpr std::array kDirections{Direction::north, Direction::east, Direction::south, Direction::west};

constexpr Direction turned(Direction direction, std::size_t quarters_right) {
    return static_cast<Direction>((ordinal(direction) + quarters_right) % 4);
}
constexpr Direction right_of(Direction direction) { return turned(direction, 1); }
constexpr Direction opposite(Direction direction) { return turned(direction, 2); }
constexpr Direction left_of(Direction direction) { return turned(direction, 3); }
constexpr std::array<Direction, 2> flanks_of(Direction facing) { return {left_of(facing), right_of(facing)}; }
constexpr bool parallel(Direction a, Direction b) { return (ordinal(a) + ordinal(b)) % 2 == 0; }

constexpr Wide squared(int value) { return Wide{value} * value; }

/// Rounded down. IEEE 754 makes a square root the same on every machine, and at these sizes it is exact.
inline int square_root(Wide value) { return static_cast<int>(std::sqrt(static_cast<double>(value))); }

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Wide dot(Point a, Point b) { return Wide{a.x} * b.x + Wide{a.y} * b.y; }
constexpr Wide cross(Point a, Point b) { return Wide{a.x} * b.y - Wide{a.y} * b.x; }
constexpr Wide length_squared(Point offset) { return dot(offset, offset); }
inline int length(Point offset) { return square_root(length_squared(offset)); }

/// Rounds toward zero, which treats opposite directions alike.
constexpr Point scaled(Point offset, int numerator, int denominator) {
    return {offset.x * numerator / denominator, offset.y * numerator / denominator};
}

inline constexpr std::array<Point, 4> kUnitSteps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

constexpr Point toward(Direction direction, int paces) {
    return scaled(kUnitSteps[ordinal(direction)], paces, 1);
}

constexpr int along(Point point, Direction direction) {
    const Point unit = kUnitSteps[ordinal(direction)];
    return point.x * unit.x + point.y * unit.y;
}

/// The direction in which `offset` mostly points; a tie goes to the axis of `preferred`.
constexpr Direction heading_of(Point offset, Direction preferred) {
    Direction best = preferred;
    for (const Direction other : {opposite(preferred), left_of(preferred), right_of(preferred)}) {
        if (along(offset, other) > along(offset, best)) best = other;
    }
    return best;
}

/// A rectangle, held as how far it reaches in each direction: y1, x1, -y0 and -x0. So `box[facing]` is its
/// front, whichever way it faces, and a larger number is always further that way.
struct Box {
    std::array<int, 4> reach;

    constexpr int operator[](Direction direction) const { return reach[ordinal(direction)]; }
    constexpr int& operator[](Direction direction) { return reach[ordinal(direction)]; }
    bool operator==(const Box&) const = default;
};

constexpr Box box_of(const Rect& rect) { return {{rect.y1, rect.x1, -rect.y0, -rect.x0}}; }
constexpr Box box_of(Point point) { return {{point.y, point.x, -point.y, -point.x}}; }
constexpr Rect rect_of(const Box& box) { return {-box.reach[3], -box.reach[2], box.reach[1], box.reach[0]}; }

constexpr int extent(const Box& box, Direction direction) {
    return box[direction] + box[opposite(direction)];
}
constexpr Point middle(const Box& box) {
    return {(box.reach[1] - box.reach[3]) / 2, (box.reach[0] - box.reach[2]) / 2};
}
constexpr Point corner(const Box& box, Direction a, Direction b) {
    return toward(a, box[a]) + toward(b, box[b]);
}
constexpr Point middle_of_edge(const Box& box, Direction edge) {
    return middle(box) + toward(edge, extent(box, edge) / 2);
}

constexpr Box shifted(const Box& box, Point offset) {
    return {
        {box.reach[0] + offset.y, box.reach[1] + offset.x, box.reach[2] - offset.y, box.reach[3] - offset.x}};
}
constexpr Box shifted(const Box& box, Direction direction, int paces) {
    return shifted(box, toward(direction, paces));
}
constexpr Box grown(const Box& box, int paces) {
    return {{box.reach[0] + paces, box.reach[1] + paces, box.reach[2] + paces, box.reach[3] + paces}};
}
constexpr Box hull(const Box& a, const Box& b) {
    return {{std::max(a.reach[0], b.reach[0]), std::max(a.reach[1], b.reach[1]),
             std::max(a.reach[2], b.reach[2]), std::max(a.reach[3], b.reach[3])}};
}
constexpr Box hull(const Segment& segment) { return hull(box_of(segment.from), box_of(segment.to)); }

/// The strip as wide as `box` that lies just beyond one of its edges.
constexpr Box beyond(Box box, Direction edge, int paces) {
    box[opposite(edge)] = -box[edge];
    box[edge] += paces;
    return box;
}

/// `box` with room added on both sides of the axis `along`.
constexpr Box widened(Box box, Direction along, int paces) {
    for (const Direction side : flanks_of(along)) box[side] += paces;
    return box;
}

/// How far `from` must go in `direction` to draw level with the near edge of `to`.
constexpr int gap(const Box& from, const Box& to, Direction direction) {
    return -to[opposite(direction)] - from[direction];
}

/// The gaps between two boxes on each axis; negative where their extents overlap.
constexpr Point separation(const Box& a, const Box& b) {
    return {-std::min(a.reach[1] + b.reach[3], a.reach[3] + b.reach[1]),
            -std::min(a.reach[0] + b.reach[2], a.reach[2] + b.reach[0])};
}
constexpr int widest_gap(const Box& a, const Box& b) {
    const Point gaps = separation(a, b);
    return std::max(gaps.x, gaps.y);
}
constexpr bool overlaps(const Box& a, const Box& b) { return widest_gap(a, b) < 0; }
constexpr bool touches(const Box& a, const Box& b) { return widest_gap(a, b) <= 0; }

/// The gap across `direction`: negative if one would meet the other by moving on that axis.
constexpr int gap_across(const Box& a, const Box& b, Direction direction) {
    return std::max(gap(a, b, left_of(direction)), gap(a, b, right_of(direction)));
}

/// Between nearest points.
constexpr Wide distance_squared(const Box& a, const Box& b) {
    const Point gaps = separation(a, b);
    return length_squared({std::max(gaps.x, 0), std::max(gaps.y, 0)});
}

constexpr bool contains(const Box& outer, const Box& inner) { return hull(outer, inner) == outer; }
constexpr bool contains(const Box& box, Point point) { return touches(box, box_of(point)); }

constexpr Point nearest_point(const Box& box, Point point) {
    const Rect rect = rect_of(box);
    return {std::clamp(point.x, rect.x0, rect.x1), std::clamp(point.y, rect.y0, rect.y1)};
}

/// Whether the segment passes through the inside of the box. Grazing an edge is not crossing.
inline bool crosses(const Segment& segment, const Box& box) {
    if (!overlaps(hull(segment), box)) return false;
    const Point run = segment.to - segment.from;
    if (run.x == 0 || run.y == 0) return true;
    const Rect rect = rect_of(box);
    const Point to_twice_middle{rect.x0 + rect.x1 - 2 * segment.from.x,
                                rect.y0 + rect.y1 - 2 * segment.from.y};
    return std::abs(cross(run, to_twice_middle)) <
           Wide{std::abs(run.x)} * (rect.y1 - rect.y0) + Wide{std::abs(run.y)} * (rect.x1 - rect.x0);
}

/// Where an element stands and which way it faces.
struct Pose {
    Box box;
    Direction facing;

    constexpr int front() const { return box[facing]; }
    constexpr int depth() const { return extent(box, facing); }
    constexpr Point front_corner(Direction side) const { return corner(box, facing, side); }
    bool operator==(const Pose&) const = default;
};

/// The base that has its front at `front`, and its edge on the flank `side` at `edge`.
constexpr Pose pose_at(Direction facing, int front, Direction side, int edge, int depth) {
    Box box{};
    box[facing] = front;
    box[opposite(facing)] = depth - front;
    box[side] = edge;
    box[opposite(side)] = kBaseWidth - edge;
    return {box, facing};
}

constexpr Pose pose_around(Point centre, Direction facing, int depth) {
    const Direction side = right_of(facing);
    return pose_at(facing, along(centre, facing) + depth / 2, side, along(centre, side) + kBaseWidth / 2,
                   depth);
}

constexpr Pose shifted(const Pose& pose, Point offset) { return {shifted(pose.box, offset), pose.facing}; }

/// The flank on which an attacker with this facing must be level with `enemy`: at the enemy's front corner
/// if it comes against a flank.
constexpr Direction lining_side(Direction facing, const Pose& enemy) {
    return parallel(facing, enemy.facing) ? right_of(facing) : enemy.facing;
}

/// Where an element with this facing stands to fight `enemy`.
constexpr Pose contact_pose(const Pose& enemy, Direction facing, int depth) {
    const Direction side = lining_side(facing, enemy);
    return pose_at(facing, -enemy.box[opposite(facing)], side, enemy.box[side], depth);
}

/// Whether the front edge of `pose` is against an edge of `enemy`, with corners lined up.
constexpr bool in_contact(const Pose& pose, const Pose& enemy) {
    const Direction side = lining_side(pose.facing, enemy);
    return gap(pose.box, enemy.box, pose.facing) == 0 && pose.box[side] == enemy.box[side];
}

/// Whether the front edge of `pose` lies against some length of `other`, lined up or not.
constexpr bool front_touches(const Pose& pose, const Box& other) {
    return gap(pose.box, other, pose.facing) == 0 && gap_across(pose.box, other, pose.facing) < 0;
}

constexpr bool directly_behind(const Pose& rear, const Pose& front) {
    return rear.facing == front.facing && in_contact(rear, front);
}

/// The largest distance up to `limit` at which `holds`, given that once it fails it goes on failing.
template <class Predicate>
int furthest(int limit, const Predicate& holds) {
    if (holds(limit)) return limit;
    int good = 0;
    while (limit - good > 1) {
        const int half_way = (good + limit) / 2;
        (holds(half_way) ? good : limit) = half_way;
    }
    return good;
}

}  // namespace aleator::dba
