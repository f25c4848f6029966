// The kernel's loop, compiled for AVX2.
//
// A compiler flag for the whole file would also give AVX2 to the inline functions that it shares with other
// files, and the linker might keep those copies. So every shared header comes first, and only the
// lane-generic templates see the target.
#include "core/common/lanes/vector_path.hpp"

#ifdef ALEATOR_HAS_AVX2_PATH

#include <immintrin.h>

#include <cstring>
#include <optional>
#include <type_traits>

#include "core/ars/ending.hpp"
#include "core/ars/kernel.hpp"
#include "core/common/dice/binomial.hpp"
#include "core/common/dice/seed.hpp"
#include "core/common/lanes/scalar.hpp"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,popcnt")
#endif

#include "core/ars/cohort.hpp"
#include "core/common/lanes/avx2.hpp"

template void aleator::ars::play_cohort<aleator::Avx2>(const Kernel::Job& job);

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

void aleator::ars::play_with_avx2(const Kernel::Job& job) { play_cohort<Avx2>(job); }

#endif
