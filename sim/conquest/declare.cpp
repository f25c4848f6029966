// What World Conquest offers beyond the game protocol.
#include "sim/registry/declare.hpp"

#include "core/campaigns/conquest/conquest.hpp"
#include "sim/campaign.hpp"
#include "sim/conquest/search.hpp"

namespace aleator::conquest {
namespace {

std::vector<Refusal> check_orders(const Conquest& game, const State& state, int seat,
                                  const std::vector<Order>& orders) {
    return game.blank_plan(state, detail::checked_seat(game, seat)).add_all(orders);
}

}  // namespace

SystemType declare() {
    return Declaration<CampaignSystem<Contest<Conquest, Search>>, Scenario>("conquest")
        .constant("MAX_TERRITORIES", kMaxTerritories)
        .constant("MAX_PLAYERS", kMaxSeats)
        .constant("MAX_TURNS", kMaxTurns)
        .constant("MAX_GOLD", kMaxGold)
        .constant("MAX_DEFENCE", ars::kMaxDefence)
        .constant("GOLD_PIECE", kGoldPiece)
        .constant("NOBODY", kNobody)
        .constant("EVERYONE", kEveryone)
        .constant("DESTROYED", kDestroyed)
        .constant("REMOVED", kRemoved)
        .constant("TEST_DIE", kTestDie)
        .constant("TIERS", std::vector(std::ranges::find_if(kWorks, is_tier), kWorks.end()))
        .constant("TEMPER", std::bit_cast<TemperList>(Search::tuned()))
        .constant("USUAL", Scenario{})
        .type<CampaignRules>("CampaignRules")
        .function("most_decreed", most_decreed)
        .function("is_besieged", [](int owner, int lands) { return Territory{owner, lands}.is_besieged(); })
        .function("rules", [](const Scenario& scenario) { return scenario.rules; })
        .function("races", [](const Scenario& scenario) { return scenario.races; })
        .function("survey", survey)
        .function("check_orders", check_orders)
        .function("pending_battle", engagement_of)
        .function("add_seats", add_seats)
        .function("form_resistance", form_resistance)
        .done();
}

}  // namespace aleator::conquest
