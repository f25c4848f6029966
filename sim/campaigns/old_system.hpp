// Any campaign as a `GameSystem`: a trial is one whole game, with the computer in every seat.
#pragma once

#include <bit>
#include <utility>

#include "core/campaigns/old_campaign.hpp"
#include "sim/system.hpp"

namespace aleator {

/// Its measures are `winner` (a seat, `shared` or `unfinished`), `rounds` (turns), `decided` (the turn after
/// which the lead last changed), each seat's `NAME_won`, and then the campaign's gauges.
template <OldCampaign C>
class OldCampaignSystem {
  public:
    using State = typename C::State;
    using Scratch = typename C::Scratch;

    struct Turn {
        Chronicle events;
        State state;  ///< After them.
    };

    /// Turn 0 is the start.
    using Record = std::vector<Turn>;

    static constexpr int kEngine = C::kEngine;
    static std::uint64_t batch_size() { return 4; }

    explicit OldCampaignSystem(C campaign) : campaign_(std::move(campaign)), gauges_(campaign_.gauges()) {
        std::vector<std::string> winners = campaign_.seats();
        seat_count_ = static_cast<int>(winners.size());
        winners.insert(winners.end(), {"shared", "unfinished"});
        measures_ = {{"winner", winners}, {"rounds"}, {"decided"}};
        for (int seat = 0; seat < seat_count_; ++seat) {
            outcomes_.push_back({winners[seat], static_cast<int>(measures_.size()), 1});
            measures_.push_back({winners[seat] + "_won", {"false", "true"}});
        }
        outcomes_.push_back({"unfinished", 0, seat_count_ + 1});
        for (const auto& gauge : gauges_) measures_.push_back({gauge.name, gauge.labels});
    }

    const C& campaign() const { return campaign_; }
    const std::vector<Measure>& measures() const { return measures_; }
    const std::vector<Outcome>& outcomes() const { return outcomes_; }
    double trial_seconds() const { return campaign_.trial_seconds(); }

    std::uint64_t default_trials() const {
        constexpr double kBudgetSeconds = 5;
        for (const std::uint64_t trials : {10'000, 5'000, 2'000, 1'000, 500, 200, 100, 50}) {
            if (static_cast<double>(trials) * trial_seconds() <= kBudgetSeconds) return trials;
        }
        return 20;
    }

    static Scratch scratch() { return {}; }

    void play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const {
        for (std::int32_t offset = 0; std::cmp_less(offset, trials.count); ++offset) {
            TrialDice dice(trials.seed, trials.first + offset);
            State state = campaign_.start(dice);
            Progress progress = campaign_.progress(state);
            int decided = 0;
            while (!is_over(campaign_, progress)) {
                cancel.check();
                campaign_.play_turn(state, scratch, dice, cancel, nullptr);
                const Progress before = std::exchange(progress, campaign_.progress(state));
                if (progress.leader != before.leader) decided = progress.turn;
            }

            int measure = 0;
            const auto report = [&](int code) { recorder.record_alike(measure++, {&offset, 1}, code); };
            report(winner_code(progress.winners));
            report(progress.turn);
            report(decided);
            for (int seat = 0; seat < seat_count_; ++seat) report(includes(progress.winners, seat) ? 1 : 0);
            for (const auto& gauge : gauges_) report(gauge.read(state));
        }
    }

    Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const {
        TrialDice dice(seed, trial);
        return resolve(dice, cancel);
    }

    Record resolve(Dice& dice, const Cancel& cancel) const {
        Scratch scratch;
        Record record{{{}, campaign_.start(dice)}};
        while (!is_over(campaign_, campaign_.progress(record.back().state))) {
            cancel.check();
            Turn turn{{}, record.back().state};
            campaign_.play_turn(turn.state, scratch, dice, cancel, &turn.events);
            record.push_back(std::move(turn));
        }
        return record;
    }

  private:
    int winner_code(Seats winners) const {
        if (winners == 0) return seat_count_ + 1;
        return std::has_single_bit(winners) ? std::countr_zero(winners) : seat_count_;
    }

    C campaign_;
    std::vector<Gauge<State>> gauges_;
    int seat_count_;
    std::vector<Measure> measures_;
    std::vector<Outcome> outcomes_;
};

}  // namespace aleator
