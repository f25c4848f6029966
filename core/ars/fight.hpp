// One battle, with a record of all that happened in it.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/ars/battle.hpp"
#include "core/ars/ending.hpp"
#include "core/ars/throws.hpp"
#include "core/common/cancel.hpp"
#include "core/common/dice/dice.hpp"
#include "core/common/dice/tables.hpp"

namespace aleator::ars {

/// A record stops here: a longer one could not be read, and might not fit in memory.
inline constexpr int kMaxLoggedDice = 10'000'000;
inline constexpr int kMaxLoggedEvents = 200'000;

struct MeetingRolled {
    static constexpr std::string_view kType = "meeting";
    int face;

    Fields fields() { return fields_of("die"_key(face)); }
};

struct DuelBegan {
    static constexpr std::string_view kType = "duel";
    BySide<int> duellists;

    Fields fields() { return fields_of("characters"_key(duellists).by<Side>()); }
};

enum class UnitKind : std::uint8_t { troops, character };
constexpr auto names_of(UnitKind /*any*/) { return spelt("troops", "character"); }

/// A record names a `Unit` in this way.
struct Fighter {
    UnitKind kind;
    int index;
    std::string name{};  ///< A report fills it in.

    Fields fields() { return fields_of("kind"_key(kind), "index"_key(index), "name"_key(name)); }
};

struct Struck {
    static constexpr std::string_view kType = "strike";
    int initiative;  ///< It runs from `kStrikesLast` to `kStrikesFirst`, and is 0 for shots.
    Side side;
    Fighter striker;
    Fighter target;
    int attacks;
    int from_defence;  ///< These are among `attacks`, and are counted where the volley first falls.
    bool spilled;      ///< The attacks were left over from the contingent before.
    std::vector<Throw> throws;
    int wounds;
    int removed;                    ///< It counts groups, or is 1 if the character died.
    int left;                       ///< It counts the target's groups, or a character's wounds.
    std::string why;                ///< It names any rules behind the initiative or the attacks.
    std::optional<int> spare_hits;  ///< An extra hit was left over from the contingent before.

    Fields fields() {
        return fields_of("initiative"_key(initiative), "side"_key(side), "striker"_key(striker),
                         "target"_key(target), "attacks"_key(attacks), "from_defence"_key(from_defence),
                         "spilled"_key(spilled), "rolls"_key(throws), "wounds"_key(wounds),
                         "removed"_key(removed), "left"_key(left), "why"_key(why).unless_empty(),
                         "spare_hits"_key(spare_hits).unless_empty());
    }
};

struct MoraleTested {
    static constexpr std::string_view kType = "morale";
    BySide<int> men_lost;
    BySide<bool> beaten;

    Fields fields() { return fields_of("losses"_key(men_lost).by<Side>(), "beaten"_key(beaten).by<Side>()); }
};

struct Event {
    int round;
    std::optional<int> volley;  ///< The shooting is round 0, and its volleys count from 1.
    std::variant<MeetingRolled, DuelBegan, Struck, MoraleTested> what;

    Fields fields() {
        return fields_of("round"_key(round), "volley"_key(volley).unless_empty(), flattened(what));
    }
};

struct Record {
    Winner winner;
    Ending ending;
    int rounds;
    BySide<int> troop_wounds;
    BySide<std::vector<int>> character_wounds;
    std::vector<Event> events;

    Fields fields() {
        return fields_of("winner"_key(winner), "ending"_key(ending), "rounds"_key(rounds),
                         "character_wounds"_key(character_wounds).by<Side>(), "events"_key(events));
    }
};

/// Fights die by die. Like `replay`, it throws std::length_error if the record would pass its limits.
Record fight(const Battle& battle, Dice& dice, const Cancel& cancel);

/// Fights one of a campaign's many different battles, with one table draw a volley, and records no events.
Record settle(const Battle& battle, TableCache& cache, Dice& dice, const Cancel& cancel);

/// Plays a trial exactly as the kernel does.
Record replay(const Battle& battle, std::uint64_t seed, std::uint64_t trial, const Cancel& cancel);

}  // namespace aleator::ars
