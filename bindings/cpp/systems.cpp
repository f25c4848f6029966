// Binds every system at once. Plain values cross the boundary as JSON.
#include "bindings/cpp/systems.hpp"

#include <pybind11/stl.h>

#include <list>

#include "bindings/cpp/watch.hpp"
#include "sim/jobs.hpp"
#include "sim/registry/registry.hpp"
#include "sim/runner.hpp"

namespace aleator::python {
namespace {

using Owner = Function::Owner;

struct Compiled {
    std::shared_ptr<const AnySystem> system;
};

struct Match {
    std::shared_ptr<const AnySystem> system;
    std::any state;
};

/// Dice that a Python function rolls, so the thread that uses them must hold the GIL.
class RolledDice final : public Dice {
  public:
    explicit RolledDice(py::object roll) : roll_(std::move(roll)) {}

    int roll(int sides) override {
        const int face = roll_(sides).cast<int>();
        Path("dice").require_between(face, 1, sides);
        return face;
    }

  private:
    py::object roll_;
};

std::string dumped(const py::handle& value) {
    return py::module_::import("json").attr("dumps")(value).cast<std::string>();
}

py::object loaded(const std::string& json) { return py::module_::import("json").attr("loads")(json); }

/// Each argument that is a function rolls some dice.
py::object call(const Function& function, const AnySystem* system, std::any* state,
                const py::tuple& arguments) {
    py::list plain;
    std::list<RolledDice> kept;
    std::vector<Dice*> dice;
    for (const py::handle& each : arguments) {
        if (PyCallable_Check(each.ptr()) != 0) {
            dice.push_back(&kept.emplace_back(py::reinterpret_borrow<py::object>(each)));
        } else {
            plain.append(each);
        }
    }
    return loaded(function.call({system, state, dumped(plain), dice}));
}

const Function& find(const SystemType& type, Owner owner, const std::string& name) {
    for (const Function& function : type.functions) {
        if (function.name == name && function.owner == owner) return function;
    }
    throw py::attribute_error(std::string(type.name) + " has no " + name);
}

/// The method keeps `self` alive, which holds the system and the state.
py::object method(const py::object& self, const AnySystem& system, std::any* state, const std::string& name) {
    const Function& function = find(system.type(), state == nullptr ? Owner::compiled : Owner::match, name);
    // NOLINTNEXTLINE(bugprone-exception-escape): copying `self` throws only if the GIL is not held.
    return py::cpp_function([self, &function, &system, state](const py::args& arguments) {
        return call(function, &system, state, arguments);
    });
}

/// Python plays a guest's question on a match of its own, with a function that rolls the trial's dice.
Compiled taking(const Compiled& compiled, const py::object& from, int seat, bool between_turns, Seats guests,
                const py::object& guest) {
    Course<std::any> course{std::nullopt, seat, between_turns, guests};
    if (!from.is_none())
        course.from = py::isinstance<Match>(from) ? from.cast<Match&>().state : std::any(dumped(from));
    course.guest = [system = compiled.system, guest = py::handle(guest)](std::any& state, Dice& dice) {
        const py::gil_scoped_acquire held;
        state = guest(Match{system, state}, py::cpp_function([&dice](int sides) { return dice.roll(sides); }))
                    .cast<Match>()
                    .state;
    };
    return {compiled.system->taking(course)};
}

Match begun(const Compiled& compiled, const std::string& how, const py::object& argument) {
    Match match{compiled.system, {}};
    call(find(match.system->type(), Owner::match, how), match.system.get(), &match.state,
         py::make_tuple(argument));
    return match;
}

/// It gives a column's name, its labels, and the native 32-bit integers of all its parts.
py::tuple column_of(const Measure& measure, const std::vector<std::span<const std::int32_t>>& parts) {
    std::size_t size = 0;
    for (const auto& part : parts) size += part.size_bytes();
    const py::bytearray bytes(nullptr, size);
    char* to = PyByteArray_AsString(bytes.ptr());
    for (const auto& part : parts)
        to = std::copy_n(reinterpret_cast<const char*>(part.data()), part.size_bytes(), to);
    return py::make_tuple(measure.name, measure.labels, bytes);
}

py::list columns_of(const RoundRows& rows) {
    py::list columns;
    for (std::size_t at = 0; at < rows.columns().size(); ++at) {
        std::vector<std::span<const std::int32_t>> parts;
        for (const auto& [first, batch] : rows.batches()) parts.emplace_back(batch[at]);
        columns.append(column_of(rows.columns()[at], parts));
    }
    return columns;
}

py::list columns_of(const Rows& rows) {
    py::list columns;
    for (std::size_t at = 0; at < rows.measures.size(); ++at) {
        if (rows.measures[at].once_a_trial) columns.append(column_of(rows.measures[at], {rows.columns[at]}));
    }
    return columns;
}

void bind_types(py::module_& module) {
    py::class_<SystemType>(module, "SystemType")
        .def_readonly("engine", &SystemType::engine)
        .def_readonly("is_campaign", &SystemType::is_campaign)
        .def("describe", [](const SystemType& type) { return loaded(describe(type)); })
        .def("offers", [](const SystemType& type) {
            py::dict offers;
            for (const Function& constant : type.constants)
                offers[py::cast(constant.name)] = loaded(constant.call({}));
            for (const Function& function : type.functions) {
                if (function.owner != Owner::module) continue;
                offers[py::cast(function.name)] = py::cpp_function([&function](const py::args& arguments) {
                    return call(function, nullptr, nullptr, arguments);
                });
            }
            return offers;
        });
    py::dict types;
    for (const SystemType& type : system_types())
        types[py::cast(type.name)] = py::cast(type, py::return_value_policy::reference);
    module.attr("SYSTEMS") = types;
}

void bind_runs(py::class_<Compiled>& bound) {
    using Count = std::optional<std::uint64_t>;
    bound.def("simulation",
              [](const Compiled& self, std::uint64_t seed, Count trials, std::optional<double> precision) {
                  return Job{[=](int threads, Control& control) {
                                 return simulate(*self.system, {seed, trials, precision, threads}, control);
                             },
                             true};
              });
    bound.def("solution", [](const Compiled& self) {
        return Job{[=](int /*threads*/, Control& control) { return self.system->solve(control); }, false};
    });
    bound.def("tally", [](const Compiled& self, std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                          int threads) {
        return watched([&](Control& control) {
            return Crew(*self.system, threads, control).tally({seed, first, count});
        });
    });
    bound.def("simulate_with", [](const Compiled& self, Count trials, std::optional<double> precision,
                                  const py::function& play) {
        Control control;
        return follow_schedule(*self.system, {0, trials, precision}, control, [&](Trials range) {
            return play(range.first, range.count).cast<std::vector<Tally::Counts>>();
        });
    });
    bound.def("rows", [](const Compiled& self, std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                         int threads, const py::object& progress) {
        return columns_of(watched(
            [&](Control& control) { return play_rows(*self.system, {seed, first, count}, threads, control); },
            progress));
    });
    bound.def("round_rows", [](const Compiled& self, std::uint64_t seed, std::uint64_t first,
                               std::uint64_t count, int threads, const py::object& progress) {
        require_within_limit({seed, first, count});
        RoundRows rows(self.system->measures());
        const auto play = [&](Control& control) {
            Crew(*self.system, threads, control).write({seed, first, count}, rows);
            return true;
        };
        watched(play, progress);
        return columns_of(rows);
    });
}

void bind_games(py::module_& module, py::class_<Compiled>& bound) {
    bound.def("replay", [](const Compiled& self, std::uint64_t seed, std::uint64_t trial) {
        return loaded(
            watched([&](Control& control) { return self.system->replay(seed, trial, control.cancel); }));
    });
    bound.def("resolve", [](const Compiled& self, std::uint64_t seed) {
        return loaded(
            watched([&](Control& control) { return self.system->resolve(*gm_dice(seed), control.cancel); }));
    });
    bound.def("resolve_with", [](const Compiled& self, const py::function& roll) {
        RolledDice dice(roll);
        return loaded(self.system->resolve(dice, Cancel{}));
    });
    bound.def("start",
              [](const Compiled& self, const py::function& roll) { return begun(self, "start", roll); });
    bound.def("resume",
              [](const Compiled& self, const py::dict& state) { return begun(self, "restore", state); });

    bound.def("unopened", [](const Compiled& self) { return Match{self.system, {}}; });
    bound.def("taking", taking, py::keep_alive<0, 1>(), py::keep_alive<0, 2>(), py::keep_alive<0, 6>());

    py::class_<TrialDice>(module, "TrialDice")
        .def(py::init<std::uint64_t, std::uint64_t>())
        .def("__call__", &TrialDice::roll)
        .def("__copy__", [](const TrialDice& self) { return self; });
    module.def("gm_dice", [](std::uint64_t seed) {
        return py::cpp_function(
            [dice = std::shared_ptr(gm_dice(seed))](int sides) { return dice->roll(sides); });
    });

    py::class_<Match>(module, "Match")
        .def("copy", [](const Match& self) { return self; })
        .def("__getattr__", [](const py::object& self, const std::string& name) {
            auto& match = self.cast<Match&>();
            return method(self, *match.system, &match.state, name);
        });
}

}  // namespace

void bind_systems(py::module_& module) {
    bind_types(module);
    py::class_<ExactCost>(module, "ExactCost")
        .def_readonly("seconds", &ExactCost::seconds)
        .def_readonly("bytes", &ExactCost::bytes)
        .def_property_readonly("is_quick", &ExactCost::is_quick)
        .def_property_readonly("is_feasible", &ExactCost::is_feasible);

    py::class_<Compiled> bound(module, "Compiled");
    bound.def(py::init([](const py::dict& scenario, int vector_path) {
        return Compiled{compile_json(dumped(scenario), vector_paths().at(vector_path))};
    }));
    bound.def_property_readonly("engine", [](const Compiled& self) { return self.system->type().engine; });
    bound.def("default_trials", [](const Compiled& self) { return self.system->default_trials(); });
    bound.def("trial_seconds", [](const Compiled& self) { return self.system->trial_seconds(); });
    bound.def("exact_cost", [](const Compiled& self) { return self.system->exact_cost(); });
    bound.def("outcomes", [](const Compiled& self) {
        py::dict outcomes;
        for (const Outcome& outcome : self.system->outcomes())
            outcomes[py::str(outcome.name)] =
                std::pair{self.system->measures()[outcome.measure].name, outcome.code};
        return outcomes;
    });
    bound.def("__getattr__", [](const py::object& self, const std::string& name) {
        return method(self, *self.cast<Compiled&>().system, nullptr, name);
    });
    bind_runs(bound);
    bind_games(module, bound);
}

}  // namespace aleator::python
