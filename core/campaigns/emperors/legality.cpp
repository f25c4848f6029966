#include "core/campaigns/emperors/legality.hpp"

#include <algorithm>
#include <tuple>

namespace aleator::emperors {
namespace {

constexpr int kLegions = 3;
constexpr int kEmperorsLegions = 4;
constexpr int kEmperorsInferior = 16;
constexpr int kEmperorsOrdinary = 8;
/// It leaves room on the table for any reinforcements.
constexpr int kLargestGarrison = 100;

Refusal at_most(Fault fault, int found, int limit, int subject = -1) {
    return found > limit ? Refusal{fault, subject, found, limit} : Refusal{};
}

Refusal check_blades(const Rules& rules, Station station, const Troops& list) {
    const bool reigns = station == Station::emperor || station == Station::militia_emperor;
    const int most = kLegion * (reigns ? kEmperorsLegions : kLegions);
    if (const auto found = at_most(Fault::too_many_legions, list[bd_o] + list[bd_i], most)) return found;
    if ((station == Station::militia || station == Station::militia_emperor) && list[bd_o] > 0)
        return {Fault::only_inferior, -1, list[bd_o]};
    if (!reigns || !rules.emperor_restriction) return {};
    if (list[bd_i] < kEmperorsInferior) return {Fault::too_few_inferior, bd_i, list[bd_i], kEmperorsInferior};
    return at_most(Fault::too_many_ordinary, list[bd_o], kEmperorsOrdinary);
}

Refusal check_step(const Map& map, Season season, int from, int to) {
    if (map.by_land(from).has(to)) return {};
    if (!map.by_sea(from).has(to)) return {Fault::not_adjacent, to, from};
    return season == Season::winter ? Refusal{Fault::sea_in_winter, to, from} : Refusal{};
}

Refusal check_brigade(const Veterans& available, const Veterans& brigade) {
    for (const Troop troop : kVeterans) {
        if (brigade[troop] < 0 || brigade[troop] > available[troop]) {
            return {Fault::lacks_troops, troop, brigade[troop], available[troop]};
        }
    }
    return total(brigade) == kLegion ? Refusal{} : Refusal{Fault::not_a_brigade, -1, total(brigade), kLegion};
}

Refusal check_reinforcements(const Setup& setup, const State& state, const Action& action) {
    const Troops held = state.players[state.emperor].army.fielded();
    Troops left = held;
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
        const Troops& sent = action.sent[seat];
        if (sent == Troops{}) continue;
        if (!can_be_reinforced(state, seat)) return {Fault::faces_no_raid, seat};
        for (int troop = 0; troop < kTroops; ++troop) {
            if (sent[troop] < 0 || sent[troop] > left[troop]) {
                const std::int64_t sent_to_others = held[troop] - left[troop];
                return {Fault::lacks_troops, troop, sent_to_others + sent[troop], held[troop]};
            }
            left[troop] -= sent[troop];
        }
        if (const auto found = at_most(Fault::too_many_sent, setup.points_of(sent),
                                       setup.rules.reinforcement_points, seat)) {
            return found;
        }
    }
    return total(left) < kLegion ? Refusal{Fault::keeps_too_few, -1, total(left), kLegion} : Refusal{};
}

}  // namespace

Refusal check_list(const Setup& setup, Station station, const Troops& list) {
    const Rules& rules = setup.rules;
    for (int troop = 0; troop < kTroops; ++troop) {
        const bool is_offered = troop != cv_i;
        if (list[troop] < 0 || (list[troop] > 0 && !is_offered)) return {Fault::not_on_the_list, troop};
        if (list[troop] > kMaxTroops) return {Fault::too_many_elements, troop, list[troop], kMaxTroops};
    }
    if (const auto found = check_blades(rules, station, list)) return found;
    const int budget = station == Station::garrison ? rules.border_points : rules.army_points;
    if (const auto found = at_most(Fault::too_many_points, setup.points_with_generals(list), budget))
        return found;
    const int largest = station == Station::garrison ? kLargestGarrison : kMaxTroops;
    if (const auto found = at_most(Fault::too_many_elements, total(list), largest)) return found;
    return morale_of(list) > 0 ? Refusal{} : Refusal{Fault::no_morale};
}

