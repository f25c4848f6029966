// How elements and groups get to where they are going.
#include "core/dba/players/player.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

constexpr int kShortestStep = 10;
/// How far a group will shift to miss anything but impassable ground.
constexpr int kWidestDetour = 8 * kBaseWidth;
constexpr int kLongestPitDetour = 2 * kBaseWidth;

/// What stands between one element and its goal: elements, the zones of control that it may not enter, and
/// bad going if it is mounted.
class Obstacles {
  public:
    Obstacles(const Player& player, int id, const Pose& goal)
        : player_(player),
          field_(player.field),
          body_(field_.box(id)),
          goal_(goal),
          keeps_to_good_going_(field_.board->mounted.has(id) && !player.reckless),
          solid_(field_.positions.on_table() - passable_by(field_, id) - ElementSet{id}) {}

    /// Where its middle should go next, to come to `aim` without going toward `barred`.
    Point way_to(Point aim, std::optional<Direction> barred) const {
        const Point from = middle(body_);
        const std::optional<Box> first = first_across({from, aim});
        if (!first) return aim;
        const Direction heading = heading_of(aim - from, goal_.facing);
        const Box wall = whole_wall(*first, heading);
        std::optional<Point> best;
        int shortest = 0;
        for (const Direction side : flanks_of(heading)) {
            const Point corner = corner_to_round(wall, heading, side);
            const int journey = length(corner - from) + length(aim - corner);
            const Box there = shifted(body_, corner - from);
            if (!contains(field_.board->table, there) || field_.ground().impassable(there)) continue;
            if (side == barred || (best && journey >= shortest)) continue;
            best = corner;
            shortest = journey;
        }
        return best.value_or(aim);
    }

  private:
    Box footprint(int other) const {
        if (!player_.enemies.has(other)) return field_.box(other);
        const Box zone = zone_of_control(field_, other);
        const bool closing = goal_.facing == opposite(field_.pose(other).facing) &&
                             gap_across(goal_.box, zone, goal_.facing) < kBaseWidth;
        const bool unavoidable = closing || overlaps(zone, goal_.box) || overlaps(zone, body_);
        return unavoidable ? field_.box(other) : hull(field_.box(other), zone);
    }

    ElementSet around(const Box& area) const {
        return (field_.near(area) & solid_) | player_.enemies_near(area, field_.rules().zone_of_control);
    }

    /// The ground that its middle must keep off, if its base is to clear `box`.
    Box padded(Box box) const { return {box.reach + ((body_.reach + reversed(body_.reach)) >> 1)}; }

    std::optional<Box> first_across(const Segment& way) const {
        std::optional<Box> first =
            keeps_to_good_going_ ? field_.ground().bad_going_between(way) : std::nullopt;
        const auto meet = [&](int other) {
            const Box box = footprint(other);
            // Its base may have to turn to fit at the goal, so there only the middle's own way counts.
            if (!crosses(way, contains(grown(padded(box), -1), way.to) ? box : padded(box))) return;
            if (!first || distance_squared(body_, box) < distance_squared(body_, *first)) first = box;
        };
        // Enemies first, so that a tie does not depend on which side is listed first.
        const ElementSet nearby = around(padded(hull(way)));
        for (const int other : nearby& player_.enemies) meet(other);
        for (const int other : nearby - player_.enemies) meet(other);
        return first;
    }

    /// Takes in whatever stands too close beside the wall to pass between.
    Box whole_wall(Box wall, Direction heading) const {
        for (const Direction side : flanks_of(heading)) {
            for (int before = wall[side] - 1; wall[side] > before;) {
                before = wall[side];
                const Box passage = beyond(wall, side, extent(body_, side));
                for (const int other : around(passage)) {
                    const Box box = footprint(other);
                    if (overlaps(box, passage))
                        wall = extended(wall, side, std::max(box[side] - wall[side], 0));
                }
            }
        }
        return wall;
    }

    /// The near corner of the wall until it is past the end, and then the far one.
    Point corner_to_round(const Box& wall, Direction heading, Direction side) const {
        const Point from = middle(body_);
        const Box keep_off = padded(wall);
        if (along(from, side) >= keep_off[side]) return corner(keep_off, heading, side);
        const int level = std::max(along(from, heading), -keep_off[opposite(heading)]);
        return toward(heading, level) + toward(side, keep_off[side]);
    }

