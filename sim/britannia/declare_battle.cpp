// What one battle of Britannia offers to other languages.
#include "sim/britannia/battle.hpp"
#include "sim/registry/declare.hpp"

namespace aleator::britannia {

SystemType declare_battle() {
    return Declaration<BattleSystem, BattleScenario>("britannia-battle")
        .constant("MAX_ARMIES", kMaxArmies)
        .constant("MAX_CAVALRY", kMaxCavalry)
        .constant("MAX_ROUNDS", kMaxBattleRounds)
        .constant("USUAL_RULES", BattleRules{})
        .done();
}

}  // namespace aleator::britannia
