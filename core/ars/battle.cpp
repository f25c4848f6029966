#include "core/ars/battle.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/ars/referee.hpp"
#include "core/ars/validate.hpp"

namespace aleator::ars {
namespace {

// A campaign compiles a battle for each that it fights, so room for this many is made at once.
constexpr std::size_t kUsualUnits = 6;
constexpr std::size_t kUsualPairings = 8;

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

template <class Visit>
void for_each_profile(const Army& army, Visit visit) {
    for (const Contingent& each : army.troops) visit(each.profile);
    for (const Character& each : army.characters) visit(each.profile);
}

/// Each of the enemy's rules counts once, and not against an army that has it too.
int morale_from_the_enemy(const Scenario& scenario, Side side) {
    std::map<std::string_view, int> changes;
    for_each_profile(scenario.armies[enemy_of(side)], [&](const Profile& profile) {
        const Arms arms(scenario.rules, profile, enemy_of(side), Moment::later);
        for (const NamedSpecial* rule : arms.rules())
            changes[rule->first] = rule->second.enemy_morale.value_or(0);
    });
    for_each_profile(scenario.armies[side], [&](const Profile& profile) {
        for (const std::string& name : profile.special) changes.erase(name);
    });
    int total = 0;
    for (const auto& [name, change] : changes) total += change;
    return total;
}

Force force_of(const Scenario& scenario, Side side) {
    const Army& army = scenario.armies[side];
    const Rules& rules = scenario.rules;
    Force force;
    form_groups(force, army, rules, side);
    force.unbreakable = std::ranges::all_of(army.troops, &Contingent::unbreakable);

    int morale = army.morale + (army.fortified ? 2 : 0) + morale_from_the_enemy(scenario, side);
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

/// A unit that takes part in a phase.
struct Entrant {
    Side side;
    Unit unit;
    Arms arms;
    int initiative;
};

/// They come in the order of their dice. A weapon shoots only if it has at least this many volleys.
std::vector<Entrant> entrants_of(const Battle& battle, Moment moment, int volleys) {
    std::vector<Entrant> entrants;
    entrants.reserve(kUsualUnits);
    const auto enter = [&](Side side, Unit unit) {
        std::optional<Arms> arms = striking_arms(battle, side, unit, moment);
        if (!arms || (moment == Moment::shooting && arms->weapon()->volleys < volleys)) return;
        const int initiative = moment == Moment::shooting ? 0 : arms->initiative();
        const auto slower =
            std::ranges::find_if(entrants, [&](const Entrant& each) { return each.initiative < initiative; });
        entrants.insert(slower, {side, unit, *std::move(arms), initiative});
    };
    for (const Side side : kSides) {
        const Force& force = battle.forces[side];
        if (battle.duel == Duel::champions) {
            enter(side, {true, force.succession.front()});
            continue;
        }
        for (int index = 0; index < force.character_count(); ++index) enter(side, {true, index});
        for (int index = 0; index < force.body_count(); ++index) enter(side, {false, index});
    }
    return entrants;
}

Striker enlist(Battle& battle, const Entrant& entrant, Moment moment) {
    const auto& [side, unit, arms, initiative] = entrant;
    Striker striker{side,
                    unit,
                    initiative,
                    arms.stat(AddedStat::a),
                    moment == Moment::shooting,
                    static_cast<int>(battle.pairings.size())};
    const auto pair_with = [&](const Profile& target, int most_attacks) {
        const Arms defences(battle.rules, target, enemy_of(striker.side), moment);
        battle.pairings.push_back({Attack(battle.rules, entrant.arms, defences), most_attacks});
        striker.is_heavy = striker.is_heavy || battle.pairings.back().attack.is_heavy();
    };
    int most = striker.attacks * (unit.is_character ? 1 : battle.forces[side].bodies[unit.index].groups);
    if (!unit.is_character && !striker.shoots) most += Referee<int>(battle).defence_attacks(side, most, true);
    const Force& enemy = battle.forces[enemy_of(side)];
    for (const Body& body : enemy.bodies) pair_with(body.profile, most);
    if (striker.shoots) return striker;
    const int most_at_one = std::min(most, (unit.is_character ? 1 : battle.rules.contact) * striker.attacks);
    for (const Profile& character : enemy.characters) pair_with(character, most_at_one);
    return striker;
}

void add_phase(Battle& battle, Moment moment, int volleys = 0) {
    std::vector<Step> steps;
    steps.reserve(kUsualUnits);
    for (const Entrant& entrant : entrants_of(battle, moment, volleys)) {
        if (steps.empty() || steps.back().initiative != entrant.initiative)
            steps.push_back({entrant.initiative, {}});
        Step& step = steps.back();
        step.strikers.push_back(enlist(battle, entrant, moment));
        step.two_sided = step.strikers.front().side != entrant.side;
    }
    battle.phases.push_back({moment, std::move(steps)});
}

}  // namespace

std::optional<Arms> striking_arms(const Battle& battle, Side side, Unit unit, Moment moment) {
    const Profile& profile = battle.profile(side, unit);
    if (moment == Moment::shooting) return Arms::for_shots(battle.rules, profile, side);
    return Arms(battle.rules, profile, side, moment);
}

Battle compile(const Scenario& scenario) {
    Battle battle{{}, {}, {}, scenario.rules, scenario.duel, scenario.defence};
    battle.pairings.reserve(kUsualPairings);
    bool first_round_differs = false;
    for (const Side side : kSides) {
        Force& force = battle.forces[side] = force_of(scenario, side);
        force.beaten_at = fewest_wounds_to_beat(battle, side);
        if (scenario.rules.flee == Flee::at_once) {
            for (Body& body : force.bodies) body.last_wound = std::min(body.end_wound, force.beaten_at);
        }
        for_each_profile(scenario.armies[side], [&](const Profile& profile) {
            const Arms at_first(battle.rules, profile, side, Moment::first_round);
            first_round_differs = first_round_differs || at_first.first(&Special::when);
            if (const auto shots = Arms::for_shots(battle.rules, profile, side);
                shots && battle.duel != Duel::champions)
                battle.volleys = std::max(battle.volleys, shots->sum(&Special::volleys));
        });
    }
    for (int left = battle.volleys; left > 0; --left) add_phase(battle, Moment::shooting, left);
    if (first_round_differs) add_phase(battle, Moment::first_round);
    add_phase(battle, Moment::later);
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
