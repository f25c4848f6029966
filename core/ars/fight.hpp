// One battle, with a record of all that happened in it.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/ars/battle.hpp"
#include "core/ars/ending.hpp"
#include "core/common/cancel.hpp"
#include "core/common/dice/dice.hpp"
#include "core/common/dice/tables.hpp"

namespace aleator::ars {

/// A record stops here: a longer one could not be read, and might not fit in memory.
inline constexpr int kMaxLoggedDice = 10'000'000;
inline constexpr int kMaxLoggedEvents = 200'000;

struct MeetingRolled {
    int face;
};

struct DuelBegan {
    BySide<int> duellists;
};

/// Attacks are rolled one by one, each through all of its dice, until the target has no wound left.
struct Faces {
    std::vector<std::uint8_t> hit;
    std::vector<std::uint8_t> wound;
    std::vector<std::uint8_t> armour;
    std::vector<std::uint8_t> ward;
};

struct Struck {
    Side side;
    Unit striker;
    Unit target;
    int initiative;
    int attacks;
    int from_defence;  ///< Of `attacks`. Counted where the volley first falls.
    bool spilled;      ///< Whether these were left over from the contingent before.
    Needs needs;
    Faces faces;  ///< Empty in a replay, which draws each volley whole.
    int wounds;
    int removed;  ///< Groups; or 1 if the character died.
    int left;     ///< The target's groups, or a character's wounds.
};

struct MoraleTested {
    BySide<int> men_lost;
    BySide<bool> beaten;
};

struct Event {
    int round;
    std::variant<MeetingRolled, DuelBegan, Struck, MoraleTested> what;
};

struct Record {
    Winner winner;
    Ending ending;
    int rounds;
    BySide<int> troop_wounds;
    BySide<std::vector<int>> character_wounds;
    std::vector<Event> events;
};

/// Fights die by die. Like `replay`, it throws std::length_error if the record would pass its limits.
Record fight(const Battle& battle, Dice& dice, const Cancel& cancel);

/// For a campaign's many different battles: one table draw a volley, and a record with no events.
Record settle(const Battle& battle, TableCache& cache, Dice& dice, const Cancel& cancel);

/// Plays a trial exactly as the kernel does.
Record replay(const Battle& battle, std::uint64_t seed, std::uint64_t trial, const Cancel& cancel);

}  // namespace aleator::ars
