// Britannia: whole games, and the steps of a game for people.
#include "bindings/cpp/britannia_fields.hpp"
#include "bindings/cpp/campaign.hpp"

namespace aleator::britannia {
namespace {

using namespace python;
using System = OldCampaignSystem<Britannia>;

py::object check(const System& system, const py::dict& state, const py::list& orders) {
    return to_plain(check_orders(system.campaign().world(), from_plain<State>(state),
                                 from_plain<std::vector<Order>>(orders)));
}

py::tuple play(const System& system, const py::dict& plain, const py::dict& step, const py::function& roll,
               const py::function& whim) {
    auto state = from_plain<State>(plain);
    PythonDice dice(roll);
    PythonDice whims(whim);
    Chronicle chronicle;
    system.campaign().play_step(state, from_plain<Step>(step), dice, whims, &chronicle);
    return py::make_tuple(to_plain(state), python::to_python(chronicle));
}

void bind(py::module_& module) {
    module.attr("BRITANNIA") =
        py::dict("deeds"_a = kNames<Deed>, "max_armies"_a = kMaxArmies, "max_cavalry"_a = kMaxCavalry,
                 "max_places"_a = kMaxPlaces, "max_nations"_a = kMaxNations, "max_leaders"_a = kMaxLeaders,
                 "max_players"_a = kMaxPlayers, "max_islands"_a = kMaxIslands, "max_turns"_a = kMaxTurns,
                 "weights"_a = Britannia::usual_weights());
    bind_campaign<Britannia, Scenario>(module, "Britannia").def("check", &check).def("play", &play);
}

}  // namespace
}  // namespace aleator::britannia

void aleator::python::bind_britannia(py::module_& module) { britannia::bind(module); }
