#include "sim/ars/cost.hpp"

#include <algorithm>
#include <cmath>

#include "sim/ars/situation.hpp"

namespace aleator::ars {
namespace {

/// The wounds that a side takes in a round from enemies who have this share of their groups left.
double wounds_a_round(const Battle& battle, Side side, double enemy_share) {
    double wounds = 0;
    for (const Step& step : battle.phases.back().steps) {
        for (const Striker& striker : step.strikers) {
            if (striker.side == side) continue;
            const Force& force = battle.forces[side];
            const bool in_duel = battle.duel == Duel::champions;
            // Attacks for each wound, over the whole target.
            double attacks = 0;
            for (int body = 0; body < force.body_count(); ++body) {
                const double share = 1.0 * (force.bodies[body].end_wound - force.bodies[body].first_wound) /
                                     force.destroyed_at();
                attacks += share / battle.pairings[battle.pairing(striker, {false, body})].attack.chance;
            }
            const Pairing& first =
                battle.pairings[battle.pairing(striker, {in_duel, in_duel ? force.succession.front() : 0})];
            if (in_duel) attacks = 1 / first.attack.chance;
            wounds +=
                std::max(1.0, first.most_attacks * (striker.unit.is_character ? 1 : enemy_share)) / attacks;
        }
    }
    return wounds;
}

/// How a battle goes if every die is average.
struct Pace {
    double rounds = 1e300;
    double wounds_a_round = 0;       ///< On both sides, half-way through.
    double last_wounds_a_round = 0;  ///< When both are about to be beaten.
    BySide<double> reach{};          ///< The troop wounds at which a side may yet fight on.
    BySide<int> room{};              ///< The most that a sheet will grow to hold.

    explicit Pace(const Battle& battle) {
        BySide<double> rate{};
        for (const Side side : kSides) {
            const Force& force = battle.forces[side];
            const Force& enemy = battle.forces[enemy_of(side)];
            const double enemy_loss = 1.0 * enemy.beaten_at / enemy.destroyed_at();
            const double wounds = battle.duel == Duel::champions
                                      ? force.characters[force.succession.front()].w
                                      : force.beaten_at;
            rate[side] = ars::wounds_a_round(battle, side, 1 - enemy_loss / 2);
            rounds = std::min(rounds, 1 + wounds / rate[side]);
            wounds_a_round += rate[side];
            last_wounds_a_round += ars::wounds_a_round(battle, side, 1 - enemy_loss);
        }
        if (battle.rules.max_rounds) rounds = std::min<double>(rounds, *battle.rules.max_rounds);
        for (const Side side : kSides) {
            const double likely = rate[side] * rounds;
            const double furthest = 2 * likely + 9 * std::sqrt(likely) + 9;
            const double most = std::min<double>(battle.forces[side].beaten_at, furthest);
            room[side] = static_cast<int>(std::min<double>(battle.forces[side].destroyed_at(),
                                                           battle.from.troop_wounds[side] + 3 * furthest));
            reach[side] = battle.duel == Duel::champions ? 1 : std::max(1.0, most);
        }
    }
};

/// The situations that can hold at the start of a round, not counting fronts.
double situations(const Battle& battle) {
    double count = Referee<int>(battle).has_champions() ? 1.5 : 1;
    for (const Force& force : battle.forces) {
        for (int index = 0; index < force.character_count(); ++index) {
            if (battle.duel != Duel::champions || index == force.succession.front())
                count *= force.characters[index].w + 1;
        }
    }
    return count;
}

/// How many sets of groups slain are remembered when this initiative starts to strike.
double slain_counts(const Battle& battle, const Phase& phase, int initiative) {
    double count = 1;
    for (const Step& step : phase.steps) {
        for (const Striker& striker : step.strikers) {
            // The dead and the duelling slay none.
            if (step.initiative > initiative &&
                troops_strike_below(phase, enemy_of(striker.side), initiative + 1))
                count *= 1 + 0.7 * most_slain(battle, phase, striker);
        }
    }
    return count;
}

/// How many ways one side's blows in a step can fall.
struct Spread {
    double situations = 1;
    double troop_wounds = 1;
    double volleys = 0;
    double attacks = 0;
    double heavy_attacks = 0;

