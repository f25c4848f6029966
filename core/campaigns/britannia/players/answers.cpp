#include "core/campaigns/britannia/players/answers.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace aleator::britannia {

std::optional<int> standing_choice(const Board& board, const Answers& answers) {
    const Agenda& agenda = board.state.agenda;
    if (agenda.ask == Ask::vote) return answers.vote;
    if (agenda.ask == Ask::submission && answers.submits_at)
        return size_of(board.held(agenda.nation)) <= *answers.submits_at ? 1 : 0;
    if (agenda.ask != Ask::withdrawal && agenda.ask != Ask::refuge) return std::nullopt;

    const Side side = board.side_asked();
    for (const RetreatAnswer& answer : answers.retreats | std::views::reverse) {
        if ((answer.area != kNone && answer.area != agenda.battle.area) || answer.side.value_or(side) != side)
            continue;
        if (agenda.ask == Ask::withdrawal) return answer.retreat.withdrawn(board.fight(), side);
        const auto found = std::ranges::find_if(answer.to, [&](int place) { return agenda.offers(place); });
        return found == answer.to.end() ? std::nullopt : std::optional(*found);
    }
    return std::nullopt;
}

int usual_choice(const Board& board) {
    const Setup& setup = board.setup;
    const Agenda& agenda = board.state.agenda;
    const int nation = agenda.nation;
    const auto armies = [&](int place) { return board.host(nation, place).size(); };
    switch (agenda.ask) {
        case Ask::refuge:  // It goes to its own weakest area, or failing that to any place.
            return best_of(agenda.choices, [&](int place) {
                return std::tuple(has(board.held(nation), place), setup.is_area(place), -armies(place));
            });
        case Ask::homecoming:
            return agenda.raiders().raids ? agenda.raiders().host.size() : 0;
        case Ask::disbanding:  // Armies at sea go first, and then those of its largest stack.
            return best_of(agenda.choices,
                           [&](int place) { return std::pair(!setup.is_area(place), armies(place)); });
        case Ask::vote:
            return best_of(setup.nations_of(setup.nations[nation].player),
                           [&](int other) { return board.english_areas(other); });
        default:  // It never withdraws or submits.
            return 0;
    }
}

}  // namespace aleator::britannia
