// Which fights are worth having, and which element should have them.
#include <limits>

#include "core/dba/doctrine/player.hpp"
#include "core/dba/engagement.hpp"

namespace aleator::dba {
namespace {

// Scores of single moves, in the units of `Prospect::worth`, where a point of lead is 2.

constexpr int kFlankScore = 20;
constexpr int kAttackScore = 6;
constexpr int kOverlapScore = 8;
constexpr int kGeneralsCaution = 3;
constexpr int kWorstLoneAttack = -2;
/// Bounds without a fight before a general will start one alone at worse than even.
constexpr int kGeneralsLull = 3;
// How many paces further an element will go for each point of worth, and for a flank.
constexpr int kPacesPerWorth = 15;
constexpr int kPacesForFlank = 60;

bool fights_hand_to_hand(const Field& field, int id) { return field.unit(id).type != TroopType::art; }

std::optional<TroopType> type_behind(const Field& field, int id) {
    if (field.troop(id).rear_support == 0 && field.troop(id).skirmisher_support == 0) return std::nullopt;
    for (const int other : field.positions.joined(id)) {
        if (directly_behind(field.pose(other), field.pose(id))) return field.unit(other).type;
    }
    return std::nullopt;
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
    return (Arc(field, id).candidates(field) & player.enemies).any_of([&](int e) {
        return can_shoot(field, id, e);
    });
}

bool is_helping(const Player& player, int id) {
    const Positions& positions = player.field.positions;
    return (positions.touching(id) & positions.engaged()).any() &&
           (is_overlapping(player, id) || is_supporting(player.field, id));
}

bool is_usefully_placed(const Player& player, int id) {
    return is_helping(player, id) || has_target(player, id);
}

/// A place from which to fight an enemy, or to help against it.
struct Opening {
    enum Kind : std::uint8_t { attack, flank, overlap };

