// The two sides of a battle. Code indexes by side and is never mirrored.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace aleator {

enum Side : std::uint8_t { attacker, defender };

inline constexpr std::array kSides{attacker, defender};

template <class T>
using BySide = std::array<T, 2>;

constexpr Side enemy_of(Side side) { return side == attacker ? defender : attacker; }

/// A side's victory has that side's number.
enum class Winner : std::uint8_t { attacker, defender, draw };

inline constexpr std::array<std::string_view, 3> kWinnerNames{"attacker", "defender", "draw"};

constexpr Winner victory_for(Side side) { return static_cast<Winner>(side); }
constexpr std::string_view name_of(Winner winner) { return kWinnerNames[static_cast<int>(winner)]; }
constexpr std::string_view name_of(Side side) { return name_of(victory_for(side)); }

}  // namespace aleator
