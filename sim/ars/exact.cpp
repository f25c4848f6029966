#include "sim/ars/exact.hpp"

#include <stdexcept>

#include "sim/ars/cost.hpp"
#include "sim/ars/layer.hpp"

namespace aleator::ars {
namespace {

constexpr double kUnfinished = 1e-13;
constexpr std::uint64_t kProgressSteps = 1000;

class Solver {
  public:
    Solver(const System& system, Control& control)
        : system_(system),
          battle_(system.battle()),
          control_(control),
          laws_(battle_, control.cancel),
          weights_(system.measures().size()) {
        const State<int> zero{};
        for (const Side side : kSides) {
            for (int index = 0; index < battle_.forces[side].character_count(); ++index) {
                State<int> one{};
                one[side].slain[index] = 1;
                slain_places_[side][index] = situation_of(battle_, one) - situation_of(battle_, zero);
            }
        }
    }

    Odds solve() {
        State<int> state{};
        referee_.open_battle(state);
        prepare_for(battle_.first_round());
        Opening opening;
        begin_round(state, battle_.from.troop_wounds, 1, opening);
        control_.total = kProgressSteps;
        double going_on = 1;
        for (int round = battle_.first_round(); going_on > kUnfinished; ++round) {
            for (std::size_t step = 0; step < phase_->steps.size(); ++step) strike(step);
            going_on = end_round(round);
            control_.done = static_cast<std::uint64_t>(std::max(0.0, 1 - going_on) * kProgressSteps);
        }

        std::vector<Distribution> found;
        found.reserve(weights_.size());
        for (std::size_t at = 0; at < weights_.size(); ++at)
            found.push_back(Distribution::of(system_.measures()[at], 0, weights_[at], 0));
        return {system_.measures(), system_.outcomes(), std::move(found)};
    }

  private:
    /// Where a situation's battles go when a round begins, given both fronts.
    struct Opening {
        BySide<int> fronts{kNobody, kNobody};
        Sheet* apart = nullptr;
        Sheet* met = nullptr;
    };

    /// A sheet keeps its step's plans, so another phase needs new layers. This gives the last of the old
    /// ones.
    std::optional<Layer> prepare_for(int round) {
        if (phase_ == &battle_.phase(round)) return std::nullopt;
        phase_ = &battle_.phase(round);
        std::vector<Layer> old = std::exchange(layers_, std::vector<Layer>(phase_->steps.size() + 1));
        return old.empty() ? Layer{} : std::move(old.back());
    }

    void begin_round(State<int>& state, BySide<int> wounds, double chance, Opening& last) {
        referee_.open_round(state);
        if (const BySide<int> fronts{state[attacker].front, state[defender].front}; fronts != last.fronts) {
            last = {fronts, &layers_.front().at(battle_, situation_of(battle_, state))};
            if (const BySide<int> champions = referee_.champions(state);
                referee_.has_meetings(*phase_) && Referee<int>::may_meet(state, champions)) {
                State<int> met = state;
                Referee<int>::start_duel(met, champions, true);
                last.met = &layers_.front().at(battle_, situation_of(battle_, met));
            }
        }
        const double meeting = last.met != nullptr ? chance / battle_.rules.meeting_die : 0;
        if (last.met != nullptr) last.met->add(wounds[attacker], wounds[defender], meeting);
        last.apart->add(wounds[attacker], wounds[defender], chance - meeting);
    }

    /// Returns the chance that the battle goes on.
    double end_round(int round) {
        double going_on = 0;
        std::optional<Layer> ended = prepare_for(round + 1);
        for (auto& [situation, sheet] : (ended ? *ended : layers_.back()).sheets) {
            State<int> state = sheet.state;
            referee_.close_round(state);
            Opening opening;
            sheet.drain(control_.cancel, [&](BySide<int> wounds, double chance) {
                for (const Side side : kSides) state[side].troop_wounds = wounds[side];
                if (referee_.decided(state) || battle_.is_last_round(round)) {
                    record(state, std::max(round, 0), chance);
                } else {
                    going_on += chance;
                    begin_round(state, wounds, chance, opening);
                }
            });
        }
        return going_on;
    }

    void record(const State<int>& state, int round, double chance) {
        const auto add = [&](int measure, int code) {
            std::vector<double>& weights = weights_[measure];
            if (code >= std::ssize(weights)) weights.resize(code + 1);
            weights[code] += chance;
        };
        const Result<int> result = referee_.result_of(state);
        add(System::winner, result.winner);
        add(System::ending, result.ending);
        add(System::rounds, battle_.from.rounds + round);
        for (const Side side : kSides) {
            const Force& force = battle_.forces[side];
            add(System::losses_measure(side), state[side].troop_wounds);
            for (int index = 0; index < force.character_count(); ++index) {
                add(system_.death_measure(side, index), referee_.lives(state, side, index) ? 0 : 1);
            }
        }
    }

