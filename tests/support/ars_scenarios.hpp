// Short ways to state ARS battles, for tests and benchmarks.
#pragma once

#include <string_view>

#include "core/ars/races.hpp"

namespace aleator::ars {

inline Contingent troops(std::string_view name, int men) {
    return {race(name).troops, men, race(name).unbreakable};
}
inline Character leader(std::string_view name) { return {race(name).lord, Rank::leader}; }
inline Character general(std::string_view name) { return {race(name).hero, Rank::general}; }

inline Scenario versus(Army attacking, Army defending, int defence = 0) {
    return {{std::move(attacking), std::move(defending)}, defence};
}

inline Scenario ford(int men = 2000) {
    return versus({{troops("men", men)}}, {{troops("dwarfs", men * 3 / 4)}}, 3);
}

inline Scenario lords() {
    return versus({{troops("men", 1200)}, {leader("men")}}, {{troops("orcs", 1200)}, {general("orcs")}}, 2);
}

/// Every part of the kernel at once: spills, shared steps, several characters, many-wound groups.
inline Scenario alliance() {
    return versus({{troops("goblins", 400), troops("orcs", 1200), troops("ogres", 150)},
                   {leader("orcs"), general("goblins")}},
                  {{troops("dwarfs", 700), troops("men", 1300)}, {general("dwarfs"), leader("men")}}, 4);
}

}  // namespace aleator::ars
