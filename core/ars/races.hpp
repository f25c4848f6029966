// The built-in races, and what a soldier costs.
#pragma once

#include <span>
#include <string_view>

#include "core/ars/scenario.hpp"
#include "core/common/schema.hpp"

namespace aleator::ars {

struct Race {
    std::string_view name;
    Profile troops;
    Profile lord;
    Profile hero;
    bool unbreakable = false;

    Fields fields() {
        return fields_of("name"_key(name), "troops"_key(troops), "lord"_key(lord), "hero"_key(hero),
                         "unbreakable"_key(unbreakable));
    }
};

std::span<const Race> races();

/// Throws std::invalid_argument if no built-in race has this name.
const Race& race(std::string_view name);

/// A soldier's price in hundredths of a gold piece.
int price(const Profile& profile, bool unbreakable);

}  // namespace aleator::ars
