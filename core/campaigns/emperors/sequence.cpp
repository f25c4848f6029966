// The sequence of a turn, the succession, and the end.
#include "core/campaigns/emperors/play.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace aleator::emperors {
namespace {

/// The question that comes before the phase may go on.
Question interruption(const State& state) {
    if (state.retreating != kNobody) return {Ask::retreat, state.retreating};
    for (int seat = 0; seat < state.seats(); ++seat) {
        const int owed = state.players[seat].army.brigades_owed();
        if (owed != 0) return {owed > 0 ? Ask::downgrade : Ask::restoration, seat};
    }
    return state.owes_list ? Question{Ask::list, state.emperor} : Question{};
}

/// What is asked of the player at `next` in the turn order, if anything.
Question in_order(const State& state) {
    if (std::cmp_greater_equal(state.next, state.order.size())) return {};
    const int seat = state.order[state.next];
    if (state.phase == Phase::moves)
        return {state.opponent_of(seat) == kNobody ? Ask::move : Ask::withdrawal, seat};
    if (seat == state.emperor || seat == state.usurper) return {};
    return {state.phase == Phase::rebellion ? Ask::rebellion : Ask::allegiance, seat};
}

Question in_phase(const State& state) {
    const auto ask_emperor_if = [&](Ask ask, auto concerns_him) {
        return std::ranges::any_of(state.raids, concerns_him, &Raid::general) ? Question{ask, state.emperor}
                                                                              : Question{};
    };
    switch (state.phase) {
        case Phase::reinforcements:
            return ask_emperor_if(Ask::reinforcements, [](int general) { return general != kNobody; });
        case Phase::deputy:
            return ask_emperor_if(Ask::deputy, [](int general) { return general == kNobody; });
        case Phase::battles:
            if (std::cmp_greater_equal(state.next, state.clashes.size())) return {};
            return {Ask::battle, state.clashes[state.next].seats[attacker]};
        case Phase::raids:
            if (std::cmp_greater_equal(state.next, state.raids.size())) return {};
            return {Ask::raid, state.raids[state.next].king};
        case Phase::over:
            return {};
        default:
            return in_order(state);
    }
}

std::vector<int> seats_of(const State& state, Role role) {
    std::vector<int> seats;
    for (int seat = 0; seat < state.seats(); ++seat) {
        if (state.players[seat].role == role) seats.push_back(seat);
    }
    return seats;
}

std::vector<int> commanders_but_the_emperor(const State& state) {
    std::vector<int> seats = seats_of(state, Role::commander);
    std::erase(seats, state.emperor);
    return seats;
}

/// Compares points a game plus one for each game, exactly.
int lead(const Service& one, const Service& other) {
    return (one.points + one.games * one.games) * other.games -
           (other.points + other.games * other.games) * one.games;
}

}  // namespace

State opening(const Setup& setup) {
    State state;
    state.players.resize(setup.characters.size());
    for (int seat = 0; seat < state.seats(); ++seat) {
        const Character& character = setup.characters[seat];
        state.players[seat].area = character.area;
        state.players[seat].border_list = setup.garrison_list;
        set_first_list(state, seat, character.list);
        if (character.station == Station::emperor) state.emperor = seat;
    }
    state.order = commanders_but_the_emperor(state);
    state.order.push_back(state.emperor);
    return state;
}

Question pending(const State& state) {
    const Question first = interruption(state);
    return first.ask == Ask::nothing ? in_phase(state) : first;
}

bool may_change_lists(const State& state) {
    return state.turn == 1 && std::ranges::none_of(state.players, &Player::has_moved);
}

void set_first_list(State& state, int seat, const Troops& list) {
    const int morale = morale_of(list);
    state.players[seat].army = {.list = list, .morale = morale, .full_morale = morale};
    state.players[seat].morale_cap = morale;
}

Seats winners(const State& state) {
    const bool is_roman = rome_holds(state);
    Seats best = 0;
    Service top;
    for (int seat = 0; seat < state.seats(); ++seat) {
        const Player& player = state.players[seat];
        const Service& service = is_roman ? player.as_general : player.as_king;
        if (service.games == 0 || seat == state.emperor || (player.role == Role::king) == is_roman) continue;
        if (best == 0 || lead(service, top) > 0) {
            best = 0;
            top = service;
        }
        if (lead(service, top) == 0) best |= only(seat);
    }
    return is_roman && state.emperor != kNobody ? best | only(state.emperor) : best;
}

