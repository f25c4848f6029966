#include "sim/runner.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>
#include <utility>

namespace aleator {
namespace {

/// The smallest system, shaped like a campaign: two players each win on a 4 or more, so wins can be shared.
class TwoDice {
  public:
    struct Scratch {};
    using Record = std::array<std::int32_t, 2>;

    static std::uint64_t batch_size() { return 100; }

    static std::uint64_t default_trials() { return 1234; }
    static double trial_seconds() { return 1e-8; }
    static std::vector<Measure> measures() {
        return {{"red", {"false", "true"}},
                {"blue", {"false", "true"}},
                {.name = "faces", .once_a_trial = false}};
    }
    static std::vector<Outcome> outcomes() { return {{"red", 0, 1}, {"blue", 1, 1}}; }
    static Scratch scratch() { return {}; }
    static Record resolve(Dice& dice, const Cancel& /*cancel*/) { return {dice.d6(), dice.d6()}; }

    static Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) {
        TrialDice dice(seed, trial);
        return resolve(dice, cancel);
    }

    static void play(Trials trials, Scratch& /*scratch*/, Recorder& recorder, const Cancel& cancel) {
        for (std::int32_t offset = 0; std::cmp_less(offset, trials.count); ++offset) {
            const Record faces = replay(trials.seed, trials.first + offset, cancel);
            for (int player = 0; player < 2; ++player) {
                recorder.record_alike(player, {&offset, 1}, faces[player] >= 4 ? 1 : 0);
                recorder.record_alike(2, {&offset, 1}, faces[player]);
            }
        }
    }
};

TEST(Runner, RunsAnySystemAlikeOnAnyThreads) {
    const Odds one = simulate(TwoDice(), {.seed = 5, .threads = 1});
    EXPECT_EQ(one.trials, 1234);
    EXPECT_NEAR(one.outcomes.at("red").p, 0.5, 0.06);
    EXPECT_EQ(one.measures.at("faces").values, (std::vector{1, 2, 3, 4, 5, 6}));
    for (const int threads : {2, 7}) {
        EXPECT_EQ(simulate(TwoDice(), {.seed = 5, .threads = threads}).measures.at("faces").weights,
                  one.measures.at("faces").weights);
    }
}

TEST(Runner, StopsAtTheFirstScheduledLookThatIsPreciseEnough) {
    // Near one half, 0.01 needs 2.24^2 / 4 / 0.01^2 = 12,544 trials: between the looks at 8,000 and 16,000.
    const Odds odds = simulate(TwoDice(), {.seed = 5, .precision = 0.01});
    EXPECT_EQ(odds.trials, 16'000);
    EXPECT_EQ(odds.outcomes.at("red").p,
              simulate(TwoDice(), {.seed = 5, .trials = 16'000}).outcomes.at("red").p);
    EXPECT_EQ(simulate(TwoDice(), {.trials = 3000, .precision = 0.01}).trials, 3000);
}

TEST(Runner, RefusesRunsPastItsLimits) {
    EXPECT_THROW(simulate(TwoDice(), {.trials = 0}), std::invalid_argument);
    EXPECT_THROW(simulate(TwoDice(), {.trials = kMaxTrials + 1}), std::invalid_argument);
    EXPECT_THROW(simulate(TwoDice(), {.precision = 1e-7}), std::invalid_argument);
    EXPECT_THROW(simulate(TwoDice(), {.threads = -1}), std::invalid_argument);
}

TEST(Runner, ReportsProgressAndCanBeCancelled) {
    Control control;
    simulate(TwoDice(), {.threads = 2}, control);
    EXPECT_EQ(control.done, 1234);
    EXPECT_EQ(control.total, 1234);
    control.cancel.request();
    EXPECT_THROW(simulate(TwoDice(), {.trials = kMaxTrials, .threads = 2}, control), Cancelled);
}

TEST(ClopperPearson, MatchesItsClosedFormsAtTheEnds) {
    EXPECT_EQ(clopper_pearson(0, 10).low, 0);
    EXPECT_NEAR(clopper_pearson(0, 10).high, 1 - std::pow(0.025, 0.1), 1e-14);
    EXPECT_NEAR(clopper_pearson(1, 10).low, 1 - std::pow(0.975, 0.1), 1e-14);
    EXPECT_NEAR(clopper_pearson(10, 10).low, std::pow(0.025, 0.1), 1e-14);
    EXPECT_EQ(clopper_pearson(10, 10).high, 1);
}

TEST(ClopperPearson, HoldsAtTheMostTrials) {
    EXPECT_NEAR(clopper_pearson(kMaxTrials / 2, kMaxTrials).high - 0.5, 1.959964 * 0.5e-6, 1e-11);
    EXPECT_NEAR(clopper_pearson(0, kMaxTrials).high * 1e12, -std::log(0.025), 1e-6);
}

TEST(Distribution, MergesCodesOfOneValueAndSummarisesThem) {
    const Measure halves{.name = "halves", .decode = [](int code) { return code / 2 * 10; }};
    const Distribution found = Distribution::of(halves, 1, std::vector<double>{1, 2, 0, 0, 1}, 4);
    EXPECT_EQ(found.values, (std::vector{0, 10, 20}));
    EXPECT_EQ(found.chances(), (std::vector{0.25, 0.5, 0.25}));
    EXPECT_EQ(found.mean(), 10);
    EXPECT_DOUBLE_EQ(found.standard_deviation(), std::sqrt(50));
    EXPECT_EQ(found.quantile(0.5), 10);
    EXPECT_EQ(found.quantile(0.8), 20);
}

TEST(Threads, TheUsualNumberFitsTheMachineTheLimitAndAContainersQuota) {
    const auto workers = [](int cores, const char* quota) {
        std::istringstream text(quota);
        return usual_workers(cores, text);
    };
    EXPECT_EQ(workers(8, ""), 8);
    EXPECT_EQ(workers(384, "max 100000"), 256);
    EXPECT_EQ(workers(64, "150000 100000"), 2);
    EXPECT_EQ(workers(64, "-1\n100000\n"), 64);
    EXPECT_EQ(workers(2, "800000 100000"), 2);
}

}  // namespace
}  // namespace aleator
