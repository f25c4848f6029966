// The pieces on the board: where they are, where more may go, and the only ways to shift them.
#pragma once

#include "core/campaigns/britannia/verdict.hpp"
#include "core/campaigns/britannia/world.hpp"
#include "core/common/chronicle.hpp"

namespace aleator::britannia {

/// During a phase, the mover's armies may share an area with its holder.
class Board {
  public:
    Board(const World& game_world, State& game_state, Chronicle* game_chronicle);

    int turn() const { return state.turn + 1; }
    int mover() const { return state.nation; }
    const Entry& entry() const { return world.entry(turn(), mover()); }

    Places held(int nation) const { return held_[nation]; }
    Places empty() const { return empty_; }
    Places contested() const { return contested_; }
    Places large_stacks(int nation) const { return large_[nation]; }
    Places subjects() const;

    /// Every place with an army of this nation's.
    Places manned(int nation) const { return manned_[nation]; }
    Host host(int nation, int place) const;
    Host total(int nation) const { return totals_[nation]; }
    Force force(int nation, int area) const;
    bool is_led(int nation, int place) const { return state.nations[nation].leader_at == place; }

    int room(int nation, int place) const {
        return world.stack_limit(nation, place, large_[nation]) - host(nation, place).size();
    }

    /// The refuges that this nation may enter now.
    Places estates(int nation) const;

    void add(int nation, int place, Host more);
    /// A leader who is left with no army leaves the game.
    void remove(int nation, int place, Host fewer);
    /// A leader goes along if he is asked to, or would be left alone.
    void shift(int nation, int from, int to, Host some, bool with_leader);
    void raze(int area);

    // The mover's choices before it moves.

    Places sites_for_armies() const;
    Places sites_for_leader() const;
    Places sites_for_garrisons() const { return state.due.garrisons > 0 ? state.ruins & empty_ : 0; }
    Places ports() const { return state.due.emigrants > 0 ? world.rules.brittany.from & manned(mover()) : 0; }

    Verdict place(int at, Host some);
    Verdict place_leader(int at);
    Verdict garrison(int area);
    Verdict emigrate(int area, int armies);

    /// A subject gets half.
    void award(int nation, int points, Deed deed, int area = kNone);

    const World& world;
    State& state;
    Chronicle* chronicle;

  private:
    void change(int nation, int place, Host by);
    void hand_over(int area);

    std::array<Places, kMaxNations> held_{};
    std::array<Places, kMaxNations> manned_{};
    std::array<Places, kMaxNations> large_{};
    std::array<Host, kMaxNations> totals_{};
    std::array<Host, kMaxPlaces> attackers_{};
    Places contested_ = 0;
    Places empty_;
};

}  // namespace aleator::britannia
