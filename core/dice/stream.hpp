// Each trial's own random numbers. Lane-generic: `Word` is std::uint32_t, or lanes of it.
#pragma once

#include <array>
#include <cstdint>

#include "core/dice/seed.hpp"
#include "core/lanes/scalar.hpp"

namespace aleator {

/// Blackman and Vigna's xoroshiro64**: 64 bits of state, and nothing wider than a 32-bit lane.
template <class Word>
struct Stream {
    std::array<Word, 2> state;

    Word next() {
        const Word first = state[0];
        const Word mixed = first ^ state[1];
        state[0] = rotate<26>(first) ^ mixed ^ (mixed << 9);
        state[1] = rotate<13>(mixed);
        const Word scrambled = rotate<5>(first * 0x9E3779BBU);
        return scrambled + (scrambled << 2);
    }

    /// Advances only where `drawing` holds, so that no trial's numbers depend on its neighbours' needs.
    template <class Mask>
    Word next(const Mask& drawing) {
        Stream advanced = *this;
        const Word word = advanced.next();
        state[0] = select(drawing, advanced.state[0], state[0]);
        state[1] = select(drawing, advanced.state[1], state[1]);
        return word;
    }

  private:
    template <int Bits>
    static Word rotate(const Word& word) {
        return (word << Bits) | (word >> (32 - Bits));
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
    // The generator never leaves the all-zero state.
    return {{select((low | high) == 0U, Word(1U), low), high}};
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
