// Shares a nation's armies among the places that they can reach.
#pragma once

#include "core/campaigns/britannia/movement.hpp"
#include "core/campaigns/britannia/players/appraisal.hpp"

namespace aleator::britannia {

/// Makes the moves of the best layout that a local search finds.
void plan_moves(Movement& movement, const Appraisal& appraisal, const Weights& weights);

}  // namespace aleator::britannia
