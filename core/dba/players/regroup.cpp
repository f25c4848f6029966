// What a command does instead of going for the enemy: form line near him, or make for the objective.
#include "core/dba/players/player.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// The most bounds, counting both sides', that a column may spend on forming line.
constexpr int kFormingTime = 14;
/// The bounds of its own that a command allows for turning and for poor PIP dice.
constexpr int kSpareBounds = 4;
/// A guard starts to turn when an enemy on its flank is this near, and turns this many elements at most.
constexpr int kAlarm = 7 * kBaseWidth;
constexpr int kLongestHook = 5;

bool is_formed(const Battlefield& field, int id, const Pose& head) {
    const Pose& pose = field.pose(id);
    const Direction right = right_of(head.facing);
    return pose.facing == head.facing && pose.front() == head.front() &&
           (pose.box[right] - head.box[right]) % kBaseWidth == 0;
}

/// Sends it toward the nearer end of `line`, which then takes in its place.
void fall_in(Player& player, int id, Box& line, Direction facing) {
    const Battlefield& field = player.field;
    std::optional<Pose> best;
    for (const Direction side : flanks_of(facing)) {
        const Pose place =
            pose_at(facing, line[facing], side, line[side] + kBaseWidth, field.pose(id).depth());
        const auto journey = [&](const Pose& to) {
            return distance_squared(centre(field.box(id)), centre(to.box));
        };
        if (field.is_free(place.box, {id}) && (!best || journey(place) < journey(*best))) best = place;
    }
    if (best && step_toward(player, id, *best)) line = hull(line, best->box);
}

}  // namespace

bool begin_forming(Player& player, const Group& column, Direction facing) {
    const Battlefield& field = player.field;
    Forming& forming = player.memory.forming;
    if (field.bound < forming.until || (player.members & field.positions.engaged()).any() ||
        player.has_enemy_within(column.bounds, kColumnCaution)) {
        return false;
    }
    const SideList<int> file = sorted_by(column.members, [&](int id) { return -field.pose(id).front(); });
    const int leader = file[facing == column.facing ? 0 : file.size() / 2];
    const int depth = field.pose(leader).depth();
    // A column that is side on to the enemy forms up just clear of its own ground.
    const Pose head = facing == column.facing
                          ? field.pose(leader)
                          : pose_around(middle(field.box(leader)) + toward(facing, (kBaseWidth + depth) / 2),
                                        facing, depth);
    if (!field.is_free(widened(head.box, facing, kBaseWidth), column.members)) return false;
    forming = {column.members, head, field.bound + kFormingTime};
    continue_forming(player);
    return true;
}

void meet_flank_march(Player& player, const ElementSet& idle) {
    const Battlefield& field = player.field;
    Forming& forming = player.memory.forming;
    if (idle.empty() || forming.members.any() || !player.has_pips()) return;
    const ElementSet coming =
        player.enemies_near(field.positions.bounds(idle), kAlarm) - field.positions.engaged();
    for (const int enemy : coming) {
        const int end =
            nearest_of(field, field.standing(field.board->armies[player.side].members), field.box(enemy));
        const Pose& pose = field.pose(end);
        const Direction facing = heading_of(middle(field.box(enemy)) - middle(pose.box), pose.facing);
        if (!idle.has(end) || facing == pose.facing || !within(pose.box, field.box(enemy), kAlarm)) continue;
        int wanted = std::min(player.enemies_near(field.box(enemy), 3 * kBaseWidth).size(), kLongestHook);
        for (const int id :
             sorted_by(idle, [&](int each) { return distance_squared(field.box(each), pose.box); })) {
            const Pose& own = field.pose(id);
            const bool is_faced = field.positions.any_in(
                beyond(own.box, own.facing, field.rules().march.distance), player.enemies);
            if (!is_faced && wanted-- > 0) forming.members.add(id);
        }
        // The new front starts at the old one's corner, so that it leaves no gap.
        const Direction side = parallel(facing, pose.facing) ? right_of(facing) : pose.facing;
        forming.head = pose_at(facing, pose.box[facing], side, pose.box[side], pose.depth());
        forming.until = field.bound + kFormingTime / 2;
        return;
    }
}

ElementSet continue_forming(Player& player) {
    const Battlefield& field = player.field;
    Forming& forming = player.memory.forming;
    if (forming.members.empty()) return {};
    const Pose& head = forming.head;
    const ElementSet members = field.standing(forming.members);
    const ElementSet formed = members.where([&](int id) { return is_formed(field, id, head); });
    if (formed == members || field.bound >= forming.until || (members & field.positions.engaged()).any()) {
        forming.members = {};
        return {};
    }
    std::optional<Box> line;
    if (formed.any()) line = field.positions.bounds(formed);
    const auto nearness = [&](int id) { return distance_squared(field.box(id), head.box); };
    for (const int id : sorted_by((members - formed) & player.unmoved(), nearness)) {
        if (!player.has_pips()) break;
        if (line) {
            fall_in(player, id, *line, head.facing);
            continue;
        }
        const Direction right = right_of(head.facing);
        const Pose first = pose_at(head.facing, head.front(), right, head.box[right], field.pose(id).depth());
        if (step_toward(player, id, first)) line = first.box;
    }
    return members;
}

bool is_time_for_objective(const Player& player) {
    const Battlefield& field = player.field;
    const Board& board = *field.board;
    if (!board.objective) return false;
    const int bounds_left = (board.max_bounds - field.bound) / 2 - kSpareBounds;
    if (bounds_left <= 0) return true;
    // Whoever comes near this square is surely in time, even at a corner of it and on the deepest base.
    const int sure = std::min(bounds_left * board.shortest_move * 2 / 3, kMaxTableSide) - 4 * kBaseWidth;
    const ElementSet in_time = sure > 0 ? field.near(grown(*board.objective, sure)) : ElementSet{};
    return (field.standing(player.members) - in_time).any_of([&](int id) {
        return !within(centre(field.box(id)), *board.objective,
                       std::min(bounds_left * field.unit(id).move, kFar));
    });
}

ElementSet holding_objective(const Player& player, const ElementSet& among) {
    const Battlefield& field = player.field;
    const Box objective = field.board->objective.value_or(field.board->table);
    return among.where([&](int id) { return contains(objective, centre(field.box(id))); });
}

ElementSet make_for_objective(Player& player, const Group& group) {
    const Battlefield& field = player.field;
    const Box objective = field.board->objective.value_or(field.board->table);
    const Point journey = middle(objective) - middle(group.bounds);
    const Direction heading = heading_of(journey, group.facing);
    if (group.size == 1) {
        const int id = group.members.first();
        const Pose goal = pose_around(middle(objective), heading, field.pose(id).depth());
        return step_toward(player, id, goal) || seek(player, id) ? group.members : ElementSet{};
    }
    const int ahead = along(journey, group.facing);
    const bool on_course = gap_across(centre(group.bounds), objective, group.facing) <= 0;
    if (ahead > 0 && (on_course || ahead > kBaseWidth / 2)) return press_on(player, group, ahead);
    return heading != group.facing && turn_group(player, group, heading) ? group.members : ElementSet{};
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
