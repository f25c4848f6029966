// Alliances and trade between teams; elections, exile and rebellion within them.
#include <functional>
#include <utility>

#include "core/campaigns/conquest/world.hpp"

namespace aleator::conquest {
namespace {

void set_member(Seats& set, int member, bool is_in) {
    set = is_in ? set | only(member) : set & ~only(member);
}

void set_ties(State& state, int one, int other, bool allied, bool access) {
    for (const auto& [team, partner] : {std::pair{one, other}, std::pair{other, one}}) {
        set_member(state.teams[team].allies, partner, allied);
        set_member(state.teams[team].guests, partner, access);
        set_member(state.teams[team].courted, partner, false);
        set_member(state.teams[team].courted_with_access, partner, false);
    }
}

void break_ties(const World& world, int player, const Order& order) {
    State& state = world.state;
    const std::string_view type = order.verb == Verb::betray ? "betrayed" : "annulled";
    world.note(state.are_friends(player, order.other) && !state.are_teammates(player, order.other)
                   ? type
                   : "withdrew",
               {{"player", player}, {"other", order.other}});
    set_ties(state, state.players[player].team, state.players[order.other].team, false, false);
    end_deals(world, player, order.other);
}

/// An alliance has military access only if both asked for it.
void court(const World& world, int player, const Order& order) {
    State& state = world.state;
    const int own = state.players[player].team;
    const int other = state.players[order.other].team;
    const bool is_answer = includes(state.teams[other].courted, own);
    if (own == other || (order.verb == Verb::accept && !is_answer)) {
        world.lapse(player, order);
        return;
    }
    if (is_answer) {
        const bool access = order.access && includes(state.teams[other].courted_with_access, own);
        set_ties(state, own, other, true, access);
        world.note("allied", {{"player", order.other}, {"other", player}, {"access", access}});
    } else {
        set_member(state.teams[own].courted, other, true);
        set_member(state.teams[own].courted_with_access, other, order.access);
        world.note(
            "courted",
            {{"player", player}, {"other", order.other}, {"access", order.access}, {"tag", order.tag}});
    }
}

auto deal_between(std::vector<Deal>& deals, int from, int to) {
    return std::ranges::find_if(deals, [&](const Deal& deal) { return deal.from == from && deal.to == to; });
}

void declare_trade(const World& world, int player, const Order& order) {
    std::vector<Deal>& trades = world.state.trades;
    if (deal_between(trades, order.other, player) == trades.end())
        trades.push_back({order.other, player, world.scenario.rules.trade_value});
    const auto answer = deal_between(trades, player, order.other);
    if (answer != trades.end())
        answer->is_agreed = deal_between(trades, order.other, player)->is_agreed = true;
    world.note(answer != trades.end() ? "traded" : "offered",
               {{"player", player}, {"other", order.other}, {"tag", order.tag}});
}

void set_fee(const World& world, int player, const Order& order) {
    std::erase_if(world.state.fees,
                  [&](const Deal& fee) { return fee.from == player && fee.to == order.other; });
    if (order.gold > 0) world.state.fees.push_back({player, order.other, order.gold, true});
    world.note("fee", {{"player", player}, {"other", order.other}, {"fee", order.gold}});
}

/// There are as many teams as players, so one is free whenever a team has two members.
Team& secede(State& state, int player) {
    const auto free = std::ranges::find(state.teams, kNobody, &Team::head);
    state.players[player].team = static_cast<int>(free - state.teams.begin());
    return *free = {.head = player};
}

/// Whether it is still the team's, and has not just become another member's capital.
bool is_in_gift(const State& state, int head, const Order& order) {
    const int owner = state.territories[order.at].owner;
    return state.are_teammates(head, order.other) && state.are_teammates(head, owner) &&
           (owner == order.other || state.players[owner].capital != order.at);
}

void exile(const World& world, int head, const Order& order, std::span<const Decree> decrees) {
    State& state = world.state;
    if (!is_in_gift(state, head, order)) {
        world.lapse(head, order);
        return;
    }
    const auto ruling = std::ranges::find_if(decrees, [&](const Decree& decree) {
        return decree.effect == Effect::follow && decree.player == order.other;
    });
    world.note("exiled", {{"player", head}, {"other", order.other}, {"at", order.at}});
    for (int at = 0; at < world.scenario.site_count(); ++at) {
        if (at == order.at || state.territories[at].owner != order.other) continue;
        const int die = ruling == decrees.end() ? 0 : world.dice.roll(kTestDie);
        const bool follows = die != 0 && die >= ruling->amount;
        if (die != 0)
            world.note("loyalty", {{"player", order.other}, {"at", at}, {"die", die}, {"follows", follows}});
        if (!follows) world.hand_over(at, head);
    }
    world.hand_over(order.at, order.other);
    state.players[order.other].capital = order.at;
    secede(state, order.other);
}

void rebel(const World& world, int player, const Order& order) {
    State& state = world.state;
    const int team = state.players[player].team;
    const int head = state.teams[team].head;
    if (head == player) {
        world.lapse(player, order);
        return;
    }
    secede(state, player).rebel_against = team;
    world.note("rebelled", {{"player", player}, {"other", head}});
}

void do_council_business(const World& world, std::span<const Decree> decrees) {
    State& state = world.state;
    world.each(Verb::grant, [&](int player, const Order& order) {
        state.teams[state.players[player].team].pool -= order.gold;
        state.players[order.other].gold += order.gold;
        world.note("granted", {{"player", player}, {"other", order.other}, {"gold", order.gold}});
    });
    world.each(Verb::rebel, [&](int player, const Order& order) { rebel(world, player, order); });
    world.each(Verb::assign, [&](int player, const Order& order) {
        if (!is_in_gift(state, player, order)) {
            world.lapse(player, order);
            return;
        }
        world.hand_over(order.at, order.other);
        world.note("assigned", {{"player", player}, {"other", order.other}, {"at", order.at}});
    });
    world.each(Verb::exile, [&](int player, const Order& order) { exile(world, player, order, decrees); });
}

}  // namespace

void end_deals(const World& world, int player, int other) {
    const auto is_between = [&](const Deal& deal) {
        return std::minmax(deal.from, deal.to) == std::minmax(player, other);
    };
    if (std::erase_if(world.state.trades, is_between) + std::erase_if(world.state.fees, is_between) > 0)
        world.note("deals_ended", {{"player", player}, {"other", other}});
}

void make_war(const World& world, int player, int other) {
    end_deals(world, player, other);
    set_ties(world.state, world.state.players[player].team, world.state.players[other].team, false, false);
}

/// The most votes win, then the most territories, and then the dice.
void hold_elections(const World& world) {
    State& state = world.state;
    for (int team = 0; team < std::ssize(state.teams) && world.scenario.teams; ++team) {
        const int head = state.teams[team].head;
        if (head == kNobody || state.players[head].has_leader) continue;
        const std::vector<Realm> all = realms(world.scenario, state);
        std::vector<int> best;
        std::pair most{-1, 0};
        for (int member = 0; member < std::ssize(state.players); ++member) {
            if (state.players[member].team != team || !state.players[member].has_leader) continue;
            std::pair support{0, all[member].territories};
            world.each(Verb::elect, [&](int /*voter*/, const Order& vote) {
                support.first += vote.other == member ? 1 : 0;
            });
            if (support > most) best.clear();
            most = std::max(most, support);
            if (support == most) best.push_back(member);
        }
        if (best.empty()) continue;
        state.teams[team].head = any_of(best, world.dice);
        world.note("elected", {{"player", state.teams[team].head}, {"votes", most.first}});
    }
}

void do_diplomacy(const World& world, std::span<const Decree> decrees) {
    const auto each = [&](Verb verb, auto act) { world.each(verb, std::bind_front(act, world)); };
    each(Verb::annul, break_ties);
    each(Verb::betray, break_ties);
    world.each(Verb::embargo, [&](int player, const Order& order) { end_deals(world, player, order.other); });
    each(Verb::accept, court);
    each(Verb::ally, court);
    each(Verb::trade, declare_trade);
    each(Verb::fee, set_fee);
    world.each(Verb::give, [&](int player, const Order& order) {
        if (!world.pay(player, order)) return;
        world.state.players[order.other].gold += order.gold;
        world.note("gave", {{"player", player}, {"other", order.other}, {"gold", order.gold}});
    });
    world.each(Verb::scheme, [&](int player, const Order& order) {
        world.note("schemed", {{"player", player}, {"tag", order.tag}});
    });
    world.each(Verb::peace,
               [&](int player, const Order& /*order*/) { world.note("peace", {{"player", player}}); });
    do_council_business(world, decrees);
}

/// A rebel who takes his old team's capital leads that team, and brings any followers back with him.
void settle_rebellions(const World& world) {
    State& state = world.state;
    for (int rebels = 0; rebels < std::ssize(state.teams); ++rebels) {
        const Team rising = state.teams[rebels];
        if (rising.rebel_against == kNobody) continue;
        Team& old = state.teams[rising.rebel_against];
        if (state.territories[state.players[old.head].capital].owner != rising.head) continue;
        world.note("overthrew", {{"player", rising.head}, {"other", old.head}});
        old.head = rising.head;
        old.pool += rising.pool;
        for (Player& player : state.players) {
            if (player.team == rebels) player.team = rising.rebel_against;
        }
        for (int other = 0; other < std::ssize(state.teams); ++other) {
            set_ties(state, rebels, other, false, false);
            if (state.teams[other].rebel_against == rebels)
                state.teams[other].rebel_against = rising.rebel_against;
        }
        state.teams[rebels] = {};
    }
}

}  // namespace aleator::conquest
