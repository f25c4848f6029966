// What each answer does.
#include <cassert>

#include "core/campaigns/emperors/game.hpp"

namespace aleator::emperors {

void Game::play(const Answer& answer) {
    const Question question = pending(state_);
    assert(!object(setup_, state_, question, answer));
    const int seat = question.seat;
    switch (question.ask) {
            // clang-format off
        case Ask::nothing: return;
        case Ask::rebellion: declare(seat, answer.rebels); break;
        case Ask::allegiance: take_side(seat, answer.rebels); break;
        case Ask::move: move(seat, answer.via, answer.to); break;
        case Ask::withdrawal: withdraw(seat, answer.to); break;
        case Ask::downgrade: regrade(seat, answer.brigade, 1); break;
        case Ask::restoration: regrade(seat, answer.brigade, -1); break;
        case Ask::list: change_list(seat, answer.list); break;
        case Ask::reinforcements: reinforce(answer); break;
        case Ask::deputy: appoint(answer.deputy); break;
        case Ask::battle: end_battle(answer.verdict); break;
        case Ask::retreat: retreat(seat, answer.to); break;
        case Ask::raid: end_raid(answer.verdict); break;
            // clang-format on
    }
    while (advance()) {
    }
}

void Game::declare(int seat, bool rebels) {
    note(rebels ? "usurps" : "passes", {{"player", seat}});
    ++state_.next;
    if (!rebels) return;
    state_.usurper = seat;
    ++state_.annals.rebellions;
    state_.players[seat].is_rebel = true;
    begin(Phase::allegiance);
}

void Game::take_side(int seat, bool rebels) {
    state_.players[seat].is_rebel = rebels;
    note(rebels ? "joins" : "stays_loyal",
         {{"player", seat}, {"leader", rebels ? state_.usurper : state_.emperor}});
    ++state_.next;
}

void Game::move(int seat, int via, int to) {
    Player& player = state_.players[seat];
    player.has_moved = true;
    ++state_.next;
    if (to == kNowhere) {
        note("holds", {{"player", seat}, {"area", player.area}});
        return;
    }
    const bool is_halted = via != kNowhere && state_.other_in(via, seat) != kNobody;
    note("marches",
         {{"player", seat}, {"from", player.area}, {"via", via}, {"to", to}, {"halted", is_halted}});
    if (move_cost(state_.season(), via, to) > 0 && !lose_morale(seat)) return;
    if (via != kNowhere) step(seat, via);
    if (!is_halted) step(seat, to);
    if (const int enemy = state_.opponent_of(seat); enemy != kNobody) {
        note("meets", {{"player", seat}, {"enemy", enemy}, {"area", player.area}});
    }
}

void Game::withdraw(int seat, int to) {
    Player& player = state_.players[seat];
    player.has_moved = true;
    ++state_.next;
    note(to == kNowhere ? "stands" : "withdraws", {{"player", seat}, {"area", player.area}, {"to", to}});
    if (to == kNowhere || !lose_morale(seat)) return;
    const int die = dice_.d6();
    const bool escapes = die >= setup_.rules.withdraw_on;
    note(escapes ? "escapes" : "is_caught",
         {{"player", seat}, {"die", die}, {"from", player.area}, {"to", to}});
    if (escapes) step(seat, to);
}

void Game::regrade(int seat, const Veterans& brigade, int direction) {
    for (const Troop troop : kVeterans)
        state_.players[seat].army.lowered[troop] += direction * brigade[troop];
    note(direction > 0 ? "downgrades" : "restores", {{"player", seat},
                                                     {"blades", brigade[bd_o]},
                                                     {"auxilia", brigade[ax_s]},
                                                     {"cavalry", brigade[cv_o]}});
}

void Game::change_list(int seat, const Troops& list) {
    Player& player = state_.players[seat];
    const int lost = player.army.full_morale - player.army.morale;
    const int full = std::min(player.morale_cap, morale_of(list));
    player.army = {.list = list, .morale = std::max(1, full - lost), .full_morale = full};
    state_.owes_list = false;
    note("changes_list", {{"player", seat},
                          {"points", setup_.points_with_generals(list)},
                          {"morale", player.army.morale},
                          {"full_morale", full}});
}

void Game::reinforce(const Answer& answer) {
    for (int seat = 0; seat < state_.seats(); ++seat) {
        state_.players[seat].reinforcements = answer.sent[seat];
        if (total(answer.sent[seat]) == 0) continue;
        note(
            "reinforces",
            {{"player", state_.emperor}, {"general", seat}, {"points", setup_.points_of(answer.sent[seat])}});
    }
    begin(Phase::deputy);
}

void Game::appoint(int deputy) {
    Raid& raid = *std::ranges::find(state_.raids, kNobody, &Raid::general);
    raid.general = deputy;
    note("appoints", {{"player", state_.emperor}, {"general", deputy}, {"people", raid.people}});
}

void Game::end_battle(const Verdict& verdict) {
    const Clash clash = state_.clashes[state_.next++];
    const Side side = verdict.winner();
    const int winner = clash.seats[side];
    const int loser = clash.seats[enemy_of(side)];
    note("battle", {{"area", clash.area},
                    {"invader", clash.seats[attacker]},
                    {"defender", clash.seats[defender]},
                    {"winner", winner},
                    {"major", verdict.is_major()},
                    {"points", verdict.points(side)}});
    if (winner == state_.emperor || loser == state_.emperor) ++state_.annals.throne_battles;
    if (loser == state_.emperor) ++state_.annals.rebel_victories;
    if (verdict.is_major()) {
        eliminate(loser, Downfall::broken, winner);
        Army& army = state_.players[winner].army;
        if (army.morale < army.full_morale)
            note("gains_morale", {{"player", winner}, {"morale", ++army.morale}});
    } else if (loser == state_.emperor && side == attacker && clash.area == setup_.rome) {
        eliminate(loser, Downfall::lost_rome, winner);
    } else if (refuges(setup_.map, state_, loser).empty()) {
        eliminate(loser, Downfall::cut_off, winner);
    } else if (lose_morale(loser)) {
        state_.retreating = loser;
    }
}

void Game::retreat(int seat, int to) {
    note("retreats", {{"player", seat}, {"from", state_.players[seat].area}, {"to", to}});
    step(seat, to);
    state_.retreating = kNobody;
}

void Game::end_raid(const Verdict& verdict) {
    const Raid raid = state_.raids[state_.next++];
    const BySide<Service*> services{&state_.players[raid.king].as_king,
                                    &state_.players[raid.general].as_general};
    for (const Side side : kSides) {
        ++services[side]->games;
        services[side]->points += verdict.points(side);
    }
    if (verdict.is_major()) ++(verdict.winner() == attacker ? state_.barbarian_score : state_.roman_score);
    note("raid", {{"king", raid.king},
                  {"people", raid.people},
                  {"general", raid.general},
                  {"winner", verdict.winner() == attacker ? raid.king : raid.general},
                  {"major", verdict.is_major()},
                  {"points", verdict.points(verdict.winner())},
                  {"barbarian_score", state_.barbarian_score},
                  {"roman_score", state_.roman_score}});
}

void Game::step(int seat, int to) {
    Player& player = state_.players[seat];
    player.came_from = player.area;
    player.area = to;
}

bool Game::lose_morale(int seat) {
    Army& army = state_.players[seat].army;
    // Rome must have an emperor, so the last army on the map keeps its last point.
    if (army.morale == 1 && state_.count(Role::commander) == 1) return true;
    --army.morale;
    note("loses_morale", {{"player", seat}, {"morale", army.morale}});
    if (army.morale == 0)
        eliminate(seat, Downfall::mutiny,
                  state_.phase == Phase::battles ? state_.opponent_of(seat) : kNobody);
    return army.morale > 0;
}

void Game::eliminate(int seat, Downfall downfall, int victor) {
    Player& player = state_.players[seat];
    const Role role = state_.count(Role::king) > state_.count(Role::garrison) ? Role::garrison : Role::king;
    note("falls", {{"player", seat}, {"area", player.area}, {"downfall", downfall}, {"role", role}});
    player.role = role;
    player.army = {};
    player.area = player.came_from = kNowhere;
    player.is_rebel = false;
    if (seat != state_.emperor) return;
    state_.emperor = kNobody;
    state_.slayer = victor;
}

}  // namespace aleator::emperors
