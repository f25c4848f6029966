// What a battle should cost to solve or to simulate, estimated in microseconds from the scenario alone.
//
// Times are for one core of the machine in docs/reference/performance.md. They use no clock, so every machine
// makes the same choices from them.
#pragma once

#include "core/ars/battle.hpp"
#include "sim/exact_cost.hpp"

namespace aleator::ars {

ExactCost exact_cost(const Battle& battle);

double trial_seconds(const Battle& battle);

}  // namespace aleator::ars
