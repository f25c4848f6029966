// Bringing a command up to the enemy in good order.
#include "core/dba/players/player.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// A group that would miss the enemy by less than this carries straight on, to take him in the flank.
constexpr int kNearMiss = 2 * kBaseWidth;

constexpr int kLookAhead = 10 * kBaseWidth;
/// How far a small group may get ahead of the rest of its command.
constexpr int kLongestLead = 2 * kBaseWidth;
/// The bounds of deadlock that make a command desperate.
constexpr int kLongestDeadlock = 5;
constexpr int kWaveGap = kBaseWidth;

bool leads_a_file(const Battlefield& field, int id, const ElementSet& group) {
    const Pose& pose = field.pose(id);
    return !(field.positions.joined(id) & group).any_of([&](int other) {
        return field.box(other)[pose.facing] > pose.front();
    });
}

ElementSet file_leaders(const Battlefield& field, const Group& group) {
    if (group.size * kBaseWidth == extent(group.bounds, right_of(group.facing))) return group.members;
    return group.members.where([&](int id) {
        return field.box(id)[group.facing] == group.bounds[group.facing] ||
               leads_a_file(field, id, group.members);
    });
}

ElementSet file_of(const Battlefield& field, int id, const Group& group) {
    const Box file = widened(field.box(id), right_of(group.facing), kMaxTableSide);
    return (field.near(file) & group.members).where([&](int other) {
        return overlaps(file, field.box(other));
    });
}

/// The enemy that it would meet by going straight ahead, if there is one within `limit`.
int enemy_ahead(const Player& player, Box box, Direction facing, int limit) {
    const Battlefield& field = player.field;
    const Box lane = beyond(box, facing, limit + 1);
    int first = kNobody;
    int nearest = -kFar;
    for (const int enemy : field.near(lane) & player.enemies) {
        if (!overlaps(lane, field.box(enemy)) || field.box(enemy)[opposite(facing)] <= nearest) continue;
        nearest = field.box(enemy)[opposite(facing)];
        first = enemy;
    }
    return first;
}

Pose contact_ahead(const Battlefield& field, int id, int enemy) {
    return contact_pose(field.pose(enemy), field.pose(id).facing, field.pose(id).depth());
}

/// Whether the fights that lie ahead of the group have, on average, the lead that it wants.
bool leads(Player& player, const Group& group) {
    const Battlefield& field = player.field;
    if (player.outmatched == std::pair{group.members, field.pips}) return false;
    int fights = 0;
    int spare = 0;
    int total = 0;
    for (const int id : file_leaders(field, group)) {
        const int enemy = enemy_ahead(player, field.box(id), group.facing, field.rules().march.distance);
        ++(enemy == kNobody ? spare : fights);
        if (enemy != kNobody) total += lead_in_line(player, id, enemy);
    }
    total -= std::min(spare, 2) * field.rules().modifiers.overlap;
    if (fights > 0 && total >= fights * player.doctrine.min_lead) return true;
    player.outmatched = {group.members, field.pips};
    return false;
}

ElementSet riding_into_trouble(const Player& player, const Group& group, int distance) {
    const Battlefield& field = player.field;
    const ElementSet riders = group.members & field.board->mounted;
    if (riders.empty() || !field.ground().bad_going_near(shifted(group.bounds, group.facing, distance)))
        return {};
    return riders.where([&](int id) {
        return rides_into_trouble(player, id, shifted(field.box(id), group.facing, distance));
    });
}

