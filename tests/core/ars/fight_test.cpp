// One rule of the round at a time, with scripted dice.
#include "core/ars/fight.hpp"

#include <gtest/gtest.h>

#include "tests/support/ars_scenarios.hpp"

namespace aleator::ars {
namespace {

/// The listed faces, and then ones: every later attack misses, and the champions never meet.
class ThenOnes final : public Dice {
  public:
    explicit ThenOnes(std::vector<int> faces) : faces_(std::move(faces)) {}

    int roll(int /*sides*/) override { return next_ < faces_.size() ? faces_[next_++] : 1; }

  private:
    std::vector<int> faces_;
    std::size_t next_ = 0;
};

/// With no saves, "6, 6" is a wound and "1" is a miss.
Profile plain(int initiative, int attacks = 1, int wounds = 1) {
    return {.w = wounds, .i = initiative, .a = attacks, .save = kNoSave};
}

Contingent groups(int count, const Profile& profile) { return {profile, 50 * count, true}; }

Record play(Scenario scenario, int rounds, std::vector<int> faces = {}) {
    scenario.rules.max_rounds = rounds;
    for (RankRules& rank : scenario.rules.ranks) rank.retinue = 0;
    ThenOnes dice(std::move(faces));
    return fight(compile(scenario), dice, Cancel());
}

/// Such as "At0>c1x3": the attacker's contingent 0 makes 3 attacks at character 1. "D10" is the meeting roll.
std::string told(const Record& record, int round = 1) {
    const auto name = [](const Fighter& unit) {
        return (unit.kind == UnitKind::character ? "c" : "t") + std::to_string(unit.index);
    };
    std::string text;
    for (const Event& event : record.events) {
        if (event.round != round) continue;
        if (std::holds_alternative<MeetingRolled>(event.what)) text += "D10 ";
        if (const auto* blow = std::get_if<Struck>(&event.what)) {
            text += (blow->side == attacker ? "A" : "D") + name(blow->striker) + ">" + name(blow->target) +
                    "x" + std::to_string(blow->attacks) + " ";
        }
    }
    return text.substr(0, text.size() - 1);
}

TEST(ArsRound, AnAttackRollsToHitThenWoundThenArmourThenWard) {
    const Profile warded{.i = 1, .save = 5, .ward = 4};
    const Record record = play(versus({{groups(5, plain(2))}}, {{groups(9, warded)}}), 1,
                               {3, 4, 3, 4, 4, 5, 4, 4, 4, 4, 4, 4, 4, 3});
    const auto& blow = std::get<Struck>(record.events[0].what);
    EXPECT_EQ(blow.throws.at(ordinal(Purpose::hit)).faces, (std::vector<std::uint8_t>{3, 4, 4, 4, 4}));
    EXPECT_EQ(blow.throws.at(ordinal(Purpose::wound)).faces, (std::vector<std::uint8_t>{3, 4, 4, 4}));
    EXPECT_EQ(blow.throws.at(ordinal(Purpose::armour)).faces, (std::vector<std::uint8_t>{5, 4, 4}));
    EXPECT_EQ(blow.throws.at(ordinal(Purpose::ward)).faces, (std::vector<std::uint8_t>{4, 3}));
    EXPECT_EQ(blow.wounds, 1);
}

TEST(ArsRound, HigherInitiativeStrikesFirstAndTheFallenDoNotReply) {
    EXPECT_EQ(told(play(versus({{groups(3, plain(2))}}, {{groups(1, plain(4))}}), 1, {6, 6})),
              "Dt0>t0x1 At0>t0x2");
}

TEST(ArsRound, EqualInitiativeStrikesAtOnceAndBothBeatenIsADraw) {
    const Record record = play(versus({{groups(1, plain(3))}}, {{groups(1, plain(3))}}), 9, {6, 6, 6, 6});
    EXPECT_EQ(told(record), "At0>t0x1 Dt0>t0x1");
    EXPECT_EQ(record.winner, Winner::draw);
    EXPECT_EQ(record.ending, Ending::both_beaten);
}

TEST(ArsRound, TheAttackerRollsFirstAndCharactersBeforeContingents) {
    Scenario scenario =
        versus({{groups(2, plain(3)), groups(1, plain(3, 2))}, {{plain(3, 4)}, {plain(3, 5)}}},
               {{groups(7, plain(3))}});
    scenario.rules.contact = 0;
    EXPECT_EQ(told(play(scenario, 1)), "Ac0>t0x4 Ac1>t0x5 At0>t0x2 At1>t0x2 Dt0>t0x7");
}

TEST(ArsRound, SpareWoundsCarryOver) {
    const Record record =
        play(versus({{groups(2, plain(4))}}, {{groups(2, plain(1, 1, 3))}}), 2, {6, 6, 6, 6, 1, 1, 6, 6});
    EXPECT_EQ(told(record, 1), "At0>t0x2 Dt0>t0x2");
    EXPECT_EQ(told(record, 2), "At0>t0x2 Dt0>t0x1");
}

TEST(ArsRound, AttacksSpillOverAndThoseLeftAtTheEndAreLost) {
    const Record record = play(versus({{groups(6, plain(4))}}, {{groups(1, plain(1)), groups(2, plain(1))}}),
                               9, {1, 6, 6, 6, 6, 6, 6, 6, 6});
    EXPECT_EQ(told(record), "At0>t0x6 At0>t1x4");
    EXPECT_EQ(record.troop_wounds[defender], 3);
    EXPECT_EQ(record.ending, Ending::destroyed);
}

TEST(ArsRound, TheFrontFacesEachCharacterAsFarAsItHasGroups) {
    const Army heroes{{groups(1, plain(1))}, {{plain(1)}, {plain(1)}}};
    EXPECT_TRUE(told(play(versus({{groups(8, plain(5, 2))}}, heroes), 1))
                    .starts_with("At0>c0x6 At0>c1x6 At0>t0x4 D"));
    EXPECT_TRUE(told(play(versus({{groups(4, plain(5)), groups(2, plain(5))}}, heroes), 1))
                    .starts_with("At0>c0x3 At0>c1x1 At1>t0x2 D"));
}

TEST(ArsRound, GroupsSlainByACharacterInEarlierStepsDoNotReachHimThatRound) {
    const auto against_hero = [](int initiative) {
        return play(versus({{groups(1, plain(1))}, {{plain(initiative, 2)}}}, {{groups(9, plain(3))}}), 2,
                    {6, 6, 6, 6});
    };
    EXPECT_EQ(told(against_hero(5)), "Ac0>t0x2 Dt0>c0x1 Dt0>t0x6 At0>t0x1");
    EXPECT_EQ(told(against_hero(5), 2), "Ac0>t0x2 Dt0>c0x3 Dt0>t0x4 At0>t0x1");
    EXPECT_EQ(told(against_hero(3)), "Ac0>t0x2 Dt0>c0x3 Dt0>t0x6 At0>t0x1");
}

TEST(ArsRound, AFallenFrontIsNotReplacedUntilTheNextRound) {
    const Record record =
        play(versus({{groups(1, plain(1))}, {{plain(5)}}}, {{groups(1, plain(3)), groups(4, plain(3))}}, 2),
             2, {6, 6});
    EXPECT_EQ(told(record, 1), "Ac0>t0x1 Dt1>t0x4 At0>t1x1");
    EXPECT_EQ(told(record, 2), "Ac0>t1x1 Dt1>c0x3 Dt1>t0x3 At0>t1x1");
}

TEST(ArsRound, DefenceAddsSingleAttacksEvenIfEveryGroupFacesACharacter) {
    EXPECT_TRUE(told(play(versus({{groups(1, plain(1))}, {{plain(1)}}}, {{groups(2, plain(3, 2))}}, 5), 1))
                    .starts_with("Dt0>c0x4 Dt0>t0x5 A"));
}

TEST(ArsRound, DefenceInPercentRoundsForEachContingent) {
    Scenario scenario = versus({{groups(5, plain(1))}}, {{groups(5, plain(3)), groups(4, plain(3))}}, 1);
    scenario.rules.defence_mode = DefenceMode::percent;
    EXPECT_EQ(told(play(scenario, 1)), "Dt0>t0x6 Dt1>t0x4 At0>t0x5");
}

Scenario two_courts(Duel duel) {
    Scenario scenario =
        versus({{groups(7, plain(2))}, {{plain(6), Rank::general}, {plain(7, 2), Rank::team_leader}}},
               {{groups(7, plain(1))}, {{plain(5), Rank::council}, {plain(4), Rank::general}}});
    scenario.duel = duel;
    return scenario;
}

TEST(ArsDuel, ChampionsMeetOnATenAndNobodyElseStrikesThem) {
    EXPECT_TRUE(told(play(two_courts(Duel::chance), 1, {9})).starts_with("D10 Ac1>t0x2"));
    const Record record = play(two_courts(Duel::chance), 2, {10});
    const std::string duelling = "Ac1>c0x2 Ac0>t0x1 Dc0>c1x1 Dc1>t0x1 At0>c1x3 At0>t0x4 Dt0>c0x3 Dt0>t0x4";
    EXPECT_EQ(told(record, 1), "D10 " + duelling);
    EXPECT_EQ(told(record, 2), duelling);
}

TEST(ArsDuel, AnAgreedDuelNeedsNoRollLastsOutItsRoundAndTheNextNeedsOne) {
    const Record record = play(two_courts(Duel::agreed), 2, {6, 6});
    EXPECT_EQ(told(record, 1), "Ac1>c0x2 Ac0>t0x1 Dc1>t0x1 At0>c1x3 At0>t0x4 Dt0>c0x3 Dt0>t0x4");
    EXPECT_EQ(told(record, 2), "D10 Ac1>t0x2 Ac0>t0x1 Dc1>t0x1 At0>c1x3 At0>t0x4 Dt0>c0x3 Dt0>c1x3 Dt0>t0x1");
    EXPECT_EQ(record.character_wounds[defender], (std::vector{1, 0}));
}

TEST(ArsDuel, ChampionsCanFightForTheirArmies) {
    const Record record = play(two_courts(Duel::champions), 9, {1, 1, 1, 1, 1, 6, 6});
    EXPECT_EQ(told(record, 2), "Ac1>c0x2 Dc0>c1x1");
    EXPECT_EQ(record.rounds, 2);
    EXPECT_EQ(record.winner, Winner::defender);
    EXPECT_EQ(record.ending, Ending::duel);
    EXPECT_EQ(record.troop_wounds, (BySide<int>{0, 0}));
}

TEST(ArsDuel, ChampionsWhoDieInOneStepDraw) {
    const Army army{{groups(1, plain(1))}, {{plain(5)}}};
    EXPECT_EQ(play({{army, army}, 0, Duel::champions}, 9, {6, 6, 6, 6}).winner, Winner::draw);
}

TEST(ArsMorale, IsTestedOnlyWhenTheRoundEnds) {
    const Record record = play(versus({{{plain(4), 150}}}, {{{plain(1), 150}}}), 9, {6, 6, 6, 6});
    EXPECT_EQ(told(record), "At0>t0x3 Dt0>t0x1");
    EXPECT_EQ(record.winner, Winner::attacker);
    EXPECT_EQ(record.ending, Ending::broke);
}

TEST(ArsMorale, AnUndecidedBattleIsDrawnAfterItsLastRound) {
    const Record record = play(ford(), 3);
    EXPECT_EQ(record.rounds, 3);
    EXPECT_EQ(record.winner, Winner::draw);
    EXPECT_EQ(record.ending, Ending::max_rounds);
}

}  // namespace
}  // namespace aleator::ars
