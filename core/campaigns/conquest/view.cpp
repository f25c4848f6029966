// What one player may know, and a guess at the rest.
#include "core/campaigns/conquest/conquest.hpp"

namespace aleator::conquest {
namespace {

/// A player is told of his own realm, and a team's leader of its members' too.
bool is_told_of(const State& state, int seat, int other) {
    return other == seat || (state.are_teammates(seat, other) && state.team_of(seat).head == seat);
}

bool knows_income(const State& state, int seat, const Territory& territory) {
    return is_told_of(state, seat, territory.owner) || is_told_of(state, seat, territory.lands);
}

Territory seen_territory(const State& state, int seat, const Territory& whole) {
    const bool is_his = is_told_of(state, seat, whole.owner);
    Territory seen = is_his ? whole : Territory{whole.owner, whole.lands, whole.taken_on};
    if (knows_income(state, seat, whole)) seen.income_change = whole.income_change;
    seen.armies.clear();
    for (const Army& army : whole.armies) {
        if (is_told_of(state, seat, army.player)) {
            seen.armies.push_back(army);
        } else if (is_his && !army.outside) {
            seen.armies.push_back({army.player, false, army.men});
        }
    }
    return seen;
}

/// He knows the columns and fugitives of those realms, where the battle is, and who commands each side of it.
Fighting seen_fighting(const State& state, int seat) {
    const Fighting& whole = state.fight();
    Fighting seen{.ground = whole.ground};
    const auto is_his = [&](const auto& holder) { return is_told_of(state, seat, holder.army.player); };
    std::ranges::copy_if(whole.columns, std::back_inserter(seen.columns), is_his);
    std::ranges::copy_if(whole.fugitives, std::back_inserter(seen.fugitives), is_his);
    const BySide<Host> hosts = hosts_of(state);
    for (const Side side : kSides) {
        const int commander = hosts[side].commander();
        if (whole.sides[side].empty()) {
            seen.garrison = {commander};
        } else if (!is_told_of(state, seat, commander)) {
            const int to = whole.columns[whole.sides[side].front()].to;
            seen.sides[side] = {static_cast<int>(seen.columns.size())};
            seen.columns.push_back({.army = {commander}, .from = to, .to = to, .is_engaged = true});
        }
        for (const int at : whole.sides[side]) {
            if (is_told_of(state, seat, commander) && is_his(whole.columns[at]))
                seen.sides[side].push_back(static_cast<int>(
                    std::count_if(whole.columns.begin(), whole.columns.begin() + at, is_his)));
        }
    }
    return seen;
}

int first_free_id(const State& state) {
    int free = 0;
    const auto pass = [&](const Army& army) {
        for (const Character& character : army.characters) free = std::max(free, character.id + 1);
    };
    for (const Territory& territory : state.territories) std::ranges::for_each(territory.armies, pass);
    if (state.fighting) {
        std::ranges::for_each(state.fighting->columns, pass, &Column::army);
        std::ranges::for_each(state.fighting->fugitives, pass, &Fugitives::army);
    }
    return free;
}

/// Other realms are taken to be as rich and as well manned as his own, territory for territory.
class Dealer {
  public:
    Dealer(const World& world, int seat)
        : world_(world), state_(world.state), seat_(seat), own_(realms(world.scenario, state_)[seat]) {}

    void deal_territory(int at) const {
        Territory& territory = state_.territories[at];
        if (!knows_income(state_, seat_, territory))
            territory.income_change =
                up_to_twice(own_.income / std::max(1, own_.territories)) - world_.scenario.sites[at].income;
        for (Army& army : territory.armies) {
            if (!is_told_of(state_, seat_, army.player)) army.morale = world_.scenario.rules.morale;
        }
        if (!is_told_of(state_, seat_, territory.owner))
            world_.army_at(territory.owner, {at}).men = men_in(at);
        if (territory.is_besieged() && !is_told_of(state_, seat_, territory.lands))
            world_.army_at(territory.lands, {at, true}).men = men_in(at);
    }

