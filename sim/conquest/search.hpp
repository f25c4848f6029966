// The player that searches. docs/rules/conquest.md says how he thinks.
#pragma once

#include "core/campaigns/conquest/conquest.hpp"
#include "core/campaigns/conquest/players/temper.hpp"
#include "sim/search.hpp"

namespace aleator::conquest {

struct Search {
    static constexpr double kCost = 120;  ///< A game in which all search costs about this many scripted ones.

    static Temper tuned();
    static bool answer(const Conquest& game, State& state, double effort, const ContextOf<Conquest>& context);
};

}  // namespace aleator::conquest
