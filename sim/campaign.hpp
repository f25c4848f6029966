// Any campaign as a `GameSystem`: a trial is one whole game, with the computer in every seat.
#pragma once

#include <bit>
#include <utility>

#include "core/campaigns/campaign.hpp"
#include "sim/course.hpp"
#include "sim/system.hpp"

namespace aleator {

/// Its measures are `winner` (a seat, `shared` or `unfinished`), `rounds` (turns), `decided` (the turn after
/// which the lead last changed), each seat's `NAME_won`, and then the campaign's gauges.
template <Campaign C>
class CampaignSystem {
  public:
    using State = typename C::State;
    using Scratch = typename C::Scratch;

    struct Turn {
        Chronicle events;
        State state;  ///< It is the state that they left.

        Fields fields() { return fields_of("events"_key(events), "state"_key(state)); }
    };

    /// Turn 0 is the start.
    using Record = std::vector<Turn>;

    static constexpr int kEngine = C::kEngine;

    explicit CampaignSystem(typename C::Scenario scenario)
        : game_(std::move(scenario)), gauges_(game_.gauges()) {
        std::vector<std::string> winners = game_.seats();
        seat_count_ = static_cast<int>(winners.size());
        winners.insert(winners.end(), {"shared", "unfinished"});
        measures_ = {{"winner", winners}, {"rounds"}, {"decided"}};
        for (int seat = 0; seat < seat_count_; ++seat) {
            outcomes_.push_back({winners[seat], static_cast<int>(measures_.size()), 1});
            measures_.push_back({winners[seat] + "_won", {"false", "true"}});
        }
        outcomes_.push_back({"unfinished", 0, seat_count_ + 1});
        for (const auto& gauge : gauges_)
            measures_.push_back(
                {.name = gauge.name, .labels = gauge.labels, .by_round = gauge.labels.empty()});
    }

    const C& game() const { return game_; }
    const std::vector<Measure>& measures() const { return measures_; }
    const std::vector<Outcome>& outcomes() const { return outcomes_; }
    double trial_seconds() const { return game_.trial_seconds(); }
    static std::uint64_t batch_size() { return 4; }

    std::uint64_t default_trials() const {
        constexpr double kBudgetSeconds = 5;
        for (const std::uint64_t trials : {10'000, 5'000, 2'000, 1'000, 500, 200, 100, 50}) {
            if (static_cast<double>(trials) * trial_seconds() <= kBudgetSeconds) return trials;
        }
        return 20;
    }

    void take(Course<State> course) { course_ = std::move(course); }

    static Scratch scratch() { return {}; }

    void play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const {
        for (std::int32_t offset = 0; std::cmp_less(offset, trials.count); ++offset) {
            TrialDice dice(trials.seed, trials.first + offset);
            State state = course_.start(game_, dice);
            Lead lead = game_.lead(state);
            int decided = 0;
            while (game_.pending(state)) {
                course_.play_turn(game_, state, {dice, dice, scratch, cancel});
                const Lead before = std::exchange(lead, game_.lead(state));
                if (lead.leader != before.leader) decided = game_.turns_played(state);
                if (RoundLog* log = recorder.round_log()) write(state, offset, *log);
            }

            int measure = 0;
            const auto report = [&](int code) { recorder.record_alike(measure++, {&offset, 1}, code); };
            report(winner_code(lead.winners));
            report(game_.turns_played(state));
            report(decided);
            for (int seat = 0; seat < seat_count_; ++seat) report(includes(lead.winners, seat) ? 1 : 0);
            for (const auto& gauge : gauges_) report(gauge.read(state));
        }
    }

    Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const {
        TrialDice dice(seed, trial);
        return resolve(dice, cancel);
    }

    Record resolve(Dice& dice, const Cancel& cancel) const {
        Scratch scratch;
        Record record{{{}, game_.start(dice)}};
        while (game_.pending(record.back().state)) {
            Turn turn{{}, record.back().state};
            play_turn(game_, turn.state, {dice, dice, scratch, cancel, &turn.events});
            record.push_back(std::move(turn));
        }
        return record;
    }

  private:
    void write(const State& state, std::int32_t offset, RoundLog& log) const {
        log.add(game_.turns_played(state), {&offset, 1});
        for (std::size_t index = measures_.size() - gauges_.size(); const auto& gauge : gauges_) {
            if (measures_[index].by_round) log.codes[index].push_back(gauge.read(state));
            ++index;
        }
    }

    int winner_code(Seats winners) const {
        if (winners == 0) return seat_count_ + 1;
        return std::has_single_bit(winners) ? std::countr_zero(winners) : seat_count_;
    }

    C game_;
    Course<State> course_;
    std::vector<Gauge<State>> gauges_;
    int seat_count_;
    std::vector<Measure> measures_;
    std::vector<Outcome> outcomes_;
};

}  // namespace aleator
