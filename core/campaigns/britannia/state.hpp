// A game at any of its decisions.
#pragma once

#include <optional>

#include "core/campaigns/britannia/scenario.hpp"

namespace aleator::britannia {

struct Host {
    int armies = 0;
    int cavalry = 0;

    int size() const { return armies + cavalry; }
    bool covers(Host other) const { return armies >= other.armies && cavalry >= other.cavalry; }

    /// One of its pieces: the first to be saved, or the first to be given up.
    Host best() const { return cavalry > 0 ? Host{0, 1} : Host{1, 0}; }
    Host least() const { return armies > 0 ? Host{1, 0} : Host{0, 1}; }

    Host operator+(Host other) const { return {armies + other.armies, cavalry + other.cavalry}; }
    Host operator-(Host other) const { return {armies - other.armies, cavalry - other.cavalry}; }
    Host& operator+=(Host other) { return *this = *this + other; }
    Host& operator-=(Host other) { return *this = *this - other; }

    static constexpr bool kIsList = true;
    Fields fields() { return fields_of("armies"_key(armies), "cavalry"_key(cavalry)); }
};

struct Holding {
    int nation = kNone;
    Host host{};
    bool fort = false;

    Fields fields() { return fields_of("nation"_key(nation), "host"_key(host), "fort"_key(fort)); }
};

struct People {
    int score = 0;
    int growth = 0;
    int leader = kNone;
    int leader_at = kNone;
    std::vector<Host> waiting{};    ///< It has one for each place that is not an area.
    std::vector<Places> claimed{};  ///< Each line of its card has paid for these.
    bool subject = false;
    bool was_subject = false;
    Nations rebels = 0;

    void lose_leader() { leader = leader_at = kNone; }

    Fields fields() {
        return fields_of("score"_key(score), "growth"_key(growth), "leader"_key(leader),
                         "leader_at"_key(leader_at), "waiting"_key(waiting), "claimed"_key(claimed),
                         "subject"_key(subject), "was_subject"_key(was_subject), "rebels"_key(rebels));
    }
};

/// What the nation whose turn it is has yet to place.
struct Due {
    Host host{};
    int leader = kNone;
    int garrisons = 0;  ///< These armies are for the Romans' old forts.
    int emigrants = 0;  ///< It may still send this many to Brittany.

    Fields fields() {
        return fields_of("host"_key(host), "leader"_key(leader), "garrisons"_key(garrisons),
                         "emigrants"_key(emigrants));
    }
};

struct Route {
    std::array<int, kMaxSteps + 1> places{};  ///< The first is where it starts.
    int steps = 0;

    int from() const { return places[0]; }
    int to() const { return places[steps]; }
    int before() const { return places[steps - 1]; }

    /// All its places but its ends.
    Places through() const {
        Places passed = 0;
        for (int step = 1; step < steps; ++step) passed |= bit(places[step]);
        return passed;
    }

    Route then(int place) const {
        Route longer = *this;
        longer.places[++longer.steps] = place;
        return longer;
    }

    Fields fields() { return fields_of("places"_key(places), "steps"_key(steps)); }
};

/// Armies that move together.
struct Band {
    Route route{};
    Host host{};
    bool led = false;
    bool raids = false;  ///< It means to go back after its battle.

