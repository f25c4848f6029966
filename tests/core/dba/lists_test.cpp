// Grades, the two presets, and battles between army lists.
#include "core/dba/lists.hpp"

#include <cmath>

#include "tests/core/dba/drill.hpp"
#include "tests/core/dba/referee.hpp"

namespace aleator::dba {
namespace {

using enum TroopType;
using enum Grade;

const Rules& dbmm() {
    static const Rules rules = default_rules(Edition::v1_1, Preset::dbmm);
    return rules;
}

TEST(DbaGrades, EachAppliesAfterTheDiceOnItsOwnCondition) {
    const auto added = [](Grade grade, int total, int mover) {
        Fight fight{.fighters = {}, .mover = mover};
        fight.fighters[0].grade = grade;
        return judge(dbmm(), fight, {total, 7}).graded[0];
    };
    using Row = std::array<int, 3>;
    const auto row = [&](Grade grade, int mover) {
        return Row{added(grade, 6, mover), added(grade, 7, mover), added(grade, 8, mover)};
    };
    for (const int mover : {0, 1}) {
        EXPECT_EQ(row(ordinary, mover), (Row{0, 0, 0}));
        EXPECT_EQ(row(superior, mover), (Row{1, 0, 0}));
        EXPECT_EQ(row(inferior, mover), (Row{-1, -1, 0}));
        EXPECT_EQ(row(fast, mover), (Row{-mover, 0, 0}));
    }
}

TEST(DbaGrades, TheyDecideFightsOnTheTable) {
    Drill drill({line("Bd(S)", {1200, 1000}, kNorth)}, {line("Bd(I)", {1200, 1000}, kSouth)});
    drill.stand({3, 4});
    EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[0], Modifier::grade), 1);
    EXPECT_EQ(drill.last<CombatEvent>().loser, std::nullopt);
    drill.stand({4, 4});
    EXPECT_EQ(drill.last<CombatEvent>().loser, drill.foe(0));
}

TEST(DbaGrades, FastTroopsMoveFiftyFurtherAndSufferWhenShotInTheEnemysBound) {
    Drill drill({line("Wb(F)", {1200, 1000}, kNorth)}, {line("Bw", {1200, 1300}, kSouth)});
    drill.begin();
    EXPECT_EQ(drill.move(0, {1200, 1151}, kNorth), Fault::too_far);
    EXPECT_EQ(drill.move(0, {1200, 1150}, kNorth), Fault::none);
    drill.finish({1, 6});
    drill.stand({1, 6});
    drill.stand({3, 1});
    EXPECT_EQ(drill.last<CombatEvent>().sides[1].total, 4);
    drill.stand({3, 1});
    EXPECT_EQ(drill.last<CombatEvent>().sides[1].total, 3);
}

TEST(DbaPoints, AreThoseOfTheLists) {
    const std::vector<std::pair<Troops, int>> prices{{{bd, superior, true}, 9},
                                                     {{bd, ordinary, true}, 7},
                                                     {{bd, inferior, true}, 5},
                                                     {{ax, superior, true}, 5},
                                                     {{ax, ordinary, true}, 4},
                                                     {{ax, inferior, true}, 3},
                                                     {{ax, superior, false}, 4},
                                                     {{ax, ordinary, false}, 3},
                                                     {{ax, inferior, false}, 2},
                                                     {{cv, ordinary, true}, 8},
                                                     {{cv, inferior, true}, 6},
                                                     {{cv, ordinary, false}, 7},
                                                     {{cv, inferior, false}, 5},
                                                     {{lh, ordinary, false}, 5},
                                                     {{lh, fast, false}, 4},
                                                     {{ps, ordinary, false}, 2},
                                                     {{bw, ordinary, false}, 4},
                                                     {{bw, inferior, false}, 3},
                                                     {{art, ordinary, true}, 8},
                                                     {{kn, ordinary, false}, 10},
                                                     {{wb, superior, false}, 5},
                                                     {{wb, fast, false}, 3},
                                                     {{wb, ordinary, false}, 3},
                                                     {{bd, ordinary, false}, 5},
                                                     {{sp, ordinary, false}, 4},
                                                     {{cm, ordinary, false}, 5},
                                                     {{hd, ordinary, false}, 1},
                                                     {{cv, ordinary, true, 1, true}, 28},
                                                     {{wb, ordinary, false, 2, true}, 26}};
    for (const auto& [troops, points] : prices) EXPECT_EQ(army_points(troops, dbmm()), points);
    EXPECT_EQ(army_points(legions(), dbmm()), 350);
}

