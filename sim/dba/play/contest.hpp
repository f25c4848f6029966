// DBA with the players that a scenario names.
#pragma once

#include "core/dba/game.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

class Contest : public Dba {
  public:
    using Dba::Dba;

    /// The moving command is played as the scenario's `play` says.
    void script(State& state, const Context<Scratch, Log>& context) const;
    void move_by(Play play, State& state, const Context<Scratch, Log>& context) const;
};

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
