// One turn, in the source's six steps.
#pragma once

#include "core/campaigns/conquest/battlefield.hpp"
#include "core/campaigns/conquest/orders.hpp"

namespace aleator::conquest {

/// By player. Each list must come from a `Plan`.
using Orders = std::vector<std::vector<Order>>;

State opening_state(const Scenario& scenario);

void play_turn(const Scenario& scenario, State& state, const Orders& orders, std::span<const Decree> decrees,
               Battlefield& battlefield, Dice& dice, Chronicle* chronicle);

/// After a win by capitals, the other teams ally as the Resistance, and the game goes on.
void form_resistance(State& state);

}  // namespace aleator::conquest
