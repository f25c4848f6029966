// The player that searches. docs/rules/britannia.md says how he thinks.
#pragma once

#include "core/campaigns/britannia/britannia.hpp"
#include "core/campaigns/britannia/players/prospects.hpp"
#include "sim/search.hpp"

namespace aleator::britannia {

class Search {
  public:
    static constexpr double kCost = 170;  ///< A game in which all search costs about this many scripted ones.

    bool answer(const Britannia& game, State& state, double effort,
                const ContextOf<Britannia>& context) const;

  private:
    Remembered<int, std::vector<Prospects>> styles_;
};

}  // namespace aleator::britannia
