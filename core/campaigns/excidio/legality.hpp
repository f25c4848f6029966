// What is legal, and why the rest is not.
#pragma once

#include <string>
#include <vector>

#include "core/campaigns/excidio/state.hpp"

namespace aleator::excidio {

/// Every reason why these orders do not answer the pending question.
std::vector<Refusal> check_action(const Setup& setup, const State& state, const Action& orders);

/// Factions write their orders at the same time, so this judges any faction's, and misses none that is
/// absent.
std::vector<Refusal> check_orders(const Setup& setup, const State& state, const Action& orders);

/// "What is wrong; what would work".
std::string explain(const Setup& setup, const State& state, const Action& orders, const Refusal& refusal);

}  // namespace aleator::excidio
