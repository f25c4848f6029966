#include "core/dba/file.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "core/dba/geometry.hpp"

namespace aleator::dba {
namespace {

/// Takes from `text` all up to the next `stop`, and that too.
std::string_view take_until(std::string_view& text, char stop) {
    const std::string_view taken = text.substr(0, text.find(stop));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

[[noreturn]] void refuse_troops(std::string_view name, const Path& path) {
    path.refuse(std::string(1, '"').append(name).append("\" cannot be read"),
                "write troops like Kn or Bd(S)");
}

Element element_in(std::string_view word, const Rules& rules, const Path& path) {
    Element element{.general = word.ends_with('*')};
    if (element.general) word.remove_suffix(1);
    const std::string_view label = take_until(word, '(');
    element.crossbows = label == kCrossbows;
    const std::optional<TroopType> type = element.crossbows ? TroopType::bw : rules.type_named(label);
    if (!type) refuse_troops(label, path);
    element.type = *type;
    if (word.ends_with(')')) word.remove_suffix(1);
    if (word.empty()) return element;
    const auto grade = std::ranges::find(kNames<Grade>, word) - kNames<Grade>.begin();
    if (grade == std::ssize(kNames<Grade>)) refuse_troops(word, path);
    element.grade = static_cast<Grade>(grade);
    return element;
}

Troops troops_in(const std::string_view entry, const Rules& rules, const Path& path) {
    std::string_view rest = entry.substr(entry.starts_with(' ') ? 1 : 0);
    const std::string_view number = take_until(rest, ' ');
    const std::string_view training = take_until(rest, ' ');
    const std::string_view type = take_until(rest, ' ');
    int count = 0;
    const char* const last = std::to_address(number.end());
    const auto [end, error] = std::from_chars(std::to_address(number.begin()), last, count);
    if (error != std::errc{} || end != last || (training != "Reg" && training != "Irr") ||
        !(rest.empty() || rest == "general" || rest == "generals"))
        path.refuse(std::string(1, '"').append(entry).append("\" cannot be read"),
                    "write entries like 16 Reg Bd(O)");
    const Element element = element_in(type, rules, path);
    return {element.type, element.grade, training == "Reg", count, element.general || !rest.empty()};
}

ArmyList list_of(const ArmyFile& army, const Rules& rules, const Path& path) {
    ArmyList list;
    if (const auto* text = std::get_if<std::string>(&army.list)) {
        for (std::string_view rest = *text; !rest.empty();)
            list.push_back(troops_in(take_until(rest, ','), rules, path));
        return list;
    }
    for (const Entry& entry : std::get<std::vector<Entry>>(army.list)) {
        Troops troops = entry.troops;
        troops.type = element_in(entry.type, rules, path / list.size() / "type").type;
        troops.regular = entry.regular.value_or(is_usually_regular(rules.kin(troops.type)));
        list.push_back(troops);
    }
    return list;
}

/// Takes those that are nearest to the right end, then to the left, and so on. A general stays.
void take_away(std::vector<Element>& elements, const Element& kind, int count, const Path& path) {
    const auto is_alike = [&](const Element& each) {
        return each.type == kind.type && each.grade == kind.grade && each.crossbows == kind.crossbows &&
               !each.general;
    };
    if (const auto there = std::ranges::count_if(elements, is_alike); count > there) {
        path.refuse("the line has " + std::to_string(there) + " of that type and grade to lose",
                    "use " + std::to_string(-there) + " or more");
    }
    for (int taken = 0; taken < count; ++taken) {
        elements.erase(taken % 2 == 0
                           ? std::ranges::find_if(std::views::reverse(elements), is_alike).base() - 1
                           : std::ranges::find_if(elements, is_alike));
    }
}

Line line_of(const LineFile& file, Direction edge, const Rules& rules, const Path& path) {
    Line line{elements_in(file.elements, rules, path / "elements"), file.at,
              file.facing.value_or(opposite(edge))};
    if (!file.extra) return line;
    check_ranges(*file.extra, path / "extra");
    const Element extra = element_in(file.extra->type, rules, path / "extra" / "type");
    if (file.extra->count < 0) {
        take_away(line.elements, extra, -file.extra->count, path / "extra" / "count");
        return line;
    }
    line.elements.insert(line.elements.begin(), file.extra->count / 2, extra);
    line.elements.insert(line.elements.end(), (file.extra->count + 1) / 2, extra);
    return line;
}

Army army_of(const BySide<ArmyFile>& armies, Side side, const Rules& rules) {
    const ArmyFile& file = armies[side];
    const Path path(name_of(side));
    const Direction enemy_edge =
        armies[enemy_of(side)].edge.value_or(side == attacker ? Direction::north : Direction::south);
    Army army{file.name, file.edge.value_or(opposite(enemy_edge)), file.escape,
              {},        list_of(file, rules, path / "list"),      file.doctrine};
    if (army.name.empty()) army.name = kUnnamedArmies[side];
    for (std::size_t at = 0; at < file.commands.size(); ++at) {
        Command& command = army.commands.emplace_back(file.commands[at].command);
        if (command.name.empty()) command.name = army.name + " " + std::to_string(at + 1);
        for (const LineFile& line : file.commands[at].lines)
            command.lines.push_back(
                line_of(line, army.edge, rules, path / "commands" / at / "lines" / command.lines.size()));
    }
    return army;
}

}  // namespace

bool is_usually_regular(TroopType type) { return std::ranges::count(kUsuallyRegular, type) > 0; }

std::vector<Element> elements_in(std::string_view text, const Rules& rules, const Path& path) {
    std::vector<Element> elements;
    while (!text.empty()) elements.push_back(element_in(take_until(text, ' '), rules, path));
    return elements;
}

Scenario scenario_of(const ScenarioFile& file) {
    Scenario scenario = file.plain;
    scenario.first = file.first == First::defender ? defender : attacker;
    scenario.roll_for_first = file.first == First::dice;
    for (const auto& [feature, rect] : file.terrain) {
        scenario.terrain.push_back(feature);
        if (rect) scenario.terrain.back().polygon = corners_of(*rect);
    }
    for (const Side side : kSides) scenario.armies[side] = army_of(file.armies, side, scenario.rules);
    return scenario;
}

}  // namespace aleator::dba
