#pragma once

#include <atomic>
#include <cstdint>

#include "core/common/cancel.hpp"

namespace aleator {

/// Lets another thread watch long work, and stop it. Stopped work throws `Cancelled`.
struct Control {
    Cancel cancel;

    /// On a cache line of their own, since workers write here while they read `cancel`.
    alignas(64) std::atomic<std::uint64_t> done{0};
    std::atomic<std::uint64_t> total{0};
};

}  // namespace aleator
