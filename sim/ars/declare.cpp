// What the ARS offers to other languages.
#include "sim/registry/declare.hpp"

#include "core/ars/stated.hpp"
#include "core/ars/validate.hpp"
#include "sim/ars/cost.hpp"
#include "sim/ars/exact.hpp"

namespace aleator::ars {
namespace {

struct Report {
    Record record;
    BySide<std::vector<int>> losses{};  ///< It has the men that each contingent lost.

    Fields fields() { return fields_of(flattened(record), "losses"_key(losses).by<Side>()); }
};

void identify(Fighter& fighter, const FieldedArmy& army) {
    fighter.name = fighter.kind == UnitKind::character ? army.characters[fighter.index].name
                                                       : army.troops[fighter.index].name;
}

/// A `System` that was compiled from a scenario file, and keeps the names in it.
class StatedSystem : public System {
  public:
    StatedSystem(const StatedScenario& stated, VectorPath path) : StatedSystem(line_up(stated), path) {}

    const Lineup& lineup() const { return lineup_; }
    ExactCost exact_cost() const { return ars::exact_cost(battle()); }
    Odds solve(Control& control) const { return ars::solve(*this, control); }

    Report report(const Record& record) const {
        Report made{record};
        for (const Side side : kSides) {
            for (int body = 0; body < battle().forces[side].body_count(); ++body)
                made.losses[side].push_back(men_lost(battle(), side, body, record.troop_wounds[side]));
        }
        for (Event& event : made.record.events) {
            if (auto* strike = std::get_if<Struck>(&event.what)) {
                identify(strike->striker, lineup_.sides[strike->side]);
                identify(strike->target, lineup_.sides[enemy_of(strike->side)]);
            }
        }
        return made;
    }

  private:
    StatedSystem(Lineup lineup, VectorPath path)
        : System(lineup.scenario, path), lineup_(std::move(lineup)) {}

    Lineup lineup_;
};

/// Every result shows the armies as they took the field, and what each rank brought.
struct Fielded {
    BySide<FieldedArmy> sides;
    decltype(Rules::ranks) ranks;
    Named<std::vector<std::string>> switched_off;

    Fields fields() {
        return fields_of("sides"_key(sides).by<Side>(), "ranks"_key(ranks).by<Rank>(),
                         "switched_off"_key(switched_off));
    }
};

Fielded describe_armies(const StatedSystem& system) {
    Fielded made{{}, system.battle().rules.ranks, switched_off(system.battle())};
    for (const Side side : kSides)
        made.sides[side] = system.lineup().sides[side].formed_as(system.battle().forces[side]);
    return made;
}

std::optional<Race> find_race(const StatedRules& rules, const std::string& name) {
    const Races all = rules.known_races();
    const Race* found = all.find(name);
    return found == nullptr ? std::nullopt : std::optional(*found);
}

int soldier_price(const StatedRules& rules, const StatedTroops& troops) {
    const Races races = rules.known_races();
    const Race& race = races.named(troops.race, Path("race"));
    const Profile profile = troops.stats.over(race.troops);
    check_profile(rules.numbers, profile, {});
    return race.price_of(profile, troops.unbreakable.value_or(race.unbreakable), rules.numbers.specials);
}

}  // namespace

SystemType declare() {
    return Declaration<StatedSystem, StatedScenario>("ars")
        .constant("MAX_MEN", kMaxMen)
        .constant("MAX_CONTINGENTS", kMaxContingents)
        .constant("MAX_CHARACTERS", kMaxCharacters)
        .constant("MAX_STAT", kMaxStat)
        .constant("MAX_GOLD", kMaxGold)
        .constant("MAX_PRICE", kMaxPrice)
        .constant("MAX_DEFENCE", kMaxDefence)
        .constant("BEST_MORALE", kBestMorale)
        .constant("NO_SAVE", kNoSave)
        .constant("BEST_SAVE", kBestSave)
        .constant("BEST_WARD", kBestWard)
        .constant("MAX_SPECIALS", kMaxSpecials)
        .constant("MAX_SPECIAL_PRICE", kMaxSpecialPrice)
        .constant("LEADER_PRICE", kLeaderPrice)
        .constant("GENERAL_PRICE", kGeneralPrice)
        .constant("STRIKES_FIRST", kStrikesFirst)
        .constant("STRIKES_LAST", kStrikesLast)
        .constant("SPECIALS", built_in_specials())
        .constant("NICKNAMES", nicknames())
        .constant("USUAL", Scenario{})
        .function("stem", [](const std::string& name) { return stem(name); })
        .function("races", [](const StatedRules& rules) { return rules.known_races().all(); })
        .function("find_race", find_race)
        .function("price", soldier_price)
        .function("fielded", describe_armies)
        .function("in_numbers", [](const StatedSystem& system) { return system.lineup().scenario; })
        .done();
}

}  // namespace aleator::ars
