// Shooting, close combat and what follows. Dice are in the log's order: the shooter or the moving side first.
#include "tests/core/dba/drill.hpp"

namespace aleator::dba::fighting_test {
namespace {

using enum Modifier;

/// Whether a shooter with its front at (1000, 1000) has a shot at `target`.
bool shoots(const Line& target, const std::vector<Line>& friends = {},
            const std::vector<Terrain>& terrain = {}, std::string_view shooter = "Bw") {
    std::vector<Line> lines = friends;
    lines.insert(lines.begin(), line(shooter, {1000, 1000}, kNorth));
    Scenario scenario = skirmish(lines, {target});
    scenario.terrain = terrain;
    Drill drill(scenario);
    drill.begin();
    TrialDice dice(1, 0);
    drill.battle().dice = &dice;
    shoot(drill.battle());
    return !drill.events<CombatEvent>().empty();
}

TEST(DbaShooting, RangeIsInclusiveAndToTheNearestPoint) {
    EXPECT_TRUE(shoots(blades_at(1000, 1200)));
    EXPECT_FALSE(shoots(blades_at(1000, 1201)));
    EXPECT_TRUE(shoots(blades_at(1136, 1192)));  // 56 aside and 192 ahead is 200.
    EXPECT_FALSE(shoots(blades_at(1137, 1192)));
    EXPECT_TRUE(shoots(blades_at(1000, 1500), {}, {}, "Art"));
    EXPECT_FALSE(shoots(blades_at(1000, 1501), {}, {}, "Art"));
    EXPECT_FALSE(shoots(blades_at(1000, 1100), {}, {}, "Ps"));
}

TEST(DbaShooting, TheTargetMustBeInsideTheWidenedStrip) {
    EXPECT_TRUE(shoots(blades_at(1159, 1100)));
    EXPECT_FALSE(shoots(blades_at(1160, 1100)));
    EXPECT_FALSE(shoots(blades_at(1100, 970)));
}

TEST(DbaShooting, ElementsWoodsVillagesAndCrestsBlockSight) {
    const Line target = blades_at(1000, 1200);
    const Rect between{900, 1080, 1100, 1120};
    EXPECT_FALSE(shoots(target, {line("Ps", {1039, 1100}, kNorth)}));
    EXPECT_TRUE(shoots(target, {line("Ps", {1040, 1100}, kNorth)}));
    EXPECT_FALSE(shoots(target, {}, {patch(TerrainKind::wood, between)}));
    EXPECT_FALSE(shoots(
        target, {}, {{TerrainKind::village, {{1000, 1050}, {1050, 1100}, {1000, 1150}, {950, 1100}}, {}}}));
    EXPECT_FALSE(shoots(target, {}, {patch(TerrainKind::hill, between, Segment{{900, 1100}, {1100, 1100}})}));
    EXPECT_TRUE(shoots(target, {}, {patch(TerrainKind::marsh, between)}));
}

TEST(DbaShooting, NobodyInCloseCombatShootsOrIsShotAt) {
    EXPECT_FALSE(shoots(blades_at(1000, 1000)));
    EXPECT_FALSE(shoots(blades_at(1100, 1100), {line("Bd", {1100, 1100}, kNorth)}));
}

TEST(DbaShooting, ThreeAtMostShootAsOneAndTheNearestIgnoresALoss) {
    Drill drill({line("Bw Bw", {880, 1000}, kNorth), line("Bw", {1000, 1010}, kNorth),
                 line("Bw", {1080, 1000}, kNorth)},
                {line("Bd", {980, 1150}, kSouth)});
    drill.stand({1, 6});
    const auto shot = drill.last<CombatEvent>();
    EXPECT_EQ(shot.sides[0].element, 2);
    EXPECT_EQ(shot.sides[0].helpers, (std::vector{0, 1}));
    EXPECT_EQ(modifier(shot.sides[1], extra_shooters), -2);
    EXPECT_EQ(shot.loser, 2);
    EXPECT_EQ(shot.result, Outcome::none);
    drill.stand({4, 2});  // In the enemy's bound too: 6 beats 5.
    EXPECT_EQ(drill.front(drill.foe(0)).y, 1180);
}

TEST(DbaShooting, PrefersOneThatCanShootBackAndIsDicedWithItOnce) {
    Drill drill({line("Bw", {1000, 1000}, kNorth)},
                {line("Kn", {900, 1100}, kSouth), line("Bw", {1060, 1180}, kSouth)});
    drill.stand({1, 4});
    const auto shot = drill.last<CombatEvent>();
    EXPECT_TRUE(shot.mutual);
    EXPECT_EQ(shot.sides[1].element, drill.foe(1));
    EXPECT_EQ(drill.fate(0), Fate::shooting);
}

TEST(DbaShooting, ThenTheOneMostShotAtAndThenTheNearest) {
    Drill drill({line("Bw Bw", {1000, 1000}, kNorth)}, {blades_at(920, 1180), blades_at(1140, 1100)});
    drill.stand({1, 6});
    EXPECT_EQ(drill.last<CombatEvent>().sides[0].helpers, std::vector{1});

    Drill alone({line("Bw", {1000, 1000}, kNorth)}, {blades_at(940, 1180), blades_at(1080, 1100)});
    alone.stand({1, 6});
    EXPECT_EQ(alone.last<CombatEvent>().sides[1].element, alone.foe(1));
}

TEST(DbaShooting, AmmunitionRunsOut) {
    Scenario scenario = skirmish({line("Bw", {1000, 1000}, kNorth)}, {blades_at(1000, 1100)});
    scenario.armies[attacker].commands[0].ammunition = 2;
    Drill drill(scenario);
    drill.stand({1, 6});
    drill.stand({1, 6});
    drill.stand();
    EXPECT_EQ(drill.events<CombatEvent>().size(), 2U);
}

TEST(DbaCloseCombat, ATieDoesNothingTheBeatenRecoilAndTheDoubledDie) {
    Drill drill({line("Bd", {1000, 1000}, kNorth)}, {line("Sp", {1000, 1000}, kSouth)});
    drill.stand({2, 3});
    EXPECT_FALSE(drill.last<CombatEvent>().loser);
    drill.stand({1, 4});
    EXPECT_EQ(drill.front(drill.foe(0)).y, 1030);
    drill.begin();
    drill.order(Order::ahead({0}, 100));
    drill.finish({5, 1});
    EXPECT_EQ(drill.fate(drill.foe(0)), Fate::combat);
    EXPECT_EQ(drill.result().elements[drill.foe(0)].at, (Point{1000, 1045}));
}

TEST(DbaCloseCombat, GeneralUphillSupportAndGoingAreReadFromTheTable) {
    Scenario scenario = skirmish({line("Cv*", {1000, 1000}, kNorth)},
                                 {line("Pk", {1000, 1000}, kSouth), line("Pk", {1000, 1030}, kSouth)});
    scenario.terrain = {patch(TerrainKind::hill, {800, 900, 1200, 1300}, Segment{{800, 1200}, {1200, 1200}}),
                        patch(TerrainKind::field, {800, 900, 1200, 970})};
    Drill drill(scenario);
    drill.stand({6, 1});
    const auto [horse, pike] = drill.last<CombatEvent>().sides;
    EXPECT_EQ(horse.total, 3 + 1 - 2 + 6);
    EXPECT_TRUE(horse.bad_going);
    EXPECT_EQ(pike.total, 4 + 1 + 3 + 1);
    EXPECT_EQ(pike.helpers, std::vector{drill.foe(1)});
}

TEST(DbaCloseCombat, EachResultIsAppliedBeforeTheNextAndCanOpenAnOverlap) {
    Drill drill({line("Bd Bd Bd", {1000, 1000}, kNorth)}, {line("Sp Sp", {960, 1000}, kSouth)});
    drill.stand({3, 3, 1, 4});
    const auto fights = drill.events<CombatEvent>();
    EXPECT_EQ(modifier(fights[0].sides[1], overlap), 0);
    EXPECT_EQ(modifier(fights[1].sides[1], overlap), -2);
    EXPECT_EQ(fights[1].sides[0].helpers, (std::vector{0, 2}));
}

TEST(DbaCloseCombat, SideToSideOverlapsEvenWhileFighting) {
    Drill drill({line("Bd", {1000, 1000}, kNorth), line("Bd", {1080, 1020}, kNorth)},
                {line("Sp", {1000, 1000}, kSouth), line("Sp", {1080, 1020}, kSouth)});
    drill.stand({1, 3, 1, 1});
    EXPECT_EQ(modifier(drill.events<CombatEvent>()[0].sides[1], overlap), -1);
}

TEST(DbaCloseCombat, FlankAndRearEachCountAndARecoilIsThenFatal) {
    Drill drill(
        {line("Bd", {1000, 1000}, kNorth), line("Ps", {1040, 1040}, kWest), line("Ps", {1000, 1080}, kSouth)},
        {line("El", {1000, 1000}, kSouth)});
    drill.stand({2, 2});
    EXPECT_EQ(modifier(drill.last<CombatEvent>().sides[1], overlap), -2);
    EXPECT_EQ(drill.last<CombatEvent>().result, Outcome::recoil);
    EXPECT_EQ(drill.last<LostEvent>().cause, Cause::recoil);
}

TEST(DbaCloseCombat, AnElementTakenOnlyInFlankTurnsIfThereIsRoom) {
    const Line flanker = line("Bd", {1040, 1040}, kWest);
    Drill drill({flanker}, {line("Sp", {1000, 1000}, kSouth)});
    drill.stand({1, 2});
    EXPECT_EQ(drill.facing(drill.foe(0)), kEast);
    EXPECT_EQ(drill.rect(drill.foe(0)), (Rect{1010, 1000, 1040, 1080}));

    Drill cramped({flanker}, {line("Sp", {1000, 1000}, kSouth), line("Bd", {1000, 1030}, kSouth)});
    cramped.stand({1, 2});
    EXPECT_EQ(modifier(cramped.last<CombatEvent>().sides[1], overlap), -1);
    EXPECT_EQ(cramped.fate(cramped.foe(0)), Fate::recoil);
}

TEST(DbaCloseCombat, AnElementWithItsFrontOnAFlankDoesNotTurnAway) {
    Drill flanking({line("Bd", {1000, 1000}, kNorth), line("Bd", {1040, 1040}, kWest)},
                   {line("Sp", {1000, 1000}, kSouth), line("Sp", {1070, 1040}, kWest)});
    flanking.begin();
    turn_to_face(flanking.battle());
    EXPECT_EQ(flanking.facing(1), kWest);
}

TEST(DbaCloseCombat, BowsDestroyBeatenKnightsOnlyInTheBoundThatTheyCharge) {
    for (const bool at_once : {true, false}) {
        Drill drill({line("Kn", {1000, 900}, kNorth)}, {line("Bw", {1000, 1000}, kSouth)});
        drill.begin();
        drill.order(Order::ahead({0}, 150));
        drill.finish({at_once ? 3 : 4, 3});
        if (!at_once) drill.stand({3, 3});
        EXPECT_EQ(drill.fate(0), at_once ? Fate::combat : Fate::standing);
    }
}

/// Spears at (1000, 1000) lose to blades, with these around them.
Fate after_recoil(std::vector<Line> friends, std::vector<Line> enemies = {},
                  const std::vector<Terrain>& terrain = {}) {
    friends.insert(friends.begin(), line("Sp", {1000, 1000}, kNorth));
    enemies.insert(enemies.begin(), blades_at(1000, 1000));
    Scenario scenario = skirmish(friends, enemies);
    scenario.terrain = terrain;
    Drill drill(scenario);
    recoil(drill.battle(), 0);
    return drill.fate(0);
}

TEST(DbaRecoil, IsFatalIfItMeetsWhatItCannotPush) {
    EXPECT_EQ(after_recoil({line("El", {1000, 940}, kNorth)}), Fate::standing);
    EXPECT_EQ(after_recoil({line("El", {1000, 941}, kNorth)}), Fate::recoil);
    EXPECT_EQ(after_recoil({line("WWg", {1070, 960}, kNorth)}), Fate::recoil);
    EXPECT_EQ(after_recoil({line("Bd", {1000, 930}, kSouth)}), Fate::recoil);
    EXPECT_EQ(after_recoil({line("Bd", {1000, 960}, kNorth)}, {line("Ps", {1000, 930}, kNorth)}),
              Fate::recoil);
    EXPECT_EQ(after_recoil({line("Bd", {1000, 960}, kNorth)}, {line("Ps", {1040, 920}, kWest)}),
              Fate::recoil);
    EXPECT_EQ(after_recoil({}, {blades_at(1000, 930)}), Fate::recoil);
    EXPECT_EQ(after_recoil({}, {}, {patch(TerrainKind::impassable, {900, 900, 1100, 941})}), Fate::recoil);

    Drill at_the_edge({line("Sp", {200, 59}, kNorth)}, {});
    recoil(at_the_edge.battle(), 0);
    EXPECT_EQ(at_the_edge.fate(0), Fate::recoil);
}

TEST(DbaRecoil, PushesFriendsAndIsEightyPacesAtMost) {
    Drill drill(
        {line("WWg", {1000, 1000}, kNorth), line("Bd", {1050, 830}, kNorth), line("Bd", {1100, 780}, kNorth)},
        {});
    recoil(drill.battle(), 0);
    EXPECT_EQ((std::array{drill.front(0).y, drill.front(1).y, drill.front(2).y}),
              (std::array{920, 760, 730}));
}

TEST(DbaFlight, RecoilsTurnsAndRunsThroughFriendsToTheFirstClearSpace) {
    const Line horse = line("Cv", {1000, 1000}, kNorth);
    const Line spears = line("Sp", {1000, 1000}, kSouth);
    Drill drill({horse}, {spears});
    drill.stand({1, 4});
    EXPECT_EQ(drill.facing(0), kSouth);
    EXPECT_EQ(drill.rect(0), (Rect{960, 680, 1040, 740}));

    Drill crowded({horse, line("Hd", {1000, 700}, kNorth)}, {spears});
    crowded.stand({1, 4});
    EXPECT_EQ(crowded.rect(0), (Rect{960, 580, 1040, 640}));
}

TEST(DbaFlight, EndsInLossAtAnEnemyOrTheTableEdge) {
    Drill barred({line("Cv", {1000, 1000}, kNorth)},
                 {line("Sp", {1000, 1000}, kSouth), blades_at(1050, 780)});
    barred.stand({1, 4});
    EXPECT_EQ(barred.fate(0), Fate::fled);

    Drill off_table({line("Cv", {200, 319}, kNorth)}, {line("Sp", {200, 319}, kSouth)});
    off_table.stand({1, 4});
    EXPECT_EQ(off_table.last<LostEvent>().cause, Cause::fled);
}

TEST(DbaPursuit, KnightsWarbandsAndChariotsFollowByTheirDepthAndHordesUnderTwoPointTwo) {
    const auto pursuit = [](std::string_view winner, Edition edition = Edition::v1_1) {
        Scenario scenario =
            skirmish({line(winner, {1000, 1000}, kNorth)}, {line("Art", {1000, 1000}, kSouth)});
        scenario.rules = default_rules(edition);
        Drill drill(scenario);
        drill.stand({6, 1});
        return drill.front(0).y - 1000;
    };
    EXPECT_EQ(pursuit("Kn"), 60);
    EXPECT_EQ(pursuit("Wb"), 30);
    EXPECT_EQ(pursuit("SCh"), 80);
    EXPECT_EQ(pursuit("Cv"), 0);
    EXPECT_EQ(pursuit("Hd"), 0);
    EXPECT_EQ(pursuit("Hd", Edition::v2_2), 60);
}

TEST(DbaPursuit, StopsAtAnElementWhichIsFoughtNextBound) {
    Drill drill({line("Kn", {1000, 1000}, kNorth)},
                {line("Ax", {1000, 1000}, kSouth), line("Bw", {1000, 1050}, kSouth)});
    drill.stand({3, 2});
    EXPECT_EQ(drill.front(0).y, 1050);
    drill.stand({3, 3});
    EXPECT_EQ(drill.last<CombatEvent>().result, Outcome::recoil);
}

}  // namespace
}  // namespace aleator::dba::fighting_test
