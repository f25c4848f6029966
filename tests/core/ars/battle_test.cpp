// Target numbers, groups and morale. Every expected value is worked from docs/rules/ars.md.
#include <gtest/gtest.h>

#include "core/ars/battle.hpp"
#include "core/ars/validate.hpp"
#include "tests/support/ars_scenarios.hpp"

namespace aleator::ars {
namespace {

Force formed(const Army& army) { return compile(versus(army, {{troops("men", 50)}})).forces[attacker]; }

std::string refusal(const Scenario& scenario) {
    try {
        validate(scenario);
        compile(scenario);
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "accepted";
}

TEST(ArsAttack, HitsByWeaponSkill) {
    EXPECT_EQ(to_hit(4, 3), 3);
    EXPECT_EQ(to_hit(3, 3), 4);
    EXPECT_EQ(to_hit(3, 6), 4);
    EXPECT_EQ(to_hit(3, 7), 5);
}

TEST(ArsAttack, WoundsByStrengthAgainstToughness) {
    EXPECT_EQ(needs({.s = 3}, {.t = 3}).wound, 4);
    EXPECT_EQ(needs({.s = 3}, {.t = 4}).wound, 5);
    EXPECT_EQ(needs({.s = 1}, {.t = 10}).wound, 6);
    EXPECT_EQ(needs({.s = 10}, {.t = 1}).wound, 2);
}

TEST(ArsAttack, StrengthWorsensArmourButNotWards) {
    EXPECT_EQ(needs({.s = 2}, {.save = 5}).armour, 5);
    EXPECT_EQ(needs({.s = 4}, {.save = 5}).armour, 6);
    EXPECT_EQ(needs({.s = 5}, {.save = 5}).armour, kNoSave);
    EXPECT_EQ(needs({.s = 3}, {.save = 1}).armour, 2);
    EXPECT_EQ(needs({.s = 5}, {.save = 1}).armour, 3);
    EXPECT_EQ(needs({.s = 10}, {.ward = 4}).ward, 4);
}

TEST(ArsAttack, ChanceIsTheProductOfItsDice) {
    EXPECT_DOUBLE_EQ(needs(race("men").troops, race("dwarfs").troops).chance(), 3.0 / 6 * 2 / 6 * 4 / 6);
    EXPECT_DOUBLE_EQ(needs(race("men").troops, race("men").lord).chance(), 3.0 / 6 * 2 / 6 * 2 / 6 * 3 / 6);
}

TEST(ArsArmy, TheMainBodyRoundsAtTwentyFiveAndOthersRoundDown) {
    EXPECT_EQ(formed({{troops("men", 2000)}}).bodies[0].groups, 40);
    EXPECT_EQ(formed({{troops("men", 74)}}).bodies[0].groups, 1);
    EXPECT_EQ(formed({{troops("men", 75)}}).bodies[0].groups, 2);
    const Force allies = formed({{troops("orcs", 99), troops("men", 125), troops("men", 125)}});
    EXPECT_EQ(allies.bodies[0].groups, 1);
    EXPECT_EQ(allies.bodies[1].groups, 3);
    EXPECT_EQ(allies.bodies[2].groups, 2);
}

TEST(ArsArmy, EachRankBringsItsRetinueToTheMainBodyAndItsMorale) {
    const std::array<std::array<int, 2>, 4> retinue_and_morale{{{200, 5}, {100, 2}, {400, 6}, {200, 4}}};
    for (int rank = 0; rank < 4; ++rank) {
        const Force force =
            formed({{troops("orcs", 50), troops("men", 60)}, {{{}, static_cast<Rank>(rank)}}});
        EXPECT_EQ(force.bodies[0].men, 50);
        EXPECT_EQ(force.bodies[1].men, 60 + retinue_and_morale[rank][0]);
        EXPECT_EQ(force.morale, 8 + retinue_and_morale[rank][1]);
    }
}

TEST(ArsArmy, MoraleAddsUpWithinOneToEighteen) {
    EXPECT_EQ(formed({{troops("men", 50)}, {}, 8, true}).break_point, 72);
    EXPECT_EQ(formed({{troops("men", 50)}, {}, -3}).break_point, 45);
    EXPECT_EQ(formed({{troops("men", 50)}, {leader("men"), leader("men"), general("men")}}).break_point, 96);
}

TEST(ArsArmy, AnArmyBreaksOnReachingItsBreakPoint) {
    EXPECT_EQ(formed({{troops("men", 5000)}}).beaten_at, 66);
    EXPECT_EQ(formed({{troops("men", 5001)}}).beaten_at, 67);
    EXPECT_EQ(formed({{troops("ogres", 5000)}}).beaten_at, 66 * 3);
}

TEST(ArsArmy, OnlyAWhollyUnbreakableArmyFightsToTheEnd) {
    EXPECT_EQ(formed({{troops("daemons", 2500), troops("tomb-kings", 2500)}}).beaten_at, 100);
    EXPECT_EQ(formed({{troops("daemons", 4950), troops("men", 50)}}).beaten_at, 66);
}

TEST(ArsArmy, ADestroyedContingentLosesAllItsMen) {
    const Battle battle = compile(versus({{troops("ogres", 99), troops("men", 130)}}, {{troops("men", 50)}}));
    EXPECT_EQ(men_lost(battle, attacker, 2), 0);
    EXPECT_EQ(men_lost(battle, attacker, 3), 99);
    EXPECT_EQ(men_lost(battle, attacker, 5), 199);
    EXPECT_EQ(men_lost(battle, attacker, 6), 229);
}

TEST(ArsArmy, RefusesWhatCannotFight) {
    const Army men{{troops("men", 100)}};
    EXPECT_EQ(refusal(versus({{troops("men", 25)}}, men)), "accepted");
    EXPECT_TRUE(refusal(versus({{troops("men", 24)}}, men)).starts_with("attacker.troops.0.men: 24 "));
    EXPECT_TRUE(refusal(versus(men, {{troops("men", 100), troops("orcs", 49)}}))
                    .starts_with("defender.troops.1.men: 49 "));
    EXPECT_TRUE(refusal(versus(men, {})).starts_with("defender.troops: 0 contingents"));
    EXPECT_TRUE(refusal(versus(men, men, 101)).starts_with("defender.defence: 101 "));
    EXPECT_TRUE(refusal(versus({{{{.ward = 1}, 50}}}, men)).starts_with("attacker.troops.0.ward: 1 "));
    EXPECT_TRUE(refusal({{Army{men.troops, {leader("men")}}, men}, 0, Duel::agreed}).starts_with("duel: "));
}

}  // namespace
}  // namespace aleator::ars
