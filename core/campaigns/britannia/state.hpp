// A game between two phases, when no area holds two nations.
#pragma once

#include "core/campaigns/britannia/scenario.hpp"
#include "core/common/schema.hpp"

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
    std::vector<Host> waiting{};    ///< In each place that is not an area.
    std::vector<Places> claimed{};  ///< What each line of its card has paid for.
    bool subject = false;
    bool was_subject = false;
    Nations rebels = 0;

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
    int garrisons = 0;  ///< Armies for the Romans' old forts.
    int emigrants = 0;  ///< How many it may still send to Brittany.

    Fields fields() {
        return fields_of("host"_key(host), "leader"_key(leader), "garrisons"_key(garrisons),
                         "emigrants"_key(emigrants));
    }
};

struct State {
    int turn = 0;        ///< How many are complete.
    int nation = kNone;  ///< Who is to move. None between turns.
    int half = 0;        ///< 1 in the second half of a major invasion.
    Due due{};
    std::vector<Holding> areas{};
    std::vector<People> nations{};
    Places fortified = 0;  ///< Now or ever.
    Places ruins = 0;      ///< The forts that stood when the Romans left.
    Set slain = 0;
    int emigrants = 0;

    Fields fields() {
        return fields_of("turn"_key(turn), "nation"_key(nation), "half"_key(half), "due"_key(due),
                         "areas"_key(areas), "nations"_key(nations), "fortified"_key(fortified),
                         "ruins"_key(ruins), "slain"_key(slain), "emigrants"_key(emigrants));
    }
};

}  // namespace aleator::britannia
