#include "tests/core/dba/drill.hpp"

namespace aleator::dba::movement_test {
namespace {

using enum Fault;

TEST(DbaSingleMove, NoFrontCornerGoesFurtherThanItsMove) {
    Drill drill({line("Bd", {1000, 1000}, kNorth), line("Bd", {1400, 1000}, kNorth)}, {});
    drill.begin();
    EXPECT_EQ(drill.move(0, {1060, 1081}, kNorth), too_far);
    EXPECT_EQ(drill.move(0, {1060, 1080}, kNorth), none);
    EXPECT_EQ(drill.move(0, {1060, 1090}, kNorth), cannot_move);
    // Turning east swings the left corner 40 east and 40 north.
    EXPECT_EQ(drill.move(1, {1420, 1041}, kEast), too_far);
    EXPECT_EQ(drill.move(1, {1420, 1040}, kEast), none);
    EXPECT_EQ(drill.pips(), 4);
}

TEST(DbaSingleMove, NeedsAFreeEndAndAClearLine) {
    Scenario scenario = skirmish(
        {line("Cv", {1000, 1000}, kNorth), line("Bd", {1000, 1060}, kNorth), line("Cv", {40, 1000}, kNorth)},
        {});
    scenario.terrain = {patch(TerrainKind::impassable, {1060, 900, 1080, 1100})};
    Drill drill(scenario);
    drill.begin();
    EXPECT_EQ(drill.move(0, {1000, 1031}, kNorth), blocked);
    EXPECT_EQ(drill.move(0, {1000, 1150}, kNorth), blocked);
    EXPECT_EQ(drill.move(0, {1150, 1000}, kNorth), blocked);
    EXPECT_EQ(drill.move(2, {39, 1000}, kNorth), blocked);
    EXPECT_EQ(drill.move(drill.foe(0), {1640, 2250}, kSouth), cannot_move);
    EXPECT_EQ(drill.move(0, {1000, 1030}, kNorth), none);
}

TEST(DbaSingleMove, PsiloiPassThroughFriendsAndMountedThroughPsiloi) {
    Drill drill({line("Ps Cv Ax", {1000, 1000}, kNorth), line("Bd Ps Ps", {1000, 1050}, kNorth)}, {});
    drill.begin();
    EXPECT_EQ(drill.move(0, {920, 1120}, kNorth), none);
    EXPECT_EQ(drill.order(Order::ahead({1}, 120)), none);
    EXPECT_EQ(drill.front(1).y, 1120);
    EXPECT_EQ(drill.move(2, {1080, 1120}, kNorth), blocked);
}

TEST(DbaGoing, AMoveThatStartsPassesOrEndsInBadGoingIsSlowed) {
    Scenario scenario = skirmish({line("Cv Cv Cv Cv", {1000, 1000}, kNorth)}, {});
    scenario.terrain = {
        patch(TerrainKind::marsh, {860, 900, 900, 975}), patch(TerrainKind::field, {940, 1000, 980, 1010}),
        patch(TerrainKind::wood, {1020, 1130, 1060, 1400}), patch(TerrainKind::road, {1100, 0, 1140, 2400})};
    Drill drill(scenario);
    drill.begin();
    EXPECT_EQ(drill.move(0, {880, 1101}, kNorth), too_far);
    EXPECT_EQ(drill.move(1, {960, 1101}, kNorth), too_far);
    EXPECT_EQ(drill.move(2, {1040, 1160}, kNorth), too_far);
    for (const int id : {0, 1, 2, 3}) EXPECT_EQ(drill.order(Order::ahead({id}, 500)), none);
    // The third stops with its middle a pace short of the wood, which is further than it could go into it.
    EXPECT_EQ((std::array{drill.front(0).y, drill.front(1).y, drill.front(2).y, drill.front(3).y}),
              (std::array{1100, 1100, 1159, 1200}));
}

TEST(DbaGroup, MovesForOnePipAtThePaceOfItsSlowest) {
    Drill drill({line("Kn Bd Cv", {1000, 1000}, kNorth), line("Hd", {920, 940}, kNorth),
                 line("Bd", {1160, 999}, kNorth)},
                {});
    drill.begin(1);
    EXPECT_EQ(drill.order(Order::ahead({0, 2}, 500)), not_a_group);
    EXPECT_EQ(drill.order(Order::ahead({2, 4}, 500)), not_a_group);
    EXPECT_EQ(drill.order(Order::ahead({0, 1, 2, 3}, 500)), none);
    EXPECT_EQ(drill.rect(2), (Rect{1040, 1040, 1120, 1100}));
    EXPECT_EQ(drill.rect(3), (Rect{880, 980, 960, 1040}));
    EXPECT_EQ(drill.order(Order::ahead({4}, 10)), too_few_pips);
}

TEST(DbaGroup, TurnsAboutAndStaysALine) {
    Drill drill({line("Bd Bw", {1000, 1000}, kNorth)}, {});
    drill.begin();
    EXPECT_EQ(drill.order(Order::about({0, 1})), none);
    EXPECT_EQ(drill.facing(0), kSouth);
    EXPECT_EQ(drill.rect(0), (Rect{920, 960, 1000, 990}));
    EXPECT_EQ(drill.rect(1), (Rect{1000, 960, 1080, 1000}));
}

TEST(DbaGroup, WheelsIfTheArcIsWithinItsMoveOrItsMarches) {
    // Three bases swing through 377 paces: two marches for cavalry.
    Drill drill({line("Cv Cv Cv", {1000, 1000}, kNorth), line("Cv", {500, 1000}, kNorth),
                 line("Bd Bd Bd Bd", {1600, 1000}, kNorth)},
                {});
    drill.begin();
    EXPECT_EQ(drill.order(Order::wheel({0, 1, 2}, kEast)), too_far);
    EXPECT_EQ(drill.order(Order::wheel({0, 1, 2}, kEast).marching()), none);
    EXPECT_EQ(drill.pips(), 4);
    EXPECT_EQ(drill.facing(0), kEast);
    EXPECT_EQ(drill.rect(0), (Rect{1060, 1160, 1120, 1240}));
    EXPECT_EQ(drill.rect(2), (Rect{1060, 1000, 1120, 1080}));
    EXPECT_EQ(drill.order(Order::wheel({3}, kWest)), none);
    EXPECT_EQ(drill.rect(3), (Rect{460, 1000, 520, 1080}));
    EXPECT_EQ(drill.order(Order::wheel({4, 5, 6, 7}, kEast).marching()), too_far);
}

TEST(DbaGroup, ChangesBetweenLineAndColumnOnAnEndElement) {
    Drill drill({line("Bd Bw Hd", {1000, 1000}, kNorth)}, {});
    const ElementSet all{0, 1, 2};
    drill.begin();
    EXPECT_EQ(drill.order(Order::line(all, kEast, false)), wrong_shape);
    EXPECT_EQ(drill.order(Order::column(all, kWest, false)), too_far);
    EXPECT_EQ(drill.order(Order::column(all, kWest, false).marching()), none);
    EXPECT_EQ(drill.rect(0), (Rect{880, 970, 960, 1000}));
    EXPECT_EQ(drill.rect(2), (Rect{880, 870, 960, 930}));
    EXPECT_EQ(drill.order(Order::line(all, kEast, false).marching()), none);
    EXPECT_EQ(drill.rect(2), (Rect{1040, 940, 1120, 1000}));
    EXPECT_EQ(drill.order(Order::column(all, kEast, true).marching()), none);
    EXPECT_EQ(drill.facing(0), kEast);
    EXPECT_EQ(drill.rect(2), (Rect{1060, 940, 1120, 1020}));
    EXPECT_EQ(drill.rect(0), (Rect{990, 940, 1020, 1020}));
}

TEST(DbaMarch, TheThirdAndFourthCostMoreAndThereIsNoFifth) {
    Drill drill({line("Bd", {1000, 500}, kNorth)}, {});
    drill.begin();
    for (const int left : {5, 4, 2, 0}) {
        EXPECT_EQ(drill.order(Order::ahead({0}, 100).marching()), none);
        EXPECT_EQ(drill.pips(), left);
    }
    EXPECT_EQ(drill.front(0).y, 900);
    EXPECT_EQ(drill.order(Order::ahead({0}, 100).marching()), cannot_move);
}

TEST(DbaMarch, DoesNotMixWithATacticalMove) {
    Drill drill({line("Bd Bd", {1000, 500}, kNorth)}, {});
    drill.begin();
    EXPECT_EQ(drill.order(Order::ahead({0}, 50).marching()), none);
    EXPECT_EQ(drill.order(Order::ahead({0}, 50)), cannot_move);
    EXPECT_EQ(drill.order(Order::ahead({1}, 50)), none);
    EXPECT_EQ(drill.order(Order::ahead({1}, 50).marching()), cannot_move);
}

TEST(DbaMarch, KeepsFourHundredPacesFromTheEnemy) {
    // The second passes 240 to one side, so it must halt 320 short.
    Drill drill(
        {line("Bd", {1000, 1000}, kNorth), line("Cv", {1320, 1000}, kNorth), line("Bd", {900, 1100}, kNorth)},
        {line("Bd", {1000, 1450}, kSouth)});
    drill.begin();
    EXPECT_EQ(drill.move(0, {1000, 1051}, kNorth, true), enemy_too_near);
    EXPECT_EQ(drill.order(Order::ahead({0}, 100).marching()), none);
    EXPECT_EQ(drill.front(0).y, 1050);
    EXPECT_EQ(drill.order(Order::ahead({1}, 200).marching()), none);
    EXPECT_EQ(drill.front(1).y, 1130);
    EXPECT_EQ(drill.move(2, {900, 1000}, kNorth, true), enemy_too_near);
}

int cost_at(int distance, bool wood_between) {
    Scenario scenario =
        skirmish({line("Bd", {1000, 130 + distance}, kNorth), line("Bd*", {1000, 100}, kNorth)}, {});
    if (wood_between) scenario.terrain = {patch(TerrainKind::wood, {900, 300, 1100, 400})};
    Drill drill(scenario);
    drill.begin();
    EXPECT_EQ(drill.order(Order::ahead({0}, 10)), none);
    return 6 - drill.pips();
}

TEST(DbaCommand, AMoveCostsMoreFarFromTheGeneralOrOutOfHisSight) {
    EXPECT_EQ(cost_at(1200, false), 1);
    EXPECT_EQ(cost_at(1201, false), 2);
    EXPECT_EQ(cost_at(600, true), 1);
    EXPECT_EQ(cost_at(601, true), 2);
}

TEST(DbaContact, AGroupStopsAtItsFirstContactAndSlidesAsOne) {
    Drill drill({line("Bd Bd Bd", {1000, 1000}, kNorth)},
                {line("Sp", {1110, 1060}, kSouth), line("Sp", {900, 1090}, kSouth)});
    drill.begin();
    EXPECT_EQ(drill.order(Order::ahead({0, 1, 2}, 100)), none);
    EXPECT_EQ(drill.front(0), (Point{950, 1060}));
    EXPECT_EQ(drill.front(2), (Point{1110, 1060}));
    drill.finish({1, 3});
    drill.stand({3, 1});
    drill.begin();
    EXPECT_EQ(drill.move(2, {1110, 1000}, kNorth), cannot_move);
}

TEST(DbaContact, TouchingOutOfLineIsNotCombat) {
    Drill drill({line("Bd", {1000, 1000}, kNorth)}, {line("Sp", {1041, 1060}, kSouth)});
    drill.begin();
    EXPECT_EQ(drill.order(Order::ahead({0}, 100)), none);
    EXPECT_EQ(drill.front(0), (Point{1000, 1060}));
    drill.finish();
    EXPECT_TRUE(drill.events<CombatEvent>().empty());
}

TEST(DbaContact, ASingleElementSlidesFortyPacesFree) {
    for (const auto& [offset, refusal] : {std::pair{40, none}, {41, too_far}}) {
        Drill drill({line("Bd", {1000, 1000}, kNorth)}, {line("Sp", {1000 + offset, 1100}, kSouth)});
        drill.begin();
        EXPECT_EQ(drill.move(0, {1000 + offset, 1100}, kNorth), refusal);
    }
}

TEST(DbaContact, AnOverlapMayAlwaysTurnOntoTheFlank) {
    // The wagon's corners travel no further than a blade's, but in a marsh it moves only 50.
    Scenario scenario =
        skirmish({line("Bd WWg Bd", {1000, 1000}, kNorth)}, {line("Sp", {920, 1000}, kSouth)});
    scenario.terrain = {patch(TerrainKind::marsh, {970, 800, 1030, 990})};
    Drill drill(scenario);
    drill.begin();
    EXPECT_EQ(drill.move(1, {960, 1040}, kWest), too_far);
    EXPECT_EQ(drill.order(Order::onto_flank(2, kWest)), wrong_shape);
    EXPECT_EQ(drill.order(Order::onto_flank(1, kWest)), none);
    EXPECT_EQ(drill.rect(1), (Rect{960, 1000, 1120, 1080}));
}

TEST(DbaZoneOfControl, AllowsOnlyClosingLiningUpOrGoingStraightBack) {
    const auto attempt = [](Point to, Direction facing) {
        Drill drill({line("Cv", {1020, 1000}, kNorth)}, {line("Sp", {1000, 1079}, kSouth)});
        drill.begin();
        return drill.move(0, to, facing);
    };
    EXPECT_EQ(attempt({1020, 1050}, kNorth), none);
    EXPECT_EQ(attempt({1000, 1000}, kNorth), none);
    EXPECT_EQ(attempt({1020, 900}, kNorth), none);
    EXPECT_EQ(attempt({1040, 1000}, kNorth), Fault::zone_of_control);
    EXPECT_EQ(attempt({1060, 900}, kNorth), Fault::zone_of_control);
    EXPECT_EQ(attempt({1050, 970}, kEast), Fault::zone_of_control);
}

TEST(DbaZoneOfControl, CannotBeLeftSidewaysForAnother) {
    Drill drill({line("Cv", {1000, 1000}, kNorth)}, {line("Sp Sp", {1040, 1050}, kSouth)});
    drill.begin();
    EXPECT_EQ(drill.move(0, {1080, 1050}, kNorth), Fault::zone_of_control);
}

TEST(DbaContact, BothCornersShareTheOneSlide) {
    // Turning about sends the corners 80 paces opposite ways, so 60 paces ahead is all that is left.
    for (const auto& [ahead, refusal] : {std::pair{60, none}, {61, too_far}}) {
        Drill drill({line("Bd", {1000, 1000}, kSouth)}, {line("Sp", {1000, 1000 + ahead}, kSouth)});
        drill.begin();
        EXPECT_EQ(drill.move(0, {1000, 1000 + ahead}, kNorth), refusal);
    }
}

TEST(DbaZoneOfControl, CannotBeCrossed) {
    Drill drill({line("LH", {940, 1020}, kEast)}, {line("Sp", {1000, 1079}, kSouth)});
    drill.begin();
    EXPECT_EQ(drill.move(0, {1150, 1020}, kEast), Fault::zone_of_control);
    EXPECT_EQ(drill.order(Order::ahead({0}, 250)), none);
    EXPECT_EQ(drill.front(0).x, 960);
}

// Pits. The markers lie from y 1020 to 1060, 20 paces ahead of a line whose left end is at x 960.

Scenario pitted(std::string_view elements, const std::vector<int>& real) {
    Line rank = line(elements, {960, 1000}, kNorth);
    rank.at.x += static_cast<int>(rank.elements.size()) * kBaseWidth / 2;
    Scenario scenario = skirmish({rank}, {});
    scenario.pits = {{defender, real, {{960, 1020}, {1040, 1020}, {1120, 1020}}}};
    return scenario;
}

/// Where a knight's front ends: 150 less 50; on the far edge; or 100 back from the near edge.
int front_after(PitResult result) { return std::array{1150, 1100, 1060, 920}[ordinal(result)]; }

TEST(DbaPits, AFakeDoesNothingButIsRevealed) {
    Drill drill(pitted("Kn", {1}));
    drill.begin();
    drill.order(Order::ahead({0}, 150));
    EXPECT_EQ(drill.front(0).y, 1150);
    const auto pit = drill.last<PitEvent>();
    EXPECT_EQ(pit.markers, std::vector{0});
    EXPECT_FALSE(pit.real || pit.die);
    EXPECT_EQ(pit.result, PitResult::none);
    EXPECT_TRUE(drill.field().revealed == MarkerSet{0});
}

TEST(DbaPits, FootLoseFiftyPacesButEndOnTheMarker) {
    Drill drill(pitted("Bw", {0}));
    drill.begin();
    drill.order(Order::ahead({0}, 150));
    EXPECT_EQ(drill.front(0).y, 1100);
    EXPECT_EQ(drill.last<PitEvent>().result, PitResult::slowed);

    Scenario distant = pitted("Bd", {0});
    distant.pits[0].markers[0].y = 1090;
    Drill slow(distant);
    slow.begin();
    slow.order(Order::ahead({0}, 100));
    EXPECT_EQ(slow.front(0).y, 1091);
}

TEST(DbaPits, TheFiftyPacesComeOffTheCornersOfOneThatTurns) {
    Drill drill(pitted("Bw", {0}));
    drill.begin();
    // Its left corner swings 40 east and 40 north, and may go 100: 51 more paces north.
    EXPECT_EQ(drill.move(0, {1000, 1100}, kEast), none);
    EXPECT_EQ(drill.front(0), (Point{1000, 1051}));
}

TEST(DbaPits, MountedOnAnUnknownPit) {
    using enum PitResult;
    for (int die = 1;
         const PitResult result : {dismounted, dismounted, dismounted, dismounted, recoiled, slowed}) {
        Drill drill(pitted("Kn", {0}));
        drill.begin();
        drill.order(Order::ahead({0}, 150), {die++});
        EXPECT_EQ(drill.last<PitEvent>().result, result);
        EXPECT_FALSE(drill.last<PitEvent>().known);
        EXPECT_EQ(drill.front(0).y, front_after(result));
    }
}

TEST(DbaPits, MountedOnAKnownPit) {
    using enum PitResult;
    for (int die = 1; const PitResult result : {dismounted, dismounted, recoiled, recoiled, slowed, slowed}) {
        Scenario scenario = pitted("Kn", {0});
        scenario.armies[attacker].commands[0].lines.push_back(line("Ps", {1000, 1100}, kSouth));
        Drill drill(scenario);
        const int scout = drill.foe(-1);
        drill.begin();
        EXPECT_EQ(drill.move(scout, {1000, 1059}, kSouth, true), Fault::none);
        EXPECT_EQ(drill.move(scout, {1000, 1200}, kSouth, true), Fault::none);
        drill.order(Order::ahead({0}, 150), {die++});
        EXPECT_EQ(drill.last<PitEvent>().result, result);
        EXPECT_TRUE(drill.last<PitEvent>().known);
        EXPECT_EQ(drill.front(0).y, front_after(result));
    }
}

TEST(DbaPits, AGroupFindsAPitTogetherAndEachTestsOnce) {
    Scenario scenario = pitted("Kn Kn Kn", {0, 1});
    scenario.armies[attacker].commands[0].lines[0].at.x += 40;
    Drill drill(scenario);
    drill.begin();
    drill.order(Order::ahead({0, 1, 2}, 150), {6, 3});
    const auto pits = drill.events<PitEvent>();
    ASSERT_EQ(pits.size(), 3U);
    EXPECT_EQ(pits[0].markers, (std::vector{0, 1}));
    EXPECT_FALSE(pits[1].known);
    EXPECT_EQ((std::array{drill.front(0).y, drill.front(1).y, drill.front(2).y}),
              (std::array{1100, 1060, 1150}));
}

TEST(DbaPits, ARecoilPushesFriendsAndStopsShortIfBlocked) {
    Scenario scenario = pitted("Kn", {0});
    auto& lines = scenario.armies[attacker].commands[0].lines;
    lines.insert(lines.begin() + 1, {line("Bd", {1000, 940}, kNorth), line("El", {1000, 880}, kNorth)});
    Drill drill(scenario);
    drill.begin();
    drill.order(Order::ahead({0}, 150), {5});
    EXPECT_EQ(drill.fate(0), Fate::standing);
    EXPECT_EQ(drill.front(0).y, 970);
    EXPECT_EQ(drill.front(1).y, 910);
}

TEST(DbaPits, ADiagonalMoveIsTestedAlongTheWay) {
    Drill drill(pitted("Cv", {1}));
    drill.begin();
    drill.order(Order::single(0, shifted(drill.field().pose(0), Point{90, 120})), {1});
    EXPECT_EQ(drill.last<PitEvent>().markers, (std::vector{0, 1}));
    EXPECT_EQ(drill.front(0), (Point{1045, 1060}));
}

TEST(DbaPits, TheUnhorsedSitOutTheirNextBound) {
    for (const int delay : {0, 1}) {
        Scenario scenario = pitted("Kn", {0});
        scenario.rules.pit_delay = delay;
        scenario.armies[defender].commands[0].lines.push_back(line("Bw", {1000, 1250}, kSouth));
        Drill drill(scenario);
        drill.begin();
        drill.order(Order::ahead({0}, 150), {1});
        drill.finish({1, 6});
        drill.stand({1, 6});
        EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[1], Modifier::dismounted), -1);
        drill.begin();
        EXPECT_EQ(drill.order(Order::ahead({0}, 10)), delay == 0 ? none : cannot_move);
        drill.finish({1, 6});
        EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[1], Modifier::dismounted), -delay);
        drill.stand({1, 6});
        EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[1], Modifier::dismounted), 0);
        drill.begin();
        EXPECT_EQ(drill.order(Order::ahead({0}, 10)), none);
        EXPECT_EQ(drill.events<PitEvent>().size(), 1U);  // Leaving tests nothing.
    }
}

TEST(DbaPits, RecoilAndPursuitTestNothing) {
    Scenario scenario = pitted("Kn", {0});
    scenario.armies[defender].commands[0].lines.push_back(line("Bd", {1000, 1000}, kSouth));
    Drill drill(scenario);
    drill.stand({3, 2});
    EXPECT_EQ(drill.front(0).y, 1030);
    EXPECT_TRUE(drill.field().revealed.empty());
}

}  // namespace
}  // namespace aleator::dba::movement_test
