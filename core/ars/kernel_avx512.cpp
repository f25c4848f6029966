// The kernel's loop, compiled for AVX-512.
//
// A compiler flag for the whole file would also give AVX-512 to the inline functions that it shares with
// other files, and the linker might keep those copies. So every shared header comes first, and only the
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
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512dq,popcnt")
#endif

#include "core/ars/cohort.hpp"
#include "core/common/lanes/avx512.hpp"

template void aleator::ars::play_cohort<aleator::Avx512>(const Kernel::Job& job);

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

void aleator::ars::play_with_avx512(const Kernel::Job& job) { play_cohort<Avx512>(job); }

#endif
