// A scenario as its JSON gives it, which is Python's `to_dict()`. It spells out its troops as text, and may
// leave names, edges and facings unsaid.
#pragma once

#include "core/dba/scenario.hpp"

namespace aleator::dba {

/// These are priced as regulars, unless a list says otherwise.
inline constexpr std::array kUsuallyRegular{TroopType::bd, TroopType::ax, TroopType::cv, TroopType::art};

bool is_usually_regular(TroopType type);

/// Reads "Kn Kn(S)* Cb". Throws std::invalid_argument, naming `path`, for any other spelling.
std::vector<Element> elements_in(std::string_view text, const Rules& rules = {}, const Path& path = {});

/// It has a `rect` or a `polygon`.
struct FeatureFile {
    Terrain feature;
    std::optional<Rect> rect;

    Fields fields() { return fields_of(flattened(feature), "rect"_key(rect)); }
};

/// More elements of one kind, half at each end of a line. An odd one goes on its right. A negative count
/// takes them away, from each end in turn.
struct Extra {
    std::string type;
    int count = 0;

    Fields fields() {
        return fields_of("type"_key(type), "count"_key(count, -kMaxElementsPerSide, kMaxElementsPerSide));
    }
};

struct LineFile {
    std::string elements;
    Point at;
    std::optional<Direction> facing;  ///< If unsaid, it faces away from its army's edge.
    std::optional<Extra> extra;

    Fields fields() {
        return fields_of("elements"_key(elements), "at"_key(at).required(), "facing"_key(facing),
                         "extra"_key(extra));
    }
};

struct CommandFile {
    Command command;
    std::vector<LineFile> lines;

    Fields fields() {
        return fields_of("name"_key(command.name), "doctrine"_key(command.doctrine), "wait"_key(command.wait),
                         "ammunition"_key(command.ammunition), "lines"_key(lines));
    }
};

/// One entry of an army list, as a table.
struct Entry {
    std::string type;
    Troops troops;
    std::optional<bool> regular;

    Fields fields() {
        return fields_of("type"_key(type), "grade"_key(troops.grade), "regular"_key(regular),
                         "count"_key(troops.count), "general"_key(troops.general));
    }
};

struct ArmyFile {
    std::string name;
    std::optional<Direction> edge;  ///< If unsaid, it is opposite its enemy's.
    std::optional<Rect> escape;
    std::vector<CommandFile> commands;
    std::variant<std::string, std::vector<Entry>>
        list;  ///< Text is like "16 Reg Bd(O), 1 Irr Cv(O) general".
    Doctrine doctrine;

    Fields fields() {
        return fields_of("name"_key(name), "edge"_key(edge), "escape"_key(escape), "commands"_key(commands),
                         "list"_key(list), "doctrine"_key(doctrine));
    }
};

enum class First : std::uint8_t { attacker, defender, dice };
constexpr auto names_of(First /*any*/) { return spelt("attacker", "defender", "dice"); }

struct ScenarioFile {
    Scenario plain;  ///< This holds the keys that need no spelling out.
    First first = First::attacker;
    std::vector<FeatureFile> terrain;
    BySide<ArmyFile> armies;

    Fields fields() {
        return fields_of("first"_key(first), "max_bounds"_key(plain.max_bounds), "table"_key(plain.table),
                         "objective"_key(plain.objective), "terrain"_key(terrain),
                         "landscape"_key(plain.landscape), "pits"_key(plain.pits),
                         "attacker"_key(armies[attacker]), "defender"_key(armies[defender]),
                         "rules"_key(plain.rules), "play"_key(plain.play).by<Side>(),
                         "effort"_key(plain.effort).by<Side>());
    }
};

/// Throws std::invalid_argument, naming the key, if some troops cannot be read. It checks nothing else.
Scenario scenario_of(const ScenarioFile& file);

}  // namespace aleator::dba