    const Player& player_;
    const Battlefield& field_;
    Box body_;
    Pose goal_;
    bool keeps_to_good_going_;
    ElementSet solid_;
};

/// The shortest shift sideways that gives a clear run of `distance` past the known pits.
std::optional<Point> way_round_pits(const Player& player, int id, Direction heading, int distance) {
    const Battlefield& field = player.field;
    const Box& box = field.box(id);
    const Box lane = beyond(box, heading, distance);
    if (player.reckless || !field.board->mounted.has(id) || !meets_known_pit(player, box, lane))
        return std::nullopt;
    std::optional<Point> best;
    const MarkerSet nearby =
        field.board->markers_under(widened(lane, heading, kLongestPitDetour), player.known_pits);
    for (const int pit : nearby) {
        for (const Direction side : flanks_of(heading)) {
            const int aside = field.board->markers[pit][side] + box[opposite(side)];
            const Point shift = toward(side, aside);
            if (aside <= 0 || aside > (best ? length(*best) - 1 : kLongestPitDetour)) continue;
            const Box run = shifted(hull(box, lane), shift);
            if (!meets_known_pit(player, box, run) && field.is_free(shifted(box, shift), {id})) best = shift;
        }
    }
    return best;
}

/// Moves the middle of its front edge toward `travel`, by the longest step that is legal.
bool try_step(Player& player, int id, Point travel, Direction facing, int limit) {
    const Battlefield& field = player.field;
    const Pose from = field.pose(id);
    const Unit& unit = field.unit(id);
    const int whole = std::max(length(travel), 1);
    const Point front = middle_of_edge(from.box, from.facing);
    const auto pose_after = [&](int paces) {
        return pose_with_front_at(front + scaled(travel, paces, whole), facing, from.depth());
    };
    const auto longest = [&](int pace) {
        const int most = std::min({whole, limit, pace});
        if (facing == from.facing)
            return length_squared(scaled(travel, most, whole)) > squared(pace) ? most - 1 : most;
        return furthest(
            most, [&](int paces) { return corner_travel(from, pose_after(paces), 0) <= squared(pace); });
    };
    int paces = longest(unit.move);
    if (field.ground().bad_going_along({middle(from.box), middle(pose_after(paces).box)})) {
        paces = longest(unit.bad_going_move);
    }
    const bool marching = player.may_march(field.positions.alone(id));
    const int least = facing == from.facing ? std::min(kShortestStep, whole) : 0;
    for (const int thirds : {3, 2, 1}) {
        if (paces * thirds / 3 < least) break;
        const Pose to = pose_after(paces * thirds / 3);
        if (rides_into_trouble(player, id, to.box)) continue;
        const bool march = marching && clear_of_enemy(field, hull(from.box, to.box), player.side);
        const Fault fault = player.umpire.submit(Order::single(id, to).marching(march));
        if (fault == Fault::none) return true;
        if (fault == Fault::too_few_pips || paces == 0) break;
    }
    return false;
}

/// One step toward having its middle at `aim`, turning to `facing` if there is room.
bool head_for(Player& player, int id, Point aim, Direction facing, int limit) {
    const Pose from = player.field.pose(id);
    if (facing != from.facing) {
        const Point front = aim + toward(facing, from.depth() / 2);
        if (try_step(player, id, front - middle_of_edge(from.box, from.facing), facing, limit)) return true;
    }
    const Point travel = aim - middle(from.box);
    if (travel == Point{}) return false;
    if (try_step(player, id, travel, from.facing, limit)) return true;
    // Something is in the way at close quarters: go along one axis.
    const Direction main = heading_of(travel, from.facing);
    const Point first = toward(main, along(travel, main));
    return first != travel && (try_step(player, id, first, from.facing, limit) ||
                               try_step(player, id, travel - first, from.facing, limit));
}

bool order_either_way(Player& player, const Group& group, const Order& order) {
    return (player.may_march(group) && player.order(order.marching())) || player.order(order);
}

