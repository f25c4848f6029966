// One nation's movement phase. Typed moves and the computer's are checked by the same rules.
#pragma once

#include <optional>
#include <span>

#include "core/campaigns/britannia/board.hpp"

namespace aleator::britannia {

struct Route {
    std::array<int, kMaxSteps + 1> places{};  ///< The first is where it starts.
    int steps = 0;

    int from() const { return places[0]; }
    int to() const { return places[steps]; }
    int before() const { return places[steps - 1]; }

    /// All but its ends.
    Places through() const {
        Places passed = 0;
        for (int step = 1; step < steps; ++step) passed |= bit(places[step]);
        return passed;
    }

    Route then(int place) const {
        Route longer = *this;
        longer.places[++longer.steps] = place;
        return longer;
    }
};

/// Armies that move together.
struct Band {
    Route route{};
    Host host{};
    bool led = false;
    bool raids = false;  ///< It means to go back after its battle.
};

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
    std::span<Band> bands() { return bands_; }

    Gait gait(Host host, bool led) const;

    /// Where a move can end, if it passes through no enemy area but the `open` ones.
    Places reach(int from, Gait gait, Places open) const { return ends(Route{{from}}, gait, open); }

    /// The shortest such route that goes by all of `via`. A raid from the land must go by sea.
    std::optional<Route> route(int from, int to, Gait gait, Places open, Places via = 0,
                               bool raids = false) const;

    /// Why there is no route: the fault of the likeliest one.
    Verdict obstacle(int from, int to, Gait gait, Places via, bool raids) const;

    /// How many armies must stay in an enemy area for others to pass.
    int toll(int area) const;

    /// Whether those who take this route may go back after their battle.
    bool may_raid(const Route& route) const;

    /// Checks what concerns this band alone, and moves it.
    Verdict move(const Band& band);

    /// What is wrong with the moves as a whole: stacking, passing through, and a leader left behind.
    std::vector<Verdict> review() const;

  private:
    template <class Bar>
    void bar_steps(const Route& route, Gait gait, Bar bar) const;
    template <class Bar>
    void bar_ends(int from, Bar bar) const;

    Places next_steps(const Route& route, Gait gait, Places open) const;
    Places ends(const Route& route, Gait gait, Places open) const;
    Verdict check(const Route& route, Gait gait, bool raids) const;

    Board& board_;
    const World& world_;
    const Nation& nation_;
    const Entry& entry_;
    Places boat_seas_;
    Places subjects_;  ///< Empty unless Romans are moving.
    Places enemies_;
    int leader_from_;  ///< None once he has moved.
    std::array<Host, kMaxPlaces> unmoved_{};
    std::vector<Band> bands_;
};

}  // namespace aleator::britannia
