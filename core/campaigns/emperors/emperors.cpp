#include "core/campaigns/emperors/emperors.hpp"

#include <algorithm>

namespace aleator::emperors {

BySide<dba::ArmyList> armies_of(const Setup& setup, const State& state) {
    if (state.phase == Phase::battles) {
        const BySide<int>& seats = state.clashes[state.next].seats;
        return {table_list(troops_in_battle(state, seats[attacker])),
                table_list(troops_in_battle(state, seats[defender]))};
    }
    const Raid& raid = state.raids[state.next];
    const Player& general = state.players[raid.general];
    Troops garrison = general.border_list;
    for (int troop = 0; troop < kTroops; ++troop) garrison[troop] += general.reinforcements[troop];
    return {setup.hosts[raid.people], table_list(garrison)};
}

BattleResult toss(const Setup& setup, Dice& dice) {
    const Side winner = kSides[dice.roll(2) - 1];
    BattleResult result;
    result.broken[enemy_of(winner)] = dice.roll(100) <= setup.rules.coin_breaks;
    const int points = result.is_major() ? kScore + 2 - 2 * dice.roll(5) : kScore / 2 + dice.roll(4);
    result.invader_points = winner == attacker ? points : kScore - points;
    return result;
}

std::vector<std::string> FourEmperors::seats() const {
    std::vector<std::string> names;
    names.reserve(characters.size());
    for (const Character& character : characters) names.push_back(character.name);
    return names;
}

double FourEmperors::trial_seconds() const {
    const double turn = rules.battles == Battles::coin ? 3e-6 : 1e-4;
    return turn * rules.turns * static_cast<double>(characters.size());
}

std::vector<Gauge<State>> FourEmperors::gauges() const {
    const std::vector<std::string> flag{"false", "true"};
    std::vector<Gauge<State>> gauges{
        {"emperor", seats(), [](const State& state) { return state.emperor; }},
        {"frontier", {"barbarians", "rome"}, [](const State& state) { return rome_holds(state); }},
        {"barbarian_score", {}, [](const State& state) { return state.barbarian_score; }},
        {"roman_score", {}, [](const State& state) { return state.roman_score; }},
        {"eliminated", {}, [](const State& state) { return state.seats() - state.count(Role::commander); }},
        {"rebellions", {}, [](const State& state) { return state.counts.rebellions; }},
        {"usurpations", {}, [](const State& state) { return state.counts.usurpations; }},
        {"throne_battles", {}, [](const State& state) { return state.counts.throne_battles; }},
        {"rebel_victories", {}, [](const State& state) { return state.counts.rebel_victories; }}};
    for (int seat = 0; const Character& character : characters) {
        gauges.push_back({character.name + "_won_as",
                          {"nothing", "emperor", "general", "king"},
                          [seat](const State& state) {
                              if (!includes(winners(state), seat)) return 0;
                              if (seat == state.emperor) return 1;
                              return rome_holds(state) ? 2 : 3;
                          }});
        ++seat;
    }
    return gauges;
}

Lead FourEmperors::lead(const State& state) {
    const Seats leaders = winners(state);
    return {state.phase == Phase::over ? leaders : 0,
            rome_holds(state) ? state.emperor : std::countr_zero(leaders)};
}

}  // namespace aleator::emperors