bool Play::advance() {
    if (state_.phase == Phase::over || pending(state_).ask != Ask::nothing) return false;
    switch (state_.phase) {
        case Phase::rebellion:
        case Phase::allegiance:
            if (std::cmp_greater_equal(++state_.next, state_.order.size())) begin(Phase::moves);
            break;
        case Phase::moves:
            if (settle_throne()) break;
            join_battles();
            begin(Phase::reinforcements);
            break;
        case Phase::reinforcements:
            begin(Phase::deputy);
            break;
        case Phase::deputy:
            begin(Phase::battles);
            break;
        case Phase::battles:
            if (!settle_throne()) begin(Phase::raids);
            break;
        default:
            end_turn();
    }
    return true;
}

void Play::begin(Phase phase) {
    state_.phase = phase;
    state_.next = 0;
}

void Play::join_battles() {
    for (const int seat : state_.order) {
        const int enemy = state_.opponent_of(seat);
        const Player& player = state_.players[seat];
        if (enemy == kNobody || player.came_from == kNowhere) continue;
        if (std::ranges::count(state_.clashes, player.area, &Clash::area) > 0) continue;
        Clash clash{player.area, {seat, enemy}};
        if (state_.players[enemy].came_from != kNowhere) {
            BySide<int> rolls{};
            while (rolls[0] == rolls[1]) {
                rolls = {dice_.d6(), dice_.d6()};
                note("aggression", {{"player", seat},
                                    {"die", rolls[0]},
                                    {"enemy", enemy},
                                    {"enemy_die", rolls[1]},
                                    {"area", player.area}});
            }
            if (rolls[1] > rolls[0]) clash.seats = {enemy, seat};
        }
        state_.clashes.push_back(clash);
    }
}

bool Play::settle_throne() {
    const bool is_vacant = state_.emperor == kNobody;
    const bool has_failed = state_.usurper != kNobody && !state_.is_commander(state_.usurper);
    if (!is_vacant && !has_failed) return false;
    if (has_failed) note("rebellion_ends", {{"player", state_.usurper}});
    if (is_vacant) {
        state_.emperor = heir();
        state_.crowned = state_.turn;
        if (state_.emperor == state_.usurper) ++state_.counts.usurpations;
        state_.owes_list = true;
        note("is_crowned", {{"player", state_.emperor}});
    }
    state_.usurper = state_.slayer = kNobody;
    for (Player& player : state_.players) player.is_rebel = false;
    return is_vacant;
}

int Play::heir() const {
    for (const int seat : {state_.usurper, state_.slayer}) {
        if (seat != kNobody && state_.is_commander(seat)) return seat;
    }
    return std::ranges::min(state_.order, {}, [&](int seat) {
        return state_.is_commander(seat) ? setup_.map.distance(state_.players[seat].area, setup_.rome)
                                         : kMaxAreas;
    });
}

void Play::end_turn() {
    Player& emperor = state_.players[state_.emperor];
    if (!setup_.characters[state_.emperor].successor.empty() && state_.crowned + 1 == state_.turn) {
        note("is_replaced", {{"player", state_.emperor}});
        emperor.is_replaced = true;
    }
    state_.clashes.clear();
    state_.raids.clear();
    for (Player& player : state_.players) player.reinforcements = {};
    if (state_.turn == setup_.rules.turns || state_.count(Role::commander) == 1) {
        note("ends", {{"emperor", state_.emperor},
                      {"barbarian_score", state_.barbarian_score},
                      {"roman_score", state_.roman_score}});
        begin(Phase::over);
        return;
    }
    for (Player& player : state_.players) {
        player.has_moved = false;
        player.came_from = kNowhere;
    }
    std::vector<int> waiting = commanders_but_the_emperor(state_);
    state_.order.clear();
    while (!waiting.empty()) state_.order.push_back(draw(waiting));
    state_.order.push_back(state_.emperor);
    if (state_.season() == Season::winter || state_.season() == Season::summer) draw_raids();
    ++state_.turn;
    begin(state_.usurper == kNobody ? Phase::rebellion : Phase::moves);
}

void Play::draw_raids() {
    std::vector<int> peoples(setup_.peoples.size());
    std::iota(peoples.begin(), peoples.end(), 0);
    const std::vector<int> kings = seats_of(state_, Role::king);
    std::vector<int> generals = seats_of(state_, Role::garrison);
    generals.resize(kings.size(), kNobody);
    for (const int king : kings) {
        const int people = draw(peoples);
        const int general = draw(generals);
        state_.raids.push_back({king, people, general});
        note("gathers", {{"king", king}, {"people", people}, {"general", general}});
    }
}

int Play::draw(std::vector<int>& lots) {
    const auto drawn = lots.begin() + (lots.size() == 1 ? 0 : dice_.roll(static_cast<int>(lots.size())) - 1);
    const int lot = *drawn;
    lots.erase(drawn);
    return lot;
}

}  // namespace aleator::emperors
