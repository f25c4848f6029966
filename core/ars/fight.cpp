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

/// These are one volley's dice, by `Purpose`.
using Faces = std::array<std::vector<std::uint8_t>, kNames<Purpose>.size()>;

std::vector<Throw> throws_of(const Needs& needs, Faces faces) {
    const std::array least{needs.hit, needs.wound, needs.armour, needs.ward};
    const bool has_faces = !faces.front().empty();
    std::vector<Throw> throws;
    for (std::size_t at = 0; at < least.size(); ++at) {
        if (least[at] != kNoSave)
            throws.push_back({static_cast<Purpose>(at), least[at], std::move(faces[at]), has_faces});
    }
    return throws;
}

Fighter fighter(Unit unit) {
    return {unit.is_character ? UnitKind::character : UnitKind::troops, unit.index};
}

class DieByDieRoller {
  public:
    DieByDieRoller(const Battle& battle, Dice& dice, Faces& faces)
        : battle_(battle), dice_(dice), faces_(faces) {}

    void begin_round(int /*round*/) {}
    int meeting_face(int sides) { return dice_.roll(sides); }

    Blows<int> attack(int pairing, int attacks, int room, bool /*spills*/) {
        const Needs& needs = battle_.pairings[pairing].needs;
        Blows<int> blows{0, attacks};
        for (; blows.spare_attacks > 0 && blows.wounds < room; --blows.spare_attacks) {
            const bool wounded = makes(needs.hit, Purpose::hit) && makes(needs.wound, Purpose::wound);
            if (wounded && !makes(needs.armour, Purpose::armour) && !makes(needs.ward, Purpose::ward))
                ++blows.wounds;
        }
        return blows;
    }

  private:
    bool makes(int need, Purpose purpose) {
        if (need == kNoSave) return false;
        if (++rolled_ > kMaxLoggedDice) refuse_length(kMaxLoggedDice, "dice");
        const int face = dice_.d6();
        faces_[ordinal(purpose)].push_back(static_cast<std::uint8_t>(face));
        return face >= need;
    }

    const Battle& battle_;
    Dice& dice_;
    Faces& faces_;
    int rolled_ = 0;
};

Record record_of(const Referee<int>& referee, const State<int>& state, int rounds,
                 std::vector<Event> events) {
    const Result<int> result = referee.result_of(state);
    Record record{static_cast<Winner>(result.winner),
                  static_cast<Ending>(result.ending),
                  rounds,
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
    Faces& faces() { return faces_; }

    template <class Roller>
    Record play(Roller& roller, const Cancel& cancel) {
        State<int> state{};
        referee_.open_battle(state);
        for (round_ = 1;; ++round_) {
            cancel.check();
            if (round_ == 1) note_any_duel(state);
            roller.begin_round(round_);
            Round(referee_, state, roller, *this).play();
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
        note(Struck{
            striker.profile.i, striker.side, fighter(striker.unit), fighter(target), attacks,
            spilled ? 0 : volley.from_defence, spilled,
            throws_of(battle_.pairings[battle_.pairing(striker, target)].needs, std::exchange(faces_, {})),
            wounds, removed, left});
    }

  private:
    template <class What>
    void note(What what) {
        if (std::ssize(events_) == kMaxLoggedEvents) refuse_length(kMaxLoggedEvents, "events");
        events_.push_back({round_, std::move(what)});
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
    Faces faces_;
    std::vector<Event> events_;
    int round_ = 0;
};

}  // namespace

Record fight(const Battle& battle, Dice& dice, const Cancel& cancel) {
    Scribe scribe(battle);
    DieByDieRoller roller(battle, dice, scribe.faces());
    return scribe.play(roller, cancel);
}

Record settle(const Battle& battle, TableCache& cache, Dice& dice, const Cancel& cancel) {
    const std::vector<PoolTables> pools = pools_for(battle, cache);
    const auto key = [&] { return static_cast<std::uint32_t>(dice.roll(1 << 30)); };
    const Stream<std::uint32_t> stream{{key(), key()}};
    TableRoller<int> roller{pools, stream};
    const Referee<int> referee(battle);
    NoLog unwatched;
    State<int> state{};
    referee.open_battle(state);
    for (int round = 1;; ++round) {
        cancel.check();
        roller.begin_round(round);
        Round(referee, state, roller, unwatched).play();
        if (referee.decided(state) || battle.is_last_round(round))
            return record_of(referee, state, round, {});
    }
}

Record replay(const Battle& battle, std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) {
    TableCache cache;
    const std::vector<PoolTables> pools = pools_for(battle, cache);
    const auto stream = trial_stream(seed, trial);
    TableRoller<int> roller{pools, stream};
    return Scribe(battle).play(roller, cancel);
}

}  // namespace aleator::ars
