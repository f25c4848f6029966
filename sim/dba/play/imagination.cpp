#include "sim/dba/play/imagination.hpp"

#include "core/dba/players/script.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

// He plays for a decision, so a draw is worth little, and least if night merely falls.
constexpr double kNightfallWorth = -0.8;
constexpr double kOtherDrawWorth = -0.4;

double share(const Fraction& fraction) {
    return static_cast<double>(fraction.numerator) / fraction.denominator;
}

/// The weight of losses at which an army is beaten.
double breaking_point(const VictoryRules& victory, const Host& army) {
    if (victory.rule == VictoryRule::dba) return 1.0 * victory.elements * army.weight / army.size;
    return army.weight * share(victory.rule == VictoryRule::rout ? victory.rout : victory.army_fraction);
}

/// How far a side has gone toward defeat, from 0 to about 1, if it also loses the element `doomed`.
double danger(const State& state, Side side, int doomed = kNobody) {
    constexpr double kGeneral = 0.6;
    constexpr double kPanic = 0.125;
    const Battlefield& field = state.field;
    const Host& army = field.board->armies[side];
    const MoraleRules& morale = field.rules().morale;
    const double limit = breaking_point(field.rules().victory, army);
    double lost = 0;
    for (int command = army.first_command; command <= army.last_command; ++command) {
        const Corps& corps = field.board->commands[command];
        const bool loses_one = doomed != kNobody && corps.members.has(doomed);
        const bool loses_general = loses_one && doomed == corps.general;
        double fallen = state.fallen[command] + (loses_one ? field.unit(doomed).weight : 0);
        if (field.rules().victory.rule == VictoryRule::dba &&
            (loses_general || state.result.commands[command].general_lost))
            lost += kGeneral * limit;
        if (!morale.enabled) {
            lost += fallen;
            continue;
        }
        if (loses_general && morale.panic) fallen += kPanic * corps.weight;
        // The rest of a command goes with the loss that destroys it, so each loss costs more than the last.
        const double breaking = share(morale.destroyed);
        const double way = std::min(fallen / (corps.weight * breaking), 1.0);
        lost += std::min<double>(corps.weight, limit) * way * (breaking + (1 - breaking) * way);
    }
    return lost / limit;
}

/// A side's chance less its enemy's, if each one's is in proportion to what it can still afford to lose.
double prospect(const BySide<double>& dangers, Side side) {
    const double own = dangers[side];
    const double enemy = dangers[enemy_of(side)];
    return std::clamp((enemy - own) / std::max(2 - own - enemy, 0.25), -1.0, 1.0);
}

BySide<double> dangers_in(const State& state) { return {danger(state, attacker), danger(state, defender)}; }

}  // namespace

Brief brief_for(Role role, const State& state, int command) {
    using enum DoctrineName;
    constexpr std::array kDoctrines{advance, advance, charge, flank, flank, hold, hold, withdraw};
    Brief brief = state.setup->briefs[command];
    brief.doctrine = {.name = kDoctrines[ordinal(role)],
                      .wing = role == Role::left ? Wing::left : Wing::right};
    if (role == Role::crowd) brief.doctrine.patience = 0;
    brief.in_waves = role != Role::crowd;
    brief.guards = role == Role::guard;
    return brief;
}

void give_role(State& state, int command, Role role) {
    if (std::exchange(state.memories[command].role, role) == role) return;
    state.memories[command].wing.reset();
    state.memories[command].round_the_flank = false;
}

Imagination::Imagination(const State& state, std::uint64_t key, const Cancel& cancel)
    : cancel_(cancel),
      side_(state.moving_side()),
      key_(key),
      dice_(key, 0),
      known_(Dba::fork(state, side_, dice_)) {
    known_.real_pits[enemy_of(side_)] &= known_.field.revealed_real;
    briefs_.assign(known_.memories.size(), {});
    const Battlefield& field = known_.field;
    const Host& enemy = field.board->armies[enemy_of(side_)];
    const auto has_set_out = [&](int id) {
        return !within(field.box(id), field.unit(id).start.box, kBaseWidth / 2);
    };
    for (int command = enemy.first_command; command <= enemy.last_command; ++command) {
        const ElementSet members = field.board->commands[command].members & field.positions.on_table();
        on_the_march_.set(command, 3 * members.where(has_set_out).size() > members.size());
    }
}

Battle& Imagination::sketch() {
    world_ = known_;
    battle_.rehearsal = nullptr;
    return battle_;
}

Battle& Imagination::imagine(int sample) {
    cancel_.check();
    world_ = known_;
    battle_.rehearsal = this;
    sample_ = sample;
    pips_rolled_ = 0;
    luck_ = 0;
    sample_dice_ = TrialDice(key_, 2 * sample + 1);
    pit_dice_ = TrialDice(key_, 2 * sample + 2);
    fight_dice_ = trial_stream(~key_, static_cast<unsigned>(sample / 2));
    const Side enemy = enemy_of(side_);
    deal_hidden_pits(world_, enemy, sample_dice_);
    const Host& army = world_.field.board->armies[enemy];
    for (int command = army.first_command; command <= army.last_command; ++command)
        briefs_[command] = guess_brief(command);
    return battle_;
}

