// Command morale, panic and victory.
#include "tests/core/dba/drill.hpp"

namespace aleator::dba::morale_test {
namespace {

using enum Modifier;

/// A command of twelve with its general sixth from the left, beside one so large that the army outlasts it.
Scenario two_commands() {
    Scenario scenario = skirmish({line("Bd Bd Bd Bd Bd Bd* Bd Bd Bd Bd Bd Bd", {1200, 1000}, kNorth)}, {});
    scenario.armies[attacker].commands.push_back(
        command("second", DoctrineName::hold,
                {line("Sp Sp Sp Sp Sp Sp Sp* Sp Sp Sp Sp Sp Sp Sp", {1200, 300}, kNorth)}));
    return scenario;
}

TEST(DbaMorale, AQuarterAThirdAndAHalf) {
    using enum Status;
    Drill drill(two_commands());
    for (int id = 6;
         const auto& [status, pips] :
         {std::pair{steady, 4}, {steady, 4}, {disorganized, 3}, {demoralized, 3}, {demoralized, 3}}) {
        drill.kill(id++);
        EXPECT_EQ(drill.field().status[0], status);
        drill.begin(4);
        EXPECT_EQ(drill.pips(), pips);
        drill.finish();
        drill.stand();
    }
    EXPECT_EQ(drill.result().lost[attacker], 5);
    drill.kill(11);
    EXPECT_EQ(drill.last<StatusEvent>().status, destroyed);
    EXPECT_EQ(drill.result().lost[attacker], 12);
    EXPECT_EQ(drill.fate(0), Fate::routed);
    EXPECT_FALSE(drill.over());
}

TEST(DbaMorale, TheDemoralizedFightAtMinusOneAndTheDestroyedNeitherOverlapNorShoot) {
    Scenario scenario = two_commands();
    scenario.armies[attacker].commands[0].lines[0].elements[1].type = TroopType::bw;
    scenario.armies[defender].commands[0].lines.push_back(blades_at(760, 1000));
    scenario.armies[defender].commands[0].lines.push_back(blades_at(860, 1150));
    Drill drill(scenario);
    for (const int id : {6, 7, 8}) drill.kill(id);
    drill.stand({1, 6, 1, 2});
    EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[0], demoralized), 0);
    drill.kill(9);
    drill.stand({1, 6, 1, 1});
    EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[1], demoralized), -1);
    for (const int id : {10, 11}) drill.kill(id);
    begin_bound(drill.battle());  // No command moves, so the destroyed one has not yet run.
    drill.finish({2, 1});
    EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[0], demoralized), -1);
    EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[1], overlap), 0);
}

TEST(DbaMorale, ADestroyedCommandRollsNoPipsAndRunsForItsOwnEdge) {
    Drill drill(two_commands());
    for (const int id : {6, 7, 8, 9, 10, 11}) drill.kill(id);
    TrialDice dice(1, 0);
    drill.battle().dice = &dice;
    begin_bound(drill.battle());
    while (next_command(drill.battle()))
        move_by_doctrine(drill.battle(), {{.name = DoctrineName::hold}}, dice);
    EXPECT_EQ(drill.events<PipsEvent>().size(), 1U);
    EXPECT_EQ(drill.facing(0), kSouth);
    EXPECT_EQ(drill.rect(0), (Rect{720, 870, 800, 900}));
}

TEST(DbaMorale, PanicTakesElementsLeftAndRightUntilTheNextStatus) {
    Drill drill(two_commands());
    drill.kill(5, {2, 3});
    EXPECT_EQ(drill.fate(3), Fate::panic);
    EXPECT_EQ(drill.fate(8), Fate::panic);
    EXPECT_EQ(drill.last<LostEvent>().die, 3);
    EXPECT_EQ(drill.field().status[0], Status::disorganized);
    EXPECT_TRUE(drill.result().commands[0].general_lost);
    drill.begin(6);
    drill.order(Order::ahead({0}, 10));
    EXPECT_EQ(drill.pips(), 6 - 1 - 2);

    Drill wrapping(two_commands());
    wrapping.kill(5, {6, 6});
    EXPECT_EQ(wrapping.fate(11), Fate::panic);
    EXPECT_EQ(wrapping.fate(0), Fate::panic);
}

TEST(DbaMorale, TheGeneralIsTheFirstLossOfAPanic) {
    Drill drill(two_commands());
    for (const int id : {0, 1, 2}) drill.kill(id);
    drill.kill(5);
    EXPECT_EQ(drill.field().status[0], Status::demoralized);
    EXPECT_EQ(drill.result().lost[attacker], 4);
}

