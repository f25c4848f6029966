// Engagements, battles and mercenaries, with the source's worked examples.
#include <gtest/gtest.h>

#include "tests/core/campaigns/excidio/scenarios.hpp"

namespace aleator::excidio {
namespace {

TEST(ExcidioEngagement, IsFoughtWhereTheFewestPointsWereSpentOrElseByPriority) {
    Scenario scenario = plain();
    paint(scenario, 1010, 'h');
    paint(scenario, 1011, 'w');
    const auto site = [&](const Hexes& hexes, const std::vector<March>& marches) {
        Position field(scenario, hexes);
        field.meet(marches);
        return field.state.engagements.at(0).hex;
    };
    EXPECT_EQ(site({1010, 1012}, {{0, 0, 0, 0}, {12}}), 1010);
    EXPECT_EQ(site({1009, 1011}, {{6}, {}}), 1011);
    EXPECT_EQ(site({1010, 1011}, {}), 1011);
    EXPECT_EQ(site({1011, 1010}, {}), 1011);

    using enum dba::Landscape;
    const std::array types{agricultural, agricultural, wooded, hilly, wooded, marshy, mountains, mountains};
    EXPECT_EQ(kLandscapes, types);
}

TEST(ExcidioEngagement, DefencesAddAndRuinsTakeAway) {
    const std::vector<std::pair<Kind, Numbers>> effects{{Kind::tower, {20, 0, 0, 0}},
                                                        {Kind::fort, {40, 20, 0, 0}},
                                                        {Kind::fortress, {80, 40, 20, 0}},
                                                        {Kind::fort_ruins, {-20, 0, 0, 0}},
                                                        {Kind::city_ruins, {-40, -20, 0, 0}}};
    for (const auto& [kind, points] : effects) {
        for (int away = 0; away < count(points); ++away) {
            Position field(with(kind, 1010), {1010 + away, 1012 + away});
            field.owner(1010) = saxons;
            field.meet({{}, {12}});
            EXPECT_EQ(field.state.engagements.at(0).points,
                      (BySide<int>{1200 + std::min(0, points[away]), 1200 + points[away]}));
        }
    }
}

TEST(ExcidioEngagement, ASanctuaryPreventsItAndCostsAPointFromTheSecondRound) {
    for (const auto& [kind, hex] : {std::pair{Kind::hillfort, 1010}, {Kind::monastery, 1009}}) {
        Position field(with(kind, hex), {1010, 1011});
        for (const int score : {0, -1, -2}) {
            field.pass_round();
            EXPECT_TRUE(field.state.engagements.empty());
            EXPECT_EQ(field.state.scores, (Numbers{score, 0}));
        }
        field.pass_round({{10, 10}, {6, 6}});
        field.pass_round({{4, 4}});
        EXPECT_EQ(field.state.scores[saxons], -2);
    }
}

TEST(ExcidioEngagement, GoingFromOneSanctuaryToAnotherCostsNothing) {
    Scenario scenario = with(Kind::hillfort, 1010);
    build(scenario, Kind::hillfort, 1009);
    Position field(scenario, {1010, 2020});
    field.pass_round();
    field.pass_round({{12}});
    EXPECT_EQ(field.state.scores[saxons], 0);
    field.pass_round();
    EXPECT_EQ(field.state.scores[saxons], -1);
}

TEST(ExcidioBattle, TheSourcesThreeGroupings) {
    // A, B and C are 0 to 2, and X, Y and Z are 3 to 5.
    const auto battles = [](const std::vector<BySide<int>>& pairs) {
        Position field(plain(3), {});
        for (const BySide<int>& armies : pairs) field.state.engagements.emplace_back().armies = armies;
        group_into_battles(field.state);
        Numbers numbers;
        for (const Engagement& engagement : field.state.engagements) numbers.push_back(engagement.battle);
        return numbers;
    };
    EXPECT_EQ(battles({{0, 3}, {1, 4}, {2, 5}}), (Numbers{0, 1, 2}));
    EXPECT_EQ(battles({{0, 3}, {0, 4}, {4, 1}, {2, 5}}), (Numbers{0, 0, 0, 1}));
    EXPECT_EQ(battles({{0, 3}, {2, 5}, {1, 5}, {1, 4}, {0, 4}}), (Numbers{0, 0, 0, 0, 0}));
}

TEST(ExcidioBattle, IsWonByWinningOneAndLosingNone) {
    struct Case {
        Numbers winners;
        Fortune fortune;
        Numbers scores;
    };
    for (const Case& each : {Case{{0, 1}, Fortune::won, {6, -2}},
                             {{0, kNone}, Fortune::won, {3, -1}},
                             {{0, 2}, Fortune::drew, {2, 2}},
                             {{kNone, kNone}, Fortune::drew, {0, 0}},
                             {{kNone, 2}, Fortune::lost, {-1, 3}}}) {
        Position field(plain(2), {1509, 1511, 1510});
        field.meet();
        field.decide(each.winners, 7);
        EXPECT_EQ(field.state.armies[0].fortune, each.fortune);
        EXPECT_EQ(field.state.armies[1].fortune, each.fortune);
        EXPECT_EQ(field.state.scores, each.scores);
        EXPECT_EQ((Numbers{field.pool(0).depletion, field.pool(2).depletion}), (Numbers{7, 14}));
    }
}

TEST(ExcidioBattle, AnArmyBetweenTwoFactionsTakesTheWorseOutcome) {
    Position field(plain(1, 3), {1510, 1509, 1511});
    field.meet();
    field.decide({0, 2});
    EXPECT_EQ(field.state.engagements[1].battle, 1);
    EXPECT_EQ(field.state.armies[0].fortune, Fortune::lost);
    EXPECT_EQ(field.state.armies[2].fortune, Fortune::won);
}

TEST(ExcidioBattle, TheLoserGoesToARefugeAndTheWinnerStaysAndTakesControl) {
    Scenario scenario = with(Kind::fort, 1011);
    for (int kind = 0; kind < count(kNames<Kind>); ++kind)
        build(scenario, static_cast<Kind>(kind), 2001 + kind);
    Position field(scenario, {1010, 1011});
    field.owner(1011) = britons;
    field.meet();
    field.decide({0});
    EXPECT_EQ(destinations(field.game, field.state, 1), (Hexes{3005, 3010, 3015, 3020, 3025}));
    for (int kind = 0; kind < count(kNames<Kind>); ++kind) field.owner(2001 + kind) = britons;
    EXPECT_EQ(destinations(field.game, field.state, 1), (Hexes{2001, 2002, 2003, 2006, 2007, 2008}));
    EXPECT_THROW(field.go(Verb::fall_back, {kNowhere, kNowhere}), std::invalid_argument);
    EXPECT_THROW(field.go(Verb::fall_back, {1008, 2007}), std::invalid_argument);
    field.go(Verb::fall_back, {kNowhere, 2007});
    EXPECT_EQ((Hexes{field.hex(0), field.hex(1)}), (Hexes{1010, 2007}));
    EXPECT_EQ(field.owner(1011), saxons);
}

TEST(ExcidioBattle, AfterADrawBothMoveTwoHexesHomeward) {
    Position field(plain(), {1515, 1615});
    field.meet();
    field.decide({kNone});
    field.withdraw();
    EXPECT_EQ((Numbers{distance(1515, field.hex(0)), distance(1615, field.hex(1))}), (Numbers{2, 2}));
    EXPECT_EQ((Numbers{distance(1615, field.hex(0)), distance(1515, field.hex(1))}), (Numbers{3, 3}));
}

TEST(ExcidioMercenaries, SevenMinesGiveSixAndOneAndNoneOfTheArmysOwnList) {
    Scenario scenario = plain(2, 3);
    for (int at = 0; at < 7; ++at) build(scenario, Kind::mine, 2001 + at);
    Position field(scenario, {1010, 1020, 1012, 1022, 1530, 1018});
    for (int at = 0; at < 7; ++at) field.owner(2001 + at) = saxons;
    field.meet({{}, {}, {12}, {12}});
    const auto hiring = [&](int at, Side side, const Units& units) {
        return order_of(Verb::hire, field.state.engagements[at].armies[side], units, at);
    };
    const auto fault = [&](int at, Side side, const Units& units) {
        return field.fault({hiring(at, side, units)});
    };
    EXPECT_EQ(field.state.engagements[0].mercenaries[defender], (Units{0, 0, 2, 2, 0}));
    EXPECT_TRUE(says(fault(0, defender, {0, 0, 7, 0, 0}), "at most 6"));
    EXPECT_TRUE(says(fault(0, defender, {1, 0, 0, 0, 0}), "own list"));
    EXPECT_TRUE(says(fault(0, defender, {0, 1, 0, 0, 0}), "own list"));
    EXPECT_TRUE(says(fault(0, attacker, {0, 0, 1, 0, 0}), "own list"));
    EXPECT_TRUE(says(fault(0, attacker, {0, 1, 0, 0, 0}), "mines allow 0"));
    EXPECT_EQ(usual_mercenaries(field.game, picts, 3, 1200), (Units{1, 1, 1, 0, 0}));
    const Order six = hiring(0, defender, {0, 0, 6, 0, 0});
    EXPECT_TRUE(says(field.fault({six, hiring(1, defender, {0, 0, 1, 1, 0})}), "of which 1"));
    field.give({six});
    EXPECT_EQ(field.state.engagements[1].mercenaries[defender], (Units{0, 0, 1, 0, 0}));

    const Units army = fielded(field.game, field.state, 0)[defender];
    EXPECT_EQ(army[brythonic], 6);
    EXPECT_LE(field.game.worth(army), 1200);
    EXPECT_GT(field.game.worth(army), 1200 - 24);
    field.decide({0, 1}, 40);
    field.withdraw();
    EXPECT_TRUE(says(field.fault({order_of(Verb::remove, 0, {0, 0, 1, 0, 0})}), "has 0 Brythonic Foot"));
}

TEST(ExcidioMercenaries, SevenMinesGiveOneEachInSevenEngagements) {
    Scenario scenario = plain(4);
    for (int at = 0; at < 7; ++at) build(scenario, Kind::mine, 2001 + at);
    Position field(scenario, {1010, 1012, 1014, 1016, 1011, 1013, 1015, 1017});
    for (int at = 0; at < 7; ++at) field.owner(2001 + at) = saxons;
    field.meet();
    ASSERT_EQ(field.state.engagements.size(), 7);
    for (const Engagement& each : field.state.engagements) {
        EXPECT_EQ(field.game.worth(each.mercenaries[attacker]) + field.game.worth(each.mercenaries[defender]),
                  36);
    }
}

}  // namespace
}  // namespace aleator::excidio
