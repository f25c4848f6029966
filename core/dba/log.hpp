// The record of one battle, complete enough for another program to referee it.
// Elements, commands and markers are named by their numbers; see `Scenario`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "core/dba/combat.hpp"
#include "core/dba/result.hpp"
#include "core/dba/scenario.hpp"

namespace aleator::dba {

struct Placement {
    Rect rect;
    Direction facing = Direction::north;

    bool operator==(const Placement&) const = default;
};

struct PipsEvent {
    int command = 0;
    int die = 0;
    int pips = 0;
};

/// `single` is one element's free move, and `onto_flank` an overlapping element's turn. The rest are what a
/// group may do.
enum class Manoeuvre : std::uint8_t { single, onto_flank, ahead, about, wheel, column, line };
inline constexpr Names<7> kManoeuvreNames{"single", "onto_flank", "ahead", "about",
                                          "wheel",  "column",     "line"};

struct Step {
    int id = 0;
    Placement from;
    Placement to;  ///< Where it ended, after any pit. The pit events follow the move.
};

struct MoveEvent {
    int command = 0;
    bool march = false;
    int cost = 0;
    std::vector<Step> elements;
    Manoeuvre manoeuvre = Manoeuvre::single;
    int moves = 1;  ///< How many marches a wheel took.
};

enum class Displacement : std::uint8_t { recoil, push, pursuit, flight, turn };
inline constexpr Names<5> kDisplacementNames{"recoil", "push", "pursuit", "flight", "turn"};

/// Pushes come before the recoil that causes them, so that no two elements overlap between events.
struct DisplaceEvent {
    int element = 0;
    Placement from;
    Placement to;
    Displacement why = Displacement::recoil;
};

struct PitEvent {
    int element = 0;
    std::vector<int> markers;
    bool real = false;
    bool known = false;
    std::optional<int> die;
    PitResult result = PitResult::none;
};

struct Combatant {
    int element = 0;
    int factor = 0;
    std::array<int, kModifierNames.size()> modifiers{};  ///< By `Modifier`; 0 where one does not apply.
    int die = 0;
    int total = 0;
    bool bad_going = false;
    std::vector<int> helpers;  ///< Its friends that overlap or flank the other, support it, or shoot with it.
};

struct CombatEvent {
    bool shooting = false;
    std::array<Combatant, 2> sides;  ///< The shooter, or else the moving side, first.
    std::optional<int> loser;        ///< An element.
    Outcome result = Outcome::none;
    bool mutual = false;  ///< Shooting in which each shot at the other, so that either could suffer.
};

enum class Cause : std::uint8_t { combat, recoil, panic, fled, shattered };
inline constexpr Names<5> kCauseNames{"combat", "recoil", "panic", "fled", "shattered"};

/// An element is taken from the table.
struct LostEvent {
    int element = 0;
    Cause cause = Cause::combat;
    std::optional<int> die;  ///< For panic.
};

struct EscapedEvent {
    int element = 0;
};

struct EndEvent {
    Winner winner = Winner::draw;
    Ending reason = Ending::time;
};

struct StatusEvent {
    int command = 0;
    Status status = Status::steady;
};

struct Standing {
    int id = 0;
    Rect rect;
    Direction facing = Direction::north;
};

/// At bound 0 and after each bound. The last is followed only by the `EndEvent`.
struct FrameEvent {
    std::vector<Standing> elements;
};

using EventBody = std::variant<PipsEvent, MoveEvent, DisplaceEvent, PitEvent, CombatEvent, LostEvent,
                               EscapedEvent, EndEvent, StatusEvent, FrameEvent>;

/// By `EventBody::index()`.
inline constexpr Names<std::variant_size_v<EventBody>> kEventNames{
    "pips", "move", "displace", "pit", "combat", "lost", "escaped", "end", "status", "frame"};

struct Event {
    int bound = 0;
    EventBody body;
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
    bool real = false;
};

struct Log {
    std::vector<ElementInfo> elements;
    std::vector<MarkerInfo> markers;
    std::vector<Event> events;
    std::vector<Terrain> terrain;  ///< What was rolled for a `landscape`.
};

}  // namespace aleator::dba
