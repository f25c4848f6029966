// One turn, in the source's six steps.
#include <bit>
#include <utility>

#include "core/campaigns/conquest/world.hpp"

namespace aleator::conquest {
namespace {

constexpr int kMemoryTurns = 6;

/// The tier below may have fallen since the order was given.
bool lacks_footing(const Territory& territory, const Order& order) {
    return order.verb == Verb::build && order.own == kNobody && order.work > Work::watchtower &&
           !territory.works[ordinal(order.work) - 1].stands();
}

/// Calls `act(player, order, cost)` for each of these orders that its player can still carry out and pay for.
template <class Act>
void at_home(const World& world, Verb verb, Act act) {
    world.each(verb, [&](int player, const Order& order) {
        const Territory& territory = world.state.territories[order.at];
        const bool needs_lands = verb == Verb::build && order.own == kNobody && !is_tier(order.work);
        if (territory.holder(needs_lands) != player ||
            (world.scenario.mended && lacks_footing(territory, order))) {
            world.lapse(player, order);
            return;
        }
        if (const auto cost = world.pay(player, order)) act(player, order, *cost);
    });
}

void pull_down(const World& world, const Order& order) {
    Territory& territory = world.state.territories[order.at];
    if (order.own == kNobody) {
        territory.works[order.work] = {};
    } else {
        const std::string& name = world.scenario.rules.defences[order.own].first;
        std::erase_if(territory.bonuses, [&](const Bonus& bonus) { return bonus.name == name; });
    }
}

/// These orders take no action and no time.
void give_standing_orders(const World& world) {
    State& state = world.state;
    hold_elections(world);
    at_home(world, Verb::heir, [&](int player, const Order& order, Money cost) {
        world.raise(player, {order.at}, false, cost);
    });
    world.each(Verb::disband, [&](int player, const Order& order) {
        world.destroy(world.detach(player, order), order.at, "disbanded");
    });
    world.each(Verb::duels,
               [&](int player, const Order& order) { state.players[player].duels = order.duel; });
    world.each(Verb::stance, [&](int /*player*/, const Order& order) {
        state.territories[order.at].stance = order.stance;
    });
    world.each(Verb::fallback,
               [&](int /*player*/, const Order& order) { state.territories[order.at].fallback = order.to; });
    world.each(Verb::capital, [&](int player, const Order& order) {
        state.players[player].capital = order.at;
        world.note("capital", {{"player", player}, {"at", order.at}});
    });
    world.each(Verb::raze, [&](int player, const Order& order) {
        pull_down(world, order);
        const Fact what = order.own == kNobody ? Fact{"work", order.work} : Fact{"own", order.own};
        world.note("razed", {{"player", player}, {"at", order.at}, what});
    });
}

void repair(const World& world) {
    at_home(world, Verb::repair, [&](int player, const Order& order, Money cost) {
        world.state.territories[order.at].works[order.work].damage = 0;
        world.note("repaired", {{"player", player}, {"at", order.at}, {"work", order.work}, {"gold", cost}});
    });
}

/// All set out before any arrives.
void move(const World& world) {
    std::vector<std::pair<Army, int>> marching;
    world.each(Verb::move, [&](int player, const Order& order) {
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

/// Men who are raised where a whole army set out hear of its battle, as any that it left behind would have.
void recruit(const World& world, std::vector<Column> columns) {
    const auto at_home_of = [&](const Column& column) {
        Army* army = world.find(column.army.player, {column.from});
        return army != nullptr && !army->is_empty() ? army : nullptr;
    };
    std::erase_if(columns, [&](const Column& column) {
        return !world.scenario.mended || at_home_of(column) != nullptr;
    });
    at_home(world, Verb::recruit, [&](int player, const Order& order, Money cost) {
        world.army_at(player, {order.at}).men += order.men;
        world.note("recruited", {{"player", player}, {"at", order.at}, {"men", order.men}, {"gold", cost}});
    });
    at_home(world, Verb::general,
            [&](int player, const Order& order, Money cost) { world.raise(player, {order.at}, true, cost); });
    for (const Column& column : columns) {
        if (Army* raised = at_home_of(column)) world.shift_morale(*raised, column.morale_change);
    }
}

/// It takes as many men to keep a siege as to attack.
void end_thin_sieges(const World& world) {
    for (int at = 0; at < world.scenario.site_count(); ++at) {
        Territory& territory = world.state.territories[at];
        if (!territory.is_besieged()) continue;
        int besiegers = 0;
        for (const Army& army : territory.armies) besiegers += army.outside ? army.men : 0;
        if (besiegers >= world.scenario.rules.least_army()) continue;
        territory.lands = territory.owner;
        world.note("lifted", {{"at", at}});
    }
}

void build(const World& world) {
    for (Territory& territory : world.state.territories) {
        for (const Work work : {Work::stakes, Work::ditch}) {
            if (territory.works[work].until == world.turn()) territory.works[work] = {};
        }
        std::erase_if(territory.bonuses, [&](const Bonus& bonus) { return bonus.until == world.turn(); });
    }
    at_home(world, Verb::build, [&](int player, const Order& order, Money cost) {
        Territory& territory = world.state.territories[order.at];
        if (order.own == kNobody) {
            const int until = is_tier(order.work) ? 0 : world.turn() + world.scenario.rules.short_term_turns;
            territory.works[order.work] = {true, 0, until};
            world.note("built", {{"player", player}, {"at", order.at}, {"work", order.work}, {"gold", cost}});
            return;
        }
        const auto& [name, rules] = world.scenario.rules.defences[order.own];
        pull_down(world, order);
        territory.bonuses.push_back(
            {rules.defence, rules.turns > 0 ? std::optional(world.turn() + rules.turns) : std::nullopt,
             name});
        world.note("built", {{"player", player}, {"at", order.at}, {"own", order.own}, {"gold", cost}});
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

void judge(const World& world) {
    State& state = world.state;
    Seats living = 0;
    bool is_peace = true;
    for (int player = 0; player < std::ssize(state.players); ++player) {
        if (state.players[player].is_out) continue;
        living |= only(state.players[player].team);
        is_peace = is_peace && std::ranges::count(state.orders[player], Verb::peace, &Order::verb) != 0;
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

void end_turn(const World& world) {
    std::vector<Column> columns = std::exchange(world.state.fighting, {}).value_or(Fighting{}).columns;
    if (world.scenario.mended) end_thin_sieges(world);
    settle_rebellions(world);
    recruit(world, std::move(columns));

    build(world);
    bury_the_landless(world);
    world.settle();
    keep_accounts(world);
    judge(world);
    for (Player& player : world.state.players)
        std::erase_if(player.sightings,
                      [&](const Sighting& seen) { return seen.turn + kMemoryTurns <= world.turn(); });
    world.state.orders.clear();
    ++world.state.turn;
}

}  // namespace

void begin_turn(const World& world, std::span<const Decree> decrees) {
    give_standing_orders(world);
    repair(world);
    move(world);

    do_diplomacy(world, decrees);
    apply_decrees(world, decrees);

    if (!begin_attacks(world)) end_turn(world);
}

void resume_turn(const World& world, const BattleResult& result) {
    if (!resume_attacks(world, result)) end_turn(world);
}

}  // namespace aleator::conquest
