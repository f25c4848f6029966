// Special rules, shooting, the dice rules and fleeing. Every expected value is worked from
// docs/rules/ars-options.md.
#include <gtest/gtest.h>

#include "core/ars/fight.hpp"
#include "tests/support/ars_scenarios.hpp"
#include "tests/support/scripted_dice.hpp"

namespace aleator::ars {
namespace {

using Names = std::vector<std::string>;

Profile having(Names special, Profile profile = {}) {
    profile.special = std::move(special);
    return profile;
}

Attack attack_of(const Profile& striker, const Profile& target, const Rules& rules = {},
                 Moment moment = Moment::first_round, Side side = attacker) {
    return {rules, Arms(rules, striker, side, moment), Arms(rules, target, enemy_of(side), moment)};
}

Rules rules_with(Named<Special> specials) {
    Rules rules;
    rules.specials = std::move(specials);
    rules.complete_specials();
    return rules;
}

/// These have no armour and never break, so "6, 6" wounds them and "1" misses.
Contingent bare(int count, Names special = {}, int initiative = 3, int wounds = 1) {
    return {having(std::move(special), {.w = wounds, .i = initiative, .save = kNoSave}), 50 * count, true};
}

/// It plays one round, which must take exactly these dice.
Record one_round(Scenario scenario, ScriptedDice dice, const Rules& rules = {}) {
    scenario.rules = rules;
    scenario.rules.max_rounds = 1;
    for (RankRules& rank : scenario.rules.ranks) rank.retinue = 0;
    Record record = fight(compile(scenario), dice, Cancel());
    EXPECT_TRUE(dice.spent());
    return record;
}

TEST(ArsSpecial, ChancesFollowFromTheDice) {
    EXPECT_DOUBLE_EQ(attack_of(having({"hatred"}), {}).chance, 3.0 / 4 * 1 / 2 * 2 / 3);
    EXPECT_DOUBLE_EQ(attack_of(having({"poison"}), {}).chance, (1.0 / 6 + 2.0 / 6 / 2) * 2 / 3);
    EXPECT_DOUBLE_EQ(attack_of(having({"killing-blow"}), {}).chance, (1.0 / 6 + 2.0 / 6 * 2 / 3) / 2);
    EXPECT_DOUBLE_EQ(attack_of(having({"armour-piercing"}), {}).chance, 1.0 / 4 * 5 / 6);
    EXPECT_DOUBLE_EQ(attack_of({}, having({"regeneration"})).chance, 1.0 / 6 / 2);
    EXPECT_DOUBLE_EQ(attack_of(having({"flaming"}), having({"regeneration"}, {.ward = 6})).chance,
                     1.0 / 6 * 5 / 6);
    // A re-rolled six poisons too: a quarter of attacks end on one, and a half on a 4 or a 5.
    EXPECT_DOUBLE_EQ(attack_of(having({"poison", "hatred"}), {}).chance, (1.0 / 4 + 1.0 / 2 / 2) * 2 / 3);
}

TEST(ArsSpecial, ConditionsSayWhenARuleHolds) {
    EXPECT_EQ(attack_of(having({"lance"}), {}).needs.wound, 2);
    EXPECT_EQ(attack_of(having({"lance"}), {}, {}, Moment::later).needs.wound, 4);
    EXPECT_EQ(attack_of(having({"lance"}), {}, {}, Moment::first_round, defender).needs.wound, 4);
}

TEST(ArsSpecial, EffectsSumAndAreThenHeldToTheirRanges) {
    const Rules rules = rules_with({{"keen", {.modify = {.hit = 3, .wound = -4}}},
                                    {"dull", {.add = {-9}, .modify = {.hit = -1}, .pierce = 1}}});
    const Needs needs = attack_of(having({"keen", "dull", "armour-piercing"}), {.save = 1}, rules).needs;
    EXPECT_EQ(needs.hit, 3);  // WS 1 against WS 3 needs 5, and it is 2 easier.
    EXPECT_EQ(needs.wound, 6);
    EXPECT_EQ(needs.armour, 3);
    const Profile strong = having({"halberd", "halberd", "great-weapon"}, {.s = 6});
    EXPECT_EQ(Arms(rules, strong, attacker, Moment::later).stat(AddedStat::s), 9);
    const Profile strongest = having({"great-weapon"}, {.s = 9});
    EXPECT_EQ(Arms(rules, strongest, attacker, Moment::later).stat(AddedStat::s), 10);
}

TEST(ArsSpecial, FailedBeatsOnesTheBestWardHoldsAndTheFirstSixIsUsed) {
    const Rules rules = rules_with({{"lucky", {.reroll = {Reroll::ones, {}, {}, Reroll::ones}, .ward = 5}},
                                    {"fury", {.six_to_hit = SixToHit::extra_hit}}});
    const Attack attack =
        attack_of(having({"lucky", "hatred", "fury", "poison"}), having({"regeneration", "lucky"}), rules);
    EXPECT_EQ(attack.rerolls, (std::array{3, 0, 0, 1}));
    EXPECT_EQ(attack.needs.ward, 4);
    EXPECT_EQ(attack.six_to_hit, SixToHit::extra_hit);
}

TEST(ArsSpecial, StrikingFirstAndLastCancel) {
    const Rules rules;
    const auto initiative = [&](Names names) {
        return Arms(rules, having(std::move(names)), attacker, Moment::later).initiative();
    };
    EXPECT_GT(initiative({"strikes-first"}), kMaxStat);
    EXPECT_LT(initiative({"great-weapon", "strikes-last"}), 1);
    EXPECT_EQ(initiative({"strikes-first", "great-weapon", "strikes-last"}), 3);
}

TEST(ArsSpecial, ABuiltInRuleIsChangedKeyByKey) {
    const Rules rules = rules_with({{"lance", {.add = {1}}}});
    EXPECT_EQ(attack_of(having({"lance"}), {}, rules).needs.hit, 3);
    EXPECT_EQ(attack_of(having({"lance"}), {}, rules).needs.wound, 2);
    EXPECT_EQ(attack_of(having({"lance"}), {}, rules, Moment::later).needs.hit, 4);
}

TEST(ArsSpecial, FearCountsOnceAndNotAgainstTheFearsome) {
    const auto morale = [](Army enemy, Names own) {
        return compile(versus({{bare(1)}, {{having(std::move(own)), Rank::general}}}, std::move(enemy)))
            .forces[attacker]
            .morale;
    };
    EXPECT_EQ(morale({{bare(1, {"fear"}), bare(1, {"fear"})}}, {}), 9);
    EXPECT_EQ(morale({{bare(1, {"fear"})}}, {"fear"}), 10);
}

TEST(ArsSpecial, APriceIsAddedBeforeTheFloor) {
    const Named<Special> priced{{"poison", {.price = 0.3}}};
    EXPECT_EQ(price(having({"poison", "hatred"}), false, priced), 130);
    EXPECT_EQ(price(having({"poison"}, {.ws = 1, .s = 1, .t = 1}), false, priced), 20);
}

TEST(ArsSpecial, DamageStopsAtTheEndOfTheWoundedGroup) {
    const Rules rules = rules_with({{"heavy", {.damage = DamageDie::d3}}});
    // The 2 leaves one wound on the first group, so two of the 3 are lost. The 1 starts on the next.
    const Record record = one_round(versus({{bare(3, {"heavy"}, 5)}}, {{bare(2, {}, 3, 3)}}),
                                    {4, 4, 2, 4, 4, 3, 4, 4, 1, 1}, rules);
    EXPECT_EQ(record.troop_wounds[defender], 4);
}

TEST(ArsSpecial, ASixToWoundSlaysThroughArmourButNotWards) {
    const Contingent ogres{{.w = 3, .i = 1, .save = 2, .ward = 5}, 100, true};
    const Record record =
        one_round(versus({{bare(3, {"killing-blow"})}}, {{ogres}}), {4, 6, 5, 4, 5, 1, 1, 4, 6, 4, 1});
    EXPECT_EQ(record.troop_wounds[defender], 3);
}

TEST(ArsSpecial, AnExtraHitFallsOnWhoeverIsThenTheTarget) {
    const Rules rules = rules_with({{"fury", {.six_to_hit = SixToHit::extra_hit}}});
    Contingent tough = bare(2, {}, 1);
    tough.profile.t = 5;
    const Scenario scenario = versus({{bare(1, {"fury"})}}, {{bare(1, {}, 1), tough}});
    EXPECT_EQ(one_round(scenario, {6, 4, 6, 1}, rules).troop_wounds[defender], 2);
    EXPECT_EQ(one_round(scenario, {6, 4, 5, 1, 1}, rules).troop_wounds[defender], 1);
}

TEST(ArsShooting, AWeaponJoinsTheLastVolleysAndBothSidesShootAtOnce) {
    // The bows miss alone. Then both kill, and nobody is left for round 1.
    const Record record = one_round(
        versus({{bare(1, {"bows", "hatred", "frenzy"})}}, {{bare(1, {"crossbows"})}}, 5), {3, 4, 4, 4, 3});
    EXPECT_EQ(record.rounds, 0);
    EXPECT_EQ(record.ending, Ending::both_beaten);
}

TEST(ArsShooting, UsesTheFirstDiceRuleAndTheTargetsLastingRules) {
    Rules rules = rules_with({{"braced", {.when = When::first_round, .ward = 2}}});
    rules.combat = Combat::flat;
    const Scenario scenario = versus({{bare(1, {"crossbows"})}}, {{bare(1, {"braced", "regeneration"})}});
    EXPECT_EQ(one_round(scenario, {4, 3, 3}, rules).winner, Winner::attacker);
}

TEST(ArsShooting, ChampionsDoNotShoot) {
    const Army archers{{bare(1, {"bows"})}, {{having({"bows"})}}};
    Scenario scenario = versus(archers, archers);
    scenario.duel = Duel::champions;
    EXPECT_EQ(one_round(scenario, {1, 1}).rounds, 1);
}

TEST(ArsDiceRule, OpposedAndFlatIgnoreSavesAndRerolls) {
    Rules rules;
    rules.combat = Combat::opposed;
    EXPECT_DOUBLE_EQ(attack_of(having({"hatred"}), having({"regeneration"}), rules).chance, 15.0 / 36);
    EXPECT_DOUBLE_EQ(attack_of(having({"halberd"}), {}, rules).chance, 21.0 / 36);
    EXPECT_DOUBLE_EQ(attack_of({.ws = 10, .s = 10}, {}, rules).chance, 35.0 / 36);
    EXPECT_DOUBLE_EQ(attack_of({}, {.ws = 10, .t = 10}, rules).chance, 1.0 / 36);
    rules.combat = Combat::flat;
    rules.kill = 5;
    EXPECT_DOUBLE_EQ(attack_of(having({"poison"}), {.t = 10}, rules).chance, 1.0 / 3);
}

TEST(ArsFleeing, AtOnceEndsTheWoundsAndThenTheRound) {
    Rules rules;
    rules.flee = Flee::at_once;
    Contingent timid = bare(3, {}, 1);
    timid.unbreakable = false;
    // Two of three groups are 66%. The last is neither struck nor strikes.
    const Record record = one_round(versus({{bare(5)}}, {{timid}}), {6, 6, 6, 6}, rules);
    EXPECT_EQ(record.troop_wounds, (BySide<int>{0, 2}));
    EXPECT_EQ(record.ending, Ending::broke);
}

}  // namespace
}  // namespace aleator::ars
