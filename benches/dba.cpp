// One whole DBA battle an iteration, each a new trial, on one thread.
#include "core/dba/dba.hpp"

#include <benchmark/benchmark.h>

#include <cstdint>

#include "tests/core/dba/scenarios.hpp"

namespace {

using aleator::dba::CompiledScenario;
using aleator::dba::Scenario;

void dba(benchmark::State& state, const Scenario& scenario) {
    const CompiledScenario compiled(scenario);
    aleator::dba::Scratch scratch;
    const aleator::Cancel cancel;
    std::uint64_t trial = 0;
    double wins = 0;
    double bounds = 0;
    while (state.KeepRunning()) {
        aleator::TrialDice dice(1, trial++);
        const aleator::dba::Result& result = fight(compiled, scratch, dice, cancel);
        wins += result.winner == aleator::Winner::attacker ? 1 : 0;
        bounds += result.bounds;
    }
    state.counters["attacker_wins"] = benchmark::Counter(wins, benchmark::Counter::kAvgIterations);
    state.counters["bounds"] = benchmark::Counter(bounds, benchmark::Counter::kAvgIterations);
}
BENCHMARK_CAPTURE(dba, morlaix, aleator::dba::morlaix());
BENCHMARK_CAPTURE(dba, morlaix_doubled, aleator::dba::morlaix_doubled());
BENCHMARK_CAPTURE(dba, standard, aleator::dba::standard_game());

/// A campaign pays this for every battle.
void dba_compile(benchmark::State& state) {
    const Scenario scenario = aleator::dba::morlaix();
    while (state.KeepRunning()) benchmark::DoNotOptimize(CompiledScenario(scenario));
}
BENCHMARK(dba_compile);

}  // namespace
