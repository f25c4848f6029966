// What a faction cannot see: the others' held orders, and which units make up the FP of their pools.
#include <numeric>

#include "core/campaigns/excidio/excidio.hpp"
#include "core/campaigns/excidio/players/computer.hpp"

namespace aleator::excidio {
namespace {

/// Whether units of these kinds can cost exactly each sum from 0 to `most`.
std::vector<bool> possible_sums(const Setup& setup, const std::vector<int>& kinds, int most) {
    std::vector<bool> sums{true};
    for (int sum = 1; sum <= most; ++sum) {
        sums.push_back(std::ranges::any_of(kinds, [&](int unit) {
            return setup.units[unit].cost <= sum && sums[sum - setup.units[unit].cost];
        }));
    }
    return sums;
}

/// Other units of the same FP, mostly in the faction's usual proportions. Its guests came in public, and
/// stay.
Units dealt_afresh(const Setup& setup, const Army& army, Dice& dice) {
    const Faction& faction = setup.factions[army.faction];
    Units units = army.pool.guests;
    int left = setup.worth(army.pool.units) - setup.worth(units);
    std::vector<int> kinds = faction.list;
    std::vector<bool> sums = possible_sums(setup, kinds, left);
    if (!sums.back()) {  // The list has been changed since the pool was picked.
        kinds.resize(setup.units.size());
        std::iota(kinds.begin(), kinds.end(), 0);
        sums = possible_sums(setup, kinds, left);
    }
    while (left > 0) {
        int chosen = kNone;
        for (int weights = 0; const int unit : kinds) {
            if (setup.units[unit].cost > left || !sums[left - setup.units[unit].cost]) continue;
            weights += faction.mix[unit] + 1;
            if (chosen == kNone || dice.roll(weights) <= faction.mix[unit] + 1) chosen = unit;
        }
        ++units[chosen];
        left -= setup.units[chosen].cost;
    }
    return units;
}

}  // namespace

View DeExcidio::view(const State& state, int seat) const {
    View seen{state, {}};
    for (Army& army : seen.state.armies) {
        seen.pool_points.push_back(worth(army.pool.units));
        if (army.faction != seat) army.pool.units.clear();
    }
    for (int at = 0; at < count(state.answers); ++at) {
        if (at % count(factions) != seat) seen.state.answers[at].clear();
    }
    return seen;
}

State DeExcidio::fork(const State& state, int seat, Dice& dice) const {
    State dealt = view(state, seat).state;
    for (int army = 0; army < count(state.armies); ++army) {
        if (state.faction_of(army) != seat)
            dealt.armies[army].pool.units = dealt_afresh(*this, state.armies[army], dice);
    }
    const Question question = pending(state);
    for (int faction = 0; faction < question.seat; ++faction) {
        if (faction == seat) continue;
        dealt.answers[count(state.answers) - question.seat + faction] =
            Computer(*this, dealt, state.armies_of(faction), dice).decide(question.ask);
    }
    return dealt;
}

}  // namespace aleator::excidio
