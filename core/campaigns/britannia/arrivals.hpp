// What befalls a nation as its turn starts: it leaves, grows, and takes its arrivals and its leader.
#pragma once

#include "core/campaigns/britannia/board.hpp"

namespace aleator::britannia {

/// What the mover must place for itself is left in the state's `due`.
void reinforce(Board& board);

}  // namespace aleator::britannia
