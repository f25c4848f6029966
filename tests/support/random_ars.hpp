// Seeded random ARS scenarios that use every rule.
#pragma once

#include "core/ars/races.hpp"
#include "core/common/dice/dice.hpp"

namespace aleator::ars {

struct Sizes {
    int men = 300;  ///< The most in a contingent.
    int contingents = 3;
    int characters = 2;
};

inline Army random_army(Dice& dice, Sizes most) {
    const auto any_race = [&]() -> const Race& {
        return races()[dice.roll(static_cast<int>(races().size())) - 1];
    };
    const auto varied = [&](Profile profile) {
        if (dice.d6() > 4) profile.i = dice.roll(4);
        if (dice.d6() > 5) profile.w = dice.roll(3);
        if (dice.d6() > 5) profile.ward = 3 + dice.roll(4);
        return profile;
    };
    Army army;
    for (int count = dice.roll(most.contingents); count > 0; --count) {
        const Race& race = any_race();
        army.troops.push_back({varied(race.troops), 49 + dice.roll(most.men - 49), race.unbreakable});
    }
    for (int count = dice.roll(most.characters + 1) - 1; count > 0; --count) {
        army.characters.push_back({varied(any_race().hero), static_cast<Rank>(dice.roll(4) - 1)});
    }
    army.morale = dice.roll(12);
    army.fortified = dice.d6() == 6;
    return army;
}

inline Scenario random_scenario(std::uint64_t seed, Sizes most = {}) {
    TrialDice dice(seed, 0);
    Scenario scenario{{random_army(dice, most), random_army(dice, most)}, dice.d6() - 1};
    if (!scenario.armies[attacker].characters.empty() && !scenario.armies[defender].characters.empty()) {
        scenario.duel = std::array{Duel::chance, Duel::chance, Duel::agreed, Duel::agreed,
                                   Duel::champions}[dice.roll(5) - 1];
    }
    scenario.rules.contact = dice.roll(5) - 1;
    scenario.rules.meeting_die = 1 + dice.roll(9);
    scenario.rules.defence_mode = static_cast<DefenceMode>(dice.roll(2) - 1);
    if (dice.d6() == 6) scenario.rules.max_rounds = dice.d6();
    for (RankRules& rank : scenario.rules.ranks) rank.retinue /= 4;
    return scenario;
}

}  // namespace aleator::ars
