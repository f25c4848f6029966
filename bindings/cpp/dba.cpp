#include "bindings/cpp/dba_fields.hpp"
#include "core/dba/lists.hpp"
#include "sim/dba/system.hpp"

namespace aleator::dba {
namespace {

using namespace python;

py::dict describe(const System& /*system*/, const Record& record) {
    py::list events;
    for (const Event& event : record.log.events) {
        check_signals();
        py::dict described("bound"_a = event.bound, "type"_a = kEventNames[event.body.index()]);
        described.attr("update")(std::visit([](const auto& body) { return to_plain(body); }, event.body));
        events.append(described);
    }
    return py::dict("result"_a = to_plain(record.result), "markers"_a = to_plain(record.log.markers),
                    "events"_a = events, "terrain"_a = to_plain(record.log.terrain));
}

void bind(py::module_& module) {
    module.attr("DBA") = py::dict(
        "troop_types"_a = kNames<TroopType>, "modifiers"_a = kNames<Modifier>, "statuses"_a = kNames<Status>,
        "endings"_a = kNames<Ending>, "fates"_a = kNames<Fate>, "results"_a = kNames<Outcome>,
        "doctrine"_a = to_plain(Doctrine{}), "marker"_a = std::array{kMarkerWidth, kMarkerDepth},
        "max_elements"_a = kMaxElementsPerSide, "max_commands"_a = kMaxCommandsPerSide,
        "max_markers"_a = kMaxMarkers, "max_terrain"_a = kMaxTerrain, "max_corners"_a = kMaxPolygonPoints,
        "list_table"_a = to_plain(kListTable), "list_bounds"_a = kListBounds);
    module.def("dba_rules", [](const py::dict& changes) { return to_plain(rules_of(changes)); });
    module.def("dba_points", [](const py::dict& changes, const py::list& list) {
        return army_points(from_plain<ArmyList>(list), rules_of(changes));
    });
    module.def("dba_fights", [](const py::dict& changes, const py::list& fights) {
        const Rules rules = rules_of(changes);
        py::list odds;
        for (const py::handle& fight : fights)
            odds.append(to_plain(exact_odds(rules, from_plain<Fight>(fight))));
        return odds;
    });

    bind_system<System>(module, "Dba", describe)
        .def(py::init([](const py::dict& source, const py::dict& changes) {
            auto scenario = from_plain<Scenario>(source);
            scenario.rules = rules_of(changes);
            return System(scenario);
        }))
        .def("deployment", [](const System& system) { return to_plain(system.compiled().deployment()); })
        .def("commands",
             [](const System& system, int side) {
                 py::list commands;
                 for (const Command& command : system.compiled().armies().at(side).commands)
                     commands.append(py::dict("name"_a = command.name, "lines"_a = to_plain(command.lines)));
                 return commands;
             })
        .def("grid",
             [](const System& system) { return std::pair{system.grid().cell, system.grid().columns}; });
}

}  // namespace
}  // namespace aleator::dba

void aleator::python::bind_dba(py::module_& module) { dba::bind(module); }
