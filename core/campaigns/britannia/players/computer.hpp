// The computer player. It plays each nation for its own card, and for its player's lead over the others.
#pragma once

#include "core/campaigns/britannia/mind.hpp"
#include "core/campaigns/britannia/players/appraisal.hpp"

namespace aleator::britannia {

class Computer final : public Mind {
  public:
    Computer(const Prospects& prospects, Outlooks& outlooks)
        : prospects_(prospects), weights_(prospects.weights), outlooks_(outlooks) {}

    void deploy(Board& board) override;
    void move(Movement& movement) override;
    int withdrawal(const Board& board, const Crisis& crisis) override;
    int refuge(const Board& board, int nation, Places open) override;
    int homecoming(const Board& board, const Band& band) override;
    int disband(const Board& board, Places among) override;
    bool submits(const Board& board, int nation) override;

  private:
    const Prospects& prospects_;
    const Weights& weights_;
    Outlooks& outlooks_;
};

}  // namespace aleator::britannia
