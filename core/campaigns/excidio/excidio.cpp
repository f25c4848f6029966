#include "core/campaigns/excidio/excidio.hpp"

#include <bit>
#include <memory>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/players/computer.hpp"
#include "core/dba/lists.hpp"

namespace aleator::excidio {

BySide<Units> fielded(const Setup& setup, const State& state, int engagement) {
    const Engagement& met = state.engagements.at(engagement);
    BySide<Units> units;
    for (const Side side : kSides)
        units[side] = setup.fill(met.mercenaries[side], state.armies[met.armies[side]].pool.units,
                                 met.points[side], true);
    return units;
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

EngagementResult toss(Dice& dice) {
    if (dice.roll(10) == 1) return {Winner::draw, {19 + dice.roll(20), 19 + dice.roll(20)}};
    const Side winner = kSides[dice.roll(2) - 1];
    EngagementResult result{victory_for(winner)};
    result.casualties[enemy_of(winner)] = 39 + dice.roll(21);
    result.casualties[winner] = result.casualties[enemy_of(winner)] - 24 - dice.roll(10);
    return result;
}

EngagementResult fight(const Setup& setup, const BySide<Units>& sides, Terrain terrain, dba::Scratch& scratch,
                       Dice& dice, const Cancel& cancel) {
    const dba::Result& result =
        dba::fight_lists({elements_of(setup, sides[attacker]), elements_of(setup, sides[defender])},
                         setup.table, scratch, dice, cancel, nullptr, kLandscapes[ordinal(terrain)]);
    return {result.winner, {result.percent_lost(attacker), result.percent_lost(defender)}};
}

std::vector<std::string> DeExcidio::seats() const {
    std::vector<std::string> names;
    names.reserve(factions.size());
    for (const Faction& faction : factions) names.push_back(faction.name);
    return names;
}

double DeExcidio::trial_seconds() const {
    constexpr int kUsualRounds = 10;
    const double each_army = rules.stand_in == StandIn::coin ? 1e-5 : 3e-4;
    double round = 0;
    for (const Faction& faction : factions) round += 6e-5 + each_army * faction.armies;
    return round * std::min(kUsualRounds, max_turns);
}

std::vector<Gauge<State>> DeExcidio::gauges() const {
    const auto setup = std::make_shared<const DeExcidio>(*this);  // The gauges outlive a move of this game.
    std::vector<Gauge<State>> gauges;
    for (int seat = 0; const Faction& faction : factions) {
        const auto downfall = [setup, seat](const State& state) {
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
    State state = opening(*this);
    for (const auto pick : {&Computer::pick_starts, &Computer::pick_pools}) {
        for (int faction = 0; faction < count(factions); ++faction)
            deploy(*this, state, faction, (Computer(*this, state, state.armies_of(faction), dice).*pick)());
    }
    return state;
}

void DeExcidio::script(State& state, const Context<Scratch, Log>& context) const {
    const auto result_of = [&](int engagement) {
        if (rules.stand_in == StandIn::coin) return toss(context.dice);
        return fight(*this, fielded(*this, state, engagement), map.terrain(state.engagements[engagement].hex),
                     context.scratch, context.dice, context.cancel);
    };
    Action orders;
    if (const Question question = pending(state); question.ask != Ask::results) {
        orders =
            Computer(*this, state, state.armies_of(question.seat), context.players_dice).decide(question.ask);
    } else if (const int engagement = first_unfought(state); engagement != kNone) {
        orders.push_back({.verb = Verb::result, .target = engagement, .result = result_of(engagement)});
    }
    play(*this, state, std::move(orders), context.log);
}

Lead DeExcidio::lead(const State& state) {
    const Seats ahead = leaders(state);
    return {state.phase == Phase::over ? ahead : 0,
            std::has_single_bit(ahead) ? std::countr_zero(ahead) : kNoSeat};
}

}  // namespace aleator::excidio
