// A battle in progress, as the umpire knows it.
#pragma once

#include <memory>

#include "core/dba/result.hpp"
#include "core/dba/setup.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// A copy takes only the part of its room that is in use. It points only at its
/// setup, so its game must outlive it.
struct State {
    const Setup* setup = nullptr;
    std::shared_ptr<const Setup> rolled;  ///< Copies share a setup that was rolled for this battle alone.
    Battlefield field;
    BySide<MarkerSet> real_pits;  ///< They are listed by owner.
    ElementList<int> unhorsed_until;
    ElementList<int> shots;
    ElementSet escaped;
    /// This is the weight of each command's losses, without those in flight.
    std::array<int, kMaxCommands> fallen{};
    ShortList<Memory, kMaxCommands> memories;  ///< Only the doctrines use these.
    bool over = false;
    Result result;

    Side moving_side() const { return field.bound % 2 == 1 ? result.first : enemy_of(result.first); }
    Knowledge known_to(Side side) const { return {field, real_pits[side]}; }
};

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
