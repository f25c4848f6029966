// Which fights are worth having, and which element should have them.
#include <limits>

#include "core/dba/doctrine/player.hpp"
#include "core/dba/engagement.hpp"

namespace aleator::dba {
namespace {

// Scores of single moves, in the units of `Prospect::worth`, where a point of lead is 2.
constexpr int kQuickKill = 3;
constexpr int kFlankScore = 20;
constexpr int kAttackScore = 6;
constexpr int kOverlapScore = 8;
constexpr int kGeneralsCaution = 3;
// How many paces further an element will go for each point of worth, and for a flank.
constexpr int kPacesPerWorth = 15;
constexpr int kPacesForFlank = 60;

bool fights_hand_to_hand(const Field& field, int id) { return field.unit(id).type != TroopType::art; }

int friend_behind(const Field& field, int id) {
    for (const int other : field.positions.joined(id)) {
        if (directly_behind(field.pose(other), field.pose(id))) return other;
    }
    return kNobody;
}

bool is_overlapping(const Player& player, int id) {
    const Field& field = player.field;
    return (field.positions.touching(id) & player.enemies & field.positions.engaged()).any_of([&](int enemy) {
        return overlapped_flank(field, id, field.pose(enemy)) ||
               front_touches(field.pose(id), field.box(enemy));
    });
}

bool is_supporting(const Field& field, int id) {
    return (field.positions.joined(id) & field.positions.engaged()).any_of([&](int front) {
        const int foe = field.positions.foe(front);
        const Fighter fighter{.type = field.unit(front).type, .behind = field.unit(id).type};
        return foe != kNobody && directly_behind(field.pose(id), field.pose(front)) &&
               rear_support(field.rules(), fighter, field.unit(foe).type) > 0;
    });
}

bool has_target(const Player& player, int id) {
    const Field& field = player.field;
    if (!field.board->shooters.has(id) || field.spent.has(id)) return false;
    if (player.reckless && fights_hand_to_hand(field, id)) return false;
    return (possible_targets(field, id) & player.enemies).any_of([&](int e) {
        return can_shoot(field, id, e);
    });
}

/// A place from which to fight an enemy, or to help against it.
struct Opening {
    enum Kind : std::uint8_t { attack, flank, overlap };

    Pose pose;
    Kind kind;
    int enemy;
};

/// Calls `visit` with each place around `enemy`, whether or not there is room there.
template <class Visit>
void for_each_opening(const Field& field, int id, int enemy, const Visit& visit) {
    const Pose& target = field.pose(enemy);
    const int depth = field.pose(id).depth();
    const bool held = field.positions.fights_to_front(enemy);
    const Pose frontal = contact_pose(target, opposite(target.facing), depth);
    if (held) {
        for (const Direction side : flanks_of(frontal.facing)) {
            visit(Opening{shifted(frontal, toward(side, kBaseWidth)), Opening::overlap, enemy});
        }
    } else {
        visit(Opening{frontal, Opening::attack, enemy});
    }
    for (const Direction facing : {left_of(target.facing), right_of(target.facing), target.facing}) {
        visit(Opening{contact_pose(target, facing, depth), held ? Opening::flank : Opening::attack, enemy});
    }
}

/// Stepping into an overlap in front of another enemy is an attack on that one, and is judged as such.
bool is_open(const Player& player, int id, const Opening& opening) {
    const Field& field = player.field;
    if (!field.is_free(opening.pose.box, {id})) return false;
    return opening.kind != Opening::overlap ||
           !field.positions.any_in(beyond(opening.pose.box, opening.pose.facing, 1), player.enemies);
}

bool lands_in_pit(const Player& player, int id, const Box& to) {
    const Field& field = player.field;
    if (player.reckless || !field.board->mounted.has(id)) return false;
    const MarkerSet crossed = field.board->markers_under(hull(field.box(id), to));
    return ((crossed & player.known_pits) - field.board->markers_under(field.box(id))).any();
}

struct Strike {
    Order order;
    int id;
    int enemy;
    int score;
};

/// Looks for one element's best single move.
class StrikeFinder {
  public:
    StrikeFinder(const Player& player, const StrikeLimits& limits, int id)
        : player_(player), field_(player.field), limits_(limits), id_(id) {}

