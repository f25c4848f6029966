// The one place where a doctrine meets a battle.
#pragma once

#include "core/dba/battle.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// The moving command spends its PIPs as `brief` says. Each order is checked as anyone's would be.
inline void move_by_doctrine(Battle& battle, const Brief& brief, Dice& players_dice) {
    class BattleUmpire final : public Umpire {
      public:
        explicit BattleUmpire(Battle& judged) : battle_(&judged) {}
        Fault submit(const Order& order) override { return execute(*battle_, order); }

      private:
        Battle* battle_;
    } umpire(battle);
    State& state = battle.state;
    play(state.known_to(state.moving_side()), brief, state.memories[state.field.command], umpire,
         players_dice);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
