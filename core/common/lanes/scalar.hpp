// The vocabulary of lane-generic code, for plain integers.
//
// Code written with these words and the usual operators plays one battle when its numbers are `int`, and
// many in step when they are the `Lanes` of lanes.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <utility>

namespace aleator {

constexpr std::int32_t as_signed(std::uint32_t word) { return static_cast<std::int32_t>(word); }
constexpr std::uint32_t as_unsigned(std::int32_t value) { return static_cast<std::uint32_t>(value); }

/// What comparing two `Int`s gives: a bool, or one for each lane.
template <class Int>
using MaskOf = decltype(std::declval<Int>() > std::declval<Int>());

template <class Int>
using WordOf = decltype(as_unsigned(std::declval<Int>()));

/// Whether a mask holds, or a count is not 0, in any lane.
constexpr bool any(bool mask) { return mask; }
constexpr bool any(int count) { return count != 0; }

template <std::integral T>
constexpr T select(bool mask, T yes, T no) {
    return mask ? yes : no;
}

/// `value` where the mask holds, and 0 elsewhere.
constexpr int where(bool mask, int value) { return mask ? value : 0; }

/// `count`, plus 1 where the mask holds.
constexpr int count_if(bool mask, int count) { return mask ? count + 1 : count; }

constexpr int pick_of_eight(const std::array<std::int32_t, 8>& values, int index) { return values[index]; }

constexpr int min(int a, int b) { return std::min(a, b); }
constexpr int max(int a, int b) { return std::max(a, b); }

/// The upper half of the 64-bit product.
constexpr std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::uint32_t>((std::uint64_t{a} * b) >> 32);
}

constexpr std::uint32_t gather(const std::uint32_t* table, std::uint32_t index) { return table[index]; }

/// `compute` of the operands where the mask holds, and 0 elsewhere: for rare work that has no vector form.
template <class Compute, class... Operands>
constexpr int lane_by_lane(bool mask, Compute compute, Operands... operands) {
    return mask ? compute(operands...) : 0;
}

}  // namespace aleator
