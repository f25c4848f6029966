// Whoever makes a nation's decisions. The rules offer only legal choices, or check what is chosen.
#pragma once

#include "core/campaigns/britannia/movement.hpp"

namespace aleator::britannia {

/// A battle in which one side may withdraw.
struct Crisis {
    const Fight& fight;
    Side side;
    int area;
    BySide<int> nations;
    Places refuges;  ///< Never empty.
};

/// As it stands, it gives the answers of a player who has said nothing.
class Mind {
  public:
    virtual ~Mind() = default;

    /// Places what is due, and sends any armies to Brittany. Whatever is left is spread evenly.
    virtual void deploy(Board& /*board*/) {}
    virtual void move(Movement& /*movement*/) {}

    /// How many armies withdraw.
    virtual int withdrawal(const Board& /*board*/, const Crisis& /*crisis*/) { return 0; }

    /// Where the next of them goes: to the nation's weakest area, or failing that to any place.
    virtual int refuge(const Board& board, int nation, Places open);

    /// How many of these raiders go back.
    virtual int homecoming(const Board& /*board*/, const Band& band) {
        return band.raids ? band.host.size() : 0;
    }

    /// Where the mover gives up an army: at sea, or else in its largest stack.
    virtual int disband(const Board& board, Places among);

    virtual bool submits(const Board& /*board*/, int /*nation*/) { return false; }

    /// For its player's nation with the most English areas.
    virtual int vote(const Board& board, int nation);
};

/// By nation.
using Minds = std::array<Mind*, kMaxNations>;

/// The first of these with the highest score.
template <class Score>
int best_of(Set some, Score score) {
    int best = first_of(some);
    auto highest = score(best);
    for (const int other : Each{some & (some - 1)}) {
        if (const auto found = score(other); found > highest) {
            best = other;
            highest = found;
        }
    }
    return best;
}

/// Places all that is due, a piece at a time, wherever `appeal(place, piece)` is highest. A leader is no
/// piece.
template <class Appeal>
void place_all(Board& board, Appeal appeal) {
    Due& due = board.state.due;
    const auto best = [&](Places sites, Host piece) {
        return best_of(sites, [&](int at) { return appeal(at, piece); });
    };
    while (board.sites_for_garrisons() != 0) board.garrison(best(board.sites_for_garrisons(), {1, 0}));
    while (due.host.size() > 0 && board.sites_for_armies() != 0)
        board.place(best(board.sites_for_armies(), due.host.best()), due.host.best());
    if (due.leader != kNone && board.sites_for_leader() != 0)
        board.place_leader(best(board.sites_for_leader(), {}));
}

/// Armies go to the smallest stacks, England and clear areas first, and a leader to the largest.
void place_evenly(Board& board);

/// Makes any legal choice with the same chance.
class RandomMind final : public Mind {
  public:
    explicit RandomMind(Dice& dice) : dice_(dice) {}

    void deploy(Board& board) override;
    void move(Movement& movement) override;
    int withdrawal(const Board& board, const Crisis& crisis) override;
    int refuge(const Board& /*board*/, int /*nation*/, Places open) override { return any_of(open); }
    int homecoming(const Board& /*board*/, const Band& band) override {
        return toss() ? band.host.size() : 0;
    }
    int disband(const Board& /*board*/, Places among) override { return any_of(among); }
    bool submits(const Board& /*board*/, int /*nation*/) override { return toss(); }

  private:
    bool toss() { return dice_.roll(2) == 1; }
    int any_of(Set some);

    Dice& dice_;
};

}  // namespace aleator::britannia
