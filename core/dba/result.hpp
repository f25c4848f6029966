// How a battle came out.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/common/schema.hpp"
#include "core/dba/scenario.hpp"

namespace aleator::dba {

/// `general` arises only under DBA's own victory rule. `objective` and `time` are both `max_bounds` reached,
/// with an objective and without.
enum class Ending : std::uint8_t { losses, general, escape, objective, time, both_broke };
constexpr auto names_of(Ending /*any*/) {
    return spelt("losses", "general", "escape", "objective", "time", "both_broke");
}

/// `routed` is an element that was still standing when its command was destroyed, whatever befell it later.
enum class Fate : std::uint8_t { standing, escaped, combat, shooting, recoil, panic, fled, routed };
constexpr auto names_of(Fate /*any*/) {
    return spelt("standing", "escaped", "combat", "shooting", "recoil", "panic", "fled", "routed");
}

constexpr bool is_lost(Fate fate) { return fate != Fate::standing && fate != Fate::escaped; }

struct ElementResult {
    Fate fate = Fate::standing;
    Point at;  ///< The middle of its base, always on the table: where it met that fate, or ended the battle.
    int bound = 0;  ///< It met its fate in this one.

    Fields fields() { return fields_of("fate"_key(fate), "at"_key(at)); }
};

struct CommandResult {
    Status status = Status::steady;
    int lost = 0;
    bool general_lost = false;  ///< Not if he merely ran with his destroyed command.
    int general_lost_in = 0;    ///< It is a bound.

    Fields fields() {
        return fields_of("status"_key(status), "lost"_key(lost), "general_lost"_key(general_lost));
    }
};

struct PitTally {
    std::array<int, kNames<PitResult>.size()> results{};  ///< Moves onto markers, by `PitResult`.
    int revealed = 0;                                     ///< Markers.
    int revealed_real = 0;
};

struct Result {
    Winner winner = Winner::draw;
    Ending ending = Ending::time;
    Side first = attacker;
    int bounds = 0;
    BySide<int> lost{};  ///< Elements, with all those of destroyed commands.
    /// The same, and the whole army, in half morale equivalents; or at 2 an element, if the rules use none.
    BySide<int> lost_weight{};
    BySide<int> weight{};
    BySide<bool> broken{};
    BySide<int> score{};
    std::vector<CommandResult> commands;
    std::vector<ElementResult> elements;
    PitTally pits;

    /// By weight, rounded down.
    int percent_lost(Side side) const { return 100 * lost_weight[side] / weight[side]; }

    Fields fields() {
        return fields_of("winner"_key(winner), "ending"_key(ending), "first"_key(first), "bounds"_key(bounds),
                         "lost"_key(lost), "lost_weight"_key(lost_weight), "weight"_key(weight),
                         "broken"_key(broken), "score"_key(score), "commands"_key(commands),
                         "elements"_key(elements));
    }
};

}  // namespace aleator::dba
