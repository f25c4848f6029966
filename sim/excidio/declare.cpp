// What De Excidio offers beyond the game protocol.
#include "sim/registry/declare.hpp"

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/excidio.hpp"
#include "core/campaigns/excidio/movement.hpp"
#include "core/campaigns/excidio/players/computer.hpp"
#include "core/campaigns/excidio/pools.hpp"
#include "sim/campaign.hpp"
#include "sim/excidio/search.hpp"

namespace aleator::excidio {
namespace {

/// What an army can choose in the present phase, and what it usually does.
struct Choices {
    std::vector<Hex> hexes;
    Hex nearest = kNowhere;
    std::vector<int> removable{};
    bool may_postpone = false;
    std::array<Units, kNames<Removal>.size()> removals{};
    Units reinstating{};

    Fields fields() {
        return fields_of("hexes"_key(hexes), "nearest"_key(nearest), "removable"_key(removable),
                         "may_postpone"_key(may_postpone), "removals"_key(removals).by<Removal>(),
                         "reinstating"_key(reinstating));
    }
};

Choices choices(const Setup& setup, const State& state, int army) {
    const Pool& pool = state.armies.at(army).pool;
    Choices found{destinations(setup, state, army), usual_destination(setup, state, army)};
    for (int unit = 0; unit < count(setup.units); ++unit) {
        if (may_remove(setup, pool, unit)) found.removable.push_back(unit);
    }
    found.may_postpone = may_postpone(setup, pool);
    for (int way = 0; Units& units : found.removals)
        units = usual_removal(setup, pool, static_cast<Removal>(way++));
    found.reinstating = usual_reinstating(setup, state, army);
    return found;
}

/// Why any faction's orders do not answer what all are being asked, or nothing if they do.
std::string fault(const Setup& setup, const State& state, const Action& orders) {
    const std::vector<Refusal> refusals = check_orders(setup, state, orders);
    return refusals.empty() ? "" : explain(setup, state, orders, refusals.front());
}

/// People may leave only some of a faction's armies to the computer.
Action computer_orders(const Contest<DeExcidio, Search>& game, const State& state,
                       const std::vector<int>& armies, Dice& dice) {
    const int faction = state.faction_of(armies.at(0));
    if (game.search[faction] > 0 && armies == state.armies_of(faction))
        return Search::orders(game, state, faction, game.search[faction], dice, Cancel{});
    return Computer(game, state, armies, dice).decide(game.pending(state).ask);
}

}  // namespace

SystemType declare() {
    return Declaration<CampaignSystem<Contest<DeExcidio, Search>>, Scenario>("de-excidio")
        .constant("LANDSCAPES", kLandscapes)
        .constant("MAX_STRUCTURES", kMaxStructures)
        .constant("MAX_UNITS", kMaxUnits)
        .constant("MAX_UNIT_COUNT", kMaxUnitCount)
        .constant("MAX_VICTORY_POINTS", kMaxVictoryPoints)
        .constant("TERRAIN_LETTERS", std::string(kTerrainLetters))
        .constant("USUAL_TURNS", Scenario{}.max_turns)
        .type<Terrain>("Terrain")
        .function("opening", opening)
        .function("choices", choices)
        .function("march_towards", march_towards)
        .function("fault", fault)
        .function("computer_orders", computer_orders)
        .function("usual_mercenaries", usual_mercenaries)
        .function("fielded", fielded)
        .function("elements", elements_of)
        .function("toss", toss)
        .function("fill", [](const Setup& setup, const Units& mix,
                             int points) { return setup.fill(setup.no_units(), mix, points, false); })
        .done();
}

}  // namespace aleator::excidio
