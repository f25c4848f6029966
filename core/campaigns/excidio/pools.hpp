// Picking a pool, and its depletion, recovery and transfers.
#pragma once

#include <vector>

#include "core/campaigns/excidio/state.hpp"

namespace aleator::excidio {

Objection object_to_pool(const Setup& setup, int faction, const Units& units);

/// What a pool can still take, counting the units that are on their way to it.
int room_in(const Setup& setup, const State& state, int army);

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

/// Pays off depletion, and saves the rest for as much as it could reinstate. Gives the FP that were of use.
int recover(const Setup& setup, State& state, int army, int points);

/// Whether its depletion covers this unit, and no postponement has ruled the unit out.
bool may_remove(const Setup& setup, const Pool& pool, int unit);
/// Whether some unit costs more than its depletion.
bool may_postpone(const Setup& setup, const Pool& pool);
/// Its own units go before guests of the same kind, since they can be reinstated.
void remove_one(const Setup& setup, Pool& pool, int unit);

/// What is not removed is postponed.
Objection object_to_removal(const Setup& setup, const Pool& pool, const Units& units);
void remove(const Setup& setup, Pool& pool, const Units& units);

Objection object_to_reinstating(const Setup& setup, const State& state, int army, const Units& units);
void reinstate(const Setup& setup, Pool& pool, const Units& units);

/// They all leave together, so two full pools can make an exchange.
Objection object_to_transfers(const Setup& setup, const State& state, const std::vector<Transfer>& transfers);
void send(State& state, const std::vector<Transfer>& transfers);
void receive(Pool& pool, const Units& units);

}  // namespace aleator::excidio
