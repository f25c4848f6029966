// One whole computer-played Four Emperors campaign an iteration, each a new trial, on one thread.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

#include "core/campaigns/emperors/players/computer.hpp"
#include "core/dba/lists.hpp"
#include "tests/core/campaigns/emperors/scenarios.hpp"

namespace aleator::emperors {
namespace {

/// `fight` gives each battle's result, from its armies.
template <class Fight>
void play(const Setup& setup, std::uint64_t trial, Fight fight) {
    TrialDice dice(1, trial);
    State state = opening(setup);
    Play game(setup, state, dice, nullptr);
    while (state.phase != Phase::over) {
        const Question question = pending(state);
        const bool is_fought = question.ask == Ask::battle || question.ask == Ask::raid;
        game.play(is_fought ? Action{.result = fight(armies_of(setup, state))}
                            : decide(setup, state, question, dice));
    }
    benchmark::DoNotOptimize(winners(state));
}

void emperors_whole(benchmark::State& timer) {
    const FourEmperors campaign(four_emperors(static_cast<int>(timer.range(0))));
    dba::Scratch scratch;
    const Cancel cancel;
    for (std::uint64_t trial = 0; timer.KeepRunning(); ++trial) {
        TrialDice dice(1, trial);
        State state = campaign.start(dice);
        play_out(campaign, state, {dice, dice, scratch, cancel});
    }
}
BENCHMARK(emperors_whole)->Arg(5)->Arg(9);

/// Real games, whose battles were fought on the table beforehand. All else is timed, making the lists
/// included.
void emperors_outside_battles(benchmark::State& timer) {
    constexpr std::uint64_t kGames = 32;
    const Setup setup(four_emperors(static_cast<int>(timer.range(0))));
    std::vector<std::vector<BattleResult>> results(kGames);
    dba::Scratch scratch;
    for (std::uint64_t trial = 0; trial < kGames; ++trial) {
        TrialDice dice(2, trial);
        play(setup, trial, [&](const BySide<dba::ArmyList>& armies) {
            const dba::Result& result = dba::fight_lists(armies, setup.table, scratch, dice, Cancel{});
            return results[trial].emplace_back(BattleResult{result.broken, result.score[attacker]});
        });
    }
    double battles = 0;
    for (std::uint64_t trial = 0; timer.KeepRunning(); trial = (trial + 1) % kGames) {
        auto result = results[trial].begin();
        play(setup, trial, [&](const BySide<dba::ArmyList>& /*armies*/) { return *result++; });
        battles += static_cast<double>(results[trial].size());
    }
    timer.counters["battles"] = benchmark::Counter(battles, benchmark::Counter::kAvgIterations);
}
BENCHMARK(emperors_outside_battles)->Arg(5)->Arg(9);

}  // namespace
}  // namespace aleator::emperors