TEST(DbaMorale, UnderTheOtherReadingTheGeneralsOwnLossDoesNotCount) {
    Scenario scenario = two_commands();
    scenario.rules.morale.general_counts = false;
    Drill drill(scenario);
    drill.kill(5, {1, 1, 1});  // Three more make a quarter of twelve, and he makes it a third.
    EXPECT_EQ(drill.result().lost[attacker], 4);
    EXPECT_EQ(drill.field().status[0], Status::demoralized);
}

TEST(DbaVictory, HalfTheArmyLosesAtOnce) {
    Drill drill(two_commands());
    for (const int id : {6, 7, 8, 9, 10, 11, 12}) {
        EXPECT_FALSE(drill.over());
        drill.kill(id);
    }
    EXPECT_TRUE(drill.over());
    EXPECT_EQ(drill.result().winner, Winner::defender);
    EXPECT_EQ(drill.result().ending, Ending::losses);
}

TEST(DbaVictory, AnArmyTooSmallToLoseFourStillLosesWhenNothingStands) {
    Scenario scenario = skirmish({line("Bd* Bd", {1000, 1000}, kNorth)}, {});
    scenario.rules.victory.rule = VictoryRule::dba;
    Drill drill(scenario);
    drill.kill(1);
    EXPECT_TRUE(drill.over());
    EXPECT_EQ(drill.result().winner, Winner::defender);
}

TEST(DbaVictory, EscapeIsADrawOnlyAfterDestroyingACommand) {
    for (const bool destroyed_one : {false, true}) {
        Scenario scenario = two_commands();
        scenario.first = defender;
        scenario.armies[defender].escape = {0, 2100, 1000, 2400};
        scenario.armies[defender].commands[0].lines = {line("Bd* Bd", {1020, 2350}, kNorth)};
        Drill drill(scenario);
        for (int id = 6; destroyed_one && id < 12; ++id) drill.kill(id);
        drill.begin();
        EXPECT_EQ(drill.move(drill.foe(1), {1060, 2420}, kNorth), Fault::blocked);
        EXPECT_EQ(drill.order(Order::ahead({drill.foe(0)}, 100)), Fault::none);
        EXPECT_EQ(drill.fate(drill.foe(0)), Fate::escaped);
        EXPECT_FALSE(drill.over());
        EXPECT_EQ(drill.move(drill.foe(1), {990, 2410}, kNorth), Fault::none);
        EXPECT_EQ(drill.result().lost[defender], 0);
        EXPECT_EQ(drill.result().ending, Ending::escape);
        EXPECT_EQ(drill.result().winner, destroyed_one ? Winner::draw : Winner::attacker);
    }
}

TEST(DbaVictory, AtNightfallTheObjectiveDecidesAndATieGoesToTheDefender) {
    const auto winner = [](const std::optional<Rect>& objective) {
        Scenario scenario = skirmish({line("Bd Bd", {1000, 1000}, kNorth)}, {blades_at(960, 1200)});
        scenario.max_bounds = 2;
        scenario.objective = objective;
        Drill drill(scenario);
        drill.stand();
        EXPECT_FALSE(drill.over());
        drill.stand();
        return drill.last<EndEvent>().winner;
    };
    EXPECT_EQ(winner(Rect{900, 900, 1100, 1300}), Winner::attacker);
    EXPECT_EQ(winner(Rect{900, 900, 1000, 1300}), Winner::defender);
    EXPECT_EQ(winner(std::nullopt), Winner::draw);
}

TEST(DbaVictory, DbaRuleNeedsFourOrTheGeneralAndMoreLostThanTheEnemy) {
    Scenario scenario = skirmish({}, {});
    scenario.rules = standard_game().rules;
    Drill drill(scenario);
    for (const int id : {0, 1, 2}) drill.kill(id);
    drill.stand();
    drill.kill(3);
    for (const int id : {0, 1, 2, 3}) drill.kill(drill.foe(id));
    drill.stand();
    EXPECT_FALSE(drill.over());
    drill.kill(4);
    drill.stand();
    EXPECT_EQ(drill.last<EndEvent>().winner, Winner::defender);

    Drill leaderless(scenario);
    leaderless.kill(leaderless.foe(5));
    leaderless.stand();
    EXPECT_EQ(leaderless.last<EndEvent>().winner, Winner::attacker);
    EXPECT_EQ(leaderless.last<EndEvent>().reason, Ending::general);
}

}  // namespace
}  // namespace aleator::dba::morale_test
