#include "core/lanes/vector_path.hpp"

namespace aleator {

std::vector<VectorPath> vector_paths() {
#ifdef ALEATOR_HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
        return {VectorPath::portable, VectorPath::avx2};
    }
#endif
    return {VectorPath::portable};
}

}  // namespace aleator
