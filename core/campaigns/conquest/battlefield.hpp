// How a campaign's battles are settled: by the ARS's tables in a trial, and by the GM in his turn.
#pragma once

#include "core/campaigns/conquest/realm.hpp"

namespace aleator::conquest {

struct Engagement {
    int territory = kNobody;
    Ground ground = Ground::territory;
    ars::Scenario battle;
    BySide<std::vector<int>> players;     ///< Whose each contingent is.
    BySide<std::vector<int>> characters;  ///< Their ids.
};

struct Aftermath {
    Winner winner = Winner::draw;
    BySide<std::vector<int>> losses;  ///< By contingent.
    std::vector<int> killed;          ///< Characters' ids.
};

class Battlefield {
  public:
    virtual ~Battlefield() = default;

    virtual Aftermath fight(const Engagement& engagement) = 0;
};

}  // namespace aleator::conquest
