#pragma once

#include <cstdint>
#include <vector>

#include "core/common/names.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#define ALEATOR_HAS_AVX2_PATH
#endif

namespace aleator {

/// The instructions that a kernel runs on. Every path gives the same results.
enum class VectorPath : std::uint8_t { portable, avx2, avx512 };
constexpr auto names_of(VectorPath /*any*/) { return spelt("portable", "avx2", "avx512"); }

/// The paths that this processor can run, slowest first.
std::vector<VectorPath> vector_paths();

inline VectorPath fastest_vector_path() { return vector_paths().back(); }

}  // namespace aleator
