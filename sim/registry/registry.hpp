// Every system, behind one interface that speaks JSON.
#pragma once

#include <any>
#include <memory>
#include <optional>

#include "core/common/catalogue.hpp"
#include "core/common/lanes/vector_path.hpp"
#include "core/common/names.hpp"
#include "sim/control.hpp"
#include "sim/course.hpp"
#include "sim/exact_cost.hpp"
#include "sim/odds.hpp"
#include "sim/system.hpp"

namespace aleator {

struct SystemType;

/// A compiled scenario of any system. It is a `GameSystem`, whose records are JSON.
class AnySystem {
  public:
    using Scratch = std::shared_ptr<void>;
    using Record = std::string;

    explicit AnySystem(const SystemType& type) : type_(type) {}
    virtual ~AnySystem() = default;

    const SystemType& type() const { return type_; }

    virtual std::uint64_t batch_size() const = 0;
    virtual std::uint64_t default_trials() const = 0;
    virtual double trial_seconds() const = 0;
    virtual const std::vector<Measure>& measures() const = 0;
    virtual std::vector<Outcome> outcomes() const = 0;
    virtual Scratch scratch() const = 0;
    virtual void play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const = 0;
    virtual Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const = 0;
    virtual Record resolve(Dice& dice, const Cancel& cancel) const = 0;

    /// Gives a copy whose trials take this course, and which this must outlive. A game's `from` is a state,
    /// and any other system's is the JSON of its `Position`, as a string.
    virtual std::shared_ptr<const AnySystem> taking(const Course<std::any>& course) const = 0;

    /// It is absent if the system has no exact solver, and `solve` then throws std::invalid_argument.
    virtual std::optional<ExactCost> exact_cost() const = 0;
    virtual Odds solve(Control& control) const = 0;

  private:
    const SystemType& type_;
};

/// One call of a `Function`.
struct Call {
    const AnySystem* system = nullptr;
    std::any* state = nullptr;
    std::string_view arguments = "[]";  ///< It is a JSON list.
    std::span<Dice* const> dice{};
};

/// Something particular to one system that other languages may call.
struct Function {
    /// What it is a method of. A match is a compiled scenario and one state of its game.
    enum class Owner : std::uint8_t { module, compiled, match };
    friend constexpr auto names_of(Owner /*any*/) { return spelt("module", "compiled", "match"); }

    struct Signature {
        std::vector<std::string> takes;
        std::string gives;
    };

    std::string_view name;
    Owner owner;
    std::function<std::string(Call)> call;
    std::function<Signature(Catalogue&)> describe;
};

/// declare.hpp makes one from a system's own types.
struct SystemType {
    std::string_view name;
    int engine = 0;
    bool is_campaign = false;
    std::shared_ptr<const AnySystem> (*compile)(const SystemType&, std::string_view json,
                                                VectorPath) = nullptr;
    const std::type_info* scenario = nullptr;
    std::vector<Function> functions{};
    std::vector<Function> constants{};  ///< Each takes nothing.
    /// Names by which Python knows types, such as `Scenario`, `Record` and `State`.
    Named<std::function<std::string(Catalogue&)>> types{};
};

const std::vector<SystemType>& system_types();

/// Throws std::invalid_argument if there is none.
const SystemType& system_type(std::string_view name);

/// Compiles a canonical scenario. Throws std::invalid_argument, naming the key, if it has an unknown key or
/// breaks a rule or a limit.
std::shared_ptr<const AnySystem> compile_json(std::string_view json, VectorPath path = fastest_vector_path());

/// A system's types, functions and constants, as JSON.
std::string describe(const SystemType& type);

}  // namespace aleator
