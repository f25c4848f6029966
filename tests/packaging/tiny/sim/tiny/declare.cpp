#include "sim/registry/declare.hpp"

#include "core/campaigns/tiny/tiny.hpp"
#include "sim/campaign.hpp"

namespace aleator::tiny {

// NOLINTNEXTLINE(misc-use-internal-linkage): the list of systems declares it.
SystemType declare() { return Declaration<CampaignSystem<Hill>, Scenario>("tiny").done(); }

}  // namespace aleator::tiny
