#include "core/ars/races.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace aleator::ars {
namespace {

// Troops, lord and hero, each as ws s t w i a save ward. The first six are Warhammer Fantasy's, as the BSData
// community records them; the saves are our own choice.
constexpr std::array kRaces{
    Race{"men", {3, 3, 3, 1, 3, 1, 5, 7}, {5, 4, 4, 3, 5, 3, 3, 4}, {5, 4, 4, 2, 5, 3, 3, 7}},
    Race{"bretonnians", {2, 3, 3, 1, 3, 1, 5, 7}, {6, 4, 4, 3, 6, 4, 3, 4}, {5, 4, 4, 2, 5, 3, 4, 7}},
    Race{"dwarfs", {4, 3, 4, 1, 2, 1, 5, 7}, {7, 4, 5, 3, 4, 4, 3, 4}, {6, 4, 5, 2, 3, 3, 3, 7}},
    Race{"high-elves", {4, 3, 3, 1, 5, 1, 5, 7}, {7, 4, 3, 3, 8, 4, 3, 4}, {6, 4, 3, 2, 7, 3, 4, 7}},
    Race{"dark-elves", {4, 3, 3, 1, 5, 1, 5, 7}, {7, 4, 3, 3, 8, 4, 3, 4}, {6, 4, 3, 2, 7, 3, 4, 7}},
    Race{"wood-elves", {4, 3, 3, 1, 5, 1, 7, 7}, {7, 4, 3, 3, 8, 4, 5, 4}, {6, 4, 3, 2, 7, 3, 5, 7}},
    Race{"orcs", {3, 3, 4, 1, 2, 1, 5, 7}, {6, 5, 5, 3, 4, 4, 4, 4}, {5, 4, 5, 2, 3, 3, 5, 7}},
    Race{"goblins", {2, 3, 3, 1, 2, 1, 5, 7}, {5, 4, 4, 3, 4, 4, 4, 4}, {4, 4, 4, 2, 3, 3, 5, 7}},
    Race{"skaven", {3, 3, 3, 1, 4, 1, 5, 7}, {6, 4, 4, 3, 7, 4, 4, 4}, {5, 4, 4, 2, 6, 3, 4, 7}},
    Race{"lizardmen", {3, 4, 4, 1, 1, 2, 4, 7}, {6, 5, 5, 3, 3, 5, 2, 4}, {5, 5, 5, 2, 3, 4, 3, 7}},
    Race{"chaos-warriors", {5, 4, 4, 1, 5, 2, 4, 7}, {8, 5, 5, 3, 7, 5, 3, 4}, {7, 5, 4, 2, 6, 4, 3, 7}},
    Race{"beastmen", {4, 3, 4, 1, 3, 1, 7, 7}, {6, 5, 5, 3, 5, 4, 4, 4}, {5, 4, 5, 2, 4, 3, 4, 7}},
    Race{"ogres", {3, 4, 4, 3, 2, 3, 6, 7}, {6, 5, 5, 5, 4, 5, 4, 4}, {5, 5, 5, 4, 3, 4, 5, 7}},
    Race{"daemons", {5, 4, 3, 1, 4, 1, 6, 5}, {9, 6, 5, 4, 8, 5, 7, 5}, {7, 5, 4, 2, 6, 3, 6, 5}, true},
    Race{"tomb-kings", {2, 3, 3, 1, 2, 1, 6, 7}, {6, 5, 5, 4, 3, 4, 5, 4}, {5, 4, 5, 3, 3, 3, 5, 7}, true},
    Race{
        "vampire-counts", {2, 3, 3, 1, 2, 1, 5, 7}, {7, 5, 5, 3, 7, 5, 4, 4}, {6, 5, 4, 2, 6, 4, 4, 7}, true},
};

constexpr int steps(const Profile& p) { return p.ws + p.s + p.t + p.w + p.i + p.a; }

}  // namespace

std::span<const Race> races() { return kRaces; }

const Race& race(std::string_view name) {
    for (const Race& candidate : kRaces) {
        if (candidate.name == name) return candidate;
    }
    throw std::invalid_argument("there is no built-in race named " + std::string(name));
}

int price(const Profile& profile, bool unbreakable) {
    const int above_men = steps(profile) - steps(kRaces.front().troops);
    return std::max(20, 100 + 20 * above_men + (unbreakable ? 60 : 0));
}

}  // namespace aleator::ars
