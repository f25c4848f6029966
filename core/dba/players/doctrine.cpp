// The doctrines themselves. docs/rules/dba.md describes each.
#include "core/dba/engagement.hpp"
#include "core/dba/players/player.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

// hold

/// An enemy that could reach its flank or rear, with none so near to its front; or `kNobody`.
int threat_to(const Player& player, const Pose& pose) {
    const Battlefield& field = player.field;
    int threat = kNobody;
    for (const int enemy :
         player.enemies_near(pose.box, field.board->longest_move) - field.positions.engaged()) {
        const Wide apart = distance_squared(pose.box, field.box(enemy));
        if (apart > squared(field.unit(enemy).move)) continue;
        if (field.box(enemy)[pose.facing] > pose.front()) return kNobody;
        if (threat == kNobody || apart < distance_squared(pose.box, field.box(threat))) threat = enemy;
    }
    return threat;
}

void face_threats(Player& player, const ElementSet& idle) {
    const Battlefield& field = player.field;
    for (const int id : idle) {
        const Pose& pose = field.pose(id);
        const int reach = field.board->longest_move;
        const Box exposed = extended(grown(pose.box, reach), pose.facing, -reach);
        if (!player.has_pips() || (field.near(exposed) & player.enemies).empty()) continue;
        const int threat = threat_to(player, pose);
        if (threat == kNobody) continue;
        const Direction facing = heading_of(middle(field.box(threat)) - middle(pose.box), pose.facing);
        if (facing == pose.facing) continue;
        const Pose about = pose_around(middle(pose.box), facing, pose.depth());
        // Turning on the spot can foul a neighbour in the line; stepping out toward the threat may not.
        const int overhang = std::max(about.box[opposite(facing)] - pose.box[opposite(facing)], 0);
        if (!player.order(Order::single(id, about)) && overhang > 0) {
            player.order(Order::single(id, shifted(about, toward(facing, overhang))));
        }
    }
}

bool may_return(const Player& player, int id) {
    const Battlefield& field = player.field;
    const Pose& post = field.unit(id).start;
    if (field.positions.any_in(post.box, field.board->enemies_of(id))) return false;
    const bool into_bad_fight = player.enemies_near(post.box, 0).any_of([&](int enemy) {
        return in_contact(post, field.pose(enemy)) && assess(player, id, post, enemy, false).worth < 0;
    });
    return !into_bad_fight && threat_to(player, post) == kNobody;
}

ElementSet return_to_posts(Player& player, const Group& group) {
    const Battlefield& field = player.field;
    const int first = group.members.first();
    const Pose& post = field.unit(first).start;
    if (group.size == 1) {
        const bool vacant = field.pose(first) != post && field.is_free(post.box, group.members);
        const bool moved =
            vacant && (player.order(Order::single(first, post)) || step_toward(player, first, post));
        return moved ? group.members : ElementSet{};
    }
    const int behind = post.front() - field.box(first)[post.facing];
    const auto out_of_step = [&](int id) {
        return shifted(field.pose(id), post.facing, behind) != field.unit(id).start;
    };
    return behind > 0 && !group.members.any_of(out_of_step) ? press_on(player, group, behind) : ElementSet{};
}

void hold(Player& player) {
    const Battlefield& field = player.field;
    const ElementSet exposed = player.near_enemy(player.unmoved(), field.board->longest_move);
    if (exposed.any()) {
        strike(player, {.flanks_only = false, .leash = player.doctrine.leash});
        face_threats(player, exposed - field.moved);
    }
    if (player.brief.guards) {
        meet_flank_march(player, player.unmoved() - usefully_placed(player, player.unmoved()));
        continue_forming(player);
        return;
    }
    const ElementSet astray =
        (player.unmoved() & field.positions.astray()).where([&](int id) { return may_return(player, id); });
    // Bows can shoot as well from their posts, but an overlap must stay where it is.
    if (astray.any()) share_pips(player, astray - helping_in_combat(player, astray), return_to_posts);
}

// advance and flank

/// Whether any of these are being shot at, and have nothing to shoot back with.
bool suffers_in_silence(const Player& player, const ElementSet& members) {
    const Battlefield& field = player.field;
    const ElementSet ready = ready_shooters(field);
    return near_targets(field, ready & player.enemies, enemy_of(player.side)).any_of([&](int shooter) {
        const ElementSet marks = Arc(field, shooter).candidates(field) & (members - ready);
        return marks.any_of([&](int id) { return can_shoot(field, shooter, id); });
    });
}

