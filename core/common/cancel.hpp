#pragma once

#include <atomic>
#include <stdexcept>

namespace aleator {

class Cancelled : public std::runtime_error {
  public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// A flag that any thread may raise. Long work calls `check` many times a second.
class Cancel {
  public:
    void request() noexcept { requested_.store(true, std::memory_order_relaxed); }

    void check() const {
        if (requested_.load(std::memory_order_relaxed)) throw Cancelled();
    }

  private:
    std::atomic<bool> requested_{false};
};

}  // namespace aleator
