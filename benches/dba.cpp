// One whole DBA battle an iteration, each a new trial, on one thread.
#include <benchmark/benchmark.h>

#include <cstdint>

#include "core/dba/game.hpp"
#include "tests/core/dba/scenarios.hpp"

namespace {

using aleator::dba::CompiledScenario;
using aleator::dba::Scenario;

template <class Fight>
void time_battles(benchmark::State& state, const Fight& fight_one) {
    const aleator::Cancel cancel;
    std::uint64_t trial = 0;
    double wins = 0;
    double bounds = 0;
    while (state.KeepRunning()) {
        aleator::TrialDice dice(1, trial++);
        const aleator::dba::Result& result = fight_one(dice, cancel);
        wins += result.winner == aleator::Winner::attacker ? 1 : 0;
        bounds += result.bounds;
    }
    state.counters["attacker_wins"] = benchmark::Counter(wins, benchmark::Counter::kAvgIterations);
    state.counters["bounds"] = benchmark::Counter(bounds, benchmark::Counter::kAvgIterations);
}

void dba(benchmark::State& state, const Scenario& scenario) {
    const CompiledScenario compiled(scenario);
    aleator::dba::Scratch scratch;
    time_battles(state,
                 [&](aleator::Dice& dice, const aleator::Cancel& cancel) -> const aleator::dba::Result& {
                     return fight(compiled, scratch, dice, cancel);
                 });
}
BENCHMARK_CAPTURE(dba, morlaix, aleator::dba::morlaix());
BENCHMARK_CAPTURE(dba, morlaix_doubled, aleator::dba::morlaix_doubled());
BENCHMARK_CAPTURE(dba, standard, aleator::dba::standard_game());

/// Two armies of 350 AP, as a campaign fights them: the terrain and the deployment are timed too.
void dba_legions(benchmark::State& state) {
    using namespace aleator::dba;
    const Rules rules = default_rules(Edition::v1_1, Preset::dbmm);
    const aleator::BySide<ArmyList> lists{legions(), legions()};
    Scratch scratch;
    time_battles(state, [&](aleator::Dice& dice, const aleator::Cancel& cancel) -> const Result& {
        return fight_lists(lists, rules, scratch, dice, cancel);
    });
}
BENCHMARK(dba_legions);

/// The state of Morlaix after 20 bounds.
aleator::dba::State in_mid_battle(const aleator::dba::Dba& game) {
    aleator::TrialDice dice(1, 0);
    aleator::dba::Dba::Scratch scratch;
    aleator::dba::State state = game.start(dice);
    for (int bound = 0; bound < 20; ++bound)
        aleator::play_turn(game, state, {dice, dice, scratch, aleator::Cancel{}});
    return state;
}

void dba_copy_state(benchmark::State& timer) {
    const aleator::dba::Dba game(aleator::dba::morlaix());
    const aleator::dba::State state = in_mid_battle(game);
    while (timer.KeepRunning()) {
        aleator::dba::State copy = state;
        benchmark::DoNotOptimize(&copy);
        benchmark::ClobberMemory();
    }
}
BENCHMARK(dba_copy_state);

void dba_fork_state(benchmark::State& timer) {
    using aleator::dba::Dba;
    const Dba game(aleator::dba::morlaix());
    const Dba::State state = in_mid_battle(game);
    aleator::TrialDice dice(2, 0);
    while (timer.KeepRunning()) benchmark::DoNotOptimize(Dba::fork(state, aleator::attacker, dice).real_pits);
}
BENCHMARK(dba_fork_state);

void dba_compile(benchmark::State& state) {
    const Scenario scenario = aleator::dba::morlaix();
    while (state.KeepRunning()) benchmark::DoNotOptimize(CompiledScenario(scenario));
}
BENCHMARK(dba_compile);

}  // namespace
