// Where the rules end and the players begin. A doctrine has only its `Knowledge`, and acts only through an
// `Umpire`.
#pragma once

#include <array>
#include <optional>

#include "core/common/dice/dice.hpp"
#include "core/dba/movement.hpp"

namespace aleator::dba {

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
};

/// Spends the PIPs of the command that is moving. Only the `random` doctrine rolls the dice.
void play(const Knowledge& known, const Brief& brief, Memory& memory, Umpire& umpire, Dice& dice);

}  // namespace aleator::dba
