// The exact odds of any ARS battle.
#pragma once

#include "sim/ars/system.hpp"
#include "sim/control.hpp"
#include "sim/odds.hpp"

namespace aleator::ars {

/// Carries the chance of every state through the rounds, until under 10^-13 of battles are still going.
/// Throws std::length_error at once if `exact_cost` says that the battle is too large.
Odds solve(const System& system, Control& control);

inline Odds solve(const System& system) {
    Control control;
    return solve(system, control);
}

}  // namespace aleator::ars
