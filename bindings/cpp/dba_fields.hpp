// The keys of DBA's scenarios, rules and log, for plain.hpp.
#pragma once

#include "bindings/cpp/system.hpp"
#include "core/dba/dba.hpp"

namespace aleator::dba {

void stands_as_list(Of<Point>);
void stands_as_list(Of<Rect>);
void stands_as_list(Of<Segment>);
void stands_as_list(Of<Fraction>);

// The scenario.
ALEATOR_FIELDS(Point, FIELD(x), FIELD(y))
ALEATOR_FIELDS(Rect, FIELD(x0), FIELD(y0), FIELD(x1), FIELD(y1))
ALEATOR_FIELDS(Segment, FIELD(from), FIELD(to))
ALEATOR_FIELDS(Table, FIELD(width), FIELD(depth))
ALEATOR_FIELDS(Terrain, FIELD(kind), FIELD(polygon), FIELD(crest))
ALEATOR_FIELDS(Pits, FIELD(owner), FIELD(real), FIELD(markers))
ALEATOR_FIELDS(Doctrine, FIELD(name), FIELD(min_lead), FIELD(patience), FIELD(leash), FIELD(wing),
               FIELD(berth), FIELD(enemy_destroyed), FIELD(status), FIELD(bound))
ALEATOR_FIELDS(Wait, FIELD(command), FIELD(status), FIELD(bound))
ALEATOR_FIELDS(Element, FIELD(type), FIELD(general), FIELD(grade))
ALEATOR_FIELDS(Troops, FIELD(type), FIELD(grade), FIELD(regular), FIELD(count), FIELD(general))
ALEATOR_FIELDS(Line, FIELD(elements), FIELD(at), FIELD(facing))
ALEATOR_FIELDS(Command, FIELD(name), FIELD(doctrine), FIELD(wait), FIELD(ammunition), FIELD(lines))
ALEATOR_FIELDS(Army, FIELD(name), FIELD(edge), FIELD(escape), FIELD(commands), FIELD(list), FIELD(doctrine))
ALEATOR_FIELDS(Scenario, FIELD(first), FIELD(roll_for_first), FIELD(max_bounds), FIELD(cut_short_at),
               FIELD(table), FIELD(objective), FIELD(terrain), FIELD(landscape), FIELD(pits), FIELD(armies),
               FIELD(rules))

// The rules.
ALEATOR_FIELDS(ByGrade, FIELD(ordinary), FIELD(superior), FIELD(inferior), FIELD(fast))
ALEATOR_FIELDS(Exception, FIELD(result), FIELD(by), FIELD(going), FIELD(when))
ALEATOR_FIELDS(OutcomeRule, FIELD(result), FIELD(unless))
ALEATOR_FIELDS(Troop, FIELD(mounted), FIELD(v_foot), FIELD(v_mounted), FIELD(shooting_v_foot),
               FIELD(shooting_v_mounted), FIELD(move), FIELD(bad_going_move), FIELD(depth), FIELD(range),
               FIELD(rear_support), FIELD(skirmisher_support), FIELD(hampered), FIELD(skirmisher),
               FIELD(pursues), FIELD(pushable), FIELD(beaten), FIELD(doubled), FIELD(regular_points),
               FIELD(irregular_points), FIELD(half_equivalents))
ALEATOR_FIELDS(GradeRules, FIELD(superior), FIELD(inferior), FIELD(fast), FIELD(fast_move))
ALEATOR_FIELDS(GeneralPoints, FIELD(regular), FIELD(irregular))
ALEATOR_FIELDS(ModifierRules, FIELD(general), FIELD(uphill), FIELD(overlap), FIELD(bad_going),
               FIELD(extra_shooters), FIELD(dismounted), FIELD(demoralized))
ALEATOR_FIELDS(PitRules, FIELD(foot), FIELD(unknown), FIELD(known), FIELD(slowing), FIELD(recoil))
ALEATOR_FIELDS(Fraction, FIELD(numerator), FIELD(denominator))
ALEATOR_FIELDS(MoraleRules, FIELD(enabled), FIELD(panic), FIELD(disorganized), FIELD(demoralized),
               FIELD(destroyed), FIELD(disorganized_pips), FIELD(demoralized_pips), FIELD(shattered),
               FIELD(above), FIELD(equivalents), FIELD(general_half_equivalents))
ALEATOR_FIELDS(MarchRules, FIELD(distance), FIELD(limit), FIELD(cheap), FIELD(extra_pips))
ALEATOR_FIELDS(CommandRules, FIELD(distance), FIELD(unseen_distance), FIELD(extra_pips))
ALEATOR_FIELDS(VictoryRules, FIELD(rule), FIELD(army_fraction), FIELD(elements), FIELD(rout),
               FIELD(early_rout), FIELD(margin))
ALEATOR_FIELDS(ScoreRules, FIELD(enabled), FIELD(total), FIELD(defender), FIELD(penalty))
ALEATOR_FIELDS(LandscapeRules, FIELD(pieces), FIELD(kinds), FIELD(centre), FIELD(steep))
ALEATOR_FIELDS(Rules, FIELD(troops), FIELD(modifiers), FIELD(pits), FIELD(morale), FIELD(march),
               FIELD(command), FIELD(victory), FIELD(pit_delay), FIELD(slide), FIELD(zone_of_control),
               FIELD(max_recoil), FIELD(shooting_arc), FIELD(max_shooters), FIELD(grades),
               FIELD(general_points), FIELD(score), FIELD(landscapes))

// One fight.
ALEATOR_FIELDS(Fighter, FIELD(type), FIELD(grade), FIELD(general), FIELD(uphill), FIELD(bad_going),
               FIELD(dismounted), FIELD(demoralized), FIELD(charging), FIELD(overlaps), FIELD(extra_shooters),
               FIELD(behind))
ALEATOR_FIELDS(Fight, FIELD(kind), FIELD(fighters), FIELD(mover))
ALEATOR_FIELDS(Rating, FIELD(factor), FIELD(modifiers))
ALEATOR_FIELDS(FightOdds, FIELD(ratings), FIELD(ties), FIELD(beaten), FIELD(doubled), FIELD(suffers))

// The log.
ALEATOR_FIELDS(Placement, FIELD(rect), FIELD(facing))
ALEATOR_FIELDS(Step, FIELD(id), FIELD(from), FIELD(to))
ALEATOR_FIELDS(Standing, FIELD(id), FIELD(rect), FIELD(facing))
ALEATOR_FIELDS(Combatant, FIELD(element), FIELD(factor), FIELD(modifiers), FIELD(die), FIELD(total),
               FIELD(bad_going), FIELD(helpers))
ALEATOR_FIELDS(PipsEvent, FIELD(command), FIELD(die), FIELD(pips))
ALEATOR_FIELDS(MoveEvent, FIELD(command), FIELD(march), FIELD(cost), FIELD(manoeuvre), FIELD(moves),
               FIELD(elements))
ALEATOR_FIELDS(DisplaceEvent, FIELD(element), FIELD(from), FIELD(to), FIELD(why))
ALEATOR_FIELDS(PitEvent, FIELD(element), FIELD(markers), FIELD(real), FIELD(known), FIELD(die), FIELD(result))
ALEATOR_FIELDS(CombatEvent, FIELD(shooting), FIELD(mutual), FIELD(sides), FIELD(loser), FIELD(result))
ALEATOR_FIELDS(LostEvent, FIELD(element), FIELD(cause), FIELD(die))
ALEATOR_FIELDS(EscapedEvent, FIELD(element))
ALEATOR_FIELDS(EndEvent, FIELD(winner), FIELD(reason))
ALEATOR_FIELDS(StatusEvent, FIELD(command), FIELD(status))
ALEATOR_FIELDS(FrameEvent, FIELD(elements))
ALEATOR_FIELDS(MarkerInfo, FIELD(id), FIELD(rect), FIELD(real))

// The result.
ALEATOR_FIELDS(CommandResult, FIELD(status), FIELD(lost), FIELD(general_lost))
ALEATOR_FIELDS(ElementResult, FIELD(fate), FIELD(at))
ALEATOR_FIELDS(Result, FIELD(winner), FIELD(ending), FIELD(first), FIELD(bounds), FIELD(lost),
               FIELD(lost_weight), FIELD(weight), FIELD(broken), FIELD(score), FIELD(commands),
               FIELD(elements))

/// `source` holds only changes, and every troop type's, in order.
inline Rules rules_of(const pybind11::handle& source) {
    using python::from_plain;
    const Preset preset = source.contains("preset") ? from_plain<Preset>(source["preset"]) : Preset::lanmeur;
    Rules rules = from_plain(source, default_rules(from_plain<Edition>(source["edition"]), preset));
    validate(rules);
    return rules;
}

}  // namespace aleator::dba
