// What the players that search share: which seats they play, how they share out rollouts, and how they shop.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>

#include "core/campaigns/campaign.hpp"
#include "core/common/path.hpp"

namespace aleator {

/// A campaign, with `Search` in each seat to which the scenario's `search` gives an effort.
template <Campaign C, class Search>
class Contest : public C {
  public:
    using State = typename C::State;

    explicit Contest(typename C::Scenario scenario) : C(std::move(scenario)) {
        const std::size_t seats = C::seats().size();
        if (this->search.empty()) this->search.resize(seats);
        const Path path("search");
        path.require_count(this->search.size(), static_cast<int>(seats), static_cast<int>(seats), "efforts");
        for (const double effort : this->search) {
            if (effort < 0 || effort > kMostEffort)
                path.refuse("an effort is out of range", "use 0 to 1,000");
        }
    }

    double trial_seconds() const {
        const double efforts = std::accumulate(this->search.begin(), this->search.end(), 0.0);
        return C::trial_seconds() * (1 + Search::kCost * efforts / static_cast<double>(this->search.size()));
    }

    State start(Dice& dice) const {
        State state = C::start(dice);
        if constexpr (requires { search_.prepare(*this, state); }) search_.prepare(*this, state);
        return state;
    }

    void script(State& state, const ContextOf<C>& context) const {
        const int seat = this->pending(state).seat;
        answer(state, seat == kNoSeat ? 0 : this->search[seat], context);
    }

    /// With no effort, the script answers.
    void answer(State& state, double effort, const ContextOf<C>& context) const {
        if (effort <= 0 || !search_.answer(*this, state, effort, context)) C::script(state, context);
    }

  private:
    Search search_;
};

/// A player takes one roll of his own dice, as the key to all the dice that he imagines.
inline std::uint64_t imagination_key(Dice& players_dice) { return players_dice.roll(1 << 30); }

/// Successive halving: every choice is tried on the same samples, the worse half is dropped, and so on.
/// `worth(choice, sample)` plays one rollout. Choice 0 is the usual one, and is given `favour` over the
/// square root of its samples, so that luck alone seldom displaces it.
template <class Worth>
int best_by_rollouts(std::size_t choices, double rollouts, double favour, const Cancel& cancel, Worth worth) {
    if (choices < 2 || rollouts < static_cast<double>(choices)) return 0;
    std::vector<int> open(choices);
    std::iota(open.begin(), open.end(), 0);
    std::vector<double> totals(choices);
    const double each_round = rollouts / static_cast<double>(std::bit_width(choices - 1));
    for (int samples = 0; open.size() > 1; open.resize((open.size() + 1) / 2)) {
        for (int left = std::max(1, static_cast<int>(each_round / static_cast<double>(open.size())));
             left > 0; --left) {
            cancel.check();
            for (const int choice : open) totals[choice] += worth(choice, samples);
            ++samples;
        }
        std::ranges::stable_sort(open, std::greater{}, [&](int choice) {
            return totals[choice] + (choice == 0 ? favour * std::sqrt(samples) : 0);
        });
    }
    return open.front();
}

/// Holds what depends on the scenario alone, so that only the first game to need it works it out.
template <class Key, class Value>
class Remembered {
  public:
    template <class Make>
    const Value& operator()(const Key& key, Make make) const {
        const std::scoped_lock lock(shared_->mutex);
        auto found = shared_->values.find(key);
        if (found == shared_->values.end()) found = shared_->values.emplace(key, make()).first;
        return found->second;
    }

  private:
    struct Shared {
        std::mutex mutex;
        std::map<Key, Value> values;
    };

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

/// The usual army, and for each kind of troops one that has spent up to a third of the budget on more of
/// them. An army counts each kind, as `prices` does.
template <class Army, class IsLegal>
std::vector<Army> leanings(const Army& usual, const Army& prices, int budget, IsLegal is_legal) {
    const auto with_one_more = [&](const Army& army, std::size_t kind) -> std::optional<Army> {
        std::vector<std::size_t> others(army.size());
        std::iota(others.begin(), others.end(), 0);
        std::erase(others, kind);
        std::ranges::stable_sort(others, std::greater{},
                                 [&](std::size_t at) { return army[at] * prices[at]; });
        for (const std::size_t other : others) {
            Army next = army;
            ++next[kind];
            int excess = std::inner_product(next.begin(), next.end(), prices.begin(), -budget);
            for (; excess > 0 && next[other] > 0; excess -= prices[other]) --next[other];
            if (excess <= 0 && is_legal(next)) return next;
        }
        return std::nullopt;
    };
    std::vector<Army> all{usual};
    for (std::size_t kind = 0; kind < usual.size(); ++kind) {
        Army army = usual;
        for (int spent = 0; 3 * spent < budget; spent += std::max(1, prices[kind]))
            army = with_one_more(army, kind).value_or(army);
        if (army != usual) all.push_back(army);
    }
    return all;
}

/// The battles in which a player tries armies. They do not grow without end, as nothing can interrupt a
/// start.
inline double shopping_battles(double effort) { return 480 * std::min(effort, 4.0); }

}  // namespace aleator
