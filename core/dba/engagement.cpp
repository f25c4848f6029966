#include "core/dba/engagement.hpp"

#include <utility>

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// The edge of the element at `pose`, other than its front, that its enemy `id` bears on.
std::optional<Direction> harassed_edge(const Battlefield& field, int id, const Pose& pose) {
    const Pose& enemy = field.pose(id);
    if (!front_touches(enemy, pose.box)) return overlapped_flank(field, id, pose);
    if (enemy.facing == opposite(pose.facing)) return std::nullopt;
    return opposite(enemy.facing);
}

void count_overlaps(const Battlefield& field, const Stance& own, const Stance& opponent, Fighter& fighter,
                    ElementSet& harassers) {
    std::array<bool, 4> harassed{};
    const auto harass = [&](Direction edge) {
        if (!std::exchange(harassed[ordinal(edge)], true)) ++fighter.overlaps;
    };
    // An opponent that it had no room to turn and face counts against it too.
    if (opponent.pose.facing != opposite(own.pose.facing) && front_touches(opponent.pose, own.pose.box)) {
        harass(opposite(opponent.pose.facing));
    }
    for (const int enemy : (own.neighbours & field.board->enemies_of(own.id)) - field.routed) {
        if (enemy == opponent.id || !touches(own.pose.box, field.box(enemy))) continue;
        if (const auto edge = harassed_edge(field, enemy, own.pose)) {
            harass(*edge);
            harassers.add(enemy);
        }
    }
}

void find_support(const Battlefield& field, const Stance& own, TroopType enemy, Fighter& fighter,
                  ElementSet& helpers) {
    const Troop& troop = field.troop(own.id);
    if (troop.rear_support == 0 && (troop.skirmisher_support == 0 || field.board->skirmishers.empty()))
        return;
    const int other = field.positions.behind(
        own.pose, (own.neighbours & field.board->friends_of(own.id)) - ElementSet{own.id});
    if (other == kNobody) return;
    fighter.behind = field.unit(other).type;
    helpers.set(other, rear_support(field.rules(), fighter, enemy) != 0);
}

Box centre_of_nearest_edge(const Box& box, const Box& from, Direction facing) {
    const Box front = centre_of_edge(box, opposite(facing));
    const Direction right = right_of(facing);
    const Box flank = centre_of_edge(box, from[right] > front[right] ? right : opposite(right));
    return distance_squared(flank, from) < distance_squared(front, from) ? flank : front;
}

}  // namespace

std::optional<Direction> overlapped_flank(const Battlefield& field, int id, const Pose& pose) {
    const Pose& enemy = field.pose(id);
    for (const Direction flank : flanks_of(pose.facing)) {
        if (gap(pose.box, enemy.box, flank) != 0) continue;
        if (parallel(pose.facing, enemy.facing) && gap_across(pose.box, enemy.box, flank) < 0) return flank;
        const bool corners_meet = gap(pose.box, enemy.box, pose.facing) == 0 &&
                                  (enemy.facing == opposite(pose.facing) || enemy.facing == opposite(flank));
        if (corners_meet && field.positions.foe(id) == kNobody) return flank;
    }
    return std::nullopt;
}

Duel close_combat(const Battlefield& field, const std::array<Stance, 2>& stances) {
    const std::array centres{middle(stances[0].pose.box), middle(stances[1].pose.box)};
    const std::array uphill = field.ground().uphill(centres);
    Duel duel;
    for (const int i : {0, 1}) {
        duel.ids[i] = stances[i].id;
        Fighter& fighter = duel.fight.fighters[i] = fighter_at(field, stances[i].id, centres[i], uphill[i]);
        count_overlaps(field, stances[i], stances[1 - i], fighter, duel.helpers[1 - i]);
        find_support(field, stances[i], field.unit(stances[1 - i].id).type, fighter, duel.helpers[i]);
    }
    return duel;
}

bool is_pinned(const Battlefield& field, int id) {
    const Pose& pose = field.pose(id);
    return (field.positions.touching(id) & field.board->enemies_of(id)).any_of([&](int other) {
        const Pose& enemy = field.pose(other);
        return enemy.facing != opposite(pose.facing) && front_touches(enemy, pose.box);
    });
}

bool in_sight(const Battlefield& field, int shooter, int target) {
    const auto& [box, facing] = field.pose(shooter);
    const Box from = centre_of_edge(box, facing);
    const Box to = centre_of_nearest_edge(field.box(target), from, facing);
    const Box area = hull(from, to);
    const Segment line{point_of(from), point_of(to)};
    const auto in_the_way = [&](int id) {
        return overlaps(area, field.box(id)) && id != target && crosses(line, field.box(id));
    };
    return !field.near(area).any_of(in_the_way) &&
           !(field.ground().screen_near(area) && field.ground().blocks_sight(line));
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
