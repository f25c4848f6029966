// The rules in motion. A game stops at every decision, so it can be stored and taken up again at any of them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/campaigns/campaign.hpp"
#include "core/campaigns/emperors/legality.hpp"
#include "core/common/dice/dice.hpp"
#include "core/common/names.hpp"

namespace aleator::emperors {

/// Why a commander left the map.
enum class Downfall : std::uint8_t { broken, mutiny, lost_rome, cut_off };
constexpr auto names_of(Downfall /*any*/) { return spelt("broken", "mutiny", "lost_rome", "cut_off"); }

State opening(const Setup& setup);

/// What the game waits for.
Question pending(const State& state);

/// Lists may be changed until the first player has had his move.
bool may_change_lists(const State& state);

/// Gives a player his first list, which must be legal.
void set_first_list(State& state, int seat, const Troops& list);

inline bool rome_holds(const State& state) { return state.roman_score >= state.barbarian_score; }

/// Who wins if the game ends as it stands.
Seats winners(const State& state);

class Play {
  public:
    Play(const Setup& setup, State& state, Dice& dice, Chronicle* chronicle)
        : setup_(setup), state_(state), dice_(dice), chronicle_(chronicle) {}

    /// Answers the pending question, and plays on to the next. It must pass `check_action`.
    void play(const Action& action);

  private:
    void declare(int seat, bool rebels);
    void take_side(int seat, bool rebels);
    void move(int seat, int via, int to);
    void withdraw(int seat, int to);
    void regrade(int seat, const Veterans& brigade, int direction);
    void change_list(int seat, const Troops& list);
    void reinforce(const Action& action);
    void appoint(int deputy);
    void end_battle(const BattleResult& result);
    void retreat(int seat, int to);
    void end_raid(const BattleResult& result);

    void step(int seat, int to);
    /// False if the army mutinies.
    bool lose_morale(int seat);
    void eliminate(int seat, Downfall downfall, int victor = kNobody);

    /// Does the next thing that needs no decision. False if there is none.
    bool advance();
    void begin(Phase phase);
    void join_battles();
    /// True if the throne changes hands.
    bool settle_throne();
    int heir() const;
    void end_turn();
    void draw_raids();
    /// Takes one at random.
    int draw(std::vector<int>& lots);

    void note(std::string_view type, std::initializer_list<Fact> facts) const {
        aleator::note(chronicle_, type, facts);
    }

    const Setup& setup_;
    State& state_;
    Dice& dice_;
    Chronicle* chronicle_;
};

}  // namespace aleator::emperors