    void deal_player(int other) const {
        Player& player = state_.players[other];
        player.gold = up_to_twice(state_.players[seat_].gold);
        std::vector<int> homes;
        for (int at = 0; at < world_.scenario.site_count(); ++at) {
            if (state_.territories[at].owner == other) homes.push_back(at);
        }
        player.has_leader = player.has_leader && !homes.empty();
        if (player.has_leader) world_.raise(other, {any_of(homes, world_.dice)}, false, 0);
    }

    /// Any army in the battle that he cannot see has enough men to fight it.
    void deal_battle(Fighting& fighting) const {
        const Place place = fighting.place();
        const auto man = [&](Army& army) {
            if (army.men > 0) return;
            army.men = men_in(place.territory);
            army.morale = world_.scenario.rules.morale;
        };
        for (Column& column : fighting.columns) {
            if (!is_told_of(state_, seat_, column.army.player)) man(column.army);
        }
        for (const int player : fighting.garrison) man(world_.army_at(player, place));
    }

  private:
    std::int64_t up_to_twice(std::int64_t usual) const { return usual * world_.dice.roll(199) / 100; }

    int men_in(int at) const {
        const std::vector<Sighting>& sightings = state_.players[seat_].sightings;
        const auto seen = std::ranges::find(sightings, at, &Sighting::territory);
        const std::int64_t men =
            up_to_twice(seen != sightings.end() ? seen->men : own_.men / std::max(1, own_.territories));
        return static_cast<int>(
            std::clamp<std::int64_t>(men, world_.scenario.rules.least_army(), kMaxPlayerMen));
    }

    World world_;
    State& state_;
    int seat_;
    Realm own_;
};

}  // namespace

State Conquest::view(const State& state, int seat) const {
    State seen = state;
    for (Territory& territory : seen.territories) territory = seen_territory(state, seat, territory);
    const int own_team = state.players[seat].team;
    for (int other = 0; other < seat_count(); ++other) {
        if (Team& team = seen.teams[other]; other != own_team) {
            team.pool = 0;
            team.courted &= only(own_team);
            team.courted_with_access &= only(own_team);
        }
        if (other == seat) continue;
        // A leader's death is public, but his heir's coming is not.
        Player& player = seen.players[other];
        const bool is_told = is_told_of(state, seat, other);
        player = {is_told ? player.gold : 0, player.capital, player.team, player.is_out,
                  player.has_leader || (!is_told && other != state.teams[own_team].head)};
        if (other < std::ssize(seen.orders)) seen.orders[other].clear();
    }
    // A trade is a deal each way, and what it earns is known only to the earner.
    std::erase_if(seen.trades, [&](const Deal& deal) { return deal.from != seat && deal.to != seat; });
    for (Deal& trade : seen.trades) trade.gold = trade.to == seat ? trade.gold : rules.trade_value;
    std::erase_if(seen.fees, [&](const Deal& deal) { return deal.from != seat && deal.to != seat; });
    if (state.fighting) seen.fighting = seen_fighting(state, seat);
    seen.characters_made = first_free_id(seen);
    return seen;
}

State Conquest::fork(const State& state, int seat, Dice& dice) const {
    State dealt = view(state, seat);
    const Dealer dealer({*this, dealt, dice, nullptr}, seat);
    for (int at = 0; at < site_count(); ++at) dealer.deal_territory(at);
    for (int other = 0; other < seat_count(); ++other) {
        if (!is_told_of(dealt, seat, other)) dealer.deal_player(other);
    }
    if (dealt.fighting) dealer.deal_battle(*dealt.fighting);
    for (int other = 0; other < std::ssize(dealt.orders) && !dealt.fighting; ++other) {
        if (other != seat) dealt.orders[other] = computer_orders(dealt, other, dice);
    }
    return dealt;
}

}  // namespace aleator::conquest
