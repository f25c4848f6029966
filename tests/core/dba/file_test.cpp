// Scenarios as JSON.
#include "core/dba/file.hpp"

#include <gtest/gtest.h>

#include "core/common/json/json.hpp"

namespace aleator::dba::file_test {
namespace {

Scenario read(std::string_view json) { return scenario_of(from_json<ScenarioFile>(json)); }

std::string refusal_of(std::string_view json) {
    try {
        validate(read(json).rules);
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "accepted";
}

TEST(DbaFile, FillsInWhatIsUnsaid) {
    const Scenario scenario = read(R"json({
        "first": "dice", "terrain": [{"kind": "wood", "rect": [0, 0, 10, 20]}],
        "attacker": {"commands": [{"lines": [{"elements": "Cb Kn(S)*", "at": [1, 2], "extra": {"type": "Hd", "count": 3}}]}]},
        "defender": {"edge": "east", "list": "2 Irr LH(F), 3 Reg Cv(O) generals"}})json");
    EXPECT_TRUE(scenario.roll_for_first);
    EXPECT_EQ(scenario.terrain.at(0).polygon.at(2), (Point{10, 20}));
    const Command& command = scenario.armies[attacker].commands.at(0);
    EXPECT_EQ(command.name, "Attacker 1");
    EXPECT_EQ(command.lines.at(0).facing, Direction::east);
    const std::vector<Element>& line = command.lines[0].elements;
    ASSERT_EQ(line.size(), 5U);
    EXPECT_TRUE(line[1].crossbows && line[1].type == TroopType::bw && line[2].general &&
                line[2].grade == Grade::superior);
    EXPECT_EQ(scenario.armies[defender].list, (ArmyList{{TroopType::lh, Grade::fast, false, 2},
                                                        {TroopType::cv, Grade::ordinary, true, 3, true}}));
}

TEST(DbaFile, LaysChangesOverAnEditionAndAPreset) {
    Rules wanted = default_rules(Edition::v2_2, Preset::dbmm);
    wanted.morale.destroyed = {2, 5};
    wanted.troop(TroopType::kn).half_equivalents.fast = 3;
    const auto given = from_json<Rules>(R"({"troops": {"Kn": {"equivalents": {"fast": 1.5}}},
        "morale": {"destroyed": "2/5"}, "preset": "dbmm", "edition": "2.2"})");
    EXPECT_EQ(to_json(given), to_json(wanted));
    EXPECT_EQ(to_json(from_json<Rules>(to_json(wanted))), to_json(wanted));
}

TEST(DbaFile, RefusesWhatItCannotReadByItsKey) {
    for (const auto& [json, start] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {R"({"rules": {"slides": 1}})", "rules.slides: unknown key"},
             {R"({"rules": {"slide": 41}})", "rules.slide: 41 is out of range; use 0 to 40"},
             {R"({"rules": {"victory": {"rout": "1/"}}})", "rules.victory.rout: this is not a share"},
             {R"({"rules": {"morale": {"general_equivalents": 0.7}}})", "rules.morale.general_equivalents: "},
             {R"({"attacker": {"list": "Reg Bd"}})", "attacker.list: \"Reg Bd\" cannot be read"},
             {R"({"attacker": {"list": [{"type": "Kx"}]}})", "attacker.list.0.type: \"Kx\""},
             {R"({"defender": {"commands": [{"lines": [{"elements": "4Bd", "at": [0, 0]}]}]}})",
              "defender.commands.0.lines.0.elements: \"4Bd\""},
             {R"({"defender": {"commands": [{"lines": [{"extra": {"count": -999}, "at": [0, 0]}]}]}})",
              "defender.commands.0.lines.0.extra.count: -999"}}) {
        EXPECT_TRUE(refusal_of(json).starts_with(start)) << refusal_of(json);
    }
}

}  // namespace
}  // namespace aleator::dba::file_test
