// The tables, against the rules page and against odds that others have published.
#include "core/dba/combat.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace aleator::dba::combat_test {
namespace {

using enum TroopType;
using enum Outcome;

constexpr std::array kTypes{kn, cv, lh, cm, el, sch, bd, sp, pk, ax, wb, bw, ps, hd, art, wwg};

Fight between(TroopType first, TroopType second, FightKind kind = FightKind::close_combat) {
    Fight fight{kind, {}};
    fight.fighters[0].type = first;
    fight.fighters[1].type = second;
    return fight;
}

FightOdds odds_at(int first, int second) {
    Rules rules = default_rules(Edition::v1_1);
    rules.troop(bd).v_foot = first;
    rules.troop(sp).v_foot = second;
    return exact_odds(rules, between(bd, sp));
}

int percent(int throws) { return (200 * throws + 36) / 72; }

TEST(DbaOdds, WinTieLoseMatchJasonEhlers) {
    const std::array<std::array<int, 3>, 7> published{
        {{15, 6, 15}, {21, 5, 10}, {26, 4, 6}, {30, 3, 3}, {33, 2, 1}, {35, 1, 0}, {36, 0, 0}}};
    for (int lead = 0; lead <= 6; ++lead) {
        const FightOdds odds = odds_at(2 + lead, 2);
        EXPECT_EQ((std::array{odds.beaten[1] + odds.doubled[1], odds.ties, odds.beaten[0] + odds.doubled[0]}),
                  published[lead]);
    }
}

TEST(DbaOdds, FourAgainstTwoMatchesIandrea) {
    const FightOdds odds = odds_at(4, 2);
    EXPECT_EQ((std::array{odds.doubled[1], odds.beaten[1], odds.ties, odds.beaten[0], odds.doubled[0]}),
              (std::array{9, 17, 4, 6, 0}));
}

TEST(DbaOdds, BowsAndKnightsMatchDavidKuijt) {
    const Rules rules = default_rules(Edition::v1_1);
    const FightOdds shot = exact_odds(rules, between(bw, kn, FightKind::shooting));
    EXPECT_EQ(percent(shot.suffers[1][ordinal(destroyed)]), 11);
    EXPECT_EQ(percent(shot.suffers[1][ordinal(recoil)]), 47);
    EXPECT_EQ(shot.suffers[0][ordinal(none)], 10);

    Fight charge = between(kn, bw);
    charge.fighters[0].charging = true;
    const FightOdds odds = exact_odds(rules, charge);
    EXPECT_EQ(percent(odds.suffers[0][ordinal(destroyed)]), 58);
    EXPECT_EQ(percent(odds.suffers[1][ordinal(destroyed)]), 28);
}

TEST(DbaTroops, ProfilesAreThoseOfTheRulesPage) {
    // Against foot and mounted; move in good and bad going; depth.
    const std::array<std::array<int, 5>, 16> page{{{3, 4, 150, 100, 60},
                                                   {3, 3, 200, 100, 60},
                                                   {2, 2, 250, 100, 60},
                                                   {2, 4, 200, 100, 60},
                                                   {4, 5, 150, 100, 80},
                                                   {4, 4, 200, 100, 80},
                                                   {5, 3, 100, 100, 30},
                                                   {4, 4, 100, 100, 30},
                                                   {3, 4, 100, 100, 30},
                                                   {3, 2, 150, 150, 40},
                                                   {3, 2, 100, 100, 30},
                                                   {2, 4, 150, 150, 40},
                                                   {2, 2, 150, 150, 40},
                                                   {2, 2, 100, 100, 60},
                                                   {2, 2, 100, 50, 80},
                                                   {3, 4, 100, 50, 160}}};
    const Rules rules = default_rules(Edition::v1_1);
    for (const TroopType type : kTypes) {
        const Troop& troop = rules.troop(type);
        EXPECT_EQ(
            (std::array{rate(rules, between(type, bd), 0).factor, rate(rules, between(type, cv), 0).factor,
                        troop.move, troop.bad_going_move, troop.depth}),
            page[ordinal(type)]);
    }
    EXPECT_EQ(rate(rules, between(art, bd, FightKind::shooting), 0).factor, 4);
    EXPECT_EQ(rate(rules, between(bw, art, FightKind::shooting), 1).factor, 4);
    EXPECT_EQ(rate(default_rules(Edition::v2_2), between(hd, bd), 0).factor, 3);
    EXPECT_EQ(rate(default_rules(Edition::v2_2), between(hd, kn), 0).factor, 2);
}

/// The outcome table of the rules page, written out a second time as code.
struct Defeat {
    TroopType winner;
    bool bad, shot, charged, later_edition;

    bool by(std::initializer_list<TroopType> types) const { return std::ranges::count(types, winner) > 0; }
    bool in_the_open_by(std::initializer_list<TroopType> types) const { return !bad && by(types); }
    bool by_mounted() const { return by({kn, cv, lh, cm, el, sch}); }
    bool by_artillery() const { return shot && winner == art; }

