#include "core/campaigns/excidio/legality.hpp"

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/movement.hpp"
#include "core/campaigns/excidio/pools.hpp"
#include "core/campaigns/excidio/round.hpp"

namespace aleator::excidio {
namespace {

constexpr Ask ask_for(Verb verb) {
    using enum Ask;
    return std::array{deployment, deployment,  marches, retreats, hires,
                      results,    withdrawals, pools,   pools,    pools}[ordinal(verb)];
}

bool is_within(int index, int size) { return index >= 0 && index < size; }

/// The units that pass the test, one bit each.
template <class Test>
std::uint64_t units_that(const Setup& setup, Test is_wanted) {
    std::uint64_t units = 0;
    for (int unit = 0; unit < count(setup.units); ++unit) units |= is_wanted(unit) ? only(unit) : 0;
    return units;
}

/// Whether all that the order names exists.
bool is_well_formed(const Setup& setup, const State& state, const Order& order) {
    if (!is_within(order.army, count(state.armies))) return false;
    const bool counts_units =
        order.units.size() == setup.units.size() &&
        std::ranges::all_of(order.units, [](int number) { return is_within(number, kMaxUnitCount + 1); });
    const bool names_engagement = is_within(order.target, count(state.engagements));
    switch (order.verb) {
        case Verb::start:
            return order.target == kNone || is_within(order.target, count(state.owners));
        case Verb::hire:
            return counts_units && names_engagement &&
                   has(state.engagements[order.target].armies, order.army);
        case Verb::result:
            return names_engagement && order.result.winner <= Winner::draw;
        case Verb::transfer:
            return counts_units && is_within(order.target, count(state.armies));
        default:
            return counts_units || has(std::array{Verb::march, Verb::retreat, Verb::fall_back}, order.verb);
    }
}

Refusal check_form(const Setup& setup, const State& state, const Action& orders, const Order& order) {
    if (order.verb > Verb::transfer || ask_for(order.verb) != pending(setup, state).ask)
        return {Fault::not_asked};
    if (!is_well_formed(setup, state, order)) return {Fault::malformed};
    const bool may_repeat = has(std::array{Verb::hire, Verb::result, Verb::transfer}, order.verb);
    return {may_repeat || &order_for(orders, order.verb, order.army) == &order ? Fault::none
                                                                               : Fault::repeated};
}

Refusal check_starts(const Setup& setup, const State& state, const Action& orders) {
    const std::vector<int> starts = starts_of(setup, state, orders);
    for (int army = 0; army < count(starts); ++army) {
        if (!has(setup.factions[state.faction_of(army)].starts, starts[army]))
            return {Fault::foreign_start, army, starts[army]};
        if (std::ranges::count(starts, starts[army]) > 1) return {Fault::shared_start, army, starts[army]};
    }
    return {};
}

Refusal check_pool(const Setup& setup, int faction, const Units& units) {
    const auto is_listed = [&](int unit) { return setup.lists(faction, unit); };
    for (int unit = 0; unit < count(units); ++unit) {
        if (units[unit] > 0 && !is_listed(unit))
            return {Fault::unlisted, unit, 0, 0, units_that(setup, is_listed)};
    }
    const int worth = setup.worth(units);
    if (worth > setup.rules.pool) return {Fault::pool_too_dear, kNone, worth};
    const int least = setup.least_first_pool(faction);
    return {worth < least ? Fault::pool_too_cheap : Fault::none, kNone, worth, least};
}

/// The whole march must be possible, whether or not something will halt it.
Refusal check_march(const Setup& setup, const Going& going, Hex hex, const March& march) {
    for (int at = 0, spent = 0; at < count(march); ++at) {
        const int move = march[at];
        if (move != kStandStill && !is_hour(move)) return {Fault::no_direction, hex, 0, at};
        const int cost = going.cost(hex, move);
        spent += cost;
        if (cost == 0) return {Fault::impassable, hex, 0, at};
        if (spent > 2 * setup.rules.movement) return {Fault::too_far, hex, spent, at};
        if (move != kStandStill) hex = neighbour(hex, move);
    }
    return {};
}

Refusal check_destination(const Setup& setup, const State& state, int army, Hex hex) {
    if (hex == kNowhere && state.phase == Phase::retreats) return {};
    const std::vector<Hex> open = destinations(setup, state, army);
    const bool may_go = hex == kNowhere ? open.empty() : has(open, hex);
    return {may_go ? Fault::none : Fault::cannot_go, army, hex};
}

Refusal check_hire(const Setup& setup, const State& state, const Order& order) {
    const Engagement& fight = state.engagements[order.target];
    const Side side = fight.side_of(order.army);
    const int faction = state.faction_of(order.army);
    if (fight.result) return {Fault::already_fought};
    for (int unit = 0; unit < count(order.units); ++unit) {
        if (order.units[unit] > 0 && !has(for_hire(setup, faction), unit)) return {Fault::not_for_hire, unit};
    }
    if (number_of(order.units) > setup.rules.most_mercenaries) return {Fault::too_many_hired};
    const int left = mercenaries_left(setup, state, faction) +
                     (fight.has_hired[side] ? number_of(fight.mercenaries[side]) : 0);
    if (number_of(order.units) > left) return {Fault::too_few_mines, kNone, 0, left};
    return {setup.worth(order.units) > fight.points[side] ? Fault::hire_too_dear : Fault::none};
}

Refusal check_result(const EngagementResult& result) {
    for (const int percent : result.casualties) {
        if (percent < 0 || percent > 100) return {Fault::casualties, kNone, percent};
    }
    return {};
}

Refusal check_stock(const Setup& setup, const Units& stock, const Units& units) {
    for (int unit = 0; unit < count(units); ++unit) {
        if (units[unit] <= stock[unit]) continue;
        return {Fault::too_few_units, unit, 0, stock[unit],
                units_that(setup, [&](int other) { return stock[other] > 0; })};
    }
    return {};
}

/// What is not removed is postponed.
Refusal check_removal(const Setup& setup, const Pool& pool, const Units& units) {
    if (const Refusal refusal = check_stock(setup, pool.units, units)) return refusal;
    const auto removable = [&](const Pool& from) {
        return units_that(setup, [&](int unit) { return may_remove(setup, from, unit); });
    };
    if (const int owed = std::max(0, pool.depletion); setup.worth(units) > owed)
        return {Fault::beyond_depletion, kNone, 0, owed, removable(pool)};
    Pool after = pool;
    for (Units left = units; setup.worth(left) > 0;) {
        const int unit = dearest(setup, [&](int each) { return left[each] > 0; });
        if (!may_remove(setup, after, unit))
            return {Fault::was_postponed, unit, 0, pool.postponed, removable(pool)};
        remove_one(setup, after, unit);
        --left[unit];
    }
    if (may_postpone(setup, after)) return {};
    return {Fault::must_remove, kNone, setup.worth(units), after.depletion, removable(after)};
}

Refusal check_reinstating(const Setup& setup, const State& state, int army, const Units& units) {
    const Units& lost = state.armies[army].pool.lost;
    if (const Refusal refusal = check_stock(setup, lost, units)) return refusal;
    const int saved = savings(setup, state, army);
    if (setup.worth(units) <= saved) return {};
    return {Fault::beyond_savings, kNone, 0, saved,
            units_that(setup, [&](int unit) { return lost[unit] > 0 && setup.units[unit].cost <= saved; })};
}

/// They leave the adjusted pools all together. One that ends the campaign may not take a pool past its limit,
/// or whoever led after the first round would win. The first engines let none do so.
Refusal check_transfers(const Setup& setup, State state, const Action& orders) {
    for (int army = 0; army < count(state.armies); ++army) adjust(setup, state, orders, army);
    for (int at = 0; at < count(orders); ++at) {
        const Order& order = orders[at];
        if (order.verb != Verb::transfer) continue;
        const bool is_friend =
            order.army != order.target && state.faction_of(order.army) == state.faction_of(order.target);
        Refusal refusal = is_friend ? check_stock(setup, state.armies[order.army].pool.units, order.units)
                                    : Refusal{Fault::foreign_receiver};
        refusal.order = at;
        if (refusal) return refusal;
        send(state, order);
    }
    for (const Order& order : orders) {
        if (order.verb != Verb::transfer || (setup.mended && !is_spent(setup, state.armies[order.army])))
            continue;
        const int room = room_in(setup, state, order.target);
        if (room < 0) return {Fault::pool_overflows, order.target, -room};
    }
    return {};
}

/// Starts and transfers are judged together, and not here.
Refusal check_order(const Setup& setup, const State& state, const Order& order) {
    const Army& army = state.armies[order.army];
    switch (order.verb) {
        case Verb::pool:
            return check_pool(setup, army.faction, order.units);
        case Verb::march:
            return check_march(setup, Going(setup, state, army.faction), army.hex, order.moves);
        case Verb::retreat:
        case Verb::fall_back:
            return check_destination(setup, state, order.army, order.hex);
        case Verb::hire:
            return check_hire(setup, state, order);
        case Verb::result:
            return check_result(order.result);
        case Verb::remove:
            return check_removal(setup, army.pool, order.units);
        case Verb::reinstate:
            return check_reinstating(setup, state, order.army, order.units);
        default:
            return {};
    }
}

/// What `check` says of each order in turn.
template <class Check>
std::vector<Refusal> check_each(const Action& orders, Check check) {
    std::vector<Refusal> all;
    for (int at = 0; at < count(orders); ++at) {
        Refusal refusal = check(orders[at]);
        refusal.order = at;
        if (refusal) all.push_back(refusal);
    }
    return all;
}

}  // namespace

std::vector<Refusal> check_orders(const Setup& setup, const State& state, const Action& orders) {
    auto all =
        check_each(orders, [&](const Order& order) { return check_form(setup, state, orders, order); });
    if (!all.empty()) return all;
    State after = state;  // Each hire leaves fewer mines for the next.
    all = check_each(orders, [&](const Order& order) {
        const Refusal refusal = check_order(setup, after, order);
        if (!refusal && order.verb == Verb::hire) hire(setup, after, order);
        return refusal;
    });
    if (!all.empty()) return all;
    if (state.phase == Phase::pools) return all_of(check_transfers(setup, std::move(after), orders));
    return all_of(pending(setup, state).ask == Ask::deployment ? check_starts(setup, state, orders)
                                                               : Refusal{});
}

std::vector<Refusal> check_action(const Setup& setup, const State& state, const Action& orders) {
    const Question question = pending(setup, state);
    if (!question) return {{Fault::not_asked}};
    if (question.ask == Ask::results)
        return orders.empty() && first_unfought(state) != kNone ? all_of(Refusal{Fault::unfought})
                                                                : check_orders(setup, state, orders);

    // Another faction's order is refused unread, since its faults would tell of a secret pool.
    const std::vector<int> armies = state.armies_of(question.seat);
    auto all = check_each(orders, [&](const Order& order) {
        return Refusal{has(armies, order.army) ? Fault::none : Fault::not_own_army};
    });
    if (all.empty()) all = check_orders(setup, state, orders);
    for (const int army : armies) {
        const auto lacks = [&](Verb verb) {
            return ask_for(verb) == question.ask && order_for(orders, verb, army).verb != verb;
        };
        Refusal refusal;
        if (lacks(Verb::fall_back)) refusal = check_destination(setup, state, army, kNowhere);
        if (lacks(Verb::remove)) refusal = check_removal(setup, state.armies[army].pool, {});
        refusal.subject = army;
        if (refusal) all.push_back(refusal);
    }
    return all;
}

}  // namespace aleator::excidio