TEST(DbaPoints, AListWithoutGeneralsPromotesItsDearestElements) {
    const ArmyList list{{wb, ordinary, false, 12}, {cv, ordinary, false, 1}};
    EXPECT_EQ(army_points(list, dbmm()), 36 + 7 + 2 * 10);
    EXPECT_EQ(with_generals(list, dbmm())[2], (Troops{cv, ordinary, false, 1, true}));
}

/// Each side has two commands of 12 elements: eight Bd, the general, and three Bd(S); 18 equivalents.
Scenario two_commands_each(Preset preset) {
    Scenario scenario = open_table();
    scenario.rules = default_rules(Edition::v1_1, preset);
    for (const Side side : kSides) {
        for (const int x : {600, 1800}) {
            scenario.armies[side].commands.push_back(
                command(std::string(name_of(side)) + std::to_string(x), DoctrineName::hold,
                        {line("Bd Bd Bd Bd Bd Bd Bd Bd Bd* Bd(S) Bd(S) Bd(S)",
                              {x, side == attacker ? 600 : 1800}, side == attacker ? kNorth : kSouth)}));
        }
    }
    return scenario;
}

void kill(Drill& drill, int first, int count) {
    for (int id = first; id < first + count; ++id) drill.kill(id);
}

TEST(DbaEquivalents, ACommandIsDisheartenedBrokenAndShatteredAboveEachShare) {
    Drill drill(two_commands_each(Preset::dbmm));
    const auto status = [&] { return drill.field().status[0]; };
    drill.kill(8);  // The general is 4 of 18, and nobody panics.
    EXPECT_EQ(status(), Status::steady);
    drill.kill(9);
    EXPECT_EQ(status(), Status::demoralized);  // Exactly a third.
    drill.begin(3);
    EXPECT_EQ(drill.pips(), 3);
    drill.kill(0);
    EXPECT_EQ(status(), Status::destroyed);
    EXPECT_EQ(drill.result().lost_weight[attacker], 36);
    drill.kill(10);  // Exactly half.
    EXPECT_EQ(drill.field().positions.on_table().size(), 44);
    drill.kill(1);
    EXPECT_EQ(status(), Status::shattered);
    EXPECT_EQ(drill.field().positions.on_table().size(), 36);
}

TEST(DbaEquivalents, AnArmyBreaksAboveHalfAtTheEndOfTheBoundAndBothMay) {
    for (const bool both : {false, true}) {
        Drill drill(two_commands_each(Preset::dbmm));
        kill(drill, 0, 7);
        kill(drill, drill.foe(0), 7);
        drill.judge();
        drill.kill(12);
        EXPECT_FALSE(drill.over());
        if (both) drill.kill(drill.foe(12));
        drill.judge();
        EXPECT_EQ(drill.result().broken, (BySide<bool>{true, both}));
        EXPECT_EQ(drill.result().winner, both ? Winner::draw : Winner::defender);
        EXPECT_EQ(drill.result().ending, both ? Ending::both_broke : Ending::losses);
    }
}

