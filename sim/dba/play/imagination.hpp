// A player's mind's eye: he plays the battle on from what he knows, with dice of his own.
#pragma once

#include "core/dba/battle.hpp"
#include "core/dba/game.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

constexpr bool stands_fast(Role role) { return role == Role::guard || role == Role::hold; }

/// A command's standing orders in this role. It keeps the `wait` of its scenario, and nothing else.
Brief brief_for(Role role, const State& state, int command);
void give_role(State& state, int command, Role role);

/// Each numbered sample is one guess at the hidden pits, the enemy's doctrines and the dice to come.
/// Choices are compared on the same samples.
class Imagination final : private Rehearsal {
  public:
    /// The moving side's player imagines. Whatever he cannot see is wiped from his copy of `state` at once.
    Imagination(const State& state, std::uint64_t key, const Cancel& cancel);

    const State& known() const { return known_; }
    Side side() const { return side_; }
    bool sees_enemy_coming() const { return on_the_march_.any(); }
    /// One of his own random choices, from 0.
    int pick(std::ptrdiff_t count) { return dice_.roll(static_cast<int>(count)) - 1; }

    /// Sets up a battle in which no hidden pit is real, for trying out moves.
    Battle& sketch();
    /// Sets up a sample at the present moment.
    Battle& imagine(int sample);
    /// Ends the moving command's moves and plays on, for this many bounds at most. It gives what the result
    /// is worth to the player, less the luck of its fights: 1 for a win, and -1 for a loss.
    double play_on_for(int bounds);

  private:
    int pip_die() override;
    int fight_die(int id) override;
    void watch(const Duel& duel, std::array<int, 2> totals, const FightResult& result) override;

    /// It has counts of the 36 throws, by fighter.
    struct Perils {
        std::uint64_t fight = 0;
        std::array<std::uint8_t, 2> destroyed{};
        std::array<std::uint8_t, 2> driven_back{};
    };

    const Perils& perils_of(const Fight& fight, std::array<int, 2> totals);
    Brief guess_brief(int command);
    double worth() const;

    const Cancel& cancel_;
    Side side_;
    std::uint64_t key_;
    TrialDice dice_;
    TrialDice sample_dice_ = dice_;
    TrialDice pit_dice_ = dice_;
    Stream<std::uint32_t> fight_dice_{};
    State known_;
    State world_;
    Battle battle_{world_, pit_dice_, nullptr};
    ShortList<Brief, kMaxCommands> briefs_;
    IdSet<64> on_the_march_;  ///< These are the enemy's commands that have left their posts.
    int sample_ = 0;
    int pips_rolled_ = 0;
    double luck_ = 0;
    std::array<Perils, 256> perils_{};  ///< This is a cache, by a hash of the fight.
};

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
