// The built-in races, and what a soldier costs.
#pragma once

#include <span>
#include <string_view>

#include "core/ars/scenario.hpp"

namespace aleator::ars {

struct Race {
    std::string_view name;
    Profile troops;
    Profile lord;
    Profile hero;
    bool unbreakable = false;
};

std::span<const Race> races();

/// Throws std::invalid_argument if no built-in race has this name.
const Race& race(std::string_view name);

/// A soldier's price in hundredths of a gold piece.
int price(const Profile& profile, bool unbreakable);

}  // namespace aleator::ars
