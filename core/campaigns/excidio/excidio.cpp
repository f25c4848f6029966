#include "core/campaigns/excidio/excidio.hpp"

#include <bit>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/computer.hpp"
#include "core/dba/lists.hpp"

namespace aleator::excidio {

Units fielded(const Setup& setup, const State& state, const Engagement& engagement, Side side) {
    return setup.fill(engagement.mercenaries[side], state.armies[engagement.armies[side]].pool.units,
                      engagement.points[side], true);
}

dba::ArmyList elements_of(const Setup& setup, const Units& units) {
    dba::ArmyList list;
    int hundredths = 50;  // Each kind's fraction is carried to the next, so only the total is rounded.
    int placed = 0;
    for (int at = 0; at < count(units); ++at) {
        const Unit& unit = setup.units[at];
        hundredths += units[at] * unit.elements;
        const int elements = std::min(hundredths / 100, dba::kMaxElementsPerSide) - placed;
        if (elements > 0) list.push_back({unit.type, unit.grade, false, elements});
        placed += elements;
    }
    if (list.empty()) list.push_back({dba::TroopType::hd, dba::Grade::ordinary, false, 1});
    return list;
}

Verdict toss(Dice& dice) {
    if (dice.roll(10) == 1) return {Winner::draw, {19 + dice.roll(20), 19 + dice.roll(20)}};
    const Side winner = kSides[dice.roll(2) - 1];
    Verdict verdict{victory_for(winner)};
    verdict.casualties[enemy_of(winner)] = 39 + dice.roll(21);
    verdict.casualties[winner] = verdict.casualties[enemy_of(winner)] - 24 - dice.roll(10);
    return verdict;
}

std::vector<std::string> DeExcidio::seats() const {
    std::vector<std::string> names;
    names.reserve(setup_->factions.size());
    for (const Faction& faction : setup_->factions) names.push_back(faction.name);
    return names;
}

double DeExcidio::trial_seconds() const {
    constexpr int kUsualRounds = 10;
    const double each_army = setup_->rules.stand_in == StandIn::coin ? 1e-5 : 3e-4;
    double round = 0;
    for (const Faction& faction : setup_->factions) round += 6e-5 + each_army * faction.armies;
    return round * std::min(kUsualRounds, setup_->max_turns);
}

std::vector<Gauge<State>> DeExcidio::gauges() const {
    std::vector<Gauge<State>> gauges;
    for (int seat = 0; const Faction& faction : setup_->factions) {
        const auto downfall = [setup = setup_, seat](const State& state) {
            if (starts_lost(*setup, state, seat) >= setup->rules.starts_lost) return 1;
            return std::ranges::any_of(
                       state.armies,
                       [&](const Army& army) { return army.faction == seat && is_spent(*setup, army); })
                       ? 2
                       : 0;
        };
        gauges.push_back(
            {faction.name + "_points", {}, [seat](const State& state) { return state.scores[seat]; }});
        gauges.push_back({faction.name + "_structures", {}, [seat](const State& state) {
                              return state.structures_of(seat);
                          }});
        gauges.push_back({faction.name + "_ended_it", {"no", "overrun", "spent"}, downfall});
        ++seat;
    }
    return gauges;
}

State DeExcidio::start(Dice& dice) const {
    State state = opening(*setup_);
    Game game(*setup_, state, nullptr);
    std::vector<int> starts(state.armies.size());
    for (int faction = 0; faction < count(setup_->factions); ++faction)
        Computer(*setup_, state, faction, dice).pick_starts(starts);
    game.place(starts);
    for (int army = 0; army < count(state.armies); ++army)
        game.muster(army, Computer(*setup_, state, state.faction_of(army), dice).pick_pool());
    return state;
}

void DeExcidio::play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                          Chronicle* chronicle) const {
    const auto each_faction = [&](auto decide) {
        for (int faction = 0; faction < count(setup_->factions); ++faction)
            decide(Computer(*setup_, state, faction, dice), faction);
    };
    const auto destinations = [&] {
        std::vector<Hex> hexes(state.armies.size());
        each_faction([&](Computer computer, int /*faction*/) { computer.pick_destinations(hexes); });
        return hexes;
    };
    Game game(*setup_, state, chronicle);

    std::vector<March> marches(state.armies.size());
    each_faction([&](Computer computer, int /*faction*/) { computer.plan_marches(marches); });
    game.march(marches);
    game.retreat(destinations());
    for (int at = 0; at < count(state.engagements); ++at)
        game.enter(at, fight(state, state.engagements[at], scratch, dice, cancel));
    game.end_battles();
    game.withdraw(destinations());

    std::vector<Transfer> transfers;
    each_faction([&](Computer computer, int faction) {
        for (int army = 0; army < count(state.armies); ++army) {
            if (state.faction_of(army) == faction)
                game.adjust(army, computer.pick_removal(army), usual_reinstating(*setup_, state, army));
        }
        for (Transfer& transfer : computer.pick_transfers()) transfers.push_back(std::move(transfer));
    });
    game.end_round(transfers);
}

Verdict DeExcidio::fight(const State& state, const Engagement& engagement, Scratch& scratch, Dice& dice,
                         const Cancel& cancel) const {
    if (setup_->rules.stand_in == StandIn::coin) return toss(dice);
    BySide<dba::ArmyList> lists;
    for (const Side side : kSides)
        lists[side] = elements_of(*setup_, fielded(*setup_, state, engagement, side));
    const dba::Result& result = dba::fight_lists(lists, setup_->table, scratch, dice, cancel, nullptr,
                                                 landscape_of(setup_->map.terrain(engagement.hex)));
    return {result.winner, {result.percent_lost(attacker), result.percent_lost(defender)}};
}

Progress DeExcidio::progress(const State& state) {
    const Seats ahead = leaders(state);
    return {state.round - 1, state.phase == Phase::over ? ahead : 0,
            std::has_single_bit(ahead) ? std::countr_zero(ahead) : kNoSeat};
}

}  // namespace aleator::excidio
