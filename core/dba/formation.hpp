// The shapes that a group takes when it turns about, wheels, or changes between line and column.
#pragma once

#include "core/dba/movement.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

inline bool is_one_rank(const Positions& positions, const ElementSet& group) {
    const int front = positions.pose(group.first()).front();
    return !group.any_of([&](int id) { return positions.pose(id).front() != front; });
}

/// The arc of the front corner that is furthest from the pivot, rounded up.
inline int wheel_arc(const Positions& positions, const Order& order) {
    const Direction facing = positions.pose(order.elements.first()).facing;
    const Point pivot = corner(positions.bounds(order.elements), facing, order.side);
    Wide radius = 0;
    for (const int id : order.elements) {
        radius =
            std::max(radius, length_squared(positions.pose(id).front_corner(opposite(order.side)) - pivot));
    }
    constexpr Fraction kHalfPi{355, 226};
    return (square_root(radius) * kHalfPi.numerator + kHalfPi.denominator - 1) / kHalfPi.denominator;
}

namespace formation {

/// Each turns on its own ground, and a single rank then dresses on its deepest base.
inline void turn_about(const Positions& positions, const ElementSet& group, ByElement<Pose>& to) {
    const Direction rear = opposite(positions.pose(group.first()).facing);
    const bool dress = is_one_rank(positions, group);
    const int line = positions.bounds(group)[rear];
    for (const int id : group) {
        const Box& box = positions.box(id);
        to[id] = {shifted(box, rear, dress ? line - box[rear] : 0), rear};
    }
}

inline void wheel(const Positions& positions, const Order& order, ByElement<Pose>& to) {
    const Direction facing = positions.pose(order.elements.first()).facing;
    const Point pivot = corner(positions.bounds(order.elements), facing, order.side);
    const std::size_t quarters = order.side == right_of(facing) ? 1 : 3;
    for (const int id : order.elements) {
        const Box about_pivot = shifted(positions.box(id), Point{} - pivot);
        Lanes swung{};
        for (const Direction old : kDirections) swung += one_way(turned(old, quarters), about_pivot[old]);
        to[id] = {shifted(Box{swung}, pivot), order.side};
    }
}

inline void form_column(const Positions& positions, const Order& order, ByElement<Pose>& to) {
    const Direction old = positions.pose(order.elements.first()).facing;
    const Box bounds = positions.bounds(order.elements);
    const Direction facing = order.turning ? order.side : old;
    const Direction flank = order.turning ? opposite(old) : order.side;
    int front = bounds[facing];
    for (const int id : sorted_by(order.elements, [&](int i) { return -positions.box(i)[order.side]; })) {
        to[id] = pose_at(facing, front, flank, bounds[flank], positions.pose(id).depth());
        front -= positions.pose(id).depth();
    }
}

inline void form_line(const Positions& positions, const Order& order, ByElement<Pose>& to) {
    const Direction old = positions.pose(order.elements.first()).facing;
    const Box bounds = positions.bounds(order.elements);
    const Direction facing = order.turning ? order.side : old;
    const Direction head_end = order.turning ? old : opposite(order.side);
    int edge = bounds[head_end];
    for (const int id : sorted_by(order.elements, [&](int i) { return -positions.box(i)[old]; })) {
        to[id] = pose_at(facing, bounds[facing], head_end, edge, positions.pose(id).depth());
        edge -= kBaseWidth;
    }
}

}  // namespace formation

/// Fills in where each member ends. False if a group of this shape cannot make the manoeuvre.
inline bool reform(const Positions& positions, const Group& group, const Order& order, ByElement<Pose>& to) {
    if (order.manoeuvre == Manoeuvre::about) {
        formation::turn_about(positions, order.elements, to);
        return true;
    }
    if (parallel(order.side, positions.pose(order.elements.first()).facing)) return false;
    if (order.manoeuvre == Manoeuvre::wheel) {
        formation::wheel(positions, order, to);
        return true;
    }
    const bool to_column = order.manoeuvre == Manoeuvre::column;
    if (group.size < 2 || !(to_column ? is_one_rank(positions, group.members) : group.is_one_file()))
        return false;
    (to_column ? formation::form_column : formation::form_line)(positions, order, to);
    return true;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
