#include "core/ars/battle.hpp"

#include <algorithm>
#include <numeric>

#include "core/ars/referee.hpp"
#include "core/ars/validate.hpp"

namespace aleator::ars {
namespace {

const RankRules& rules_for(const Character& character, const Rules& rules) {
    return rules.ranks[ordinal(character.rank)];
}

void form_groups(Force& force, const Army& army, const Rules& rules, Side side) {
    int retinues = 0;
    for (const Character& character : army.characters) retinues += rules_for(character, rules).retinue;
    const Contingent& main_body = *std::ranges::max_element(army.troops, {}, &Contingent::men);

    int all_groups = 0;
    for (const Contingent& contingent : army.troops) {
        const bool is_main = &contingent == &main_body;
        const int men = contingent.men + (is_main ? retinues : 0);
        const int rounding = is_main ? rules.group_size / 2 : 0;
        const int groups = (men + rounding) / rules.group_size;
        all_groups += groups;
        require_enough_men(side, force.body_count(), contingent.gold, men, rules.group_size - rounding);
        require_few_enough_groups(side, all_groups);

        const int first_wound = force.bodies.empty() ? 0 : force.destroyed_at();
        force.bodies.push_back(
            {contingent.profile, men, groups, first_wound, first_wound + groups * contingent.profile.w});
        force.men += men;
    }
}

Force force_of(const Army& army, const Rules& rules, Side side) {
    Force force;
    form_groups(force, army, rules, side);
    force.unbreakable = std::ranges::all_of(army.troops, &Contingent::unbreakable);

    int morale = army.morale + (army.fortified ? 2 : 0);
    for (const Character& character : army.characters) {
        force.characters.push_back(character.profile);
        morale += rules_for(character, rules).morale;
    }
    force.morale = std::clamp(morale, 1, kBestMorale);
    force.break_point = rules.break_point + rules.break_step * (force.morale - 8);

    for (const bool leaders : {true, false}) {
        for (int index = 0; index < force.character_count(); ++index) {
            const Rank rank = army.characters[index].rank;
            if (leaders == (rank == Rank::leader || rank == Rank::team_leader))
                force.succession.push_back(index);
        }
    }
    return force;
}

/// Losses only grow with wounds, so the morale test becomes one threshold.
int fewest_wounds_to_beat(const Battle& battle, Side side) {
    const Force& force = battle.forces[side];
    if (force.unbreakable) return force.destroyed_at();
    int holds_below = 0;
    int beaten_at = force.destroyed_at();
    while (holds_below < beaten_at) {
        const int wounds = std::midpoint(holds_below, beaten_at);
        if (std::int64_t{100} * men_lost(battle, side, wounds) >=
            std::int64_t{force.break_point} * force.men) {
            beaten_at = wounds;
        } else {
            holds_below = wounds + 1;
        }
    }
    return beaten_at;
}

void enlist(Battle& battle, Step& step, Side side, Unit unit, const Profile& profile, int most_attacks) {
    if (profile.i != step.initiative) return;
    step.strikers.push_back({side, unit, profile, static_cast<int>(battle.pairings.size())});
    const Force& enemy = battle.forces[enemy_of(side)];
    for (const Body& body : enemy.bodies)
        battle.pairings.push_back({needs(profile, body.profile), most_attacks});
    const int most_at_one =
        std::min(most_attacks, (unit.is_character ? 1 : battle.rules.contact) * profile.a);
    for (const Profile& character : enemy.characters)
        battle.pairings.push_back({needs(profile, character), most_at_one});
}

void enlist_side(Battle& battle, Step& step, Side side) {
    const Force& force = battle.forces[side];
    const bool champions_only = battle.duel == Duel::champions;
    for (int index = 0; index < force.character_count(); ++index) {
        if (champions_only && index != force.succession.front()) continue;
        enlist(battle, step, side, {true, index}, force.characters[index], force.characters[index].a);
    }
    if (champions_only) return;
    for (int index = 0; index < force.body_count(); ++index) {
        const Body& body = force.bodies[index];
        const int attacks = body.groups * body.profile.a;
        enlist(battle, step, side, {false, index}, body.profile,
               attacks + Referee<int>(battle).defence_attacks(side, attacks, true));
    }
}

}  // namespace

Battle compile(const Scenario& scenario) {
    Battle battle{{}, {}, {}, scenario.rules, scenario.duel, scenario.defence};
    for (const Side side : kSides) {
        battle.forces[side] = force_of(scenario.armies[side], scenario.rules, side);
        battle.forces[side].beaten_at = fewest_wounds_to_beat(battle, side);
    }
    for (int initiative = kMaxStat; initiative > 0; --initiative) {
        Step step{initiative, {}};
        for (const Side side : kSides) enlist_side(battle, step, side);
        if (step.strikers.empty()) continue;
        step.two_sided = step.strikers.front().side != step.strikers.back().side;
        battle.steps.push_back(std::move(step));
    }
    return battle;
}

int men_lost(const Battle& battle, Side side, int body, int troop_wounds) {
    const Body& troops = battle.forces[side].bodies[body];
    const int removed = Referee<int>(battle).groups_removed(side, body, troop_wounds);
    return removed == troops.groups ? troops.men : removed * battle.rules.group_size;
}

int men_lost(const Battle& battle, Side side, int troop_wounds) {
    int lost = 0;
    for (int body = 0; body < battle.forces[side].body_count(); ++body)
        lost += men_lost(battle, side, body, troop_wounds);
    return lost;
}

}  // namespace aleator::ars
