// The keys of De Excidio's scenarios and states, for plain.hpp.
#pragma once

#include "bindings/cpp/system.hpp"
#include "core/campaigns/excidio/computer.hpp"

namespace aleator::dba {
ALEATOR_FIELDS(Troops, FIELD(type), FIELD(grade), FIELD(regular), FIELD(count), FIELD(general))
}  // namespace aleator::dba

namespace aleator::excidio {

// The scenario.
ALEATOR_FIELDS(VictoryPoints, FIELD(fought), FIELD(won), FIELD(drawn), FIELD(lost), FIELD(retreated),
               FIELD(enemy_retreated), FIELD(sanctuary))
ALEATOR_FIELDS(Rules, FIELD(pool), FIELD(field), FIELD(least_pool), FIELD(starts_lost), FIELD(movement),
               FIELD(most_mercenaries), FIELD(costs), FIELD(points), FIELD(stand_in))
ALEATOR_FIELDS(Structure, FIELD(name), FIELD(kind), FIELD(hex))
ALEATOR_FIELDS(Road, FIELD(name), FIELD(hexes))
ALEATOR_FIELDS(Chart, FIELD(terrain), FIELD(structures), FIELD(roads))
ALEATOR_FIELDS(Unit, FIELD(name), FIELD(cost), FIELD(type), FIELD(grade), FIELD(elements))
ALEATOR_FIELDS(Faction, FIELD(name), FIELD(armies), FIELD(starts), FIELD(list), FIELD(mix),
               FIELD(temperament))
ALEATOR_FIELDS(Scenario, FIELD(rules), FIELD(max_turns), FIELD(map), FIELD(units), FIELD(mercenaries),
               FIELD(factions))

// The state. Campaign folders store it under these names.
ALEATOR_FIELDS(Pool, FIELD(units), FIELD(guests), FIELD(lost), FIELD(gone), FIELD(depletion),
               FIELD(postponed))
ALEATOR_FIELDS(Army, FIELD(faction), FIELD(hex), FIELD(pool), FIELD(sheltered), FIELD(path),
               FIELD(half_points), FIELD(halt), FIELD(fortune))
ALEATOR_FIELDS(Verdict, FIELD(winner), FIELD(casualties))
ALEATOR_FIELDS(Engagement, FIELD(armies), FIELD(hex), FIELD(support), FIELD(haunting), FIELD(points),
               FIELD(mercenaries), FIELD(has_hired), FIELD(battle), FIELD(verdict))
ALEATOR_FIELDS(Transfer, FIELD(from), FIELD(to), FIELD(units))
ALEATOR_FIELDS(State, FIELD(round), FIELD(phase), FIELD(armies), FIELD(owners), FIELD(scores),
               FIELD(engagements), FIELD(transfers))

}  // namespace aleator::excidio
