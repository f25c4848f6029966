// Single moves straight into flanks, overlaps and good fights.
#include "core/dba/engagement.hpp"
#include "core/dba/players/openings.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

// Scores of single moves, in the units of `Prospect::worth`, where a point of lead is 2.

constexpr int kFlankScore = 20;
constexpr int kAttackScore = 6;
constexpr int kOverlapScore = 8;
constexpr int kGeneralsCaution = 3;

struct Strike {
    Order order;
    int id;
    int enemy;
    int score;
    int legal_at;  ///< It was found to be legal with this many PIPs left, or -1 if it was not checked.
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
               within(centre(opening.pose.box), centre(player_.post(id_).box), *limits_.leash);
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

    /// Most places are taken by one of the enemy's neighbours, which is quicker to see than anything else.
    bool is_crowded(const Opening& opening) const {
        return field_.positions.touching(opening.enemy).any_of([&](int other) {
            return overlaps(opening.pose.box, field_.box(other)) && other != id_;
        });
    }

    bool is_cut_off(const Opening& opening) const {
        const Segment way{middle(field_.box(id_)), middle(opening.pose.box)};
        return crosses(way, field_.box(opening.enemy)) ||
               field_.positions.any_across(
                   way, field_.positions.on_table() - passable_by(field_, id_) - ElementSet{id_});
    }

    [[gnu::always_inline]] void consider(const Opening& opening) {
        if (flanks_only_ && opening.kind != Opening::flank) return;
        if (opening.kind == Opening::overlap && best_ && best_->score >= kOverlapScore) return;
        if (on_leash(opening) && !is_crowded(opening)) weigh(opening);
    }

    void weigh(const Opening& opening) {
        const bool turning = turns_onto_flank(opening);
        if (!turning && (!in_reach(opening) || is_cut_off(opening))) return;
        if (!is_open(player_, id_, opening) || lands_in_pit(player_, id_, opening.pose.box)) return;
        std::optional<int> points = score(opening);
        if (points && field_.unit(id_).general) *points -= kGeneralsCaution;
        if (!points || (best_ && *points <= best_->score)) return;
        const Order order =
            turning ? Order::onto_flank(id_, opening.pose.facing) : Order::single(id_, opening.pose);
        if (!wary_ || is_legal(field_, order))
            best_ = Strike{order, id_, opening.enemy, *points, wary_ ? field_.pips : -1};
    }

    const Player& player_;
    const Battlefield& field_;
    const StrikeLimits& limits_;
    int id_;
    bool wary_ = false;
    bool flanks_only_;
    Box reach_;  ///< Every place that it could end in lies inside this.
    std::optional<Strike> best_;
};

/// None, unless one of them is among the `lures`.
ElementSet enemies_in_reach(const Player& player, int id, const StrikeLimits& limits,
                            const ElementSet& lures) {
    const Battlefield& field = player.field;
    const int move = field.unit(id).move;
    Box reach = grown(field.box(id), move);
    if (limits.leash) reach = common(reach, grown(player.post(id).box, *limits.leash + kBaseWidth / 2));
    const auto in_reach = [&](int enemy) {
        return touches(reach, field.box(enemy)) && within(field.box(id), field.box(enemy), move);
    };
    const ElementSet nearby = field.near(reach) & player.enemies;
    const ElementSet luring = (nearby & lures).where(in_reach);
    return luring.empty() || limits.flanks_only ? luring : luring | (nearby - lures).where(in_reach);
}

void forget(SideList<Strike>& strikes, ElementSet strikers) {
    for (int i = strikes.size() - 1; i >= 0; --i) {
        if (strikers.has(strikes[i].id)) strikes.erase(&strikes[i]);
    }
}

}  // namespace

void strike(Player& player, const StrikeLimits& limits) {
    const Battlefield& field = player.field;
    const ElementSet lures = limits.leash ? player.enemies : player.enemies & field.positions.engaged();
    if (lures.empty() || !player.has_pips()) return;
    SideList<Strike> strikes;
    const auto look = [&](int id, bool wary = false) {
        const ElementSet enemies = enemies_in_reach(player, id, limits, lures);
        if (enemies.empty() || !fights_hand_to_hand(field, id)) return;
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
            // If nothing has moved since it was found legal, looking again would only find it again.
            if (chosen.legal_at != field.pips) look(chosen.id, true);
            continue;
        }
        if (!player.has_pips()) return;
        // Only the chances around that enemy have changed.
        const Box focus = field.box(chosen.enemy);
        const ElementSet affected =
            (field.near(grown(focus, field.board->longest_move)) & player.unmoved()).where([&](int id) {
                return within(field.box(id), focus, field.unit(id).move);
            });
        forget(strikes, affected);
        for (const int id : affected) look(id);
    }
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
