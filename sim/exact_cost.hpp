#pragma once

namespace aleator {

/// What exact odds should cost one core. It is estimated with no clock, so every machine chooses alike.
struct ExactCost {
    double seconds;
    double bytes;

    bool is_quick() const { return seconds <= 0.5 && bytes <= 256e6; }
    bool is_feasible() const { return seconds <= 120 && bytes <= 2e9; }
};

}  // namespace aleator
