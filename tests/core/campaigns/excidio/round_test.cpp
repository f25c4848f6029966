// The order of a round, control, and the endings.
#include <gtest/gtest.h>

#include "core/common/json/json.hpp"
#include "tests/core/campaigns/excidio/scenarios.hpp"

namespace aleator::excidio {
namespace {

TEST(ExcidioControl, NeedsTheOnlyArmyAtHandAndLastsUntilTaken) {
    Position field(with(Kind::mine, 1010), {1009, 1011});
    field.pass_round();
    EXPECT_EQ(field.owner(1010), kNone);
    field.pass_round({{}, {6}});
    EXPECT_EQ(field.owner(1010), saxons);
    field.pass_round({{12, 12}});
    EXPECT_EQ(field.owner(1010), saxons);
    field.pass_round({{}, {12}});
    EXPECT_EQ(field.owner(1010), britons);
}

TEST(ExcidioEnding, ComesWithThreeStartingPointsLostOrAPoolBelow1200) {
    Position overrun(plain(), {});
    overrun.owner(3015) = overrun.owner(3020) = saxons;
    overrun.pass_round();
    EXPECT_EQ(DeExcidio::lead(overrun.state).winners, 0);
    overrun.owner(3025) = saxons;
    overrun.state.scores = {0, 1};
    overrun.pass_round();
    EXPECT_EQ(DeExcidio::lead(overrun.state).winners, only(britons)) << "points decide, whoever ended it";

    Position spent(plain(), {});
    spent.pool(0).units = {0, 0, 0, 0, 50};
    spent.pass_round();
    EXPECT_EQ(spent.state.phase, Phase::marches);
    spent.pool(0).units = {0, 19, 0, 0, 0};
    spent.pass_round();
    EXPECT_EQ(DeExcidio::lead(spent.state).winners, only(saxons) | only(britons));
    spent.owner(3025) = saxons;
    EXPECT_EQ(DeExcidio::lead(spent.state).winners, only(saxons)) << "structures break a tie";
}

TEST(ExcidioRound, AsksEachFactionInTurnAndThenTheAdministrator) {
    Position field(plain(), {1515, 1615});
    for (const Ask ask : {Ask::deployment, Ask::marches, Ask::retreats, Ask::hires}) {
        for (const int seat : {saxons, britons}) {
            EXPECT_EQ(to_json(field.game.pending(field.state)), to_json(Question{ask, seat}));
            field.answer({});
        }
    }
    EXPECT_EQ(to_json(field.game.pending(field.state)), to_json(Question{Ask::results, kNoSeat}));
    EXPECT_EQ(field.game.check(field.state, {}).at(0).fault, Fault::unfought);
    field.answer({{.verb = Verb::result, .target = 0, .result = {Winner::draw, {90, 90}}}});
    field.decide({0}, 81);
    EXPECT_EQ(field.state.scores, (Numbers{3, -1})) << "the later result replaces the earlier";
    field.withdraw();
    EXPECT_EQ(field.game.check(field.state, {}).at(0).fault, Fault::must_remove);
    field.give({order_of(Verb::remove, 0, {1, 0, 0, 0, 0}), order_of(Verb::remove, 1, {0, 0, 2, 0, 0})});
    EXPECT_EQ(field.ask(), Ask::marches);
    EXPECT_FALSE(says(to_json(field.state), "answers"));
}

TEST(ExcidioRound, RefusesOrdersThatAreOutOfTurnOrNameNothing) {
    Position field(plain(), {});
    const auto fault = [&](const Action& orders) {
        return field.game.check(field.state, orders).at(0).fault;
    };
    EXPECT_EQ(fault({{Verb::march, 0}}), Fault::not_asked);
    EXPECT_EQ(fault({{Verb::start, 1, 5}}), Fault::not_own_army);
    EXPECT_EQ(fault({{Verb::start, 0, 99}}), Fault::malformed);
    EXPECT_EQ(fault({order_of(Verb::pool, 0, {25})}), Fault::malformed);
    EXPECT_EQ(fault({order_of(Verb::pool, 0, {-1, 25, 0, 0, 0})}), Fault::malformed);
    EXPECT_EQ(fault({{Verb::start, 0, 1}, {Verb::start, 0, 2}}), Fault::repeated);
}

}  // namespace
}  // namespace aleator::excidio
