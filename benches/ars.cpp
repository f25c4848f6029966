// Each iteration is one battle, with every statistic gathered, or one exact solve.
#include <benchmark/benchmark.h>

#include <aleator/aleator.hpp>

#include "tests/support/ars_scenarios.hpp"

namespace aleator::ars {
namespace {

void simulated(benchmark::State& state, const Scenario& scenario, int threads = 1,
               VectorPath path = fastest_vector_path()) {
    constexpr std::uint64_t kTrials = 4'000'000;
    const System system(scenario, path);
    while (state.KeepRunningBatch(kTrials))
        benchmark::DoNotOptimize(simulate(system, {.trials = kTrials, .threads = threads}));
}

void exact(benchmark::State& state, const Scenario& scenario) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(solve(System(scenario)));
}

void die_by_die(benchmark::State& state) {
    const System system(ford());
    const auto dice = gm_dice(1);
    const Cancel cancel;
    while (state.KeepRunning()) benchmark::DoNotOptimize(system.resolve(*dice, cancel));
}

void compiling(benchmark::State& state) {
    const Scenario scenario = lords();
    while (state.KeepRunning()) benchmark::DoNotOptimize(compile(scenario));
}

BENCHMARK_CAPTURE(simulated, ford, ford())->UseRealTime();
BENCHMARK_CAPTURE(simulated, ford_two_threads, ford(), 2)->UseRealTime();
BENCHMARK_CAPTURE(simulated, ford_portable, ford(), 1, VectorPath::portable)->UseRealTime();
BENCHMARK_CAPTURE(simulated, ford_x10, ford(20'000))->UseRealTime();
BENCHMARK_CAPTURE(simulated, ford_x100, ford(200'000))->UseRealTime();
BENCHMARK_CAPTURE(simulated, ford_x1000, ford(2'000'000))->UseRealTime();
BENCHMARK_CAPTURE(simulated, lords, lords())->UseRealTime();
BENCHMARK_CAPTURE(simulated, alliance, alliance())->UseRealTime();
BENCHMARK_CAPTURE(exact, ford_half, ford(1000));
BENCHMARK_CAPTURE(exact, ford, ford());
BENCHMARK_CAPTURE(exact, ford_x10, ford(20'000));
BENCHMARK_CAPTURE(exact, lords, lords());
BENCHMARK(die_by_die);
BENCHMARK(compiling);

}  // namespace
}  // namespace aleator::ars
