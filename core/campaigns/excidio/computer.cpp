#include "core/campaigns/excidio/computer.hpp"

#include <limits>
#include <utility>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/planner.hpp"

namespace aleator::excidio {
namespace {

int distance_to_enemy(const State& state, int faction, Hex hex) {
    int least = std::numeric_limits<int>::max();
    for (const Army& army : state.armies) {
        if (army.faction != faction) least = std::min(least, distance(army.hex, hex));
    }
    return least;
}

/// The dearest unit that passes the test, or `kNone`. With a `sign` of -1, the cheapest.
template <class Test>
int dearest(const Setup& setup, Test is_wanted, int sign = 1) {
    int best = kNone;
    for (int unit = 0; unit < count(setup.units); ++unit) {
        if (is_wanted(unit) &&
            (best == kNone || sign * setup.units[unit].cost > sign * setup.units[best].cost))
            best = unit;
    }
    return best;
}

}  // namespace

Hex usual_destination(const Setup& setup, const State& state, int army) {
    const std::vector<Hex> open = destinations(setup, state, army);
    if (open.empty()) return kNowhere;
    const Army& mover = state.armies[army];
    return std::ranges::min(open, {}, [&](Hex hex) {
        return std::pair(distance(mover.hex, hex), -distance_to_enemy(state, mover.faction, hex));
    });
}

Units usual_removal(const Setup& setup, Pool pool, Thrift thrift) {
    Units removed = setup.no_units();
    while (thrift != Thrift::postpone || !may_postpone(setup, pool)) {
        const int unit = dearest(
            setup, [&](int each) { return may_remove(setup, pool, each); },
            thrift == Thrift::cheapest ? -1 : 1);
        if (unit == kNone) break;
        remove_one(setup, pool, unit);
        ++removed[unit];
    }
    return removed;
}

Units usual_reinstating(const Setup& setup, const State& state, int army) {
    const Pool& pool = state.armies[army].pool;
    Units units = setup.no_units();
    for (int saved = std::min(-pool.depletion, room_in(setup, state, army));;) {
        const int unit = dearest(setup, [&](int each) {
            return units[each] < pool.lost[each] && setup.units[each].cost <= saved;
        });
        if (unit == kNone) return units;
        ++units[unit];
        saved -= setup.units[unit].cost;
    }
}

Computer::Computer(const Setup& setup, const State& state, int faction, Dice& dice)
    : setup_(setup),
      state_(state),
      faction_(faction),
      dice_(dice),
      temperament_(setup.factions[faction].temperament),
      leads_(leaders(state) == only(faction)) {
    for (int army = 0; army < count(state.armies); ++army) {
        if (state.faction_of(army) == faction) armies_.push_back(army);
    }
}

/// Mostly those nearest to the other factions' homes, where the points are to be won.
void Computer::pick_starts(std::vector<int>& starts) {
    const std::vector<Structure>& structures = setup_.map.structures();
    std::vector<std::pair<int, int>> ranked;
    for (const int start : setup_.factions[faction_].starts) {
        int nearest = 2 * kColumn;
        for (int other = 0; other < count(structures); ++other) {
            if (state_.is_hostile(other, faction_))
                nearest = std::min(nearest, distance(structures[start].hex, structures[other].hex));
        }
        ranked.emplace_back(is_random() ? pick(100) : nearest + pick(8), start);
    }
    std::ranges::sort(ranked);
    for (int at = 0; const int army : armies_) starts[army] = ranked[at++].second;
}

/// A variation on the faction's usual army, with the last points spent on whatever fits.
Units Computer::pick_pool() {
    const Faction& faction = setup_.factions[faction_];
    Units mix = setup_.no_units();
    Units any = setup_.no_units();
    for (const int unit : faction.list) {
        mix[unit] = is_random() ? pick(6) : faction.mix[unit] * (3 + pick(3));
        any[unit] = 1;
    }
    const int points = setup_.rules.pool;
    const Units pool = setup_.fill(setup_.fill(setup_.no_units(), mix, points, false), any, points, false);
    return setup_.worth(pool) >= setup_.rules.least_pool
               ? pool
               : setup_.fill(setup_.no_units(), faction.mix, points, false);
}

void Computer::plan_marches(std::vector<March>& marches) {
    if (is_random()) {
        const Going going(setup_, state_, faction_);
        for (const int army : armies_) marches[army] = wander(going, state_.armies[army].hex);
        return;
    }
    Planner planner(setup_, state_, faction_, leads_, is_spoiling());
    for (const int army : armies_) marches[army] = planner.plan(army, dice_.roll(100));
}

March Computer::wander(const Going& going, Hex hex) {
    March march;
    for (int left = 2 * setup_.rules.movement;;) {
        const int hour = kHours[pick(count(kHours))];
        const int cost = going.cost(neighbour(hex, hour));
        left -= cost == 0 ? kPause : cost;
        if (left < 0) return march;
        march.push_back(cost == 0 ? kStandStill : hour);
        if (cost != 0) hex = neighbour(hex, hour);
    }
}

void Computer::pick_destinations(std::vector<Hex>& hexes) {
    const bool may_stay = state_.phase == Phase::retreats;
    for (const int army : armies_) {
        hexes[army] = kNowhere;
        if (may_stay && !is_random() && !would_retreat(army)) continue;
        const std::vector<Hex> open = destinations(setup_, state_, army);
        if (open.empty() || (may_stay && is_random() && pick(2) == 0)) continue;
        hexes[army] = is_random() ? open[pick(count(open))] : best_destination(army, open);
    }
}

/// A retreat costs two points against the enemy, so it takes long odds, or the risk of an end while behind.
bool Computer::would_retreat(int army) const {
    constexpr int kLongOdds = 150;
    int fights = 0;
    int edge = 0;
    for (const Engagement& engagement : state_.engagements) {
        for (const Side side : kSides) {
            if (engagement.armies[side] != army) continue;
            ++fights;
            edge += engagement.support[side] - engagement.support[enemy_of(side)];
        }
    }
    if (fights == 0 || is_spoiling()) return false;
    const VictoryPoints& points = setup_.rules.points;
    const int behind = std::ranges::max(state_.scores) - state_.scores[faction_];
    const bool would_end_behind =
        stamina(setup_, state_.armies[army]) < 0 && behind > fights * (points.won - points.lost);
    return would_end_behind || edge <= -kLongOdds * fights;
}

/// A fresh army stays near the enemy, under its own walls. A worn one goes where it can recover.
Hex Computer::best_destination(int army, const std::vector<Hex>& open) const {
    if (is_spoiling() || stamina(setup_, state_.armies[army]) >= kWorn) {
        return std::ranges::min(open, {}, [&](Hex hex) {
            return 20 * distance_to_enemy(state_, faction_, hex) - support_at(setup_, state_, faction_, hex);
        });
    }
    const Supply supply(setup_, state_, faction_);
    return std::ranges::max(open, {}, [&](Hex hex) {
        return 2 * supply.recovery_at(hex) + distance_to_enemy(state_, faction_, hex);
    });
}

/// Postponing keeps the pool large, and so puts off the end.
Units Computer::pick_removal(int army) {
    const Pool& pool = state_.armies[army].pool;
    if (is_random()) return usual_removal(setup_, pool, static_cast<Thrift>(pick(count(kNames<Thrift>))));
    return usual_removal(setup_, pool, is_spoiling() ? Thrift::dearest : Thrift::postpone);
}

/// Sends up to `points`, the dearest units first.
void Computer::give(int from, int to, int points, State& after) const {
    Transfer transfer{from, to, setup_.no_units()};
    const Units& stock = after.armies[from].pool.units;
    for (points = std::min(points, room_in(setup_, after, to));;) {
        const int unit = dearest(setup_, [&](int each) {
            return transfer.units[each] < stock[each] && setup_.units[each].cost <= points;
        });
        if (unit == kNone) break;
        ++transfer.units[unit];
        points -= setup_.units[unit].cost;
    }
    if (setup_.worth(transfer.units) > 0) send(after, {transfer});
}

/// The strongest army helps the weakest. A spoiler strips the weakest instead, if that ends the campaign.
std::vector<Transfer> Computer::pick_transfers() {
    if (armies_.size() < 2 || is_random()) return {};
    const auto strength = [&](int army) { return stamina(setup_, state_.armies[army]); };
    const auto [weakest, strongest] = std::ranges::minmax(armies_, {}, strength);
    State after = state_;
    if (is_spoiling()) {
        for (const int army : armies_) {
            if (army != weakest) give(weakest, army, setup_.rules.pool, after);
        }
        return is_spent(setup_, after.armies[weakest]) ? after.transfers : std::vector<Transfer>{};
    }
    if (strength(weakest) < 2 * kWorn && strength(strongest) > 2 * kWorn) {
        const int spare = setup_.worth(state_.armies[strongest].pool.units) - setup_.rules.least_pool;
        give(strongest, weakest, std::min(spare, (strength(strongest) - std::max(0, strength(weakest))) / 2),
             after);
    }
    return after.transfers;
}

}  // namespace aleator::excidio
