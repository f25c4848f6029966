// What the site's worker may ask of the core. Plain values cross the boundary as JSON.
#include <emscripten/bind.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <boost/hash2/sha2.hpp>

#include "core/common/json/json.hpp"
#include "sim/registry/registry.hpp"
#include "sim/runner.hpp"

namespace aleator {

// These two stand in for sim/threads.cpp, since a worker has one thread.

int worker_count(int /*threads*/) { return 1; }

void for_each_batch(Trials trials, std::uint64_t batch, int /*workers*/,
                    const std::function<void(int, Trials)>& play) {
    for (std::uint64_t done = 0; done < trials.count; done += batch)
        play(0, {trials.seed, trials.first + done, std::min(batch, trials.count - done)});
}

namespace {

using emscripten::val;

class RolledDice final : public Dice {
  public:
    explicit RolledDice(val roll) : roll_(std::move(roll)) {}

    int roll(int sides) override { return roll_(sides).as<int>(); }

  private:
    val roll_;
};

/// One measure, as the page shows it.
struct Summary {
    std::vector<int> values;
    std::vector<double> chances;
    double mean;
    int p5;
    int p95;
    Chance of_one;

    Fields fields() {
        return fields_of("values"_key(values), "chances"_key(chances), "mean"_key(mean), "p5"_key(p5),
                         "p95"_key(p95), "of_one"_key(of_one));
    }
};

struct Summaries {
    Named<Chance> outcomes;
    Named<Summary> measures{};

    Fields fields() { return fields_of("outcomes"_key(outcomes), "measures"_key(measures)); }
};

std::string summarised(const Odds& odds) {
    Summaries all{{odds.outcomes.begin(), odds.outcomes.end()}};
    for (const auto& [name, found] : odds.measures) {
        all.measures.emplace_back(name, Summary{found.values, found.chances(), found.mean(),
                                                found.quantile(0.05), found.quantile(0.95), found.chance(1)});
    }
    return to_json(all);
}

class Compiled {
  public:
    explicit Compiled(const std::string& scenario) : system_(compile_json(scenario)) {}

    /// Calls a function of the system's declaration.
    std::string call(const std::string& name) const {
        return function_of(system_->type(), name).call({system_.get()});
    }

    static std::string call_system(const std::string& system, const std::string& name,
                                   const std::string& arguments) {
        return function_of(system_type(system), name).call({.arguments = arguments});
    }

    double trial_seconds() const { return system_->trial_seconds(); }

    /// It is infinite if the solver would not be quick.
    double exact_seconds() const {
        const auto cost = system_->exact_cost();
        return cost && cost->is_quick() ? cost->seconds : std::numeric_limits<double>::infinity();
    }

    std::string solve() const {
        Control control;
        return summarised(system_->solve(control));
    }

    std::string simulate(std::uint64_t seed, std::uint64_t trials) const {
        return summarised(aleator::simulate(*system_, {seed, trials}));
    }

    std::string resolve(val roll) const {
        RolledDice dice(std::move(roll));
        return system_->resolve(dice, Cancel{});
    }

  private:
    static const Function& function_of(const SystemType& type, const std::string& name) {
        const auto found = std::ranges::find(type.functions, name, &Function::name);
        if (found == type.functions.end()) throw std::logic_error("there is no function " + name);
        return *found;
    }

    std::shared_ptr<const AnySystem> system_;
};

/// A browser's own SHA-256 cannot answer in the middle of a battle, and a page on plain HTTP has none.
val sha256(const std::string& bytes) {
    boost::hash2::sha2_256 hash;
    hash.update(bytes.data(), bytes.size());
    const auto digest = hash.result();
    return val(emscripten::typed_memory_view(digest.size(), digest.data())).call<val>("slice");
}

std::uint32_t crc32(const std::string& bytes) {
    boost::crc_32_type sum;
    sum.process_bytes(bytes.data(), bytes.size());
    return sum.checksum();
}

}  // namespace

EMSCRIPTEN_BINDINGS(aleator) {
    emscripten::class_<Compiled>("Compiled")
        .constructor<std::string>()
        .function("call", &Compiled::call)
        .function("trialSeconds", &Compiled::trial_seconds)
        .function("exactSeconds", &Compiled::exact_seconds)
        .function("solve", &Compiled::solve)
        .function("simulate", &Compiled::simulate)
        .function("resolve", &Compiled::resolve);
    emscripten::function("call", &Compiled::call_system);
    emscripten::function("sha256", &sha256);
    emscripten::function("crc32", &crc32);
}

}  // namespace aleator
