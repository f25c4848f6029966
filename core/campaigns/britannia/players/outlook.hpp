// The exact prospects of battles fought to the end, worked out as the computer meets them.
#pragma once

#include <unordered_map>

#include "core/campaigns/britannia/battle.hpp"

namespace aleator::britannia {

struct Outlook {
    BySide<float> holds{};  ///< The chance of being the one left. Otherwise all its pieces have fallen.
    BySide<float> left{};   ///< The armies that it can expect to keep.
};

/// One of these serves one set of rules.
class Outlooks {
  public:
    Outlook of(const BattleRules& rules, Fight fight);

  private:
    std::unordered_map<std::uint32_t, Outlook> known_;
};

}  // namespace aleator::britannia
