// DBA as a `Game`. A battle stops whenever a command has rolled its PIPs. Its player makes moves one at a
// time, and then ends them; the rules play everything else. A turn is a bound, and a seat is a `Side`.
#pragma once

#include "core/common/game.hpp"
#include "core/dba/dba.hpp"
#include "core/dba/state.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

enum class Ask : std::uint8_t { nothing, move };
constexpr auto names_of(Ask /*any*/) { return spelt("nothing", "move"); }

/// This is an `Order` in plain numbers, and says what each manoeuvre reads.
struct Move {
    static constexpr std::string_view kType = "move";
    Manoeuvre manoeuvre = Manoeuvre::single;
    std::vector<int> elements{};
    bool march = false;
    Point at{};  ///< A `single` ends with the middle of its front edge here.
    /// A `single` ends facing this way. For the rest, but `ahead` and `about`, it is the `side` of the order.
    Direction direction = Direction::north;
    int distance = 0;      ///< A group goes at most this far `ahead`.
    bool turning = false;  ///< A `column` or a `line` turns to face `direction`.

    Fields fields() {
        return fields_of("manoeuvre"_key(manoeuvre), "elements"_key(elements), "march"_key(march),
                         "at"_key(at), "direction"_key(direction), "distance"_key(distance),
                         "turning"_key(turning));
    }
};

Move move_of(const Order& order);

/// The command gives up any PIPs that it has left.
struct EndMoves {
    static constexpr std::string_view kType = "end";
    static Fields fields() { return {}; }
};

struct ElementView {
    Fate fate = Fate::standing;
    std::optional<Placement> place{};  ///< It has none once it is off the table.
    int shots = 0;
    std::optional<int> unhorsed_until{};
    // These tell of this bound.
    bool moved = false;
    bool halted = false;
    bool charged = false;
    int marches = 0;

    Fields fields() {
        return fields_of("fate"_key(fate), "place"_key(place), "shots"_key(shots),
                         "unhorsed_until"_key(unhorsed_until), "moved"_key(moved), "halted"_key(halted),
                         "charged"_key(charged), "marches"_key(marches));
    }
};

struct View {
    int bound = 0;
    Side first = attacker;
    std::optional<int> command{};  ///< This one is moving, unless the battle is over.
    int pips = 0;
    std::vector<CommandResult> commands{};
    std::vector<ElementView> elements{};
    std::vector<MarkerInfo> markers{};
    std::vector<Terrain> terrain{};  ///< This is what was rolled for a `landscape`.

    Fields fields() {
        return fields_of("bound"_key(bound), "first"_key(first), "command"_key(command), "pips"_key(pips),
                         "commands"_key(commands), "elements"_key(elements), "markers"_key(markers),
                         "terrain"_key(terrain));
    }
};

class Dba : public CompiledScenario {
  public:
    using State = dba::State;
    using Ask = dba::Ask;
    using Fault = dba::Fault;
    using Action = std::variant<EndMoves, Move>;
    using Log = dba::Log;
    using Scratch = std::monostate;

    using CompiledScenario::CompiledScenario;

    static std::vector<std::string> seats() { return {kNames<Side>.begin(), kNames<Side>.end()}; }
    State start(Dice& dice, Log* log = nullptr) const;
    static Question<Ask> pending(const State& state);
    static std::vector<Refusal<Fault>> check(const State& state, const Action& action);
    /// Elements stand anywhere, so these are only the legal moves that a player would think of first.
    static std::vector<Move> moves(const State& state);
    static std::string explain(const State& state, const Refusal<Fault>& refusal);
    static void apply(State& state, const Action& action, Dice& dice, Log* log);

    /// The moving command's doctrine makes all the rest of its moves, and ends them.
    static void script(State& state, const Context<Scratch, Log>& context);

    static View view(const State& state, int seat);
    /// The enemy's hidden pits are dealt afresh, even if the scenario fixes them, and its players forget
    /// their plans.
    static State fork(const State& state, int seat, Dice& dice);

    /// Starts a trial from this position. Unlike `fork`, it leaves the players their plans. `between_turns`,
    /// the first PIPs of the bound are rolled again.
    static State resume(const State& state, int seat, bool between_turns, Dice& dice);

    static int turns_played(const State& state) { return state.field.bound - (state.over ? 0 : 1); }
    /// Until the battle is over, the leader is the side that has lost the smaller share of its army.
    static Lead lead(const State& state);
};

static_assert(Game<Dba>);

/// Deals afresh which of this side's unrevealed markers are real.
void deal_hidden_pits(State& state, Side owner, Dice& dice);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
