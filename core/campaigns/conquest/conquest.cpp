#include "core/campaigns/conquest/conquest.hpp"

#include <bit>

#include "core/campaigns/conquest/players/sight.hpp"

namespace aleator::conquest {
namespace {

void keep_orders(State& state, int seat, std::vector<Order> orders) {
    state.orders.resize(seat + 1);
    state.orders[seat] = std::move(orders);
}

}  // namespace

std::vector<std::string> Conquest::seats() const {
    std::vector<std::string> names(players.size());
    std::ranges::transform(players, names.begin(), &Seat::name);
    return names;
}

double Conquest::trial_seconds() const {
    return 0.25e-6 * site_count() * seat_count() * std::min(max_turns, 20 + site_count() / 2);
}

std::vector<Gauge<State>> Conquest::gauges() const {
    std::vector<Gauge<State>> all{{"ending",
                                   {kNames<Victory>.begin(), kNames<Victory>.end()},
                                   [](const State& state) { return static_cast<int>(state.victory); }}};
    for (int player = 0; player < seat_count(); ++player) {
        const auto held = [player](const State& state) {
            return static_cast<int>(std::ranges::count(state.territories, player, &Territory::owner));
        };
        all.push_back({players[player].name + "_territories", {}, held});
    }
    return all;
}

State Conquest::start(Dice& dice) const {
    State state;
    for (const Site& site : sites) {
        Territory& territory = state.territories.emplace_back();
        for (int tier = 0; tier < site.tiers; ++tier)
            territory.works[ordinal(Work::watchtower) + tier].built = true;
        if (site.garrison > 0) territory.armies.push_back({kNobody, false, site.garrison, rules.morale});
    }
    add_seats(*this, state);
    const World world{*this, state, dice, nullptr};
    for (int player = 0; player < seat_count(); ++player) {
        if (!players[player].joins) world.enthrone(player);
    }
    return state;
}

Question Conquest::pending(const State& state) const {
    if (state.fighting) return {Ask::battle};
    if (state.winners != 0 || state.turn >= max_turns) return {};
    for (auto seat = static_cast<int>(state.orders.size()); seat < seat_count(); ++seat) {
        if (!state.players[seat].is_out) return {Ask::orders, seat};
    }
    return {Ask::decrees};
}

std::vector<Refusal> Conquest::check(const State& state, const Action& action) const {
    const auto [ask, seat] = pending(state);
    if (ask == Ask::orders) return blank_plan(state, seat).add_all(action.orders);
    if (ask == Ask::decrees) return check_decrees(*this, state, action.decrees);
    return all_of(ask == Ask::battle ? check_result(engagement_of(*this, state), action.result)
                                     : Refusal{Fault::over});
}

void Conquest::apply(State& state, const Action& action, Dice& dice, Chronicle* log) const {
    const auto [ask, seat] = pending(state);
    if (ask == Ask::orders) {
        Plan plan = blank_plan(state, seat);
        plan.add_all(action.orders);
        keep_orders(state, seat, std::move(plan).orders());
    } else if (ask == Ask::decrees) {
        begin_turn({*this, state, dice, log}, action.decrees);
    } else {
        resume_turn({*this, state, dice, log}, action.result);
    }
}

/// The computer's orders are kept in the order in which its plan took them. As the GM, it decrees nothing.
void Conquest::script(State& state, const Context<Scratch, Log>& context) const {
    const auto [ask, seat] = pending(state);
    if (ask == Ask::orders) {
        keep_orders(state, seat, computer_orders(state, seat, context.players_dice));
        return;
    }
    Action action;
    if (ask == Ask::battle)
        action.result =
            fight_by_tables(engagement_of(*this, state), context.scratch, context.dice, context.cancel);
    apply(state, action, context.dice, context.log);
}

Lead Conquest::lead(const State& state) {
    std::array<int, kMaxSeats> held{};
    for (const Territory& territory : state.territories) {
        if (territory.owner != kNobody) ++held[state.players[territory.owner].team];
    }
    const auto most = static_cast<int>(std::ranges::max_element(held) - held.begin());
    return {state.winners, std::ranges::count(held, held[most]) == 1 ? most : kNoSeat};
}

std::vector<Order> Conquest::computer_orders(const State& state, int seat, Dice& dice) const {
    return computer_plan({*this, state, seat, realms(*this, state)}, temper_of(players[seat].temperament),
                         dice)
        .orders();
}

void add_seats(const Scenario& scenario, State& state) {
    for (auto seat = static_cast<int>(state.players.size()); seat < scenario.seat_count(); ++seat) {
        state.players.push_back({.capital = scenario.players[seat].capital, .team = seat, .is_out = true});
        state.teams.emplace_back();
    }
}

bool form_resistance(State& state) {
    if (state.victory != Victory::capitals) return false;
    state.empire = state.players[std::countr_zero(state.winners)].team;
    state.victory = Victory::none;
    state.winners = 0;
    Seats resisting = 0;
    for (const Player& player : state.players) {
        if (!player.is_out && player.team != state.empire) resisting |= only(player.team);
    }
    for (int at = 0; at < std::ssize(state.teams); ++at) {
        Team& team = state.teams[at];
        team.allies = team.guests = includes(resisting, at) ? resisting & ~only(at) : 0;
        team.courted = team.courted_with_access = 0;
    }
    return true;
}

}  // namespace aleator::conquest