    Spread(const Battle& battle, const Phase& phase, const Step& step, Side side) {
        const Force& enemy = battle.forces[enemy_of(side)];
        bool has_troops = false;
        for (const Striker& striker : step.strikers) {
            if (striker.side != side) continue;
            const Pairing& pairing = battle.pairings[striker.first_pairing];
            const double spread = std::min(0.7 * pairing.most_attacks,
                                           6 + 14 * std::sqrt(pairing.most_attacks * pairing.attack.chance));
            troop_wounds +=
                spread * (pairing.attack.is_heavy() ? 0.7 + 0.6 * pairing.attack.target_wounds : 1);
            heavy_attacks += striker.is_heavy ? pairing.most_attacks : 0;
            attacks += pairing.most_attacks;
            volleys += 1;
            situations *= 1 + 0.7 * most_slain(battle, phase, striker);
            has_troops = has_troops || (!striker.unit.is_character && !striker.shoots);
        }
        troop_wounds =
            std::min(troop_wounds, battle.duel == Duel::champions ? 1 : 1 + 0.7 * enemy.destroyed_at());
        if (!has_troops || battle.rules.contact == 0) return;
        for (const Profile& character : enemy.characters) situations *= 1 + 0.4 * character.w;
    }
};

// The constants are nanoseconds and bytes, fitted to timings of random battles.
ExactCost cost_if_every_round_were(const Phase& phase, const Battle& battle, const Pace& pace) {
    const double wounds = pace.reach[attacker] + pace.reach[defender];
    // Large armies stay near their average path, and pass each state once. Small ones linger.
    const double likely_states =
        pace.reach[attacker] * pace.reach[defender] * std::min(1.0, 25 / std::sqrt(wounds));
    double visits = 1 + (4 * std::sqrt(wounds) + 10) / pace.wounds_a_round +
                    30 / pace.last_wounds_a_round / std::sqrt(likely_states);
    if (battle.rules.max_rounds) visits = std::min<double>(visits, *battle.rules.max_rounds);

    double sheet_bytes = 8;
    double fronts = 1;
    double plan_bytes = 500;
    for (const Side side : kSides) {
        if (battle.duel == Duel::champions) break;
        sheet_bytes *= pace.room[side] + 1;
        plan_bytes += 120.0 * pace.room[side];
        const auto is_reached = [&](const Body& body) { return body.first_wound <= pace.room[side]; };
        fronts *= static_cast<double>(std::ranges::count_if(battle.forces[side].bodies, is_reached));
    }
    sheet_bytes += plan_bytes;

    const double at_rest = situations(battle);
    ExactCost cost{at_rest * likely_states * visits * 20, at_rest * sheet_bytes};
    for (const Step& step : phase.steps) {
        const BySide<Spread> spread{Spread(battle, phase, step, attacker),
                                    Spread(battle, phase, step, defender)};
        const double sheets = at_rest * slain_counts(battle, phase, step.initiative);
        const double ways = spread[attacker].situations * spread[defender].situations;
        const double block =
            spread[attacker].troop_wounds * (4 + 0.25 * spread[defender].troop_wounds / std::sqrt(ways));
        cost.seconds += sheets * likely_states * visits *
                        (10 + ways * (15 + std::min(block, 0.6 * spread[attacker].troop_wounds *
                                                               spread[defender].troop_wounds)));
        cost.bytes += sheets * fronts * sheet_bytes;
        for (const Side side : kSides) {
            // Near the end of a contingent, every number of wounds needs its own law.
            const Spread& blows = spread[side];
            const Force& enemy = battle.forces[enemy_of(side)];
            const double bodies = enemy.body_count();
            const double near_the_last =
                std::max(0.0, pace.reach[enemy_of(side)] + blows.troop_wounds - enemy.destroyed_at());
            const double near_an_end = std::min(pace.reach[enemy_of(side)],
                                                kMaxStat + near_the_last + (bodies - 1) * blows.troop_wounds);
            const double laws = blows.volleys * pace.reach[side] * near_an_end;
            const double spill = bodies > 1 ? blows.attacks * (20 + 0.1 * blows.troop_wounds) : 0;
            cost.seconds +=
                laws *
                (300 + spill + (blows.volleys - 1) * blows.troop_wounds * (20 + 0.1 * blows.troop_wounds));
            cost.seconds +=
                blows.attacks * blows.attacks * std::max(0.0, bodies - 2) * 100;  // Spills of spills.
            const double followed = blows.heavy_attacks * near_an_end * blows.troop_wounds;
            cost.seconds += 10 * followed;
            cost.bytes += 8 * followed + laws * (200 + 8 * blows.troop_wounds) +
                          blows.volleys * pace.reach[side] * 8 * enemy.destroyed_at();
        }
    }
    // A side that takes three times what beats it seldom sees a second round.
    if (pace.rounds < 4.0 / 3) cost.seconds /= at_rest;
    cost.seconds = (cost.seconds + 0.1 * cost.bytes) * 1e-9;
    return cost;
}

}  // namespace

ExactCost exact_cost(const Battle& battle) {
    const Pace pace(battle);
    ExactCost cost = cost_if_every_round_were(battle.phases.back(), battle, pace);
    for (const Phase& phase : std::span(battle.phases).first(battle.phases.size() - 1)) {
        // It is played once, and from few states.
        const ExactCost once = cost_if_every_round_were(phase, battle, pace);
        cost = {cost.seconds + once.seconds / 4, std::max(cost.bytes, once.bytes)};
    }
    return cost;
}

double trial_seconds(const Battle& battle) {
    double nanoseconds_a_round = 2;
    double nanoseconds_spilling = 0;
    for (const Step& step : battle.phases.back().steps) {
        for (const Striker& striker : step.strikers) {
            const Force& enemy = battle.forces[enemy_of(striker.side)];
            const int attacks = battle.pairings[striker.first_pairing].most_attacks;
            const double draws =
                (1 + (attacks >= 128 ? 2 : 0) + attacks / 32768.0) * (striker.is_heavy ? 3 : 1);
            nanoseconds_a_round += 2 * draws * std::sqrt(enemy.body_count()) + enemy.character_count();
            for (int body = 0; body + 1 < enemy.body_count(); ++body) {
                // The number of attacks that spill is found by a walk over its likely values.
                const double wounds = enemy.bodies[body].end_wound - enemy.bodies[body].first_wound;
                const double chance = battle.pairings[striker.first_pairing + body].attack.chance;
                nanoseconds_spilling += 4 * std::min<double>(attacks, 15 * std::sqrt(wounds) / chance);
            }
        }
    }
    return ((Pace(battle).rounds + battle.volleys) * nanoseconds_a_round + nanoseconds_spilling) * 1e-9;
}

}  // namespace aleator::ars
