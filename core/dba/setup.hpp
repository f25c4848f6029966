// A scenario as plain numbers: the board that both players see, and what each keeps from the other.
#pragma once

#include "core/common/dice/dice.hpp"
#include "core/dba/players/doctrine.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// One `Pits` of the scenario.
struct PitDeal {
    Side owner = defender;
    MarkerSet markers;
    int real = 0;
    MarkerSet fixed;  ///< If the scenario says which are real, no dice are rolled for them.
};

struct Setup {
    Board board;
    std::optional<Side> first;  ///< It is none if a die decides.
    std::vector<PitDeal> pits;
    std::vector<Brief> briefs;
    std::vector<Terrain> rolled_terrain;
};

/// Checks all that must be sound before lists can be deployed.
void check_setting(const Scenario& scenario);
/// Checks and compiles a scenario whose lists have been deployed; see `CompiledScenario`.
void compile(const Scenario& scenario, Setup& setup);
/// Rolls for a scenario's terrain, deploys its lists there, and compiles it for one battle.
void roll_setup(Scenario scenario, Setup& setup, Dice& dice);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