    std::optional<Strike> find(const ElementSet& enemies) {
        for (const int enemy : enemies) {
            for_each_opening(field_, id_, enemy, [&](const Opening& opening) { consider(opening); });
        }
        return best_;
    }

  private:
    std::optional<Order> order_for(const Opening& opening) const {
        if (opening.kind == Opening::flank && field_.positions.touching(id_).has(opening.enemy) &&
            overlapped_flank(field_, id_, field_.pose(opening.enemy)) == opposite(opening.pose.facing)) {
            return Order::onto_flank(id_, opening.pose.facing);
        }
        const int slide = opening.kind == Opening::overlap ? 0 : field_.rules().slide;
        if (corner_travel(field_.pose(id_), opening.pose, slide) > squared(field_.troop(id_).move)) {
            return std::nullopt;
        }
        return Order::single(id_, opening.pose);
    }

    std::optional<int> score(const Opening& opening) {
        if (opening.kind == Opening::flank)
            return is_pinned(field_, opening.enemy) ? kOverlapScore : kFlankScore;
        if (!placed_) placed_ = usefully_placed(player_, {id_}).any();
        if (*placed_) return std::nullopt;
        if (opening.kind == Opening::overlap) return kOverlapScore;
        const Prospect prospect = assess(player_, id_, opening.pose, opening.enemy, false);
        if (prospect.hopeless || prospect.lead < player_.doctrine.min_lead) return std::nullopt;
        return kAttackScore + prospect.worth;
    }

    void consider(const Opening& opening) {
        if (limits_.flanks_only && opening.kind != Opening::flank) return;
        const std::optional<Order> order = order_for(opening);
        if (!order || !is_open(player_, id_, opening) || lands_in_pit(player_, id_, opening.pose.box)) return;
        const Point from_post = middle(opening.pose.box) - middle(field_.unit(id_).start.box);
        if (limits_.leash && length_squared(from_post) > squared(*limits_.leash)) return;
        std::optional<int> points = score(opening);
        if (points && field_.unit(id_).general) *points -= kGeneralsCaution;
        if (points && (!best_ || *points > best_->score) && is_legal(field_, *order)) {
            best_ = Strike{*order, id_, opening.enemy, *points};
        }
    }

    const Player& player_;
    const Field& field_;
    const StrikeLimits& limits_;
    int id_;
    std::optional<bool> placed_;
    std::optional<Strike> best_;
};

/// Looks for the opening that one element should make for, however far away.
class Search {
  public:
    Search(const Player& player, int id) : player_(player), field_(player.field), id_(id) {}

    std::optional<Opening> find() {
        const Box& box = field_.box(id_);
        // Inside a zone of control there is only one enemy that it may go for.
        for (const int enemy : player_.enemies_near(box, field_.rules().zone_of_control)) {
            if (!overlaps(box, zone_of_control(field_, enemy))) continue;
            pinned_ = true;
            const Pose& target = field_.pose(enemy);
            consider({contact_pose(target, opposite(target.facing), field_.pose(id_).depth()),
                      Opening::attack, enemy});
        }
        if (pinned_) return best_;
        ElementSet unseen = player_.enemies;
        for (int radius = 2 * kBaseWidth; unseen.any() && !best_; radius *= 2) {
            const auto within = [&](int e) {
                return distance_squared(box, field_.box(e)) <= squared(radius);
            };
            const ElementSet ring = (field_.near(grown(box, radius)) & unseen).where(within);
            unseen -= ring;
            for (const int enemy : ring) {
                for_each_opening(field_, id_, enemy, [&](const Opening& opening) { consider(opening); });
            }
        }
        return best_;
    }

    bool pinned() const { return pinned_; }
    const Prospect& prospect() const { return prospect_; }

  private:
    static constexpr int kBestBonus = 8 * kPacesPerWorth;