    /// Given the state when a step starts, the two sides' blows are independent.
    void strike(std::size_t index) {
        const Step& step = phase_->steps[index];
        for (auto& entry : layers_[index].sheets) {
            Sheet& sheet = entry.second;
            Landing landing{layers_[index + 1], situation_of(battle_, still_relevant(sheet.state, step))};
            sheet.drain(control_.cancel, [&](BySide<int> wounds, double chance) {
                if (referee_.flees_at_once() && is_decided(sheet.state, wounds)) {
                    landing.layer.at(battle_, landing.unchanged)
                        .add(wounds[attacker], wounds[defender], chance);
                    return;
                }
                const Plan& attack = plan(sheet, step, attacker, wounds[attacker]);
                const Plan& reply = plan(sheet, step, defender, wounds[defender]);
                for (const TroopResults& on_defender : attack.to_troops->from(wounds[defender])) {
                    for (const TroopResults& on_attacker : reply.to_troops->from(wounds[attacker])) {
                        land(landing, wounds, chance, {&attack, &reply}, {&on_defender, &on_attacker});
                    }
                }
            });
        }
    }

    bool is_decided(State<int> state, BySide<int> wounds) const {
        for (const Side side : kSides) state[side].troop_wounds = wounds[side];
        return referee_.decided(state);
    }

    struct Landing {
        Layer& layer;
        Situation unchanged;
        Situation last = -1;  ///< Most steps change only troop wounds, so the last sheet is usually the next.
        Sheet* sheet = nullptr;
    };

    void land(Landing& landing, BySide<int> wounds, double chance, BySide<const Plan*> plans,
              BySide<const TroopResults*> dealt) {
        Situation after_slaying = landing.unchanged;
        for (const Side side : kSides) {
            for (int index = 0; index < battle_.forces[side].character_count(); ++index) {
                after_slaying += dealt[side]->slain[index] * slain_places_[side][index];
            }
        }
        for (const Plan::Change& first : plans[attacker]->to_characters) {
            for (const Plan::Change& second : plans[defender]->to_characters) {
                if (const Situation next = after_slaying + first.by + second.by; next != landing.last) {
                    landing.last = next;
                    landing.sheet = &landing.layer.at(battle_, next);
                }
                landing.sheet->add(wounds[attacker] + dealt[defender]->fewest,
                                   wounds[defender] + dealt[attacker]->fewest, chance * first.p * second.p,
                                   dealt[defender]->p, dealt[attacker]->p);
            }
        }
    }

    /// Forgets what only troops that have now struck would need, so that more states merge.
    State<int> still_relevant(State<int> state, const Step& step) const {
        for (const Side side : kSides) {
            if (troops_strike_below(*phase_, side, step.initiative)) continue;
            state[side].front = 0;
            state[enemy_of(side)].slain = {};
        }
        return state;
    }

    const Plan& plan(Sheet& sheet, const Step& step, Side side, int own_wounds) {
        std::optional<Plan>& known = sheet.plans[side][own_wounds];
        if (known) return *known;

        State<int> state = sheet.state;
        state[side].troop_wounds = own_wounds;
        std::vector<Plan::Change> changes{{0, 1}};
        std::vector<TroopVolley> at_troops;
        for (const Striker& striker : step.strikers) {
            if (striker.side != side) continue;
            referee_.for_each_volley(striker, state, [&](const Volley<int>& volley) {
                if (volley.attacks == 0) return;
                if (volley.character) {
                    changes = with_wounds_on(*volley.character, striker, volley.attacks, state, changes);
                } else {
                    const bool counts_slain = most_slain(battle_, *phase_, striker) > 0;
                    at_troops.push_back({&striker, volley.attacks, counts_slain});
                }
            });
        }
        const auto blows =
            troop_blows_[side].try_emplace(at_troops, battle_, enemy_of(side), at_troops, laws_).first;
        return known.emplace(Plan{std::move(changes), &blows->second});
    }

    /// No character is the target of two volleys in a step, so each one's wounds are independent of the rest.
    std::vector<Plan::Change> with_wounds_on(int character, const Striker& striker, int attacks,
                                             State<int> state, const std::vector<Plan::Change>& so_far) {
        const Side enemy = enemy_of(striker.side);
        const Situation before = situation_of(battle_, state);
        int& wounds = state[enemy].character_wounds[character];
        const int had = wounds;
        const Chances law = laws_.against_character(striker, character, attacks, had);

        std::vector<Plan::Change> changes;
        for (int count = law.first; count <= law.last(); ++count) {
            wounds = had + count;
            const Situation by = situation_of(battle_, state) - before;
            for (const Plan::Change& change : so_far)
                changes.push_back({change.by + by, change.p * law.of(count)});
        }
        return changes;
    }

    const System& system_;
    const Battle& battle_;
    Referee<int> referee_{battle_};
    Control& control_;
    SpillLaws laws_;
    BySide<std::map<std::vector<TroopVolley>, TroopBlows>> troop_blows_;
    BySide<std::array<Situation, kMaxCharacters>> slain_places_{};
    const Phase* phase_ = nullptr;
    std::vector<Layer> layers_;                 ///< Before each step, and after the last.
    std::vector<std::vector<double>> weights_;  ///< By measure and code.
};

}  // namespace

Odds solve(const System& system, Control& control) {
    if (!exact_cost(system.battle()).is_feasible()) {
        throw std::length_error("this battle is too large to solve exactly; simulate it instead");
    }
    return Solver(system, control).solve();
}

}  // namespace aleator::ars
