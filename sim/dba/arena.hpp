// The way into either build of the engine. See core/dba/elements.hpp.
#pragma once

#include <functional>

#include "core/common/cancel.hpp"
#include "core/common/dice/dice.hpp"
#include "core/dba/log.hpp"
#include "core/dba/result.hpp"

namespace aleator::dba {

/// It fights one thread's battles of one scenario. Each result lasts until the next battle.
using Arena = std::function<const Result&(Dice&, const Cancel&, Log*)>;

inline namespace up_to_64 {
std::function<Arena()> arenas_for(const Scenario& scenario);
}
inline namespace up_to_256 {
std::function<Arena()> arenas_for(const Scenario& scenario);
}

}  // namespace aleator::dba
