// Binds the verbs that every system shares.
#pragma once

#include <pybind11/stl.h>

#include <algorithm>
#include <string>

#include "bindings/cpp/plain.hpp"
#include "bindings/cpp/watch.hpp"
#include "core/side.hpp"
#include "sim/runner.hpp"

namespace aleator {

ALEATOR_NAMES(Side, kWinnerNames)
ALEATOR_NAMES(Winner, kWinnerNames)

}  // namespace aleator

namespace aleator::python {

using namespace py::literals;

void bind_ars(py::module_& module);
void bind_dba(py::module_& module);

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
    bound.def("default_trials", &S::default_trials);
    bound.def("outcome_names", [](const S& system) {
        py::list names;
        for (const Outcome& outcome : system.outcomes()) names.append(outcome.name);
        return names;
    });
    bound.def("simulate", [](const S& system, std::uint64_t seed, std::optional<std::uint64_t> trials,
                             std::optional<double> precision, int threads, const py::object& progress) {
        return watched(
            [&](Control& control) { return simulate(system, {seed, trials, precision, threads}, control); },
            progress);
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
    return bound;
}

}  // namespace aleator::python
