// The yardstick for every speed target: `ford` as a careful programmer would first write it.
//
// It uses mt19937 and a prebuilt Boost binomial distribution for each number of dice, and counts wins only.
#include <benchmark/benchmark.h>

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <vector>

namespace {

using Binomial = boost::random::binomial_distribution<int>;

std::vector<Binomial> pools(int most_dice, double chance) {
    std::vector<Binomial> by_dice;
    for (int dice = 0; dice <= most_dice; ++dice) by_dice.emplace_back(dice, chance);
    return by_dice;
}

void baseline(benchmark::State& state) {
    constexpr int kMen = 40;
    constexpr int kDwarfs = 30;
    constexpr int kDefence = 3;
    constexpr int kMenBreakWith = 13;
    constexpr int kDwarfsBreakWith = 10;
    const auto men_strike = pools(kMen, 1.0 / 9);
    const auto dwarfs_strike = pools(kDwarfs + kDefence, 2.0 / 9);
    boost::random::mt19937 engine(1);

    double wins = 0;
    while (state.KeepRunning()) {
        int men = kMen;
        int dwarfs = kDwarfs;
        while (men > kMenBreakWith && dwarfs > kDwarfsBreakWith) {
            dwarfs -= men_strike[men](engine);
            if (dwarfs > 0) men -= dwarfs_strike[dwarfs + kDefence](engine);
        }
        wins += men > kMenBreakWith ? 1 : 0;
    }
    state.counters["attacker_wins"] = benchmark::Counter(wins, benchmark::Counter::kAvgIterations);
}
BENCHMARK(baseline);

}  // namespace
