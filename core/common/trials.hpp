#pragma once

#include <cstdint>

namespace aleator {

/// Consecutive trials of a run. A trial depends on the scenario, the seed and its own number alone.
struct Trials {
    std::uint64_t seed;
    std::uint64_t first;
    std::uint64_t count;
};

}  // namespace aleator
