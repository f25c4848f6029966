// What every computer player does, and the one that plays at random.
#include "core/campaigns/conquest/players/sight.hpp"

namespace aleator::conquest {
namespace {

/// This player is the yardstick. It uses its actions on marches and levies of any size, anywhere that the
/// rules allow.
void play_at_random(const Sight& sight, Dice& dice, Plan& plan) {
    std::vector<int> places;
    for (int at = 0; at < sight.site_count(); ++at) {
        if (sight.army_in(at) != nullptr || sight.recruits_in(at)) places.push_back(at);
    }
    const auto pick = [&](const std::vector<int>& choices) {
        return choices[dice.roll(static_cast<int>(choices.size())) - 1];
    };
    for (int tries = 8 * (plan.attacks_left() + plan.military_left()); tries > 0 && !places.empty();
         --tries) {
        const int at = pick(places);
        std::vector<int> ways{at};
        sight.for_each_neighbour(at, [&](int to, bool /*by_sea*/) { ways.push_back(to); });
        const int quarters = dice.roll(4);
        const Verb verb = std::array{Verb::recruit, Verb::move, Verb::attack}[dice.roll(3) - 1];
        const Money most =
            verb == Verb::recruit ? plan.gold() / sight.race_of(sight.player()).price : sight.men_in(at);
        const int men = static_cast<int>(std::min<Money>(most, kMaxPlayerMen)) * quarters / 4;
        plan.add({verb, at, pick(ways), quarters == 4 && verb != Verb::recruit ? kEveryone : men});
    }
}

/// A new leader joins the largest army at home. If he cannot be paid for, men are sent home until he can.
void replace_leader(const Sight& sight, Plan& plan) {
    int best = kNobody;
    for (int at = 0; at < sight.site_count(); ++at) {
        if (sight.owner(at) == sight.player() && (best == kNobody || sight.men_in(at) > sight.men_in(best)))
            best = at;
    }
    if (!plan.add({Verb::heir, best})) return;
    if (3 * sight.upkeep(sight.realm().men) < 2 * sight.realm().income) return;
    for (int at = 0; at < sight.site_count(); ++at)
        plan.add({Verb::disband, at, kNobody, sight.men_in(at) / 4});
}

void share_the_pool(const Sight& sight, Plan& plan) {
    std::vector<int> members;
    for (int other = 0; other < sight.seat_count(); ++other) {
        if (sight.is_teammate(other) && sight.territories_of(other) > 0) members.push_back(other);
    }
    for (const int member : members)
        plan.add({.verb = Verb::grant, .other = member, .gold = sight.pool() / std::ssize(members)});
}

}  // namespace

const Temper* temper_of(Temperament temperament) {
    static constexpr std::array<Temper, 3> kTempers{
        {{}, {1.1, 1.1, 0, 20, 1, kMaxTerritories}, {2, 2, 30, 8, 25, 3, 1}}};
    return temperament == Temperament::random ? nullptr : &kTempers[ordinal(temperament)];
}

Plan computer_plan(const Sight& sight, const Temper* temper, Dice& dice) {
    Plan plan = sight.blank_plan();
    if (sight.own().is_out || sight.realm().territories == 0) return plan;
    if (!sight.own().has_leader) {
        replace_leader(sight, plan);
        if (std::ranges::count(plan.orders(), Verb::heir, &Order::verb) == 0) return plan;
    }
    if (sight.pool() > 0) share_the_pool(sight, plan);
    if (temper == nullptr) {
        play_at_random(sight, dice, plan);
    } else {
        play_with_sense(sight, *temper, dice, plan);
    }
    return plan;
}

}  // namespace aleator::conquest
