// Dice rolled one at a time.
#pragma once

#include <cstdint>
#include <memory>

#include "core/common/dice/stream.hpp"

namespace aleator {

class Dice {
  public:
    virtual ~Dice() = default;

    /// A face from 1 to `sides`.
    virtual int roll(int sides) = 0;

    int d6() { return roll(6); }
};

/// The dice of one trial of a run.
class TrialDice final : public Dice {
  public:
    TrialDice(std::uint64_t seed, std::uint64_t trial) : stream_(trial_stream(seed, trial)) {}

    int roll(int sides) override { return face(stream_.at(rolled_++), sides); }

  private:
    Stream<std::uint32_t> stream_;
    std::uint64_t rolled_ = 0;
};

/// The GM's dice: Boost.Random's 64-bit Mersenne Twister, with exactly even faces.
std::unique_ptr<Dice> gm_dice(std::uint64_t seed);

}  // namespace aleator
