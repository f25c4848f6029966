// What one faction may know of another.
#include <gtest/gtest.h>

#include <set>

#include "core/common/json/json.hpp"
#include "tests/core/campaigns/excidio/scenarios.hpp"

namespace aleator::excidio {
namespace {

/// The Saxons have picked this pool and given this march, and the Britons are to answer.
Position after_saxons(const Units& pool, const March& march) {
    Position field(plain(), {1010, 2020});
    field.give({order_of(Verb::pool, 0, pool)});
    field.answer({{.moves = march}});
    return field;
}

TEST(ExcidioSecrets, NeitherAViewNorAForkTellsOfAnEnemysOrdersOrUnits) {
    const Position one = after_saxons({0, 24, 0, 0, 3}, {6, 6});
    const Position other = after_saxons({0, 16, 0, 0, 24}, {2});
    const auto seen = [](const Position& field, int seat) {
        return to_json(field.game.view(field.state, seat));
    };
    EXPECT_EQ(seen(one, britons), seen(other, britons));
    EXPECT_NE(seen(one, saxons), seen(other, saxons));

    std::set<Units> pools;
    for (int trial = 0; trial < 10; ++trial) {
        TrialDice dice(1, trial);
        TrialDice same = dice;
        const State forked = one.game.fork(one.state, britons, dice);
        EXPECT_EQ(to_json(forked), to_json(other.game.fork(other.state, britons, same)));
        EXPECT_EQ(one.game.worth(forked.armies[0].pool.units), 1584);
        EXPECT_EQ(forked.armies[0].pool.units[brythonic], 0) << "it is not in their list";
        pools.insert(forked.armies[0].pool.units);
    }
    EXPECT_GT(pools.size(), 1);
}

TEST(ExcidioSecrets, AForkKeepsItsOwnSeatsOrders) {
    Position field = after_saxons({0, 24, 0, 0, 3}, {6, 6});
    TrialDice dice(1, 0);
    field.state = field.game.fork(field.state, saxons, dice);
    field.answer({});
    EXPECT_EQ(field.hex(0), 1012);
}

}  // namespace
}  // namespace aleator::excidio
