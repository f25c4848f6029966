#include "core/ars/fight.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "core/ars/kernel.hpp"
#include "core/ars/round.hpp"
#include "core/ars/table_roller.hpp"

namespace aleator::ars {
namespace {

[[noreturn]] void refuse_length(int limit, const std::string& things) {
    throw std::length_error("this battle is too long to show: it passes the limit of " +
                            std::to_string(limit) + " " + things +
                            "; raise rules.group_size, or set rules.max_rounds");
}

/// These are one volley's dice.
struct Rolled {
    /// Each purpose has first dice and second.
    std::array<std::array<Faces, 2>, kNames<Purpose>.size()> faces;
    int spare_hits = 0;
};

Fighter fighter(Unit unit) {
    return {unit.is_character ? UnitKind::character : UnitKind::troops, unit.index};
}

class DieByDieRoller {
  public:
    DieByDieRoller(const Battle& battle, Dice& dice, std::optional<Rolled>& rolled)
        : battle_(battle), dice_(dice), rolled_(rolled) {}

    void begin_round(int /*round*/) {}
    int meeting_face(int sides) { return dice_.roll(sides); }

    Blows<int> attack(int pairing, int attacks, int room, bool spills) {
        return heavy_attack(pairing, attacks, 0, room, spills);
    }

    Blows<int> heavy_attack(int pairing, int attacks, int hit, int room, bool /*spills*/) {
        attack_ = &battle_.pairings[pairing].attack;
        room_ = room;
        rolled_ = Rolled{{}, hit};
        while (room_ > 0 && hit + attacks > 0) {
            if (hit > 0) {
                --hit;
                roll_to_wound();
            } else {
                --attacks;
                hit = roll_attack();
            }
        }
        return {room - room_, attacks, hit};
    }

  private:
    /// Returns the extra hits that it earns.
    int roll_attack() {
        if (attack_->combat == Combat::flat) {
            if (roll(Purpose::kill) >= attack_->needs.hit) deal_damage();
        } else if (attack_->combat == Combat::opposed) {
            const int own_face = roll(Purpose::opposed);
            if (wins_roll_off(own_face, roll(Purpose::opposing), attack_->lead)) deal_damage();
        } else if (const int face = passing_face(Test::hit);
                   face == 6 && attack_->six_to_hit == SixToHit::wounds) {
            if (!is_saved(true)) deal_damage();
        } else if (face > 0) {
            roll_to_wound();
            return face == 6 && attack_->six_to_hit == SixToHit::extra_hit ? 1 : 0;
        }
        return 0;
    }

    void roll_to_wound() {
        const int face = passing_face(Test::wound);
        const bool is_deadly = face == 6 && attack_->six_to_wound;
        if (face == 0 || is_saved(!is_deadly)) return;
        if (is_deadly && attack_->six_to_wound == SixToWound::slays) {
            room_ -= left_on_the_group();
        } else {
            deal_damage();
        }
    }

    bool is_saved(bool has_armour) {
        return (has_armour && passing_face(Test::armour) > 0) || passing_face(Test::ward) > 0;
    }

    void deal_damage() {
        const Damage damage = attack_->damage.value_or(1);
        const auto* die = std::get_if<DamageDie>(&damage);
        const int wounds = die != nullptr ? roll(Purpose::damage, sides_of(*die)) : std::get<int>(damage);
        room_ -= std::min(wounds, left_on_the_group());
    }

    int left_on_the_group() const { return (room_ - 1) % attack_->target_wounds + 1; }

    /// It gives the face that stands after any re-roll, or 0 if the test fails.
    int passing_face(Test test) {
        const int need = attack_->needs.of(test);
        if (need == kNoSave) return 0;
        const auto purpose = static_cast<Purpose>(test);
        int face = roll(purpose);
        if (face <= attack_->rerolls[ordinal(test)]) face = roll(purpose, 6, true);
        return face >= need ? face : 0;
    }

    int roll(Purpose purpose, int sides = 6, bool is_second = false) {
        if (++count_ > kMaxLoggedDice) refuse_length(kMaxLoggedDice, "dice");
        const int face = dice_.roll(sides);
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `heavy_attack` has set it
        rolled_->faces[ordinal(purpose)][is_second ? 1 : 0].push_back(static_cast<std::uint8_t>(face));
        return face;
    }

    const Battle& battle_;
    Dice& dice_;
    std::optional<Rolled>& rolled_;
    const Attack* attack_ = nullptr;
    int room_ = 0;  ///< The target can take this many more wounds.
    int count_ = 0;
};

Record record_of(const Referee<int>& referee, const State<int>& state, int rounds,
                 std::vector<Event> events) {
    const Result<int> result = referee.result_of(state);
    Record record{static_cast<Winner>(result.winner),
                  static_cast<Ending>(result.ending),
                  std::max(rounds, 0),
                  {},
                  {},
                  std::move(events)};
    for (const Side side : kSides) {
        const auto& wounds = state[side].character_wounds;
        record.troop_wounds[side] = state[side].troop_wounds;
        record.character_wounds[side].assign(wounds.begin(), wounds.begin() + referee.characters(side));
    }
    return record;
}

/// Plays a battle and writes it down.
class Scribe {
  public:
    explicit Scribe(const Battle& battle) : battle_(battle) {}

