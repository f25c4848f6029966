// What the ARS offers to other languages.
#include "sim/registry/declare.hpp"

#include "core/ars/stated.hpp"
#include "sim/ars/cost.hpp"
#include "sim/ars/exact.hpp"

namespace aleator::ars {
namespace {

struct Report {
    Record record;
    BySide<std::vector<int>> losses{};  ///< It has the men that each contingent lost.

    Fields fields() { return fields_of(flattened(record), "losses"_key(losses).by<Side>()); }
};

const Profile& identify(Fighter& fighter, const FieldedArmy& army) {
    const auto among = [&](const auto& units) -> const Profile& {
        fighter.name = units[fighter.index].name;
        return units[fighter.index].profile;
    };
    return fighter.kind == UnitKind::character ? among(army.characters) : among(army.troops);
}

/// Adds the names of those involved, and the stats behind each target number.
void explain(Struck& strike, const Lineup& lineup) {
    using std::to_string;
    const Profile& striker = identify(strike.striker, lineup.sides[strike.side]);
    const Profile& target = identify(strike.target, lineup.sides[enemy_of(strike.side)]);
    const std::array reasons{"WS " + to_string(striker.ws) + " against WS " + to_string(target.ws),
                             "S " + to_string(striker.s) + " against T " + to_string(target.t),
                             "save " + to_string(target.save) + "+ against S " + to_string(striker.s),
                             "ward " + to_string(target.ward) + "+"};
    for (Throw& each : strike.throws) each.why = reasons[ordinal(each.purpose)];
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
            if (auto* strike = std::get_if<Struck>(&event.what)) explain(*strike, lineup_);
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

    Fields fields() { return fields_of("sides"_key(sides).by<Side>(), "ranks"_key(ranks).by<Rank>()); }
};

Fielded describe_armies(const StatedSystem& system) {
    Fielded made{{}, system.battle().rules.ranks};
    for (const Side side : kSides)
        made.sides[side] = system.lineup().sides[side].formed_as(system.battle().forces[side]);
    return made;
}

std::optional<Race> find_race(const Named<StatedRace>& stated, const std::string& name) {
    const Races all(stated);
    const Race* found = all.find(name);
    return found == nullptr ? std::nullopt : std::optional(*found);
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
        .constant("NICKNAMES", nicknames())
        .constant("USUAL", Scenario{})
        .function("stem", [](const std::string& name) { return stem(name); })
        .function("races", [](const Named<StatedRace>& stated) { return Races(stated).all(); })
        .function("find_race", find_race)
        .function("fielded", describe_armies)
        .function("in_numbers", [](const StatedSystem& system) { return system.lineup().scenario; })
        .done();
}

}  // namespace aleator::ars
