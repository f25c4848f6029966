// Exact integer geometry. Everything is written in terms of a direction, so no rule favours one facing.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
    const Point unit = kUnitSteps[ordinal(direction)];
    return {unit.x * paces, unit.y * paces};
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

/// One number for each direction, all worked on at once.
using Lanes = std::int16_t __attribute__((vector_size(8)));

/// No distance may be longer, so that a place on the table plus a distance still fits a lane.
inline constexpr int kFar = 20000;

inline Lanes lanes(int north, int east, int south, int west) {
    return Lanes{static_cast<std::int16_t>(north), static_cast<std::int16_t>(east),
                 static_cast<std::int16_t>(south), static_cast<std::int16_t>(west)};
}
inline Lanes all_ways(int value) { return lanes(value, value, value, value); }
inline Lanes reversed(Lanes values) { return __builtin_shufflevector(values, values, 2, 3, 0, 1); }
inline Lanes larger(Lanes a, Lanes b) { return a > b ? a : b; }
inline Lanes smaller(Lanes a, Lanes b) { return a < b ? a : b; }
inline bool none_negative(Lanes values) {
    return (std::bit_cast<std::uint64_t>(values) & 0x8000'8000'8000'8000) == 0;
}

/// A mask of the lane of one direction.
inline Lanes lane_of(Direction direction) {
    static constexpr std::array<std::array<std::int16_t, 4>, 4> kMasks{
        {{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}}};
    return std::bit_cast<Lanes>(kMasks[ordinal(direction)]);
}
inline Lanes one_way(Direction direction, int value) { return lane_of(direction) & all_ways(value); }
inline Lanes motion(Direction direction, int paces) {
    const Lanes forward = one_way(direction, paces);
    return forward - reversed(forward);
}

/// A rectangle, held as how far it reaches in each direction: y1, x1, -y0 and -x0. So `box[facing]` is its
/// front, whichever way it faces, and a larger number is always further that way.
struct Box {
    Lanes reach;

    int operator[](Direction direction) const { return reach[ordinal(direction)]; }
    bool operator==(const Box& other) const {
        return std::bit_cast<std::uint64_t>(reach) == std::bit_cast<std::uint64_t>(other.reach);
    }
};

inline Box box_of(const Rect& rect) { return {lanes(rect.y1, rect.x1, -rect.y0, -rect.x0)}; }
inline Box box_of(Point point) { return {lanes(point.y, point.x, -point.y, -point.x)}; }
inline Rect rect_of(Box box) { return {-box.reach[3], -box.reach[2], box.reach[1], box.reach[0]}; }

inline int extent(const Box& box, Direction direction) { return box[direction] + box[opposite(direction)]; }
/// The middle, as a box of no size.
inline Box centre(Box box) { return {(box.reach - reversed(box.reach)) >> 1}; }
inline Point point_of(Box dot) { return {dot.reach[1], dot.reach[0]}; }
inline Point middle(Box box) { return point_of(centre(box)); }
inline Point corner(const Box& box, Direction a, Direction b) {
    return toward(a, box[a]) + toward(b, box[b]);
}
inline Box centre_of_edge(Box box, Direction edge) {
    return centre({(box.reach & ~reversed(lane_of(edge))) - reversed(box.reach & lane_of(edge))});
}
inline Point middle_of_edge(Box box, Direction edge) { return point_of(centre_of_edge(box, edge)); }

inline Box shifted(Box box, Point offset) { return {box.reach + box_of(offset).reach}; }
inline Box shifted(Box box, Direction direction, int paces) { return {box.reach + motion(direction, paces)}; }
inline Box grown(Box box, int paces) { return {box.reach + all_ways(paces)}; }
inline Box extended(Box box, Direction edge, int paces) { return {box.reach + one_way(edge, paces)}; }
inline Box hull(Box a, Box b) { return {larger(a.reach, b.reach)}; }
inline Box common(Box a, Box b) { return {smaller(a.reach, b.reach)}; }
inline Box hull(const Segment& segment) { return hull(box_of(segment.from), box_of(segment.to)); }

/// The strip as wide as `box` that lies just beyond one of its edges.
inline Box beyond(Box box, Direction edge, int paces) {
    const Lanes depth = (box.reach + reversed(box.reach)) & reversed(lane_of(edge));
    return {box.reach + one_way(edge, paces) - depth};
}

/// `box` with room added on both sides of the axis `along`.
inline Box widened(Box box, Direction along, int paces) {
    const Lanes aside = one_way(right_of(along), paces);
    return {box.reach + aside + reversed(aside)};
}

/// How far `from` must go in `direction` to draw level with the near edge of `to`.
inline int gap(const Box& from, const Box& to, Direction direction) {
    return -to[opposite(direction)] - from[direction];
}

/// The gap across `direction`: negative if one would meet the other by moving on that axis.
inline int gap_across(const Box& a, const Box& b, Direction direction) {
    return std::max(gap(a, b, left_of(direction)), gap(a, b, right_of(direction)));
}

inline bool touches(Box a, Box b) { return none_negative(a.reach + reversed(b.reach)); }
inline bool overlaps(Box a, Box b) { return touches(grown(a, -1), b); }
inline bool contains(Box outer, Box inner) { return none_negative(outer.reach - inner.reach); }
inline bool contains(Box box, Point point) { return contains(box, box_of(point)); }

/// Between nearest points.
inline Wide distance_squared(Box a, Box b) {
    const Lanes gaps = larger(-a.reach - reversed(b.reach), Lanes{});
    const auto axes = std::bit_cast<std::array<std::uint16_t, 4>>(gaps + reversed(gaps));
    return Wide{axes[0]} * axes[0] + Wide{axes[1]} * axes[1];
}
inline bool within(Box a, Box b, int distance) { return distance_squared(a, b) <= squared(distance); }

inline Point nearest_point(Box box, Point point) {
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

    int front() const { return box[facing]; }
    int depth() const { return extent(box, facing); }
    Point front_corner(Direction side) const { return corner(box, facing, side); }
    bool operator==(const Pose&) const = default;
};

/// The base that has its front at `front`, and its edge on the flank `side` at `edge`.
inline Pose pose_at(Direction facing, int front, Direction side, int edge, int depth) {
    const Lanes corner = motion(facing, front) + motion(side, edge);
    return {{corner + one_way(opposite(facing), depth) + one_way(opposite(side), kBaseWidth)}, facing};
}

inline Pose pose_around(Point point, Direction facing, int depth) {
    const Direction side = right_of(facing);
    return pose_at(facing, along(point, facing) + depth / 2, side, along(point, side) + kBaseWidth / 2,
                   depth);
}

inline Pose pose_with_front_at(Point front, Direction facing, int depth) {
    return pose_around(front - toward(facing, depth / 2), facing, depth);
}

inline Pose shifted(const Pose& pose, Direction direction, int paces) {
    return {shifted(pose.box, direction, paces), pose.facing};
}
inline Pose shifted(const Pose& pose, Point offset) { return {shifted(pose.box, offset), pose.facing}; }

/// The flank on which an attacker with this facing must be level with `enemy`: at the enemy's front corner
/// if it comes against a flank.
inline Direction lining_side(Direction facing, const Pose& enemy) {
    return parallel(facing, enemy.facing) ? right_of(facing) : enemy.facing;
}

/// Where an element with this facing stands to fight `enemy`.
inline Pose contact_pose(const Pose& enemy, Direction facing, int depth) {
    const Lanes ahead = lane_of(facing);
    const Lanes aside = lane_of(lining_side(facing, enemy));
    const Lanes corner = (enemy.box.reach & aside) - (reversed(enemy.box.reach) & ahead);
    return {{corner + reversed((all_ways(depth) & ahead) + (all_ways(kBaseWidth) & aside) - corner)}, facing};
}

/// Whether the front edge of `pose` is against an edge of `enemy`, with corners lined up.
inline bool in_contact(const Pose& pose, const Pose& enemy) {
    const Direction side = lining_side(pose.facing, enemy);
    return gap(pose.box, enemy.box, pose.facing) == 0 && pose.box[side] == enemy.box[side];
}

/// Whether the front edge of `pose` lies against some length of `other`, lined up or not.
inline bool front_touches(const Pose& pose, const Box& other) {
    return gap(pose.box, other, pose.facing) == 0 && gap_across(pose.box, other, pose.facing) < 0;
}

inline bool directly_behind(const Pose& rear, const Pose& front) {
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
