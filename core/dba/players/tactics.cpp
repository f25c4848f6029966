// Which fights are worth having.
#include <limits>

#include "core/dba/engagement.hpp"
#include "core/dba/players/player.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

constexpr int kWorstLoneAttack = -2;
/// Bounds without a fight before a general will start one alone at worse than even.
constexpr int kGeneralsLull = 3;

std::optional<TroopType> type_behind(const Battlefield& field, int id) {
    if (field.troop(id).rear_support == 0 && field.troop(id).skirmisher_support == 0) return std::nullopt;
    const int other = field.positions.behind(field.pose(id), field.positions.joined(id));
    return other == kNobody ? std::nullopt : std::optional(field.unit(other).type);
}

bool is_overlapping(const Player& player, int id) {
    const Battlefield& field = player.field;
    return (field.positions.touching(id) & player.enemies & field.positions.engaged()).any_of([&](int enemy) {
        return overlapped_flank(field, id, field.pose(enemy)) ||
               front_touches(field.pose(id), field.box(enemy));
    });
}

bool is_supporting(const Battlefield& field, int id) {
    return (field.positions.joined(id) & field.positions.engaged()).any_of([&](int front) {
        const int foe = field.positions.foe(front);
        const Fighter fighter{.type = field.unit(front).type, .behind = field.unit(id).type};
        return foe != kNobody && directly_behind(field.pose(id), field.pose(front)) &&
               rear_support(field.rules(), fighter, field.unit(foe).type) > 0;
    });
}

bool has_target(const Player& player, int id) {
    const Battlefield& field = player.field;
    if (!field.board->shooters.has(id) || field.spent.has(id)) return false;
    if ((player.reckless || player.desperate) && fights_hand_to_hand(field, id)) return false;
    return (Arc(field, id).candidates(field) & player.enemies).any_of([&](int e) {
        return can_shoot(field, id, e);
    });
}

bool is_helping(const Player& player, int id) {
    const Positions& positions = player.field.positions;
    return (positions.touching(id) & positions.engaged()).any() &&
           (is_overlapping(player, id) || is_supporting(player.field, id));
}

}  // namespace

Prospect assess(const Player& player, int id, const Pose& at, int enemy, bool in_line) {
    const Battlefield& field = player.field;
    const Pose target = contact_pose(at, opposite(at.facing), field.pose(enemy).depth());
    const bool turns = target != field.pose(enemy);
    Fight fight =
        close_combat(field,
                     {{{id, at, in_line ? ElementSet{} : field.near(at.box)},
                       {enemy, target, turns ? field.near(target.box) : field.positions.touching(enemy)}}})
            .fight;
    Fighter& own = fight.fighters[0];
    own.charging = target.facing == field.pose(enemy).facing;
    if (in_line) own.behind = type_behind(field, id);
    const Rules& rules = field.rules();
    const Rating rating = rate(rules, fight, 0);
    Prospect prospect{.lead = rating.sum() - rate(rules, fight, 1).sum()};
    prospect.worth = 2 * prospect.lead;
    const bool floundering = field.troop(id).mounted && rating.modifiers[ordinal(Modifier::bad_going)] < 0;

    if (!in_line) {
        prospect.worth += quick_kill_worth(rules, fight);
        const int lull = player.memory.lull;
        const bool busy = (player.members & field.positions.engaged()).any();
        prospect.rash = !player.reckless && (own.general ? prospect.worth < 0 && lull < kGeneralsLull
                                                         : prospect.worth < kWorstLoneAttack && busy);
    }
    prospect.hopeless = !player.desperate && (!fights_hand_to_hand(field, id) ||
                                              (floundering && prospect.lead < 0 && !player.reckless));
    return prospect;
}

int lead_in_line(const Player& player, int id, int enemy) {
    const Battlefield& field = player.field;
    const Pose& target = field.pose(enemy);
    const Pose at = contact_pose(target, field.pose(id).facing, field.pose(id).depth());
    if (at.facing != opposite(target.facing) ||
        (field.positions.touching(enemy) & field.board->friends_of(id)).any())
        return assess(player, id, at, enemy, true).lead;
    const std::array places{middle(at.box), middle(target.box)};
    const std::array uphill = field.ground().uphill(places);
    Fight fight{.fighters = {fighter_at(field, id, places[0], uphill[0]),
                             fighter_at(field, enemy, places[1], uphill[1])}};
    fight.fighters[0].behind = type_behind(field, id);
    fight.fighters[1].behind = type_behind(field, enemy);
    return rate(field.rules(), fight, 0).sum() - rate(field.rules(), fight, 1).sum();
}

bool is_hopeless(const Player& player, int id, const Pose& at, int enemy) {
    const Battlefield& field = player.field;
    const bool doubtful =
        !fights_hand_to_hand(field, id) ||
        (field.board->mounted.has(id) && field.ground().bad_going_near(hull(at.box, field.box(enemy))));
    return doubtful && assess(player, id, at, enemy, true).hopeless;
}

int nearest_of(const Battlefield& field, const ElementSet& among, Box from) {
    for (int radius = 3 * kBaseWidth;; radius = std::min(3 * radius, kFar)) {
        int nearest = kNobody;
        Wide least = std::numeric_limits<Wide>::max();
        const ElementSet ring = field.near(grown(from, radius)) & among;
        for (const int id : ring) {
            const Wide apart = distance_squared(from, field.box(id));
            nearest = apart < least ? id : nearest;
            least = std::min(least, apart);
        }
        if (least <= squared(radius) || ring == among) return nearest;
    }
}

ElementSet helping_in_combat(const Player& player, const ElementSet& candidates) {
    if (player.field.positions.engaged().empty()) return {};
    return candidates.where([&](int id) { return is_helping(player, id); });
}

bool is_usefully_placed(const Player& player, int id) {
    return is_helping(player, id) || has_target(player, id);
}

ElementSet usefully_placed(const Player& player, const ElementSet& candidates) {
    const ElementSet shooters = near_targets(player.field, candidates, player.side);
    return shooters.where([&](int id) { return has_target(player, id); }) |
           helping_in_combat(player, candidates);
}

int standoff(const Player& player, const Group& group) {
    const Battlefield& field = player.field;
    const int watch = field.rules().march.distance;
    const ElementSet shooters = field.board->shooters - field.spent;
    int distance = watch;
    for (const int id : group.members& shooters) distance = std::min(distance, field.troop(id).range);
    if ((group.members - shooters).empty()) return distance;

    distance = std::min(watch, group.move);
    // It waits beyond bowshot; artillery outranges any wait.
    for (const int enemy : player.enemies_near(group.bounds, watch) & shooters) {
        const int range = field.troop(enemy).range;
        if (range >= distance && range < watch && within(group.bounds, field.box(enemy), watch))
            distance = range + 1;
    }
    return distance;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
