// Why the rules refuse a placement or a move.
#pragma once

#include "core/campaigns/britannia/scenario.hpp"
#include "core/common/schema.hpp"

namespace aleator::britannia {

enum class Fault : std::uint8_t {
    none,
    none_due,
    no_leader_due,
    not_held,
    leader_barred,
    not_a_ruin,
    no_emigration,
    too_many_emigrants,
    not_a_port,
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
    return spelt("none", "none_due", "no_leader_due", "not_held", "leader_barred", "not_a_ruin",
                 "no_emigration", "too_many_emigrants", "not_a_port", "too_few", "leader_elsewhere",
                 "leader_alone", "not_adjacent", "too_far", "difficult", "strait", "wide_strait",
                 "refuge_ends", "refuge_closed", "no_boats", "second_sea", "no_landing", "ends_at_sea",
                 "goes_back", "subject_attacks", "attacks_subject", "outside_invasion", "no_raiders",
                 "never_raids", "overrun", "overstacked");
}

struct Verdict {
    Fault fault = Fault::none;
    int place = kNone;
    int number = 0;     ///< The limit that was passed.
    Places others = 0;  ///< Where it would work; or, if overstacked, the nation's large stack.

    bool is_fine() const { return fault == Fault::none; }

    Fields fields() {
        return fields_of("fault"_key(fault), "place"_key(place), "number"_key(number), "others"_key(others));
    }
};

}  // namespace aleator::britannia
