// Where the rules end and the players begin. A doctrine has only its `Knowledge`, and acts only through an
// `Umpire`.
#pragma once

#include <array>
#include <optional>

#include "core/common/dice/dice.hpp"
#include "core/dba/movement.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// All that one side's player knows. It holds none of the enemy's secrets, so no decision can depend on them.
struct Knowledge {
    const Battlefield& field;
    MarkerSet own_pits;  ///< The real ones among this side's own markers.

    MarkerSet known_pits() const { return field.revealed_real | own_pits; }
};

class Umpire {
  public:
    virtual ~Umpire() = default;

    /// Carries out the order, if it is legal.
    virtual Fault submit(const Order& order) = 0;
};

/// A command's standing orders.
struct Brief {
    Doctrine doctrine;
    bool waits = false;
    std::optional<int> awaited_command{};
    Status awaited_status = Status::steady;
    std::optional<int> awaited_bound{};

    // Only a searching player gives these.
    bool guards = false;    ///< It holds wherever it stands, and forms a front against a flank march.
    bool in_waves = false;  ///< Rear lines keep their distance, and horse go round their own foot.

    bool is_waiting(const Battlefield& field) const {
        if (!waits || (awaited_bound && field.bound >= *awaited_bound)) return false;
        return !awaited_command || field.status[*awaited_command] < awaited_status;
    }
};

/// A line that has turned into column to shift sideways.
struct Sidestep {
    ElementSet members;
    int stop = 0;                         ///< Where the head of the column halts,
    Direction facing = Direction::north;  ///< and which way the line faces again.
};

/// A column that is forming line one element at a time, being too near the enemy to march.
struct Forming {
    ElementSet members;
    Pose head{};    ///< The place that they line up on.
    int until = 0;  ///< The bound at which they give up, and before which no other column starts.
};

/// What a searching player has told a command to do. A `crowd` advances at once, with no room between its
/// lines.
enum class Role : std::uint8_t { advance, crowd, charge, left, right, guard, hold, withdraw };

/// What a command's player remembers from bound to bound.
struct Memory {
    int bounds_near_enemy = 0;
    int lull = 0;    ///< Bounds running in which it was ready to close, and did not fight.
    int stalls = 0;  ///< Bounds in which it had PIPs, and neither moved nor fought.
    /// Bounds since the enemy last lost an element, in which it was ready to close and its army did not
    /// fight.
    int deadlock = 0;
    ElementSet enemies;  ///< As they were in its last bound.
    bool for_objective = false;
    Forming forming;
    /// By heading, the elements that are on their way round something, and must not turn back.
    std::array<ElementSet, 4> skirting;
    std::array<Sidestep, 3> sidesteps;
    int next_sidestep = 0;          ///< None before this bound, because the last was baulked.
    std::optional<Direction> wing;  ///< The way that a flank march has chosen to go round.
    bool round_the_flank = false;

    // Only a searching player uses these.
    Role role = Role::advance;
    int review = 0;             ///< He thinks about its role again in this bound.
    bool could_escape = false;  ///< He does so sooner if this has changed.
    int losses_seen = 0;        ///< Both armies had lost this many when he last chose its orders.
    int hesitations = 0;        ///< Bounds running in which it was near the enemy, and no fight came of it.
};

/// Spends the PIPs of the command that is moving. Only the `random` doctrine rolls the dice.
void play(const Knowledge& known, const Brief& brief, Memory& memory, Umpire& umpire, Dice& dice);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
