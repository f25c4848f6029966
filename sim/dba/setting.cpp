#include "sim/dba/setting.hpp"

#include <algorithm>

#include "core/dba/file.hpp"
#include "core/dba/lists.hpp"

namespace aleator::dba {
namespace {

void list_army(const Scenario& scenario, Side side, Setting& setting) {
    const Army& army = scenario.armies[side];
    ListedArmy& listed = setting.sides[side] = {army.name, army.edge, army.escape};
    ArmyList fielded;
    for (const Command& command : army.commands) {
        int& size = listed.commands.emplace_back(ListedCommand{command}).elements;
        for (const Line& line : command.lines) {
            for (const Element& element : line.elements) {
                const std::string type(scenario.rules.name_of(element.type));
                setting.elements.push_back({static_cast<int>(setting.elements.size()), side, command.name,
                                            type, element.crossbows ? std::string(kCrossbows) : type,
                                            element});
                fielded.push_back({element.type, element.grade,
                                   is_usually_regular(scenario.rules.kin(element.type)), 1, element.general});
                ++size;
            }
        }
    }
    listed.points = army_points(army.list.empty() ? fielded : army.list, scenario.rules);
}

}  // namespace

Grid Grid::over(Table table) {
    const int cell = kBaseWidth * (1 + (std::max(table.width, table.depth) - 1) / 4000);
    return {cell, table.width / cell + 1};  // Points on the east edge need a column of their own.
}

Setting setting_of(const CompiledScenario& compiled) {
    const Scenario& scenario = compiled.arranged();
    Setting setting{
        {}, {}, scenario.terrain, compiled.markers(), compiled.deployment(), Grid::over(scenario.table)};
    for (const Side side : kSides) list_army(scenario, side, setting);
    return setting;
}

}  // namespace aleator::dba
