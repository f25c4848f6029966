#include "core/campaigns/conquest/turn.hpp"

#include <bit>
#include <utility>

#include "core/campaigns/conquest/world.hpp"

namespace aleator::conquest {
namespace {

constexpr int kMemoryTurns = 6;

/// Calls `act(player, order, cost)` for each of these orders that its player can still carry out and pay for.
template <class Act>
void at_home(const World& world, const Orders& orders, Verb verb, Act act) {
    for_each_order(orders, verb, [&](int player, const Order& order) {
        const Territory& territory = world.state.territories[order.at];
        const bool needs_lands = verb == Verb::build && !is_tier(order.work);
        if (territory.holder(needs_lands) != player) {
            world.lapse(player, order);
            return;
        }
        if (const auto cost = world.pay(player, order)) act(player, order, *cost);
    });
}

/// What takes no action and no time.
void give_standing_orders(const World& world, const Orders& orders) {
    State& state = world.state;
    hold_elections(world, orders);
    at_home(world, orders, Verb::heir, [&](int player, const Order& order, Money cost) {
        world.raise(player, {order.at}, false, cost);
    });
    for_each_order(orders, Verb::disband, [&](int player, const Order& order) {
        world.destroy(world.detach(player, order), order.at, "disbanded");
    });
    for_each_order(orders, Verb::duels,
                   [&](int player, const Order& order) { state.players[player].duels = order.duel; });
    for_each_order(orders, Verb::stance, [&](int /*player*/, const Order& order) {
        state.territories[order.at].stance = order.stance;
    });
    for_each_order(orders, Verb::fallback, [&](int /*player*/, const Order& order) {
        state.territories[order.at].fallback = order.to;
    });
    for_each_order(orders, Verb::capital, [&](int player, const Order& order) {
        state.players[player].capital = order.at;
        world.note("capital", {{"player", player}, {"at", order.at}});
    });
    for_each_order(orders, Verb::raze, [&](int player, const Order& order) {
        state.territories[order.at].works[order.work] = {};
        world.note("razed", {{"player", player}, {"at", order.at}, {"work", order.work}});
    });
}

void repair(const World& world, const Orders& orders) {
    at_home(world, orders, Verb::repair, [&](int player, const Order& order, Money cost) {
        world.state.territories[order.at].works[order.work].damage = 0;
        world.note("repaired", {{"player", player}, {"at", order.at}, {"work", order.work}, {"gold", cost}});
    });
}

/// All set out before any arrives.
void move(const World& world, const Orders& orders) {
    std::vector<std::pair<Army, int>> marching;
    for_each_order(orders, Verb::move, [&](int player, const Order& order) {
        const auto fare = world.pay(player, order);
        if (!fare) return;
        const Army& army = marching.emplace_back(world.detach(player, order), order.to).first;
        world.note("moved", {{"player", player},
                             {"at", order.at},
                             {"to", order.to},
                             {"men", army.men},
                             {"gold", *fare},
                             {"tag", order.tag}});
    });
    for (auto& [army, to] : marching) world.station(std::move(army), world.state.gate(to));
}

void recruit(const World& world, const Orders& orders) {
    at_home(world, orders, Verb::recruit, [&](int player, const Order& order, Money cost) {
        world.muster(player, {order.at}).men += order.men;
        world.note("recruited", {{"player", player}, {"at", order.at}, {"men", order.men}, {"gold", cost}});
    });
    at_home(world, orders, Verb::general,
            [&](int player, const Order& order, Money cost) { world.raise(player, {order.at}, true, cost); });
}

void build(const World& world, const Orders& orders) {
    for (Territory& territory : world.state.territories) {
        for (const Work work : {Work::stakes, Work::ditch}) {
            if (territory.works[work].until == world.turn()) territory.works[work] = {};
        }
        std::erase_if(territory.bonuses, [&](const Bonus& bonus) { return bonus.until == world.turn(); });
    }
    at_home(world, orders, Verb::build, [&](int player, const Order& order, Money cost) {
        const int until = is_tier(order.work) ? 0 : world.turn() + world.scenario.rules.short_term_turns;
        world.state.territories[order.at].works[order.work] = {true, 0, until};
        world.note("built", {{"player", player}, {"at", order.at}, {"work", order.work}, {"gold", cost}});
    });
}

void bury_the_landless(const World& world) {
    State& state = world.state;
    const std::vector<Realm> all = realms(world.scenario, state);
    for (int player = 0; player < std::ssize(all); ++player) {
        if (all[player].territories > 0 || state.players[player].is_out) continue;
        state.players[player].is_out = true;
        world.note("out", {{"player", player}});
        for (int at = 0; at < world.scenario.site_count(); ++at) {
            for (Army& army : state.territories[at].armies) {
                if (army.player == player) world.destroy(std::exchange(army, {player}), at, "dispersed");
            }
        }
        for (int other = 0; other < std::ssize(all); ++other) end_deals(world, player, other);
    }
}

Victory victory_of(const World& world, int team) {
    const State& state = world.state;
    const auto is_held = [&](const Territory& territory) {
        return territory.owner != kNobody && state.players[territory.owner].team == team;
    };
    const auto held = std::ranges::count_if(state.territories, is_held);
    if (held == world.scenario.site_count()) return Victory::everything;
    if (team == state.empire || 100 * held < world.scenario.rules.victory_share * world.scenario.site_count())
        return Victory::none;
    for (int other = 0; other < std::ssize(state.teams); ++other) {
        const int head = state.teams[other].head;
        const bool counts = head != kNobody && (other != team || !world.scenario.teams);
        if (counts && !is_held(state.territories[state.players[head].capital])) return Victory::none;
    }
    return Victory::capitals;
}

void judge(const World& world, const Orders& orders) {
    State& state = world.state;
    Seats living = 0;
    bool is_peace = true;
    for (int player = 0; player < std::ssize(state.players); ++player) {
        if (state.players[player].is_out) continue;
        living |= only(state.players[player].team);
        is_peace = is_peace && std::ranges::count(orders[player], Verb::peace, &Order::verb) != 0;
    }
    Seats winning = living;
    for (int team = 0; team < std::ssize(state.teams) && state.victory == Victory::none; ++team) {
        if (!includes(living, team)) continue;
        is_peace = is_peace && (living & ~(state.teams[team].allies | only(team))) == 0;
        state.victory = victory_of(world, team);
        if (state.victory != Victory::none) winning = only(team);
    }
    if (state.victory == Victory::none && std::has_single_bit(living)) state.victory = Victory::survival;
    if (state.victory == Victory::none && is_peace && living != 0) state.victory = Victory::peace;
    if (state.victory == Victory::none) return;
    for (int player = 0; player < std::ssize(state.players); ++player) {
        if (includes(winning, state.players[player].team)) state.winners |= only(player);
    }
    world.note("won", {{"victory", state.victory}});
}

}  // namespace

State opening_state(const Scenario& scenario) {
    State state;
    for (const Site& site : scenario.sites) {
        Territory& territory = state.territories.emplace_back();
        for (int tier = 0; tier < site.tiers; ++tier)
            territory.works[static_cast<int>(Work::watchtower) + tier].built = true;
        if (site.garrison > 0)
            territory.armies.push_back({kNobody, false, site.garrison, scenario.rules.morale});
    }
    state.teams.resize(scenario.seats.size());
    TrialDice unused(0, 0);
    const World world{scenario, state, unused, nullptr};
    for (int player = 0; player < scenario.seat_count(); ++player) {
        const Seat& seat = scenario.seats[player];
        const int capital = seat.territories.front();
        state.players.push_back({.gold = seat.gold, .capital = capital, .team = seat.team, .sightings = {}});
        state.teams[seat.team].head = seat.team;
        for (const int at : seat.territories) {
            state.territories[at].owner = player;
            state.territories[at].lands = at == capital && scenario.sites[at].walled ? kNobody : player;
            state.territories[at].armies.clear();
        }
        world.raise(player, {capital}, false, 0);
        Army& army = world.muster(player, {capital});
        army.men += seat.men;
        army.characters.front().profile = seat.leader;
    }
    return state;
}

void play_turn(const Scenario& scenario, State& state, const Orders& orders, std::span<const Decree> decrees,
               Battlefield& battlefield, Dice& dice, Chronicle* chronicle) {
    const World world{scenario, state, dice, chronicle};
    give_standing_orders(world, orders);
    repair(world, orders);
    move(world, orders);

    do_diplomacy(world, orders, decrees);
    apply_decrees(world, decrees);

    fight_attacks(world, orders, battlefield);
    settle_rebellions(world);
    recruit(world, orders);

    build(world, orders);
    bury_the_landless(world);
    world.settle();
    keep_accounts(world);
    judge(world, orders);
    for (Player& player : state.players)
        std::erase_if(player.sightings,
                      [&](const Sighting& seen) { return seen.turn + kMemoryTurns <= world.turn(); });
    ++state.turn;
}

void form_resistance(State& state) {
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
}

}  // namespace aleator::conquest
