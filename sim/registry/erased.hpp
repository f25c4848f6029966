// Any `GameSystem` as an `AnySystem`.
#pragma once

#include "core/common/json/json.hpp"
#include "sim/registry/registry.hpp"

namespace aleator {

/// A record is written as it is, unless its system has a `report` to make of it.
template <GameSystem S>
auto reported(const S& system, const typename S::Record& record) {
    if constexpr (requires { system.report(record); }) {
        return system.report(record);
    } else {
        return record;
    }
}

template <class State>
Course<State> typed(const Course<std::any>& course) {
    Course<State> made{std::nullopt, course.seat, course.between_turns, course.guests};
    if (course.from) made.from = std::any_cast<const State&>(*course.from);
    made.guest = [guest = course.guest](State& state, Dice& dice) {
        std::any erased = state;
        guest(erased, dice);
        state = std::any_cast<State>(std::move(erased));
    };
    return made;
}

template <GameSystem S>
class Erased final : public AnySystem {
  public:
    template <class... Arguments>
    explicit Erased(const SystemType& type, Arguments&&... arguments)
        : AnySystem(type), system_(std::forward<Arguments>(arguments)...) {}

    const S& system() const { return system_; }

    std::uint64_t batch_size() const override { return system_.batch_size(); }
    std::uint64_t default_trials() const override { return system_.default_trials(); }
    double trial_seconds() const override { return system_.trial_seconds(); }
    const std::vector<Measure>& measures() const override { return system_.measures(); }
    std::vector<Outcome> outcomes() const override { return system_.outcomes(); }
    Scratch scratch() const override { return std::make_shared<typename S::Scratch>(system_.scratch()); }

    void play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const override {
        system_.play(trials, *static_cast<typename S::Scratch*>(scratch.get()), recorder, cancel);
    }

    Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const override {
        return to_json(reported(system_, system_.replay(seed, trial, cancel)));
    }

    Record resolve(Dice& dice, const Cancel& cancel) const override {
        return to_json(reported(system_, system_.resolve(dice, cancel)));
    }

    std::shared_ptr<const AnySystem> taking([[maybe_unused]] const Course<std::any>& course) const override {
        auto copy = std::make_shared<Erased>(type(), system_);
        if constexpr (requires { system_.game(); }) {
            copy->system_.take(typed<typename S::State>(course));
        } else if constexpr (requires { typename S::Position; }) {
            if (course.from)
                copy->system_.resume(
                    from_json<typename S::Position>(std::any_cast<const std::string&>(*course.from)));
        } else {
            throw std::invalid_argument("this system's trials begin only at its start");
        }
        return copy;
    }

    std::optional<ExactCost> exact_cost() const override {
        if constexpr (kIsSolvable) return system_.exact_cost();
        return std::nullopt;
    }

    Odds solve([[maybe_unused]] Control& control) const override {
        if constexpr (kIsSolvable) return system_.solve(control);
        Path("method").refuse("this system has no exact solver", "simulate it");
    }

  private:
    static constexpr bool kIsSolvable = requires(const S& system) { system.exact_cost(); };

    S system_;
};

}  // namespace aleator
