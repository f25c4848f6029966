// World Conquest: whole games, and the parts of a GM's turn.
#include "bindings/cpp/campaign.hpp"
#include "bindings/cpp/conquest_fields.hpp"

namespace aleator::conquest {
namespace {

using namespace python;
using System = OldCampaignSystem<Conquest>;

class PythonBattlefield final : public Battlefield {
  public:
    explicit PythonBattlefield(py::function fight) : fight_(std::move(fight)) {}

    Aftermath fight(const Engagement& engagement) override {
        return from_plain<Aftermath>(fight_(to_plain(engagement)));
    }

  private:
    py::function fight_;
};

/// The figures that the rules work out from a state, for reports.
py::dict survey(const System& system, const py::dict& plain) {
    const Scenario& scenario = system.campaign().scenario();
    const auto state = from_plain<State>(plain);
    py::list players;
    for (const Realm& realm : realms(scenario, state)) {
        players.append(
            py::dict("territories"_a = realm.territories, "men"_a = realm.men, "income"_a = realm.income,
                     "upkeep"_a = upkeep_of(scenario, static_cast<int>(players.size()), realm.men),
                     "actions"_a = to_plain(actions_for(realm.territories, scenario.rules.actions))));
    }
    py::list territories;
    for (int at = 0; at < scenario.site_count(); ++at) {
        const int owner = state.territories[at].owner;
        const bool is_split = scenario.sites[at].walled || state.territories[at].is_besieged();
        territories.append(py::dict(
            "income"_a = income_of(scenario, state, {at}),
            "defence"_a = defence_of(scenario, state, at, is_split ? Ground::keep : Ground::territory),
            "lands_defence"_a = defence_of(scenario, state, at, Ground::lands),
            "recruits"_a = owner != kNobody && can_recruit(scenario, state, owner, at)));
    }
    return py::dict("players"_a = players, "territories"_a = territories);
}

/// A verdict for each order, and those that were taken.
py::tuple check(const System& system, const py::dict& plain, int player, const py::list& orders) {
    const Scenario& scenario = system.campaign().scenario();
    const auto state = from_plain<State>(plain);
    Plan plan(scenario, state, player, realms(scenario, state)[player]);
    const std::vector<Verdict> verdicts = plan.add_all(from_plain<std::vector<Order>>(orders));
    return py::make_tuple(to_plain(verdicts), to_plain(plan.orders()));
}

py::tuple play(const System& system, const py::dict& plain, const py::list& orders, const py::list& decrees,
               const py::function& fight, const py::function& roll) {
    auto state = from_plain<State>(plain);
    PythonBattlefield battlefield(fight);
    PythonDice dice(roll);
    Chronicle chronicle;
    play_turn(system.campaign().scenario(), state, from_plain<Orders>(orders),
              from_plain<std::vector<Decree>>(decrees), battlefield, dice, &chronicle);
    return py::make_tuple(to_plain(state), python::to_python(chronicle));
}

void bind(py::module_& module) {
    module.attr("CONQUEST") =
        py::dict("max_territories"_a = kMaxTerritories, "max_players"_a = kMaxSeats,
                 "max_men"_a = kMaxPlayerMen, "works"_a = kNames<Work>, "stances"_a = kNames<Stance>,
                 "grounds"_a = kNames<Ground>, "effects"_a = kNames<Effect>, "victories"_a = kNames<Victory>);
    bind_campaign<Conquest, Scenario>(module, "Conquest")
        .def("survey", &survey)
        .def("check", &check)
        .def("play", &play)
        .def("computer_orders",
             [](const System& system, const py::dict& state, int player, const py::function& roll) {
                 PythonDice dice(roll);
                 return to_plain(system.campaign().computer_orders(from_plain<State>(state), player, dice));
             })
        .def("resistance", [](const System& /*system*/, const py::dict& plain) {
            auto state = from_plain<State>(plain);
            form_resistance(state);
            return to_plain(state);
        });
}

}  // namespace
}  // namespace aleator::conquest

void aleator::python::bind_conquest(py::module_& module) { conquest::bind(module); }
