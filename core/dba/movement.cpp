#include "core/dba/movement.hpp"

#include <optional>

#include "core/dba/engagement.hpp"
#include "core/dba/formation.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

Side moving_side(const Battlefield& field) { return field.board->commands[field.command].side; }

const ElementSet& enemies(const Battlefield& field) {
    return field.board->armies[enemy_of(moving_side(field))].members;
}

/// The enemies whose zones of control may reach `area`.
ElementSet watchers(const Battlefield& field, const Box& area) {
    return field.near(grown(area, field.rules().zone_of_control)) & enemies(field);
}

bool in_command(const Battlefield& field, int id, int general) {
    const CommandRules& rules = field.rules().command;
    const Wide apart = distance_squared(field.box(id), field.box(general));
    if (apart > squared(rules.distance)) return false;
    if (apart <= squared(rules.unseen_distance)) return true;
    const Point his = nearest_point(field.box(general), middle(field.box(id)));
    return !field.ground().blocks_sight({his, nearest_point(field.box(id), his)});
}

int cost_of(const Battlefield& field, const Order& order, int moves) {
    const Rules& rules = field.rules();
    const int general = field.board->commands[field.command].general;
    const bool commanded = field.positions.on_table().has(general) &&
                           order.elements.any_of([&](int id) { return in_command(field, id, general); });
    int cost = moves * (commanded ? 1 : 1 + rules.command.extra_pips);
    if (!order.march) return cost;
    int made = 0;
    for (const int id : order.elements) made = std::max<int>(made, field.marches[id]);
    return cost + std::clamp(made + moves - rules.march.cheap, 0, moves) * rules.march.extra_pips;
}

int pace_between(const Battlefield& field, int id, const Box& to) {
    const Unit& unit = field.unit(id);
    if (unit.bad_going_move == unit.move) return unit.move;
    const bool slowed = field.ground().bad_going_along({middle(field.box(id)), middle(to)});
    return slowed ? unit.bad_going_move : unit.move;
}

/// Whether the move closes with `enemy` or lines up on it, inside its zone of control.
bool closes_with(const Pose& from, const Pose& to, const Pose& enemy, const Box& zone) {
    if (to.facing != opposite(enemy.facing) || !overlaps(to.box, zone)) return false;
    if (from.facing != to.facing || !overlaps(from.box, zone)) return true;
    const Direction side = right_of(to.facing);
    return to.front() >= from.front() &&
           std::abs(to.box[side] - enemy.box[side]) <= std::abs(from.box[side] - enemy.box[side]);
}

bool goes_straight(Point travel, Direction heading) {
    return along(travel, heading) > 0 && along(travel, right_of(heading)) == 0;
}

/// An element that starts in zones of control must answer to one of those; otherwise, to one that it enters.
bool respects_zones(const Battlefield& field, const Pose& from, const Pose& to) {
    const Segment path{middle(from.box), middle(to.box)};
    const Point travel = path.to - path.from;
    const ElementSet nearby = watchers(field, hull(from.box, to.box));
    if (nearby.empty()) return true;
    const ElementSet holding =
        nearby.where([&](int enemy) { return overlaps(from.box, zone_of_control(field, enemy)); });
    const auto is_entered = [&](int enemy) {
        const Box zone = zone_of_control(field, enemy);
        return overlaps(to.box, zone) || crosses(path, zone);
    };
    const auto is_closed_with = [&](int enemy) {
        return closes_with(from, to, field.pose(enemy), zone_of_control(field, enemy));
    };
    if (holding.empty()) return !nearby.any_of(is_entered) || nearby.any_of(is_closed_with);
    return holding.any_of([&](int enemy) {
        const bool straight_back =
            goes_straight(travel, opposite(from.facing)) || goes_straight(travel, field.pose(enemy).facing);
        return (from.facing == to.facing && straight_back) || is_closed_with(enemy);
    });
}

