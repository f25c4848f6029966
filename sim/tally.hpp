// Counts of every measure's codes. They are integers, so tallies merge alike in any order.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "sim/odds.hpp"
#include "sim/system.hpp"

namespace aleator {

/// It holds only the range of codes that has been seen, so its size does not grow with the trials.
class Histogram {
  public:
    void add(std::int32_t code, std::uint64_t count);
    void add_each(Recorder::Column codes);

    Distribution distribution(const Measure& measure, std::uint64_t trials) const;

    /// Each code that has been seen, with its count.
    std::map<std::int32_t, std::uint64_t> counts() const;

  private:
    void cover(std::int32_t code);

    std::int32_t first_ = 0;
    std::vector<std::uint64_t> counts_;
};

class Tally final : public Recorder {
  public:
    explicit Tally(const std::vector<Measure>& measures);

    bool wants_offsets() const override { return false; }
    void record(int measure, Column offsets, Column codes) override;
    void record_alike(int measure, Column offsets, std::int32_t code) override;

    /// A tally as plain values, which can be sent to another machine.
    using Counts = std::vector<std::map<std::int32_t, std::uint64_t>>;

    Counts counts() const;
    void merge(const Counts& other);

    /// For the measures that it was made with.
    std::vector<Distribution> distributions(const std::vector<Measure>& measures, std::uint64_t trials) const;

  private:
    std::vector<Histogram> histograms_;
    std::vector<int> categories_;
};

}  // namespace aleator
