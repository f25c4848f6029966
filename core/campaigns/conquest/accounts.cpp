// Income, fees and upkeep, at the end of a turn.
#include "core/campaigns/conquest/world.hpp"

namespace aleator::conquest {
namespace {

void collect(const World& world, int player, Money from_land) {
    State& state = world.state;
    Money from_trade = 0;
    for (const Deal& trade : state.trades) {
        if (trade.to == player && trade.is_agreed) from_trade += trade.gold;
    }
    const int team = state.players[player].team;
    const auto members = std::ranges::count_if(
        state.players, [&](const Player& each) { return each.team == team && !each.is_out; });
    // The last of a team has nobody to share with, and takes what its pool holds.
    const Money pooled =
        members > 1 ? (from_land + from_trade) * world.scenario.rules.pooled / 100 : -state.teams[team].pool;
    state.teams[team].pool += pooled;
    state.players[player].gold += from_land + from_trade - pooled;
    world.note("income",
               {{"player", player}, {"land", from_land}, {"trade", from_trade}, {"pooled", pooled}});
}

void pay_upkeep(const World& world, int player, int men) {
    Money& gold = world.state.players[player].gold;
    const Money due = upkeep_of(world.scenario, player, men);
    const Money paid = std::min(due, gold);
    gold -= paid;
    world.note("upkeep", {{"player", player}, {"gold", paid}, {"due", due}});
    if (paid == due) return;
    for (int at = 0; at < world.scenario.site_count(); ++at) {
        std::vector<Army>& armies = world.state.territories[at].armies;
        for (Army& army : armies) {
            if (army.player != player || army.men == 0) continue;
            const auto staying = static_cast<int>(static_cast<double>(army.men) * static_cast<double>(paid) /
                                                  static_cast<double>(due));
            world.note("deserted", {{"player", player}, {"at", at}, {"men", army.men - staying}});
            army.men = staying;
        }
        std::erase_if(armies, [](const Army& army) { return army.is_empty(); });
    }
}

}  // namespace

void keep_accounts(const World& world) {
    State& state = world.state;
    const std::vector<Realm> all = realms(world.scenario, state);
    for (int player = 0; player < std::ssize(all); ++player) {
        if (!state.players[player].is_out) collect(world, player, all[player].income);
    }
    for (const Deal& fee : state.fees) {
        const Money paid = std::min(fee.gold, state.players[fee.from].gold);
        state.players[fee.from].gold -= paid;
        state.players[fee.to].gold += paid;
        world.note("gave", {{"player", fee.from}, {"other", fee.to}, {"gold", paid}});
    }
    for (int player = 0; player < std::ssize(all); ++player) {
        if (!state.players[player].is_out) pay_upkeep(world, player, all[player].men);
    }
}

}  // namespace aleator::conquest
