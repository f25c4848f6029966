// What DBA offers beyond the game protocol.
#include "sim/registry/declare.hpp"

#include "core/dba/lists.hpp"
#include "sim/dba/system.hpp"

namespace aleator::dba {
namespace {

Rules rules_in_force(const Rules& rules) {
    validate(rules);
    return rules;
}

std::vector<FightOdds> odds_of_fights(const Rules& rules, const std::vector<Fight>& fights) {
    validate(rules);
    check_ranges(fights);
    std::vector<FightOdds> odds;
    odds.reserve(fights.size());
    for (const Fight& fight : fights) odds.push_back(exact_odds(rules, fight));
    return odds;
}

std::vector<std::string> command_names(const ArmyFile& attackers, const ArmyFile& defenders) {
    ScenarioFile file;
    file.armies = {attackers, defenders};
    const Scenario scenario = scenario_of(file);
    std::vector<std::string> names;
    for (const Army& army : scenario.armies) {
        for (const Command& command : army.commands) names.push_back(command.name);
    }
    return names;
}

Log open(const Contest& game, std::any& state, Dice& dice) {
    Log log;
    state = game.start(dice, &log);
    return log;
}

Log move_by(const Contest& game, State& state, Play play, Dice& dice, Dice& players_dice) {
    Log log;
    Contest::Scratch none;
    State next = state;
    if (!next.over) game.move_by(play, next, {dice, players_dice, none, Cancel{}, &log});
    state = std::move(next);
    return log;
}

}  // namespace

SystemType declare() {
    return Declaration<System, ScenarioFile>("dba")
        .constant("MAX_ELEMENTS", kMaxElementsPerSide)
        .constant("MAX_COMMANDS", kMaxCommandsPerSide)
        .constant("MAX_MARKERS", kMaxMarkers)
        .constant("MAX_TERRAIN", kMaxTerrain)
        .constant("MAX_CORNERS", kMaxPolygonPoints)
        .constant("LEAST_EFFORT", kLeastEffort)
        .constant("MOST_EFFORT", kMostEffort)
        .constant("MAX_HALVES", kMaxHalves)
        .constant("USUAL_BOUNDS", kUsualBounds)
        .constant("LIST_BOUNDS", kListBounds)
        .constant("LIST_TABLE", kListTable)
        .constant("USUALLY_REGULAR", kUsuallyRegular)
        .constant("DBMM_STATUSES", kDbmmStatusNames)
        .type<Troops>("Troops")
        .function("rules_in_force", rules_in_force)
        .function("points",
                  [](const Troops& troops, const Rules& rules) { return army_points(troops, rules); })
        .function("both_may_break", both_may_break)
        .function("fights", odds_of_fights)
        .function("command_names", command_names)
        .function("open", open)
        .function("move_by", move_by)
        .function("moves", Dba::moves)
        .function("result", [](const State& state) { return state.result; })
        .function("setting", setting_of)
        .done();
}

}  // namespace aleator::dba
