// What each answer does.
#include <cassert>

#include "core/campaigns/emperors/play.hpp"

namespace aleator::emperors {

void Play::play(const Action& action) {
    const Question question = pending(state_);
    assert(!check_action(setup_, state_, question, action));
    const int seat = question.seat;
    switch (question.ask) {
            // clang-format off
        case Ask::nothing: return;
        case Ask::rebellion: declare(seat, action.rebels); break;
        case Ask::allegiance: take_side(seat, action.rebels); break;
        case Ask::move: move(seat, action.via, action.to); break;
        case Ask::withdrawal: withdraw(seat, action.to); break;
        case Ask::downgrade: regrade(seat, action.brigade, 1); break;
        case Ask::restoration: regrade(seat, action.brigade, -1); break;
        case Ask::list: change_list(seat, action.list); break;
        case Ask::reinforcements: reinforce(action); break;
        case Ask::deputy: appoint(action.deputy); break;
        case Ask::battle: end_battle(action.result); break;
        case Ask::retreat: retreat(seat, action.to); break;
        case Ask::raid: end_raid(action.result); break;
            // clang-format on
    }
    while (advance()) {
    }
}

void Play::declare(int seat, bool rebels) {
    note(rebels ? "usurps" : "passes", {{"player", seat}});
    ++state_.next;
    if (!rebels) return;
    state_.usurper = seat;
    ++state_.counts.rebellions;
    state_.players[seat].is_rebel = true;
    begin(Phase::allegiance);
}

void Play::take_side(int seat, bool rebels) {
    state_.players[seat].is_rebel = rebels;
    note(rebels ? "joins" : "stays_loyal",
         {{"player", seat}, {"leader", rebels ? state_.usurper : state_.emperor}});
    ++state_.next;
}

void Play::move(int seat, int via, int to) {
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

void Play::withdraw(int seat, int to) {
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

void Play::regrade(int seat, const Veterans& brigade, int direction) {
    for (const Troop troop : kVeterans)
        state_.players[seat].army.lowered[troop] += direction * brigade[troop];
    note(direction > 0 ? "downgrades" : "restores", {{"player", seat},
                                                     {"blades", brigade[bd_o]},
                                                     {"auxilia", brigade[ax_s]},
                                                     {"cavalry", brigade[cv_o]}});
}

void Play::change_list(int seat, const Troops& list) {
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

void Play::reinforce(const Action& action) {
    for (int seat = 0; seat < state_.seats(); ++seat) {
        state_.players[seat].reinforcements = action.sent[seat];
        if (total(action.sent[seat]) == 0) continue;
        note(
            "reinforces",
            {{"player", state_.emperor}, {"general", seat}, {"points", setup_.points_of(action.sent[seat])}});
    }
    begin(Phase::deputy);
}

void Play::appoint(int deputy) {
    Raid& raid = *std::ranges::find(state_.raids, kNobody, &Raid::general);
    raid.general = deputy;
    note("appoints", {{"player", state_.emperor}, {"general", deputy}, {"people", raid.people}});
}

void Play::end_battle(const BattleResult& result) {
    const Clash clash = state_.clashes[state_.next++];
    const Side side = result.winner();
    const int winner = clash.seats[side];
    const int loser = clash.seats[enemy_of(side)];
    note("battle", {{"area", clash.area},
                    {"invader", clash.seats[attacker]},
                    {"defender", clash.seats[defender]},
                    {"winner", winner},
                    {"major", result.is_major()},
                    {"points", result.points(side)}});
    if (winner == state_.emperor || loser == state_.emperor) ++state_.counts.throne_battles;
    if (loser == state_.emperor) ++state_.counts.rebel_victories;
    if (result.is_major()) {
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

void Play::retreat(int seat, int to) {
    note("retreats", {{"player", seat}, {"from", state_.players[seat].area}, {"to", to}});
    step(seat, to);
    state_.retreating = kNobody;
}

void Play::end_raid(const BattleResult& result) {
    const Raid raid = state_.raids[state_.next++];
    const BySide<Service*> services{&state_.players[raid.king].as_king,
                                    &state_.players[raid.general].as_general};
    for (const Side side : kSides) {
        ++services[side]->games;
        services[side]->points += result.points(side);
    }
    if (result.is_major()) ++(result.winner() == attacker ? state_.barbarian_score : state_.roman_score);
    note("raid", {{"king", raid.king},
                  {"people", raid.people},
                  {"general", raid.general},
                  {"winner", result.winner() == attacker ? raid.king : raid.general},
                  {"major", result.is_major()},
                  {"points", result.points(result.winner())},
                  {"barbarian_score", state_.barbarian_score},
                  {"roman_score", state_.roman_score}});
}

void Play::step(int seat, int to) {
    Player& player = state_.players[seat];
    player.came_from = player.area;
    player.area = to;
}

bool Play::lose_morale(int seat) {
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

void Play::eliminate(int seat, Downfall downfall, int victor) {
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
