// Bringing a command up to the enemy in good order.
#include "core/dba/doctrine/player.hpp"
#include "core/dba/formation.hpp"

namespace aleator::dba {
namespace {

/// A group that would miss the enemy by less than this carries straight on, to take him in the flank.
constexpr int kNearMiss = 2 * kBaseWidth;
constexpr int kWidestDetour = 8 * kBaseWidth;

/// Those with no other member directly ahead.
ElementSet file_leaders(const Field& field, const ElementSet& group) {
    return group.where([&](int id) {
        const Box ahead = beyond(field.box(id), field.pose(id).facing, 1);
        return !(field.positions.joined(id) & group).any_of([&](int other) {
            return overlaps(ahead, field.box(other));
        });
    });
}

/// The enemy that it would meet by going straight ahead, if there is one within `limit`.
int enemy_ahead(const Player& player, const Box& box, Direction facing, int limit) {
    const Field& field = player.field;
    const Box lane = beyond(box, facing, limit + 1);
    int first = kNobody;
    for (const int enemy : field.near(lane) & player.enemies) {
        if (!overlaps(lane, field.box(enemy))) continue;
        if (first == kNobody || gap(box, field.box(enemy), facing) < gap(box, field.box(first), facing))
            first = enemy;
    }
    return first;
}

Prospect prospect_ahead(const Player& player, int id, int enemy) {
    const Pose& pose = player.field.pose(id);
    return assess(player, id, contact_pose(player.field.pose(enemy), pose.facing, pose.depth()), enemy, true);
}

/// Whether the fights that lie ahead of the group have, on average, the lead that it wants.
bool leads(const Player& player, const ElementSet& group) {
    const Field& field = player.field;
    int fights = 0;
    int spare = 0;
    int total = 0;
    for (const int id : file_leaders(field, group)) {
        const int enemy =
            enemy_ahead(player, field.box(id), field.pose(id).facing, field.rules().march.distance);
        ++(enemy == kNobody ? spare : fights);
        if (enemy != kNobody) total += prospect_ahead(player, id, enemy).lead;
    }
    total -= std::min(spare, 2) * field.rules().modifiers.overlap;
    return fights > 0 && total >= fights * player.doctrine.min_lead;
}

/// Those whose files cannot, or should not, go forward with the rest.
ElementSet held_up(const Player& player, const ElementSet& group, int distance, bool march) {
    const Field& field = player.field;
    const Direction facing = field.pose(group.first()).facing;
    ElementSet held;
    const auto hold_file = [&](int leader) {
        const Box file = hull(field.box(leader), beyond(field.box(leader), opposite(facing), kMaxTableSide));
        held |= (field.near(file) & group).where([&](int id) { return overlaps(file, field.box(id)); });
    };
    ByElement<int> rooms;
    ElementSet cramped;
    int widest = 0;
    for (const int id : file_leaders(field, group)) {
        const int room = rooms[id] = room_ahead(field, id, group, distance, false);
        const int enemy = march ? kNobody : enemy_ahead(player, field.box(id), facing, room);
        const bool futile = enemy != kNobody && (room == 0 || prospect_ahead(player, id, enemy).hopeless);
        if (futile || should_skirt_pit(player, id, room)) {
            hold_file(id);
            continue;
        }
        widest = std::max(widest, room);
        if (enemy == kNobody && room < distance) cramped.add(id);
    }
    for (const int id : cramped) {
        if (2 * rooms[id] <= widest) hold_file(id);
    }
    return held;
}

/// Shortens a move so as to end level with a neighbour of the command, and so make one group of the two.
int dressed(const Player& player, const ElementSet& group, const Box& bounds, int distance) {
    const Field& field = player.field;
    const Direction facing = field.pose(group.first()).facing;
    const ElementSet settled = (player.members & (field.moved | field.positions.engaged())) - group;
    for (const int other : field.near(beyond(bounds, facing, distance)) & settled) {
        const int level = field.box(other)[facing] - bounds[facing];
        const bool beside =
            field.pose(other).facing == facing && gap_across(bounds, field.box(other), facing) == 0;
        if (beside && level > 0 && level < distance &&
            enemy_ahead(player, bounds, facing, distance) == kNobody) {
            return level;
        }
    }
    return distance;
}

int slowest_move(const Field& field, const ElementSet& group) {
    int pace = kMaxTableSide;
    for (const int id : group) pace = std::min(pace, field.troop(id).move);
    return pace;
}

ElementSet largest_group(const Field& field, ElementSet among) {
    ElementSet largest;
    while (among.any()) {
        const ElementSet group = field.positions.group_of(among.first(), among);
        if (group.size() > largest.size()) largest = group;
        among -= group;
    }
    return largest;
}

/// How far the group may go before it should halt and wait for its moment.
int room_before_halting(const Player& player, const ElementSet& group, const Box& bounds) {
    if (player.committed) return kMaxTableSide;
    const Field& field = player.field;
    const Direction facing = field.pose(group.first()).facing;
    const int enemy =
        enemy_ahead(player, widened(bounds, facing, kNearMiss), facing, field.rules().march.distance);
    if (enemy == kNobody || leads(player, group)) return kMaxTableSide;
    return gap(bounds, field.box(enemy), facing) - standoff(player, group, bounds);
}

/// Whether a group would do better not to go through `lane`.
bool is_obstructed(const Player& player, const ElementSet& group, const Box& lane, Direction facing) {
    const Field& field = player.field;
    if (!contains(field.board->table, lane) || field.ground().impassable(lane)) return true;
    if (player.reckless || (group - field.board->mounted).any()) return false;
    const Direction side = right_of(facing);
    for (int aside = kBaseWidth / 2; aside < extent(lane, side); aside += kBaseWidth) {
        const Point start = corner(lane, opposite(facing), side) - toward(side, aside);
        if (field.ground().bad_going_along({start, start + toward(facing, extent(lane, facing))}))
            return true;
    }
    return false;
}

/// Shifts the group sideways, if it would miss the enemy or run into terrain and a better lane is open.
bool change_lane(Player& player, const ElementSet& group, const Box& bounds, const Box& enemy) {
    const Direction facing = player.field.pose(group.first()).facing;
    const Box lane = beyond(bounds, facing, gap(bounds, enemy, facing));
    const Direction inward =
        along(middle(enemy) - middle(bounds), right_of(facing)) < 0 ? left_of(facing) : right_of(facing);
    const auto open = [&](Direction side, int aside) {
        return !is_obstructed(player, group, shifted(lane, side, aside), facing);
    };
    if (gap_across(bounds, enemy, facing) > kNearMiss) {
        const int aside = gap(bounds, enemy, inward) + extent(bounds, inward);
        if (open(inward, aside) && begin_sidestep(player, group, inward, aside)) return true;
    }
    if (open(inward, 0)) return false;
    for (int aside = kBaseWidth / 2; aside <= kWidestDetour; aside += kBaseWidth / 2) {
        for (const Direction side : {inward, opposite(inward)}) {
            if (open(side, aside)) return begin_sidestep(player, group, side, aside);
        }
    }
    return false;
}

/// A column that faces the enemy forms line while it still has the room.
bool deploy(Player& player, const ElementSet& group, const Box& bounds, const Box& enemy) {
    const Direction facing = player.field.pose(group.first()).facing;
    const Direction right = right_of(facing);
    if (group.size() < 3 || extent(bounds, right) != kBaseWidth) return false;
    const Direction inward = along(middle(enemy) - middle(bounds), right) < 0 ? opposite(right) : right;
    return std::ranges::any_of(std::array{inward, opposite(inward)}, [&](Direction side) {
        Box lane = beyond(bounds, facing, gap(bounds, enemy, facing));
        lane[side] += (group.size() - 1) * kBaseWidth;
        return !player.field.ground().impassable(lane) &&
               player.order(Order::line(group, side, false).marching());
    });
}

/// The enemy ahead of the group, unless another is much nearer.
int quarry_of(const Player& player, const Box& bounds, Direction facing) {
    const int nearest = nearest_enemy(player, bounds);
    const int apart = square_root(distance_squared(bounds, player.field.box(nearest)));
    const int ahead = enemy_ahead(player, bounds, facing, 2 * apart + kBaseWidth);
    return ahead == kNobody ? nearest : ahead;
}

ElementSet approach(Player& player, const ElementSet& group) {
    const Field& field = player.field;
    if (group.size() == 1) return seek(player, group.first()) ? group : ElementSet{};
    const Box bounds = field.positions.bounds(group);
    const Direction facing = field.pose(group.first()).facing;
    const Box enemy = field.box(quarry_of(player, bounds, facing));
    const int ahead = gap(bounds, enemy, facing);
    const int aside = gap_across(bounds, enemy, facing);
    if (ahead <= 0) {
        const bool behind = gap(bounds, enemy, opposite(facing)) > aside;
        const Direction flank = gap(bounds, enemy, left_of(facing)) >= 0 ? left_of(facing) : right_of(facing);
        if (!behind && aside < 0) return press_on(player, group, kMaxTableSide);
        if (!behind && aside < kBaseWidth) return {};
        return turn_group(player, group, behind ? opposite(facing) : flank) ? group : ElementSet{};
    }
    if (player.may_march(group, bounds) &&
        (deploy(player, group, bounds, enemy) || change_lane(player, group, bounds, enemy))) {
        return group;
    }
    const int room = room_before_halting(player, group, bounds);
    if (room <= 0) return group;
    return press_on(player, group, aside < 0 ? room : std::min(room, ahead));
}

/// Sends in the groups that can reach the enemy in this move.
void charge_home(Player& player, ElementSet idle) {
    const Field& field = player.field;
    const auto reaches = [&](int id) {
        return enemy_ahead(player, field.box(id), field.pose(id).facing, field.troop(id).move) != kNobody;
    };
    for (ElementSet poised = idle.where(reaches); poised.any() && player.has_pips();) {
        ElementSet best;
        for (ElementSet rest = poised; rest.any();) {
            const ElementSet group = field.positions.group_of(rest.first(), idle);
            if ((group & poised).size() > (best & poised).size()) best = group;
            rest -= group;
        }
        if ((best & poised).size() < 2) return;
        if (player.committed || leads(player, best)) press_on(player, best, kMaxTableSide);
        idle -= best;
        poised -= best;
    }
}

struct Body {
    ElementSet members;
    int urgency;
};

/// Numbers count most, then being in the fight, and a group that has marched already yields to others.
int urgency_of(const Player& player, const ElementSet& group) {
    const Field& field = player.field;
    const Box bounds = field.positions.bounds(group);
    const auto within = [&](int distance) {
        return player.enemies_near(bounds, distance).any_of([&](int enemy) {
            return distance_squared(bounds, field.box(enemy)) <= squared(distance);
        });
    };
    int urgency = 12 * group.size();
    if (player.committed && within(2 * kBaseWidth)) urgency += 18;
    if (group.has(field.board->commands[field.command].general)) urgency += group.size() == 1 ? -2 : 2;
    return urgency / (1 + field.marches[group.first()]);
}

}  // namespace

ElementSet press_on(Player& player, const ElementSet& group, int limit) {
    const Field& field = player.field;
    const Box bounds = field.positions.bounds(group);
    const Direction facing = field.pose(group.first()).facing;
    int distance = std::min(limit, slowest_move(field, group));
    // A march that the enemy would cut short is worth less than a whole tactical move.
    const bool fresh = (group & field.moved).empty();
    const bool march =
        player.may_march(group, bounds) &&
        clear_of_enemy(field, hull(bounds, shifted(bounds, facing, fresh ? distance : 1)), player.side);
    if (!march && !fresh) return group;

    const ElementSet held = held_up(player, group, distance, march);
    const ElementSet going = held.empty() ? group : largest_group(field, group - held);
    if (going.empty()) return {};
    if (held.any()) distance = std::min(limit, slowest_move(field, going));
    distance = dressed(player, going, held.empty() ? bounds : field.positions.bounds(going), distance);
    const Refusal refusal = player.umpire.submit(Order::ahead(going, distance).marching(march));
    if (refusal == Refusal::too_few_pips) return group;
    return refusal == Refusal::none ? going : ElementSet{};
}

void share_pips(Player& player, const ElementSet& idle, Errand errand) {
    const Field& field = player.field;
    SideList<Body> bodies;
    const auto enlist = [&](ElementSet among) {
        while (among.any()) {
            const ElementSet group = field.positions.group_of(among.first(), among);
            bodies.push_back({group, urgency_of(player, group)});
            among -= group;
        }
    };
    if (player.has_pips()) enlist(idle);
    while (player.has_pips() && !bodies.empty()) {
        Body* const next = std::ranges::max_element(bodies, {}, &Body::urgency);
        const ElementSet group = next->members & field.free_to_move();
        bodies.erase(next);
        if (group.empty()) continue;
        const int pips = field.pips;
        const ElementSet dealt_with = errand(player, group);
        if (!player.has_pips()) return;
        if (dealt_with.empty() && group.size() > 1) {
            for (const int id : group - field.moved) bodies.push_back({{id}, urgency_of(player, {id})});
        } else if (field.pips < pips) {
            ElementSet again = group & field.free_to_move();
            for (const Sidestep& sidestep : player.memory.sidesteps) again -= sidestep.members;
            enlist(again.where([&](int id) { return field.may_march(id) || !field.moved.has(id); }));
        }
    }
}

void attack(Player& player) {
    if (player.enemies.empty()) return;
    const ElementSet sidestepping = continue_sidesteps(player);
    const auto idle = [&] {
        const ElementSet unmoved = player.unmoved() - sidestepping;
        return player.has_pips() ? unmoved - usefully_placed(player, unmoved) : ElementSet{};
    };
    strike(player, {.flanks_only = true, .leash = std::nullopt});
    charge_home(player, idle());
    strike(player, {});
    share_pips(player, idle(), approach);
}

}  // namespace aleator::dba
