// Marches and retreats, with the figures that the source or the manual's rulings give.
#include <gtest/gtest.h>

#include "tests/core/campaigns/excidio/scenarios.hpp"

namespace aleator::excidio {
namespace {

TEST(ExcidioMarch, DirectionsFollowTheClock) {
    const Hexes from_odd{1109, 1209, 1210, 1111, 1010, 1009};
    const Hexes from_even{1009, 1110, 1111, 1011, 911, 910};
    for (int at = 0; at < 6; ++at) {
        EXPECT_EQ(neighbour(1110, kHours[at]), from_odd[at]);
        EXPECT_EQ(neighbour(1010, kHours[at]), from_even[at]);
        EXPECT_EQ(distance(1110, from_odd[at]) + distance(1010, from_even[at]), 2);
    }
    Position field(plain(), {1110});
    field.march({{2, 4, 2, 6, 0, 6}});
    EXPECT_EQ(field.state.armies[0].path, (Hexes{1110, 1209, 1310, 1409, 1410, 1411}));
    EXPECT_EQ(field.state.armies[0].half_points, 2 * 11);
}

TEST(ExcidioMarch, EachTerrainHasItsCost) {
    const Numbers costs{2, 2, 3, 4, 5, 6, 8, 10, 0, 0};
    Scenario scenario = plain();
    for (int at = 0; at < count(costs); ++at) paint(scenario, 1001 + at, kTerrainLetters[at]);
    Position field(scenario, {});
    field.give();
    const auto fault = [&](Hex from, const March& moves) {
        field.state.armies[0].hex = from;
        return field.fault({{.moves = moves}});
    };
    const Going going(field.game, field.state, saxons);
    for (int at = 0; at < count(costs); ++at) EXPECT_EQ(going.cost(1001 + at), 2 * costs[at]);
    EXPECT_TRUE(says(fault(1008, {0, 6}), "move 2 (6) leads onto an impassable peak at 1009"));
    EXPECT_TRUE(says(fault(1011, {12}), "into the sea"));
    EXPECT_TRUE(says(fault(101, {10}), "off the map"));
    EXPECT_TRUE(says(fault(1515, {2, 3}), "move 2 (3) is no direction"));
    EXPECT_EQ(fault(1515, {2, 2, 2, 2, 2, 0, 0}), "");
    EXPECT_TRUE(says(fault(1515, {2, 2, 2, 2, 2, 0, 2}), "move 7 (2) costs 2 MP, which makes 13"));
}

TEST(ExcidioMarch, RoadsAreCheaperInAndBetweenControlledStructures) {
    Scenario scenario = plain();
    pave(scenario, 1001, 6, 12);
    pave(scenario, 1004, 4, 3);
    paint(scenario, 1006, 'M');
    for (const Hex hex : {1002, 1006, 1009, 1306}) build(scenario, Kind::village, hex);
    Position field(scenario, {});
    field.owner(1002) = field.owner(1006) = saxons;
    const Going going(field.game, field.state, saxons);
    for (Hex hex = 1001; hex <= 1013; ++hex)
        EXPECT_EQ(going.cost(hex), hex >= 1002 && hex <= 1006 ? 2 : 3) << hex;
    EXPECT_EQ(going.cost(1105), 3) << "a branch to a structure that is not held";
    EXPECT_EQ(Going(field.game, field.state, britons).cost(1004), 3);
}

TEST(ExcidioMarch, ContactHaltsBothArmiesOnItsHalfPoint) {
    Scenario scenario = plain();
    pave(scenario, 1001, 6, 20);
    // The first is at 1008 after 4.5 MP. The second reaches 1109 at 4 MP, and would leave it at 6.
    Position field(scenario, {1005, 1310});
    field.march({{6, 6, 6, 6, 6}, {10, 10, 6, 6}});
    EXPECT_EQ((Hexes{field.hex(0), field.hex(1)}), (Hexes{1008, 1109}));
    EXPECT_EQ((Numbers{field.state.armies[0].half_points, field.state.armies[1].half_points}),
              (Numbers{9, 8}));

    Position late(scenario, {1005, 1310});
    late.march({{0, 0, 0, 0, 6, 6, 6, 6, 6}, {10, 10, 2, 2, 2}});
    EXPECT_EQ(late.hex(0), 1010) << "four pauses let the other pass";
}

TEST(ExcidioMarch, EnemiesCannotSwapButCanEnterOneHexTogether) {
    Position swap(plain(), {1010, 1011});
    swap.march({{6, 6}, {12, 12}});
    EXPECT_EQ((Hexes{swap.hex(0), swap.hex(1)}), (Hexes{1010, 1011}));

    Position together(plain(), {1010, 1012});
    together.march({{6, 6}, {12, 12}});
    EXPECT_EQ((Hexes{together.hex(0), together.hex(1)}), (Hexes{1011, 1011}));
    EXPECT_EQ(together.state.engagements.size(), 1);
    EXPECT_FALSE(destinations(together.game, together.state, 0).empty());

    Position parting(plain(), {1010, 1011});
    parting.march({{12, 12}});
    EXPECT_EQ(parting.hex(0), 1008);
}

TEST(ExcidioMarch, EachEnemyStructureHaltsAnArmyAtTheEdgeOfItsZone) {
    const Numbers zones{0, 1, 2, 0, 0, 1, 1, 2, 0, 1, 0, 1, 0};
    for (int kind = 0; kind < count(zones); ++kind) {
        for (const int owner : Numbers{kNone, saxons, britons}) {
            Position field(with(static_cast<Kind>(kind), 1010), {1005});
            field.owner(1010) = owner;
            field.march({{6, 6, 6, 6, 6, 6}});
            EXPECT_EQ(field.hex(0), owner == britons ? 1010 - zones[kind] : 1011) << kNames<Kind>[kind];
        }
    }
}

TEST(ExcidioMarch, AnArmyInsideAZoneMovesOneHexInItOrLeavesFreely) {
    for (const auto& [hour, end] : {std::pair{6, 1009}, {12, 1005}}) {
        Position field(with(Kind::fortress, 1010), {1008});
        field.owner(1010) = britons;
        field.march({{0, hour, hour, hour}});
        EXPECT_EQ(field.hex(0), end);
    }
}

TEST(ExcidioRetreat, GoesTwoHexesHomewardClearOfEnemies) {
    Position field(plain(), {1515, 1615});
    field.march();
    EXPECT_EQ(destinations(field.game, field.state, 0), (Hexes{1314, 1315, 1316, 1413, 1416, 1513}));
    EXPECT_THROW(field.go(Verb::retreat, {1517, kNowhere}), std::invalid_argument);
    field.go(Verb::retreat, {1315, kNowhere});
    EXPECT_EQ(field.hex(0), 1315);
    EXPECT_EQ(field.state.scores, (Numbers{-1, 1}));
    EXPECT_TRUE(field.state.engagements.empty());

    Position cut_off(plain(2), {1515, 105, 1615, 1315});
    cut_off.march();
    EXPECT_EQ(destinations(cut_off.game, cut_off.state, 0), (Hexes{1413, 1513}));
    cut_off.state.armies[3].hex = 1414;
    EXPECT_TRUE(says(cut_off.fault({{.verb = Verb::retreat, .hex = 1315}}), "must fight"));
}

}  // namespace
}  // namespace aleator::excidio
