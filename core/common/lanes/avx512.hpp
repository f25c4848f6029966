// Lanes for AVX-512. Include it only where that target is switched on, as ars/kernel_avx512.cpp does.
#pragma once

#include <immintrin.h>

#include <cstdint>

namespace aleator {

struct Avx512 {
    using Signed [[gnu::vector_size(64)]] = std::int32_t;
    using Unsigned [[gnu::vector_size(64)]] = std::uint32_t;

    static constexpr int kRegisters = 4;

    static Signed load(const std::int32_t* from) { return Signed(_mm512_loadu_si512(from)); }
    static void store(Signed values, std::int32_t* to) { _mm512_storeu_si512(to, __m512i(values)); }

    static bool any(Signed values) { return _mm512_test_epi32_mask(__m512i(values), __m512i(values)) != 0; }
    static unsigned bits(Signed mask) { return _mm512_movepi32_mask(__m512i(mask)); }

    static Unsigned multiply_high(Unsigned words, std::uint32_t factor) {
        const __m512i factors = _mm512_set1_epi32(static_cast<int>(factor));
        const __m512i even = _mm512_maskz_mul_epu32(0xFF, __m512i(words), factors);
        const __m512i odd =
            _mm512_maskz_mul_epu32(0xFF, _mm512_maskz_srli_epi64(0xFF, __m512i(words), 32), factors);
        return Unsigned(_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_DDBB));
    }

    static Unsigned gather(const std::uint32_t* table, Unsigned at) {
        return Unsigned(_mm512_mask_i32gather_epi32(__m512i{}, kAll, __m512i(at), table, 4));
    }

    static Signed pick_of_eight(const std::int32_t* values, Signed at) {
        return shuffled(Signed(_mm512_maskz_loadu_epi32(0xFF, values)), at);
    }

    /// One shuffle serves both columns, as in avx2.hpp. Compressing straight to memory is far slower on AMD's
    /// processors.
    static void deal(Signed values, unsigned leaving, std::int32_t* kept, std::int32_t* gone) {
        const Signed lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        const auto packed = [&](unsigned chosen) {
            return Signed(_mm512_maskz_compress_epi32(static_cast<__mmask16>(chosen), __m512i(lanes)));
        };
        const Signed sorted = shuffled(values, packed(~leaving) | shuffled(packed(leaving), 15 - lanes));
        store(sorted, kept);
        store(sorted, gone - 16);
    }

  private:
    /// The forms of an instruction that take no mask make GCC 12 warn, and with this one they compile alike.
    static constexpr __mmask16 kAll = 0xFFFF;

    static Signed shuffled(Signed values, Signed at) {
        return Signed(_mm512_maskz_permutexvar_epi32(kAll, __m512i(at), __m512i(values)));
    }
};

}  // namespace aleator
