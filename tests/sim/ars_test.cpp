// The three ways to fight agree, and trials depend on nothing but the scenario, the seed and their number.
#include <gtest/gtest.h>

#include <aleator/aleator.hpp>
#include <numeric>

#include "tests/support/ars_scenarios.hpp"
#include "tests/support/random_ars.hpp"
#include "tests/support/statistics.hpp"

namespace aleator::ars {
namespace {

Rows rows_of(const Scenario& scenario, Trials trials, int threads = 1,
             VectorPath path = fastest_vector_path()) {
    Control control;
    return play_rows(System(scenario, path), trials, threads, control);
}

/// In the order of the system's measures.
std::vector<int> measures_of(const Battle& battle, const Record& record) {
    std::vector<int> values{static_cast<int>(record.winner), record.rounds,
                            men_lost(battle, attacker, record.troop_wounds[attacker]),
                            men_lost(battle, defender, record.troop_wounds[defender]),
                            static_cast<int>(record.ending)};
    for (const Side side : kSides) {
        for (int index = 0; index < battle.forces[side].character_count(); ++index) {
            values.push_back(
                record.character_wounds[side][index] == battle.forces[side].characters[index].w ? 1 : 0);
        }
    }
    return values;
}

void expect_to_follow(const Distribution& exact, const std::vector<std::int32_t>& sample) {
    std::vector<double> counts(exact.values.size());
    for (const int value : sample) {
        const auto found = std::ranges::lower_bound(exact.values, value);
        ASSERT_TRUE(found != exact.values.end() && *found == value) << value << " should be impossible";
        ++counts[found - exact.values.begin()];
    }
    std::vector<double> expected = exact.weights;
    for (double& share : expected) share *= static_cast<double>(sample.size());
    EXPECT_LT(misfit(counts, expected), kMostMisfit);
    EXPECT_LT(exact.tail(), 1e-11);
}

void expect_three_ways_to_agree(const Scenario& scenario, std::uint64_t seed, int fights) {
    const System system(scenario);
    const Odds exact = solve(system);
    const Rows drawn = rows_of(scenario, {seed, 0, 20'000});
    std::vector<std::vector<std::int32_t>> rolled(drawn.columns.size());
    const auto dice = gm_dice(seed);
    for (int count = 0; count < fights; ++count) {
        const std::vector<int> values = measures_of(system.battle(), system.resolve(*dice, Cancel()));
        for (std::size_t at = 0; at < values.size(); ++at) rolled[at].push_back(values[at]);
    }
    for (std::size_t at = 0; at < drawn.columns.size(); ++at) {
        SCOPED_TRACE("seed " + std::to_string(seed) + ", " + drawn.measures[at].name);
        expect_to_follow(exact.measures.at(drawn.measures[at].name), drawn.columns[at]);
        expect_to_follow(exact.measures.at(drawn.measures[at].name), rolled[at]);
    }
}

TEST(ArsThreeWays, AgreeOnRandomScenarios) {
    for (std::uint64_t seed = 0; seed < 40; ++seed)
        expect_three_ways_to_agree(random_scenario(seed, {.men = 200}), seed, 1000);
}

TEST(ArsThreeWays, AgreeOnRandomSpecialRules) {
    for (std::uint64_t seed = 0; seed < 60; ++seed)
        expect_three_ways_to_agree(with_random_options(random_scenario(seed, {.men = 200}), seed), seed, 500);
}

TEST(ArsThreeWays, AgreeWhereHeavyAttacksNeedSeveralTablesAndSpill) {
    Scenario scenario = versus({{troops("lizardmen", 30'000)}},
                               {{troops("ogres", 6000), troops("men", 100), troops("ogres", 40'000)}});
    scenario.rules.specials = {
        {"fury",
         {.six_to_hit = SixToHit::extra_hit, .six_to_wound = SixToWound::slays, .damage = DamageDie::d3}}};
    scenario.armies[attacker].troops[0].profile.special = {"fury", "strikes-first"};
    scenario.rules.max_rounds = 1;
    const System system(scenario);
    const Rows drawn = rows_of(scenario, {1, 0, 20'000});
    const auto dice = gm_dice(1);
    double rolled = 0;
    constexpr int kFights = 200;
    for (int count = 0; count < kFights; ++count)
        rolled += measures_of(system.battle(), system.resolve(*dice, Cancel()))[System::defender_losses];
    const std::vector<std::int32_t>& losses = drawn.columns[System::defender_losses];
    // One battle's losses have a standard deviation of about 600 men.
    EXPECT_NEAR(std::accumulate(losses.begin(), losses.end(), 0.0) / 20'000, rolled / kFights, 170);
}

TEST(ArsThreeWays, AgreeWherePoolsNeedSeveralTablesAndSpillFar) {
    expect_three_ways_to_agree(ford(20'000), 1, 200);
    expect_three_ways_to_agree(
        versus({{troops("lizardmen", 4000)}}, {{troops("goblins", 1500), troops("dwarfs", 4500)}}), 2, 200);
}

TEST(ArsExact, OneGroupEachIsAGeometricSeries) {
    // Each wounds with chance 1/6, so a round decides with chance 11/36: 5/36 for each side, and 1/36 for
    // both.
    const Odds odds = solve(System(versus({{troops("men", 50)}}, {{troops("men", 50)}})));
    EXPECT_NEAR(odds.outcomes.at("attacker").p, 5.0 / 11, 1e-12);
    EXPECT_NEAR(odds.outcomes.at("draw").p, 1.0 / 11, 1e-12);
    EXPECT_NEAR(odds.measures.at("rounds").mean(), 36.0 / 11, 1e-10);
    EXPECT_NEAR(odds.measures.at("rounds").chance(2).p, 25.0 / 36 * 11 / 36, 1e-15);
}

TEST(ArsExact, RefusesABattleThatIsTooLarge) {
    EXPECT_THROW(solve(System(ford(4'000'000))), std::length_error);
}

Scenario largest() {
    Army army;
    for (const Race& each : races()) {
        army.troops.push_back({each.troops, kMaxMen / kMaxContingents});
        army.characters.push_back({each.lord});
    }
    return versus(army, army, kMaxDefence);
}

TEST(ArsTrials, AreTheSameOnEveryPathAndThreadCountAndInAReplay) {
    std::vector scenarios{ford(), ford(2'000'000), lords(), alliance(), largest()};
    for (std::uint64_t seed = 100; seed < 120; ++seed) {
        scenarios.push_back(random_scenario(seed, {5000, 5, 4}));
        scenarios.push_back(
            with_random_options(random_scenario(seed, {seed % 4 == 0 ? 200'000 : 1000, 4, 2}), seed));
    }
    for (const Scenario& scenario : scenarios) {
        // The range straddles 2^32, where a trial's number outgrows a lane.
        const Trials trials{9, (std::uint64_t{1} << 32) - 30, 77};
        const Rows expected = rows_of(scenario, trials, 1, VectorPath::portable);
        for (const VectorPath path : vector_paths()) {
            for (const int threads : {1, 2, 7})
                EXPECT_EQ(rows_of(scenario, trials, threads, path).columns, expected.columns);
        }
        const System system(scenario);
        for (const int row : {0, 30, 76}) {
            const auto values =
                measures_of(system.battle(), system.replay(trials.seed, trials.first + row, Cancel()));
            for (std::size_t at = 0; at < values.size(); ++at)
                EXPECT_EQ(values[at], expected.columns[at][row]);
        }
    }
}

TEST(ArsTrials, AreTheSameInAShortRunAndALongOneWhichTalliesThem) {
    const Rows all = rows_of(alliance(), {4, 0, 5000});
    const Rows some = rows_of(alliance(), {4, 2040, 20});
    const Odds odds = simulate(System(alliance()), {.seed = 4, .trials = 5000});
    for (std::size_t at = 0; at < all.columns.size(); ++at) {
        EXPECT_TRUE(std::ranges::equal(some.columns[at], std::span(all.columns[at]).subspan(2040, 20)));
        const Distribution& tallied = odds.measures.at(all.measures[at].name);
        for (std::size_t bin = 0; bin < tallied.values.size(); ++bin) {
            EXPECT_EQ(tallied.weights[bin], std::ranges::count(all.columns[at], tallied.values[bin]));
        }
    }
}

TEST(ArsTrials, ReachTheLimitsOfGroupsAndAttacks) {
    // 10^8 attacks more for defence, each wounding with chance 1/6, leave nobody to reply.
    Scenario scenario =
        versus({{{{.w = 10, .i = 1}, kMaxGroups}}}, {{{{.w = 10, .a = 10}, kMaxGroups}}}, kMaxDefence);
    scenario.rules.group_size = 1;
    scenario.rules.defence_mode = DefenceMode::percent;
    const Odds odds = simulate(System(scenario), {.trials = 10});
    EXPECT_EQ(odds.measures.at("attacker_losses").values, std::vector{kMaxGroups});
    EXPECT_EQ(odds.measures.at("defender_losses").values, std::vector{0});
}

}  // namespace
}  // namespace aleator::ars
