// Each trial's own random numbers. Lane-generic: `Word` is std::uint32_t, or lanes of it.
#pragma once

#include <array>
#include <cstdint>

#include "core/common/dice/seed.hpp"
#include "core/common/lanes/scalar.hpp"

namespace aleator {

/// A counter-based generator: each word is a hash of the trial's 64-bit key and of a position. With no state
/// to advance, trials in step can skip words that they do not need. The multipliers are Chris Wellons's
/// `triple32`.
template <class Word>
struct Stream {
    std::array<Word, 2> key;

    Word at(std::uint64_t position) const {
        const std::uint64_t salt = split_mix(position);
        Word mixed = (key[0] ^ static_cast<std::uint32_t>(salt)) * 0xED5AD4BBU;
        mixed = ((mixed ^ (mixed >> 16)) + (key[1] ^ static_cast<std::uint32_t>(salt >> 32))) * 0xAC4C1B51U;
        mixed = (mixed ^ (mixed >> 15)) * 0x31848BABU;
        return mixed ^ (mixed >> 14);
    }
};

/// The stream of the trial whose number has these halves. It is a Feistel permutation keyed by the seed, so
/// no two trials of a run start alike, and neighbouring seeds share nothing.
template <class Word>
Stream<Word> trial_stream(const SeedKeys& keys, Word low, Word high) {
    for (const std::uint32_t key : keys) {
        Word mixed = (low ^ key) * 0x7FEB352DU;
        mixed = (mixed ^ (mixed >> 15)) * 0x846CA68BU;
        const Word next = high ^ mixed ^ (mixed >> 16);
        high = low;
        low = next;
    }
    return {{low, high}};
}

template <std::unsigned_integral Trial>
Stream<std::uint32_t> trial_stream(std::uint64_t seed, Trial trial) {
    return trial_stream(seed_keys(seed), static_cast<std::uint32_t>(trial),
                        static_cast<std::uint32_t>(std::uint64_t{trial} >> 32));
}

/// A die's face, from 1. Each face's chance is within 2^-32 of even.
template <class Word>
auto face(const Word& word, int sides) {
    return as_signed(multiply_high(word, as_unsigned(sides))) + 1;
}

}  // namespace aleator
