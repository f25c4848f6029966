// ARS scenarios come in, and records go out, as plain dicts and lists.
#include "bindings/cpp/system.hpp"
#include "core/ars/races.hpp"
#include "sim/ars/cost.hpp"
#include "sim/ars/exact.hpp"

namespace aleator::python {
namespace {

using namespace ars;

constexpr std::array<std::pair<const char*, int Profile::*>, 8> kStats{{{"ws", &Profile::ws},
                                                                        {"s", &Profile::s},
                                                                        {"t", &Profile::t},
                                                                        {"w", &Profile::w},
                                                                        {"i", &Profile::i},
                                                                        {"a", &Profile::a},
                                                                        {"save", &Profile::save},
                                                                        {"ward", &Profile::ward}}};

Profile read_profile(const py::handle& stats) {
    Profile profile;
    for (const auto& [name, stat] : kStats) profile.*stat = stats[name].cast<int>();
    return profile;
}

py::dict to_python(const Profile& profile) {
    py::dict stats;
    for (const auto& [name, stat] : kStats) stats[name] = profile.*stat;
    return stats;
}

Army read_army(const py::handle& source) {
    Army army{{}, {}, source["morale"].cast<int>(), source["fortified"].cast<bool>()};
    for (const py::handle& troops : source["troops"]) {
        army.troops.push_back(
            {read_profile(troops["profile"]), troops["men"].cast<int>(), troops["unbreakable"].cast<bool>()});
    }
    for (const py::handle& character : source["characters"]) {
        army.characters.push_back(
            {read_profile(character["profile"]), named<Rank>(kRankNames, character["rank"])});
    }
    return army;
}

constexpr std::array<std::pair<const char*, int Rules::*>, 5> kNumbers{{{"group_size", &Rules::group_size},
                                                                        {"break_point", &Rules::break_point},
                                                                        {"break_step", &Rules::break_step},
                                                                        {"meeting_die", &Rules::meeting_die},
                                                                        {"contact", &Rules::contact}}};

Rules read_rules(const py::handle& source) {
    Rules rules;
    for (const auto& [name, number] : kNumbers) rules.*number = source[name].cast<int>();
    rules.defence_mode = named<DefenceMode>(kDefenceModeNames, source["defence_mode"]);
    rules.max_rounds = source["max_rounds"].cast<std::optional<int>>();
    for (std::size_t at = 0; at < kRankNames.size(); ++at) {
        const py::object rank = source["ranks"][name_in(kRankNames, at)];
        rules.ranks[at] = {rank["retinue"].cast<int>(), rank["morale"].cast<int>()};
    }
    return rules;
}

py::dict to_python(const Rules& rules) {
    py::dict result("defence_mode"_a = name_in(kDefenceModeNames, rules.defence_mode),
                    "ranks"_a = py::dict());
    for (const auto& [name, number] : kNumbers) result[name] = rules.*number;
    for (std::size_t at = 0; at < kRankNames.size(); ++at) {
        result["ranks"][name_in(kRankNames, at)] =
            py::dict("retinue"_a = rules.ranks[at].retinue, "morale"_a = rules.ranks[at].morale);
    }
    return result;
}

System read_system(const py::dict& source, int vector_path) {
    const Scenario scenario{{read_army(source["attacker"]), read_army(source["defender"])},
                            source["defence"].cast<int>(),
                            named<Duel>(kDuelNames, source["duel"]),
                            read_rules(source["rules"])};
    return System(scenario, vector_paths().at(vector_path));
}

py::dict to_python(const Force& force) {
    py::list troops;
    for (const Body& body : force.bodies)
        troops.append(py::dict("men"_a = body.men, "groups"_a = body.groups));
    return py::dict("men"_a = force.men, "morale"_a = force.morale, "unbreakable"_a = force.unbreakable,
                    "break_point"_a = force.break_point, "troops"_a = troops);
}

template <class T>
py::dict by_side(const BySide<T>& values) {
    return py::dict("attacker"_a = values[attacker], "defender"_a = values[defender]);
}

py::dict to_python(Unit unit) {
    return py::dict("kind"_a = unit.is_character ? "character" : "troops", "index"_a = unit.index);
}

py::dict to_python(const MeetingRolled& event) {
    return py::dict("type"_a = "meeting", "die"_a = event.face);
}

py::dict to_python(const DuelBegan& event) {
    return py::dict("type"_a = "duel", "characters"_a = by_side(event.duellists));
}

py::dict to_python(const MoraleTested& event) {
    return py::dict("type"_a = "morale", "losses"_a = by_side(event.men_lost),
                    "beaten"_a = by_side(event.beaten));
}

py::dict to_python(const Struck& event) {
    py::list rolls;
    const auto add = [&](const char* roll, int need, const std::vector<std::uint8_t>& faces) {
        if (need == kNoSave) return;
        py::dict line("roll"_a = roll, "need"_a = need);
        if (!event.faces.hit.empty()) line["dice"] = faces;
        rolls.append(line);
    };
    add("hit", event.needs.hit, event.faces.hit);
    add("wound", event.needs.wound, event.faces.wound);
    add("armour", event.needs.armour, event.faces.armour);
    add("ward", event.needs.ward, event.faces.ward);
    return py::dict("type"_a = "strike", "initiative"_a = event.initiative, "side"_a = name_of(event.side),
                    "striker"_a = to_python(event.striker), "target"_a = to_python(event.target),
                    "attacks"_a = event.attacks, "from_defence"_a = event.from_defence,
                    "spilled"_a = event.spilled, "rolls"_a = rolls, "wounds"_a = event.wounds,
                    "removed"_a = event.removed, "left"_a = event.left);
}

py::dict describe(const System& system, const Record& record) {
    py::list events;
    for (const Event& event : record.events) {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        py::dict described = std::visit([](const auto& what) { return to_python(what); }, event.what);
        described["round"] = event.round;
        events.append(described);
    }
    BySide<std::vector<int>> losses;
    for (const Side side : kSides) {
        for (int body = 0; body < system.battle().forces[side].body_count(); ++body) {
            losses[side].push_back(men_lost(system.battle(), side, body, record.troop_wounds[side]));
        }
    }
    return py::dict("winner"_a = name_of(record.winner), "ending"_a = name_in(kEndingNames, record.ending),
                    "rounds"_a = record.rounds, "losses"_a = by_side(losses),
                    "character_wounds"_a = by_side(record.character_wounds), "events"_a = events);
}

py::dict all_races() {
    py::dict result;
    for (const Race& race : races()) {
        result[py::str(race.name)] =
            py::dict("troops"_a = to_python(race.troops), "lord"_a = to_python(race.lord),
                     "hero"_a = to_python(race.hero), "unbreakable"_a = race.unbreakable);
    }
    return result;
}

}  // namespace

void bind_ars(py::module_& module) {
    module.attr("ARS") = py::dict("races"_a = all_races(), "rules"_a = to_python(Rules{}),
                                  "endings"_a = kEndingNames, "max_men"_a = kMaxMen,
                                  "max_contingents"_a = kMaxContingents, "max_characters"_a = kMaxCharacters);
    module.def("ars_price", [](const py::dict& profile, bool unbreakable) {
        return price(read_profile(profile), unbreakable);
    });

    bind_system<System>(module, "Ars", describe)
        .def(py::init(&read_system))
        .def("forces",
             [](const System& system) {
                 const auto& forces = system.battle().forces;
                 return by_side<py::dict>({to_python(forces[attacker]), to_python(forces[defender])});
             })
        .def("exact_cost",
             [](const System& system) {
                 const ExactCost cost = exact_cost(system.battle());
                 return py::make_tuple(cost.seconds, cost.bytes, cost.is_quick(), cost.is_feasible());
             })
        .def("solve", [](const System& system, const py::object& progress) {
            return watched([&](Control& control) { return solve(system, control); }, progress);
        });
}

}  // namespace aleator::python
