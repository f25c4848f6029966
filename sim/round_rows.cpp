#include "sim/round_rows.hpp"

#include <algorithm>
#include <numeric>

namespace aleator {
namespace {

constexpr int kWinner = 0;  ///< It is every system's first measure.

/// A code is decoded once if it is met often enough to pay for that.
void decode(const Measure& measure, std::vector<std::int32_t>& codes) {
    const int most = std::ranges::max(codes);
    std::vector<std::int32_t> values(most < std::ssize(codes) ? most + 1 : 0);
    for (int code = 0; code < std::ssize(values); ++code) values[code] = measure.decode(code);
    for (std::int32_t& code : codes) code = values.empty() ? measure.decode(code) : values[code];
}

}  // namespace

RoundRows::RoundRows(std::vector<Measure> measured)
    : measures_(std::move(measured)), columns_{{"trial"}, {"round"}, measures_[kWinner]} {
    std::ranges::copy_if(measures_, std::back_inserter(columns_), &Measure::by_round);
}

RoundRows::Writer::Writer(RoundRows& rows, std::uint64_t first_trial, std::uint64_t count)
    : rows_(rows), first_trial_(first_trial), winners_(count) {
    log_.codes.resize(rows.measures_.size());
}

void RoundRows::Writer::record(int measure, Column offsets, Column codes) {
    if (measure != kWinner) return;
    for (std::size_t at = 0; at < codes.size(); ++at) winners_[offsets[at]] = codes[at];
}

void RoundRows::Writer::record_alike(int measure, Column offsets, std::int32_t code) {
    if (measure != kWinner) return;
    for (const std::int32_t offset : offsets) winners_[offset] = code;
}

void RoundRows::Writer::finish() {
    const std::size_t size = log_.offsets.size();
    if (size == 0) return;
    std::vector<std::int32_t> next_row(winners_.size());
    for (const std::int32_t offset : log_.offsets) ++next_row[offset];
    std::exclusive_scan(next_row.begin(), next_row.end(), next_row.begin(), 0);

    Columns columns(rows_.columns_.size(), std::vector<std::int32_t>(size));
    std::vector<std::int32_t> row_of(size);
    for (std::size_t at = 0; at < size; ++at) {
        const std::int32_t offset = log_.offsets[at];
        const std::int32_t row = row_of[at] = next_row[offset]++;
        columns[0][row] = static_cast<std::int32_t>(first_trial_) + offset;
        columns[1][row] = log_.rounds[at];
        columns[2][row] = winners_[offset];
    }
    auto column = columns.begin() + 3;
    for (std::size_t index = 0; index < rows_.measures_.size(); ++index) {
        const Measure& measure = rows_.measures_[index];
        if (!measure.by_round) continue;
        std::vector<std::int32_t>& codes = log_.codes[index];
        if (measure.decode) decode(measure, codes);
        for (std::size_t at = 0; at < size; ++at) (*column)[row_of[at]] = codes[at];
        ++column;
    }
    const std::scoped_lock lock(rows_.mutex_);
    rows_.batches_[first_trial_] = std::move(columns);
}

}  // namespace aleator
