// The floor for `ford`: making each trial's key and its words, and nothing else.
#include <benchmark/benchmark.h>

#include "core/common/dice/stream.hpp"

namespace {

constexpr int kWords = 11;  // Two a round, for 5.35 rounds, rounded up.
constexpr std::uint32_t kTrials = 4096;

// The compiler vectorises this loop, for the instructions that the kernel would use.
#if defined(__x86_64__) && defined(__linux__)
[[gnu::target_clones("avx2", "default")]]
#endif
std::uint32_t mix_of_all_words(const aleator::SeedKeys& keys, std::uint32_t first) {
    std::uint32_t mix = 0;
    for (std::uint32_t trial = 0; trial < kTrials; ++trial) {
        const auto stream = aleator::trial_stream(keys, first + trial, 0U);
        for (int word = 0; word < kWords; ++word) mix ^= stream.at(word);
    }
    return mix;
}

void random_bits(benchmark::State& state) {
    const aleator::SeedKeys keys = aleator::seed_keys(1);
    for (std::uint32_t first = 0; state.KeepRunningBatch(kTrials); first += kTrials) {
        benchmark::DoNotOptimize(mix_of_all_words(keys, first));
    }
}
BENCHMARK(random_bits);

}  // namespace
