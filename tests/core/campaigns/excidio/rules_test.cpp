// Each rule of the source, with the figures that the source or the manual's rulings give.
#include <gtest/gtest.h>

#include "tests/core/campaigns/excidio/scenarios.hpp"

namespace aleator::excidio {
namespace {

using Hexes = std::vector<Hex>;
using Numbers = std::vector<int>;

bool says(const Objection& objection, std::string_view words) {
    return objection.find(words) != std::string::npos;
}

Scenario with(Kind kind, Hex hex, int armies_each = 1) {
    Scenario scenario = plain(armies_each);
    build(scenario, kind, hex);
    return scenario;
}

TEST(ExcidioMarch, DirectionsFollowTheClock) {
    const Hexes from_odd{1109, 1209, 1210, 1111, 1010, 1009};
    const Hexes from_even{1009, 1110, 1111, 1011, 911, 910};
    for (int at = 0; at < 6; ++at) {
        EXPECT_EQ(neighbour(1110, kHours[at]), from_odd[at]);
        EXPECT_EQ(neighbour(1010, kHours[at]), from_even[at]);
        EXPECT_EQ(distance(1110, from_odd[at]) + distance(1010, from_even[at]), 2);
    }
    Field field(plain(), {1110});
    field.march({{2, 4, 2, 6, 0, 6}});
    EXPECT_EQ(field.state.armies[0].path, (Hexes{1110, 1209, 1310, 1409, 1410, 1411}));
    EXPECT_EQ(field.state.armies[0].half_points, 2 * 11);
}

TEST(ExcidioMarch, EachTerrainHasItsCost) {
    const Numbers costs{2, 2, 3, 4, 5, 6, 8, 10, 0, 0};
    Scenario scenario = plain();
    for (int at = 0; at < count(costs); ++at) paint(scenario, 1001 + at, kTerrainLetters[at]);
    const Field field(scenario, {});
    const Going going(field.setup, field.state, saxons);
    for (int at = 0; at < count(costs); ++at) EXPECT_EQ(going.cost(1001 + at), 2 * costs[at]);
    EXPECT_TRUE(says(object_to_march(field.setup, going, 1008, {0, 6}),
                     "move 2 (6) leads onto an impassable peak at 1009"));
    EXPECT_TRUE(says(object_to_march(field.setup, going, 1011, {12}), "into the sea"));
    EXPECT_TRUE(says(object_to_march(field.setup, going, 101, {10}), "off the map"));
    EXPECT_TRUE(says(object_to_march(field.setup, going, 1515, {2, 3}), "move 2 (3) is no direction"));
    EXPECT_EQ(object_to_march(field.setup, going, 1515, {2, 2, 2, 2, 2, 0, 0}), "");
    EXPECT_TRUE(says(object_to_march(field.setup, going, 1515, {2, 2, 2, 2, 2, 0, 2}),
                     "move 7 (2) costs 2 MP, which makes 13"));
}

TEST(ExcidioMarch, RoadsAreCheaperInAndBetweenControlledStructures) {
    Scenario scenario = plain();
    pave(scenario, 1001, 6, 12);
    pave(scenario, 1004, 4, 3);
    paint(scenario, 1006, 'M');
    for (const Hex hex : {1002, 1006, 1009, 1306}) build(scenario, Kind::village, hex);
    Field field(scenario, {});
    field.owner(1002) = field.owner(1006) = saxons;
    const Going going(field.setup, field.state, saxons);
    for (Hex hex = 1001; hex <= 1013; ++hex)
        EXPECT_EQ(going.cost(hex), hex >= 1002 && hex <= 1006 ? 2 : 3) << hex;
    EXPECT_EQ(going.cost(1105), 3) << "a branch to a structure that is not held";
    EXPECT_EQ(Going(field.setup, field.state, britons).cost(1004), 3);
}

TEST(ExcidioMarch, ContactHaltsBothArmiesOnItsHalfPoint) {
    Scenario scenario = plain();
    pave(scenario, 1001, 6, 20);
    // The first is at 1008 after 4.5 MP. The second reaches 1109 at 4 MP, and would leave it at 6.
    Field field(scenario, {1005, 1310});
    field.march({{6, 6, 6, 6, 6}, {10, 10, 6, 6}});
    EXPECT_EQ((Hexes{field.hex(0), field.hex(1)}), (Hexes{1008, 1109}));
    EXPECT_EQ((Numbers{field.state.armies[0].half_points, field.state.armies[1].half_points}),
              (Numbers{9, 8}));

    Field late(scenario, {1005, 1310});
    late.march({{0, 0, 0, 0, 6, 6, 6, 6, 6}, {10, 10, 2, 2, 2}});
    EXPECT_EQ(late.hex(0), 1010) << "four pauses let the other pass";
}

TEST(ExcidioMarch, EnemiesCannotSwapButCanEnterOneHexTogether) {
    Field swap(plain(), {1010, 1011});
    swap.march({{6, 6}, {12, 12}});
    EXPECT_EQ((Hexes{swap.hex(0), swap.hex(1)}), (Hexes{1010, 1011}));

    Field together(plain(), {1010, 1012});
    together.march({{6, 6}, {12, 12}});
    EXPECT_EQ((Hexes{together.hex(0), together.hex(1)}), (Hexes{1011, 1011}));
    EXPECT_EQ(together.state.engagements.size(), 1);
    EXPECT_FALSE(destinations(together.setup, together.state, 0).empty());

    Field parting(plain(), {1010, 1011});
    parting.march({{12, 12}});
    EXPECT_EQ(parting.hex(0), 1008);
}

TEST(ExcidioMarch, EachEnemyStructureHaltsAnArmyAtTheEdgeOfItsZone) {
    const Numbers zones{0, 1, 2, 0, 0, 1, 1, 2, 0, 1, 0, 1, 0};
    for (int kind = 0; kind < count(zones); ++kind) {
        for (const int owner : Numbers{kNone, saxons, britons}) {
            Field field(with(static_cast<Kind>(kind), 1010), {1005});
            field.owner(1010) = owner;
            field.march({{6, 6, 6, 6, 6, 6}});
            EXPECT_EQ(field.hex(0), owner == britons ? 1010 - zones[kind] : 1011) << kNames<Kind>[kind];
        }
    }
}

TEST(ExcidioMarch, AnArmyInsideAZoneMovesOneHexInItOrLeavesFreely) {
    for (const auto& [hour, end] : {std::pair{6, 1009}, {12, 1005}}) {
        Field field(with(Kind::fortress, 1010), {1008});
        field.owner(1010) = britons;
        field.march({{0, hour, hour, hour}});
        EXPECT_EQ(field.hex(0), end);
    }
}

TEST(ExcidioRetreat, GoesTwoHexesHomewardClearOfEnemies) {
    Field field(plain(), {1515, 1615});
    field.march();
    EXPECT_EQ(destinations(field.setup, field.state, 0), (Hexes{1314, 1315, 1316, 1413, 1416, 1513}));
    EXPECT_THROW(field.game().retreat({1517, kNowhere}), std::invalid_argument);
    field.game().retreat({1315, kNowhere});
    EXPECT_EQ(field.hex(0), 1315);
    EXPECT_EQ(field.state.scores, (Numbers{-1, 1}));
    EXPECT_TRUE(field.state.engagements.empty());

    Field cut_off(plain(2), {1515, 105, 1615, 1315});
    cut_off.march();
    EXPECT_EQ(destinations(cut_off.setup, cut_off.state, 0), (Hexes{1413, 1513}));
    cut_off.state.armies[3].hex = 1414;
    EXPECT_TRUE(says(object_to_destination(cut_off.setup, cut_off.state, 0, 1315), "must fight"));
}

TEST(ExcidioEngagement, IsFoughtWhereTheFewestPointsWereSpentOrElseByPriority) {
    Scenario scenario = plain();
    paint(scenario, 1010, 'h');
    paint(scenario, 1011, 'w');
    const auto site = [&](const Hexes& hexes, const std::vector<March>& marches) {
        Field field(scenario, hexes);
        field.meet(marches);
        return field.state.engagements.at(0).hex;
    };
    EXPECT_EQ(site({1010, 1012}, {{0, 0, 0, 0}, {12}}), 1010);
    EXPECT_EQ(site({1009, 1011}, {{6}, {}}), 1011);
    EXPECT_EQ(site({1010, 1011}, {}), 1011);
    EXPECT_EQ(site({1011, 1010}, {}), 1011);

    using enum dba::Landscape;
    const std::array types{agricultural, agricultural, wooded, hilly, wooded, marshy, mountains, mountains};
    for (int at = 0; at < count(types); ++at) EXPECT_EQ(landscape_of(static_cast<Terrain>(at)), types[at]);
}

TEST(ExcidioEngagement, DefencesAddAndRuinsTakeAway) {
    const std::vector<std::pair<Kind, Numbers>> effects{{Kind::tower, {20, 0, 0, 0}},
                                                        {Kind::fort, {40, 20, 0, 0}},
                                                        {Kind::fortress, {80, 40, 20, 0}},
                                                        {Kind::fort_ruins, {-20, 0, 0, 0}},
                                                        {Kind::city_ruins, {-40, -20, 0, 0}}};
    for (const auto& [kind, points] : effects) {
        for (int away = 0; away < count(points); ++away) {
            Field field(with(kind, 1010), {1010 + away, 1012 + away});
            field.owner(1010) = saxons;
            field.meet({{}, {12}});
            EXPECT_EQ(field.state.engagements.at(0).points,
                      (BySide<int>{1200 + std::min(0, points[away]), 1200 + points[away]}));
        }
    }
}

TEST(ExcidioEngagement, ASanctuaryPreventsItAndCostsAPointFromTheSecondRound) {
    for (const auto& [kind, hex] : {std::pair{Kind::hillfort, 1010}, {Kind::monastery, 1009}}) {
        Field field(with(kind, hex), {1010, 1011});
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

TEST(ExcidioBattle, TheSourcesThreeGroupings) {
    // A, B and C are 0 to 2, and X, Y and Z are 3 to 5.
    const auto battles = [](const std::vector<BySide<int>>& pairs) {
        Field field(plain(3), {});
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
        Field field(plain(2), {1509, 1511, 1510});
        field.meet();
        field.decide(each.winners, 7);
        EXPECT_EQ(field.state.armies[0].fortune, each.fortune);
        EXPECT_EQ(field.state.armies[1].fortune, each.fortune);
        EXPECT_EQ(field.state.scores, each.scores);
        EXPECT_EQ((Numbers{field.pool(0).depletion, field.pool(2).depletion}), (Numbers{7, 14}));
    }
}

TEST(ExcidioBattle, AnArmyBetweenTwoFactionsTakesTheWorseOutcome) {
    Field field(plain(1, 3), {1510, 1509, 1511});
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
    Field field(scenario, {1010, 1011});
    field.owner(1011) = britons;
    field.meet();
    field.decide({0});
    EXPECT_EQ(destinations(field.setup, field.state, 1), (Hexes{3005, 3010, 3015, 3020, 3025}));
    for (int kind = 0; kind < count(kNames<Kind>); ++kind) field.owner(2001 + kind) = britons;
    EXPECT_EQ(destinations(field.setup, field.state, 1), (Hexes{2001, 2002, 2003, 2006, 2007, 2008}));
    EXPECT_THROW(field.game().withdraw({kNowhere, kNowhere}), std::invalid_argument);
    EXPECT_THROW(field.game().withdraw({1008, 2007}), std::invalid_argument);
    field.game().withdraw({kNowhere, 2007});
    EXPECT_EQ((Hexes{field.hex(0), field.hex(1)}), (Hexes{1010, 2007}));
    EXPECT_EQ(field.owner(1011), saxons);
}

TEST(ExcidioBattle, AfterADrawBothMoveTwoHexesHomeward) {
    Field field(plain(), {1515, 1615});
    field.meet();
    field.decide({kNone});
    field.withdraw();
    EXPECT_EQ((Numbers{distance(1515, field.hex(0)), distance(1615, field.hex(1))}), (Numbers{2, 2}));
    EXPECT_EQ((Numbers{distance(1615, field.hex(0)), distance(1515, field.hex(1))}), (Numbers{3, 3}));
}

TEST(ExcidioControl, NeedsTheOnlyArmyAtHandAndLastsUntilTaken) {
    Field field(with(Kind::mine, 1010), {1009, 1011});
    field.pass_round();
    EXPECT_EQ(field.owner(1010), kNone);
    field.pass_round({{}, {6}});
    EXPECT_EQ(field.owner(1010), saxons);
    field.pass_round({{12, 12}});
    EXPECT_EQ(field.owner(1010), saxons);
    field.pass_round({{}, {12}});
    EXPECT_EQ(field.owner(1010), britons);
}

TEST(ExcidioMercenaries, SevenMinesGiveSixAndOneAndNoneOfTheArmysOwnList) {
    Scenario scenario = plain(2, 3);
    for (int at = 0; at < 7; ++at) build(scenario, Kind::mine, 2001 + at);
    Field field(scenario, {1010, 1020, 1012, 1022, 1530, 1018});
    for (int at = 0; at < 7; ++at) field.owner(2001 + at) = saxons;
    field.meet({{}, {}, {12}, {12}});
    const auto objection = [&](int at, Side side, const Units& units) {
        return object_to_hiring(field.setup, field.state, at, side, units);
    };
    EXPECT_EQ(field.state.engagements[0].mercenaries[defender], (Units{0, 0, 2, 2, 0}));
    EXPECT_TRUE(says(objection(0, defender, {0, 0, 7, 0, 0}), "at most 6"));
    EXPECT_TRUE(says(objection(0, defender, {1, 0, 0, 0, 0}), "own list"));
    EXPECT_TRUE(says(objection(0, defender, {0, 1, 0, 0, 0}), "own list"));
    EXPECT_TRUE(says(objection(0, attacker, {0, 0, 1, 0, 0}), "own list"));
    EXPECT_TRUE(says(objection(0, attacker, {0, 1, 0, 0, 0}), "mines allow 0"));
    EXPECT_EQ(usual_mercenaries(field.setup, picts, 3, 1200), (Units{1, 1, 1, 0, 0}));
    field.game().hire(0, defender, {0, 0, 6, 0, 0});
    EXPECT_EQ(field.state.engagements[1].mercenaries[defender], (Units{0, 0, 1, 0, 0}));
    EXPECT_TRUE(says(objection(1, defender, {0, 0, 1, 1, 0}), "of which 1"));

    const Units army = fielded(field.setup, field.state, field.state.engagements[0], defender);
    EXPECT_EQ(army[brythonic], 6);
    EXPECT_LE(field.setup.worth(army), 1200);
    EXPECT_GT(field.setup.worth(army), 1200 - 24);
    field.decide({0, 1}, 40);
    EXPECT_TRUE(says(object_to_removal(field.setup, field.pool(0), {0, 0, 1, 0, 0}), "has 0 Brythonic Foot"));
}

TEST(ExcidioMercenaries, SevenMinesGiveOneEachInSevenEngagements) {
    Scenario scenario = plain(4);
    for (int at = 0; at < 7; ++at) build(scenario, Kind::mine, 2001 + at);
    Field field(scenario, {1010, 1012, 1014, 1016, 1011, 1013, 1015, 1017});
    for (int at = 0; at < 7; ++at) field.owner(2001 + at) = saxons;
    field.meet();
    ASSERT_EQ(field.state.engagements.size(), 7);
    for (const Engagement& each : field.state.engagements) {
        EXPECT_EQ(
            field.setup.worth(each.mercenaries[attacker]) + field.setup.worth(each.mercenaries[defender]),
            36);
    }
}

TEST(ExcidioPool, IsPickedFromTheListBeforeTheFirstMarch) {
    Field field(plain(2), {});
    EXPECT_EQ(field.pool(0).units, (Units{4, 16, 0, 0, 11}));
    EXPECT_TRUE(says(object_to_pool(field.setup, saxons, {0, 26, 0, 0, 0}), "drop 38 FP"));
    EXPECT_TRUE(says(object_to_pool(field.setup, saxons, {0, 24, 1, 0, 0}), "not in the list"));
    EXPECT_TRUE(says(object_to_starts(field.setup, field.state, {2, 2, 5, 6}), "only one army"));
    EXPECT_TRUE(says(object_to_starts(field.setup, field.state, {7, 1, 5, 6}), "no starting point"));
    field.game().place({4, 0, 5, 6});
    field.game().muster(0, {0, 25, 0, 0, 1});
    EXPECT_EQ(field.hex(0), 125);
    field.march();
    EXPECT_THROW(field.game().muster(0, {0, 25, 0, 0, 0}), std::invalid_argument);
}

TEST(ExcidioPool, PostponingRulesOutTheUnitsThatCouldHaveGone) {
    Field field(plain(), {});
    Pool& pool = field.pool(0);
    const auto objection = [&](const Units& units) { return object_to_removal(field.setup, pool, units); };
    const Units none = field.setup.no_units();
    pool.depletion = 40;
    EXPECT_EQ(objection({0, 0, 0, 0, 1}), "");
    EXPECT_TRUE(says(objection({0, 1, 0, 0, 0}), "only 40 FP"));
    remove(field.setup, pool, none);
    pool.depletion += 40;
    EXPECT_TRUE(says(objection({0, 0, 0, 0, 1}), "postponed 40 FP"));
    EXPECT_EQ(objection({0, 1, 0, 0, 0}), "");
    EXPECT_EQ(objection(none), "");
    pool.depletion = 81;
    EXPECT_TRUE(says(objection(none), "cannot be postponed"));
    remove(field.setup, pool, {0, 1, 0, 0, 0});
    EXPECT_EQ(pool.depletion, 18);
    EXPECT_EQ(pool.units[warband], 15);

    pool = {{0, 0, 0, 0, 50}, none, none, none, 70, 70};
    EXPECT_EQ(objection({0, 0, 0, 0, 2}), "") << "the dear units have been sent away";
}

int recovery(Field& field, std::vector<March> marches = {}) {
    field.pool(0).depletion = 50;
    field.pass_round(std::move(marches));
    return 50 - field.pool(0).depletion;
}

Scenario supplied(Kind kind) {
    Scenario scenario = with(kind, 1010);
    build(scenario, Kind::capital, 1001);
    build(scenario, Kind::village, 1005);
    pave(scenario, 1001, 6, 9);
    return scenario;
}

TEST(ExcidioRecovery, EachSettlementGivesItsPoints) {
    const std::vector<std::pair<Kind, Numbers>> effects{{Kind::villa, {1, 0, 0, 0}},
                                                        {Kind::village, {2, 0, 0, 0}},
                                                        {Kind::town, {4, 2, 0, 0}},
                                                        {Kind::capital, {8, 4, 0, 0}},
                                                        {Kind::city, {16, 8, 4, 0}}};
    for (const auto& [kind, points] : effects) {
        for (int away = 0; away < count(points); ++away) {
            Field field(supplied(kind), {1010 + away});
            field.owner(1010) = field.owner(1001) = saxons;
            EXPECT_EQ(recovery(field, {{0, 0}}), points[away]);
        }
    }
}

TEST(ExcidioRecovery, NeedsAFullRoundAndAnOpenRoadToACapital) {
    Field field(supplied(Kind::city), {1010});
    field.owner(1001) = saxons;
    EXPECT_EQ(recovery(field), 0) << "it is taken only as the round ends";
    EXPECT_EQ(recovery(field), 16);
    EXPECT_EQ(recovery(field, {{6, 12}}), 0);
    field.owner(1005) = britons;
    EXPECT_EQ(recovery(field), 0);
    field.owner(1005) = saxons;
    field.state.armies[1].hex = 1108;
    EXPECT_EQ(recovery(field), 0);
    field.state.armies[1].hex = 1208;
    EXPECT_EQ(recovery(field), 16);
    field.owner(1001) = kNone;
    EXPECT_EQ(recovery(field), 0);

    Scenario scenario = with(Kind::capital, 1010);
    build(scenario, Kind::monastery, 1011);
    Field sheltered(scenario, {1010});
    sheltered.owner(1010) = saxons;
    EXPECT_EQ(recovery(sheltered), 0);
}

TEST(ExcidioRecovery, ReinstatesOnlyItsOwnLostUnits) {
    Field field(supplied(Kind::city), {1010});
    field.owner(1010) = field.owner(1001) = saxons;
    field.pool(0).depletion = 24;
    remove(field.setup, field.pool(0), {0, 0, 0, 0, 1});
    field.pass_round();
    EXPECT_TRUE(
        says(object_to_reinstating(field.setup, field.state, 0, {0, 0, 0, 0, 1}), "has 16 FP to spend"));
    field.camp();
    EXPECT_EQ(field.pool(0).depletion, -24) << "it saves no more than it has lost";
    EXPECT_TRUE(says(object_to_reinstating(field.setup, field.state, 0, {0, 1, 0, 0, 0}), "lost 0 Warband"));
    field.game().adjust(0, field.setup.no_units(), {0, 0, 0, 0, 1});
    EXPECT_EQ(field.pool(0), opening(field.setup).armies[0].pool);
}

TEST(ExcidioTransfer, SpendsAFullRoundInNoPoolAndCannotBeReinstated) {
    Field field(plain(2), {});
    field.pool(1).units = {0, 23, 0, 0, 0};
    field.camp();
    EXPECT_TRUE(says(object_to_transfers(field.setup, field.state, {{0, 2, {1, 0, 0, 0, 0}}}),
                     "another army of the Saxons"));
    EXPECT_TRUE(says(object_to_transfers(field.setup, field.state, {{0, 1, {2, 0, 0, 0, 0}}}), "11 FP less"));
    EXPECT_EQ(
        object_to_transfers(field.setup, field.state, {{0, 1, {2, 0, 0, 0, 0}}, {1, 0, {0, 1, 0, 0, 0}}}),
        "");
    field.game().end_round({{0, 1, {1, 0, 0, 0, 0}}});
    field.meet();
    EXPECT_EQ((Numbers{field.pool(0).units[superior], field.pool(1).units[superior]}), (Numbers{3, 0}));
    field.decide({});
    field.withdraw();
    EXPECT_EQ(field.pool(1).units[superior], 1);
    field.pool(1).depletion = 81;
    field.game().adjust(1, {1, 0, 0, 0, 0}, field.setup.no_units());
    EXPECT_EQ(field.setup.worth(field.pool(0).lost) + field.setup.worth(field.pool(1).lost), 0);
}

TEST(ExcidioEnding, ComesWithThreeStartingPointsLostOrAPoolBelow1200) {
    Field overrun(plain(), {});
    overrun.owner(3015) = overrun.owner(3020) = saxons;
    overrun.pass_round();
    EXPECT_EQ(DeExcidio::progress(overrun.state).winners, 0);
    overrun.owner(3025) = saxons;
    overrun.state.scores = {0, 1};
    overrun.pass_round();
    EXPECT_EQ(DeExcidio::progress(overrun.state).winners, only(britons)) << "points decide, whoever ended it";

    Field spent(plain(), {});
    spent.pool(0).units = {0, 0, 0, 0, 50};
    spent.pass_round();
    EXPECT_EQ(spent.state.phase, Phase::marches);
    spent.pool(0).units = {0, 19, 0, 0, 0};
    spent.pass_round();
    EXPECT_EQ(DeExcidio::progress(spent.state).winners, only(saxons) | only(britons));
    spent.owner(3025) = saxons;
    EXPECT_EQ(DeExcidio::progress(spent.state).winners, only(saxons)) << "structures break a tie";
}

}  // namespace
}  // namespace aleator::excidio
