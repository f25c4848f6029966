// Losses, what they do to a command, and who has won.
#include "core/dba/battle.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

bool reaches(int lost, int size, const Fraction& fraction) {
    return lost * fraction.denominator >= size * fraction.numerator;
}

bool passes(int lost, int size, const Fraction& fraction) {
    return lost * fraction.denominator > size * fraction.numerator;
}

Status status_after(const MoraleRules& morale, int lost, int size) {
    if (!morale.enabled) return Status::steady;
    const auto has_lost = [&](const std::optional<Fraction>& share) {
        return share && (morale.above ? passes(lost, size, *share) : reaches(lost, size, *share));
    };
    if (has_lost(morale.shattered)) return Status::shattered;
    if (has_lost(morale.destroyed)) return Status::destroyed;
    if (has_lost(morale.demoralized)) return Status::demoralized;
    return has_lost(morale.disorganized) ? Status::disorganized : Status::steady;
}

Cause cause_of(Fate fate) {
    switch (fate) {
        case Fate::recoil:
            return Cause::recoil;
        case Fate::panic:
            return Cause::panic;
        case Fate::fled:
            return Cause::fled;
        default:
            return Cause::combat;
    }
}

template <class Predicate>
bool any_command(const Battle& battle, Side side, const Predicate& holds) {
    for (int command = 0; const Corps& corps : battle.field.board->commands) {
        if (corps.side == side && holds(command)) return true;
        ++command;
    }
    return false;
}

void defeat(Battle& battle, Side side, Ending ending) {
    if (!battle.state.over) battle.result.broken[side] = true;
    battle.end(victory_for(enemy_of(side)), ending);
}

void judge_at_once(Battle& battle, Side side) {
    const Battlefield& field = battle.field;
    const Host& army = field.board->armies[side];
    const VictoryRules& victory = field.rules().victory;
    const Winner enemy = victory_for(enemy_of(side));
    if (victory.rule == VictoryRule::half &&
        reaches(battle.result.lost_weight[side], army.weight, victory.army_fraction)) {
        defeat(battle, side, Ending::losses);
    }
    if (field.standing(army.members).any()) return;
    if ((battle.state.escaped & army.members).empty()) {
        if (!both_may_break(victory.rule)) defeat(battle, side, Ending::losses);
        return;
    }
    const auto destroyed = [&](int command) { return field.status[command] >= Status::destroyed; };
    battle.end(any_command(battle, enemy_of(side), destroyed) ? Winner::draw : enemy, Ending::escape);
}

void settle_fate(Battle& battle, int id, Fate fate) {
    const Battlefield& field = battle.field;
    battle.result.elements[id] = {fate, nearest_point(field.board->table, middle(field.box(id))),
                                  field.bound};
    if (!is_lost(fate)) return;
    ++battle.result.lost[field.unit(id).side];
    battle.result.lost_weight[field.unit(id).side] += field.unit(id).weight;
    ++battle.result.commands[field.unit(id).command].lost;
}

void update_status(Battle& battle, int command) {
    Battlefield& field = battle.field;
    const Corps& corps = field.board->commands[command];
    const Status status = status_after(field.rules().morale, battle.state.fallen[command], corps.weight);
    if (std::exchange(field.status[command], status) == status) return;
    battle.result.commands[command].status = status;
    battle.record([&] { return StatusEvent{command, status}; });
    if (status < Status::destroyed) return;
    for (const int id : field.standing(corps.members)) settle_fate(battle, id, Fate::routed);
    field.routed |= corps.members;
    if (status != Status::shattered) return;
    for (const int id : corps.members & field.positions.on_table()) {
        battle.record([&] { return LostEvent{id, Cause::shattered, std::nullopt}; });
        field.positions.remove(id);
    }
}

void take_off(Battle& battle, int id, Fate fate, std::optional<int> die) {
    Battlefield& field = battle.field;
    const Unit& unit = field.unit(id);
    battle.record([&] { return LostEvent{id, cause_of(fate), die}; });
    field.positions.remove(id);
    const bool routed = field.routed.has(id);
    if (unit.general && (!routed || fate != Fate::fled)) {
        battle.result.commands[unit.command].general_lost = true;
        battle.result.commands[unit.command].general_lost_in = field.bound;
    }
    if (!routed) settle_fate(battle, id, fate);
    battle.state.fallen[unit.command] += unit.weight;
    update_status(battle, unit.command);
    if (!routed) judge_at_once(battle, unit.side);
}

