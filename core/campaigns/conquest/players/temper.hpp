// The judgement of a computer player of sense. benches/conquest_tuning.py finds the searching one's by
// self-play.
#pragma once

#include <array>

namespace aleator::conquest {

/// The defaults are the `steady` script's. Worth is measured against a territory's defence value.
struct Temper {
    double margin = 1.4;          ///< It attacks with this many times the strength for an even fight.
    double neutral_margin = 1.4;  ///< It is the same against a neutral garrison.
    double guard = 10;            ///< This percent of its men stay in a threatened capital.
    double hunger = 10;           ///< A step towards the prize is worth this.
    double first_war = 18;        ///< It marches on capitals from this turn.
    double alarm = 2;  ///< While it can use all its attacks, it saves its gold until an enemy is this near.
    double fortifies = 0;  ///< It builds its capital's tiers if this is 1 or more.

    // It takes an enemy to keep these shares of his men in a place.
    double in_new_land = 0.15;
    double for_each_defence = 0.01;
    double in_capital = 0.25;

    double capital = 60;  ///< An enemy's capital is worth this,
    double awe = 40;      ///< less this if he has the whole map.
    double own_capital = 70;
    double step = 4;         ///< A prize loses this for each step away.
    double spite = 0;        ///< An enemy's land is worth this much more than nobody's.
    double walls = 2;        ///< This divides the worth of a place that takes two attacks.
    double turns_ahead = 5;  ///< Savings can make up a shortfall in wages for this many turns.
    double hires = 0;   ///< It hires a general for its main army if he costs less than this percent of it.
    double digs = 0;    ///< It digs a ditch that costs less than this percent of the men behind it.
    double probes = 0;  ///< If this is 1 or more, a spare attack sends a few men to see if a place is empty.
    double prey = 0;    ///< An enemy's army is worth this if it is as large as all its own.
    double front = 0;   ///< A territory loses this for each enemy's that it borders.
    double envy = 0;    ///< An enemy's land gains this if he has the whole map.
    double trail = 0;   ///< It takes this share of an army that it has met to have gone on to new land.
};

using TemperList = std::array<double, sizeof(Temper) / sizeof(double)>;

}  // namespace aleator::conquest
