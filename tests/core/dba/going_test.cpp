// Groups in bad going.
#include "tests/core/dba/drill.hpp"

namespace aleator::dba::going_test {
namespace {

/// A wood lies across the table, from y 1,050 to 1,500.
Scenario before_a_wood(const std::vector<Line>& lines) {
    Scenario scenario = skirmish(lines, {});
    scenario.terrain = {patch(TerrainKind::wood, {0, 1050, 2400, 1500})};
    return scenario;
}

TEST(DbaBadGoing, ALineHaltsAtItsEdgeAndGoesNoFurtherAsOne) {
    Drill drill(before_a_wood({line("Pk Pk Pk", {1200, 1000}, kNorth)}));
    drill.begin();
    EXPECT_EQ(drill.order(Order::ahead({0, 1, 2}, 100)), Fault::none);
    // The middle of a pike's base is 15 paces behind its front, and the wood's edge counts as in it.
    EXPECT_EQ(drill.front(1).y, 1050 + 15 - 1);
    drill.finish();
    drill.stand();
    drill.begin();
    EXPECT_EQ(drill.order(Order::ahead({0, 1, 2}, 100)), Fault::bad_going);
    EXPECT_EQ(drill.move(1, {1200, 1164}, kNorth), Fault::none);
}

TEST(DbaBadGoing, AColumnOrSkirmishersGoThrough) {
    Drill column(before_a_wood({line("Pk", {1200, 1100}, kNorth), line("Pk", {1200, 1070}, kNorth)}));
    column.begin();
    EXPECT_EQ(column.order(Order::ahead({0, 1}, 100)), Fault::none);
    EXPECT_EQ(column.front(0).y, 1200);

    Drill skirmishers(before_a_wood({line("Ps Ps Ax", {1200, 1100}, kNorth)}));
    skirmishers.begin();
    EXPECT_EQ(skirmishers.order(Order::ahead({0, 1, 2}, 100)), Fault::bad_going);
    EXPECT_EQ(skirmishers.order(Order::ahead({0, 1}, 100)), Fault::none);
}

TEST(DbaBadGoing, ALineMayFormColumnThereButAColumnMayNotFormLine) {
    Drill drill(before_a_wood({line("Pk Pk Pk", {1200, 1300}, kNorth)}));
    drill.begin();
    EXPECT_EQ(drill.order(Order::about({0, 1, 2})), Fault::bad_going);
    EXPECT_EQ(drill.order(Order::column({0, 1, 2}, kEast, false).marching()), Fault::none);
    EXPECT_EQ(drill.order(Order::line({0, 1, 2}, kWest, false).marching()), Fault::bad_going);
}

TEST(DbaBadGoing, UnderTheOtherRulingAnyGroupGoesThrough) {
    Scenario scenario = before_a_wood({line("Pk Pk Pk", {1200, 1100}, kNorth)});
    scenario.rules.groups_in_bad_going = GroupShape::any;
    Drill drill(scenario);
    drill.begin();
    EXPECT_EQ(drill.order(Order::ahead({0, 1, 2}, 100)), Fault::none);
    EXPECT_EQ(drill.front(1).y, 1200);
}

}  // namespace
}  // namespace aleator::dba::going_test
