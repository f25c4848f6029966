// Each rule of docs/rules/four-emperors.md. The expected values are the source's, or the rulings'.
#include "core/dba/lists.hpp"
#include "tests/core/campaigns/emperors/table.hpp"

namespace aleator::emperors {
namespace {

// Armies.

TEST_F(Emperors, TheSourcesExampleHasFourMoralePointsAndCosts318) {
    const Troops example = troops({{16, bd_o}, {16, ax_s}, {4, cv_o}, {2, lh_o}});
    EXPECT_EQ(morale_of(example), 4);
    EXPECT_EQ(setup.points_with_generals(example), 318);
    EXPECT_FALSE(check_list(setup, Station::governor, example));
}

TEST_F(Emperors, ListsKeepToTheirLimits) {
    const auto fault_of = [&](Station station, std::initializer_list<std::pair<int, Troop>> list) {
        return check_list(setup, station, troops(list)).fault;
    };
    using enum Station;
    EXPECT_EQ(fault_of(governor, {{24, bd_o}, {49, ps_o}}), Fault::none);  // 168 + 98 + 84
    EXPECT_EQ(fault_of(governor, {{24, bd_o}, {48, ps_o}, {1, bw_i}}), Fault::too_many_points);
    EXPECT_EQ(fault_of(garrison, {{24, bd_o}, {24, ps_o}}), Fault::none);
    EXPECT_EQ(fault_of(garrison, {{24, bd_o}, {23, ps_o}, {1, bw_i}}), Fault::too_many_points);
    EXPECT_EQ(fault_of(governor, {{24, bd_o}, {1, bd_i}}), Fault::too_many_legions);
    EXPECT_EQ(fault_of(emperor, {{8, bd_o}, {24, bd_i}}), Fault::none);
    EXPECT_EQ(fault_of(emperor, {{8, bd_o}, {25, bd_i}}), Fault::too_many_legions);
    EXPECT_EQ(fault_of(emperor, {{9, bd_o}, {16, bd_i}}), Fault::too_many_ordinary);
    EXPECT_EQ(fault_of(emperor, {{8, bd_o}, {15, bd_i}}), Fault::too_few_inferior);
    EXPECT_EQ(fault_of(militia, {{24, bd_i}, {8, ax_s}}), Fault::none);
    EXPECT_EQ(fault_of(militia, {{25, bd_i}, {8, ax_s}}), Fault::too_many_legions);
    EXPECT_EQ(fault_of(militia, {{1, bd_o}, {8, ax_s}}), Fault::only_inferior);
    EXPECT_EQ(fault_of(governor, {{3, bd_o}, {3, ax_s}, {2, cv_o}}), Fault::none);
    EXPECT_EQ(fault_of(governor, {{7, bd_o}, {16, bd_i}, {8, ax_o}}), Fault::no_morale);
    EXPECT_EQ(fault_of(governor, {{8, bd_o}, {1, cv_i}}), Fault::not_on_the_list);
    setup.rules.emperor_restriction = false;
    EXPECT_EQ(fault_of(emperor, {{32, bd_o}}), Fault::none);
}

TEST_F(Emperors, EachPointLostDowngradesEightElementsOfThePlayersChoice) {
    march(galba, cisalpina, narbonensis);
    EXPECT_EQ(player(galba).army.morale, 4);
    ASSERT_TRUE(asks(Ask::downgrade, galba));
    EXPECT_EQ(fault({.brigade = {7, 0, 0}}), Fault::not_a_brigade);
    EXPECT_EQ(fault({.brigade = {3, 0, 5}}), Fault::lacks_troops);
    play({.brigade = {3, 4, 1}});
    EXPECT_EQ(player(galba).army.fielded(),
              troops({{21, bd_o}, {3, bd_i}, {9, ax_s}, {4, ax_o}, {3, cv_o}, {1, cv_i}}));
}

TEST_F(Emperors, AnArmyWithNoMoraleKillsItsCommander) {
    eliminate(galba, narbonensis, cisalpina);
    EXPECT_EQ(player(galba).role, Role::king);
    EXPECT_EQ(player(galba).area, kNowhere);
}

TEST_F(Emperors, BarbarianArmiesKeepTheirSharesAt300Points) {
    for (const dba::ArmyList& host : setup.hosts) {
        EXPECT_LE(dba::army_points(host, setup.table), 300);
        EXPECT_GT(dba::army_points(host, setup.table), 295);  // Each has some element of 5 AP or less.
    }
    const dba::ArmyList& parthians = setup.hosts[4];  // 3 Kn, 8 LH, 1 Ps
    int size = 0;
    for (const dba::Troops& entry : parthians) size += entry.count;
    EXPECT_NEAR(parthians[1].count, size * 8.0 / 12, 1.5);
}

// Declarations.

TEST_F(Emperors, TheFirstToDeclareIsTheOnlyUsurperAndTheRestTakeSides) {
    ASSERT_TRUE(asks(Ask::rebellion, vindex));
    play({});
    play({.rebels = true});
    EXPECT_EQ(state.usurper, galba);
    for (const int seat : {vindex, vitellius, vespasian}) {
        ASSERT_TRUE(asks(Ask::allegiance, seat));
        play({.rebels = seat == vitellius});
    }
    EXPECT_TRUE(asks(Ask::move, vindex));
    end_turn();
    EXPECT_TRUE(asks(Ask::move, vindex));
    EXPECT_TRUE(state.are_enemies(vitellius, nero));
    EXPECT_FALSE(state.are_enemies(vitellius, galba));
}

TEST_F(Emperors, WithNoUsurperThereAreNoSides) {
    for (int asked = 0; asked < 4; ++asked) play({});
    EXPECT_TRUE(asks(Ask::move, vindex));
    player(galba).area = aquitania;
    EXPECT_EQ(fault({.to = aquitania}), Fault::friend_there);
}

TEST_F(Emperors, LaterTurnsHaveARandomOrderWithTheEmperorLast) {
    EXPECT_EQ(state.order, (std::vector<int>{vindex, galba, vitellius, vespasian, nero}));
    dice.faces = {4, 2, 2};
    end_turn();
    EXPECT_EQ(state.order, (std::vector<int>{vespasian, galba, vitellius, vindex, nero}));
    EXPECT_TRUE(asks(Ask::rebellion, vespasian));
}

// Moves.

TEST_F(Emperors, AMoveIsOneAreaByLandOrSeaAndIsFree) {
    until(Ask::move, galba);
    EXPECT_EQ(fault({.to = cisalpina}), Fault::not_adjacent);
    EXPECT_EQ(fault({.to = narbonensis}), Fault::none);
    EXPECT_EQ(fault({.to = lugdunensis, .via = aquitania}), Fault::friend_there);
    EXPECT_EQ(fault({.to = tarraconensis, .via = aquitania}), Fault::back_to_start);
    play({.to = sardinia});
    EXPECT_EQ(player(galba).area, sardinia);
    EXPECT_EQ(player(galba).army.morale, 5);
}

TEST_F(Emperors, AForcedMarchStopsAtAnEnemyAndCannotPassAFriend) {
    player(vindex).area = narbonensis;
    player(vitellius).area = aquitania;
    usurp(galba);
    answer(Ask::allegiance, vitellius, {.rebels = true});
    until(Ask::move, galba);
    EXPECT_EQ(fault({.to = lugdunensis, .via = aquitania}), Fault::friend_there);
    play({.to = cisalpina, .via = narbonensis});
    EXPECT_EQ(player(galba).area, narbonensis);
    EXPECT_EQ(player(galba).army.morale, 4);
    until(Ask::move, vitellius);
    EXPECT_EQ(fault({.to = narbonensis}), Fault::friend_there);
}

TEST_F(Emperors, WinterClosesTheSeaAndCostsMorale) {
    end_turn();
    until(Ask::move, galba);
    EXPECT_EQ(fault({.to = sardinia}), Fault::sea_in_winter);
    EXPECT_EQ(fault({.to = cisalpina, .via = narbonensis}), Fault::forced_in_winter);
    play({.to = narbonensis});
    end_turn();
    EXPECT_EQ(player(galba).army.morale, 4);
    EXPECT_EQ(player(vitellius).army.morale, 5);
}

TEST_F(Emperors, AWithdrawalCostsAPointAndNeedsAFour) {
    player(nero).area = narbonensis;
    usurp(galba);
    march(galba, narbonensis);
    until(Ask::withdrawal, nero);
    EXPECT_EQ(fault({.to = tarraconensis}), Fault::enemy_came_from);
    EXPECT_EQ(fault({.to = lugdunensis}), Fault::occupied);
    EXPECT_EQ(fault({.to = italia}), Fault::not_by_land);
    const State before = state;
    for (int die = 1; die <= 6; ++die) {
        state = before;
        dice.faces = {die};
        play({.to = cisalpina});
        EXPECT_EQ(player(nero).army.morale, 2);
        EXPECT_EQ(player(nero).area, die >= 4 ? cisalpina : narbonensis);
        play({.brigade = {0, 8, 0}});
        EXPECT_EQ(asks(Ask::battle, galba), die < 4);
    }
}

TEST_F(Emperors, AnArmyThatHasHadItsMoveMustFight) {
    player(galba).area = cisalpina;
    usurp(galba);
    march(nero, cisalpina);
    EXPECT_TRUE(asks(Ask::battle, nero));
}

TEST_F(Emperors, IfBothEnteredTheHigherDieInvades) {
    usurp(galba);
    march(galba, narbonensis);
    until(Ask::move, nero);
    const State before = state;
    dice.faces = {3, 3, 5, 2};
    play({.to = narbonensis});
    EXPECT_TRUE(asks(Ask::battle, galba));
    state = before;
    dice.faces = {2, 5};
    play({.to = narbonensis});
    EXPECT_TRUE(asks(Ask::battle, nero));
}

// Battles.

TEST_F(Emperors, AMajorVictoryEliminatesAndRestoresOnePoint) {
    set_morale(nero, 1);
    march_on_rome();
    answer(Ask::battle, galba, major(defender));
    EXPECT_EQ(player(galba).role, Role::king);
    EXPECT_EQ(player(nero).army.morale, 2);
    ASSERT_TRUE(asks(Ask::restoration, nero));
    EXPECT_EQ(fault({.brigade = {8, 0, 0}}), Fault::lacks_troops);
    play({.brigade = {0, 8, 0}});
    EXPECT_EQ(player(nero).army.lowered, (Veterans{0, 5, 3}));
}

TEST_F(Emperors, MoraleNeverPassesItsStartAndADeadUsurpersPartyDissolves) {
    march_on_rome();
    player(vindex).is_rebel = true;
    answer(Ask::battle, galba, major(defender));
    EXPECT_EQ(player(nero).army.morale, 3);
    EXPECT_EQ(player(nero).army.fielded(), kEmperors);
    EXPECT_TRUE(asks(Ask::rebellion, vindex));
    EXPECT_FALSE(player(vindex).is_rebel);
}

TEST_F(Emperors, AMinorDefeatCostsAPointAndARetreat) {
    player(nero).area = narbonensis;
    usurp(galba);
    march(galba, narbonensis);
    // Both armies broke.
    answer(Ask::battle, galba, {.result = {{true, true}, 13}});
    ASSERT_TRUE(asks(Ask::retreat, nero));
    EXPECT_EQ(fault({}), Fault::not_by_land);
    EXPECT_EQ(fault({.to = tarraconensis}), Fault::enemy_came_from);
    EXPECT_EQ(fault({.to = lugdunensis}), Fault::occupied);
    play({.to = aquitania});
    EXPECT_EQ(player(nero).area, aquitania);
    EXPECT_EQ(player(nero).army.morale, 2);
    EXPECT_EQ(player(galba).army.fielded(), kGovernors);
}

TEST_F(Emperors, ABeatenInvaderMayGoBackUnlessTheWayIsBlocked) {
    march_on_rome();
    until(Ask::battle, galba);
    const State before = state;
    play(minor(defender));
    EXPECT_EQ(fault({.to = cisalpina}), Fault::none);
    state = before;
    player(vindex).area = cisalpina;
    play(minor(defender));
    EXPECT_EQ(player(galba).role, Role::king);
}

TEST_F(Emperors, AnEmperorWhoLosesItalyDiesThoughTheWayOutIsOpen) {
    player(galba).area = sardinia;
    usurp(galba);
    march(galba, italia);
    answer(Ask::battle, galba, minor(attacker));
    EXPECT_EQ(player(nero).role, Role::king);
    EXPECT_EQ(state.emperor, galba);
}

TEST_F(Emperors, AnEmperorWhoFailsToRetakeItalyOnlyRetreats) {
    player(galba).area = italia;
    player(nero).area = cisalpina;
    usurp(galba);
    march(nero, italia);
    play(minor(defender));
    EXPECT_TRUE(asks(Ask::retreat, nero));
}

// The throne.

TEST_F(Emperors, ANewEmperorChangesHisListAndKeepsHisLosses) {
    set_morale(galba, 4);
    march_on_rome();
    answer(Ask::battle, galba, minor(attacker));
    ASSERT_TRUE(asks(Ask::list, galba));
    EXPECT_EQ(fault({.list = kGovernors}), Fault::too_few_inferior);
    play({.list = kEmperors});
    EXPECT_EQ(player(galba).army.morale, 2);
    EXPECT_TRUE(asks(Ask::downgrade, galba));
    end_turn();
    EXPECT_EQ(state.order.back(), galba);
    EXPECT_TRUE(asks(Ask::rebellion, vindex));
}

TEST_F(Emperors, VindexTakesAnEmperorsListButNoOrdinaryBladesAndNoMoreMorale) {
    set_first_list(state, vindex, troops({{24, bd_i}, {16, ax_s}}));
    player(vindex).area = cisalpina;
    usurp(vindex);
    march(vindex, italia);
    answer(Ask::battle, vindex, major(attacker));
    EXPECT_EQ(check_action(setup, state, pending(state), {.list = kEmperors}).fault, Fault::only_inferior);
    play({.list = troops({{16, bd_i}, {32, ax_s}})});
    EXPECT_EQ(player(vindex).army.morale, 2);
}

TEST_F(Emperors, OthoReplacesGalbaOneTurnAfterHeTakesTheThrone) {
    march_on_rome();
    answer(Ask::battle, galba, major(attacker));
    end_turn();
    EXPECT_FALSE(player(galba).is_replaced);
    end_turn();
    EXPECT_TRUE(player(galba).is_replaced);
}

TEST_F(Emperors, TheUsurperInheritsWhoeverKillsTheEmperorAndIfHeIsDeadTheKillerDoes) {
    player(vitellius).area = cisalpina;
    player(vindex).area = aquitania;
    usurp(galba);
    answer(Ask::allegiance, vitellius, {.rebels = true});
    march(vindex, tarraconensis);
    march(vitellius, italia);
    until(Ask::battle, vindex);
    const State before = state;
    for (const Side winner : kSides) {
        state = before;
        play(major(winner));
        play(major(attacker));
        EXPECT_EQ(state.emperor, winner == defender ? galba : vitellius);
    }
}

TEST_F(Emperors, WithNoUsurperTheThroneGoesToTheArmyNearestRome) {
    player(vespasian).area = sicilia;
    eliminate(nero, cisalpina, raetia);
    EXPECT_TRUE(asks(Ask::list, vespasian));
}

// The frontier.

TEST_F(Emperors, TheEliminatedAlternateAndTheLastArmyNeverMutinies) {
    eliminate(vindex, belgica, germania_superior);
    eliminate(galba, narbonensis, cisalpina);
    eliminate(vitellius, belgica, germania_superior);
    EXPECT_EQ(state.count(Role::king), 2);
    EXPECT_EQ(player(galba).role, Role::garrison);
    eliminate(vespasian, syria, galatia);
    eliminate(nero, cisalpina, raetia);
    EXPECT_EQ(state.phase, Phase::over);
    EXPECT_EQ(state.turn, 1);
    EXPECT_EQ(winners(state), only(nero));
}

TEST_F(Emperors, KingsRaidInSpringAndAutumnAndTheGameEndsInTheSpringOf70) {
    eliminate(vindex, belgica, germania_superior);
    std::vector<std::size_t> raids;
    while (state.phase != Phase::over) {
        raids.push_back(state.raids.size());
        end_turn();
    }
    EXPECT_EQ(raids, (std::vector<std::size_t>{0, 0, 1, 0, 1, 0, 1}));
    EXPECT_EQ(state.season(), Season::spring);
}

TEST_F(Emperors, KingsDrawTheirPeoplesAndOpponents) {
    eliminate(vindex, belgica, germania_superior);
    eliminate(galba, narbonensis, cisalpina);
    eliminate(vitellius, belgica, germania_superior);
    end_turn();
    dice.faces = {5, 2, 5};
    end_turn();
    ASSERT_EQ(state.raids.size(), 2);
    EXPECT_EQ(setup.peoples[state.raids[0].people].name, "Parthians");
    EXPECT_EQ(state.raids[0].general, kNobody);
    EXPECT_EQ(setup.peoples[state.raids[1].people].name, "Nobades");
    EXPECT_EQ(state.raids[1].general, galba);
}

TEST_F(Emperors, TheExtraGeneralIsTheEmperorOrALoyalPlayerWithNoBattle) {
    eliminate(vindex, belgica, germania_superior);
    end_turn();
    end_turn();
    player(vitellius).area = aquitania;
    usurp(galba);
    march(galba, aquitania);
    until(Ask::deputy, nero);
    EXPECT_EQ(fault({.deputy = vindex}), Fault::off_the_map);
    EXPECT_EQ(fault({.deputy = galba}), Fault::not_loyal);
    EXPECT_EQ(fault({.deputy = vitellius}), Fault::engaged);
    EXPECT_EQ(fault({.deputy = nero}), Fault::none);
    play({.deputy = vespasian});
    until(Ask::raid, vindex);
    EXPECT_EQ(dba::army_points(armies_of(setup, state)[defender], setup.table), 300);
    play(major(defender));
    EXPECT_EQ(player(vespasian).as_general.points, 21);
}

TEST_F(Emperors, ReinforcementsOf25PointsLeaveTheEmperorsArmyForOneSeason) {
    reach_spring_with_a_garrison();
    march_on_rome();
    until(Ask::reinforcements, nero);
    const auto sending = [](int seat, const Troops& sent) {
        Action gift;
        gift.sent[seat] = sent;
        return gift;
    };
    EXPECT_EQ(fault(sending(vitellius, troops({{3, bd_o}, {1, bd_i}}))), Fault::too_many_sent);
    EXPECT_EQ(fault(sending(vitellius, troops({{1, art_o}}))), Fault::lacks_troops);
    EXPECT_EQ(fault(sending(vespasian, troops({{1, bd_i}}))), Fault::faces_no_raid);
    play(sending(vitellius, troops({{5, bd_i}})));
    EXPECT_EQ(dba::army_points(armies_of(setup, state)[defender], setup.table), 349 - 25);
    play(major(defender));
    EXPECT_EQ(dba::army_points(armies_of(setup, state)[defender], setup.table), 325);
    play(minor(defender));
    EXPECT_EQ(troops_in_battle(state, nero), kEmperors);
}

TEST_F(Emperors, ARaidScoresForASideOnlyIfJustOneArmyBreaks) {
    reach_spring_with_a_garrison();
    answer(Ask::raid, vindex, minor(attacker, 15));
    EXPECT_EQ(state.barbarian_score, 0);
    answer(Ask::raid, vindex, major(attacker, 19));
    EXPECT_EQ(state.barbarian_score, 1);
    EXPECT_EQ(winners(state), only(vindex));
    answer(Ask::raid, vindex, major(defender, 23));
    EXPECT_EQ(player(vindex).as_king.points, 15 + 19 + 2);
    EXPECT_EQ(player(vitellius).as_general.points, 10 + 6 + 23);
    // One all, and a tie is Rome's.
    EXPECT_EQ(winners(state), only(nero) | only(vitellius));
}

TEST_F(Emperors, TheBestHasTheHighestAveragePlusOneForEachGameAndTiesShare) {
    player(vindex).role = player(galba).role = Role::king;
    state.barbarian_score = 1;
    player(vindex).as_king = {.games = 3, .points = 45};  // 15 + 3
    player(galba).as_king = {.games = 1, .points = 16};
    EXPECT_EQ(winners(state), only(vindex));
    player(galba).as_king.points = 17;
    EXPECT_EQ(winners(state), only(vindex) | only(galba));
    player(galba).as_king.points = 18;
    EXPECT_EQ(winners(state), only(galba));

    state.roman_score = 1;
    player(galba).as_general = player(nero).as_general = {.games = 1, .points = 25};
    player(vespasian).as_general = {.games = 1, .points = 2};
    EXPECT_EQ(winners(state), only(nero) | only(vespasian));
}

}  // namespace
}  // namespace aleator::emperors