bool on_table_or_escaping(const Battlefield& field, const Box& box) {
    return std::ranges::all_of(kDirections, [&](Direction edge) {
        return box[edge] <= field.board->table[edge] ||
               may_leave(*field.board, moving_side(field), box, edge);
    });
}

/// Where a single element may be found during its move. A pit can stop it on the way, already turned.
Box ground_covered(const Battlefield& field, const Pose& from, const Pose& to) {
    const Box ends = hull(from.box, to.box);
    const Point back = middle_of_edge(from.box, from.facing) - middle_of_edge(to.box, to.facing);
    const Box whole = hull(ends, shifted(to.box, back));
    return field.board->markers_under(whole).any() ? whole : ends;
}

Fault plan_single(const Battlefield& field, const Order& order, Plan& plan) {
    const int id = order.elements.first();
    const Pose& from = field.pose(id);
    const Pose& to = plan.to[id] = order.to;
    const bool same_base = to.depth() == from.depth() && extent(to.box, right_of(to.facing)) == kBaseWidth;
    if (!same_base || to == from) return Fault::wrong_shape;

    bool contact = false;
    for (const int other : field.near(to.box)) {
        if (other == id) continue;
        if (overlaps(to.box, field.box(other))) return Fault::blocked;
        contact = contact || (enemies(field).has(other) && in_contact(to, field.pose(other)));
    }
    plan.pace = pace_between(field, id, to.box);
    if (corner_travel(from, to, contact ? field.rules().slide : 0) > squared(plan.pace))
        return Fault::too_far;

    const Segment path{middle(from.box), middle(to.box)};
    const ElementSet solid = field.positions.on_table() - passable_by(field, id) - order.elements;
    if (!on_table_or_escaping(field, to.box) || field.positions.any_across(path, solid) ||
        field.ground().impassable(to.box) ||
        field.ground().impassable(grown(box_of(path.from), 1), path.to - path.from)) {
        return Fault::blocked;
    }
    if (order.march && !clear_of_enemy(field, ground_covered(field, from, to), moving_side(field))) {
        return Fault::enemy_too_near;
    }
    return respects_zones(field, from, to) ? Fault::none : Fault::zone_of_control;
}

Fault plan_onto_flank(const Battlefield& field, const Order& order, Plan& plan) {
    if (order.march) return Fault::enemy_too_near;
    const int id = order.elements.first();
    for (const int enemy : field.positions.touching(id) & enemies(field) & field.positions.engaged()) {
        if (overlapped_flank(field, id, field.pose(enemy)) != opposite(order.side)) continue;
        plan.to[id] = contact_pose(field.pose(enemy), order.side, field.pose(id).depth());
        plan.pace = field.unit(id).move;
        if (field.is_free(plan.to[id].box, order.elements)) return Fault::none;
        return Fault::blocked;
    }
    return Fault::wrong_shape;
}

/// Shortens a move until nobody ends on a friend that it would have passed through.
int stop_short_of_friends(const Battlefield& field, const ElementSet& group, Direction facing, int distance) {
    const ElementSet others = field.board->friends_of(group.first()) - group;
    if (((group | others) & field.board->skirmishers).empty()) return distance;
    for (int before = distance + 1; distance < before;) {
        before = distance;
        for (const int id : group) {
            const Box end = shifted(field.box(id), facing, before);
            for (const int other : field.near(end) & others) {
                if (!overlaps(end, field.box(other))) continue;
                distance = std::min(distance, gap(field.box(id), field.box(other), facing));
            }
        }
    }
    return distance;
}

bool may_slide(const Battlefield& field, const ElementSet& group, Point advance, Point slide) {
    return !group.any_of([&](int id) {
        const Box end = shifted(field.box(id), advance + slide);
        const Box lane = hull(field.box(id), shifted(field.box(id), advance));
        return !field.is_free(end, group) ||
               (field.board->markers_under(end) - field.board->markers_under(lane)).any();
    });
}

