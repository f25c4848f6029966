#include "core/campaigns/emperors/emperors.hpp"

#include "bindings/cpp/campaign.hpp"
#include "bindings/cpp/emperors_fields.hpp"
#include "core/campaigns/emperors/computer.hpp"

namespace aleator::emperors {
namespace {

using namespace python;
using System = CampaignSystem<FourEmperors>;

/// One state, for an umpire to question and play on. Its objections are words, or empty.
class Umpire {
  public:
    Umpire(const System& system, const py::dict& state)
        : setup_(system.campaign().setup()), state_(from_plain<State>(state)) {}

    py::object state() const { return to_plain(state_); }
    py::object question() const { return to_plain(pending(state_)); }
    bool is_mustering() const { return emperors::is_mustering(state_); }
    py::object armies() const { return to_plain(armies_of(setup_, state_)); }
    py::object fielded(int seat) const { return to_plain(state_.players.at(seat).army.fielded()); }
    py::object usual_answer() const {
        return to_plain(emperors::usual_answer(setup_, state_, pending(state_)));
    }

    py::object decide(const py::function& roll) const {
        PythonDice dice(roll);
        return to_plain(emperors::decide(setup_, state_, pending(state_), dice));
    }

    py::object toss(const py::function& roll) const {
        PythonDice dice(roll);
        return to_plain(emperors::toss(setup_.rules, dice));
    }

    std::vector<int> refuges(int seat) const {
        std::vector<int> areas;
        for (const int area : emperors::refuges(setup_.map, state_, seat)) areas.push_back(area);
        return areas;
    }

    int safest_refuge(int seat) const {
        return emperors::usual_answer(setup_, state_, {Ask::retreat, seat}).to;
    }

    py::object brigade(const py::list& preference) const {
        const Question question = pending(state_);
        const Army& army = state_.players[question.seat].army;
        return to_plain(pick_brigade(question.ask == Ask::downgrade ? army.unlowered() : army.lowered,
                                     from_plain<Preference>(preference)));
    }

    py::object detach(const py::list& army, int points) const {
        auto troops = from_plain<Troops>(army);
        return to_plain(emperors::detach(setup_, troops, points));
    }

    std::string objection(const py::dict& answer) const {
        const Question question = pending(state_);
        return explain(setup_, state_, question.seat,
                       object(setup_, state_, question, from_plain<Answer>(answer)));
    }

    /// As if this were asked now.
    std::string objection_to(const py::str& ask, int seat, const py::dict& answer) const {
        return explain(setup_, state_, seat,
                       object(setup_, state_, {from_plain<Ask>(ask), seat}, from_plain<Answer>(answer)));
    }

    std::string route_objection(int seat, int via, int to) const {
        return explain(setup_, state_, seat,
                       object_to_route(setup_.map, state_.season(), state_.players.at(seat).area, via, to));
    }

    std::string list_objection(const py::str& station, const py::list& list) const {
        return explain(setup_, state_, kNobody,
                       object_to_list(setup_, from_plain<Station>(station), from_plain<Troops>(list)));
    }

    int move_cost(int via, int to) const { return emperors::move_cost(state_.season(), via, to); }

    void muster(int seat, const py::list& list) { emperors::muster(state_, seat, from_plain<Troops>(list)); }
    void garrison(int seat, const py::list& list) {
        state_.players.at(seat).border_list = from_plain<Troops>(list);
    }

    py::list play(const py::dict& answer, const py::function& roll) {
        if (const std::string why = objection(answer); !why.empty()) throw py::value_error(why);
        PythonDice dice(roll);
        Chronicle chronicle;
        Game(setup_, state_, dice, &chronicle).play(from_plain<Answer>(answer));
        return to_python(chronicle);
    }

  private:
    const Setup& setup_;
    State state_;
};

void bind(py::module_& module) {
    module.attr("EMPERORS") =
        py::dict("troops"_a = kTroopNames, "roles"_a = kRoleNames, "seasons"_a = kSeasonNames,
                 "downfalls"_a = kDownfallNames, "rules"_a = to_plain(Rules{}), "max_areas"_a = kMaxAreas,
                 "score"_a = kScore);
    bind_campaign<FourEmperors, Scenario>(module, "FourEmperors");
    py::class_<Umpire>(module, "EmperorsGame")
        .def(py::init<const System&, const py::dict&>(), py::keep_alive<1, 2>())
        .def("state", &Umpire::state)
        .def("question", &Umpire::question)
        .def("is_mustering", &Umpire::is_mustering)
        .def("armies", &Umpire::armies)
        .def("fielded", &Umpire::fielded)
        .def("usual_answer", &Umpire::usual_answer)
        .def("decide", &Umpire::decide)
        .def("toss", &Umpire::toss)
        .def("refuges", &Umpire::refuges)
        .def("safest_refuge", &Umpire::safest_refuge)
        .def("brigade", &Umpire::brigade)
        .def("detach", &Umpire::detach)
        .def("objection", &Umpire::objection)
        .def("objection_to", &Umpire::objection_to)
        .def("route_objection", &Umpire::route_objection)
        .def("list_objection", &Umpire::list_objection)
        .def("move_cost", &Umpire::move_cost)
        .def("muster", &Umpire::muster)
        .def("garrison", &Umpire::garrison)
        .def("play", &Umpire::play);
}

}  // namespace
}  // namespace aleator::emperors

void aleator::python::bind_emperors(py::module_& module) { emperors::bind(module); }
