// The battles that follow a nation's moves, and the raiders' way home.
#pragma once

#include "core/campaigns/britannia/mind.hpp"

namespace aleator::britannia {

/// In the order in which the moves first entered each area. The bands are left with their survivors.
void fight_battles(Board& board, std::span<Band> bands, const Minds& minds, Dice& dice);

void recall_raiders(Board& board, Movement& movement, Mind& mind);

}  // namespace aleator::britannia
