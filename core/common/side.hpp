// The two sides of a battle. Code indexes by side and is never mirrored.
#pragma once

#include <array>
#include <cstdint>

#include "core/common/names.hpp"

namespace aleator {

enum Side : std::uint8_t { attacker, defender };
constexpr auto names_of(Side /*any*/) { return spelt("attacker", "defender"); }

inline constexpr std::array kSides{attacker, defender};

template <class T>
using BySide = std::array<T, 2>;

constexpr Side enemy_of(Side side) { return side == attacker ? defender : attacker; }

/// A side's victory has that side's number.
enum class Winner : std::uint8_t { attacker, defender, draw };
constexpr auto names_of(Winner /*any*/) { return spelt("attacker", "defender", "draw"); }

constexpr Winner victory_for(Side side) { return static_cast<Winner>(side); }

}  // namespace aleator
