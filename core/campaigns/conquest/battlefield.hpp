// How a campaign's battles are settled: by the ARS's tables in a trial, and by the GM in his turn.
#pragma once

#include "core/campaigns/conquest/realm.hpp"
#include "core/common/schema.hpp"

namespace aleator::conquest {

struct Engagement {
    int territory = kNobody;
    Ground ground = Ground::territory;
    ars::Scenario battle;
    BySide<std::vector<int>> players;     ///< Whose each contingent is.
    BySide<std::vector<int>> characters;  ///< Their ids.

    Fields fields() {
        return fields_of("territory"_key(territory), "ground"_key(ground), "battle"_key(battle),
                         "players"_key(players), "characters"_key(characters));
    }
};

struct Aftermath {
    Winner winner = Winner::draw;
    BySide<std::vector<int>> losses;  ///< By contingent.
    std::vector<int> killed;          ///< Characters' ids.

    Fields fields() { return fields_of("winner"_key(winner), "losses"_key(losses), "killed"_key(killed)); }
};

class Battlefield {
  public:
    virtual ~Battlefield() = default;

    virtual Aftermath fight(const Engagement& engagement) = 0;
};

}  // namespace aleator::conquest
