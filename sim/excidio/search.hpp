// The player that searches. docs/rules/de-excidio.md says how he thinks.
#pragma once

#include "core/campaigns/excidio/excidio.hpp"
#include "sim/search.hpp"

namespace aleator::excidio {

class Search {
  public:
    static constexpr double kCost = 120;  ///< A game in which all search costs about this many scripted ones.

    /// It gives false for a question that it leaves to the script.
    bool answer(const DeExcidio& game, State& state, double effort,
                const ContextOf<DeExcidio>& context) const;

    /// The faction's answer to the pending question, which any other may still have to answer first.
    static Action orders(const DeExcidio& game, const State& state, int faction, double effort, Dice& dice,
                         const Cancel& cancel);

  private:
    const Units& pool_for(const Setup& setup, int faction, double effort, const Cancel& cancel) const;

    Remembered<std::pair<int, double>, Units> pools_;
};

}  // namespace aleator::excidio