/// The shortest slide that lines up a member with an enemy that it has met.
Point find_slide(const Battlefield& field, const Group& movers, Point advance) {
    if ((field.near(shifted(movers.bounds, advance)) & enemies(field)).empty()) return {};
    const ElementSet& group = movers.members;
    Point best;
    int shortest = field.rules().slide + 1;
    for (const int id : group) {
        const Pose end = shifted(field.pose(id), advance);
        for (const int enemy : field.near(end.box) & enemies(field)) {
            if (!front_touches(end, field.box(enemy))) continue;
            const Direction side = lining_side(end.facing, field.pose(enemy));
            const int offset = field.box(enemy)[side] - end.box[side];
            if (offset == 0) return {};
            if (std::abs(offset) >= shortest || !may_slide(field, group, advance, toward(side, offset)))
                continue;
            shortest = std::abs(offset);
            best = toward(side, offset);
        }
    }
    return best;
}

int pace_of(const Battlefield& field, const Group& group) {
    int pace = group.move;
    if (!field.ground().bad_going_near(extended(group.bounds, group.facing, pace))) return pace;
    for (const int id : group.members)
        pace = std::min(pace, pace_toward(field, id, field.box(id), group.facing));
    return pace;
}

Fault plan_ahead(const Battlefield& field, const Order& order, Plan& plan) {
    const Group& group = plan.group;
    if (order.distance < 0) return Fault::wrong_shape;
    const auto too_near = [&](int id) { return !clear_of_enemy(field, field.box(id), moving_side(field)); };
    if (order.march && !clear_of_enemy(field, group.bounds, moving_side(field)) &&
        group.members.any_of(too_near)) {
        return Fault::enemy_too_near;
    }
    plan.pace = pace_of(field, group);
    plan.distance = room_ahead(field, group, group.members, std::min(order.distance, plan.pace), order.march);
    const bool keeps_out = needs_good_going(field, group);
    if (keeps_out && meeting_bad_going(field, group, plan.distance).any()) {
        plan.distance = furthest(plan.distance,
                                 [&](int paces) { return meeting_bad_going(field, group, paces).empty(); });
        if (plan.distance == 0) return Fault::bad_going;
    }
    plan.distance = stop_short_of_friends(field, group.members, group.facing, plan.distance);
    const Point advance = toward(group.facing, plan.distance);
    plan.slide = find_slide(field, group, advance);
    const auto slides_in = [&](int id) {
        const Point end = middle(field.box(id)) + advance;
        return field.ground().bad_going_along({end, end + plan.slide});
    };
    if (keeps_out && plan.slide != Point{} && group.members.any_of(slides_in)) plan.slide = {};
    return plan.distance > 0 || plan.slide != Point{} ? Fault::none : Fault::blocked;
}

/// A group that turns or changes shape needs the whole of the ground between its old place and its new.
Fault check_ground(const Battlefield& field, const Order& order, const Plan& plan) {
    Box ground = plan.group.bounds;
    MarkerSet stood_on;
    for (const int id : order.elements) {
        ground = hull(ground, plan.to[id].box);
        stood_on |= field.board->markers_under(field.box(id));
    }
    if (order.march && !clear_of_enemy(field, ground, moving_side(field))) return Fault::enemy_too_near;
    if (watchers(field, ground).any_of([&](int id) {
            return overlaps(ground, zone_of_control(field, id));
        })) {
        return Fault::zone_of_control;
    }
    const bool spoilt = order.elements.any_of([&](int id) {
        const Box& end = plan.to[id].box;
        return !field.is_free(end, order.elements) ||
               (field.board->markers_under(end) - field.board->markers_under(field.box(id))).any();
    });
    if (spoilt) return Fault::blocked;
    if (order.manoeuvre == Manoeuvre::about) return Fault::none;
    const bool clear =
        field.is_free(ground, order.elements) && (field.board->markers_under(ground) - stood_on).empty();
    return clear ? Fault::none : Fault::blocked;
}

