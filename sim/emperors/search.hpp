// The player that searches. docs/rules/four-emperors.md says how he thinks.
#pragma once

#include "core/campaigns/emperors/emperors.hpp"
#include "sim/search.hpp"

namespace aleator::emperors {

class Search {
  public:
    static constexpr double kCost = 120;  ///< A game in which all search costs about this many scripted ones.

    /// The first emperor is asked nothing while lists may change, so he chooses his as the game starts.
    void prepare(const FourEmperors& game, State& state) const;

    /// It gives false for a question that it leaves to the script.
    bool answer(const FourEmperors& game, State& state, double effort,
                const ContextOf<FourEmperors>& context) const;

  private:
    bool equip(const Setup& setup, State& state, int seat, double effort, const Cancel& cancel) const;
    const Troops& list_for(const Setup& setup, Station station, const Troops& usual, double effort,
                           const Cancel& cancel) const;

    Remembered<std::tuple<Station, Troops, double>, Troops> lists_;
};

}  // namespace aleator::emperors
