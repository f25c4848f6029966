// What the game asks, the orders that answer it, and why they may be refused.
#pragma once

#include <vector>

#include "core/campaigns/excidio/setup.hpp"
#include "core/common/game.hpp"
#include "core/common/side.hpp"

namespace aleator::excidio {

/// Every faction is asked each of these in turn, but `results`, which no seat answers. Only the first round
/// has a `deployment`.
enum class Ask : std::uint8_t { nothing, deployment, marches, retreats, hires, results, withdrawals, pools };
constexpr auto names_of(Ask /*any*/) {
    return spelt("nothing", "deployment", "marches", "retreats", "hires", "results", "withdrawals", "pools");
}

enum class Verb : std::uint8_t {
    start,
    pool,
    march,
    retreat,
    hire,
    result,
    fall_back,
    remove,
    reinstate,
    transfer
};
constexpr auto names_of(Verb /*any*/) {
    return spelt("start", "pool", "march", "retreat", "hire", "result", "fall back", "remove", "reinstate",
                 "transfer");
}

/// Each move is an hour of the clock, or `kStandStill`.
using March = std::vector<int>;

struct EngagementResult {
    Winner winner = Winner::draw;
    BySide<int> casualties{};  ///< These are percentages.

    Fields fields() { return fields_of("winner"_key(winner), "casualties"_key(casualties)); }
};

struct Order {
    Verb verb = Verb::march;
    int army = 0;
    /// It is the structure to start in (`kNone` is the usual one), the engagement of a hire or a result, or
    /// the army that receives a transfer.
    int target = kNone;
    Hex hex = kNowhere;  ///< A retreat or a fall back ends here. `kNowhere` is to stay.
    March moves{};
    Units units{};
    EngagementResult result{};

    Fields fields() {
        return fields_of("verb"_key(verb), "army"_key(army), "target"_key(target), "hex"_key(hex),
                         "moves"_key(moves), "units"_key(units), "result"_key(result));
    }
};

/// An army that has no order stays, fights and postpones, if it may. Results may come a few at a time and
/// replace earlier ones, until an empty action ends the battles.
using Action = std::vector<Order>;

/// If the army has no such order, this gives one that does nothing.
inline const Order& order_for(const Action& orders, Verb verb, int army) {
    static const Order nothing;
    const auto found = std::ranges::find_if(
        orders, [&](const Order& each) { return each.verb == verb && each.army == army; });
    return found == orders.end() ? nothing : *found;
}

enum class Fault : std::uint8_t {
    none,
    not_asked,
    not_own_army,
    malformed,
    repeated,
    shared_start,   ///< The army `subject` would start in the structure `found`.
    foreign_start,  ///< Its numbers are those of `shared_start`.
    unlisted,       ///< The unit `subject` is not among `others`.
    pool_too_dear,  ///< It costs `found`.
    pool_too_cheap,
    no_direction,  ///< Only `limit` moves are possible, and they end in the hex `subject`.
    impassable,    ///< Its numbers are those of `no_direction`.
    too_far,       ///< So are these, and the next move would make `found` half points.
    cannot_go,     ///< The army `subject` cannot end in the hex `found`.
    already_fought,
    not_for_hire,  ///< `subject` is the unit.
    too_many_hired,
    too_few_mines,  ///< They leave `limit` units for this engagement.
    hire_too_dear,
    casualties,  ///< `found` is no percentage.
    unfought,
    too_few_units,     ///< There are only `limit` of the unit `subject`, and some of `others`.
    beyond_depletion,  ///< The depletion is `limit`, which can remove `others`.
    was_postponed,     ///< A postponement of `limit` has ruled out the unit `subject`, but not `others`.
    must_remove,       ///< After `found` FP, a depletion of `limit` is left, which can remove `others`.
    beyond_savings,    ///< They are `limit`, which can reinstate `others`.
    foreign_receiver,
    pool_overflows  ///< The pool of the army `subject` would have `found` FP too many.
};
constexpr auto names_of(Fault /*any*/) {
    return spelt("none", "not_asked", "not_own_army", "malformed", "repeated", "shared_start",
                 "foreign_start", "unlisted", "pool_too_dear", "pool_too_cheap", "no_direction", "impassable",
                 "too_far", "cannot_go", "already_fought", "not_for_hire", "too_many_hired", "too_few_mines",
                 "hire_too_dear", "casualties", "unfought", "too_few_units", "beyond_depletion",
                 "was_postponed", "must_remove", "beyond_savings", "foreign_receiver", "pool_overflows");
}

using Question = aleator::Question<Ask>;
using Refusal = aleator::Refusal<Fault>;

}  // namespace aleator::excidio
