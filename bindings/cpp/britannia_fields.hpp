// Britannia's structs, as plain.hpp needs them listed.
#pragma once

#include "bindings/cpp/system.hpp"
#include "core/campaigns/britannia/britannia.hpp"

namespace aleator::britannia {

ALEATOR_FIELDS(BattleRules, FIELD(kills_on), FIELD(elite_kills_on), FIELD(hard_kills_on), FIELD(leader_bonus),
               FIELD(sixes_on_cavalry))
ALEATOR_FIELDS(Force, FIELD(armies), FIELD(elite), FIELD(fort), FIELD(leader))
ALEATOR_FIELDS(Retreat, FIELD(at), FIELD(after), FIELD(outnumbered), FIELD(leave))

ALEATOR_FIELDS(Place, FIELD(ground), FIELD(island), FIELD(borders), FIELD(straits), FIELD(wide_straits),
               FIELD(waters))
ALEATOR_FIELDS(Bounty, FIELD(quarry), FIELD(whose), FIELD(points))
ALEATOR_FIELDS(CardLine, FIELD(deed), FIELD(turns), FIELD(own_turn), FIELD(areas), FIELD(bounties),
               FIELD(killers))
ALEATOR_FIELDS(Nation, FIELD(name), FIELD(player), FIELD(armies), FIELD(cavalry), FIELD(roman),
               FIELD(submits_at), FIELD(start), FIELD(landings), FIELD(needs_boats), FIELD(never_raids),
               FIELD(estates), FIELD(card))
ALEATOR_FIELDS(Arrival, FIELD(at), FIELD(armies), FIELD(cavalry))
ALEATOR_FIELDS(Levy, FIELD(areas), FIELD(per), FIELD(bonus), FIELD(if_slain))
ALEATOR_FIELDS(Entry, FIELD(arrivals), FIELD(minimum), FIELD(levy), FIELD(leader), FIELD(leader_needs),
               FIELD(leader_in), FIELD(boats), FIELD(raid), FIELD(raids_from), FIELD(invasion),
               FIELD(invasion_in), FIELD(crowded_halves), FIELD(leaves), FIELD(replaces_forts),
               FIELD(withdraws))
ALEATOR_FIELDS(Title, FIELD(turns), FIELD(points), FIELD(areas), FIELD(lead), FIELD(armies))
ALEATOR_FIELDS(HighKing, FIELD(points), FIELD(nations), FIELD(realm), FIELD(areas), FIELD(seat))
ALEATOR_FIELDS(Harbour, FIELD(area), FIELD(turns), FIELD(seas))
ALEATOR_FIELDS(Brittany, FIELD(nation), FIELD(turns), FIELD(from), FIELD(most), FIELD(points), FIELD(bonus))
ALEATOR_FIELDS(Rules, FIELD(battle), FIELD(clear_growth), FIELD(difficult_growth), FIELD(army_cost),
               FIELD(move), FIELD(fast_move), FIELD(overrun), FIELD(clear_stack), FIELD(difficult_stack),
               FIELD(large_difficult_stack), FIELD(armies_an_area), FIELD(leaders_stay), FIELD(england),
               FIELD(bretwalda), FIELD(king), FIELD(high_king), FIELD(man), FIELD(brittany))
ALEATOR_FIELDS(Player, FIELD(name), FIELD(random), FIELD(weights))
ALEATOR_FIELDS(Scenario, FIELD(turns), FIELD(rules), FIELD(players), FIELD(places), FIELD(nations),
               FIELD(chart))

ALEATOR_FIELDS(Host, FIELD(armies), FIELD(cavalry))
constexpr bool stands_as_list(Of<Host> /*type*/) { return true; }
ALEATOR_FIELDS(Holding, FIELD(nation), FIELD(host), FIELD(fort))
ALEATOR_FIELDS(People, FIELD(score), FIELD(growth), FIELD(leader), FIELD(leader_at), FIELD(waiting),
               FIELD(claimed), FIELD(subject), FIELD(was_subject), FIELD(rebels))
ALEATOR_FIELDS(Due, FIELD(host), FIELD(leader), FIELD(garrisons), FIELD(emigrants))
ALEATOR_FIELDS(State, FIELD(turn), FIELD(nation), FIELD(half), FIELD(due), FIELD(areas), FIELD(nations),
               FIELD(fortified), FIELD(ruins), FIELD(slain), FIELD(emigrants))

ALEATOR_FIELDS(Verdict, FIELD(fault), FIELD(place), FIELD(number), FIELD(others))
ALEATOR_FIELDS(Order, FIELD(verb), FIELD(from), FIELD(to), FIELD(via), FIELD(host), FIELD(all), FIELD(leader))
ALEATOR_FIELDS(RetreatAnswer, FIELD(area), FIELD(side), FIELD(retreat), FIELD(to))
ALEATOR_FIELDS(Answers, FIELD(retreats), FIELD(submits_at), FIELD(vote))
ALEATOR_FIELDS(Step, FIELD(orders), FIELD(answers), FIELD(computers))

}  // namespace aleator::britannia
