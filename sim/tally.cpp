#include "sim/tally.hpp"

namespace aleator {
namespace {

/// With so few codes, increments would queue up on the same counters. A pass for each code is vectorised.
constexpr int kMostCountedCategories = 5;

void add_by_counting(Histogram& histogram, Recorder::Column codes, int categories) {
    auto uncounted = static_cast<std::int32_t>(codes.size());
    for (int category = 0; category + 1 < categories && uncounted > 0; ++category) {
        std::int32_t count = 0;
#pragma GCC unroll 4
        for (const std::int32_t code : codes) count += code == category ? 1 : 0;
        histogram.add(category, count);
        uncounted -= count;
    }
    histogram.add(categories - 1, uncounted);
}

}  // namespace

void Histogram::cover(std::int32_t code) {
    if (counts_.empty()) first_ = code;
    if (code < first_) {
        counts_.insert(counts_.begin(), first_ - code, 0);
        first_ = code;
    } else if (code - first_ >= std::ssize(counts_)) {
        counts_.resize(code - first_ + 1);
    }
}

void Histogram::add(std::int32_t code, std::uint64_t count) {
    cover(code);
    counts_[code - first_] += count;
}

void Histogram::add_each(Recorder::Column codes) {
    for (auto code = codes.begin(); code != codes.end();) {
        cover(*code);
        // Copies, since the compiler cannot tell that a count is not one of them.
        std::uint64_t* const counts = counts_.data();
        const std::int32_t first = first_;
        const auto size = static_cast<std::uint32_t>(counts_.size());
#pragma GCC unroll 4
        for (; code != codes.end(); ++code) {
            const auto at = static_cast<std::uint32_t>(*code - first);
            if (at >= size) break;
            ++counts[at];
        }
    }
}

std::map<std::int32_t, std::uint64_t> Histogram::counts() const {
    std::map<std::int32_t, std::uint64_t> seen;
    for (int at = 0; at < std::ssize(counts_); ++at) {
        if (counts_[at] > 0) seen.emplace_hint(seen.end(), first_ + at, counts_[at]);
    }
    return seen;
}

Distribution Histogram::distribution(const Measure& measure, std::uint64_t trials) const {
    return Distribution::of(measure, first_, std::vector<double>(counts_.begin(), counts_.end()), trials);
}

Tally::Tally(const std::vector<Measure>& measures) : histograms_(measures.size()) {
    for (const Measure& measure : measures) categories_.push_back(static_cast<int>(measure.labels.size()));
}

void Tally::record(int measure, Column /*offsets*/, Column codes) {
    const int categories = categories_[measure];
    if (categories > 0 && categories <= kMostCountedCategories) {
        add_by_counting(histograms_[measure], codes, categories);
    } else {
        histograms_[measure].add_each(codes);
    }
}

void Tally::record_alike(int measure, Column offsets, std::int32_t code) {
    histograms_[measure].add(code, offsets.size());
}

Tally::Counts Tally::counts() const {
    Counts all;
    for (const Histogram& histogram : histograms_) all.push_back(histogram.counts());
    return all;
}

void Tally::merge(const Counts& other) {
    for (std::size_t at = 0; at < histograms_.size(); ++at) {
        for (const auto& [code, count] : other.at(at)) histograms_[at].add(code, count);
    }
}

std::vector<Distribution> Tally::distributions(const std::vector<Measure>& measures,
                                               std::uint64_t trials) const {
    std::vector<Distribution> found;
    found.reserve(measures.size());
    for (std::size_t at = 0; at < measures.size(); ++at)
        found.push_back(histograms_[at].distribution(measures[at], trials));
    return found;
}

}  // namespace aleator
