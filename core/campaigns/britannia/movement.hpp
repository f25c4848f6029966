// One nation's movement phase. Typed moves and the computer's are checked by the same rules.
#pragma once

#include <optional>
#include <span>

#include "core/campaigns/britannia/board.hpp"

namespace aleator::britannia {

struct Gait {
    int allowance;
    bool led;
};

class Movement {
  public:
    explicit Movement(Board& board);

    const Board& board() const { return board_; }
    Host unmoved(int place) const { return unmoved_[place]; }
    Places enemies() const { return enemies_; }
    std::vector<Band> take_bands() { return std::move(bands_); }

    Gait gait(Host host, bool led) const;

    /// Where a move can end, if it passes through no enemy area but the `open` ones.
    Places reach(int from, Gait gait, Places open) const { return ends(Route{{from}}, gait, open); }

    /// The shortest such route that goes by all of `via`. A raid from the land must go by sea.
    std::optional<Route> route(int from, int to, Gait gait, Places open, Places via = 0,
                               bool raids = false) const;

    /// Why there is no route: the fault of the likeliest one.
    Refusal obstacle(int from, int to, Gait gait, Places via, bool raids) const;

    /// How many armies must stay in an enemy area for others to pass.
    int toll(int area) const;

    /// Checks what concerns this band alone, and moves it.
    Refusal move(const Band& band);

    /// What is wrong with the moves as a whole: stacking, passing through, and a leader left behind.
    std::vector<Refusal> review() const;

  private:
    template <class Bar>
    void bar_steps(const Route& route, Gait gait, Bar bar) const;
    template <class Bar>
    void bar_ends(int from, Bar bar) const;

    Places next_steps(const Route& route, Gait gait, Places open) const;
    Places ends(const Route& route, Gait gait, Places open) const;
    Refusal check(const Route& route, Gait gait, bool raids) const;

    Board& board_;
    const Setup& setup_;
    const Nation& nation_;
    const Entry& entry_;
    Places boat_seas_;
    Places needs_boats_;  ///< It cannot land here merely by starting at sea.
    Places subjects_;     ///< It is empty unless Romans are moving.
    Places enemies_;
    int leader_from_;  ///< It is none once he has moved.
    std::array<Host, kMaxPlaces> unmoved_{};
    std::vector<Band> bands_;
};

}  // namespace aleator::britannia