TEST(DbaScore, TwentyFivePointsAreSharedByPenaltiesOfTwoForEachFullTenth) {
    const auto score = [](BySide<int> percent, BySide<bool> broken) {
        Result result;
        result.weight = {100, 100};
        result.lost_weight = percent;
        result.broken = broken;
        return score_of(dbmm().score, result);
    };
    EXPECT_EQ(score({9, 60}, {false, true}), (BySide<int>{25, 0}));
    EXPECT_EQ(score({60, 30}, {true, false}), (BySide<int>{6, 19}));
    EXPECT_EQ(score({19, 10}, {false, false}), (BySide<int>{12, 13}));
    EXPECT_EQ(score({0, 45}, {false, false}), (BySide<int>{20, 5}));
    EXPECT_EQ(score({70, 55}, {true, true}), (BySide<int>{8, 17}));
}

TEST(DbaRout, AnArmyBreaksAtSixtyPercentOrAtFortyWithTwentyFiveMoreThanItsEnemy) {
    const auto breaks = [](int lost, int enemy_lost) {
        const std::string_view ten = "Bd Bd Bd Bd Bd Bd Bd Bd Bd Bd";
        Scenario scenario = skirmish({line(ten, {600, 500}, kNorth), line(ten, {1800, 500}, kNorth)},
                                     {line(ten, {600, 1900}, kSouth), line(ten, {1800, 1900}, kSouth)});
        scenario.rules = default_rules(Edition::v1_1, Preset::fog2);
        scenario.rules.morale.enabled = false;
        for (Army& army : scenario.armies) {
            army.commands[0].lines.pop_back();
            army.commands[0].lines[1].elements[9].general = true;
        }
        Drill drill(scenario);
        kill(drill, 0, lost / 5);
        kill(drill, drill.foe(0), enemy_lost / 5);
        drill.judge();
        EXPECT_EQ(drill.result().percent_lost(attacker), lost);
        return drill.result().broken[attacker];
    };
    EXPECT_TRUE(breaks(60, 55));
    EXPECT_FALSE(breaks(55, 35));
    EXPECT_TRUE(breaks(40, 15));
    EXPECT_FALSE(breaks(40, 20));
    EXPECT_FALSE(breaks(35, 0));
}

ArmyList random_list(Dice& dice) {
    ArmyList list;
    const int most = dice.d6() == 1 ? 3 : 25;
    for (int entries = dice.roll(5); entries > 0; --entries) {
        const bool general = dice.d6() == 1;
        list.push_back({static_cast<TroopType>(dice.roll(kNames<TroopType>.size()) - 1),
                        static_cast<Grade>(dice.roll(4) - 1), dice.d6() > 3, dice.roll(general ? 3 : most),
                        general});
    }
    return list;
}

TEST(DbaLists, AnyTwoFightByTheRulesWithTheSameElementsOnAnyTerrain) {
    Scratch scratch;
    for (int seed = 0; seed < 40; ++seed) {
        TrialDice maker(3, seed);
        const BySide<ArmyList> lists{random_list(maker), random_list(maker)};
        const auto landscape = static_cast<Landscape>(seed % kNames<Landscape>.size());
        Scenario scenario = scenario_of(lists, dbmm(), landscape);
        if (seed % 2 == 1) {
            scenario.table = {2400, 3600};
            scenario.armies[attacker].edge = kWest;
            scenario.armies[defender].edge = kEast;
        }
        const CompiledScenario compiled(scenario);
        Log log;
        TrialDice dice(4, seed);
        const Result result = fight(compiled, scratch, dice, Cancel(), &log);
        ASSERT_NO_FATAL_FAILURE(Referee(scenario, log).check(result)) << "seed " << seed;
        const auto alike = [](const ElementInfo& a, const ElementInfo& b) {
            return a.type == b.type && a.grade == b.grade && a.command == b.command && a.general == b.general;
        };
        EXPECT_TRUE(std::ranges::equal(compiled.elements(), log.elements, alike));
        int listed = 0;
        for (const ArmyList& list : lists) {
            for (const Troops& troops : list) listed += troops.count;
        }
        EXPECT_EQ(std::ssize(log.elements), listed);
        if (seed % 2 == 1) continue;
        TrialDice again(4, seed);
        const Result& direct = fight_lists(lists, dbmm(), scratch, again, Cancel(), nullptr, landscape);
        EXPECT_EQ(std::pair(direct.lost, direct.bounds), std::pair(result.lost, result.bounds));
    }
}

