#pragma once

#include <array>
#include <cstdint>

namespace aleator {

/// Output `position` of Steele, Lea and Flood's SplitMix64.
constexpr std::uint64_t split_mix(std::uint64_t position) {
    std::uint64_t mixed = (position + 1) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

/// A seed, spread over the keys that turn trial numbers into streams.
using SeedKeys = std::array<std::uint32_t, 4>;

constexpr SeedKeys seed_keys(std::uint64_t seed) {
    SeedKeys keys{};
    std::uint64_t position = split_mix(seed);
    for (std::uint32_t& key : keys) key = static_cast<std::uint32_t>(split_mix(position++));
    return keys;
}

}  // namespace aleator
