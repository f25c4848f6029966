#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#if defined(__x86_64__) || defined(_M_X64)
#define ALEATOR_HAS_AVX2_PATH
#endif

namespace aleator {

/// The instructions that a kernel runs on. Every path gives the same results.
enum class VectorPath : std::uint8_t { portable, avx2 };

constexpr std::string_view name_of(VectorPath path) { return path == VectorPath::avx2 ? "avx2" : "portable"; }

/// The paths that this processor can run, slowest first.
std::vector<VectorPath> vector_paths();

inline VectorPath fastest_vector_path() { return vector_paths().back(); }

}  // namespace aleator
