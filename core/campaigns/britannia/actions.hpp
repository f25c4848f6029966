// What a player may do, and why the rules may refuse it.
#pragma once

#include "core/campaigns/britannia/state.hpp"
#include "core/common/game.hpp"

namespace aleator::britannia {

enum class Verb : std::uint8_t { place, emigrate, move, raid, disband };
constexpr auto names_of(Verb /*any*/) { return spelt("place", "emigrate", "move", "raid", "disband"); }

struct Order {
    Verb verb = Verb::move;
    int from = kNone;
    int to = kNone;
    Places via = 0;
    Host host{};
    bool all = false;  ///< It takes every army that has not moved, and any leader with them.
    bool leader = false;

    bool marches() const { return verb == Verb::move || verb == Verb::raid; }

    Fields fields() {
        return fields_of("verb"_key(verb), "from"_key(from), "to"_key(to), "via"_key(via), "host"_key(host),
                         "all"_key(all), "leader"_key(leader));
    }
};

/// `Ask::orders` takes the orders, `Ask::opening` takes nothing, and every other question takes the choice.
struct Action {
    std::vector<Order> orders{};
    int choice = 0;

    Fields fields() { return fields_of("orders"_key(orders), "choice"_key(choice)); }
};

/// A refusal's `subject` is a place, and its `limit` is the number that was passed. Its `others` are what
/// would work; for `overstacked` they are the nation's large stack.
enum class Fault : std::uint8_t {
    none,
    not_a_choice,
    out_of_range,
    none_due,
    no_leader_due,
    not_held,
    leader_barred,
    not_a_ruin,
    no_emigration,
    too_many_emigrants,
    not_a_port,
    none_to_disband,
    too_few,
    leader_elsewhere,
    leader_alone,
    not_adjacent,
    too_far,
    difficult,
    strait,
    wide_strait,
    refuge_ends,
    refuge_closed,
    no_boats,
    second_sea,
    no_landing,
    ends_at_sea,
    goes_back,
    subject_attacks,
    attacks_subject,
    outside_invasion,
    no_raiders,
    never_raids,
    overrun,
    overstacked,
};
constexpr auto names_of(Fault /*any*/) {
    return spelt("none", "not_a_choice", "out_of_range", "none_due", "no_leader_due", "not_held",
                 "leader_barred", "not_a_ruin", "no_emigration", "too_many_emigrants", "not_a_port",
                 "none_to_disband", "too_few", "leader_elsewhere", "leader_alone", "not_adjacent", "too_far",
                 "difficult", "strait", "wide_strait", "refuge_ends", "refuge_closed", "no_boats",
                 "second_sea", "no_landing", "ends_at_sea", "goes_back", "subject_attacks", "attacks_subject",
                 "outside_invasion", "no_raiders", "never_raids", "overrun", "overstacked");
}

using Refusal = aleator::Refusal<Fault>;

constexpr Refusal refuse(Fault fault, int place = kNone, int limit = 0, Places others = 0) {
    return {.fault = fault, .subject = place, .limit = limit, .others = others};
}

}  // namespace aleator::britannia
