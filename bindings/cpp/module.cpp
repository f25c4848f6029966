// aleator._core: private, and typed by _core.pyi.
#include <pybind11/stl.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <future>
#include <thread>

#include "bindings/cpp/systems.hpp"
#include "bindings/cpp/watch.hpp"
#include "core/common/game.hpp"
#include "core/common/lanes/vector_path.hpp"
#include "sim/jobs.hpp"
#include "sim/ratings.hpp"
#include "sim/runner.hpp"
#include "sim/schedule.hpp"

namespace aleator::python {
namespace {

// Python kills a daemon thread that asks for the GIL while it exits, and that aborts a C++ caller. So when it
// starts to exit, each such thread stops its work, and sleeps until the process ends.
std::atomic<std::thread::id> exiting_thread;
std::atomic<int> watchers;

struct Watcher {
    Watcher() { ++watchers; }
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher() { --watchers; }
};

bool is_left_behind() {
    const std::thread::id exiting = exiting_thread;
    return exiting != std::thread::id() && exiting != std::this_thread::get_id();
}

[[noreturn]] void sleep_for_good() {
    --watchers;
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

/// The wait has a limit, since a forked child inherits the count but not the threads.
void stop_watchers() {
    exiting_thread = std::this_thread::get_id();
    const py::gil_scoped_release release;
    for (int waits = 0; watchers > 0 && waits < 300; ++waits)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

}  // namespace

void run_watched(const std::function<void(Control&)>& work, const py::object& progress) {
    const Watcher watcher;
    Control control;
    const py::gil_scoped_release release;
    if (is_left_behind()) sleep_for_good();
    std::future<void> finished = std::async(std::launch::async, work, std::ref(control));
    try {
        while (finished.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            if (is_left_behind()) {
                control.cancel.request();
                finished.wait();
                sleep_for_good();
            }
            const py::gil_scoped_acquire acquire;
            check_signals();
            if (!progress.is_none()) progress(control.done.load(), control.total.load());
        }
    } catch (...) {
        control.cancel.request();
        finished.wait();
        throw;
    }
    finished.get();
}

namespace {

using namespace py::literals;

py::dict to_python(const Chance& chance) {
    return py::dict("p"_a = chance.p, "low"_a = chance.low, "high"_a = chance.high);
}

void bind_results(py::module_& module) {
    py::class_<Distribution>(module, "Distribution")
        .def_readonly("values", &Distribution::values)
        .def_readonly("trials", &Distribution::trials)
        .def_readonly("risk", &Distribution::risk)
        .def("chances", &Distribution::chances)
        .def("chance", [](const Distribution& self, int value) { return to_python(self.chance(value)); })
        .def("tail", &Distribution::tail)
        .def("mean", &Distribution::mean)
        .def("standard_deviation", &Distribution::standard_deviation)
        .def("quantile", &Distribution::quantile);

    module.def(
        "clopper_pearson",
        [](std::uint64_t successes, std::uint64_t trials, double risk) {
            return to_python(clopper_pearson(successes, trials, risk));
        },
        "successes"_a, "trials"_a, "risk"_a = kUsualRisk);
    module.def("bradley_terry", &bradley_terry);

    py::class_<Job>(module, "Job").def("run", [](const Job& job, int threads, const py::object& progress) {
        return watched([&](Control& control) { return job.run(threads, control); }, progress);
    });
    module.def("run_jobs", [](const std::vector<Job>& jobs, int threads) {
        return watched([&](Control& control) { return run_jobs(jobs, threads, control); });
    });

    py::class_<Odds>(module, "Odds")
        .def_readonly("trials", &Odds::trials)
        .def("outcome",
             [](const Odds& self, const std::string& name) { return to_python(self.outcomes.at(name)); })
        .def("measure", [](const Odds& self, const std::string& name) { return self.measures.at(name); });
}

}  // namespace
}  // namespace aleator::python

PYBIND11_MODULE(_core, module) {
    using namespace aleator;
    module.attr("VERSION") = ALEATOR_VERSION;
    module.attr("LEAST_EFFORT") = aleator::kLeastEffort;
    module.attr("MOST_EFFORT") = aleator::kMostEffort;
    module.attr("MAX_TRIALS") = kMaxTrials;
    module.attr("MAX_THREADS") = kMaxThreads;
    module.attr("FINEST_PRECISION") = kFinestPrecision;
    module.def("look_after", [](std::uint64_t played, std::uint64_t most, std::optional<double> precision) {
        return Schedule(most, precision).look_after(played);
    });
    module.def("risk_of_a_look", [](std::uint64_t most, std::optional<double> precision) {
        return Schedule(most, precision).risk();
    });
    module.def("worker_count", &worker_count);
    module.def("vector_paths", [] {
        std::vector<std::string_view> names;
        for (const VectorPath path : vector_paths()) names.push_back(name_of(path));
        return names;
    });
    pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function(python::stop_watchers));
    python::bind_results(module);
    python::bind_systems(module);
}
