#include "bindings/cpp/ars_fields.hpp"
#include "sim/ars/cost.hpp"
#include "sim/ars/exact.hpp"

namespace aleator::ars {
namespace {

using namespace python;

template <class T>
py::dict by_side(const BySide<T>& values) {
    return keyed(kNames<Winner>, values);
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
        const py::dict line("roll"_a = roll, "need"_a = need);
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
        check_signals();
        const py::dict described("round"_a = event.round);
        described.attr("update")(std::visit([](const auto& what) { return to_python(what); }, event.what));
        events.append(described);
    }
    BySide<std::vector<int>> losses;
    for (const Side side : kSides) {
        for (int body = 0; body < system.battle().forces[side].body_count(); ++body) {
            losses[side].push_back(men_lost(system.battle(), side, body, record.troop_wounds[side]));
        }
    }
    return py::dict("winner"_a = to_plain(record.winner), "ending"_a = to_plain(record.ending),
                    "rounds"_a = record.rounds, "losses"_a = by_side(losses),
                    "character_wounds"_a = by_side(record.character_wounds), "events"_a = events);
}

void bind(py::module_& module) {
    const py::dict rules = to_plain(Rules{});
    rules["ranks"] = keyed(kNames<Rank>, Rules{}.ranks);
    module.attr("ARS") = py::dict("races"_a = to_plain(races()), "rules"_a = rules,
                                  "endings"_a = kNames<Ending>, "max_men"_a = kMaxMen,
                                  "max_contingents"_a = kMaxContingents, "max_characters"_a = kMaxCharacters);
    module.def("ars_price", [](const py::dict& profile, bool unbreakable) {
        return price(from_plain<Profile>(profile), unbreakable);
    });

    bind_system<System>(module, "Ars", describe)
        .def(py::init([](const py::dict& source, int vector_path) {
            return System(from_plain<Scenario>(source), vector_paths().at(vector_path));
        }))
        .def("forces", [](const System& system) { return by_side(system.battle().forces); })
        .def("exact_cost",
             [](const System& system) {
                 const ExactCost cost = exact_cost(system.battle());
                 return py::make_tuple(cost.seconds, cost.bytes, cost.is_quick(), cost.is_feasible());
             })
        .def("solution", [](const System& system) {
            return Job{[=](int /*threads*/, Control& control) { return solve(system, control); }, false};
        });
}

}  // namespace
}  // namespace aleator::ars

void aleator::python::bind_ars(py::module_& module) { ars::bind(module); }