void count_patience(Player& player) {
    const Battlefield& field = player.field;
    const int watch = field.rules().march.distance;
    const int patience = player.doctrine.patience;
    int& waited = player.memory.bounds_near_enemy;
    player.committed = waited >= patience;
    if (player.committed) return;
    const ElementSet forward = player.near_enemy(field.standing(player.members), watch);
    if (!forward.any_of([&](int id) { return player.has_enemy_within(field.box(id), watch); })) return;
    player.committed = suffers_in_silence(player, forward);
    waited = player.committed ? patience : waited + 1;
}

Direction choose_wing(const Player& player) {
    const Battlefield& field = player.field;
    const Direction right = right_of(opposite(field.board->armies[player.side].edge));
    if (player.doctrine.wing != Wing::nearest)
        return player.doctrine.wing == Wing::right ? right : opposite(right);
    const Point offset = middle(field.positions.bounds(field.standing(player.members))) -
                         middle(field.positions.bounds(player.enemies));
    return along(offset, right) < 0 ? opposite(right) : right;
}

/// The enemy's end element on that wing.
const Box& enemy_end(const Player& player, Direction wing) {
    const Battlefield& field = player.field;
    int end = player.enemies.first();
    for (const int enemy : player.enemies) {
        if (field.box(enemy)[wing] > field.box(end)[wing]) end = enemy;
    }
    return field.box(end);
}

ElementSet go_round(Player& player, const Group& group) {
    const Battlefield& field = player.field;
    const Direction forward = opposite(field.board->armies[player.side].edge);
    const Direction wing = player.memory.wing.value_or(right_of(forward));
    const Box& end = enemy_end(player, wing);
    const int ahead = gap(group.bounds, end, forward);
    const int to_edge = field.board->table[wing] - group.bounds[wing];
    int aside = std::clamp(end[wing] + player.doctrine.berth + group.bounds[opposite(wing)], 0, to_edge);
    if (ahead <= 0) return group.members;
    if (group.size == 1) {
        const int id = group.members.first();
        const Point goal = middle(group.bounds) + toward(forward, ahead) + toward(wing, aside);
        return step_toward(player, id, pose_around(goal, forward, field.pose(id).depth())) ? group.members
                                                                                           : ElementSet{};
    }
    if (group.facing != forward) return turn_group(player, group, forward) ? group.members : ElementSet{};

    const Box lane = beyond(group.bounds, forward, ahead);
    for (int wider = aside; wider <= std::min(aside + 4 * kBaseWidth, to_edge); wider += kBaseWidth / 2) {
        if (is_obstructed(player, group, shifted(lane, wing, wider))) continue;
        aside = wider;
        break;
    }
    if (aside == 0 || !player.may_march(group) || !begin_sidestep(player, group, wing, aside))
        return press_on(player, group, ahead);
    // The enemy's end may keep moving outward, and the ride must not wait on it.
    player.memory.next_sidestep = field.bound + kSidestepPause;
    return group.members;
}

/// The ride is over once it is level with the enemy's end, or an enemy bars its way.
bool has_come_round(const Player& player, Direction wing) {
    const Battlefield& field = player.field;
    const Direction forward = opposite(field.board->armies[player.side].edge);
    const Box bounds = field.positions.bounds(field.standing(player.members));
    return gap(bounds, enemy_end(player, wing), forward) <= 0 ||
           (player.members & field.positions.engaged()).any() ||
           field.positions.any_in(beyond(bounds, forward, 2 * kBaseWidth), player.enemies);
}

void flank(Player& player) {
    Memory& memory = player.memory;
    if (player.enemies.empty()) return;
    if (!memory.wing) memory.wing = choose_wing(player);
    memory.round_the_flank = memory.round_the_flank || has_come_round(player, *memory.wing);
    if (memory.round_the_flank) {
        attack(player);
        return;
    }
    const int pips = player.field.pips;
    const ElementSet sidestepping = continue_sidesteps(player);
    strike(player, {.flanks_only = true, .leash = std::nullopt});
    share_pips(player, player.unmoved() - sidestepping, go_round);
    // With PIPs enough to move even out of command, and nothing moved, the way round is shut.
    memory.round_the_flank = player.field.pips == pips && pips > 1 + player.field.rules().command.extra_pips;
}

// withdraw

bool time_to_leave(const Player& player) {
    const Battlefield& field = player.field;
    const Doctrine& doctrine = player.doctrine;
    int destroyed = 0;
    for (int command = 0; const Corps& corps : field.board->commands) {
        if (field.status[command++] >= Status::destroyed && corps.side != player.side) ++destroyed;
    }
    return destroyed >= doctrine.enemy_destroyed || (doctrine.bound && field.bound >= *doctrine.bound) ||
           (doctrine.status && field.status[field.command] >= *doctrine.status);
}

