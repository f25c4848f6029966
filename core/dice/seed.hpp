#pragma once

#include <array>
#include <cstdint>

namespace aleator {

using SeedKeys = std::array<std::uint32_t, 4>;

/// Spreads a seed over the keys that turn trial numbers into streams, with Steele, Lea and Flood's SplitMix64.
constexpr SeedKeys seed_keys(std::uint64_t seed) {
    SeedKeys keys{};
    for (std::uint32_t& key : keys) {
        seed += 0x9E3779B97F4A7C15U;
        std::uint64_t mixed = (seed ^ (seed >> 30)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
        key = static_cast<std::uint32_t>((mixed ^ (mixed >> 31)) >> 32);
    }
    return keys;
}

}  // namespace aleator
