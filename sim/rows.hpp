#pragma once

#include <cstdint>
#include <vector>

#include "sim/system.hpp"

namespace aleator {

/// Every trial's value of every measure. A measure that is not once a trial has an empty column.
struct Rows {
    std::vector<Measure> measures;
    std::vector<std::vector<std::int32_t>> columns;

    Rows(std::vector<Measure> measured, std::uint64_t count) : measures(std::move(measured)) {
        for (const Measure& measure : measures) columns.emplace_back(measure.once_a_trial ? count : 0);
    }

    /// Fills the rows of one batch. Batches do not overlap, so their writers need no lock.
    class Writer final : public Recorder {
      public:
        Writer(Rows& rows, std::uint64_t first_row) : rows_(rows), first_row_(first_row) {}

        bool wants_offsets() const override { return true; }

        void record(int measure, Column offsets, Column codes) override {
            for (std::size_t at = 0; at < codes.size(); ++at) write(measure, offsets[at], codes[at]);
        }

        void record_alike(int measure, Column offsets, std::int32_t code) override {
            for (const std::int32_t offset : offsets) write(measure, offset, code);
        }

      private:
        void write(int index, std::int32_t offset, std::int32_t code) {
            const Measure& measure = rows_.measures[index];
            if (measure.once_a_trial)
                rows_.columns[index][first_row_ + offset] = measure.decode ? measure.decode(code) : code;
        }

        Rows& rows_;
        std::uint64_t first_row_;
    };
};

}  // namespace aleator
