#include "core/campaigns/britannia/game.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/campaigns/britannia/fighting.hpp"
#include "core/campaigns/britannia/scoring.hpp"

namespace aleator::britannia {

void deploy(Board& board, Mind& mind) {
    mind.deploy(board);
    place_evenly(board);
    board.state.due = {};
}

void Game::open_turn() {
    note(board_.chronicle, "opened", {{"number", board_.turn()}});
    score_turn_opening(board_);
    next_nation();
}

void Game::next_nation() {
    state_.half = 0;
    while (++state_.nation < world_.nation_count()) {
        const int mover = state_.nation;
        People& people = state_.nations[mover];
        if (!has(world_.rules.leaders_stay, board_.turn())) people.leader = people.leader_at = kNone;
        if (board_.entry().leaves) leave();
        grow();
        arrive();
        call_leader();
        const Brittany& brittany = world_.rules.brittany;
        if (mover == brittany.nation && has(brittany.turns, board_.turn()))
            state_.due.emigrants = brittany.most;
        claim(board_, mover);
        const bool can_place = board_.sites_for_garrisons() != 0 ||
                               (state_.due.host.size() > 0 && board_.sites_for_armies() != 0);
        if (board_.manned(mover) != 0 || can_place || is_brittany_due(board_)) return;
        state_.due = {};
        score_own_turn(board_);
    }
    state_.nation = kNone;
    score_turn_end(board_, minds_);
    ++state_.turn;
}

void Game::leave() {
    const int mover = board_.mover();
    note(board_.chronicle, "left", {{"nation", mover}});
    for (const int place : Each{board_.manned(mover)}) board_.remove(mover, place, board_.host(mover, place));
    state_.ruins |= board_.held(mover);
    for (const int area : Each{board_.held(mover)}) board_.raze(area);
    if (!world_.nations[mover].roman) return;
    for (People& people : state_.nations) people.subject = false;
}

Host Game::spare_counters() const {
    const Nation& nation = world_.nations[board_.mover()];
    const Host spare = Host{nation.armies - state_.due.garrisons, nation.cavalry} -
                       board_.total(board_.mover()) - state_.due.host;
    return {std::max(0, spare.armies), std::max(0, spare.cavalry)};
}

void Game::grow() {
    const int mover = board_.mover();
    const Nation& nation = world_.nations[mover];
    if (nation.roman) return;
    const Rules& rules = world_.rules;
    const Places held = board_.held(mover);
    const bool is_alive = board_.manned(mover) != 0 || first_of(nation.estates) == board_.turn();
    const int difficult = size_of(held & world_.difficult) + (is_alive && board_.estates(mover) != 0 ? 1 : 0);
    const int points =
        size_of(held & ~world_.difficult) * rules.clear_growth + difficult * rules.difficult_growth;
    People& people = state_.nations[mover];
    people.growth += people.subject ? points / 2 : points;
    const int armies = std::min(people.growth / rules.army_cost, spare_counters().armies);
    people.growth -= armies * rules.army_cost;
    // With no counter left, it keeps half a point less than an army costs.
    if (people.growth >= rules.army_cost) people.growth = std::max(0, rules.army_cost - kQuarters / 2);
    state_.due.host.armies += armies;
    if (armies > 0) note(board_.chronicle, "grew", {{"nation", mover}, {"armies", armies}});
}

int Game::levy() const {
    const Levy& levy = board_.entry().levy;
    if (state_.nations[board_.mover()].leader == kNone) return 0;
    return size_of(board_.held(board_.mover()) & levy.areas) / levy.per +
           ((state_.slain & levy.if_slain) != 0 ? levy.bonus : 0);
}

void Game::arrive() {
    const int mover = board_.mover();
    const Entry& entry = board_.entry();
    state_.due.garrisons =
        std::min({entry.replaces_forts, spare_counters().armies, size_of(state_.ruins & board_.empty())});
    int extra = levy() + std::max(0, entry.minimum - board_.total(mover).size());
    for (const Arrival& arrival : entry.arrivals) {
        const Host spare = spare_counters();
        const Host host{std::min(arrival.armies + std::exchange(extra, 0), spare.armies),
                        std::min(arrival.cavalry, spare.cavalry)};
        if (host.size() == 0) continue;
        if (arrival.at == kNone) {
            state_.due.host += host;
        } else {
            board_.add(mover, arrival.at, host);
        }
        note(board_.chronicle, "arrived",
             {{"nation", mover}, {"at", arrival.at}, {"armies", host.armies}, {"cavalry", host.cavalry}});
    }
}

void Game::call_leader() {
    const Entry& entry = board_.entry();
    if (entry.leader == kNone || (entry.leader_needs & ~board_.held(board_.mover())) != 0) return;
    state_.due.leader = entry.leader;
    // If he has nobody to sail with, he is placed like any other.
    if (!entry.arrivals.empty() && entry.arrivals[0].at != kNone) board_.place_leader(entry.arrivals[0].at);
}

void Game::play_phase() {
    const int mover = board_.mover();
    Mind& mind = *minds_[mover];
    note(board_.chronicle, "phase", {{"nation", mover}, {"half", state_.half}});
    deploy(board_, mind);
    Movement movement(board_);
    mind.move(movement);
    if (const std::vector<Verdict> faults = movement.review(); !faults.empty())
        throw std::logic_error("the moves break a rule: " +
                               std::string(kNames<Fault>[static_cast<int>(faults[0].fault)]));
    if (is_brittany_due(board_)) roll_for_brittany(board_, dice_);

    fight_battles(board_, movement.bands(), minds_, dice_);
    if (world_.nations[mover].roman) extend_empire();
    claim(board_, mover);
    recall_raiders(board_, movement, mind);
    if (!world_.nations[mover].roman && state_.half >= board_.entry().crowded_halves) thin_out();

    if (board_.entry().invasion && state_.half == 0 && board_.manned(mover) != 0) {
        state_.half = 1;
        return;
    }
    end_nation();
    next_nation();
}

void Game::extend_empire() {
    for (const int area : Each{board_.held(board_.mover()) & ~state_.fortified}) {
        state_.areas[area].fort = true;
        state_.fortified |= bit(area);
        note(board_.chronicle, "fortified", {{"nation", board_.mover()}, {"at", area}});
    }
    for (int nation = 0; nation < world_.nation_count(); ++nation) {
        People& people = state_.nations[nation];
        const int areas = size_of(board_.held(nation));
        if (people.was_subject || areas == 0 || areas > world_.nations[nation].submits_at) continue;
        if (!minds_[nation]->submits(board_, nation)) continue;
        people.subject = people.was_subject = true;
        note(board_.chronicle, "submitted", {{"nation", nation}});
    }
}

void Game::disband(Places among, std::string_view why) {
    const int mover = board_.mover();
    const int place = minds_[mover]->disband(board_, among);
    const Host piece = board_.host(mover, place).least();
    board_.remove(mover, place, piece);
    note(board_.chronicle, why,
         {{"nation", mover}, {"at", place}, {"armies", piece.armies}, {"cavalry", piece.cavalry}});
}

/// Overpopulation, on each island. It never takes an area's last army.
void Game::thin_out() {
    const int mover = board_.mover();
    for (const Places island : world_.islands) {
        const Places held = board_.held(mover) & island;
        int excess = -world_.rules.armies_an_area * size_of(held);
        for (const int area : Each{held}) excess += board_.host(mover, area).size();
        for (; excess > 0; --excess) {
            Places stacks = 0;
            for (const int area : Each{held}) stacks |= board_.host(mover, area).size() > 1 ? bit(area) : 0;
            disband(stacks, "starved");
        }
    }
}

void Game::end_nation() {
    const int mover = board_.mover();
    if (const int armies = board_.entry().withdraws; armies > 0) {
        People& people = state_.nations[mover];
        if (people.leader != kNone)
            note(board_.chronicle, "departed", {{"nation", mover}, {"leader", people.leader}});
        people.leader = people.leader_at = kNone;
        for (int gone = 0; gone < armies && board_.manned(mover) != 0; ++gone)
            disband(board_.manned(mover), "withdrawn");
        // Giving up an area can leave the rest overpopulated.
        if (!world_.nations[mover].roman && state_.half >= board_.entry().crowded_halves) thin_out();
    }
    score_own_turn(board_);
}

}  // namespace aleator::britannia