/// Those whose files cannot, or should not, go forward with the rest. It will halt rather than split for
/// friends that are `passing`.
ElementSet held_up(const Player& player, const Group& group, int distance, const ElementSet& passing) {
    const Battlefield& field = player.field;
    const Board& board = *field.board;
    const Box swept = extended(group.bounds, group.facing, distance + 1);
    const bool pits =
        (group.members & board.mounted).any() && board.markers_under(swept, player.known_pits).any();
    const ElementSet company = group.members | passing;
    const ElementSet wary = riding_into_trouble(player, group, distance);
    const ElementSet bogged =
        needs_good_going(field, group) ? meeting_bad_going(field, group, distance) : ElementSet{};
    if (!pits && wary.empty() && bogged.empty() && !board.ground.has_impassable() &&
        contains(board.table, swept) &&
        !field.positions.any_in(swept, field.positions.on_table() - company) &&
        player.enemies_near(swept, field.rules().zone_of_control).empty()) {
        return {};
    }
    ElementSet held;
    const auto hold_file = [&](int leader) {
        const Box file = extended(field.box(leader), opposite(group.facing), kMaxTableSide);
        held |=
            (field.near(file) & group.members).where([&](int id) { return overlaps(file, field.box(id)); });
    };
    for (const int id : bogged) {
        // One that can reach the enemy before the bad going is not held.
        const int room = room_ahead(field, field.positions.alone(id), company, distance, false);
        if (meeting_bad_going(field, field.positions.alone(id), room).any())
            held |= file_of(field, id, group);
    }
    const ElementSet allies = board.armies[player.side].members - player.members - passing;
    ByElement<int> rooms;
    ElementSet cramped;
    int widest = 0;
    for (const int id : file_leaders(field, group)) {
        const int room = rooms[id] = room_ahead(field, field.positions.alone(id), company, distance, false);
        const int enemy = enemy_ahead(player, field.box(id), group.facing, room);
        // Crowding up behind another command would only leave it no room to recoil.
        const bool stops =
            enemy != kNobody ? room == 0 || is_hopeless(player, id, contact_ahead(field, id, enemy), enemy)
                             : room < distance && field.positions.any_in(
                                                      beyond(field.box(id), group.facing, room + 1), allies);
        if (stops || (enemy == kNobody && wary.has(id)) || (pits && should_skirt_pit(player, id, room))) {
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
int dressed(const Player& player, const Group& group, int distance) {
    const Battlefield& field = player.field;
    const Direction facing = group.facing;
    const ElementSet settled = (player.members & (field.moved | field.positions.engaged())) - group.members;
    for (const int other : field.near(beyond(group.bounds, facing, distance)) & settled) {
        const int level = field.box(other)[facing] - group.bounds[facing];
        const bool beside =
            field.pose(other).facing == facing && gap_across(group.bounds, field.box(other), facing) == 0;
        if (beside && level > 0 && level < distance && leads_a_file(field, other, player.members) &&
            enemy_ahead(player, group.bounds, facing, distance) == kNobody) {
            return level;
        }
    }
    return distance;
}

Group largest_group(const Battlefield& field, ElementSet among) {
    Group largest{};
    while (among.any()) {
        const Group group = field.positions.group_of(among.first(), among);
        if (group.size > largest.size) largest = group;
        among -= group.members;
    }
    return largest;
}

/// How far the group may go before it should halt and wait for its moment.
int room_before_halting(Player& player, const Group& group) {
    if (player.committed) return kFar;
    const Battlefield& field = player.field;
    const int enemy = enemy_ahead(player, widened(group.bounds, group.facing, kNearMiss), group.facing,
                                  field.rules().march.distance);
    if (enemy == kNobody) return kFar;
    const int room = gap(group.bounds, field.box(enemy), group.facing) - standoff(player, group);
    return room < group.move && leads(player, group) ? kFar : room;
}

Direction side_toward(const Group& group, const Box& target) {
    const Direction right = right_of(group.facing);
    return along(middle(target) - middle(group.bounds), right) < 0 ? opposite(right) : right;
}

/// Shifts the group sideways, if less than half of it would meet the enemy.
bool come_opposite(Player& player, const Group& group, int quarry, const Box& lane) {
    const Battlefield& field = player.field;
    if (!player.may_march(group)) return false;
    const Box enemy = field.positions.group_of(quarry, player.enemies).bounds;
    const Direction inward = side_toward(group, enemy);
    const int frontage = std::min(extent(group.bounds, inward), extent(enemy, inward));
    int aside = gap(group.bounds, enemy, inward) + frontage;
    if (2 * aside <= frontage || aside <= kNearMiss) return false;
    // An enemy that may be on the move is met half-way, or the two would only change places.
    const bool half_way = field.bound <= 2 || field.positions.astray().has(quarry);
    // Ranks shift one at a time, and come together again only if the enemy stands still meanwhile.
    const bool deep = group.size * kBaseWidth > extent(group.bounds, inward);
    if (deep && half_way && gap_across(group.bounds, enemy, group.facing) <= kNearMiss) return false;
    if (half_way) aside /= 2;
    const Box new_lane = shifted(lane, inward, aside);
    const ElementSet allies = field.board->armies[player.side].members - player.members - field.routed;
    const bool masks_allies =
        field.positions.any_in(extended(new_lane, opposite(group.facing), kMaxTableSide), allies);
    return !masks_allies && !is_obstructed(player, group, new_lane) &&
           begin_sidestep(player, group, inward, aside);
}

bool change_lane(Player& player, const Group& group, int quarry) {
    const Box& enemy = player.field.box(quarry);
    const Box lane = beyond(group.bounds, group.facing, gap(group.bounds, enemy, group.facing));
    const Box centre_line = widened(centre(group.bounds), group.facing, 1);
    const bool is_askew = enemy_ahead(player, centre_line, group.facing, kMaxTableSide) == kNobody;
    return (is_askew && come_opposite(player, group, quarry, lane)) ||
           avoid_obstacles(player, group, lane, side_toward(group, enemy));
}

bool is_column(const Group& group) { return group.size >= 3 && group.is_one_file(); }

/// A line that has a long way to go through bad going files into it, so as to move for one PIP.
bool form_column_for_bad_going(Player& player, const Group& group) {
    const Battlefield& field = player.field;
    if (group.size < 3 || !needs_good_going(field, group)) return false;
    const Box next = beyond(group.bounds, group.facing, group.move);
    if (!is_bogged(field, next, group.facing) ||
        !is_bogged(field, shifted(next, group.facing, group.move), group.facing) ||
        !player.may_march(group, 2 * group.move))
        return false;
    const Group rank = front_rank(field, group);
    return std::ranges::any_of(flanks_of(group.facing), [&](Direction end) {
        return player.order(Order::column(rank.members, end, false).marching());
    });
}

/// How far a rear line may go, and still leave the line ahead of it room to recoil and flee.
int room_behind_friends(const Player& player, const Group& group) {
    const Battlefield& field = player.field;
    const Box lane = beyond(group.bounds, group.facing, group.move + kWaveGap);
    int room = kFar;
    for (const int other : field.near(lane) & field.standing(field.board->armies[player.side].members)) {
        const bool is_screen =
            field.board->skirmishers.has(other) && (group.members - field.board->mounted).empty();
        if (overlaps(lane, field.box(other)) && !is_screen)
            room = std::min(room, gap(group.bounds, field.box(other), group.facing) - kWaveGap);
    }
    return room;
}

/// A column that faces the enemy forms line while it still has the room.
bool deploy(Player& player, const Group& group, const Box& enemy) {
    if (!is_column(group)) return false;
    if (player.field.ground().impassable(
            widened(group.bounds, group.facing, (group.size - 1) * kBaseWidth / 2)))
        return false;
    if (!player.may_march(group)) return begin_forming(player, group, group.facing);
    const Box lane =
        beyond(group.bounds, group.facing, std::min(gap(group.bounds, enemy, group.facing), kLookAhead));
    const Direction inward = side_toward(group, enemy);
    const Battlefield& field = player.field;
    const SideList<int> file = sorted_by(group.members, [&](int id) { return -field.pose(id).front(); });
    ElementSet head = group.members;
    // As many as there is room for; the tail follows as a column of its own.
    for (int count = group.size; 2 * count >= group.size; head.drop(file[--count])) {
        for (const Direction side : {inward, opposite(inward)}) {
            const Box way = extended(lane, side, (count - 1) * kBaseWidth);
            if (field.ground().impassable(way)) continue;
            if (field.rules().groups_in_bad_going == GroupShape::column &&
                is_bogged(field, way, group.facing))
                continue;
            if (player.order(Order::line(head, side, false).marching())) return true;
        }
    }
    return false;
}

/// The enemy ahead of the group, unless another is much nearer.
int quarry_of(const Player& player, const Group& group) {
    const Battlefield& field = player.field;
    const int ahead = enemy_ahead(player, group.bounds, group.facing, kMaxTableSide);
    if (ahead == kNobody) return nearest_of(field, player.enemies, group.bounds);
    const int much_nearer = (gap(group.bounds, field.box(ahead), group.facing) - kBaseWidth) / 2;
    const bool diverted = much_nearer > 0 && player.has_enemy_within(group.bounds, much_nearer);
    return diverted ? nearest_of(field, player.enemies, group.bounds) : ahead;
}

/// While the group waits, those of it that shoot go on into range.
ElementSet send_bows_forward(Player& player, const Group& group) {
    const Battlefield& field = player.field;
    ElementSet bows = (group.members & field.board->shooters) - field.spent - field.moved;
    while (bows.any() && player.has_pips()) {
        const Group party = field.positions.group_of(bows.first(), bows);
        bows -= party.members;
        const int mark = enemy_ahead(player, party.bounds, party.facing, field.rules().march.distance);
        const int room =
            mark == kNobody ? 0 : gap(party.bounds, field.box(mark), party.facing) - standoff(player, party);
        if (room > 0) player.order(Order::ahead(party.members, room));
    }
    return group.members;
}

/// Whether it is well ahead of half of its command or more, which is still coming up.
bool has_outrun_the_rest(const Player& player, const Group& group) {
    const Battlefield& field = player.field;
    if (player.memory.bounds_near_enemy > 0 || player.reckless || player.memory.stalls > 1) return false;
    if (2 * group.size > field.board->commands[field.command].size) return false;
    const ElementSet all = field.standing(player.members);
    const Box enemy = field.box(nearest_of(field, player.enemies, group.bounds));
    const int radius = square_root(distance_squared(group.bounds, enemy)) + kLongestLead;
    return 2 * all.where([&](int id) { return within(field.box(id), enemy, radius); }).size() <= all.size();
}

/// Groups wait while another nearby shifts sideways, so that the command keeps together.
bool is_next_to_sidestep(const Player& player, const Group& group) {
    return std::ranges::any_of(player.memory.sidesteps, [&](const Sidestep& sidestep) {
        return sidestep.members.any() &&
               player.field.positions.any_in(grown(group.bounds, kLookAhead), sidestep.members);
    });
}

/// Against an enemy that is level with the group or behind it. One close beside it is left to single
/// elements.
ElementSet turn_on(Player& player, const Group& group, const Box& enemy) {
    const int aside = gap_across(group.bounds, enemy, group.facing);
    const bool behind = gap(group.bounds, enemy, opposite(group.facing)) > aside;
    if (!behind && aside < 0) return player.committed ? press_on(player, group, kFar) : ElementSet{};
    if (!behind && aside < kBaseWidth) return {};
    const Direction heading = behind ? opposite(group.facing) : side_toward(group, enemy);
    const bool turned =
        turn_group(player, group, heading) ||
        (!behind && is_column(group) && !player.may_march(group) && begin_forming(player, group, heading));
    return turned ? group.members : ElementSet{};
}

ElementSet approach(Player& player, const Group& group) {
    if (has_outrun_the_rest(player, group) || is_next_to_sidestep(player, group)) return group.members;
    if (group.size == 1) return seek(player, group.members.first()) ? group.members : ElementSet{};
    const int quarry = quarry_of(player, group);
    const Box enemy = player.field.box(quarry);
    const int ahead = gap(group.bounds, enemy, group.facing);
    const int aside = gap_across(group.bounds, enemy, group.facing);
    if (ahead <= 0) return turn_on(player, group, enemy);
    if (ahead > kNearMiss || aside > 0) {
        if (deploy(player, group, enemy) || change_lane(player, group, quarry)) return group.members;
    }
    const int room = room_before_halting(player, group);
    if (room <= 0) return send_bows_forward(player, group);
    return press_on(player, group, aside < 0 ? room : std::min(room, ahead));
}

/// Sends in the groups that can reach the enemy in this move, the one that makes most contacts first.
void charge_home(Player& player, ElementSet idle) {
    const Battlefield& field = player.field;
    const auto reaches = [&](int id) {
        return enemy_ahead(player, field.box(id), field.pose(id).facing, field.unit(id).move) != kNobody;
    };
    ElementSet poised = player.near_enemy(idle, field.board->longest_move).where(reaches);
    while (poised.any() && player.has_pips()) {
        Group best{};
        int most = 0;
        for (ElementSet rest = poised; rest.any();) {
            const Group group = field.positions.group_of(rest.first(), idle);
            const int contacts = (group.members & poised).size();
            if (contacts > most) best = group;
            most = std::max(most, contacts);
            rest -= group.members;
        }
        if (most < 2) return;
        if (player.committed || leads(player, best)) press_on(player, best, kFar);
        idle -= best.members;
        poised -= best.members;
    }
}

struct Body {
    Group group;
    int urgency;
};

/// Numbers count most, then being in the fight or near it, and a group that has marched already yields to
/// others.
Body body_of(const Player& player, const Group& group) {
    const Battlefield& field = player.field;
    int urgency = 12 * group.size;
    if (player.committed && player.has_enemy_within(group.bounds, 2 * kBaseWidth)) {
        urgency += 18;
    } else if (player.committed && group.size == 1) {
        const Box enemy = field.box(nearest_of(field, player.enemies, group.bounds));
        urgency -= std::min(square_root(distance_squared(group.bounds, enemy)) / kBaseWidth / 2, 8);
    }
    if (group.members.has(field.board->commands[field.command].general)) urgency += group.size == 1 ? -2 : 2;
    return {group, urgency / (1 + field.marches[group.members.first()])};
}

/// A group that could do nothing as one is tried in parts. In bad going, a file still moves for one PIP.
void add_parts(const Player& player, const Group& group, SideList<Body>& bodies) {
    const Battlefield& field = player.field;
    const bool by_files = needs_good_going(field, group) && meeting_bad_going(field, group, group.move).any();
    for (ElementSet rest = group.members - field.moved; rest.any();) {
        const int id = rest.first();
        const Group part = by_files ? field.positions.group_of(id, file_of(field, id, group) & rest)
                                    : field.positions.alone(id);
        bodies.push_back(body_of(player, part));
        rest -= part.members;
    }
}

void press_attack(Player& player) {
    const ElementSet sidestepping = continue_sidesteps(player);
    const ElementSet forming = continue_forming(player);
    const ElementSet& engaged = player.field.positions.engaged();
    if (engaged.any()) strike(player, {.flanks_only = true, .leash = std::nullopt});
    if (!player.has_pips()) return;
    ElementSet unmoved = player.unmoved() - sidestepping - forming;
    const bool for_objective = player.memory.for_objective;
    if (for_objective) unmoved -= holding_objective(player, unmoved);
    const ElementSet idle = unmoved - usefully_placed(player, unmoved);
    charge_home(player, idle);
    if (engaged.any()) strike(player, {});
    const ElementSet rest = idle & player.unmoved();
    share_pips(player, rest - helping_in_combat(player, rest), for_objective ? make_for_objective : approach);
}

void take_stock(Player& player) {
    Memory& memory = player.memory;
    if (std::exchange(memory.enemies, player.enemies) != player.enemies) {
        memory.deadlock = 0;
    } else if (player.committed && player.field.positions.engaged().empty() &&
               player.has_enemy_within(player.field.positions.bounds(player.field.standing(player.members)),
                                       player.field.rules().march.distance)) {
        ++memory.deadlock;
    }
    player.desperate = memory.deadlock > kLongestDeadlock;
    memory.for_objective = memory.for_objective || (!player.reckless && is_time_for_objective(player));
    player.keeps_to_good_going = !player.reckless && !player.desperate && !memory.for_objective;
}

void note_progress(Player& player, int pips_rolled) {
    const Battlefield& field = player.field;
    const bool fights = (player.members & field.positions.engaged()).any();
    player.memory.lull = fights || !player.committed ? 0 : player.memory.lull + 1;
    if (!fights && field.pips == pips_rolled && pips_rolled > field.rules().command.extra_pips)
        ++player.memory.stalls;
}

}  // namespace

ElementSet press_on(Player& player, const Group& group, int limit) {
    const Battlefield& field = player.field;
    if (form_column_for_bad_going(player, group)) return group.members;
    if (player.brief.in_waves) {
        const int room = room_behind_friends(player, group);
        if (room <= 0) return (group.members & field.board->mounted).any() ? ElementSet{} : group.members;
        limit = std::min(limit, room);
    }
    int distance = std::min(limit, group.move);
    // A march that the enemy would cut short is worth less than a whole tactical move.
    const bool fresh = (group.members & field.moved).empty();
    const bool march = player.may_march(group, fresh ? distance : 1);
    if (!march && !fresh) return group.members;

    const ElementSet passing = (march ? field.routed | player.on_the_move : field.routed) - group.members;
    const ElementSet held = held_up(player, group, distance, passing);
    const Group going = held.empty() ? group : largest_group(field, group.members - held);
    if (going.size == 0) return {};
    if (held.any()) distance = std::min(limit, going.move);
    const Order order = Order::ahead(going.members, dressed(player, going, distance)).marching(march);
    const Fault fault = player.umpire.submit(order);
    if (fault == Fault::none) return going.members;
    const bool waits = fault == Fault::too_few_pips ||
                       field.positions.any_in(extended(going.bounds, going.facing, 1), passing);
    return waits ? group.members : ElementSet{};
}

void share_pips(Player& player, const ElementSet& idle, Errand errand) {
    const Battlefield& field = player.field;
    SideList<Body> bodies;
    const auto enlist = [&](ElementSet among) {
        while (among.any()) {
            const Group group = field.positions.group_of(among.first(), among);
            const bool done = (group.members & field.moved).any() && !player.may_march(group, 1);
            if (!done) bodies.push_back(body_of(player, group));
            among -= group.members;
        }
    };
    player.on_the_move = idle | field.moved;
    if (player.has_pips()) enlist(idle);
    while (player.has_pips() && !bodies.empty()) {
        Body* const next = std::ranges::max_element(bodies, {}, &Body::urgency);
        Group group = next->group;
        // A friend's recoil from a pit may have pushed some of it since it was listed.
        group.bounds = field.positions.bounds(group.members);
        bodies.erase(next);
        const int pips = field.pips;
        const ElementSet dealt_with = errand(player, group);
        if (!player.has_pips()) return;
        if (dealt_with.empty()) player.on_the_move -= group.members - field.moved;
        if (field.pips < pips) {
            ElementSet again = (group.members & field.free_to_move()) - field.halted;
            for (const Sidestep& sidestep : player.memory.sidesteps) again -= sidestep.members;
            enlist(again - player.memory.forming.members);
        } else if (dealt_with.empty() && group.size > 1) {
            add_parts(player, group, bodies);
        }
    }
}

void attack(Player& player) {
    if (player.enemies.empty()) return;
    const int pips = player.field.pips;
    take_stock(player);
    press_attack(player);
    note_progress(player, pips);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