/// Takes the column one move further, or back into line. False once there is no more to do in this bound.
bool continue_sidestep(Player& player, Sidestep& sidestep) {
    const Battlefield& field = player.field;
    const ElementSet column = sidestep.members;
    const Group group = field.positions.group_of(column.first(), column);
    if (group.members != column || (column - field.free_to_move()).any()) {
        sidestep.members = {};
        return false;
    }
    const bool march = player.may_march(group);
    if (!player.has_pips() || (!march && (column & field.moved).any())) return false;
    const int left = sidestep.stop - group.bounds[group.facing];
    Fault fault = Fault::blocked;
    if (left > 0 && !player.has_enemy_within(group.bounds, kColumnCaution)) {
        const bool fresh = (column & field.moved).empty();
        const bool far = player.may_march(group, fresh ? std::min(left, group.move) : 1);
        if (!far && !fresh) return false;
        fault = player.umpire.submit(Order::ahead(column, left).marching(far));
    }
    if (fault == Fault::none || fault == Fault::too_few_pips) return fault == Fault::none;

    const Order line = Order::line(column, sidestep.facing, true);
    fault = player.umpire.submit(line.marching(march));
    if (fault == Fault::too_few_pips) return false;
    if (fault != Fault::none) player.order(line);
    if (left > 0) player.memory.next_sidestep = field.bound + kSidestepPause;
    sidestep.members = {};
    return false;
}

int files_in_bad_going(const Battlefield& field, const Box& lane, Direction facing) {
    if (!field.ground().bad_going_near(lane)) return 0;
    const Direction side = right_of(facing);
    int files = 0;
    for (int aside = kBaseWidth / 2; aside < extent(lane, side); aside += kBaseWidth) {
        const Point start = corner(lane, opposite(facing), side) - toward(side, aside);
        if (field.ground().bad_going_along({start, start + toward(facing, extent(lane, facing))})) ++files;
    }
    return files;
}

/// A line too wide for any gap in impassable ground brings one end to the nearest, and goes through in
/// column.
bool make_for_defile(Player& player, const Group& group, const Box& lane) {
    const Battlefield& field = player.field;
    const int spare = extent(lane, right_of(group.facing)) - kBaseWidth;
    const auto is_open = [&](const Box& file) {
        return contains(field.board->table, file) && !field.ground().impassable(file);
    };
    for (int aside = 0; spare > 0 && aside < extent(field.board->table, right_of(group.facing));
         aside += kShortestStep) {
        for (const Direction end : flanks_of(group.facing)) {
            for (const Direction side : flanks_of(group.facing)) {
                if (!is_open(shifted(extended(lane, opposite(end), -spare), side, aside))) continue;
                if (aside > 0) return begin_sidestep(player, group, side, aside);
                return player.order(Order::column(front_rank(field, group).members, end, false).marching());
            }
        }
    }
    return false;
}

}  // namespace

bool rides_into_trouble(const Player& player, int id, Box to) {
    const Battlefield& field = player.field;
    return field.board->mounted.has(id) && player.keeps_to_good_going &&
           field.ground().bad_going_at(middle(to)) && !field.ground().bad_going_at(middle(field.box(id))) &&
           player.has_enemy_within(field.box(id), field.rules().march.distance);
}

bool meets_known_pit(const Player& player, Box from, Box ground) {
    const Board& board = *player.field.board;
    return board.markers_under(ground, player.known_pits).any_of([&](int pit) {
        return !overlaps(from, board.markers[pit]);
    });
}

bool step_toward(Player& player, int id, const Pose& goal, int limit) {
    const Battlefield& field = player.field;
    const Pose from = field.pose(id);
    const Point here = middle(from.box);
    const Point direct = middle(goal.box) - here;
    const int move = field.unit(id).move;
    const Direction heading = heading_of(direct, goal.facing);
    const auto skirt = way_round_pits(player, id, heading, std::min(along(direct, heading), move));
    if (skirt && try_step(player, id, *skirt, from.facing, move)) return true;
    if (length(direct) <= limit && corner_travel(from, goal, field.rules().slide) <= squared(move) &&
        order_either_way(player, field.positions.alone(id), Order::single(id, goal))) {
        return true;
    }
    const std::optional<Point> waypoint = field.ground().next_waypoint(here, middle(goal.box));
    if (!waypoint) return false;
    std::optional<Direction> barred;
    for (const Direction way : kDirections) {
        if (player.memory.skirting[ordinal(way)].has(id)) barred = opposite(way);
        player.memory.skirting[ordinal(way)].drop(id);
    }
    const Point aim = Obstacles(player, id, goal).way_to(*waypoint, barred);
    if (!head_for(player, id, aim, goal.facing, limit)) return false;
    if (aim != *waypoint) {
        const Direction across = right_of(heading_of(*waypoint - here, goal.facing));
        const int aside = along(aim - here, across);
        if (aside != 0) player.memory.skirting[ordinal(aside > 0 ? across : opposite(across))].add(id);
    }
    return true;
}

