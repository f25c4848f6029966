// Binds what every campaign shares.
#pragma once

#include "bindings/cpp/system.hpp"
#include "sim/campaigns/old_system.hpp"

namespace aleator::python {

/// Each happening as a dict of its `type` and its facts.
inline py::list to_python(const Chronicle& chronicle) {
    py::list events;
    for (const Happening& happening : chronicle) {
        py::dict event("type"_a = happening.type);
        for (const Fact& fact : happening.facts) event[py::cast(fact.name)] = fact.value;
        events.append(event);
    }
    return events;
}

template <OldCampaign C>
py::dict progress_of(const C& campaign, const typename C::State& state) {
    const Progress progress = campaign.progress(state);
    py::list winners;
    for (int seat = 0; seat < kMaxSeats; ++seat) {
        if (includes(progress.winners, seat)) winners.append(seat);
    }
    return py::dict("turn"_a = progress.turn, "finished"_a = is_over(campaign, progress),
                    "winners"_a = winners);
}

/// `C` is made from a `Scenario`. Both that and its `State` must have their fields listed for plain.hpp.
template <OldCampaign C, class Scenario>
py::class_<OldCampaignSystem<C>> bind_campaign(py::module_& module, const char* name) {
    using System = OldCampaignSystem<C>;
    auto bound = bind_system<System>(
        module, name, [](const System& /*system*/, const typename System::Record& record) {
            py::list turns;
            for (const auto& [events, state] : record)
                turns.append(py::dict("events"_a = to_python(events), "state"_a = to_plain(state)));
            return py::dict("turns"_a = turns);
        });
    bound.def(py::init([](const py::dict& scenario) { return System(C(from_plain<Scenario>(scenario))); }));
    bound.def("start", [](const System& system, const py::function& roll) {
        PythonDice dice(roll);
        return to_plain(system.campaign().start(dice));
    });
    bound.def("progress", [](const System& system, const py::dict& state) {
        return progress_of(system.campaign(), from_plain<typename C::State>(state));
    });
    return bound;
}

}  // namespace aleator::python
