#pragma once

#include <cstdint>

#include "core/common/names.hpp"

namespace aleator::ars {

enum class Ending : std::uint8_t {
    broke,        ///< The loser passed its break point.
    destroyed,    ///< The loser has no group left.
    both_beaten,  ///< It is a draw.
    duel,         ///< The champions fought for their armies.
    max_rounds,   ///< It is a draw.
};
constexpr auto names_of(Ending /*any*/) {
    return spelt("broke", "destroyed", "both_beaten", "duel", "max_rounds");
}

}  // namespace aleator::ars
