// One attack: the dice that it needs, as in Warhammer Fantasy's 8th edition.
#pragma once

#include <algorithm>

#include "core/ars/scenario.hpp"

namespace aleator::ars {

/// The least face that succeeds on each D6. A save of `kNoSave` is not rolled.
struct Needs {
    int hit;
    int wound;
    int armour;
    int ward;

    /// That the attack hits, wounds and is not saved.
    constexpr double chance() const { return (7 - hit) * (7 - wound) * (armour - 1) * (ward - 1) / 1296.0; }
};

constexpr int to_hit(int striker_ws, int target_ws) {
    if (striker_ws > target_ws) return 3;
    return target_ws > 2 * striker_ws ? 5 : 4;
}

constexpr Needs needs(const Profile& striker, const Profile& target) {
    return {.hit = to_hit(striker.ws, target.ws),
            .wound = std::clamp(4 + target.t - striker.s, 2, 6),
            .armour = std::clamp(target.save + std::max(0, striker.s - 3), 2, kNoSave),
            .ward = target.ward};
}

}  // namespace aleator::ars
