#include "core/common/dice/dice.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "core/common/dice/binomial.hpp"
#include "core/common/dice/draw.hpp"
#include "tests/support/statistics.hpp"

namespace aleator {
namespace {

std::vector<int> rolls(Dice& dice, int count) {
    std::vector<int> faces(count);
    for (int& face : faces) face = dice.d6();
    return faces;
}

/// The slow, obvious way: one die at a time.
std::vector<double> binomial_by_convolution(int dice, double chance) {
    std::vector<double> law(dice + 1);
    law[0] = 1;
    for (int die = 1; die <= dice; ++die) {
        for (int count = die; count >= 0; --count)
            law[count] = law[count] * (1 - chance) + (count > 0 ? law[count - 1] * chance : 0);
    }
    return law;
}

TEST(Dice, SplitMixGivesItsPublishedFirstOutputs) {
    EXPECT_EQ(split_mix(0), 0xE220A8397B1DCDAFU);
    EXPECT_EQ(split_mix(1), 0x6E789E6AA1B965F4U);
}

// Saved seeds depend on these. If they change, so must every system's engine number.
TEST(Dice, StreamsArePinned) {
    TrialDice trial(7, (std::uint64_t{1} << 32) + 5);
    EXPECT_EQ(rolls(trial, 12), (std::vector{5, 1, 1, 3, 6, 4, 5, 4, 2, 1, 4, 4}));
    EXPECT_EQ(rolls(*gm_dice(7), 12), (std::vector{5, 6, 1, 6, 1, 1, 5, 6, 2, 5, 5, 4}));
}

TEST(Dice, NeighbouringSeedsAndTrialsShareNoStream) {
    std::set<std::array<std::uint32_t, 2>> keys;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        for (std::uint64_t trial = 0; trial < 100; ++trial) keys.insert(trial_stream(seed, trial).key);
    }
    EXPECT_EQ(keys.size(), 10'000);
}

TEST(Dice, WordsAreIndependentAlongATrialAndAcrossTrialsAndSeeds) {
    constexpr std::uint64_t kSamples = 100'000;
    for (const auto [seed_step, trial_step, position_step] :
         {std::array<std::uint64_t, 3>{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 1ULL << 32}}) {
        for (const int shift : {0, 14, 28}) {
            std::vector<double> pairs(256);
            for (std::uint64_t trial = 0; trial < 2 * kSamples; trial += 2) {
                const std::uint32_t first = trial_stream(1, trial).at(0) >> shift;
                const std::uint32_t second =
                    trial_stream(1 + seed_step, trial + trial_step).at(position_step) >> shift;
                ++pairs[(first & 15) * 16 + (second & 15)];
            }
            EXPECT_LT(std::abs(misfit(pairs, std::vector(256, kSamples / 256.0))), kMostMisfit);
        }
    }
}

TEST(Binomial, MatchesOneDieAtATime) {
    for (const int dice : {0, 1, 7, 40, 300}) {
        for (const double chance : {1.0 / 648, 1.0 / 9, 5.0 / 9}) {
            const std::vector<double> expected = binomial_by_convolution(dice, chance);
            const Chances law = binomial(dice, chance);
            for (int count = 0; count <= dice; ++count) EXPECT_NEAR(law.of(count), expected[count], 1e-14);
        }
    }
}

TEST(Binomial, DoesNotUnderflowForMillionsOfDice) {
    const Chances law = binomial(9'000'000, 1.0 / 9);
    double mean = 0;
    for (int count = law.first; count <= law.last(); ++count) mean += count * law.of(count);
    EXPECT_NEAR(mean, 1'000'000, 1e-5);
}

TEST(Binomial, DiceAfterASuccessMatchEveryArrangement) {
    constexpr int kDice = 9;
    constexpr int kWords = 4096;
    for (int successes = 1; successes <= kDice; ++successes) {
        for (int needed = 1; needed <= successes; ++needed) {
            std::vector<double> ways(kDice);
            for (unsigned mask = 0; mask < 1U << kDice; ++mask) {
                if (std::popcount(mask) != successes) continue;
                unsigned later = mask;
                for (int seen = 1; seen < needed; ++seen) later &= later - 1;
                ++ways[kDice - 1 - std::countr_zero(later)];
            }
            std::vector<double> drawn(kDice);
            for (std::uint32_t step = 0; step < kWords; ++step)
                ++drawn[dice_after(kDice, successes, needed, step << 20)];
            const double all_ways = std::accumulate(ways.begin(), ways.end(), 0.0);
            for (int after = 0; after < kDice; ++after)
                EXPECT_NEAR(drawn[after] / kWords, ways[after] / all_ways, 1.0 / kWords);
        }
    }
}

TEST(Binomial, KeptWalksGiveWhatWalkingGives) {
    TrialDice dice(1, 0);
    for (std::uint64_t trial = 0; trial < 2000; ++trial) {
        const int successes = dice.roll(40);
        const int pool = successes + dice.roll(140) - 1;
        const int needed = dice.roll(successes);
        for (std::uint64_t at = 0; at < 50; ++at) {
            const std::uint32_t word =
                at < 2 ? 0U - static_cast<std::uint32_t>(at) : trial_stream(2, trial).at(at);
            ASSERT_EQ(dice_after(pool, successes, needed, word),
                      dice_after_by_walking(pool, successes, needed, word));
        }
    }
}

/// Finds each cell's threshold through `look_up` alone, and so counts the words that give each result.
std::vector<double> exact_law(const AliasTable& table, int row) {
    std::vector<double> law((row << table.unit_bits) + (1 << table.cell_bits));
    const std::uint32_t levels = 1U << (32 - table.cell_bits);
    for (std::uint32_t cell = 0; cell < 1U << table.cell_bits; ++cell) {
        const auto result = [&](std::uint32_t level) {
            return look_up(table, row, (level << table.cell_bits | cell) ^ 0x80000000U);
        };
        std::uint32_t low = 0;
        for (std::uint32_t step = levels / 2; step > 0; step /= 2)
            low += result(low + step) == result(0) ? step : 0;
        law.at(result(0)) += (low + 1) / 0x1p32;
        law.at(result(levels - 1)) += (levels - low - 1) / 0x1p32;
    }
    return law;
}

TEST(Tables, EveryRowIsWithinTheStatedError) {
    TableCache cache;
    for (const double chance : {1.0 / 648, 1.0 / 9, 5.0 / 9}) {
        const PoolTables pool = cache.pool(chance, 100'000);
        for (const AliasTable* table : pool.tables) {
            for (const int row : {0, 1, table->top_row}) {
                const Chances expected = binomial(row << table->unit_bits, chance);
                const std::vector<double> law = exact_law(*table, row);
                double distance = 0;
                for (int count = 0; count < std::ssize(law); ++count)
                    distance += std::abs(law[count] - expected.of(count)) / 2;
                EXPECT_LT(distance, table->unit_bits == 0 ? 1e-8 : 1e-7);
            }
        }
    }
}

TEST(Tables, PoolsOfEverySizeFollowTheBinomialLaw) {
    constexpr std::uint64_t kDraws = 30'000;
    TableCache cache;
    for (const int dice : {1, 7, 8, 127, 128, 2047, 2048, 32'767, 100'000}) {
        const PoolTables pool = cache.pool(2.0 / 9, dice);
        const Chances law = binomial(dice, 2.0 / 9);
        std::vector<double> counts(law.p.size());
        for (std::uint64_t trial = 0; trial < kDraws; ++trial)
            ++counts.at(draw_successes(pool, dice, trial_stream(3, trial), 0) - law.first);
        std::vector<double> expected = law.p;
        for (double& share : expected) share *= kDraws;
        EXPECT_LT(misfit(counts, expected), kMostMisfit) << dice << " dice";
        EXPECT_EQ(draw_successes(pool, 0, trial_stream(3, 0U), 0), 0);
    }
}

TEST(Tables, AWalkWhoseStepsAreOneOrTwoIsABinomialAway) {
    constexpr std::uint64_t kDraws = 30'000;
    TableCache cache;
    const Chances step{1, {0.75, 0.25}};
    const PoolTables walk = cache.walk({step, step, step}, 1000);
    ASSERT_EQ(walk.digits, 3);
    for (const AliasTable* table : std::span(walk.tables).first(3)) {
        const int steps = table->top_row << table->unit_bits;
        const Chances twos = binomial(steps, 0.25);
        std::vector<double> counts(twos.p.size());
        for (std::uint64_t trial = 0; trial < kDraws; ++trial)
            ++counts.at(look_up(*table, 3 * table->top_row + 2, trial_stream(3, trial).at(0)) - steps -
                        twos.first);
        std::vector<double> expected = twos.p;
        for (double& share : expected) share *= kDraws;
        EXPECT_LT(misfit(counts, expected), kMostMisfit) << steps << " steps";
    }
}

}  // namespace
}  // namespace aleator
