#include "core/campaigns/excidio/excidio.hpp"

#include "bindings/cpp/campaign.hpp"
#include "bindings/cpp/excidio_fields.hpp"
#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/computer.hpp"
#include "core/campaigns/excidio/pools.hpp"
#include "core/common/json/json.hpp"

namespace aleator::excidio {
namespace {

using namespace python;
using System = OldCampaignSystem<DeExcidio>;

/// One state, for an administrator to question and play on.
class Board {
  public:
    Board(const System& system, const py::object& state)
        : setup_(system.campaign().setup()),
          state_(state.is_none() ? opening(setup_) : from_plain<State>(state)) {}

    py::object state() const { return to_plain(state_); }
    py::list take_events() { return to_python(std::exchange(chronicle_, {})); }

    // Questions.
    std::vector<Hex> destinations(int army) const { return excidio::destinations(setup_, state_, army); }
    Hex usual_destination(int army) const { return excidio::usual_destination(setup_, state_, army); }
    Units usual_removal(int army, const py::str& thrift) const {
        return excidio::usual_removal(setup_, pool(army), from_plain<Thrift>(thrift));
    }
    Units usual_reinstating(int army) const { return excidio::usual_reinstating(setup_, state_, army); }
    Units usual_mercenaries(int faction, int number) const {
        return excidio::usual_mercenaries(setup_, faction, number, std::numeric_limits<int>::max());
    }
    bool may_remove(int army, int unit) const { return excidio::may_remove(setup_, pool(army), unit); }
    bool may_postpone(int army) const { return excidio::may_postpone(setup_, pool(army)); }
    py::object elements(const Units& units) const { return to_plain(elements_of(setup_, units)); }
    Units fill(const Units& mix, int points) const {
        return setup_.fill(setup_.no_units(), mix, points, false);
    }
    Units fielded(int engagement, int side) const {
        return excidio::fielded(setup_, state_, state_.engagements.at(engagement), kSides.at(side));
    }

    // Objections.
    Objection to_march(int army, const March& march) const {
        return object_to_march(setup_, Going(setup_, state_, state_.faction_of(army)),
                               state_.armies[army].hex, march);
    }
    Objection to_destination(int army, Hex hex) const {
        return object_to_destination(setup_, state_, army, hex);
    }
    Objection to_removal(int army, const Units& units) const {
        return object_to_removal(setup_, pool(army), units);
    }
    Objection to_reinstating(int army, const Units& units) const {
        return object_to_reinstating(setup_, state_, army, units);
    }
    Objection to_transfers(const py::list& transfers) const {
        return object_to_transfers(setup_, state_, from_plain<std::vector<Transfer>>(transfers));
    }

    // The computer's choices for one faction.
    template <class Choice, void (Computer::*kPick)(std::vector<Choice>&)>
    std::vector<Choice> pick(int faction, const py::function& roll) const {
        PythonDice dice(roll);
        std::vector<Choice> choices(state_.armies.size());
        (Computer(setup_, state_, faction, dice).*kPick)(choices);
        return choices;
    }
    Units pick_removal(int army, const py::function& roll) const {
        PythonDice dice(roll);
        return Computer(setup_, state_, state_.faction_of(army), dice).pick_removal(army);
    }

    // Play.
    void place(const std::vector<int>& starts) { game().place(starts); }
    void muster(int army, const Units& units) { game().muster(army, units); }
    void march(const std::vector<March>& marches) { game().march(marches); }
    void retreat(const std::vector<Hex>& hexes) { game().retreat(hexes); }
    void hire(int engagement, int side, const Units& units) {
        game().hire(engagement, kSides.at(side), units);
    }
    void enter(int engagement, const py::dict& verdict) {
        game().enter(engagement, from_plain<Verdict>(verdict));
    }
    void end_battles() { game().end_battles(); }
    void withdraw(const std::vector<Hex>& hexes) { game().withdraw(hexes); }
    void adjust(int army, const Units& removed, const Units& reinstated) {
        game().adjust(army, removed, reinstated);
    }
    void end_round(const py::list& transfers) {
        game().end_round(from_plain<std::vector<Transfer>>(transfers));
    }

  private:
    const Pool& pool(int army) const { return state_.armies.at(army).pool; }
    Game game() { return {setup_, state_, &chronicle_}; }

    const Setup& setup_;
    State state_;
    Chronicle chronicle_;
};

py::dict constants() {
    py::list landscapes;
    for (int terrain = 0; terrain < kPassableTerrains; ++terrain)
        landscapes.append(to_plain(landscape_of(static_cast<Terrain>(terrain))));
    return py::dict("terrains"_a = kNames<Terrain>, "letters"_a = kTerrainLetters,
                    "landscapes"_a = landscapes, "kinds"_a = kNames<Kind>, "halts"_a = kNames<Halt>,
                    "fortunes"_a = kNames<Fortune>, "rules"_a = to_plain(Rules{}),
                    "max_structures"_a = kMaxStructures, "max_units"_a = kMaxUnits,
                    "max_unit_count"_a = kMaxUnitCount);
}

void bind(py::module_& module) {
    module.attr("EXCIDIO") = constants();
    module.def("excidio_toss", [](const py::function& roll) {
        PythonDice dice(roll);
        return to_plain(toss(dice));
    });
    bind_campaign<DeExcidio, Scenario>(module, "DeExcidio")
        .def(py::init([](const py::dict& given, const std::string& table) {
            auto scenario = from_plain<Scenario>(given);
            read_json(table, value_of(scenario.table));
            return OldCampaignSystem<DeExcidio>(DeExcidio(scenario));
        }));
    py::class_<Board>(module, "ExcidioBoard")
        .def(py::init<const System&, const py::object&>(), py::keep_alive<1, 2>())
        .def("state", &Board::state)
        .def("take_events", &Board::take_events)
        .def("destinations", &Board::destinations)
        .def("usual_destination", &Board::usual_destination)
        .def("usual_removal", &Board::usual_removal)
        .def("usual_reinstating", &Board::usual_reinstating)
        .def("usual_mercenaries", &Board::usual_mercenaries)
        .def("may_remove", &Board::may_remove)
        .def("may_postpone", &Board::may_postpone)
        .def("elements", &Board::elements)
        .def("fill", &Board::fill)
        .def("fielded", &Board::fielded)
        .def("object_to_march", &Board::to_march)
        .def("object_to_destination", &Board::to_destination)
        .def("object_to_removal", &Board::to_removal)
        .def("object_to_reinstating", &Board::to_reinstating)
        .def("object_to_transfers", &Board::to_transfers)
        .def("pick_marches", &Board::pick<March, &Computer::plan_marches>)
        .def("pick_destinations", &Board::pick<Hex, &Computer::pick_destinations>)
        .def("pick_removal", &Board::pick_removal)
        .def("place", &Board::place)
        .def("muster", &Board::muster)
        .def("march", &Board::march)
        .def("retreat", &Board::retreat)
        .def("hire", &Board::hire)
        .def("enter", &Board::enter)
        .def("end_battles", &Board::end_battles)
        .def("withdraw", &Board::withdraw)
        .def("adjust", &Board::adjust)
        .def("end_round", &Board::end_round);
}

}  // namespace
}  // namespace aleator::excidio

void aleator::python::bind_excidio(py::module_& module) { excidio::bind(module); }
