// The vocabulary of lane-generic code, for plain integers.
//
// Code written with these words and the usual operators plays one battle when its numbers are `int`, and
// many in step when they are the `Lanes` of lanes.hpp.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>

namespace aleator {

/// What comparing two `Int`s gives: a bool, or one for each lane.
template <class Int>
using MaskOf = decltype(std::declval<Int>() > std::declval<Int>());

constexpr bool any(bool mask) { return mask; }

template <std::integral T>
constexpr T select(bool mask, T yes, T no) {
    return mask ? yes : no;
}

/// `value` where the mask holds, and 0 elsewhere.
constexpr int where(bool mask, int value) { return mask ? value : 0; }

constexpr int min(int a, int b) { return std::min(a, b); }
constexpr int max(int a, int b) { return std::max(a, b); }

constexpr std::int32_t as_signed(std::uint32_t word) { return static_cast<std::int32_t>(word); }
constexpr std::uint32_t as_unsigned(std::int32_t value) { return static_cast<std::uint32_t>(value); }

/// The upper half of the 64-bit product.
constexpr std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::uint32_t>((std::uint64_t{a} * b) >> 32);
}

constexpr std::uint32_t gather(const std::uint32_t* table, std::uint32_t index) { return table[index]; }

/// Calls `visit` with each argument's value in every lane where the mask holds.
template <class Visit, class... Values>
constexpr void for_each_lane(bool mask, Visit&& visit, Values&... values) {
    if (mask) std::forward<Visit>(visit)(values...);
}

}  // namespace aleator