    /// The roller leaves here the faces of the blows that it is about to report.
    std::optional<Rolled>& rolled() { return rolled_; }

    template <class Roller>
    Record play(Roller& roller, const Cancel& cancel) {
        State<int> state{};
        referee_.open_battle(state);
        for (round_ = battle_.first_round();; ++round_) {
            cancel.check();
            if (round_ == 1) note_any_duel(state);
            roller.begin_round(round_);
            Round(referee_, state, roller, *this).play(battle_.phase(round_));
            note_morale(state);
            if (referee_.decided(state) || battle_.is_last_round(round_))
                return record_of(referee_, state, round_, std::move(events_));
        }
    }

    void meeting(int face, const State<int>& state) {
        note(MeetingRolled{face});
        note_any_duel(state);
    }

    void blows(const Striker& striker, Unit target, const Volley<int>& volley, int attacks, int wounds,
               const State<int>& state) {
        const Force& enemy = battle_.forces[enemy_of(striker.side)];
        const SideState<int>& hurt = state[enemy_of(striker.side)];
        int left = 0;
        int removed = 0;
        if (target.is_character) {
            left = enemy.characters[target.index].w - hurt.character_wounds[target.index];
            removed = left == 0 ? 1 : 0;
        } else {
            left = referee_.groups_left(enemy_of(striker.side), target.index, hurt.troop_wounds);
            removed =
                referee_.groups_left(enemy_of(striker.side), target.index, hurt.troop_wounds - wounds) - left;
        }
        const bool spilled = attacks < volley.attacks;
        const Moment moment = battle_.phase(round_).moment;
        Struck struck{striker.initiative,
                      striker.side,
                      fighter(striker.unit),
                      fighter(target),
                      attacks,
                      spilled ? 0 : volley.from_defence,
                      spilled,
                      throws_of(battle_, moment, striker, target),
                      wounds,
                      removed,
                      left,
                      rules_behind(battle_, moment, striker),
                      {}};
        add_faces(struck);
        note(std::move(struck));
    }

  private:
    void add_faces(Struck& struck) {
        for (Throw& each : struck.throws) {
            each.has_faces = rolled_.has_value();
            if (rolled_) each.faces = std::move(rolled_->faces[ordinal(each.purpose)][each.reroll ? 1 : 0]);
        }
        if (rolled_ && rolled_->spare_hits > 0) struck.spare_hits = rolled_->spare_hits;
    }

    template <class What>
    void note(What what) {
        if (std::ssize(events_) == kMaxLoggedEvents) refuse_length(kMaxLoggedEvents, "events");
        const auto volley = round_ > 0 ? std::nullopt : std::optional(round_ + battle_.volleys);
        events_.push_back({std::max(round_, 0), volley, std::move(what)});
    }

    void note_any_duel(const State<int>& state) {
        if (state[attacker].duellist != kNobody)
            note(DuelBegan{{state[attacker].duellist, state[defender].duellist}});
    }

    void note_morale(const State<int>& state) {
        MoraleTested test{};
        for (const Side side : kSides) {
            test.men_lost[side] = men_lost(battle_, side, state[side].troop_wounds);
            test.beaten[side] = referee_.beaten(state, side);
        }
        note(test);
    }

    const Battle& battle_;
    Referee<int> referee_{battle_};
    std::optional<Rolled> rolled_;
    std::vector<Event> events_;
    int round_ = 0;
};

}  // namespace

Record fight(const Battle& battle, Dice& dice, const Cancel& cancel) {
    Scribe scribe(battle);
    DieByDieRoller roller(battle, dice, scribe.rolled());
    return scribe.play(roller, cancel);
}

Record settle(const Battle& battle, TableCache& cache, Dice& dice, const Cancel& cancel) {
    const std::vector<Pools> pools = pools_for(battle, cache);
    const auto key = [&] { return static_cast<std::uint32_t>(dice.roll(1 << 30)); };
    const Stream<std::uint32_t> stream{{key(), key()}};
    TableRoller<int> roller{pools, stream};
    const Referee<int> referee(battle);
    NoLog unwatched;
    State<int> state{};
    referee.open_battle(state);
    for (int round = battle.first_round();; ++round) {
        cancel.check();
        roller.begin_round(round);
        Round(referee, state, roller, unwatched).play(battle.phase(round));
        if (referee.decided(state) || battle.is_last_round(round))
            return record_of(referee, state, round, {});
    }
}

Record replay(const Battle& battle, std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) {
    TableCache cache;
    const std::vector<Pools> pools = pools_for(battle, cache);
    const auto stream = trial_stream(seed, trial);
    TableRoller<int> roller{pools, stream};
    return Scribe(battle).play(roller, cancel);
}

}  // namespace aleator::ars
