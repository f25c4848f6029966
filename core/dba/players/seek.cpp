// A lone element looks for a fight.
#include <limits>

#include "core/dba/engagement.hpp"
#include "core/dba/players/openings.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

// How many paces further an element will go for each point of worth, and for a flank.
constexpr int kPacesPerWorth = 15;
constexpr int kPacesForFlank = 60;

/// The worth of an attack at a glance: the two types, a general, and neighbours that would overlap it.
int rough_worth(const Battlefield& field, int id, int enemy, bool frontal) {
    const int neighbours = frontal ? std::min(field.positions.joined(enemy).size(), 2) : 0;
    return field.board->matchup(id, enemy) - 2 * (neighbours + (field.unit(enemy).general ? 1 : 0));
}

/// Looks for the opening that one element should make for, however far away.
class Search {
  public:
    Search(const Player& player, int id) : player_(player), field_(player.field), id_(id) {}

    std::optional<Opening> find() {
        const Box& box = field_.box(id_);
        bool pinned = false;
        // Inside a zone of control there is only one enemy that it may go for.
        for (const int enemy : player_.enemies_near(box, field_.rules().zone_of_control)) {
            if (!overlaps(box, zone_of_control(field_, enemy))) continue;
            pinned = true;
            const Pose& target = field_.pose(enemy);
            consider({contact_pose(target, opposite(target.facing), field_.pose(id_).depth()),
                      Opening::attack, enemy});
        }
        if (pinned) return best_;
        ElementSet unseen = player_.enemies;
        while (unseen.any() && !best_) {
            // It chooses among the nearest enemy and those not much further.
            const int closest = nearest_of(field_, unseen, box);
            if (nearest_ == kNobody) nearest_ = closest;
            const Box nearest = field_.box(closest);
            const int radius = std::min(square_root(distance_squared(box, nearest)) + kChoice, kFar);
            const Box around = grown(nearest, kChoice);
            for (const int enemy : field_.near(around) & unseen) {
                if (!touches(around, field_.box(enemy)) || !within(box, field_.box(enemy), radius)) continue;
                unseen.drop(enemy);
                for_each_opening(field_, id_, enemy, [&](const Opening& opening) { consider(opening); });
            }
        }
        return best_;
    }

    /// The nearest enemy, or `kNobody` if it is in a zone of control.
    int nearest() const { return nearest_; }

  private:
    static constexpr int kChoice = kBaseWidth;

    void consider(const Opening& opening) {
        const Pose& target = field_.pose(opening.enemy);
        int cost = square_root(distance_squared(centre(field_.box(id_)), centre(opening.pose.box)));
        // A side of the enemy that is turned away is further than it looks.
        if (gap(field_.box(id_), target.box, opening.pose.facing) < 0) cost += 2 * kBaseWidth;
        if (player_.claimed[ordinal(opening.pose.facing)].has(opening.enemy)) cost += 2 * kBaseWidth;
        const bool frontal = opening.pose.facing == opposite(target.facing);
        if (!frontal && player_.doctrine.name == DoctrineName::flank) cost -= 2 * kBaseWidth;
        if (opening.kind == Opening::flank) cost -= kPacesForFlank;
        if (opening.kind == Opening::attack)
            cost -= kPacesPerWorth * rough_worth(field_, id_, opening.enemy, frontal);
        if (cost >= cost_ || !is_open(player_, id_, opening)) return;

        if (opening.kind == Opening::attack && is_hopeless(player_, id_, opening.pose, opening.enemy)) return;
        if (lands_in_pit(player_, id_, opening.pose.box)) cost += kBaseWidth;
        if (cost >= cost_) return;
        cost_ = cost;
        best_ = opening;
    }

    const Player& player_;
    const Battlefield& field_;
    int id_;
    int nearest_ = kNobody;
    int cost_ = std::numeric_limits<int>::max();
    std::optional<Opening> best_;
};

/// Directly behind a friend that is only pausing on its way, it is where it should be.
bool is_in_reserve(const Player& player, int id) {
    const Battlefield& field = player.field;
    const ElementSet pausing = field.positions.joined(id) & player.members & (field.unhorsed | field.moved);
    return pausing.any_of([&](int front) { return directly_behind(field.pose(id), field.pose(front)); });
}

/// Comes up to `distance` from the enemy, and faces it.
bool close_up(Player& player, int id, int enemy, int distance) {
    const Battlefield& field = player.field;
    const Pose& pose = field.pose(id);
    const Direction facing = heading_of(middle(field.box(enemy)) - middle(pose.box), pose.facing);
    const int spare = square_root(distance_squared(pose.box, field.box(enemy))) - distance;
    const bool shoots = field.board->shooters.has(id);
    const int ahead = gap(pose.box, field.box(enemy), facing);
    const bool in_lane = gap_across(pose.box, field.box(enemy), facing) <= 0;
    if (spare <= 0 && facing == pose.facing && (in_lane || !shoots)) return false;
    const int range = std::min(distance, std::max(ahead, 1));
    const Pose goal = in_lane && facing == pose.facing
                          ? shifted(pose, facing, ahead - range)
                          : shifted(contact_pose(field.pose(enemy), facing, pose.depth()), facing, -range);
    return step_toward(player, id, goal, shoots ? kFar : std::max(spare, 0));
}

}  // namespace

bool seek(Player& player, int id) {
    const Battlefield& field = player.field;
    const Box& box = field.box(id);
    if (player.enemies.empty() || is_in_reserve(player, id)) return false;
    const bool shoots = field.board->shooters.has(id) && !field.spent.has(id) && !player.reckless;
    if (!player.desperate && (shoots || !fights_hand_to_hand(field, id))) {
        if (field.spent.has(id)) return false;
        const int mark = nearest_of(field, player.enemies - field.positions.engaged(), box);
        const bool in_range = mark != kNobody && Arc(field, id).range_to(field.box(mark));
        if (mark != kNobody && !in_range) return close_up(player, id, mark, field.troop(id).range);
        if (!fights_hand_to_hand(field, id)) return false;
    }
    Search search(player, id);
    const std::optional<Opening> opening = search.find();
    const auto premature = [&] {
        if (opening->kind != Opening::attack) return false;
        const Prospect prospect = assess(player, id, opening->pose, opening->enemy, false);
        return prospect.rash || (!player.committed && prospect.lead < player.doctrine.min_lead);
    };
    if (!opening || premature()) {
        return search.nearest() != kNobody &&
               close_up(player, id, search.nearest(), standoff(player, field.positions.alone(id)));
    }
    player.claimed[ordinal(opening->pose.facing)].add(opening->enemy);
    return step_toward(player, id, opening->pose);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
