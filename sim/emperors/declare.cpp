// What the Four Emperors offers beyond the game protocol.
#include "sim/registry/declare.hpp"

#include "core/campaigns/emperors/players/computer.hpp"
#include "sim/campaign.hpp"
#include "sim/emperors/search.hpp"

namespace aleator::emperors {
namespace {

// Orders are read before they are needed, so these three judge them out of turn. Each gives words, or
// nothing.

std::string action_fault(const Setup& setup, const State& state, const Question& question,
                         const Action& action) {
    return explain(setup, state, question.seat, check_action(setup, state, question, action));
}

std::string route_fault(const Setup& setup, const State& state, int seat, int via, int to) {
    return explain(setup, state, seat,
                   check_route(setup.map, state.season(), state.players.at(seat).area, via, to));
}

std::string list_fault(const Setup& setup, const State& state, Station station, const Troops& list) {
    return explain(setup, state, kNobody, check_choice(setup, station, list));
}

Veterans brigade(const State& state, const Preference& first) {
    const Question question = pending(state);
    const Army& army = state.players.at(question.seat).army;
    return pick_brigade(question.ask == Ask::downgrade ? army.unlowered() : army.lowered, first);
}

}  // namespace

SystemType declare() {
    return Declaration<CampaignSystem<Contest<FourEmperors, Search>>, Scenario>("four-emperors")
        .constant("MAX_AREAS", kMaxAreas)
        .constant("MAX_PLAYERS", kMaxPlayers)
        .constant("SCORE", kScore)
        .type<Downfall>("Downfall")
        .type<Maxima>("Maxima")
        .type<Season>("Season")
        .function("action_fault", action_fault)
        .function("route_fault", route_fault)
        .function("list_fault", list_fault)
        .function("throne_station", [](const Setup& setup, const State& /*state*/,
                                       int seat) { return throne_station(setup, seat); })
        .function("prices", [](const Setup& setup) { return setup.prices; })
        .function("generals_price", [](const Setup& setup) { return setup.price_of_generals; })
        .function("hosts", [](const Setup& setup) { return setup.hosts; })
        .function("table_list", table_list)
        .function("opening", opening)
        .function("brigade", brigade)
        .function("armies", armies_of)
        .function("toss", toss)
        .function("usual_action", usual_action)
        .function("may_change_lists", may_change_lists)
        .function("set_first_list", set_first_list)
        .function("set_border_list", [](State& state, int seat,
                                        const Troops& list) { state.players.at(seat).border_list = list; })
        .function("fielded",
                  [](const State& state, int seat) { return state.players.at(seat).army.fielded(); })
        .function("detach", [](const Setup& setup, const State& /*state*/, Troops army,
                               int points) { return detach(setup, army, points); })
        .function("move_cost",
                  [](const State& state, int via, int to) { return move_cost(state.season(), via, to); })
        .done();
}

}  // namespace aleator::emperors
