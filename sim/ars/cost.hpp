// What a battle should cost to solve or to simulate, estimated in microseconds from the scenario alone.
//
// Times are for one core of the machine in docs/performance.md. They use no clock, so every machine makes the
// same choices from them.
#pragma once

#include "core/ars/battle.hpp"

namespace aleator::ars {

struct ExactCost {
    double seconds;
    double bytes;

    bool is_quick() const { return seconds <= 0.5 && bytes <= 256e6; }
    bool is_feasible() const { return seconds <= 120 && bytes <= 2e9; }
};

ExactCost exact_cost(const Battle& battle);

double trial_seconds(const Battle& battle);

}  // namespace aleator::ars
