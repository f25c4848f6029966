// Puts a refusal into words.
#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/legality.hpp"
#include "core/campaigns/excidio/movement.hpp"

namespace aleator::excidio {
namespace {

using std::to_string;

std::string fp(std::int64_t points) { return to_string(points) + " FP"; }

std::string mp(std::int64_t half_points) {
    return to_string(half_points / 2) + (half_points % 2 != 0 ? ".5" : "");
}

template <class Name>
std::string listed(const std::vector<int>& items, Name name) {
    std::string text;
    for (const int item : items) text += (text.empty() ? "" : ", ") + name(item);
    return items.empty() ? "nothing" : text;
}

/// "Warband (63 FP), Mob (15 FP)".
std::string priced(const Setup& setup, std::uint64_t bits) {
    std::vector<int> units;
    for (int unit = 0; unit < count(setup.units); ++unit) {
        if (includes(bits, unit)) units.push_back(unit);
    }
    return listed(units,
                  [&](int unit) { return setup.units[unit].name + " (" + fp(setup.units[unit].cost) + ")"; });
}

std::string explain_start(const Setup& setup, const State& state, const Refusal& refusal) {
    const Faction& faction = setup.factions[state.faction_of(refusal.subject)];
    const auto name = [&](std::int64_t structure) { return setup.map.structures()[structure].name; };
    return name(refusal.found) +
           (refusal.fault == Fault::shared_start ? " can take only one army"
                                                 : " is no starting point of the " + faction.name) +
           "; give each army its own, among " + listed(faction.starts, name);
}

std::string explain_march(const Setup& setup, const State& state, const Order& order,
                          const Refusal& refusal) {
    const Map& map = setup.map;
    const Hex hex = refusal.subject;
    const int move = order.moves[refusal.limit];
    const std::string named = "move " + to_string(refusal.limit + 1) + " (" + to_string(move) + ")";
    if (refusal.fault == Fault::no_direction)
        return named + " is no direction; use 12, 2, 4, 6, 8, 10, or 0 to stand still";
    if (refusal.fault == Fault::too_far) {
        return named + " costs " + mp(Going(setup, state, state.faction_of(order.army)).cost(hex, move)) +
               " MP, which makes " + mp(refusal.found) + " of the " + to_string(setup.rules.movement) +
               " allowed; end the order before it, at " + map.describe(hex);
    }
    const Hex next = neighbour(hex, move);
    const std::string ground = map.terrain(next) == Terrain::sea ? "into the sea" : "onto an impassable peak";
    std::string text = named + " leads " +
                       (map.contains(next) ? ground + " at " + label(next) : "off the map") + "; from " +
                       map.describe(hex) + " the army can go ";
    for (const int hour : kHours) text += map.is_passable(neighbour(hex, hour)) ? to_string(hour) + ", " : "";
    return text + "or 0 to stand still";
}

std::string explain_destination(const Setup& setup, const State& state, int army, Hex hex) {
    std::vector<Hex> open = destinations(setup, state, army);
    if (open.empty()) {
        if (state.phase != Phase::retreats) return "the army stays where it is, so it needs no such order";
        if (!state.is_engaged(army)) return "the army is in no engagement, so it needs no such order";
        return "the army has no way of two hexes towards its own structures that is clear of enemy armies, "
               "so it must fight";
    }
    constexpr std::size_t kMostListed = 12;
    const std::string more = open.size() > kMostListed ? ", and others that the report lists" : "";
    open.resize(std::min(open.size(), kMostListed));
    const auto name = [&](Hex each) { return setup.map.describe(each); };
    return "the army cannot " + (hex == kNowhere ? "stay" : "go to " + name(hex)) + "; it can go to " +
           listed(open, name) + more;
}

std::string holder_of_stock(const Order& order) {
    if (order.verb == Verb::transfer) return "army " + to_string(order.army + 1) + " has ";
    return order.verb == Verb::remove ? "the pool has " : "of its own first pool, the army has lost ";
}

}  // namespace

std::string explain(const Setup& setup, const State& state, const Action& orders, const Refusal& refusal) {
    const Order order = refusal.order < 0 ? Order{} : orders[refusal.order];
    const auto faction = [&] { return state.faction_of(order.army); };
    const auto unit = [&](int each) { return setup.units[each].name; };
    const auto cost = [&] { return "these units cost " + fp(setup.worth(order.units)); };
    const std::string others = priced(setup, refusal.others);
    const int subject = refusal.subject;
    const Rules& rules = setup.rules;
    switch (refusal.fault) {
        case Fault::none:
            break;
        case Fault::not_asked:
            return "the game does not wait for such an order; answer its question";
        case Fault::not_own_army:
            return "this is no army of the faction that is asked; give orders only to its own";
        case Fault::malformed:
            return "this names what the game does not have; name what it has, and count each of its units";
        case Fault::repeated:
            return "the army already has such an order; keep one";
        case Fault::shared_start:
        case Fault::foreign_start:
            return explain_start(setup, state, refusal);
        case Fault::unlisted:
            return unit(subject) + " is not in the list of the " + setup.factions[faction()].name +
                   "; choose among " + others;
        case Fault::pool_too_dear:
            return cost() + ", and a pool holds " + fp(rules.pool) + "; drop " +
                   fp(refusal.found - rules.pool);
        case Fault::pool_too_cheap:
            return cost() + ", and a first pool must be full; pick " + to_string(refusal.limit) + " to " +
                   fp(rules.pool);
        case Fault::no_direction:
        case Fault::impassable:
        case Fault::too_far:
            return explain_march(setup, state, order, refusal);
        case Fault::cannot_go:
            return explain_destination(setup, state, subject, static_cast<Hex>(refusal.found));
        case Fault::already_fought:
            return "that engagement has been fought, so its mercenaries cannot change";
        case Fault::not_for_hire:
            return unit(subject) +
                   (setup.lists(faction(), subject) ? " is in the army's own list"
                                                    : " is no mercenary unit") +
                   "; it can hire " + listed(for_hire(setup, faction()), unit);
        case Fault::too_many_hired:
            return "an army may use at most " + to_string(rules.most_mercenaries) +
                   " mercenary units in one engagement; hire fewer";
        case Fault::too_few_mines:
            return "the faction's mines allow " + to_string(mines_of(setup, state, faction())) +
                   " mercenary units in this round, of which " + to_string(refusal.limit) +
                   " can go to this engagement; hire no more than that";
        case Fault::hire_too_dear:
            return "they cost more than the army may field; hire fewer";
        case Fault::casualties:
            return to_string(refusal.found) + "% cannot be an army's casualties; give 0% to 100%";
        case Fault::unfought:
            return "an engagement has no result yet; enter it";
        case Fault::too_few_units:
            return holder_of_stock(order) + to_string(refusal.limit) + " " + unit(subject) + ", not " +
                   to_string(order.units[subject]) + "; choose among " + others;
        case Fault::beyond_depletion:
            return cost() + ", and the depletion is only " + fp(refusal.limit) + "; the army can remove " +
                   others;
        case Fault::was_postponed:
            return unit(subject) + " could have been removed when the army postponed " + fp(refusal.limit) +
                   ", so it cannot be now; the army can remove " + others;
        case Fault::must_remove:
            return "a depletion of " + fp(refusal.limit) +
                   " cannot be postponed, since no unit in the pool costs more; remove " +
                   (refusal.found > 0 ? "more from " : "from ") + others;
        case Fault::beyond_savings:
            return cost() + ", and the army has " + fp(refusal.limit) + " to spend; it can reinstate " +
                   others;
        case Fault::foreign_receiver:
            return "units can go only to another army of the " + setup.factions[faction()].name +
                   "; name one";
        case Fault::pool_overflows:
            return "the pool of army " + to_string(subject + 1) + " would pass " + fp(rules.pool) +
                   (setup.mended ? ", which a transfer that ends the campaign may not do" : "") +
                   "; send it " + fp(refusal.found) + " less";
    }
    return {};
}

}  // namespace aleator::excidio
