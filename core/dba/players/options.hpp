// The moves that a player would think of first. Some of them are illegal.
#pragma once

#include "core/dba/movement.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// Gives a free element's own moves, and those of its group if it is the group's first member.
std::vector<Order> options_for(const Battlefield& field, int id);

std::vector<Order> manoeuvres_of(const Group& group);

/// It gives the moves into contact and into overlaps, which are among those options.
std::vector<Order> attacks_by(const Battlefield& field, int id, const ElementSet& enemies);

/// It gives whole steps in eight directions, and turns on the spot, which are among them too.
std::vector<Order> steps_of(const Battlefield& field, int id);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
