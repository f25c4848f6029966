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

/// Each effect turns up in about one rule of four.
inline Special random_special(Dice& dice) {
    const auto sometimes = [&](auto& effect, const auto& value) {
        if (dice.roll(4) == 1) effect = value;
    };
    const auto either = [&]<class Enum>(Enum /*any*/) { return static_cast<Enum>(dice.roll(2) - 1); };
    Special rule;
    sometimes(rule.side, either(Side{}));
    sometimes(rule.modify.hit, dice.roll(5) - 3);
    sometimes(rule.modify.wound, dice.roll(5) - 3);
    for (auto& reroll : rule.reroll) sometimes(reroll, either(Reroll{}));
    sometimes(rule.six_to_hit, dice.d6() > 2 ? SixToHit::extra_hit : SixToHit::wounds);
    sometimes(rule.six_to_wound, either(SixToWound{}));
    sometimes(rule.pierce, dice.roll(2));
    sometimes(rule.damage, dice.d6() > 4 ? Damage(1 + dice.roll(2)) : Damage(either(DamageDie{})));
    sometimes(rule.ward, 3 + dice.roll(3));
    sometimes(rule.ignores, std::vector<std::string>{"regeneration", "own-1"});
    sometimes(rule.volleys, dice.roll(3));
    if (rule.volleys) {
        sometimes(rule.hit, 1 + dice.roll(5));
        sometimes(rule.s, dice.d6());
        return rule;
    }
    for (auto& added : rule.add) sometimes(added, dice.roll(4) - 2);
    sometimes(rule.strikes, either(Strikes{}));
    sometimes(rule.when, When::first_round);
    if (!rule.when) sometimes(rule.enemy_morale, dice.roll(9) - 6);
    return rule;
}

/// It adds special rules, both built in and made up, and draws a dice rule and a flee rule.
inline Scenario with_random_options(Scenario scenario, std::uint64_t seed) {
    TrialDice dice(seed, 1);
    Rules& rules = scenario.rules;
    rules.combat = dice.d6() > 2 ? Combat::warhammer : static_cast<Combat>(dice.roll(2));
    rules.kill = 1 + dice.roll(5);
    rules.flee = static_cast<Flee>(dice.roll(2) - 1);
    for (const char* name : {"own-1", "own-2", "own-3", "own-4"})
        rules.specials.emplace_back(name, random_special(dice));
    const auto equip = [&](Profile& profile) {
        bool is_armed = false;
        if (dice.d6() > 4) profile.w = dice.roll(3);
        for (int count = dice.roll(4) - 1; count > 0; --count) {
            const Named<Special>& among = dice.d6() > 2 ? rules.specials : built_in_specials();
            const auto& [name, rule] = among[dice.roll(static_cast<int>(among.size())) - 1];
            if (!rule.volleys || !std::exchange(is_armed, true)) profile.special.push_back(name);
        }
    };
    for (Army& army : scenario.armies) {
        for (Contingent& each : army.troops) equip(each.profile);
        for (Character& each : army.characters) equip(each.profile);
    }
    return scenario;
}

}  // namespace aleator::ars
