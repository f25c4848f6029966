// A row for each round of each trial.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "sim/system.hpp"

namespace aleator {

/// Its columns are `trial`, counted from the first that was played; `round`; the trial's final `winner`; and
/// each measure that is `by_round`, as it stood when the round ended.
class RoundRows {
  public:
    using Columns = std::vector<std::vector<std::int32_t>>;

    explicit RoundRows(std::vector<Measure> measured);

    const std::vector<Measure>& columns() const { return columns_; }

    /// Each batch's rows are in order, under its first trial.
    const std::map<std::uint64_t, Columns>& batches() const { return batches_; }

    /// Takes the rounds of one batch, in the order that they are played.
    class Writer final : public Recorder {
      public:
        Writer(RoundRows& rows, std::uint64_t first_trial, std::uint64_t count);

        bool wants_offsets() const override { return true; }
        RoundLog* round_log() override { return &log_; }
        void record(int measure, Column offsets, Column codes) override;
        void record_alike(int measure, Column offsets, std::int32_t code) override;

        /// Sorts them by trial, and adds them to the rows.
        void finish();

      private:
        RoundRows& rows_;
        std::uint64_t first_trial_;
        std::vector<std::int32_t> winners_;
        RoundLog log_;
    };

  private:
    std::vector<Measure> measures_;
    std::vector<Measure> columns_;
    std::mutex mutex_;
    std::map<std::uint64_t, Columns> batches_;
};

}  // namespace aleator
