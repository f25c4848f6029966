// Lanes for AVX2. Include it only where that target is switched on, as ars/kernel_avx2.cpp does.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>

namespace aleator {

struct Avx2 {
    using Signed [[gnu::vector_size(32)]] = std::int32_t;
    using Unsigned [[gnu::vector_size(32)]] = std::uint32_t;

    static constexpr int kRegisters = 4;

    static Signed load(const std::int32_t* from) {
        return Signed(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
    }
    static void store(Signed values, std::int32_t* to) {
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), __m256i(values));
    }

    static bool any(Signed values) { return _mm256_testz_si256(__m256i(values), __m256i(values)) == 0; }
    static unsigned bits(Signed mask) { return _mm256_movemask_ps(__m256(mask)); }

    static Unsigned multiply_high(Unsigned words, std::uint32_t factor) {
        const __m256i factors = _mm256_set1_epi32(static_cast<int>(factor));
        const __m256i even = _mm256_srli_epi64(_mm256_mul_epu32(__m256i(words), factors), 32);
        const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(__m256i(words), 32), factors);
        return Unsigned(_mm256_blend_epi32(even, odd, 0b10101010));
    }

    static Unsigned gather(const std::uint32_t* table, Unsigned at) {
        return Unsigned(_mm256_i32gather_epi32(reinterpret_cast<const int*>(table), __m256i(at), 4));
    }

    static Signed pick_of_eight(const std::int32_t* values, Signed at) {
        return Signed(_mm256_permutevar8x32_epi32(__m256i(load(values)), __m256i(at)));
    }

    /// One shuffle serves both columns: each takes its own end of the register, and later writes cover the
    /// rest.
    static void deal(Signed values, unsigned leaving, std::int32_t* kept, std::int32_t* gone) {
        alignas(32) static constexpr auto kLeaversLast = [] {
            std::array<std::array<std::int32_t, 8>, 256> orders{};
            for (int mask = 0; mask < 256; ++mask) {
                int front = 0;
                int back = 8;
                for (int lane = 0; lane < 8; ++lane)
                    orders[mask][((mask >> lane) & 1) != 0 ? --back : front++] = lane;
            }
            return orders;
        }();
        const auto sorted =
            Signed(_mm256_permutevar8x32_epi32(__m256i(values), __m256i(load(kLeaversLast[leaving].data()))));
        store(sorted, kept);
        store(sorted, gone - 8);
    }
};

}  // namespace aleator
