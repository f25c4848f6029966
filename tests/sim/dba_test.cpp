// The searching player, and the two builds of the engine.
#include <gtest/gtest.h>

#include "core/common/json/json.hpp"
#include "sim/dba/arena.hpp"
#include "sim/dba/play/contest.hpp"
#include "sim/dba/play/search.hpp"
#include "tests/core/dba/random_scenario.hpp"
#include "tests/core/dba/scenarios.hpp"

namespace aleator::dba::search_test {
namespace {

constexpr double kLittle = 0.05;

Scenario searching(Scenario scenario) {
    scenario.play = {Play::search, Play::search};
    scenario.effort = {kLittle, kLittle};
    return scenario;
}

std::string story(const Arena& arena, int trial) {
    TrialDice dice(3, trial);
    Log log;
    const std::string result = to_json(arena(dice, Cancel{}, &log));
    return result + to_json(log);
}

TEST(DbaBuilds, BothPlayAlike) {
    std::vector<Scenario> scenarios{morlaix(), flank_attack(), searching(standard_game())};
    for (int seed = 0; seed < 24; ++seed) {
        Scenario made = ScenarioMaker(seed).make_extreme();
        made.max_bounds = std::min(made.max_bounds, 12);
        if (const CompiledScenario compiled(made);
            compiled.elements().size() <= 64 && compiled.markers().size() <= 64)
            scenarios.push_back(seed % 2 == 0 ? searching(made) : made);
    }
    ASSERT_GT(scenarios.size(), 12);
    for (int trial = 0; const Scenario& scenario : scenarios) {
        EXPECT_EQ(story(up_to_64::arenas_for(scenario)(), trial),
                  story(up_to_256::arenas_for(scenario)(), trial));
        ++trial;
    }
}

/// Gives the first order that the moving command gives, which no pit can yet have spoilt.
std::string first_order(State state, int dice_seed) {
    TrialDice dice(dice_seed, 0);
    TrialDice players_dice(5, 0);
    Log log;
    Battle battle(state, dice, &log);
    move_by_search(battle, kLittle, players_dice, Cancel{});
    for (const Event& event : log.events) {
        if (const auto* move = std::get_if<MoveEvent>(&event.body)) {
            std::string order = std::to_string(move->cost) + std::string(name_of(move->manoeuvre));
            for (const auto& step : move->elements) order += " " + std::to_string(step.id);
            return order;
        }
    }
    return "";
}

TEST(DbaSearch, KnowsNeitherThePitsNorTheComingDiceNorItsEnemysDoctrines) {
    Scenario other = morlaix();
    for (Command& command : other.armies[defender].commands) command.doctrine.name = DoctrineName::charge;
    const Contest game(morlaix());
    const Contest charging(other);
    TrialDice dice(1, 0);
    Contest::Scratch scratch;
    int decisions = 0;
    for (State state = game.start(dice); state.field.bound < 20;
         game.script(state, {dice, dice, scratch, Cancel{}})) {
        if (state.moving_side() != attacker || near_the_enemy(state.field).empty()) continue;
        State changed = Dba::fork(state, attacker, dice);
        changed.setup = &charging.setup();
        const std::string order = first_order(state, 1);
        EXPECT_EQ(first_order(changed, 2), order);
        decisions += !order.empty() && changed.real_pits[defender] != state.real_pits[defender] ? 1 : 0;
    }
    EXPECT_GE(decisions, 2);
}

}  // namespace
}  // namespace aleator::dba::search_test