Refusal check_choice(const Setup& setup, Station station, const Troops& list) {
    if (const auto found = check_list(setup, station, list); found || !setup.mended) return found;
    const Maxima most = setup.maxima.value_or(Maxima{});
    for (const auto& [troop, count, limit] : {std::tuple{art_o, list[art_o], most.art},
                                              {bw_o, list[bw_o] + list[bw_i], most.bw},
                                              {ps_o, list[ps_o], most.ps},
                                              {lh_o, list[lh_o], most.lh},
                                              {cv_o, list[cv_o], most.cv}}) {
        if (const auto found = at_most(Fault::past_maximum, count, limit, troop)) return found;
    }
    return {};
}

Refusal check_route(const Map& map, Season season, int from, int via, int to) {
    if (via == kNowhere) return to == kNowhere ? Refusal{} : check_step(map, season, from, to);
    if (season == Season::winter) return {Fault::forced_in_winter};
    if (to == from) return {Fault::back_to_start, to};
    if (const auto found = check_step(map, season, from, via)) return found;
    return check_step(map, season, via, to);
}

Refusal check_move(const Map& map, const State& state, int seat, int via, int to) {
    if (const auto found = check_route(map, state.season(), state.players[seat].area, via, to)) return found;
    for (const int area : {via, to}) {
        const int other = area == kNowhere ? kNobody : state.other_in(area, seat);
        if (other == kNobody) continue;
        // An enemy halts the march, so what lies beyond him does not matter.
        return state.are_enemies(seat, other) ? Refusal{} : Refusal{Fault::friend_there, area, other};
    }
    return {};
}

Refusal check_refuge(const Map& map, const State& state, int seat, int to) {
    const int from = state.players[seat].area;
    if (!map.by_land(from).has(to)) return {Fault::not_by_land, to, from};
    if (const int other = state.other_in(to, seat); other != kNobody) return {Fault::occupied, to, other};
    const int enemy = state.opponent_of(seat);
    if (enemy != kNobody && state.players[enemy].came_from == to) return {Fault::enemy_came_from, to, enemy};
    return {};
}

Areas refuges(const Map& map, const State& state, int seat) {
    Areas found;
    for (const int area : map.by_land(state.players[seat].area)) {
        if (!check_refuge(map, state, seat, area)) found.add(area);
    }
    return found;
}

Refusal check_deputy(const State& state, int seat) {
    if (seat == state.emperor) return {};
    if (seat < 0 || seat >= state.seats() || !state.is_commander(seat)) return {Fault::off_the_map, seat};
    if (state.players[seat].is_rebel) return {Fault::not_loyal, seat};
    return state.opponent_of(seat) == kNobody ? Refusal{} : Refusal{Fault::engaged, seat};
}

Refusal check_action(const Setup& setup, const State& state, Question question, const Action& action) {
    const int seat = question.seat;
    switch (question.ask) {
        case Ask::move:
            return check_move(setup.map, state, seat, action.via, action.to);
        case Ask::withdrawal:
            return action.to == kNowhere ? Refusal{} : check_refuge(setup.map, state, seat, action.to);
        case Ask::retreat:
            return check_refuge(setup.map, state, seat, action.to);
        case Ask::downgrade:
            return check_brigade(state.players[seat].army.unlowered(), action.brigade);
        case Ask::restoration:
            return check_brigade(state.players[seat].army.lowered, action.brigade);
        case Ask::list:
            return action.is_kept ? check_list(setup, Station::emperor, action.list)
                                  : check_choice(setup, throne_station(setup, seat), action.list);
        case Ask::reinforcements:
            return check_reinforcements(setup, state, action);
        case Ask::deputy:
            return check_deputy(state, action.deputy);
        case Ask::battle:
        case Ask::raid: {
            const int points = action.result.invader_points;
            return points < 0 || points > kScore ? Refusal{Fault::not_a_score, -1, points, kScore}
                                                 : Refusal{};
        }
        case Ask::nothing:
            return {Fault::game_over};
        default:
            return {};
    }
}

Station throne_station(const Setup& setup, int seat) {
    return setup.mended && setup.characters[seat].station == Station::militia ? Station::militia_emperor
                                                                              : Station::emperor;
}

bool can_be_reinforced(const State& state, int seat) {
    if (seat == kNobody) return false;  // A raid may have no general yet.
    return std::ranges::count(state.raids, seat, &Raid::general) > 0 && !state.is_commander(seat);
}

Troops troops_in_battle(const State& state, int seat) {
    Troops troops = state.players[seat].army.fielded();
    if (seat != state.emperor) return troops;
    for (const Player& general : state.players) {
        for (int troop = 0; troop < kTroops; ++troop) troops[troop] -= general.reinforcements[troop];
    }
    return troops;
}

}  // namespace aleator::emperors