    void consider(const Opening& opening) {
        const Pose& target = field_.pose(opening.enemy);
        const Segment way{middle(field_.box(id_)), middle(opening.pose.box)};
        int cost = length(way.to - way.from);
        // A side of the enemy that is turned away is further than it looks.
        if (gap(field_.box(id_), target.box, opening.pose.facing) < 0) cost += 2 * kBaseWidth;
        if (player_.claimed[ordinal(opening.pose.facing)].has(opening.enemy)) cost += 2 * kBaseWidth;
        const bool frontal = opening.pose.facing == opposite(target.facing);
        if (!frontal && player_.doctrine.name == DoctrineName::flank) cost -= 2 * kBaseWidth;
        if (cost - kBestBonus >= cost_ || !is_open(player_, id_, opening)) return;

        Prospect prospect{.lead = player_.doctrine.min_lead};
        if (opening.kind == Opening::attack)
            prospect = assess(player_, id_, opening.pose, opening.enemy, false);
        cost -= opening.kind == Opening::flank ? kPacesForFlank
                                               : std::clamp(prospect.worth, -8, 8) * kPacesPerWorth;
        if (lands_in_pit(player_, id_, opening.pose.box)) cost += kBaseWidth;
        if (prospect.hopeless || cost >= cost_) return;
        cost_ = cost;
        best_ = opening;
        prospect_ = prospect;
    }

