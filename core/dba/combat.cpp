#include "core/dba/combat.hpp"

#include <algorithm>
#include <numeric>

namespace aleator::dba {
namespace {

bool arises(Occasion occasion, FightKind kind, const Fighter& loser) {
    const bool close = kind == FightKind::close_combat;
    switch (occasion) {
        case Occasion::close_combat:
            return close;
        case Occasion::shooting:
            return !close;
        case Occasion::charging:
            return close && loser.charging;
        case Occasion::any:
            break;
    }
    return true;
}

Outcome look_up(const OutcomeRule& rule, FightKind kind, const Fighter& loser, TroopType winner) {
    const Going elsewhere = loser.bad_going ? Going::good : Going::bad;
    for (const Exception& exception : rule.unless) {
        if (exception.going == elsewhere || !arises(exception.when, kind, loser)) continue;
        if (exception.by.empty() || std::ranges::count(exception.by, winner) > 0) return exception.result;
    }
    return rule.result;
}

int grade_modifier(const GradeRules& values, Grade grade, int lead, bool own_bound) {
    switch (grade) {
        case Grade::superior:
            return lead < 0 ? values.superior : 0;
        case Grade::inferior:
            return lead <= 0 ? values.inferior : 0;
        case Grade::fast:
            return lead < 0 && !own_bound ? values.fast : 0;
        case Grade::ordinary:
            break;
    }
    return 0;
}

}  // namespace

int Rating::sum() const { return std::accumulate(modifiers.begin(), modifiers.end(), factor); }

int rear_support(const Rules& rules, const Fighter& fighter, TroopType enemy) {
    if (!fighter.behind) return 0;
    const Troop& troop = rules.troop(fighter.type);
    if (rules.kin(*fighter.behind) == rules.kin(fighter.type))
        return fighter.bad_going ? 0 : troop.rear_support;
    return rules.troop(enemy).mounted && rules.troop(*fighter.behind).skirmisher ? troop.skirmisher_support
                                                                                 : 0;
}

Rating rate(const Rules& rules, const Fight& fight, int which) {
    const Fighter& fighter = fight.fighters[which];
    const Fighter& other = fight.fighters[1 - which];
    const Troop& troop = rules.troop(fighter.type);
    const Troop& enemy = rules.troop(other.type);
    const ModifierRules& values = rules.modifiers;

    Rating rating;
    const auto apply = [&](Modifier modifier, int value, int times) {
        rating.modifiers[ordinal(modifier)] = value * times;
    };
    const auto apply_if = [&](Modifier modifier, int value, bool holds) {
        apply(modifier, value, holds ? 1 : 0);
    };

    apply_if(Modifier::dismounted, values.dismounted, fighter.dismounted);
    if (fight.kind != FightKind::close_combat) {
        rating.factor = enemy.mounted ? troop.shooting_v_mounted : troop.shooting_v_foot;
        if (which == 0 && fight.kind == FightKind::shooting) return rating;
        apply_if(Modifier::general, values.general, fighter.general);
        apply(Modifier::extra_shooters, values.extra_shooters, fighter.extra_shooters);
        return rating;
    }
    rating.factor = enemy.mounted ? troop.v_mounted : troop.v_foot;
    apply_if(Modifier::general, values.general, fighter.general);
    apply_if(Modifier::uphill, values.uphill, fighter.uphill);
    apply(Modifier::rear_support, rear_support(rules, fighter, other.type), 1);
    apply(Modifier::overlap, values.overlap, fighter.overlaps);
    apply_if(Modifier::bad_going, values.bad_going,
             (troop.hampered && fighter.bad_going) || (troop.mounted && other.bad_going));
    apply_if(Modifier::demoralized, values.demoralized, fighter.demoralized);
    return rating;
}

FightResult judge(const Rules& rules, const Fight& fight, std::array<int, 2> totals) {
    const int lead = totals[0] - totals[1];
    const std::array graded{grade_modifier(rules.grades, fight.fighters[0].grade, lead, fight.mover == 0),
                            grade_modifier(rules.grades, fight.fighters[1].grade, -lead, fight.mover == 1)};
    for (const int i : {0, 1}) totals[i] += graded[i];
    if (totals[0] == totals[1]) return {graded, std::nullopt, false, Outcome::none};
    const int loser = totals[0] < totals[1] ? 0 : 1;
    const bool doubled = 2 * totals[loser] <= totals[1 - loser];
    if (loser == 0 && fight.kind == FightKind::shooting) return {graded, loser, doubled, Outcome::none};

    const Troop& troop = rules.troop(fight.fighters[loser].type);
    return {graded, loser, doubled,
            look_up(doubled ? troop.doubled : troop.beaten, fight.kind, fight.fighters[loser],
                    rules.kin(fight.fighters[1 - loser].type))};
}

int quick_kill_worth(const Rules& rules, const Fight& fight) {
    const auto peril = [&](int loser) {
        const Fighter& fighter = fight.fighters[loser];
        const Outcome outcome = look_up(rules.troop(fighter.type).beaten, fight.kind, fighter,
                                        rules.kin(fight.fighters[1 - loser].type));
        return outcome == Outcome::destroyed ? 3 : 0;
    };
    return peril(1) - peril(0);
}

FightOdds exact_odds(const Rules& rules, const Fight& fight) {
    FightOdds odds{.ratings = {rate(rules, fight, 0), rate(rules, fight, 1)}};
    for (int first = 1; first <= 6; ++first) {
        for (int second = 1; second <= 6; ++second) {
            const FightResult judged =
                judge(rules, fight, {odds.ratings[0].sum() + first, odds.ratings[1].sum() + second});
            if (!judged.loser) {
                ++odds.ties;
                continue;
            }
            ++(judged.doubled ? odds.doubled : odds.beaten)[*judged.loser];
            ++odds.suffers[*judged.loser][ordinal(judged.outcome)];
        }
    }
    return odds;
}

}  // namespace aleator::dba