/// He goes by what he has seen. A command that has stayed where it began is likely to come later if the rest
/// of its army has set out, and likely to stay for good if nobody has.
Brief Imagination::guess_brief(int command) {
    using enum DoctrineName;
    constexpr std::array kHabits{advance, advance, advance, advance, charge, flank};
    const Battlefield& field = known_.field;
    Brief brief;
    brief.doctrine.name = kHabits[sample_dice_.d6() - 1];
    brief.doctrine.patience = sample_dice_.roll(3) - 1;
    if (on_the_march_.has(command)) return brief;
    const int stillness = sample_dice_.d6();
    const int delay = sample_dice_.roll(std::max(field.board->max_bounds - field.bound, 1)) / 2;
    brief.waits = field.bound > 1 || stillness > 4;
    if (stillness <= (on_the_march_.any() ? 5 : 1)) brief.awaited_bound = field.bound + delay;
    return brief;
}

double Imagination::play_on_for(int bounds) {
    const Host& army = world_.field.board->armies[side_];
    for (int command = army.first_command; command <= army.last_command; ++command)
        briefs_[command] = brief_for(world_.memories[command].role, world_, command);
    const int end = world_.field.bound + bounds;
    for (play_on(battle_); !world_.over && world_.field.bound < end; play_on(battle_))
        move_by_doctrine(battle_, briefs_[world_.field.command], pit_dice_);
    return worth() - luck_;
}

double Imagination::worth() const {
    if (!world_.over) return prospect(dangers_in(world_), side_);
    const Result& result = world_.result;
    if (result.winner == Winner::draw)
        return result.ending == Ending::time ? kNightfallWorth : kOtherDrawWorth;
    return result.winner == victory_for(side_) ? 1 : -1;
}

/// The first roll takes each face in turn, in an order in which each pair is fair.
int Imagination::pip_die() {
    constexpr std::array kFaces{2, 5, 4, 3, 6, 1};
    return pips_rolled_++ == 0 ? kFaces[sample_ % 6] : sample_dice_.d6();
}

/// An element rolls the same in a bound whatever else has changed, so two choices differ only in the fights
/// that they touch. Each odd sample has the opposite luck to the one before.
int Imagination::fight_die(int id) {
    const int die = face(fight_dice_.at(world_.field.bound * 2 * kMaxElementsPerSide + id), 6);
    return sample_ % 2 == 0 ? die : 7 - die;
}

const Imagination::Perils& Imagination::perils_of(const Fight& fight, std::array<int, 2> totals) {
    std::uint64_t key = 1 + 2 * ordinal(fight.kind) + fight.mover;
    for (const int i : {0, 1}) {
        const Fighter& fighter = fight.fighters[i];
        key = key << 12 | ordinal(fighter.type) << 6 | ordinal(fighter.grade) << 2 |
              (fighter.bad_going ? 2U : 0U) | (fighter.charging ? 1U : 0U);
        key = key << 16 | static_cast<std::uint16_t>(totals[i]);
    }
    Perils& perils = perils_[key * 0x9E37'79B9'7F4A'7C15 >> 56];
    if (perils.fight == key) return perils;
    perils = {key};
    for (int roll = 0; roll < 36; ++roll) {
        const FightResult result =
            judge(world_.field.rules(), fight, {totals[0] + 1 + roll / 6, totals[1] + 1 + roll % 6});
        if (result.loser && result.outcome != Outcome::none)
            ++(result.outcome == Outcome::destroyed ? perils.destroyed : perils.driven_back)[*result.loser];
    }
    return perils;
}

/// Luck is what a fight cost, less what it costs on average. Taking it off leaves the mean as it was, and
/// lets a few samples do the work of many.
void Imagination::watch(const Duel& duel, std::array<int, 2> totals, const FightResult& result) {
    const Battlefield& field = world_.field;
    const Perils& perils = perils_of(duel.fight, totals);
    std::optional<BySide<double>> before;
    for (const int i : {0, 1}) {
        const int id = duel.ids[i];
        const bool is_trapped = perils.driven_back[i] > 0 && !can_recoil(field, id);
        const int deaths = perils.destroyed[i] + (is_trapped ? perils.driven_back[i] : 0);
        if (deaths == 0 || field.routed.has(id)) continue;
        if (!before) before = dangers_in(world_);
        BySide<double> after = *before;
        after[field.unit(id).side] = danger(world_, field.unit(id).side, id);
        const bool dies = result.loser == i && (is_trapped ? result.outcome != Outcome::none
                                                           : result.outcome == Outcome::destroyed);
        luck_ += (prospect(after, side_) - prospect(*before, side_)) * ((dies ? 1 : 0) - deaths / 36.0);
    }
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