    bool kills_beaten(TroopType loser) const {
        switch (loser) {
            case kn:
                return by({el, sch, lh}) || (winner == bw && charged && !shot) || bad;
            case el:
                return by({ps, ax, lh}) || by_artillery();
            case sch:
                return true;
            case bd:
                return winner == wb || (later_edition && in_the_open_by({kn, sch}));
            case sp:
            case pk:
                return winner == wb || in_the_open_by({kn, el, lh, sch});
            case ax:
                return in_the_open_by({kn});
            case wb:
                return in_the_open_by({kn, el, sch});
            case bw:
                return by_mounted();
            case ps:
                return in_the_open_by({kn, cv, cm});
            case hd:
                return later_edition ? winner == wb || in_the_open_by({kn, el, sch}) : in_the_open_by({kn});
            case art:
                return !shot;
            case wwg:
                return winner == el || by_artillery();
            default:
                return false;
        }
    }

    Outcome beaten(TroopType loser) const {
        if (kills_beaten(loser)) return destroyed;
        if ((loser == cv || loser == cm || loser == lh) && (winner == sch || bad)) return flee;
        if (loser == lh && by_artillery()) return flee;
        return loser == wwg || (loser == hd && later_edition && !shot) ? none : recoil;
    }

    Outcome doubled(TroopType loser) const {
        if (loser == cv && in_the_open_by({sp, pk, hd})) return flee;
        if (loser == lh && !by_mounted() && !by({bw, ps}) && !by_artillery() && !bad) return flee;
        if (loser == ps && !by({ax, bw, ps}) && !in_the_open_by({kn, cv, cm, lh})) return flee;
        return destroyed;
    }
};

void expect_outcomes(const Rules& rules, TroopType loser, const Defeat& defeat) {
    Fight fight = between(defeat.winner, loser, defeat.shot ? FightKind::shooting : FightKind::close_combat);
    fight.fighters[1].bad_going = defeat.bad;
    fight.fighters[1].charging = defeat.charged;
    SCOPED_TRACE(std::string(name_of(loser)).append(" loses to ").append(name_of(defeat.winner)));
    EXPECT_EQ(judge(rules, fight, {7, 4}).outcome, defeat.beaten(loser));
    EXPECT_EQ(judge(rules, fight, {8, 4}).outcome, defeat.doubled(loser));
}

TEST(DbaOutcomes, EveryPairInEveryCircumstanceUnderBothEditions) {
    for (const Edition edition : {Edition::v1_1, Edition::v2_2}) {
        const Rules rules = default_rules(edition);
        for (const TroopType loser : kTypes) {
            for (const TroopType winner : kTypes) {
                for (int flags = 0; flags < 8; ++flags) {
                    expect_outcomes(rules, loser,
                                    {winner, (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0,
                                     edition == Edition::v2_2});
                }
            }
        }
    }
}

TEST(DbaModifiers, BadGoingHindersMountedAndCloseOrderFoot) {
    const Rules rules = default_rules(Edition::v1_1);
    for (const TroopType type : kTypes) {
        const bool light = type == ax || type == wb || type == bw || type == ps;
        for (const int in_it : {0, 1}) {
            Fight fight = between(type, ax);
            fight.fighters[in_it].bad_going = true;
            const bool hindered = in_it == 0 ? !light : type <= sch;
            EXPECT_EQ(rate(rules, fight, 0).modifiers[ordinal(Modifier::bad_going)], hindered ? -2 : 0);
        }
    }
}

TEST(DbaModifiers, RearSupport) {
    const Rules rules = default_rules(Edition::v1_1);
    const auto support = [&](TroopType type, TroopType behind, TroopType enemy, bool bad_going = false) {
        return rear_support(rules, {.type = type, .bad_going = bad_going, .behind = behind}, enemy);
    };
    EXPECT_EQ(support(pk, pk, bd), 3);
    EXPECT_EQ(support(sp, sp, kn), 1);
    EXPECT_EQ(support(wb, wb, bd), 1);
    EXPECT_EQ(support(bd, bd, bd), 0);
    EXPECT_EQ(support(pk, sp, bd), 0);
    EXPECT_EQ(support(pk, pk, bd, true), 0);
    for (const TroopType type : kTypes) {
        EXPECT_EQ(support(type, ps, cv), type == bd || type == sp || type == ax ? 1 : 0);
        EXPECT_EQ(support(type, ps, bd), 0);
    }
}

TEST(DbaModifiers, ShootingCountsOnlyItsOwn) {
    const Rules rules = default_rules(Edition::v1_1);
    Fight fight = between(bw, kn, FightKind::shooting);
    for (Fighter& fighter : fight.fighters) {
        fighter = {fighter.type, Grade::ordinary, true, true, true, true, true, true, 2, 2, fighter.type};
    }
    EXPECT_EQ(rate(rules, fight, 0).sum(), 4 - 1);          // Dismounted.
    EXPECT_EQ(rate(rules, fight, 1).sum(), 3 - 1 + 1 - 2);  // Also a general, and two extra shooters.
    fight.kind = FightKind::exchange;
    EXPECT_EQ(rate(rules, fight, 0).sum(), 4 - 1 + 1 - 2);
}

}  // namespace
}  // namespace aleator::dba::combat_test