TEST(DbaLists, LightFootTakeTheBadGoingAndNobodyStandsInALake) {
    Scenario scenario =
        scenario_of({ArmyList{{ax, ordinary, true, 4}, {cv, ordinary, true, 4}}, legions()}, dbmm());
    scenario.landscape.reset();
    scenario.terrain = {patch(TerrainKind::wood, {1400, 1000, 1640, 1200}),
                        patch(TerrainKind::impassable, {1800, 900, 1900, 1000})};
    const CompiledScenario compiled(scenario);
    for (int id = 0; id < 8; ++id) {
        const Rect rect = compiled.deployment()[id].rect;
        EXPECT_TRUE(rect.x1 > 1640 || compiled.elements()[id].type == ax) << id;
        EXPECT_FALSE(overlaps(box_of(rect), box_of(Rect{1800, 900, 1900, 1000})));
    }
}

TEST(DbaLists, EachLandscapeIsMostlyItsOwnKindAndUsesOnlyD6s) {
    class D6s final : public Dice {
      public:
        int roll(int sides) override {
            EXPECT_EQ(sides, 6);
            return dice_.roll(sides);
        }

      private:
        TrialDice dice_{5, 0};
    } dice;
    using enum TerrainKind;
    Scratch scratch;
    for (const auto& [landscape, kind] : {std::pair{Landscape::wooded, wood},
                                          {Landscape::hilly, hill},
                                          {Landscape::marshy, marsh},
                                          {Landscape::mountains, rough}}) {
        Scenario scenario = scenario_of({ArmyList{{}}, ArmyList{{}}}, dbmm(), landscape);
        scenario.max_bounds = 1;
        const CompiledScenario compiled(scenario);
        std::ptrdiff_t lead = 0;
        for (int trial = 0; trial < 40; ++trial) {
            Log log;
            fight(compiled, scratch, dice, Cancel(), &log);
            lead += 5 * std::ranges::count(log.terrain, kind, &Terrain::kind) - 2 * std::ssize(log.terrain);
        }
        EXPECT_GT(lead, 0) << ordinal(landscape);  // Over two pieces in five.
    }
}

struct Tally {
    double decided = 0;
    double won = 0;

    /// How many standard errors the invader's wins are above half of the decided battles.
    double z() const { return (2 * won - decided) / std::sqrt(decided); }
};

constexpr int kBattles = 300;

Tally invade_legions(const ArmyList& list) {
    Scratch scratch;
    Tally tally;
    for (int trial = 0; trial < kBattles; ++trial) {
        TrialDice dice(6, trial);
        const Winner winner = fight_lists({list, legions()}, dbmm(), scratch, dice, Cancel()).winner;
        tally.decided += winner != Winner::draw ? 1 : 0;
        tally.won += winner == Winner::attacker ? 1 : 0;
    }
    return tally;
}

TEST(DbaLists, EqualArmiesEachWinAboutHalfAndMostBattlesAreDecided) {
    const Tally tally = invade_legions(legions());
    EXPECT_LT(std::abs(tally.z()), 3);
    EXPECT_GT(tally.decided, 0.9 * kBattles);
}

TEST(DbaLists, DowngradingEightElementsHurts) {
    ArmyList list = legions();
    list[0].count -= 8;
    list.push_back({bd, inferior, true, 8});
    EXPECT_LT(invade_legions(list).z(), -3);
}

}  // namespace
}  // namespace aleator::dba
