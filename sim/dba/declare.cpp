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

TroopType type_in(const Rules& rules, const std::string& name) {
    const std::optional<TroopType> type = rules.type_named(name);
    if (!type) Path("type").refuse(name + " is not a troop type", "add it under rules.troops");
    return *type;
}

/// A scenario's own types have no name but in its rules, so the types are given apart.
int points_of(const std::string& type, Troops troops, const Rules& rules) {
    troops.type = type_in(rules, type);
    return army_points(troops, rules);
}

std::vector<FightOdds> odds_of_fights(const Rules& rules, std::vector<Fight> fights,
                                      const std::vector<std::array<std::string, 2>>& types) {
    validate(rules);
    check_ranges(fights);
    for (std::size_t at = 0; at < fights.size(); ++at) {
        for (const int i : {0, 1}) fights[at].fighters[i].type = type_in(rules, types.at(at)[i]);
    }
    std::vector<FightOdds> odds;
    odds.reserve(fights.size());
    for (const Fight& fight : fights) odds.push_back(exact_odds(rules, fight));
    return odds;
}

std::vector<std::string> command_names(const ArmyFile& attackers, const ArmyFile& defenders,
                                       const Rules& rules) {
    ScenarioFile file;
    file.plain.rules = rules;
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
        .constant("MAX_HALVES", kMaxHalves)
        .constant("USUAL_BOUNDS", kUsualBounds)
        .constant("LIST_BOUNDS", kListBounds)
        .constant("LIST_TABLE", kListTable)
        .constant("DBA_TABLE", kDbaTable)
        .constant("MAX_OWN_TYPES", static_cast<int>(kMaxOwnTypes))
        .constant("USUALLY_REGULAR", kUsuallyRegular)
        .constant("DBMM_STATUSES", kDbmmStatusNames)
        .type<Troops>("Troops")
        .function("rules_in_force", rules_in_force)
        .function("points", points_of)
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
