// The computer player. It plays each nation for its own card, and for its player's lead over the others.
#pragma once

#include "core/campaigns/britannia/movement.hpp"
#include "core/campaigns/britannia/players/appraisal.hpp"

namespace aleator::britannia {

class Computer {
  public:
    Computer(const Prospects& prospects, Outlooks& outlooks)
        : prospects_(prospects), weights_(prospects.weights), outlooks_(outlooks) {}

    void deploy(Board& board) const;
    void move(Movement& movement) const;

    /// Its answer to the agenda's question.
    int choice(const Board& board) const;

  private:
    int withdrawal(const Board& board) const;
    int refuge(const Board& board, int nation, Places open) const;
    int homecoming(const Board& board, const Band& band) const;
    int disbanding(const Board& board, Places among) const;
    bool submits(const Board& board, int nation) const;

    const Prospects& prospects_;
    const Weights& weights_;
    Outlooks& outlooks_;
};

}  // namespace aleator::britannia