/// Takes elements to the left and the right of the fallen general until his command's status is past
/// `before`.
void panic(Battle& battle, int general, Status before) {
    const Battlefield& field = battle.field;
    const int command = field.unit(general).command;
    const Direction facing = field.pose(general).facing;
    const auto left_to_right = [&](int id) {
        const Point centre = middle(field.box(id));
        return std::pair{along(centre, right_of(facing)), -along(centre, facing)};
    };
    const MoraleRules& morale = field.rules().morale;
    const auto has_worsened = [&] {
        const int fallen =
            battle.state.fallen[command] - (morale.general_counts ? 0 : field.unit(general).weight);
        return status_after(morale, fallen, field.board->commands[command].weight) != before;
    };
    for (bool leftward = true; !has_worsened() && !battle.state.over; leftward = !leftward) {
        const ElementSet survivors = field.standing(field.board->commands[command].members);
        if (survivors.empty()) return;
        const int count = survivors.size();
        const int place =
            survivors.where([&](int id) { return left_to_right(id) < left_to_right(general); }).size();
        const int die = battle.dice->d6();
        const int position = leftward ? place - die : place + die - 1;
        take_off(battle, sorted_by(survivors, left_to_right)[(position % count + count) % count], Fate::panic,
                 die);
    }
}

void judge_by_dba_rule(Battle& battle, Side side) {
    const Result& result = battle.result;
    if (result.lost[side] <= result.lost[enemy_of(side)]) return;
    if (result.lost[side] >= battle.field.rules().victory.elements) {
        defeat(battle, side, Ending::losses);
    } else if (any_command(battle, side,
                           [&](int command) { return result.commands[command].general_lost; })) {
        defeat(battle, side, Ending::general);
    }
}

bool breaks(const Result& result, const VictoryRules& victory, Side side) {
    const int lost = result.lost_weight[side];
    const int size = result.weight[side];
    if (victory.rule == VictoryRule::dbmm) return passes(lost, size, victory.army_fraction) || lost == size;
    const Wide enemy_size = result.weight[enemy_of(side)];
    const bool outfought = excess_loss(result, side) * victory.margin.denominator >=
                           size * enemy_size * victory.margin.numerator;
    return reaches(lost, size, victory.rout) || (outfought && reaches(lost, size, victory.early_rout));
}

void judge_breaks(Battle& battle) {
    BySide<bool>& broken = battle.result.broken;
    for (const Side side : kSides) broken[side] = breaks(battle.result, battle.field.rules().victory, side);
    if (broken[attacker] && broken[defender]) battle.end(Winner::draw, Ending::both_broke);
    for (const Side side : kSides) {
        if (broken[side]) defeat(battle, side, Ending::losses);
    }
}

void judge_at_nightfall(Battle& battle) {
    const Battlefield& field = battle.field;
    if (!field.board->objective) {
        battle.end(Winner::draw, Ending::time);
        return;
    }
    const Box objective = *field.board->objective;
    const auto holders = [&](Side side) {
        const auto inside = [&](int id) { return contains(objective, middle(field.box(id))); };
        return field.standing(field.board->armies[side].members).where(inside).size();
    };
    battle.end(victory_for(holders(attacker) > holders(defender) ? attacker : defender), Ending::objective);
}

}  // namespace

void lose(Battle& battle, int id, Fate fate) {
    const Unit& unit = battle.field.unit(id);
    const MoraleRules& morale = battle.field.rules().morale;
    const Status before = battle.field.status[unit.command];
    take_off(battle, id, fate, std::nullopt);
    if (unit.general && morale.enabled && morale.panic) panic(battle, id, before);
}

void escape(Battle& battle, int id) {
    battle.record([&] { return EscapedEvent{id}; });
    settle_fate(battle, id, Fate::escaped);
    battle.field.positions.remove(id);
    battle.state.escaped.add(id);
    judge_at_once(battle, battle.field.unit(id).side);
}

void judge_end_of_bound(Battle& battle) {
    if (battle.field.rules().victory.rule == VictoryRule::dba) {
        for (const Side side : kSides) judge_by_dba_rule(battle, side);
    }
    if (both_may_break(battle.field.rules().victory.rule)) judge_breaks(battle);
    const Board& board = *battle.field.board;
    if (battle.field.bound >= board.max_bounds) judge_at_nightfall(battle);
}

Wide excess_loss(const Result& result, Side side) {
    const Side enemy = enemy_of(side);
    return Wide{result.lost_weight[side]} * result.weight[enemy] -
           Wide{result.lost_weight[enemy]} * result.weight[side];
}

BySide<int> score_of(const ScoreRules& rules, const Result& result) {
    const auto penalty = [&](Side side) {
        return rules.penalty * (10 * result.lost_weight[side] / result.weight[side]);
    };
    int defenders = rules.defender + penalty(attacker) - penalty(defender);
    if (result.broken[attacker] != result.broken[defender])
        defenders = result.broken[attacker] ? rules.total - penalty(defender) : penalty(attacker);
    defenders = std::clamp(defenders, 0, rules.total);
    return {rules.total - defenders, defenders};
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
