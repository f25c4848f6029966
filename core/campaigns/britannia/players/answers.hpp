// How people take the choices that come between their orders: by standing answers, or else in the usual way.
#pragma once

#include <optional>

#include "core/campaigns/britannia/board.hpp"

namespace aleator::britannia {

struct RetreatAnswer {
    int area = kNone;  ///< With none, it holds anywhere.
    std::optional<Side> side{};
    Retreat retreat{};
    std::vector<int> to{};  ///< The first that is open is taken.

    Fields fields() {
        return fields_of("area"_key(area), "side"_key(side), "retreat"_key(retreat), "to"_key(to));
    }
};

/// One nation's standing answers.
struct Answers {
    std::vector<RetreatAnswer> retreats{};  ///< The last that fits is used.
    std::optional<int> submits_at{};
    std::optional<int> vote{};

    Fields fields() {
        return fields_of("retreats"_key(retreats), "submits_at"_key(submits_at), "vote"_key(vote));
    }
};

/// What the answers of the nation that is asked make of the agenda's question, if they speak of it.
std::optional<int> standing_choice(const Board& board, const Answers& answers);

/// The choice of a player who has said nothing.
int usual_choice(const Board& board);

}  // namespace aleator::britannia
