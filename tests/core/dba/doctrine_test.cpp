// How the doctrines play whole battles.
#include "tests/core/dba/arena.hpp"
#include "tests/core/dba/dithering.hpp"
#include "tests/core/dba/drill.hpp"
#include "tests/core/dba/random_scenario.hpp"
#include "tests/core/dba/referee.hpp"

namespace aleator::dba::doctrine_test {
namespace {

using enum DoctrineName;

Scenario matched(DoctrineName attackers, const Line& own, DoctrineName defenders, const Line& enemy) {
    Scenario scenario = skirmish({own}, {enemy});
    scenario.armies[attacker].commands[0].doctrine.name = attackers;
    scenario.armies[defender].commands[0].doctrine.name = defenders;
    return scenario;
}

Scenario blades_against_holders(DoctrineName doctrine) {
    return matched(doctrine, line("Bd Bd Bd* Bd", {1200, 1000}, kNorth), hold,
                   line("Bd Bd* Bd Bd", {1200, 1400}, kSouth));
}

/// The bound of the first event of this kind that `holds`, or 0.
template <class Body, class Predicate>
int first_bound(const Log& log, const Predicate& holds) {
    for (const Event& event : log.events) {
        if (const auto* body = std::get_if<Body>(&event.body); body != nullptr && holds(*body))
            return event.bound;
    }
    return 0;
}

int first_close_combat(const Scenario& scenario) {
    return first_bound<CombatEvent>(Arena(scenario).log_of(0),
                                    [](const auto& combat) { return !combat.shooting; });
}

TEST(DbaDoctrine, AdvanceBeatsRandomMovesInNineGamesOfTen) {
    for (const std::string_view army :
         {"Cv Kn Bw Sp Sp Bd* Bd Sp Ax Ps Kn LH", "Sp Sp Sp Sp Sp Sp* Sp Sp Sp Sp Sp Sp"}) {
        const Scenario scenario =
            matched(advance, line(army, {1200, 600}, kNorth), random, line(army, {1200, 1800}, kSouth));
        const auto [won, lost, drawn] = Arena(scenario).winners(200);
        EXPECT_GE(won, 9 * lost) << army;
        EXPECT_LE(drawn, 10) << army;
    }
}

TEST(DbaDoctrine, AdvanceClosesAtOnceWithALeadAndOtherwiseWhenPatienceRunsOut) {
    Scenario scenario = blades_against_holders(advance);
    Doctrine& doctrine = scenario.armies[attacker].commands[0].doctrine;
    doctrine.patience = 8;
    EXPECT_EQ(first_close_combat(scenario), 17);  // Its ninth bound.
    doctrine.min_lead = 0;
    EXPECT_EQ(first_close_combat(scenario), 7);  // 400 paces take four.
    EXPECT_EQ(first_close_combat(blades_against_holders(charge)), 7);
    EXPECT_EQ(first_close_combat(blades_against_holders(hold)), 0);
}

TEST(DbaDoctrine, AdvanceWaitsBeyondBowshotAndClosesIfShotAt) {
    Scenario scenario = matched(advance, line("Bd Bd* Bd", {1200, 1000}, kNorth), hold,
                                line("Bw Bw* Bw", {1200, 1400}, kSouth));
    scenario.armies[attacker].commands[0].doctrine.patience = 100;
    scenario.armies[attacker].commands[0].doctrine.min_lead = 100;
    EXPECT_TRUE(events_of<CombatEvent>(Arena(scenario).log_of(0)).empty());
    scenario.rules.troop(TroopType::bw).range = 400;
    EXPECT_GT(first_close_combat(scenario), 0);
}

int longest_dither(const Scenario& scenario, const Log& log) {
    int longest = 0;
    for (int command = 0; command < std::ssize(scenario.armies[attacker].commands); ++command) {
        longest = std::max(longest, DitherWatch(log, command).longest_idle_run());
    }
    return longest;
}

TEST(DbaDoctrine, NoAttackerDithersForLongerThanItsPatience) {
    const int limit = Doctrine().patience + 1;
    for (const Scenario& scenario : examples()) {
        Arena arena(scenario);
        for (int trial = 0; trial < 25; ++trial)
            EXPECT_LE(longest_dither(scenario, arena.log_of(trial)), limit);
    }
    // A command may have nothing left that can attack, such as artillery with no ammunition.
    int stuck = 0;
    for (int seed = 0; seed < 100; ++seed) {
        const Scenario scenario = as_assault(ScenarioMaker(seed).make());
        if (longest_dither(scenario, Arena(scenario).log_of(0)) > limit) ++stuck;
    }
    EXPECT_LE(stuck, 1);
}

TEST(DbaDoctrine, TheMeasureOfDitheringSeesAnEndlessWait) {
    Scenario scenario = blades_against_holders(advance);
    scenario.armies[attacker].commands[0].doctrine.patience = 100;
    EXPECT_GT(longest_dither(scenario, Arena(scenario).log_of(0)), 20);
}

TEST(DbaDoctrine, AWaveWaitsForAStatusOrABound) {
    Arena arena(morlaix());
    for (int trial = 0; trial < 10; ++trial) {
        const Log log = arena.log_of(trial);
        const int shaken = first_bound<StatusEvent>(
            log, [](const auto& e) { return e.command == 0 && e.status >= Status::demoralized; });
        const int due = std::min(shaken + 1 + shaken % 2, 15);
        EXPECT_EQ(first_bound<MoveEvent>(log, [](const auto& move) { return move.command == 1; }),
                  shaken == 0 ? 15 : due);
    }
}

TEST(DbaDoctrine, AdvanceFindsTheEnemyFromAnyFacingAndThroughADefile) {
    for (const Direction facing : kDirections) {
        for (const bool river : {false, true}) {
            Scenario scenario = matched(advance, line("Kn Bd Bd* Bd Bd Kn", {600, 500}, facing), hold,
                                        line("Hd Hd* Hd Hd", {1700, 2000}, kWest));
            if (river) {
                scenario.terrain = {patch(TerrainKind::impassable, {0, 1100, 1000, 1200}),
                                    patch(TerrainKind::impassable, {1150, 1100, 2400, 1200})};
            }
            EXPECT_GE(Arena(scenario).winners(10)[attacker], 9) << ordinal(facing) << river;
        }
    }
}

TEST(DbaDoctrine, LinesThatAreNotOppositeFindEachOther) {
    const std::string_view spears = "Sp Sp Sp Sp* Sp Sp Sp Sp";
    const Scenario scenario =
        matched(advance, line(spears, {400, 600}, kNorth), advance, line(spears, {2000, 1800}, kSouth));
    EXPECT_LE(Arena(scenario).winners(40)[ordinal(Winner::draw)], 2);
}

TEST(DbaDoctrine, ALineCrossesABridgeStraightAheadAndGoesRoundALake) {
    Scenario scenario = matched(advance, line("Cv Bd Bd Bd Bd* Bd Bd Cv", {1200, 500}, kNorth), hold,
                                line("Hd Hd Hd* Hd", {1200, 2100}, kSouth));
    const auto water = [](const Rect& rect) { return patch(TerrainKind::impassable, rect); };
    scenario.terrain = {water({0, 1100, 1150, 1200}), water({1250, 1100, 2400, 1200})};
    EXPECT_GE(Arena(scenario).winners(10)[attacker], 9);
    scenario.terrain = {water({700, 1000, 1700, 1400})};
    EXPECT_GE(Arena(scenario).winners(10)[attacker], 9);
}

TEST(DbaDoctrine, MountedStepRoundAPitThatTheyKnowOf) {
    Scenario scenario =
        matched(advance, line("Kn*", {1200, 1000}, kNorth), hold, line("Hd*", {1200, 1600}, kSouth));
    scenario.pits = {{attacker, 1, {{1160, 1250}}}};
    EXPECT_EQ(Arena(scenario).play(0).pits.revealed, 0);
    EXPECT_GT(first_close_combat(scenario), 0);
    scenario.pits[0].owner = defender;
    EXPECT_EQ(Arena(scenario).play(0).pits.revealed, 1);
}

TEST(DbaDoctrine, AColumnNearTheEnemyFormsLineBeforeItAttacks) {
    for (const Direction facing : {kNorth, kEast}) {
        std::vector<Line> column;
        column.reserve(5);
        for (int i = 0; i < 5; ++i)
            column.push_back(line(i == 2 ? "Bd*" : "Bd", Point{1200, 1000} - toward(facing, 30 * i), facing));
        Scenario scenario = skirmish(column, {line("Sp Sp Sp* Sp Sp", {1200, 1350}, kSouth)});
        scenario.armies[attacker].commands[0].doctrine.name = advance;
        Arena arena(scenario);
        int abreast = 0;
        for (int trial = 0; trial < 20; ++trial) {
            const Log log = arena.log_of(trial);
            const int clash = first_bound<CombatEvent>(log, [](const auto&) { return true; });
            const auto fights = std::ranges::count_if(log.events, [&](const Event& event) {
                return event.bound == clash && std::holds_alternative<CombatEvent>(event.body);
            });
            abreast += fights >= 3 ? 1 : 0;
        }
        EXPECT_GE(abreast, 15) << ordinal(facing);
    }
}

TEST(DbaDoctrine, ADeadlockMakesEvenBowsArtilleryAndFlounderingHorseClose) {
    for (const std::string_view troops : {"Bw Bw* Bw", "Cv Cv* Cv", "Art*"}) {
        Scenario scenario = matched(advance, line(troops, {1200, 1000}, kNorth), hold,
                                    line("Ax Ax* Ax", {1200, 1400}, kSouth));
        scenario.terrain = {patch(TerrainKind::marsh, {0, 1300, 2400, 1600})};
        scenario.rules.troop(TroopType::ax).shooting_v_foot = 20;
        scenario.armies[defender].commands[0].doctrine.min_lead = 100;
        if (troops == "Art*") scenario.armies[attacker].commands[0].ammunition = 0;
        EXPECT_GT(first_close_combat(scenario), 2 * (Doctrine().patience + 5)) << troops;
    }
}

TEST(DbaDoctrine, MountedHaltAtTheEdgeOfBadGoingNearTheEnemy) {
    Scenario scenario = matched(advance, line("Cv Cv Ax Ax* Ax", {1200, 1000}, kNorth), hold,
                                line("Sp Sp Sp* Sp Sp", {1200, 1400}, kSouth));
    scenario.terrain = {patch(TerrainKind::wood, {0, 1050, 2400, 1600})};
    scenario.max_bounds = 8;
    Arena arena(scenario);
    const Result& result = arena.play(0);
    EXPECT_LT(result.elements[0].at.y, 1050);
    EXPECT_GT(result.elements[3].at.y, 1050);
}

TEST(DbaDoctrine, AdvanceTakesTheObjectiveWhenTimeRunsShort) {
    for (const Rect objective : {Rect{200, 1200, 700, 1600}, Rect{1000, 100, 1400, 300}}) {
        Scenario scenario = matched(advance, line("Bd Bd Bd* Bd", {1200, 600}, kNorth), hold,
                                    line("Bd Bd* Bd Bd", {2000, 2300}, kSouth));
        scenario.objective = objective;
        scenario.max_bounds = 24;
        EXPECT_GE(Arena(scenario).winners(20)[attacker], 18) << objective;
    }
}

TEST(DbaDoctrine, FlankComesRoundTheChosenWing) {
    for (const Wing wing : {Wing::left, Wing::right}) {
        Scenario scenario = matched(flank, line("Cv Cv* Cv", {1200, 400}, kNorth), hold,
                                    line("Ax Ax Ax* Ax Ax Ax", {1200, 1600}, kSouth));
        scenario.armies[attacker].commands[0].doctrine.wing = wing;
        const Log log = Arena(scenario).log_of(0);
        // The defender's left is the attacker's right.
        EXPECT_EQ(events_of<CombatEvent>(log).at(0).sides[1].element, wing == Wing::right ? 3 : 8);
        const auto rides_inward_as_one = [&](const MoveEvent& move) {
            return !move.march && move.elements.size() == 3 &&
                   move.elements[0].to.facing == (wing == Wing::right ? kWest : kEast);
        };
        EXPECT_GT(first_bound<MoveEvent>(log, rides_inward_as_one), 0);
    }
}

TEST(DbaDoctrine, TheEnglishCanWithdrawToADrawOnceAFrenchBattleIsDestroyed) {
    Scenario scenario = morlaix();
    for (Command& corps : scenario.armies[defender].commands) corps.doctrine.name = withdraw;
    Arena arena(scenario);
    const Log log = arena.log_of(0);
    EXPECT_GT(first_bound<EscapedEvent>(log, [](const auto&) { return true; }),
              first_bound<StatusEvent>(log, [](const auto& e) { return e.status == Status::destroyed; }));
    EXPECT_GE(arena.winners(20)[ordinal(Winner::draw)], 15);
}

}  // namespace
}  // namespace aleator::dba::doctrine_test
