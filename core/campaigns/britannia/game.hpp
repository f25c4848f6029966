// The sequence of play, as a state machine. It stops before each nation's moves, and each half of an
// invasion.
#pragma once

#include "core/campaigns/britannia/mind.hpp"

namespace aleator::britannia {

class Game {
  public:
    Game(Board& board, const Minds& minds, Dice& dice)
        : board_(board), world_(board.world), state_(board.state), minds_(minds), dice_(dice) {}

    /// Starts a turn, and runs on to its first phase.
    void open_turn();

    /// Plays the phase that the state waits for, and runs on to the next, or to the end of the turn.
    /// Throws std::logic_error if the mind's moves break a rule: check people's first.
    void play_phase();

  private:
    void next_nation();
    void grow();
    void arrive();
    void leave();
    Host spare_counters() const;
    int levy() const;
    void call_leader();
    void extend_empire();
    void thin_out();
    void disband(Places among, std::string_view why);
    void end_nation();

    Board& board_;
    const World& world_;
    State& state_;
    const Minds& minds_;
    Dice& dice_;
};

/// The mind's placements, and then the even spread of whatever it has left.
void deploy(Board& board, Mind& mind);

}  // namespace aleator::britannia