/// A line may form column there, but a column may not form line.
bool reforms_in_bad_going(const Battlefield& field, const Order& order, const Plan& plan) {
    Group ended = plan.group;
    if (order.manoeuvre == Manoeuvre::line) ended.bounds = widened(ended.bounds, ended.facing, kBaseWidth);
    return order.manoeuvre != Manoeuvre::column && needs_good_going(field, ended) &&
           order.elements.any_of([&](int id) {
               return field.ground().bad_going_along({middle(field.box(id)), middle(plan.to[id].box)});
           });
}

Fault plan_reform(const Battlefield& field, const Order& order, Plan& plan) {
    if (!reform(field.positions, plan.group, order, plan.to)) return Fault::wrong_shape;
    if (reforms_in_bad_going(field, order, plan)) return Fault::bad_going;
    plan.pace = kFar;
    Wide travel = 0;
    for (const int id : order.elements) {
        plan.pace = std::min(plan.pace, pace_between(field, id, plan.to[id].box));
        travel = std::max(travel, corner_travel(field.pose(id), plan.to[id], 0));
    }
    if (order.manoeuvre == Manoeuvre::wheel) {
        plan.moves = (wheel_arc(field.positions, order) + plan.pace - 1) / plan.pace;
        const int limit = field.rules().march.limit;
        const auto too_many = [&](int id) { return field.marches[id] + plan.moves > limit; };
        if (order.march ? order.elements.any_of(too_many) : plan.moves > 1) return Fault::too_far;
    } else if (order.manoeuvre != Manoeuvre::about && !order.march && travel > squared(plan.pace)) {
        return Fault::too_far;
    }
    return check_ground(field, order, plan);
}

Fault plan_path(const Battlefield& field, const Order& order, Plan& plan) {
    plan.group = field.positions.group_of(order.elements.first(), order.elements);
    if (plan.group.members != order.elements) return Fault::not_a_group;
    if (order.manoeuvre == Manoeuvre::single || order.manoeuvre == Manoeuvre::onto_flank) {
        if (plan.group.size > 1) return Fault::wrong_shape;
        return (order.manoeuvre == Manoeuvre::single ? plan_single : plan_onto_flank)(field, order, plan);
    }
    return (order.manoeuvre == Manoeuvre::ahead ? plan_ahead : plan_reform)(field, order, plan);
}

/// How far `box` may march toward `heading` before it would come too near `enemy`.
int marching_room(const Box& box, Direction heading, const Box& enemy, int keep_off) {
    const int aside = std::max(gap_across(box, enemy, heading), 0);
    if (aside >= keep_off || gap(enemy, box, heading) >= 0) return kMaxTableSide;
    return gap(box, enemy, heading) - square_root(squared(keep_off) - squared(aside) - 1) - 1;
}

int room_to_march(const Battlefield& field, const Group& movers, int limit) {
    const int keep_off = field.rules().march.distance;
    const Box swept = extended(movers.bounds, movers.facing, limit);
    for (const int enemy : field.near(grown(swept, keep_off)) & enemies(field)) {
        if (distance_squared(extended(movers.bounds, movers.facing, limit), field.box(enemy)) >=
            squared(keep_off))
            continue;
        for (const int id : movers.members) {
            limit = std::min(limit, marching_room(field.box(id), movers.facing, field.box(enemy), keep_off));
        }
    }
    return limit;
}

int room_on_ground(const Battlefield& field, const Group& movers, int limit) {
    const Board& board = *field.board;
    const Direction facing = movers.facing;
    if (contains(board.table, extended(movers.bounds, facing, limit)) && !board.ground.has_impassable())
        return limit;
    for (const int id : movers.members) {
        const Box& box = field.box(id);
        if (!may_leave(board, moving_side(field), box, facing))
            limit = std::min(limit, board.table[facing] - box[facing]);
        limit = furthest(
            limit, [&](int distance) { return !board.ground.impassable(box, toward(facing, distance)); });
    }
    return limit;
}

}  // namespace

