// Picking a pool, and its depletion, recovery and transfers.
#include <gtest/gtest.h>

#include "tests/core/campaigns/excidio/scenarios.hpp"

namespace aleator::excidio {
namespace {

TEST(ExcidioPool, IsPickedFromTheListBeforeTheFirstMarch) {
    Position field(plain(2), {});
    EXPECT_EQ(field.pool(0).units, (Units{4, 16, 0, 0, 11}));
    EXPECT_TRUE(says(field.fault({order_of(Verb::pool, 0, {0, 26, 0, 0, 0})}), "drop 38 FP"));
    EXPECT_TRUE(says(field.fault({order_of(Verb::pool, 0, {0, 24, 1, 0, 0})}), "not in the list"));
    EXPECT_TRUE(says(field.fault({order_of(Verb::pool, 0, {0, 25, 0, 0, 0})}), "pick 1577 to 1600"));
    EXPECT_TRUE(says(field.fault({{Verb::start, 0, 2}, {Verb::start, 1, 2}}), "only one army"));
    EXPECT_TRUE(says(field.fault({{Verb::start, 0, 7}}), "no starting point"));
    EXPECT_EQ(starts_of(field.game, field.state, {{Verb::start, 0, 1}}), (Numbers{1, 0, 5, 6}))
        << "a friend gives way";
    field.give({{Verb::start, 0, 4}, order_of(Verb::pool, 0, {0, 25, 0, 0, 1})});
    EXPECT_EQ((Hexes{field.hex(0), field.hex(1)}), (Hexes{125, 110}));
    EXPECT_EQ(field.pool(0).units, (Units{0, 25, 0, 0, 1}));
    field.march();
    EXPECT_THROW(field.give({order_of(Verb::pool, 0, {0, 25, 0, 0, 0})}), std::invalid_argument);
}

TEST(ExcidioPool, PostponingRulesOutTheUnitsThatCouldHaveGone) {
    Position field(plain(), {});
    field.camp();
    Pool& pool = field.pool(0);
    const auto fault = [&](const Units& units) { return field.fault({order_of(Verb::remove, 0, units)}); };
    const Units none = field.game.no_units();
    pool.depletion = 40;
    EXPECT_EQ(fault({0, 0, 0, 0, 1}), "");
    EXPECT_TRUE(says(fault({0, 1, 0, 0, 0}), "only 40 FP"));
    adjust(field.game, field.state, {order_of(Verb::remove, 0, none)}, 0);
    pool.depletion += 40;
    EXPECT_TRUE(says(fault({0, 0, 0, 0, 1}), "postponed 40 FP"));
    EXPECT_EQ(fault({0, 1, 0, 0, 0}), "");
    EXPECT_EQ(fault(none), "");
    pool.depletion = 81;
    EXPECT_TRUE(says(fault(none), "cannot be postponed"));
    adjust(field.game, field.state, {order_of(Verb::remove, 0, {0, 1, 0, 0, 0})}, 0);
    EXPECT_EQ(pool.depletion, 18);
    EXPECT_EQ(pool.units[warband], 15);

    pool = {{0, 0, 0, 0, 50}, none, none, none, 70, 70};
    EXPECT_EQ(fault({0, 0, 0, 0, 2}), "") << "the dear units have been sent away";
}

int recovery(Position& field, const std::vector<March>& marches = {}) {
    field.pool(0).depletion = 50;
    field.pass_round(marches);
    return 50 - field.pool(0).depletion;
}

Scenario supplied(Kind kind) {
    Scenario scenario = with(kind, 1010);
    build(scenario, Kind::capital, 1001);
    build(scenario, Kind::village, 1005);
    pave(scenario, 1001, 6, 9);
    return scenario;
}

TEST(ExcidioRecovery, EachSettlementGivesItsPoints) {
    const std::vector<std::pair<Kind, Numbers>> effects{{Kind::villa, {1, 0, 0, 0}},
                                                        {Kind::village, {2, 0, 0, 0}},
                                                        {Kind::town, {4, 2, 0, 0}},
                                                        {Kind::capital, {8, 4, 0, 0}},
                                                        {Kind::city, {16, 8, 4, 0}}};
    for (const auto& [kind, points] : effects) {
        for (int away = 0; away < count(points); ++away) {
            Position field(supplied(kind), {1010 + away});
            field.owner(1010) = field.owner(1001) = saxons;
            EXPECT_EQ(recovery(field, {{0, 0}}), points[away]);
        }
    }
}

TEST(ExcidioRecovery, NeedsAFullRoundAndAnOpenRoadToACapital) {
    Position field(supplied(Kind::city), {1010});
    field.owner(1001) = saxons;
    EXPECT_EQ(recovery(field), 0) << "it is taken only as the round ends";
    EXPECT_EQ(recovery(field), 16);
    EXPECT_EQ(recovery(field, {{6, 12}}), 0);
    field.owner(1005) = britons;
    EXPECT_EQ(recovery(field), 0);
    field.owner(1005) = saxons;
    field.state.armies[1].hex = 1108;
    EXPECT_EQ(recovery(field), 0);
    field.state.armies[1].hex = 1208;
    EXPECT_EQ(recovery(field), 16);
    field.owner(1001) = kNone;
    EXPECT_EQ(recovery(field), 0);

    Scenario scenario = with(Kind::capital, 1010);
    build(scenario, Kind::monastery, 1011);
    Position sheltered(scenario, {1010});
    sheltered.owner(1010) = saxons;
    EXPECT_EQ(recovery(sheltered), 0);
}

TEST(ExcidioRecovery, ReinstatesOnlyItsOwnLostUnits) {
    Position field(supplied(Kind::city), {1010});
    field.owner(1010) = field.owner(1001) = saxons;
    field.pool(0).depletion = 24;
    adjust(field.game, field.state, {order_of(Verb::remove, 0, {0, 0, 0, 0, 1})}, 0);
    field.camp();
    EXPECT_TRUE(says(field.fault({order_of(Verb::reinstate, 0, {0, 0, 0, 0, 1})}), "has 16 FP to spend"));
    field.give();
    field.camp();
    EXPECT_EQ(field.pool(0).depletion, -24) << "it saves no more than it has lost";
    EXPECT_TRUE(says(field.fault({order_of(Verb::reinstate, 0, {0, 1, 0, 0, 0})}), "lost 0 Warband"));
    field.give({order_of(Verb::reinstate, 0, {0, 0, 0, 0, 1})});
    EXPECT_EQ(field.pool(0), opening(field.game).armies[0].pool);
}

TEST(ExcidioTransfer, SpendsAFullRoundInNoPoolAndCannotBeReinstated) {
    Position field(plain(2), {});
    field.pool(1).units = {0, 23, 0, 0, 0};
    field.camp();
    EXPECT_TRUE(
        says(field.fault({order_of(Verb::transfer, 0, {1, 0, 0, 0, 0}, 2)}), "another army of the Saxons"));
    EXPECT_EQ(field.fault({order_of(Verb::transfer, 0, {2, 0, 0, 0, 0}, 1)}), "") << "it may pass 1,600";
    EXPECT_EQ(field.fault({order_of(Verb::transfer, 0, {2, 0, 0, 0, 0}, 1),
                           order_of(Verb::transfer, 1, {0, 1, 0, 0, 0}, 0)}),
              "");
    field.give({order_of(Verb::transfer, 0, {1, 0, 0, 0, 0}, 1)});
    field.meet();
    EXPECT_EQ((Numbers{field.pool(0).units[superior], field.pool(1).units[superior]}), (Numbers{3, 0}));
    field.decide({});
    field.withdraw();
    EXPECT_EQ(field.pool(1).units[superior], 1);
    field.pool(1).depletion = 81;
    field.give({order_of(Verb::remove, 1, {1, 0, 0, 0, 0})});
    EXPECT_EQ(field.game.worth(field.pool(0).lost) + field.game.worth(field.pool(1).lost), 0);
}

}  // namespace
}  // namespace aleator::excidio
