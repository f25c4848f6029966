// The pieces on the board: where they are, where more may go, and the only ways to shift them.
#pragma once

#include "core/campaigns/britannia/actions.hpp"
#include "core/campaigns/britannia/setup.hpp"
#include "core/common/chronicle.hpp"

namespace aleator::britannia {

/// During a phase, the mover's armies may share an area with its holder.
class Board {
  public:
    Board(const Setup& game_setup, State& game_state, Chronicle* game_chronicle = nullptr)
        : setup(game_setup), state(game_state), chronicle(game_chronicle), census_(game_state.census) {
        if (!census_.is_taken) take_census();
    }

    int turn() const { return state.turn + 1; }
    int mover() const { return state.nation; }

    // These are about the mover.

    const Entry& entry() const { return setup.entry(turn(), mover()); }
    const Nation& moving_nation() const { return setup.nations[mover()]; }
    People& people() const { return state.nations[mover()]; }
    bool moves_again() const { return entry().invasion && state.half == 0; }
    bool minds_crowding() const {
        return !moving_nation().roman && state.half >= static_cast<int>(entry().crowded);
    }
    bool may_emigrate() const;

    /// Whether Man gives it Boats, if its movement starts now.
    bool has_harbour() const;

    /// Whether those who take this route may go back after their battle.
    bool may_raid(const Route& route) const;

    // These are about the battle that is being fought.

    Fight fight() const;
    Side side_asked() const { return state.agenda.nation == mover() ? attacker : defender; }

    // These are about any nation.

    Places held(int nation) const { return census_.held[nation]; }
    Places empty() const { return census_.empty; }
    Places contested() const { return census_.contested; }
    Places large_stacks(int nation) const { return census_.large[nation]; }
    Places subjects() const;
    int english_areas(int nation) const { return size_of(held(nation) & setup.rules.england); }

    /// Every place with an army of this nation's.
    Places manned(int nation) const { return census_.manned[nation]; }
    Host host(int nation, int place) const;
    Host total(int nation) const { return census_.totals[nation]; }
    Force force(int nation, int area) const;
    bool is_led(int nation, int place) const { return state.nations[nation].leader_at == place; }

    int room(int nation, int place) const {
        return setup.stack_limit(nation, place, census_.large[nation]) - host(nation, place).size();
    }

    /// The refuges that this nation may enter now.
    Places estates(int nation) const;

    void add(int nation, int place, Host more);
    /// A leader who is left with no army leaves the game.
    void remove(int nation, int place, Host fewer);
    /// A leader goes along if he is asked to, or would be left alone.
    void shift(int nation, int from, int to, Host some, bool with_leader);
    void raze(int area);

    // These are the mover's choices before it moves.

    Places sites_for_armies() const;
    Places sites_for_leader() const;
    Places sites_for_garrisons() const { return state.due.garrisons > 0 ? state.ruins & census_.empty : 0; }
    Places ports() const { return state.due.emigrants > 0 ? setup.rules.brittany.from & manned(mover()) : 0; }

    Refusal place(int at, Host some);
    Refusal place_leader(int at);
    Refusal garrison(int area);
    Refusal emigrate(int area, int armies);

    /// A subject gets half, but for the armies that it sends to Brittany.
    bool is_halved(int nation, Deed deed) const {
        return state.nations[nation].subject && (deed != Deed::brittany || !setup.mended);
    }

    void award(int nation, int points, Deed deed, int area = kNone);

    /// Notes what befell some of the mover's armies.
    void tell(std::string_view type, int at, Host some) const {
        note(chronicle, type,
             {{"nation", mover()}, {"at", at}, {"armies", some.armies}, {"cavalry", some.cavalry}});
    }

    const Setup& setup;
    State& state;
    Chronicle* chronicle;

  private:
    void take_census();
    void change(int nation, int place, Host by);
    void hand_over(int area);

    Census& census_;
};

}  // namespace aleator::britannia
