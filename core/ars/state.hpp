// All that changes in a battle. Lane-generic.
#pragma once

#include <array>

#include "core/ars/scenario.hpp"

namespace aleator::ars {

inline constexpr int kNobody = -1;

template <class Int>
struct SideState {
    Int troop_wounds;
    std::array<Int, kMaxCharacters> character_wounds;
    Int duellist;  ///< A character's index, or `kNobody`.

    // These two last for one round.
    Int front;                              ///< A contingent's index.
    std::array<Int, kMaxCharacters> slain;  ///< Groups that each character has removed.
};

template <class Int>
using State = BySide<SideState<Int>>;

}  // namespace aleator::ars