    Fields fields() {
        return fields_of(flattened(route), "host"_key(host), "led"_key(led), "raids"_key(raids));
    }
};

enum class Ask : std::uint8_t {
    nothing,
    opening,     ///< Nobody is asked: the next turn waits to begin.
    orders,      ///< The mover places and moves its armies.
    withdrawal,  ///< How many armies leave the battle?
    refuge,      ///< Where does the next of them go?
    submission,  ///< Does the nation submit to Rome (1), or not (0)?
    homecoming,  ///< How many of a band of raiders go back?
    disbanding,  ///< Where does the mover give up an army?
    vote,        ///< Which nation should be Bretwalda? `kNone` abstains.
};
constexpr auto names_of(Ask /*any*/) {
    return spelt("nothing", "opening", "orders", "withdrawal", "refuge", "submission", "homecoming",
                 "disbanding", "vote");
}

/// What follows a nation's moves, in order. The first half of a major invasion ends before `departure`.
/// Armies that depart may give up an area, so overpopulation is counted again after them.
enum class Stage : std::uint8_t { battles, conquest, raiders, overpopulation, departure, recount, done };
constexpr auto names_of(Stage /*any*/) {
    return spelt("battles", "conquest", "raiders", "overpopulation", "departure", "recount", "done");
}

/// The battle that is being fought.
struct Clash {
    int area = kNone;
    BySide<int> nations{};
    int rounds = 0;
    Set unasked = 0;       ///< These sides have yet to be offered a retreat after the last round.
    Places refuges = 0;    ///< The side that is asked could withdraw to these.
    int leaving = 0;       ///< This many of its armies have yet to go.
    bool is_rout = false;  ///< A large stack is leaving whole, so it no longer counts as one here.
    int rout_to = kNone;

    Fields fields() {
        return fields_of("area"_key(area), "nations"_key(nations), "rounds"_key(rounds),
                         "unasked"_key(unasked), "refuges"_key(refuges), "leaving"_key(leaving),
                         "is_rout"_key(is_rout), "rout_to"_key(rout_to));
    }
};

/// A choice that is waited for, and how far the game has come since the last moves.
struct Agenda {
    Ask ask = Ask::nothing;
    int nation = kNone;
    Set choices = 0;
    Stage stage = Stage::battles;
    int next = 0;  ///< It counts the nations, bands or armies that the stage has dealt with.
    std::vector<Band> bands{};
    std::vector<int> forfeits{};  ///< The mover's orders give up an army in each of these places, if it must.
    Clash battle{};
    std::array<int, kMaxNations> votes{};

    bool offers(int choice) const { return choice >= 0 && choice < kMaxPlaces && has(choices, choice); }
    const Band& raiders() const { return bands[next - 1]; }

    /// Puts a question, and returns true.
    bool put(Ask what, int whom, Set among) {
        ask = what;
        nation = whom;
        choices = among;
        return true;
    }

    Fields fields() {
        return fields_of("ask"_key(ask), "nation"_key(nation), "choices"_key(choices), "stage"_key(stage),
                         "next"_key(next), "bands"_key(bands), "forfeits"_key(forfeits), "battle"_key(battle),
                         "votes"_key(votes));
    }
};

inline std::optional<Agenda> if_asking(const Agenda& agenda) {
    return agenda.ask == Ask::nothing ? std::nullopt : std::optional(agenda);
}

inline void restore_agenda(Agenda& agenda, const std::optional<Agenda>& stored) {
    agenda = stored.value_or(Agenda{});
}

/// Where each nation's pieces are. It is never stored: a `Board` works it out, and keeps it up to date.
struct Census {
    bool is_taken = false;
    Places empty = 0;
    Places contested = 0;
    std::array<Places, kMaxNations> held{};
    std::array<Places, kMaxNations> manned{};
    std::array<Places, kMaxNations> large{};
    std::array<Host, kMaxNations> totals{};
    std::array<Host, kMaxPlaces> attackers{};
};

struct State {
    int turn = 0;        ///< This many are complete.
    int nation = kNone;  ///< It is the mover, or none between turns.
    int half = 0;        ///< It is 1 in the second half of a major invasion.
    Due due{};
    std::vector<Holding> areas{};
    std::vector<People> nations{};
    Places fortified = 0;  ///< These have a fort, or once had.
    Places ruins = 0;      ///< These had a fort when the Romans left.
    Set slain = 0;
    int emigrants = 0;
    Agenda agenda{};
    Census census{};

    Fields fields() {
        return fields_of("turn"_key(turn), "nation"_key(nation), "half"_key(half), "due"_key(due),
                         "areas"_key(areas), "nations"_key(nations), "fortified"_key(fortified),
                         "ruins"_key(ruins), "slain"_key(slain), "emigrants"_key(emigrants),
                         "agenda"_key(agenda).via<Agenda, if_asking, restore_agenda>().unless_empty());
    }
};

}  // namespace aleator::britannia
