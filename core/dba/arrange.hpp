// Sets the table for a scenario that leaves its terrain to the dice, or gives an army as a list.
#pragma once

#include "core/common/dice/dice.hpp"
#include "core/dba/scenario.hpp"

namespace aleator::dba {

/// Rolls for a `landscape`, unless there are no `dice`, and makes each list into deployed commands. The
/// terrain moves elements about, but never changes their numbers or commands, and never makes this throw.
void arrange(Scenario& scenario, Dice* dice);

}  // namespace aleator::dba
