#include "core/common/lanes/vector_path.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace aleator {

std::vector<VectorPath> vector_paths() {
#ifdef ALEATOR_HAS_AVX2_PATH
#ifdef _WIN32
    // The builtin needs a run-time library that clang-cl does not link.
    const bool has_avx2 = IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE) != 0;
    const bool has_avx512 = IsProcessorFeaturePresent(PF_AVX512F_INSTRUCTIONS_AVAILABLE) != 0;
#else
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
    const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
#endif
    if (has_avx2 && has_avx512) return {VectorPath::portable, VectorPath::avx2, VectorPath::avx512};
    if (has_avx2) return {VectorPath::portable, VectorPath::avx2};
#endif
    return {VectorPath::portable};
}

}  // namespace aleator
