// The player that searches. docs/rules/dba.md says how he thinks.
#pragma once

#include "sim/dba/play/imagination.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// The moving command spends its PIPs. Its player takes one roll of `players_dice`, as the key to all the
/// dice that he imagines.
void move_by_search(Battle& battle, double effort, Dice& players_dice, const Cancel& cancel);

/// Chooses a role for each of the side's commands, by playing the battle to its end. It is in roles.cpp.
std::vector<Role> choose_roles(Imagination& mind, int rollouts);

/// Chooses the moving command's orders, by playing a few bounds ahead. `memory` becomes what his role's
/// doctrine would remember. It is in tactics.cpp.
std::vector<Order> choose_orders(Imagination& mind, Memory& memory, int rollouts);

/// Whether the moving side could draw by leaving the table, as it can once an enemy command is destroyed.
bool may_escape(const State& state);

/// Those of the moving command that are free to move, and could fight or be fought within two bounds.
ElementSet near_the_enemy(const Battlefield& field);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
