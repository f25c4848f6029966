#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace aleator::ars {

enum class Ending : std::uint8_t {
    broke,        ///< The loser passed its break point.
    destroyed,    ///< The loser has no group left.
    both_beaten,  ///< A draw.
    duel,         ///< The champions fought for their armies.
    max_rounds,   ///< A draw.
};

inline constexpr std::array<std::string_view, 5> kEndingNames{"broke", "destroyed", "both_beaten", "duel",
                                                              "max_rounds"};

}  // namespace aleator::ars
