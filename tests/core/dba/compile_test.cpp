// Bad scenarios are refused with the path, the value and the mend.
#include <functional>

#include "core/dba/dba.hpp"
#include "tests/core/dba/drill.hpp"

namespace aleator::dba {
namespace {

/// The message with which Morlaix is refused after this change.
std::string refusal(const std::function<void(Scenario&)>& change) {
    Scenario scenario = morlaix();
    change(scenario);
    try {
        const CompiledScenario compiled(scenario);
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "accepted";
}

std::string path_refused(const std::function<void(Scenario&)>& change) {
    const std::string message = refusal(change);
    return message.substr(0, message.find(": "));
}

Command& second_battle(Scenario& scenario) { return scenario.armies[attacker].commands[1]; }

TEST(DbaCompile, RefusesMisplacedLines) {
    EXPECT_EQ(refusal([](Scenario& s) { second_battle(s).lines[0].at.y = 1061; }),
              "attacker.commands.1.lines.0: the Kn of \"Second battle\" at [960, 1001, 1040, 1061] overlaps "
              "[960, 1040, 1040, 1100] in attacker.commands.0.lines.0; move one of the lines");
    EXPECT_EQ(
        refusal([](Scenario& s) { second_battle(s).lines[0].at.x = 239; }),
        "attacker.commands.1.lines.0: the Kn of \"Second battle\" at [-1, 640, 79, 700] is off the table; "
        "keep it within [0, 0, 2400, 2400]");
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).lines[0].at.x = 1 << 30; }),
              "attacker.commands.1.lines.0");
    EXPECT_EQ(path_refused([](Scenario& s) {
                  s.terrain.push_back(patch(TerrainKind::impassable, {1000, 650, 1010, 660}));
              }),
              "attacker.commands.1.lines.0");
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).lines.emplace_back(); }),
              "attacker.commands.1.lines.1");
}

TEST(DbaCompile, RefusesBadCommands) {
    EXPECT_EQ(refusal([](Scenario& s) { second_battle(s).lines[0].elements[2].general = false; }),
              "attacker.commands.1: \"Second battle\" has no general; mark one of its elements with *");
    EXPECT_EQ(refusal([](Scenario& s) { second_battle(s).lines[0].elements[0].general = true; }),
              "attacker.commands.1.lines.0: \"Second battle\" has a second general; mark only one with *");
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).name = "Derby"; }), "defender.commands.1.name");
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).doctrine.name = DoctrineName::withdraw; }),
              "attacker.commands.1.doctrine");
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).doctrine.patience = -1; }),
              "attacker.commands.1.doctrine.patience");
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).ammunition = -1; }),
              "attacker.commands.1.ammunition");
    EXPECT_EQ(path_refused([](Scenario& s) { s.armies[defender].commands.clear(); }), "defender.commands");
}

TEST(DbaCompile, RefusesBadWaits) {
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).wait = Wait{"Charny", {}, {}}; }),
              "attacker.commands.1.wait.command");
    EXPECT_EQ(path_refused([](Scenario& s) { second_battle(s).wait = Wait{}; }), "attacker.commands.1.wait");
    EXPECT_EQ(refusal([](Scenario& s) { second_battle(s).wait = Wait{"Third battle", {}, {}}; }),
              "attacker.commands.1.wait.command: \"Second battle\" waits for \"Third battle\" waits for "
              "\"Second battle\", in a circle; let one of them start, or wait for a bound alone");
}

TEST(DbaCompile, RefusesBadPits) {
    EXPECT_EQ(refusal([](Scenario& s) { s.pits[0].real = 17; }),
              "pits.0.real: 17 real pits among 16 markers; use 0 to 16, or add markers");
    EXPECT_EQ(path_refused([](Scenario& s) { s.pits[0].real = std::vector{16}; }), "pits.0.real");
    EXPECT_EQ(path_refused([](Scenario& s) { s.pits[0].real = std::vector{3, 3}; }), "pits.0.real");
    EXPECT_EQ(path_refused([](Scenario& s) { s.pits[0].markers[2].x = 2330; }), "pits.0.markers.2");
    EXPECT_EQ(path_refused([](Scenario& s) { s.pits[0].markers[2].x -= 1; }), "pits.0.markers.2");
}

TEST(DbaCompile, RefusesBadGroundAndRules) {
    EXPECT_EQ(refusal([](Scenario& s) { s.max_bounds = 0; }),
              "max_bounds: 0 is out of range; use 1 to 10000");
    EXPECT_EQ(path_refused([](Scenario& s) { s.table.width = kMaxTableSide + 1; }), "table.width");
    EXPECT_EQ(path_refused([](Scenario& s) { s.objective = {900, 900, 900, 1000}; }), "objective");
    EXPECT_EQ(path_refused([](Scenario& s) { s.armies[defender].escape = {10, 10, 90, 90}; }),
              "defender.escape");
    EXPECT_EQ(path_refused([](Scenario& s) { s.terrain[0].crest.reset(); }), "terrain.0");
    EXPECT_EQ(path_refused([](Scenario& s) { s.terrain[0].crest = Segment{{0, 0}, {9, 9}}; }),
              "terrain.0.crest");
    EXPECT_EQ(path_refused([](Scenario& s) { s.rules.morale.destroyed = {1, 5}; }), "rules.morale.destroyed");
    EXPECT_EQ(path_refused([](Scenario& s) { s.terrain[1].crest = Segment{}; }), "terrain.1.crest");
    EXPECT_EQ(path_refused([](Scenario& s) { s.terrain[1].polygon = {{0, 0}, {5, 5}, {9, 9}}; }),
              "terrain.1");
    EXPECT_EQ(path_refused([](Scenario& s) { s.rules.troop(TroopType::kn).depth = 61; }),
              "rules.troops.Kn.depth");
    EXPECT_EQ(path_refused([](Scenario& s) { s.rules.morale.destroyed.denominator = 0; }),
              "rules.morale.destroyed.denominator");
}

TEST(DbaCompile, PlaysTheLargestArmiesOnTheLargestTableAndRefusesOneMore) {
    Scenario scenario = open_table(kMaxTableSide, kMaxTableSide);
    scenario.max_bounds = 400;
    for (const Side side : kSides) {
        for (int i = 0; i < kMaxCommandsPerSide; ++i) {
            const Point at{900 + 680 * i, side == attacker ? 500 : kMaxTableSide - 500};
            scenario.armies[side].commands.push_back(
                command(std::string(name_of(side)) + std::to_string(i), DoctrineName::advance,
                        {line("Cv Bw Sp Bd* Bd Wb Ax Kn", at, side == attacker ? kNorth : kSouth)}));
        }
    }
    const CompiledScenario compiled(scenario);
    Scratch scratch;
    TrialDice dice(1, 0);
    EXPECT_EQ(std::ssize(compiled.elements()), 2 * kMaxElementsPerSide);
    EXPECT_EQ(fight(compiled, scratch, dice, Cancel()).ending, Ending::losses);

    scenario.armies[defender].commands[0].lines.push_back(blades_at(5000, 5000));
    EXPECT_EQ(refusal([&](Scenario& s) { s = scenario; }), "defender: there are 129 elements; give 1 to 128");
}

}  // namespace
}  // namespace aleator::dba
