// Long work that Python can watch and interrupt.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <optional>

#include "sim/control.hpp"

namespace aleator::python {

namespace py = pybind11;

inline void check_signals() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

/// Runs `work` on another thread with the GIL released. Twenty times a second this thread handles signals and
/// calls `progress(done, total)`, unless that is None. If either raises, the work is cancelled.
void run_watched(const std::function<void(Control&)>& work, const py::object& progress);

template <class Work>
auto watched(Work work, const py::object& progress = py::none()) {
    std::optional<std::invoke_result_t<Work, Control&>> result;
    run_watched([&](Control& control) { result.emplace(work(control)); }, progress);
    return std::move(result).value();  // NOLINT(bugprone-unchecked-optional-access): failed work has thrown
}

}  // namespace aleator::python
