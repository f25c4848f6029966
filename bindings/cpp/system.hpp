// Binds the verbs that every system shares.
#pragma once

#include <pybind11/stl.h>

#include <algorithm>
#include <string>

#include "bindings/cpp/plain.hpp"
#include "bindings/cpp/watch.hpp"
#include "core/common/side.hpp"
#include "sim/jobs.hpp"
#include "sim/runner.hpp"

namespace aleator {}  // namespace aleator

namespace aleator::python {

using namespace py::literals;

void bind_ars(py::module_& module);
void bind_conquest(py::module_& module);
void bind_systems(py::module_& module);

/// Dice that a Python function rolls, so the thread that uses them must hold the GIL.
class PythonDice final : public Dice {
  public:
    explicit PythonDice(py::function roll) : roll_(std::move(roll)) {}

    int roll(int sides) override { return roll_(sides).cast<int>(); }

  private:
    py::function roll_;
};

/// Each column as (name, labels, its native 32-bit integers).
inline py::list to_python(const Rows& rows) {
    py::list columns;
    for (std::size_t at = 0; at < rows.measures.size(); ++at) {
        if (!rows.measures[at].once_a_trial) continue;
        const auto bytes = std::as_bytes(std::span(rows.columns[at]));
        columns.append(py::make_tuple(rows.measures[at].name, rows.measures[at].labels,
                                      py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size())));
    }
    return columns;
}

/// `describe(system, record)` turns one game's record into Python values.
template <GameSystem S, class Describe>
py::class_<S> bind_system(py::module_& module, const char* name, Describe describe) {
    py::class_<S> bound(module, name);
    bound.attr("engine") = S::kEngine;
    // These are lambdas because a system may make either function static, and pybind11 would not pass it
    // `self`.
    bound.def("default_trials", [](const S& system) { return system.default_trials(); });
    bound.def("trial_seconds", [](const S& system) { return system.trial_seconds(); });
    bound.def("outcomes", [](const S& system) {
        py::dict outcomes;
        for (const Outcome& outcome : system.outcomes()) {
            outcomes[py::str(outcome.name)] =
                std::pair{system.measures()[outcome.measure].name, outcome.code};
        }
        return outcomes;
    });
    bound.def("simulation", [](const S& system, std::uint64_t seed, std::optional<std::uint64_t> trials,
                               std::optional<double> precision) {
        return Job{[=](int threads, Control& control) {
                       return simulate(system, {seed, trials, precision, threads}, control);
                   },
                   true};
    });
    bound.def("tally",
              [](const S& system, std::uint64_t seed, std::uint64_t first, std::uint64_t count, int threads) {
                  return watched([&](Control& control) {
                      return Crew(system, threads, control).tally({seed, first, count});
                  });
              });
    bound.def("simulate_with", [](const S& system, std::optional<std::uint64_t> trials,
                                  std::optional<double> precision, const py::function& play) {
        Control control;
        return follow_schedule(system, {0, trials, precision}, control, [&](Trials range) {
            return play(range.first, range.count).template cast<std::vector<Tally::Counts>>();
        });
    });
    bound.def("rows", [](const S& system, std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                         int threads, const py::object& progress) {
        return to_python(watched(
            [&](Control& control) { return play_rows(system, {seed, first, count}, threads, control); },
            progress));
    });
    bound.def("replay", [describe](const S& system, std::uint64_t seed, std::uint64_t trial) {
        return describe(
            system, watched([&](Control& control) { return system.replay(seed, trial, control.cancel); }));
    });
    bound.def("resolve", [describe](const S& system, std::uint64_t seed) {
        return describe(system, watched([&](Control& control) {
                            return system.resolve(*gm_dice(seed), control.cancel);
                        }));
    });
    bound.def("resolve_with", [describe](const S& system, const py::function& roll) {
        PythonDice dice(roll);
        return describe(system, system.resolve(dice, Cancel{}));
    });
    return bound;
}

}  // namespace aleator::python
