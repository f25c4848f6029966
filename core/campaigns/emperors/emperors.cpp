#include "core/campaigns/emperors/emperors.hpp"

#include <algorithm>

#include "core/campaigns/emperors/computer.hpp"
#include "core/dba/lists.hpp"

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

Verdict toss(const Rules& rules, Dice& dice) {
    const Side winner = kSides[dice.roll(2) - 1];
    Verdict verdict;
    verdict.broken[enemy_of(winner)] = dice.roll(100) <= rules.coin_breaks;
    const int points = verdict.is_major() ? kScore + 2 - 2 * dice.roll(5) : kScore / 2 + dice.roll(4);
    verdict.invader_points = winner == attacker ? points : kScore - points;
    return verdict;
}

std::vector<std::string> FourEmperors::seats() const {
    std::vector<std::string> names;
    names.reserve(setup_.characters.size());
    for (const Character& character : setup_.characters) names.push_back(character.name);
    return names;
}

double FourEmperors::trial_seconds() const {
    const double turn = setup_.rules.battles == Battles::coin ? 3e-6 : 1e-4;
    return turn * setup_.rules.turns * static_cast<double>(setup_.characters.size());
}

std::vector<Gauge<State>> FourEmperors::gauges() const {
    const std::vector<std::string> flag{"false", "true"};
    std::vector<Gauge<State>> gauges{
        {"emperor", seats(), [](const State& state) { return state.emperor; }},
        {"frontier", {"barbarians", "rome"}, [](const State& state) { return rome_holds(state); }},
        {"barbarian_score", {}, [](const State& state) { return state.barbarian_score; }},
        {"roman_score", {}, [](const State& state) { return state.roman_score; }},
        {"eliminated", {}, [](const State& state) { return state.seats() - state.count(Role::commander); }},
        {"rebellions", {}, [](const State& state) { return state.annals.rebellions; }},
        {"usurpations", {}, [](const State& state) { return state.annals.usurpations; }},
        {"throne_battles", {}, [](const State& state) { return state.annals.throne_battles; }},
        {"rebel_victories", {}, [](const State& state) { return state.annals.rebel_victories; }}};
    for (int seat = 0; const Character& character : setup_.characters) {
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

void FourEmperors::play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                             Chronicle* chronicle) const {
    const auto fight = [&]() -> Verdict {
        if (setup_.rules.battles == Battles::coin) return toss(setup_.rules, dice);
        const dba::Result& result =
            dba::fight_lists(armies_of(setup_, state), setup_.table, scratch, dice, cancel);
        return {result.broken, result.score[attacker]};
    };
    Game game(setup_, state, dice, chronicle);
    for (const int turn = state.turn; state.turn == turn && state.phase != Phase::over;) {
        const Question question = pending(state);
        const bool is_fought = question.ask == Ask::battle || question.ask == Ask::raid;
        game.play(is_fought ? Answer{.verdict = fight()} : decide(setup_, state, question, dice));
    }
}

Progress FourEmperors::progress(const State& state) {
    const Seats leaders = winners(state);
    const int leader = rome_holds(state) ? state.emperor : std::countr_zero(leaders);
    return state.phase == Phase::over ? Progress{state.turn, leaders, leader}
                                      : Progress{state.turn - 1, 0, leader};
}

}  // namespace aleator::emperors
