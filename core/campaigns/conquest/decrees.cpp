// The GM's free-form effects. They come with diplomacy, so that a speech can raise morale for this turn's
// battle.
#include "core/ars/validate.hpp"
#include "core/campaigns/conquest/world.hpp"

namespace aleator::conquest {
namespace {

/// What was really changed, since nobody can lose more than he has. It is empty if a decree has lost its
/// object.
using Change = std::optional<std::int64_t>;

Change change_army(const World& world, const Decree& decree) {
    const State& state = world.state;
    Place place = place_in(state, decree.player, decree.at);
    if (world.find(decree.player, place) == nullptr) {
        place.outside =
            state.holder(place) != decree.player && state.territories[decree.at].lands == decree.player;
        const bool is_welcome =
            state.holder(place) == decree.player || state.admits(state.holder(place), decree.player);
        if (!is_welcome || decree.effect == Effect::morale) return std::nullopt;
    }
    if (decree.effect == Effect::general) {
        world.raise(decree.player, place, true, 0);
        return 0;
    }
    Army& army = world.army_at(decree.player, place);
    if (decree.effect == Effect::morale) {
        const int before = army.morale;
        world.shift_morale(army, static_cast<int>(decree.amount));
        return army.morale - before;
    }
    const std::int64_t change =
        std::clamp<std::int64_t>(decree.amount, -army.men, std::max(0, kMaxPlayerMen - army.men));
    army.men += static_cast<int>(change);
    return change;
}

Change change_character(const World& world, const Decree& decree) {
    for (Territory& territory : world.state.territories) {
        for (Army& army : territory.armies) {
            const auto found = std::ranges::find(army.characters, decree.other, &Character::id);
            if (found == army.characters.end()) continue;
            if (decree.effect == Effect::kill) {
                world.kill(army, decree.other);
            } else {
                found->profile = decree.profile;
            }
            return 0;
        }
    }
    return std::nullopt;
}

Change change_territory(const World& world, const Decree& decree) {
    Territory& territory = world.state.territories[decree.at];
    auto amount = static_cast<int>(decree.amount);
    if (decree.effect == Effect::income) {
        territory.income_change += decree.amount;
    } else if (decree.effect == Effect::defence) {
        territory.bonuses.push_back(
            {amount, decree.turns > 0 ? std::optional(world.state.turn + decree.turns) : std::nullopt});
    } else if (decree.effect == Effect::work) {
        const int until = is_tier(decree.work) ? 0 : world.state.turn + world.scenario.rules.short_term_turns;
        amount = damage_borne(decree.work, amount);
        territory.works[decree.work] = amount < 0 ? Defence{} : Defence{true, amount, until};
    } else {
        territory.lands = territory.owner;
        world.hand_over(decree.at, decree.player);
    }
    return amount;
}

/// Nobody meant to attack a newcomer, so any attack on his capital lapses.
void join(const World& world, int player) {
    world.state.orders.resize(world.state.players.size());
    for (int other = 0; std::vector<Order>& orders : world.state.orders) {
        std::erase_if(orders, [&](const Order& order) {
            const bool lapses =
                order.verb == Verb::attack && order.to == world.scenario.players[player].capital;
            if (lapses) world.lapse(other, order);
            return lapses;
        });
        ++other;
    }
    world.enthrone(player);
}

/// His garrisons stay, as neutrals. With no land, he is out at the turn's end.
void retire(const World& world, int player) {
    world.state.orders[player].clear();
    world.state.players[player].has_leader = false;
    for (int at = 0; Territory& territory : world.state.territories) {
        const Army* own = territory.army(player, false);
        const int garrison = own != nullptr && territory.owner == player ? own->men : 0;
        std::erase_if(territory.armies, [&](const Army& army) { return army.player == player; });
        if (territory.lands == player) territory.lands = territory.owner;
        if (territory.owner == player) world.hand_over(at, kNobody);
        if (garrison > 0) world.army_at(kNobody, {at}).men += garrison;
        ++at;
    }
}

Change apply(const World& world, const Decree& decree) {
    switch (decree.effect) {
        case Effect::gold: {
            Money& gold = world.state.players[decree.player].gold;
            const Money change = std::max(decree.amount, -gold);
            gold += change;
            return change;
        }
        case Effect::men:
        case Effect::morale:
        case Effect::general:
            return change_army(world, decree);
        case Effect::kill:
        case Effect::profile:
            return change_character(world, decree);
        case Effect::trade:
            for (Deal& trade : world.state.trades) {
                if (trade.to == decree.player && trade.from == decree.other)
                    return trade.gold = decree.amount;
            }
            return std::nullopt;
        case Effect::join:
            join(world, decree.player);
            return 0;
        case Effect::retire:
            retire(world, decree.player);
            return 0;
        case Effect::nothing:
        case Effect::follow:
            return 0;
        default:
            return change_territory(world, decree);
    }
}

bool is_in_range(const Scenario& scenario, const Decree& decree) {
    using enum Effect;
    const auto is_one_of = [&](std::initializer_list<Effect> effects) {
        return std::ranges::count(effects, decree.effect) != 0;
    };
    try {
        if (decree.effect == profile) ars::check_profile(scenario.rules.battle, decree.profile, {});
    } catch (const std::invalid_argument&) {
        return false;
    }
    const std::int64_t most = most_decreed(decree.effect);
    return (scenario.has_seat(decree.player) ||
            (decree.player == kNobody && !is_one_of({gold, general, trade, follow, join, retire}))) &&
           (scenario.has_site(decree.at) ||
            !is_one_of({men, morale, defence, income, owner, work, general})) &&
           decree.amount >= (decree.effect == trade ? 0 : -most) && decree.amount <= most &&
           decree.turns >= 0 && decree.turns <= kMaxTurns;
}

}  // namespace

std::vector<Refusal> check_decrees(const Scenario& scenario, const State& state,
                                   std::span<const Decree> decrees) {
    std::vector<Refusal> refusals;
    for (int at = 0; const Decree& decree : decrees) {
        if (!is_in_range(scenario, decree)) {
            refusals.push_back({.fault = Fault::range, .order = at});
        } else if (decree.effect != Effect::nothing && decree.player != kNobody &&
                   state.players[decree.player].is_out != (decree.effect == Effect::join)) {
            refusals.push_back({.fault = Fault::other_out, .subject = decree.player, .order = at});
        }
        ++at;
    }
    return refusals;
}

void apply_decrees(const World& world, std::span<const Decree> decrees) {
    bool passed = true;
    int tested = -1;
    for (const Decree& decree : decrees) {
        if (decree.test != 0 && decree.tag != tested) {
            tested = decree.tag;
            const int die = world.dice.roll(kTestDie);
            passed = die >= decree.test;
            world.note("tested", {{"tag", decree.tag}, {"die", die}, {"needs", decree.test}});
        }
        if (decree.test != 0 && passed == decree.on_failure) continue;
        const Change change = apply(world, decree);
        world.note(change ? "decreed" : "decree_lapsed", {{"decree", &decree - decrees.data()},
                                                          {"effect", decree.effect},
                                                          {"player", decree.player},
                                                          {"at", decree.at},
                                                          {"amount", change.value_or(0)}});
    }
}

}  // namespace aleator::conquest
