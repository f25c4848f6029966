// All that is known before a battle, for reports and pictures.
#pragma once

#include "core/dba/dba.hpp"

namespace aleator::dba {

/// Squares over the table, numbered in rows from the south-west corner.
struct Grid {
    int cell = 0;
    int columns = 0;

    static Grid over(Table table);

    int square(Point point) const { return point.y / cell * columns + point.x / cell; }
    Fields fields() { return fields_of("cell"_key(cell), "columns"_key(columns)); }
};

struct ListedElement {
    int id = 0;
    Side side = attacker;
    std::string command;
    std::string type;
    std::string label;
    Element element;

    Fields fields() {
        return fields_of("id"_key(id), "side"_key(side), "command"_key(command), "type"_key(type),
                         "label"_key(label), "grade"_key(element.grade), "general"_key(element.general));
    }
};

struct ListedCommand {
    Command command;
    int elements = 0;

    Fields fields() {
        return fields_of("name"_key(command.name), "elements"_key(elements), "doctrine"_key(command.doctrine),
                         "wait"_key(command.wait));
    }
};

struct ListedArmy {
    std::string name;
    Direction edge = Direction::south;
    std::optional<Rect> escape{};
    std::vector<ListedCommand> commands{};
    int points = 0;

    Fields fields() {
        return fields_of("name"_key(name), "edge"_key(edge), "escape"_key(escape), "commands"_key(commands),
                         "points"_key(points));
    }
};

struct Setting {
    BySide<ListedArmy> sides;
    std::vector<ListedElement> elements;
    std::vector<Terrain> terrain;
    std::vector<MarkerInfo> markers;
    std::vector<Standing> deployment;
    Grid grid;

    Fields fields() {
        return fields_of("sides"_key(sides).by<Side>(), "elements"_key(elements), "terrain"_key(terrain),
                         "markers"_key(markers), "deployment"_key(deployment), "grid"_key(grid));
    }
};

Setting setting_of(const CompiledScenario& compiled);

}  // namespace aleator::dba
