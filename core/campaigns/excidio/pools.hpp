// A pool's depletion, recovery and transfers.
#pragma once

#include <vector>

#include "core/campaigns/excidio/state.hpp"

namespace aleator::excidio {

/// The dearest unit that passes the test, or `kNone`. With a `sign` of -1, the cheapest.
template <class Test>
int dearest(const Setup& setup, Test is_wanted, int sign = 1) {
    int best = kNone;
    for (int unit = 0; unit < count(setup.units); ++unit) {
        if (is_wanted(unit) &&
            (best == kNone || sign * setup.units[unit].cost > sign * setup.units[best].cost))
            best = unit;
    }
    return best;
}

/// What a pool can still take, counting the units that are on their way to it.
int room_in(const Setup& setup, const State& state, int army);

/// The FP that it can spend on reinstating units.
int savings(const Setup& setup, const State& state, int army);

/// The hexes that a faction's supply lines reach from its capitals.
class Supply {
  public:
    Supply(const Setup& setup, const State& state, int faction);

    /// The FP that an army would recover in a round of rest here.
    int recovery_at(Hex hex) const;

  private:
    bool is_open(Hex hex) const;
    bool has_settlement(Hex hex) const;

    const Map& map_;
    const State& state_;
    int faction_;
    std::vector<bool> reached_;
};

/// Pays off depletion, and saves the rest for as much as it could reinstate. It gives the FP that were of
/// use.
int recover(const Setup& setup, State& state, int army, int points);

/// Whether its depletion covers this unit, and no postponement has ruled the unit out.
bool may_remove(const Setup& setup, const Pool& pool, int unit);
/// Whether some unit costs more than its depletion.
bool may_postpone(const Setup& setup, const Pool& pool);
/// Its own units go before guests of the same kind, since they can be reinstated.
void remove_one(const Setup& setup, Pool& pool, int unit);

/// Removes and reinstates what the orders say. What is not removed is postponed.
void adjust(const Setup& setup, State& state, const Action& orders, int army);

void send(State& state, const Order& transfer);
void receive(Pool& pool, const Units& units);

}  // namespace aleator::excidio
