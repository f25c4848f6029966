// Every way in which a scenario can be refused. Each throws std::invalid_argument, with a message of the form
// "key: what is wrong, and the mend".
#pragma once

#include "core/ars/scenario.hpp"

namespace aleator::ars {

/// Checks all that can be checked before the men form groups. It is too slow for a trial.
void validate(const Scenario& scenario);

// These are parts of `validate`.
void check_rules(const Rules& rules);
void check_profile(const Rules& rules, const Profile& profile, const Path& key);

void require_enough_men(Side side, int contingent, std::optional<double> gold, int men, int least);
void require_few_enough_groups(Side side, int groups);

}  // namespace aleator::ars
