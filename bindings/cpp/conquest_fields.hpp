// The keys of World Conquest's scenarios, states and orders, for plain.hpp.
#pragma once

#include "bindings/cpp/ars_fields.hpp"
#include "core/campaigns/conquest/conquest.hpp"

namespace aleator::conquest {

ALEATOR_FIELDS(WorkRules, FIELD(defence), FIELD(cost))
ALEATOR_FIELDS(ActionRules, FIELD(military), FIELD(diplomatic), FIELD(attack), FIELD(band), FIELD(wide_after),
               FIELD(wide_band), FIELD(attacks_for_military))
ALEATOR_FIELDS(Rules, FIELD(actions), FIELD(works), FIELD(short_term_turns), FIELD(repair_damaged),
               FIELD(repair_destroyed), FIELD(open_defence), FIELD(upkeep), FIELD(sea_fare), FIELD(sea_load),
               FIELD(leader_cost), FIELD(general_cost), FIELD(trade_value), FIELD(pooled),
               FIELD(victory_share), FIELD(morale), FIELD(battle))
ALEATOR_FIELDS(Site, FIELD(defence), FIELD(walled), FIELD(warns), FIELD(recruits), FIELD(income),
               FIELD(garrison), FIELD(tiers), FIELD(borders), FIELD(crossings))
ALEATOR_FIELDS(Race, FIELD(troops), FIELD(lord), FIELD(hero), FIELD(unbreakable), FIELD(price))
ALEATOR_FIELDS(Seat, FIELD(name), FIELD(race), FIELD(leader), FIELD(temperament), FIELD(team),
               FIELD(territories), FIELD(men), FIELD(gold))
ALEATOR_FIELDS(Scenario, FIELD(sites), FIELD(seats), FIELD(neutrals), FIELD(teams), FIELD(max_turns),
               FIELD(rules))

ALEATOR_FIELDS(Character, FIELD(id), FIELD(is_general), FIELD(home), FIELD(profile))
ALEATOR_FIELDS(Army, FIELD(player), FIELD(outside), FIELD(men), FIELD(morale), FIELD(characters))
ALEATOR_FIELDS(Defence, FIELD(built), FIELD(damage), FIELD(until))
ALEATOR_FIELDS(Bonus, FIELD(defence), FIELD(until))
ALEATOR_FIELDS(Territory, FIELD(owner), FIELD(lands), FIELD(taken_on), FIELD(income_change), FIELD(works),
               FIELD(bonuses), FIELD(stance), FIELD(fallback), FIELD(armies))
ALEATOR_FIELDS(Sighting, FIELD(territory), FIELD(men), FIELD(turn))
ALEATOR_FIELDS(Player, FIELD(gold), FIELD(capital), FIELD(team), FIELD(is_out), FIELD(has_leader),
               FIELD(duels), FIELD(sightings))
ALEATOR_FIELDS(Team, FIELD(head), FIELD(pool), FIELD(allies), FIELD(guests), FIELD(courted),
               FIELD(courted_with_access), FIELD(rebel_against))
ALEATOR_FIELDS(Deal, FIELD(from), FIELD(to), FIELD(gold), FIELD(is_agreed))
ALEATOR_FIELDS(State, FIELD(turn), FIELD(characters_made), FIELD(territories), FIELD(players), FIELD(teams),
               FIELD(trades), FIELD(fees), FIELD(victory), FIELD(winners), FIELD(empire))

ALEATOR_FIELDS(Actions, FIELD(military), FIELD(diplomatic), FIELD(attack))
ALEATOR_FIELDS(Order, FIELD(verb), FIELD(at), FIELD(to), FIELD(men), FIELD(characters), FIELD(other),
               FIELD(gold), FIELD(work), FIELD(stance), FIELD(duel), FIELD(access), FIELD(tag))
ALEATOR_FIELDS(Verdict, FIELD(fault), FIELD(needed), FIELD(left))
ALEATOR_FIELDS(Decree, FIELD(effect), FIELD(player), FIELD(at), FIELD(other), FIELD(amount), FIELD(turns),
               FIELD(work), FIELD(profile), FIELD(test), FIELD(on_failure), FIELD(tag))
ALEATOR_FIELDS(Engagement, FIELD(territory), FIELD(ground), FIELD(battle), FIELD(players), FIELD(characters))
ALEATOR_FIELDS(Aftermath, FIELD(winner), FIELD(losses), FIELD(killed))

}  // namespace aleator::conquest
