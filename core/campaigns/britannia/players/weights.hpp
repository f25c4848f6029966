// The computer player's judgement. benches/britannia_tuning.py finds these by self-play.
#pragma once

#include <array>

namespace aleator::britannia {

/// Values are in victory points.
struct Weights {
    float patience = 0.77F;  ///< What a point is worth for each turn that it is away.
    float growth = 0.78F;    ///< The turns of growth that an area is expected to give.
    float crown = 0.19F;     ///< An English area, to a nation that might be Bretwalda or King.
    float army = 1.0F;
    float army_by_card = 0.25F;  ///< More, as a share of the best areas on its card.
    float spare_army = 0.44F;    ///< The share that is left when a loss would be made good.
    float roman_army = 0.42F;
    float leader = 0.68F;

    float rivalry = 0.25F;  ///< What another player's point costs us.
    float envy = 0.015F;    ///< More, for each point that he is expected to be ahead.
    float denial = 0.52F;   ///< The share of an area's worth that its holder loses with it.
    float bloodshed = 0.95F;

    float looseness = 0.22F;  ///< How much of an area's last army threatens others.
    float focus = 0.43F;      ///< How far an enemy's best target draws him from the rest.
    float spread = 0.29F;     ///< How far all his targets do.
    float sloth = 1.7F;       ///< How much a target must be worth to draw him at all.
    float fear = 1.0F;
    float dread = 0.46F;  ///< The same, for the square of the threat.
    float cover = 2.2F;   ///< A defender's strength in difficult terrain.
    float elite = 2.9F;
    float exposure = 0.3F;  ///< The share of a garrison that falls with its area.

    float pull = 0.038F;  ///< Of an area that is wanted, on each army near it.
    float invasion_pull = 0.12F;
    float roman_pull = 0.26F;
    float nearness = 0.5F;    ///< What is left of a pull after each step.
    float waiting = 0.068F;   ///< At sea, as a share of the best area's worth.
    float gathering = 0.25F;  ///< The same, before a major invasion.
    float escort = 0.67F;     ///< What an army that goes with the leader could have earned elsewhere.

    float defiance = 0.77F;     ///< What a defender makes of his area, against his armies.
    float resolve = 0.71F;      ///< The same for an attacker.
    float pride = 0.47F;        ///< The Romans nearby, for each of its own armies, that make a nation submit.
    float homesickness = 0.7F;  ///< What the Welsh make of an army at home, against one in Brittany.
    float guard = 0.51F;        ///< The share of an enemy's hopes that a garrison dashes.
    float courtesy = 0.46F;     ///< The same for the hopes of our player's other nations.
    float promise = 0.39F;      ///< What an army yet to arrive will score, as a share of a best area's worth.
    float bodyguard = 0;        ///< What it costs to lose a leader before the nation moves again.
};

using WeightList = std::array<float, sizeof(Weights) / sizeof(float)>;

}  // namespace aleator::britannia
