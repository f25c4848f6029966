// Refusals in words.
#include "core/campaigns/emperors/legality.hpp"

namespace aleator::emperors {
namespace {

using std::to_string;

std::string either(const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (at > 0) text += at + 1 == names.size() ? " or " : ", ";
        text += names[at];
    }
    return text;
}

struct Words {
    const Setup& setup;
    const State& state;
    int seat;

    std::string area(std::int64_t number) const {
        return number >= 0 && number < setup.map.size() ? setup.areas[number].name : "nowhere";
    }

    std::string player(std::int64_t number) const {
        if (number < 0 || number >= state.seats()) return "nobody";
        const Character& character = setup.characters[number];
        return state.players[number].is_replaced ? character.successor : character.name;
    }

    std::string any_of(Areas areas) const {
        std::vector<std::string> names;
        for (const int each : areas) names.push_back(area(each));
        return either(names);
    }

    template <class Test>
    std::string any_player(Test test) const {
        std::vector<std::string> names;
        for (int each = 0; each < state.seats(); ++each) {
            if (test(each)) names.push_back(player(each));
        }
        return either(names);
    }

    std::string moves_from(int from) const {
        const Areas open =
            state.season() == Season::winter ? setup.map.by_land(from) : setup.map.by_either(from);
        return open.empty() ? "hold until spring"
                            : "from " + area(from) + " the ways lead to " + any_of(open);
    }

    std::string moves() const {
        Areas open;
        for (const int to : setup.map.by_either(state.players[seat].area)) {
            if (!check_move(setup.map, state, seat, kNowhere, to)) open.add(to);
        }
        return open.empty() ? "hold" : "hold, or move to " + any_of(open);
    }

    std::string refuge() const {
        const Areas open = refuges(setup.map, state, seat);
        return open.empty() ? "no area is open, so stand and fight" : "go to " + any_of(open);
    }

    std::string deputies() const {
        return "name " + any_player([&](int each) { return !check_deputy(state, each); });
    }

    std::string generals() const {
        const std::string names = any_player([&](int each) { return can_be_reinforced(state, each); });
        return names.empty() ? "send none" : "send them to " + names;
    }
};

}  // namespace

std::string explain(const Setup& setup, const State& state, int seat, const Refusal& refusal) {
    const Words words{setup, state, seat};
    const int subject = refusal.subject;
    const std::string found = to_string(refusal.found);
    const std::string limit = to_string(refusal.limit);
    const auto troop = [&] { return std::string(kNames<Troop>[subject]); };
    switch (refusal.fault) {
        case Fault::none:
            break;
        case Fault::not_adjacent:
            return words.area(subject) + " is not next to " + words.area(refusal.found) + "; " +
                   words.moves_from(static_cast<int>(refusal.found));
        case Fault::sea_in_winter:
            return words.area(subject) + " lies over the sea, which is closed in winter; " +
                   words.moves_from(static_cast<int>(refusal.found));
        case Fault::forced_in_winter:
            return "there are no forced marches in winter; " + words.moves();
        case Fault::friend_there:
            return words.player(refusal.found) + " is in " + words.area(subject) + ", and is not an enemy; " +
                   words.moves();
        case Fault::back_to_start:
            return "the march would end where it began; " + words.moves();
        case Fault::not_by_land:
            return words.area(subject) + " has no land border with " + words.area(refusal.found) + "; " +
                   words.refuge();
        case Fault::occupied:
            return words.player(refusal.found) + " is in " + words.area(subject) + "; " + words.refuge();
        case Fault::enemy_came_from:
            return words.player(refusal.found) + " came from " + words.area(subject) + "; " + words.refuge();
        case Fault::not_a_brigade:
            return "that is " + found + " elements; a point of morale is " + limit;
        case Fault::lacks_troops:
            return "that needs " + found + " " + troop() + "; use at most " + limit;
        case Fault::not_on_the_list:
            return troop() +
                   " cannot be chosen; use Bd(O), Bd(I), Ax(S), Ax(O), Cv(O), LH(O), Ps(O), Bw(O), Bw(I) or "
                   "Art(O)";
        case Fault::too_many_points:
            return "the list costs " + found + " AP with its three generals, and the limit is " + limit +
                   "; drop " + to_string(refusal.found - refusal.limit) + " AP";
        case Fault::too_many_legions:
            return found + " Bd are more than " + to_string(refusal.limit / kLegion) +
                   " legions; use at most " + limit;
        case Fault::too_many_ordinary:
            return "an emperor cannot have " + found + " Bd(O); use at most " + limit;
        case Fault::too_few_inferior:
            return "an emperor's first " + limit + " Bd must be Bd(I), and this list has " + found +
                   "; add " + to_string(refusal.limit - refusal.found);
        case Fault::only_inferior:
            return "an army of militia has no Bd(O); use Bd(I)";
        case Fault::no_morale:
            return "the list has no point of morale; include at least 8 elements of Bd(O), Ax(S) or Cv(O)";
        case Fault::too_many_elements:
            return found + " elements are past the limit; use at most " + limit;
        case Fault::past_maximum:
            return "the list has " + found + " " + troop().substr(0, troop().find('(')) + "; use at most " +
                   limit;
        case Fault::faces_no_raid:
            return words.player(subject) + " is not a garrison general who faces a raid this season; " +
                   words.generals();
        case Fault::too_many_sent:
            return "that is " + found + " AP for " + words.player(subject) + "; send each general at most " +
                   limit;
        case Fault::keeps_too_few:
            return "that leaves the emperor " + found + " elements; keep at least " + limit;
        case Fault::off_the_map:
            return words.player(subject) + " is no longer on the map; " + words.deputies();
        case Fault::not_loyal:
            return words.player(subject) + " is a rebel; " + words.deputies();
        case Fault::engaged:
            return words.player(subject) + " has a battle of his own to fight; " + words.deputies();
        case Fault::not_a_score:
            return found + " is not a score; give 0 to " + limit;
        case Fault::game_over:
            return "the game is over";
    }
    return {};
}

}  // namespace aleator::emperors