    Pose pose;
    Kind kind;
    int enemy;
};

/// Calls `visit` with each place around `enemy` that is worth a look. One that is free to turn is approached
/// only on the sides that it shows.
template <class Visit>
void for_each_opening(const Field& field, int id, int enemy, const Visit& visit) {
    const Pose& own = field.pose(id);
    const Pose& target = field.pose(enemy);
    const Direction head_on = opposite(target.facing);
    if (!field.positions.fights_to_front(enemy)) {
        for (const Direction facing : {head_on, left_of(head_on), right_of(head_on), target.facing}) {
            if (gap(own.box, target.box, facing) < 0) continue;
            visit(Opening{contact_pose(target, facing, own.depth()), Opening::attack, enemy});
        }
        return;
    }
    const Pose frontal = contact_pose(target, head_on, own.depth());
    for (const Direction side : flanks_of(head_on)) {
        visit(Opening{shifted(frontal, side, kBaseWidth), Opening::overlap, enemy});
        visit(Opening{contact_pose(target, side, own.depth()), Opening::flank, enemy});
    }
    visit(Opening{contact_pose(target, target.facing, own.depth()), Opening::flank, enemy});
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
    if (player.reckless || !field.board->mounted.has(id) || player.known_pits.empty()) return false;
    return meets_known_pit(player, field.box(id), hull(field.box(id), to));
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
        : player_(player),
          field_(player.field),
          limits_(limits),
          id_(id),
          flanks_only_(limits.flanks_only || is_usefully_placed(player, id)),
          reach_(
              grown(field_.box(id), field_.unit(id).move + field_.rules().slide + field_.pose(id).depth())) {}

    /// Few strikes prove illegal, so only a `wary` search checks.
    std::optional<Strike> find(const ElementSet& enemies, bool wary) {
        wary_ = wary;
        for (const int enemy : flanks_only_ ? enemies& field_.positions.engaged() : enemies) {
            for_each_opening(field_, id_, enemy, [&](const Opening& opening) { consider(opening); });
        }
        return best_;
    }

  private:
    bool turns_onto_flank(const Opening& opening) const {
        return opening.kind == Opening::flank && field_.positions.touching(id_).has(opening.enemy) &&
               overlapped_flank(field_, id_, field_.pose(opening.enemy)) == opposite(opening.pose.facing);
    }

    bool in_reach(const Opening& opening) const {
        const int slide = opening.kind == Opening::overlap ? 0 : field_.rules().slide;
        return contains(reach_, opening.pose.box) &&
               corner_travel(field_.pose(id_), opening.pose, slide) <= squared(field_.unit(id_).move);
    }

    bool on_leash(const Opening& opening) const {
        return !limits_.leash ||
               within(centre(opening.pose.box), centre(field_.unit(id_).start.box), *limits_.leash);
    }

    std::optional<int> score(const Opening& opening) const {
        if (opening.kind == Opening::flank)
            return is_pinned(field_, opening.enemy) ? kOverlapScore : kFlankScore;
        if (opening.kind == Opening::overlap) return kOverlapScore;
        const Prospect prospect = assess(player_, id_, opening.pose, opening.enemy, false);
        if (prospect.hopeless || prospect.rash || prospect.lead < player_.doctrine.min_lead)
            return std::nullopt;
        return kAttackScore + prospect.worth;
    }

    void consider(const Opening& opening) {
        if ((flanks_only_ && opening.kind != Opening::flank) || !on_leash(opening)) return;
        const bool turning = turns_onto_flank(opening);
        if (!turning && !in_reach(opening)) return;
        if (!is_open(player_, id_, opening) || lands_in_pit(player_, id_, opening.pose.box)) return;
        std::optional<int> points = score(opening);
        if (points && field_.unit(id_).general) *points -= kGeneralsCaution;
        if (!points || (best_ && *points <= best_->score)) return;
        const Order order =
            turning ? Order::onto_flank(id_, opening.pose.facing) : Order::single(id_, opening.pose);
        if (!wary_ || is_legal(field_, order)) best_ = Strike{order, id_, opening.enemy, *points};
    }

    const Player& player_;
    const Field& field_;
    const StrikeLimits& limits_;
    int id_;
    bool wary_ = false;
    bool flanks_only_;
    Box reach_;  ///< Every place that it could end in lies inside this.
    std::optional<Strike> best_;
};

ElementSet enemies_in_reach(const Player& player, int id, const StrikeLimits& limits) {
    const Field& field = player.field;
    const int move = field.unit(id).move;
    Box reach = grown(field.box(id), move);
    if (limits.leash) reach = common(reach, grown(field.unit(id).start.box, *limits.leash + kBaseWidth / 2));
    return (field.near(reach) & player.enemies).where([&](int enemy) {
        return touches(reach, field.box(enemy)) && within(field.box(id), field.box(enemy), move);
    });
}

/// The worth of an attack at a glance: the two types, a general, and neighbours that would overlap it.
int rough_worth(const Field& field, int id, int enemy, bool frontal) {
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
    const Field& field_;
    int id_;
    int nearest_ = kNobody;
    int cost_ = std::numeric_limits<int>::max();
    std::optional<Opening> best_;
};

/// Directly behind a friend that is only pausing on its way, it is where it should be.
bool is_in_reserve(const Player& player, int id) {
    const Field& field = player.field;
    const ElementSet pausing = field.positions.joined(id) & player.members & (field.unhorsed | field.moved);
    return pausing.any_of([&](int front) { return directly_behind(field.pose(id), field.pose(front)); });
}

/// Comes up to `distance` from the enemy, and faces it.
bool close_up(Player& player, int id, int enemy, int distance) {
    const Field& field = player.field;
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

Prospect assess(const Player& player, int id, const Pose& at, int enemy, bool in_line) {
    const Field& field = player.field;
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
    prospect.hopeless =
        !fights_hand_to_hand(field, id) || (floundering && prospect.lead < 0 && !player.reckless);
    return prospect;
}

bool is_hopeless(const Player& player, int id, const Pose& at, int enemy) {
    const Field& field = player.field;
    const bool doubtful =
        !fights_hand_to_hand(field, id) ||
        (field.board->mounted.has(id) && field.ground().bad_going_near(hull(at.box, field.box(enemy))));
    return doubtful && assess(player, id, at, enemy, true).hopeless;
}

int nearest_of(const Field& field, const ElementSet& among, Box from) {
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

ElementSet usefully_placed(const Player& player, const ElementSet& candidates) {
    const ElementSet shooters = near_targets(player.field, candidates, player.side);
    return shooters.where([&](int id) { return has_target(player, id); }) |
           helping_in_combat(player, candidates);
}

int standoff(const Player& player, const Group& group) {
    const Field& field = player.field;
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

void strike(Player& player, const StrikeLimits& limits) {
    const Field& field = player.field;
    const ElementSet lures = limits.leash ? player.enemies : player.enemies & field.positions.engaged();
    if (lures.empty() || !player.has_pips()) return;
    SideList<Strike> strikes;
    const auto look = [&](int id, bool wary = false) {
        const ElementSet enemies = enemies_in_reach(player, id, limits);
        if ((enemies & lures).empty() || !fights_hand_to_hand(field, id)) return;
        if (const auto found = StrikeFinder(player, limits, id).find(enemies, wary))
            strikes.push_back(*found);
    };
    ElementSet poised =
        field.positions.near_any(player.unmoved(), player.side, lures, field.board->longest_move);
    if (limits.leash)
        poised &= player.near_enemy(poised, *limits.leash + kBaseWidth / 2) | field.positions.astray();
    for (const int id : poised) look(id);

    while (player.has_pips() && !strikes.empty()) {
        Strike* const best = std::ranges::max_element(strikes, {}, &Strike::score);
        const Strike chosen = *best;
        strikes.erase(best);
        if (!player.order(chosen.order)) {
            look(chosen.id, true);
            continue;
        }
        if (!player.has_pips()) return;
        // Only the chances around that enemy have changed.
        const Box focus = field.box(chosen.enemy);
        const ElementSet affected =
            (field.near(grown(focus, field.board->longest_move)) & player.unmoved()).where([&](int id) {
                return within(field.box(id), focus, field.unit(id).move);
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
    if (player.enemies.empty() || is_in_reserve(player, id)) return false;
    const bool shoots = field.board->shooters.has(id) && !field.spent.has(id) && !player.reckless;
    if (field.spent.has(id) && !fights_hand_to_hand(field, id)) return false;
    if (shoots || !fights_hand_to_hand(field, id)) {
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

}  // namespace aleator::dba
