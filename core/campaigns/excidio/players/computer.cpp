#include "core/campaigns/excidio/players/computer.hpp"

#include <limits>
#include <utility>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/round.hpp"

namespace aleator::excidio {
namespace {

int distance_to_enemy(const State& state, int faction, Hex hex) {
    int least = std::numeric_limits<int>::max();
    for (const Army& army : state.armies) {
        if (army.faction != faction) least = std::min(least, distance(army.hex, hex));
    }
    return least;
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

Units usual_removal(const Setup& setup, Pool pool, Removal way) {
    Units removed = setup.no_units();
    while (way != Removal::postpone || !may_postpone(setup, pool)) {
        const int unit = dearest(
            setup, [&](int each) { return may_remove(setup, pool, each); },
            way == Removal::cheapest ? -1 : 1);
        if (unit == kNone) break;
        remove_one(setup, pool, unit);
        ++removed[unit];
    }
    return removed;
}

Units usual_reinstating(const Setup& setup, const State& state, int army) {
    const Pool& pool = state.armies[army].pool;
    Units units = setup.no_units();
    for (int saved = savings(setup, state, army);;) {
        const int unit = dearest(setup, [&](int each) {
            return units[each] < pool.lost[each] && setup.units[each].cost <= saved;
        });
        if (unit == kNone) return units;
        ++units[unit];
        saved -= setup.units[unit].cost;
    }
}

Computer::Computer(const Setup& setup, const State& state, std::vector<int> armies, Dice& dice,
                   std::optional<Style> style)
    : setup_(setup),
      state_(state),
      armies_(std::move(armies)),
      faction_(state.faction_of(armies_.front())),
      dice_(dice),
      style_(style.value_or(Style{setup.factions[faction_].temperament})),
      leads_(leaders(state) == only(faction_)) {}

Action Computer::decide(Ask ask) {
    if (ask == Ask::marches) return plan_marches();
    if (ask == Ask::retreats) return pick_destinations(Verb::retreat);
    if (ask == Ask::withdrawals) return pick_destinations(Verb::fall_back);
    return ask == Ask::pools ? adjust_pools() : Action{};
}

/// It mostly takes those nearest to the other factions' homes, where the points are to be won.
Action Computer::pick_starts() {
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
    Action orders;
    for (int at = 0; const int army : armies_) orders.push_back({Verb::start, army, ranked[at++].second});
    return orders;
}

/// Each is a variation on the faction's usual army.
Action Computer::pick_pools() {
    const Faction& faction = setup_.factions[faction_];
    Action orders;
    for (const int army : armies_) {
        Units mix = setup_.no_units();
        for (const int unit : faction.list)
            mix[unit] = is_random() ? pick(6) : faction.mix[unit] * (3 + pick(3));
        const Units pool = setup_.first_pool(faction_, mix);
        if (setup_.worth(pool) >= setup_.rules.least_pool)
            orders.push_back({.verb = Verb::pool, .army = army, .units = pool});
    }
    return orders;
}

Action Computer::plan_marches() {
    Action orders;
    orders.reserve(armies_.size());
    for (const int army : armies_) orders.push_back({Verb::march, army});
    if (is_random()) {
        const Going going(setup_, state_, faction_);
        for (Order& order : orders) order.moves = wander(going, state_.armies[order.army].hex);
    } else {
        Planner planner(setup_, state_, faction_, leads_, is_spoiling(), style_.zeal);
        for (Order& order : orders) order.moves = planner.plan(order.army, dice_.roll(100));
    }
    return orders;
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

Action Computer::pick_destinations(Verb verb) {
    const bool may_stay = verb == Verb::retreat;
    Action orders;
    for (const int army : armies_) {
        if (may_stay && !is_random() && !would_retreat(army)) continue;
        const std::vector<Hex> open = destinations(setup_, state_, army);
        if (open.empty() || (may_stay && is_random() && pick(2) == 0)) continue;
        orders.push_back({.verb = verb,
                          .army = army,
                          .hex = is_random() ? open[pick(count(open))] : best_destination(army, open)});
    }
    return orders;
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
Action Computer::adjust_pools() {
    Action orders;
    for (const int army : armies_) {
        Removal way = is_spoiling() ? Removal::dearest : Removal::postpone;
        if (is_random()) way = static_cast<Removal>(pick(count(kNames<Removal>)));
        orders.push_back({.verb = Verb::remove,
                          .army = army,
                          .units = usual_removal(setup_, state_.armies[army].pool, way)});
        orders.push_back(
            {.verb = Verb::reinstate, .army = army, .units = usual_reinstating(setup_, state_, army)});
    }
    if (armies_.size() > 1 && !is_random()) add_transfers(orders);
    return orders;
}

/// Sends up to `points`, the dearest units first.
void Computer::give(int from, int to, int points, State& after, Action& orders) const {
    Order transfer{.verb = Verb::transfer, .army = from, .target = to, .units = setup_.no_units()};
    const Units& stock = after.armies[from].pool.units;
    for (points = std::min(points, room_in(setup_, after, to));;) {
        const int unit = dearest(setup_, [&](int each) {
            return transfer.units[each] < stock[each] && setup_.units[each].cost <= points;
        });
        if (unit == kNone) break;
        ++transfer.units[unit];
        points -= setup_.units[unit].cost;
    }
    if (setup_.worth(transfer.units) == 0) return;
    send(after, transfer);
    orders.push_back(std::move(transfer));
}

/// The strongest army helps the weakest. A spoiler strips the weakest instead, if that ends the campaign.
void Computer::add_transfers(Action& orders) const {
    const auto strength = [&](int army) { return stamina(setup_, state_.armies[army]); };
    const auto [weakest, strongest] = std::ranges::minmax(armies_, {}, strength);
    if (!is_spoiling() && (strength(weakest) >= 2 * kWorn || strength(strongest) <= 2 * kWorn)) return;
    State after = state_;
    for (const int army : armies_) adjust(setup_, after, orders, army);
    if (is_spoiling()) {
        const std::size_t adjustments = orders.size();
        for (const int army : armies_) {
            if (army != weakest) give(weakest, army, setup_.rules.pool, after, orders);
        }
        if (!is_spent(setup_, after.armies[weakest])) orders.resize(adjustments);
    } else {
        const int spare = setup_.worth(after.armies[strongest].pool.units) - setup_.rules.least_pool;
        give(strongest, weakest, std::min(spare, (strength(strongest) - std::max(0, strength(weakest))) / 2),
             after, orders);
    }
}

}  // namespace aleator::excidio