bool should_skirt_pit(const Player& player, int id, int distance) {
    return way_round_pits(player, id, player.field.pose(id).facing, distance).has_value();
}

Group front_rank(const Battlefield& field, const Group& group) {
    const ElementSet rank =
        group.members.where([&](int id) { return field.pose(id).front() == group.bounds[group.facing]; });
    return field.positions.group_of(rank.first(), rank);
}

bool turn_group(Player& player, const Group& group, Direction heading) {
    if (heading == opposite(group.facing))
        return order_either_way(player, group, Order::about(group.members));
    if (extent(group.bounds, heading) == kBaseWidth) {
        return order_either_way(player, group, Order::line(group.members, heading, true));
    }
    // A column is for the march only: near the enemy it would fight on a front of one.
    return order_either_way(player, group, Order::wheel(group.members, heading)) ||
           player.order(Order::column(front_rank(player.field, group).members, heading, true).marching());
}

bool begin_sidestep(Player& player, const Group& group, Direction side, int distance) {
    const Battlefield& field = player.field;
    auto& sidesteps = player.memory.sidesteps;
    const auto sidestep =
        std::ranges::find_if(sidesteps, [](const Sidestep& s) { return s.members.empty(); });
    if (sidestep == sidesteps.end() || field.bound < player.memory.next_sidestep) return false;

    const Group rank = front_rank(field, group);
    const Box bounds = extended(rank.bounds, rank.facing, kBaseWidth - extent(rank.bounds, rank.facing));
    distance = std::min(distance, field.board->table[side] - bounds[side]);
    const Box way = hull(bounds, shifted(bounds, side, distance));
    if (distance <= 0 || !field.is_free(way, rank.members) || player.has_enemy_within(way, kColumnCaution) ||
        !order_either_way(player, rank, Order::column(rank.members, side, true))) {
        return false;
    }
    *sidestep = {rank.members, bounds[side] + distance, rank.facing};
    while (continue_sidestep(player, *sidestep)) {
    }
    return true;
}

bool is_bogged(const Battlefield& field, const Box& lane, Direction facing) {
    return 2 * kBaseWidth * files_in_bad_going(field, lane, facing) >= extent(lane, right_of(facing));
}

bool is_obstructed(const Player& player, const Group& group, const Box& lane) {
    const Battlefield& field = player.field;
    if (!contains(field.board->table, lane) || field.ground().impassable(lane)) return true;
    // Another command that is still at its posts after both sides have moved is not going to get out of the
    // way.
    const ElementSet posted =
        field.board->armies[player.side].members - player.members - field.positions.astray();
    if (field.bound > 2 && field.positions.any_in(lane, posted)) return true;
    if (player.reckless || player.desperate) return false;
    if ((group.members - field.board->mounted).empty())
        return files_in_bad_going(field, lane, group.facing) > 0;
    return needs_good_going(field, group) && is_bogged(field, lane, group.facing);
}

bool avoid_obstacles(Player& player, const Group& group, const Box& lane, Direction preferred) {
    if (!is_obstructed(player, group, lane)) return false;
    const bool barred = player.field.ground().impassable(lane);
    const int widest = barred ? extent(player.field.board->table, preferred) : kWidestDetour;
    for (int aside = kBaseWidth / 2; aside <= widest; aside += kBaseWidth / 2) {
        for (const Direction side : {preferred, opposite(preferred)}) {
            if (!is_obstructed(player, group, shifted(lane, side, aside)) &&
                begin_sidestep(player, group, side, aside))
                return true;
        }
    }
    return barred && make_for_defile(player, group, lane);
}

ElementSet continue_sidesteps(Player& player) {
    ElementSet busy;
    for (Sidestep& sidestep : player.memory.sidesteps) {
        while (sidestep.members.any() && continue_sidestep(player, sidestep)) {
        }
        busy |= sidestep.members;
    }
    return busy;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