    const Player& player_;
    const Field& field_;
    int id_;
    bool pinned_ = false;
    int cost_ = std::numeric_limits<int>::max();
    std::optional<Opening> best_;
    Prospect prospect_;
};

/// Comes up to `distance` from the enemy, and faces it.
bool close_up(Player& player, int id, int enemy, int distance) {
    const Field& field = player.field;
    const Pose& pose = field.pose(id);
    const Direction facing = heading_of(middle(field.box(enemy)) - middle(pose.box), pose.facing);
    const int spare = square_root(distance_squared(pose.box, field.box(enemy))) - distance;
    const bool in_lane = gap_across(pose.box, field.box(enemy), facing) < 0;
    if (spare <= 0 && facing == pose.facing && (in_lane || !field.board->shooters.has(id))) return false;
    const int range = std::min(distance, std::max(gap(pose.box, field.box(enemy), facing), 1));
    const Pose goal = shifted(contact_pose(field.pose(enemy), facing, pose.depth()), toward(facing, -range));
    if (field.board->shooters.has(id)) return step_toward(player, id, goal);
    return step_toward(player, id, goal, std::max(spare, 0));
}

}  // namespace

Prospect assess(const Player& player, int id, const Pose& at, int enemy, bool in_line) {
    const Field& field = player.field;
    const Pose target = contact_pose(at, opposite(at.facing), field.pose(enemy).depth());
    Fight fight{FightKind::close_combat,
                {stance(field, id, at, in_line ? ElementSet{} : field.near(at.box), enemy, target).fighter,
                 stance(field, enemy, target, field.near(target.box), id, at).fighter}};
    Fighter& own = fight.fighters[0];
    own.charging = target.facing == field.pose(enemy).facing;
    if (const int behind = in_line ? friend_behind(field, id) : kNobody; behind != kNobody) {
        own.behind = field.unit(behind).type;
    }
    const Rules& rules = field.rules();
    const Rating rating = rate(rules, fight, 0);
    Prospect prospect{.lead = rating.sum() - rate(rules, fight, 1).sum()};
    prospect.worth = 2 * prospect.lead;
    if (judge(rules, fight, {4, 3}).outcome == Outcome::destroyed) prospect.worth += kQuickKill;
    if (judge(rules, fight, {3, 4}).outcome == Outcome::destroyed) prospect.worth -= kQuickKill;
    const bool floundering = field.troop(id).mounted && rating.modifiers[ordinal(Modifier::bad_going)] < 0;
    prospect.hopeless =
        !fights_hand_to_hand(field, id) || (floundering && prospect.lead < 0 && !player.reckless);
    return prospect;
}

int nearest_enemy(const Player& player, const Box& from) {
    const Field& field = player.field;
    int nearest = kNobody;
    Wide least = std::numeric_limits<Wide>::max();
    for (int radius = 2 * kBaseWidth;; radius *= 2) {
        const ElementSet ring = player.enemies_near(from, radius);
        for (const int enemy : ring) {
            const Wide apart = distance_squared(from, field.box(enemy));
            if (apart < least) nearest = enemy;
            least = std::min(least, apart);
        }
        if (least <= squared(radius) || ring == player.enemies) return nearest;
    }
}

ElementSet helping_in_combat(const Player& player, const ElementSet& candidates) {
    const Field& field = player.field;
    return candidates.where([&](int id) {
        return (field.positions.touching(id) & field.positions.engaged()).any() &&
               (is_overlapping(player, id) || is_supporting(field, id));
    });
}

ElementSet usefully_placed(const Player& player, const ElementSet& candidates) {
    const auto shooting = [&](int id) { return has_target(player, id); };
    return (candidates & player.field.board->shooters).where(shooting) |
           helping_in_combat(player, candidates);
}

int standoff(const Player& player, const ElementSet& group, const Box& bounds) {
    const Field& field = player.field;
    const int watch = field.rules().march.distance;
    const ElementSet shooters = field.board->shooters - field.spent;
    int distance = watch;
    if ((group & shooters).any()) {
        for (const int id : group& shooters) distance = std::min(distance, field.troop(id).range);
        return distance;
    }
    for (const int id : group) distance = std::min(distance, field.troop(id).move);
    // It waits beyond bowshot; artillery outranges any wait.
    for (const int enemy : player.enemies_near(bounds, watch) & shooters) {
        const int range = field.troop(enemy).range;
        if (range < watch && distance_squared(bounds, field.box(enemy)) <= squared(watch)) {
            distance = std::max(distance, range + 1);
        }
    }
    return distance;
}

void strike(Player& player, const StrikeLimits& limits) {
    const Field& field = player.field;
    const ElementSet targets =
        limits.flanks_only ? player.enemies & field.positions.engaged() : player.enemies;
    if (targets.empty() || !player.has_pips()) return;
    const auto in_reach = [&](int id) {
        return player.enemies_near(field.box(id), field.troop(id).move) & targets;
    };
    SideList<Strike> strikes;
    const auto look = [&](int id) {
        const ElementSet enemies = in_reach(id);
        if (enemies.empty() || !fights_hand_to_hand(field, id)) return;
        if (const auto found = StrikeFinder(player, limits, id).find(enemies)) strikes.push_back(*found);
    };
    for (const int id : player.unmoved()) look(id);

    while (player.has_pips() && !strikes.empty()) {
        Strike* const best = std::ranges::max_element(strikes, {}, &Strike::score);
        const Strike chosen = *best;
        strikes.erase(best);
        if (!player.order(chosen.order) || !player.has_pips()) continue;
        // Only the chances around that enemy have changed.
        const ElementSet affected = player.unmoved().where([&](int id) {
            return distance_squared(field.box(id), field.box(chosen.enemy)) <= squared(field.troop(id).move);
        });
        for (int i = strikes.size() - 1; i >= 0; --i) {
            if (affected.has(strikes[i].id)) strikes.erase(&strikes[i]);
        }
        for (const int id : affected) look(id);
    }
}

bool seek(Player& player, int id) {
    const Field& field = player.field;
    const Box& box = field.box(id);
    if (player.enemies.empty()) return false;
    const bool shoots = field.board->shooters.has(id) && !field.spent.has(id) && !player.reckless;
    if (shoots || !fights_hand_to_hand(field, id)) {
        Player choosy = player;
        choosy.enemies -= field.positions.engaged();
        const int mark = nearest_enemy(choosy, box);
        const bool in_range = mark != kNobody && range_to(field, id, mark);
        if (mark != kNobody && !in_range) return close_up(player, id, mark, field.troop(id).range);
        if (!fights_hand_to_hand(field, id)) return false;
    }
    Search search(player, id);
    const std::optional<Opening> opening = search.find();
    if (!opening) {
        return !search.pinned() &&
               close_up(player, id, nearest_enemy(player, box), standoff(player, {id}, box));
    }
    if (!player.committed && search.prospect().lead < player.doctrine.min_lead) {
        return close_up(player, id, nearest_enemy(player, box), standoff(player, {id}, box));
    }
    player.claimed[ordinal(opening->pose.facing)].add(opening->enemy);
    return step_toward(player, id, opening->pose);
}

}  // namespace aleator::dba
