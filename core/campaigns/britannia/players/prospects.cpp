#include "core/campaigns/britannia/players/prospects.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace aleator::britannia {
namespace {

constexpr int kBestFew = 4;
constexpr int kHorizon = 4;  ///< With this many turns left, an army has its full worth.

/// The `occupy` lines that open in this turn pay whoever is already there.
float opening_claims(const Nation& nation, int turn, int area) {
    int points = 0;
    for (const CardLine& line : nation.card) {
        if (line.deed == Deed::occupy && first_of(line.turns) == turn) points += line.areas[area];
    }
    return in_points(points);
}

int last_turn_of(const Setup& setup, int nation) {
    for (int turn = 1; turn <= setup.turns; ++turn) {
        if (setup.entry(turn, nation).leaves) return turn - 1;
    }
    return setup.turns;
}

float mean_of_best(ByPlace worth) {
    std::ranges::partial_sort(worth, worth.begin() + kBestFew, std::greater{});
    return std::accumulate(worth.begin(), worth.begin() + kBestFew, 0.0F) / kBestFew;
}

}  // namespace

Prospects::Prospects(const Setup& setup, const Weights& judgement)
    : weights(judgement),
      nation_count_(setup.nation_count()),
      prospects_(static_cast<std::size_t>(setup.turns) * nation_count_),
      nearness_(setup.area_count) {
    for (int nation = 0; nation < nation_count_; ++nation) foresee(setup, nation);
    measure(setup);
}

void Prospects::foresee(const Setup& setup, int nation) {
    const Nation& people = setup.nations[nation];
    const Rules& rules = setup.rules;
    const int last = last_turn_of(setup, nation);
    ByPlace ahead{};
    float promise = 0;
    for (int turn = setup.turns; turn >= 1; --turn) {
        Prospect& prospect = prospects_[(turn - 1) * nation_count_ + nation];
        const float future = static_cast<float>(std::clamp(last - turn, 0, kHorizon)) / kHorizon;
        prospect.army = weights.army * (0.1F + 0.9F * future) + weights.army_by_card * mean_of_best(ahead);
        if (people.roman) prospect.army *= weights.roman_army;
        ByPlace both{};
        ByPlace with_claims{};
        for (const int area : Each{setup.areas}) {
            const int growth = has(setup.difficult, area) ? rules.difficult_growth : rules.clear_growth;
            const float armies =
                people.roman ? 0 : static_cast<float>(growth) / static_cast<float>(rules.army_cost);
            prospect.now[area] = in_points(setup.hold_points(nation, turn, false, area) +
                                           setup.hold_points(nation, turn, true, area));
            prospect.later[area] = ahead[area] + weights.growth * future * armies * prospect.army;
            both[area] = prospect.now[area] + prospect.later[area];
            with_claims[area] = both[area] + opening_claims(people, turn, area);
            ahead[area] =
                weights.patience * (ahead[area] + prospect.now[area] + opening_claims(people, turn, area));
        }
        prospect.best = mean_of_best(both);
        for (const Arrival& arrival : setup.entry(turn, nation).arrivals)
            promise += weights.promise * mean_of_best(with_claims) *
                       static_cast<float>(arrival.armies + arrival.cavalry);
        prospect.promise = promise;
    }
}

void Prospects::measure(const Setup& setup) {
    for (const int area : Each{setup.areas}) {
        ByPlace& near = nearness_[area];
        near[area] = 1;
        for (Places changed = bit(area); changed != 0;) {
            const int place = first_of(changed);
            changed &= changed - 1;
            // Difficult terrain on the way costs a step more.
            const bool slows = place != area && has(setup.difficult, place);
            const float further = near[place] * weights.nearness * (slows ? weights.nearness : 1);
            for (const int next :
                 Each{(setup.next_to(place) | setup.places[place].wide_straits) & setup.areas}) {
                if (further <= near[next]) continue;
                near[next] = further;
                changed |= bit(next);
            }
        }
        near[area] = 0;
    }
}

}  // namespace aleator::britannia