/// The table edge along which the escape area is longest; its own edge if that is as good.
Direction way_out(const Board& board, const Host& army, const Box& escape) {
    const auto frontage = [&](Direction edge) {
        return escape[edge] == board.table[edge] ? extent(escape, right_of(edge)) : 0;
    };
    Direction best = army.edge;
    for (const Direction edge : {left_of(army.edge), right_of(army.edge), opposite(army.edge)}) {
        if (frontage(edge) > frontage(best)) best = edge;
    }
    return best;
}

ElementSet make_for_exit(Player& player, const Group& group) {
    const Battlefield& field = player.field;
    const Board& board = *field.board;
    const Box escape = board.armies[player.side].escape.value_or(board.table);
    const Direction edge = way_out(board, board.armies[player.side], escape);
    const Box bounds = group.bounds;
    if (group.size == 1) {
        const int id = group.members.first();
        Point door = nearest_point(escape, middle(bounds));
        door = door + toward(edge, board.table[edge] - along(door, edge));
        return step_toward(player, id, pose_around(door, edge, field.pose(id).depth())) ? group.members
                                                                                        : ElementSet{};
    }
    if (group.facing != edge) return turn_group(player, group, edge) ? group.members : ElementSet{};
    const Box lane = beyond(bounds, edge, board.table[edge] - bounds[edge]);
    if (board.ground.impassable(lane) && avoid_obstacles(player, group, lane, right_of(edge)))
        return group.members;
    for (const Direction side : flanks_of(edge)) {
        const int outside = bounds[side] - escape[side];
        const bool fits = extent(bounds, side) <= extent(escape, side);
        const bool misses = gap(escape, bounds, side) >= 0;
        if (outside > kBaseWidth / 2 && (fits || misses) &&
            !board.ground.impassable(shifted(lane, side, -outside)) &&
            begin_sidestep(player, group, opposite(side), outside)) {
            return group.members;
        }
    }
    return press_on(player, group, kMaxTableSide);
}

void withdraw(Player& player) {
    const ElementSet sidestepping = continue_sidesteps(player);
    share_pips(player, player.unmoved() - sidestepping, make_for_exit);
}

// random

Order random_order(const Battlefield& field, Dice& dice) {
    const ElementSet free = field.free_to_move();
    const auto pick = [&](int count) { return dice.roll(count) - 1; };
    const int id = free.nth(pick(free.size()));
    const Pose& pose = field.pose(id);
    const ElementSet group = field.positions.group_of(id, free).members;
    const int move = field.unit(id).move;
    const Direction side = flanks_of(pose.facing)[pick(2)];
    // Half its tries are single moves, which are nearly all of the moves that there are.
    switch (pick(2) == 0 ? Manoeuvre::single : static_cast<Manoeuvre>(pick(kNames<Manoeuvre>.size()))) {
        case Manoeuvre::onto_flank:
            return Order::onto_flank(id, side);
        case Manoeuvre::ahead:
            return Order::ahead(group, 1 + pick(move));
        case Manoeuvre::about:
            return Order::about(group);
        case Manoeuvre::wheel:
            return Order::wheel(group, side);
        case Manoeuvre::column:
            return Order::column(group, side, pick(2) == 0);
        case Manoeuvre::line:
            return Order::line(group, side, pick(2) == 0);
        case Manoeuvre::single:
            break;
    }
    const Point ahead = toward(pose.facing, pick(2 * move + 1) - move);
    const Point place = middle(pose.box) + ahead + toward(side, pick(move + 1));
    return Order::single(id, pose_around(place, turned(pose.facing, pick(4)), pose.depth()));
}

void move_at_random(Player& player, Dice& dice) {
    constexpr int kTries = 40;
    for (int tries = 0; tries < kTries && player.has_pips() && player.field.free_to_move().any(); ++tries) {
        const Order order = random_order(player.field, dice);
        player.order(order.marching(dice.roll(2) == 1));
    }
}

}  // namespace

void play(const Knowledge& known, const Brief& brief, Memory& memory, Umpire& umpire, Dice& dice) {
    const Battlefield& field = known.field;
    const Corps& corps = field.board->commands[field.command];
    Player player{
        field,      brief,         brief.doctrine,
        memory,     umpire,        known.known_pits(),
        corps.side, corps.members, field.standing(field.board->armies[enemy_of(corps.side)].members),
        {}};
    switch (brief.is_waiting(field) ? DoctrineName::hold : brief.doctrine.name) {
        case DoctrineName::hold:
            hold(player);
            break;
        case DoctrineName::advance:
            count_patience(player);
            attack(player);
            break;
        case DoctrineName::charge:
            player.committed = player.reckless = true;
            attack(player);
            break;
        case DoctrineName::flank:
            count_patience(player);
            flank(player);
            break;
        case DoctrineName::withdraw:
            (time_to_leave(player) ? withdraw : hold)(player);
            break;
        case DoctrineName::random:
            move_at_random(player, dice);
            break;
    }
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
