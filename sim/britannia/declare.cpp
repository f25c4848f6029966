// What Britannia offers beyond the game protocol.
#include "sim/registry/declare.hpp"

#include "core/campaigns/britannia/britannia.hpp"
#include "core/campaigns/britannia/players/answers.hpp"
#include "core/campaigns/britannia/players/weights.hpp"
#include "sim/britannia/search.hpp"
#include "sim/campaign.hpp"

namespace aleator::britannia {

SystemType declare() {
    return Declaration<CampaignSystem<Contest<Britannia, Search>>, Scenario>("britannia")
        .constant("QUARTERS", kQuarters)
        .constant("MAX_QUARTERS", kMaxQuarters)
        .constant("MAX_PIECES", kMaxPieces)
        .constant("MAX_PLACES", kMaxPlaces)
        .constant("MAX_NATIONS", kMaxNations)
        .constant("MAX_LEADERS", kMaxLeaders)
        .constant("MAX_PLAYERS", kMaxPlayers)
        .constant("MAX_ISLANDS", kMaxIslands)
        .constant("MAX_TURNS", kMaxTurns)
        .constant("WEIGHTS", std::bit_cast<WeightList>(Weights{}))
        .type<NumericRules>("NumericRules")
        .function("standing_choice",
                  [](const Setup& setup, State& state, const std::vector<Answers>& answers) {
                      return standing_choice(Board(setup, state), answers.at(state.agenda.nation));
                  })
        .function("usual_choice",
                  [](const Setup& setup, State& state) { return usual_choice(Board(setup, state)); })
        .function("has_harbour",
                  [](const Setup& setup, State& state) {
                      return state.nation != kNone && Board(setup, state).has_harbour();
                  })
        .done();
}

}  // namespace aleator::britannia
