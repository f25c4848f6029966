// How a battle came out.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/dba/scenario.hpp"

namespace aleator::dba {

/// `general` arises only under DBA's own victory rule. `objective` and `time` are both `max_bounds` reached,
/// with an objective and without.
enum class Ending : std::uint8_t { losses, general, escape, objective, time, both_broke };
inline constexpr Names<6> kEndingNames{"losses", "general", "escape", "objective", "time", "both_broke"};

/// `routed` is an element that was still standing when its command was destroyed, whatever befell it later.
enum class Fate : std::uint8_t { standing, escaped, combat, shooting, recoil, panic, fled, routed };
inline constexpr Names<8> kFateNames{"standing", "escaped", "combat", "shooting",
                                     "recoil",   "panic",   "fled",   "routed"};

constexpr bool is_lost(Fate fate) { return fate != Fate::standing && fate != Fate::escaped; }

struct ElementResult {
    Fate fate = Fate::standing;
    Point at;  ///< The middle of its base, always on the table: where it met that fate, or ended the battle.
};

struct CommandResult {
    Status status = Status::steady;
    int lost = 0;
    bool general_lost = false;  ///< Not if he merely ran with his destroyed command.
};

struct PitTally {
    std::array<int, kPitResultNames.size()> results{};  ///< Moves onto markers, by `PitResult`.
    int revealed = 0;                                   ///< Markers.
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
};

}  // namespace aleator::dba