Fault plan_move(const Battlefield& field, const Order& order, Plan& plan) {
    if (order.elements.empty() || (order.elements - field.free_to_move()).any()) return Fault::cannot_move;
    if (order.march && field.rules().march.limit == 0) return Fault::cannot_move;
    if ((order.elements & (order.march ? field.halted : field.moved)).any()) return Fault::cannot_move;
    plan.moves = 1;
    if (const Fault fault = plan_path(field, order, plan); fault != Fault::none) return fault;
    plan.cost = cost_of(field, order, plan.moves);
    return plan.cost <= field.pips ? Fault::none : Fault::too_few_pips;
}

int pace_toward(const Battlefield& field, int id, const Box& from, Direction heading) {
    const Unit& unit = field.unit(id);
    if (unit.bad_going_move == unit.move ||
        !field.ground().bad_going_near(extended(from, heading, unit.move)))
        return unit.move;
    const Point start = middle(from);
    const auto is_good = [&](int distance) {
        return !field.ground().bad_going_along({start, start + toward(heading, distance)});
    };
    if (!is_good(std::min(unit.bad_going_move, unit.move))) return unit.bad_going_move;
    const int good = furthest(unit.move, is_good);
    return good == unit.move ? good : std::max(good, unit.bad_going_move);
}

ElementSet meeting_bad_going(const Battlefield& field, const Group& group, int distance) {
    if (!field.ground().bad_going_near(extended(group.bounds, group.facing, distance))) return {};
    return group.members.where([&](int id) {
        const Point start = middle(field.box(id));
        return field.ground().bad_going_along({start, start + toward(group.facing, distance)});
    });
}

int room_ahead(const Battlefield& field, const Group& movers, const ElementSet& company, int limit,
               bool march) {
    const Direction facing = movers.facing;
    const auto stop_at = [&](const Box& obstacle, int element) {
        const Box shadow = extended(obstacle, opposite(facing), limit);
        if (!overlaps(shadow, movers.bounds)) return;
        if (movers.size == 1 && element == kNobody) {
            limit = std::min(limit, gap(movers.bounds, obstacle, facing));
            return;
        }
        for (const int id : field.near(shadow) & movers.members) {
            if (!overlaps(shadow, field.box(id)) ||
                (element != kNobody && passable_by(field, id).has(element)))
                continue;
            limit = std::min(limit, gap(field.box(id), obstacle, facing));
        }
    };
    const Box swept = extended(movers.bounds, facing, limit);
    const bool may_pass = field.board->skirmishers.any();
    for (const int other : field.near(swept) - company) stop_at(field.box(other), may_pass ? other : kNobody);
    // Going straight ahead closes with an enemy in front and leaves one behind, but crosses one to the side.
    for (const int enemy : field.positions.across(facing, watchers(field, swept)))
        stop_at(zone_of_control(field, enemy), kNobody);
    if (march) limit = room_to_march(field, movers, limit);
    return room_on_ground(field, movers, std::max(limit, 0));
}

bool clear_of_enemy(const Battlefield& field, const Box& area, Side side) {
    const int keep_off = field.rules().march.distance;
    const ElementSet nearby = field.near(grown(area, keep_off)) & field.board->armies[enemy_of(side)].members;
    return !nearby.any_of([&](int id) { return distance_squared(area, field.box(id)) < squared(keep_off); });
}

ElementSet passable_by(const Battlefield& field, int id) {
    const Board& board = *field.board;
    if (board.skirmishers.has(id)) return board.friends_of(id);
    return board.mounted.has(id) ? board.friends_of(id) & board.skirmishers : ElementSet{};
}

bool may_leave(const Board& board, Side side, const Box& box, Direction edge) {
    const std::optional<Box>& escape = board.armies[side].escape;
    const Point crossing = middle(box) + toward(edge, board.table[edge] - along(middle(box), edge));
    return escape && contains(*escape, crossing);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
