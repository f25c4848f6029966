// The record of one battle, complete enough for another program to referee it.
// Elements, commands and markers are named by their numbers; see `Scenario`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "core/common/schema.hpp"
#include "core/dba/combat.hpp"
#include "core/dba/result.hpp"
#include "core/dba/scenario.hpp"

namespace aleator::dba {

struct Placement {
    Rect rect;
    Direction facing = Direction::north;

    bool operator==(const Placement&) const = default;

    Fields fields() { return fields_of("rect"_key(rect), "facing"_key(facing)); }
};

struct PipsEvent {
    static constexpr std::string_view kType = "pips";
    int command = 0;
    int die = 0;
    int pips = 0;

    Fields fields() { return fields_of("command"_key(command), "die"_key(die), "pips"_key(pips)); }
};

/// `single` is one element's free move, and `onto_flank` an overlapping element's turn. The rest are what a
/// group may do.
enum class Manoeuvre : std::uint8_t { single, onto_flank, ahead, about, wheel, column, line };
constexpr auto names_of(Manoeuvre /*any*/) {
    return spelt("single", "onto_flank", "ahead", "about", "wheel", "column", "line");
}

struct Step {
    int id = 0;
    Placement from;
    Placement to;  ///< Where it ended, after any pit. The pit events follow the move.

    Fields fields() { return fields_of("id"_key(id), "from"_key(from), "to"_key(to)); }
};

struct MoveEvent {
    static constexpr std::string_view kType = "move";
    int command = 0;
    bool march = false;
    int cost = 0;
    std::vector<Step> elements;
    Manoeuvre manoeuvre = Manoeuvre::single;
    int moves = 1;  ///< How many marches a wheel took.

    Fields fields() {
        return fields_of("command"_key(command), "march"_key(march), "cost"_key(cost),
                         "manoeuvre"_key(manoeuvre), "moves"_key(moves), "elements"_key(elements));
    }
};

enum class Displacement : std::uint8_t { recoil, push, pursuit, flight, turn };
constexpr auto names_of(Displacement /*any*/) { return spelt("recoil", "push", "pursuit", "flight", "turn"); }

/// Pushes come before the recoil that causes them, so that no two elements overlap between events.
struct DisplaceEvent {
    static constexpr std::string_view kType = "displace";
    int element = 0;
    Placement from;
    Placement to;
    Displacement why = Displacement::recoil;

    Fields fields() {
        return fields_of("element"_key(element), "from"_key(from), "to"_key(to), "why"_key(why));
    }
};

struct PitEvent {
    static constexpr std::string_view kType = "pit";
    int element = 0;
    std::vector<int> markers;
    bool real = false;
    bool known = false;
    std::optional<int> die;
    PitResult result = PitResult::none;

    Fields fields() {
        return fields_of("element"_key(element), "markers"_key(markers), "real"_key(real), "known"_key(known),
                         "die"_key(die), "result"_key(result));
    }
};

struct Combatant {
    int element = 0;
    int factor = 0;
    std::array<int, kNames<Modifier>.size()> modifiers{};  ///< By `Modifier`; 0 where one does not apply.
    int die = 0;
    int total = 0;
    bool bad_going = false;
    std::vector<int> helpers;  ///< Its friends that overlap or flank the other, support it, or shoot with it.

    Fields fields() {
        return fields_of("element"_key(element), "factor"_key(factor),
                         "modifiers"_key(modifiers).by<Modifier>(), "die"_key(die), "total"_key(total),
                         "bad_going"_key(bad_going), "helpers"_key(helpers));
    }
};

struct CombatEvent {
    static constexpr std::string_view kType = "combat";
    bool shooting = false;
    std::array<Combatant, 2> sides;  ///< The shooter, or else the moving side, first.
    std::optional<int> loser;        ///< An element.
    Outcome result = Outcome::none;
    bool mutual = false;  ///< Shooting in which each shot at the other, so that either could suffer.

    Fields fields() {
        return fields_of("shooting"_key(shooting), "mutual"_key(mutual), "sides"_key(sides),
                         "loser"_key(loser), "result"_key(result));
    }
};

enum class Cause : std::uint8_t { combat, recoil, panic, fled, shattered };
constexpr auto names_of(Cause /*any*/) { return spelt("combat", "recoil", "panic", "fled", "shattered"); }

/// An element is taken from the table.
struct LostEvent {
    static constexpr std::string_view kType = "lost";
    int element = 0;
    Cause cause = Cause::combat;
    std::optional<int> die;  ///< For panic.

    Fields fields() { return fields_of("element"_key(element), "cause"_key(cause), "die"_key(die)); }
};

struct EscapedEvent {
    static constexpr std::string_view kType = "escaped";
    int element = 0;

    Fields fields() { return fields_of("element"_key(element)); }
};

struct EndEvent {
    static constexpr std::string_view kType = "end";
    Winner winner = Winner::draw;
    Ending reason = Ending::time;

    Fields fields() { return fields_of("winner"_key(winner), "reason"_key(reason)); }
};

struct StatusEvent {
    static constexpr std::string_view kType = "status";
    int command = 0;
    Status status = Status::steady;

    Fields fields() { return fields_of("command"_key(command), "status"_key(status)); }
};

struct Standing {
    int id = 0;
    Rect rect;
    Direction facing = Direction::north;

    Fields fields() { return fields_of("id"_key(id), "rect"_key(rect), "facing"_key(facing)); }
};

/// At bound 0 and after each bound. The last is followed only by the `EndEvent`.
struct FrameEvent {
    static constexpr std::string_view kType = "frame";
    std::vector<Standing> elements;

    Fields fields() { return fields_of("elements"_key(elements)); }
};

using EventBody = std::variant<PipsEvent, MoveEvent, DisplaceEvent, PitEvent, CombatEvent, LostEvent,
                               EscapedEvent, EndEvent, StatusEvent, FrameEvent>;

struct Event {
    int bound = 0;
    EventBody body;

    Fields fields() { return fields_of("bound"_key(bound), flattened(body)); }
};

struct ElementInfo {
    int id = 0;
    TroopType type = TroopType::bd;
    Side side = attacker;
    int command = 0;
    bool general = false;
    Grade grade = Grade::ordinary;
};

struct MarkerInfo {
    int id = 0;
    Rect rect;
    std::optional<bool> real{};  ///< It is unsaid for those who do not know.

    Fields fields() { return fields_of("id"_key(id), "rect"_key(rect), "real"_key(real).unless_empty()); }
};

struct Log {
    std::vector<ElementInfo> elements;
    std::vector<MarkerInfo> markers;
    std::vector<Event> events;
    std::vector<Terrain> terrain;  ///< What was rolled for a `landscape`.

    Fields fields() {
        return fields_of("markers"_key(markers), "events"_key(events), "terrain"_key(terrain));
    }
};

}  // namespace aleator::dba
