#include "core/campaigns/conquest/plan.hpp"

#include <numeric>
#include <tuple>

namespace aleator::conquest {
namespace {

/// Which of a player's actions this verb uses up, or null if it is free.
int Allowance::* spent_on(Verb verb) {
    using enum Verb;
    if (verb == attack) return &Allowance::attack;
    if (verb >= repair) return &Allowance::military;
    for (const Verb each : {annul, embargo, exile, ally, trade, give, fee, scheme}) {
        if (verb == each) return &Allowance::diplomatic;
    }
    return nullptr;
}

bool is_in_range(const Scenario& scenario, const Order& order) {
    using enum Verb;
    const Verb verb = order.verb;
    const bool reads_at =
        verb <= disband || verb == exile || verb == assign || verb == capital || verb >= stance;
    const bool reads_to = verb >= move || (verb == fallback && order.to != kNobody);
    const bool reads_other = verb >= annul && verb <= elect && verb != rebel;
    return (!reads_at || scenario.has_site(order.at)) && (!reads_to || scenario.has_site(order.to)) &&
           (!reads_other || scenario.has_seat(order.other)) && order.men >= kEveryone && order.gold >= 0 &&
           order.gold <= kMaxGold * kGoldPiece && order.own >= kNobody &&
           order.own < std::ssize(scenario.rules.defences);
}

bool takes_men(Verb verb) { return verb == Verb::move || verb == Verb::attack || verb == Verb::disband; }

Refusal unless(bool holds, Fault fault, std::int64_t needed = 0, std::int64_t left = 0) {
    return holds ? Refusal{} : Refusal{.fault = fault, .found = needed, .limit = left};
}

}  // namespace

Money cost_of(const Scenario& scenario, const State& state, int player, const Order& order) {
    const Rules& rules = scenario.rules;
    switch (order.verb) {
        case Verb::heir:
            return rules.leader_cost;
        case Verb::general:
            return rules.general_cost;
        case Verb::recruit:
            return order.men * scenario.race_of(player).price;
        case Verb::build:
            return order.own == kNobody ? rules.works[order.work].cost
                                        : rules.defences[order.own].second.cost;
        case Verb::repair:
            return repair_cost(rules, state.territories[order.at].works[order.work]);
        case Verb::give:
            return order.gold;
        case Verb::move:
        case Verb::attack:
            return way_between(scenario, order.at, order.to) == Way::sea ? fare_for(rules, order.men) : 0;
        default:
            return 0;
    }
}

Plan::Plan(const Scenario& scenario, const State& state, int player, const Realm& realm)
    : scenario_(scenario),
      state_(state),
      player_(player),
      men_(realm.men),
      gold_(state.players[player].gold),
      pool_(state.team_of(player).pool),
      allowed_(allowance_for(realm.territories, scenario.rules.actions)) {}

Refusal Plan::add(Order order) {
    if (state_.players[player_].is_out) return {Fault::out};
    const bool is_led = state_.players[player_].has_leader || find(Verb::heir) != nullptr;
    if (!is_led && order.verb != Verb::heir && order.verb != Verb::disband)
        return {Fault::standstill, player_, scenario_.rules.leader_cost, gold_};
    if (const Refusal refusal = check(order)) return refusal;
    if (const Refusal refusal = check_allowance(order.verb)) return refusal;
    const Money cost = cost_of(scenario_, state_, player_, order);
    if (cost > gold_) return {Fault::gold, player_, cost, gold_};

    if (const auto spent = spent_on(order.verb)) ++(used_.*spent);
    gold_ -= cost;
    if (order.verb == Verb::grant) pool_ -= order.gold;
    if (order.verb == Verb::recruit) men_ += order.men;
    orders_.push_back(std::move(order));
    return {};
}

std::vector<Refusal> Plan::add_all(std::span<const Order> orders) {
    // Levies and marches compete for actions and gold as they were typed. Tiers go from the lowest.
    const auto precedence = [&](std::size_t at) {
        const Order& order = orders[at];
        return std::tuple{std::min(order.verb, Verb::general), order.men == kEveryone, order.work};
    };
    std::vector<std::size_t> sequence(orders.size());
    std::iota(sequence.begin(), sequence.end(), 0);
    std::ranges::stable_sort(sequence, {}, precedence);
    std::vector<Refusal> refusals;
    for (const std::size_t at : sequence) {
        Refusal refusal = is_in_range(scenario_, orders[at]) ? add(orders[at]) : Refusal{Fault::range};
        refusal.order = static_cast<int>(at);
        if (refusal) refusals.push_back(refusal);
    }
    return refusals;
}

int Plan::attacks_left() const {
    const int traded =
        std::max(0, used_.military - allowed_.military) * scenario_.rules.actions.attacks_for_military;
    return allowed_.attack - used_.attack - traded;
}

int Plan::military_left() const {
    return std::max(0, allowed_.military - used_.military) +
           attacks_left() / scenario_.rules.actions.attacks_for_military;
}

int Plan::idle_men(Place place) const {
    const Army* army = state_.territories[place.territory].army(player_, place.outside);
    int men = army != nullptr ? army->men : 0;
    for (const Order& order : orders_) {
        if (takes_men(order.verb) && order.at == place.territory) men -= order.men;
    }
    return men;
}

bool Plan::is_idle(int character) const {
    return std::ranges::none_of(
        orders_, [&](const Order& order) { return std::ranges::count(order.characters, character) != 0; });
}

Refusal Plan::check_allowance(Verb verb) const {
    const auto spent = spent_on(verb);
    if (spent == &Allowance::military) return unless(military_left() > 0, Fault::no_military_action);
    if (spent == &Allowance::attack) return unless(attacks_left() > 0, Fault::no_attack_action);
    return unless(spent == nullptr || used_.diplomatic < allowed_.diplomatic, Fault::no_diplomatic_action);
}

Refusal Plan::check(Order& order) const {
    using enum Verb;
    switch (order.verb) {
        case disband:
            return check_detachment(order);
        case move:
        case attack: {
            const Refusal refusal = check_detachment(order);
            return refusal ? refusal : check_march(order);
        }
        case heir:
        case general:
        case recruit:
            return check_levy(order);
        case raze:
        case repair:
        case build:
            return check_work(order);
        case capital:
        case stance:
        case fallback:
            return check_holding(order);
        case rebel:
        case exile:
        case grant:
        case assign:
        case elect:
            return check_council(order);
        case peace:
        case scheme:
        case duels:
            return {};
        default:
            return check_diplomacy(order);
    }
}

Refusal Plan::check_holding(const Order& order) const {
    if (state_.territories[order.at].owner != player_) return {Fault::not_his};
    if (order.verb == Verb::capital)
        return unless(state_.territories[state_.players[player_].capital].owner == player_,
                      Fault::capital_lost);
    if (order.verb == Verb::fallback)
        return unless(order.to == kNobody || way_between(scenario_, order.at, order.to) == Way::land,
                      Fault::not_adjacent);
    if (order.stance == Stance::stand ||
        (order.stance == Stance::shelter && scenario_.sites[order.at].walled))
        return {};
    if (order.stance == Stance::shelter && !will_stand(order.at, Work::castle)) return {Fault::no_keep};
    return unless(scenario_.sites[order.at].warns || will_stand(order.at, Work::watchtower),
                  Fault::no_warning);
}

Refusal Plan::check_work(const Order& order) const {
    const Territory& territory = state_.territories[order.at];
    const Defence& work = territory.works[order.work];
    if (territory.owner != player_) return {Fault::not_his};
    if (std::ranges::any_of(orders_, [&](const Order& earlier) {
            return earlier.verb >= Verb::raze && earlier.verb <= Verb::build && earlier.at == order.at &&
                   earlier.work == order.work && earlier.own == order.own;
        }))
        return {Fault::twice};
    if (order.own != kNobody) {
        const auto& [name, rules] = scenario_.rules.defences[order.own];
        const bool stands = std::ranges::count(territory.bonuses, name, &Bonus::name) != 0;
        if (order.verb == Verb::build) return unless(!stands || rules.turns > 0, Fault::built);
        return stands ? unless(order.verb == Verb::raze, Fault::undamaged) : Refusal{Fault::not_built};
    }
    if (order.verb != Verb::build) {
        if (!work.built) return {Fault::not_built};
        if (order.verb == Verb::repair) return unless(work.damage > 0, Fault::undamaged);
        return unless(order.work != Work::castle || !territory.is_besieged(), Fault::besieged);
    }
    if (!is_tier(order.work))
        return unless(territory.lands == player_,
                      territory.is_besieged() ? Fault::besieged : Fault::unclaimed);
    if (work.built) return {Fault::built};
    const auto below = static_cast<Work>(static_cast<int>(order.work) - 1);
    return unless(!is_tier(below) || will_stand(order.at, below), Fault::tier_missing);
}

Refusal Plan::check_levy(const Order& order) const {
    if (state_.territories[order.at].owner != player_) return {Fault::not_his};
    if (order.verb == Verb::heir)
        return unless(!state_.players[player_].has_leader && find(Verb::heir) == nullptr, Fault::has_leader);
    if (order.verb == Verb::general) {
        for (const Territory& territory : state_.territories) {
            for (const Army& army : territory.armies) {
                if (army.player == player_ &&
                    std::ranges::count(army.characters, order.at, &Character::home) != 0)
                    return {Fault::general_hired};
            }
        }
        return unless(find(Verb::general, &Order::at, order.at) == nullptr, Fault::general_hired);
    }
    if (!can_recruit(scenario_, state_, player_, order.at)) return {Fault::no_recruiting};
    if (order.men < scenario_.rules.least_army())
        return {Fault::too_few, order.at, scenario_.rules.least_army(), order.men};
    return unless(order.men <= kMaxPlayerMen - men_, Fault::too_many, order.men,
                  std::max(0, kMaxPlayerMen - men_));
}

Refusal Plan::check_detachment(Order& order) const {
    const Place place = place_in(state_, player_, order.at);
    const Army* army = state_.territories[order.at].army(player_, place.outside);
    if (army == nullptr) return {Fault::no_army};
    const int idle = idle_men(place);
    if (order.men == kEveryone) {
        order.men = idle;
        for (const Character& character : army->characters) {
            const bool is_listed = std::ranges::count(order.characters, character.id) != 0;
            if (order.verb != Verb::disband && is_idle(character.id) && !is_listed)
                order.characters.push_back(character.id);
        }
    }
    if (order.men > idle || (order.men == 0 && order.characters.empty()))
        return {Fault::men, order.at, order.men, idle};
    for (const int id : order.characters) {
        if (std::ranges::count(army->characters, id, &Character::id) == 0 || !is_idle(id))
            return {Fault::character, id};
    }
    return {};
}

Refusal Plan::check_march(const Order& order) const {
    const Place from = place_in(state_, player_, order.at);
    const bool is_attack = order.verb == Verb::attack;
    if (!is_attack || order.to != order.at) {
        if (way_between(scenario_, order.at, order.to) == Way::none) return {Fault::not_adjacent};
        if (state_.territories[order.at].is_besieged() && !from.outside) return {Fault::besieged};
    }
    if (!is_attack)
        return unless(state_.admits(state_.holder(state_.gate(order.to)), player_), Fault::not_open);
    if (order.men < scenario_.rules.least_army())
        return {Fault::too_few, order.at, scenario_.rules.least_army(), order.men};
    const Territory& target = state_.territories[order.to];
    return unless(!stays_friend(target.owner) || !stays_friend(target.lands), Fault::friendly);
}

Refusal Plan::check_diplomacy(const Order& order) const {
    if (order.other == player_) return {Fault::himself};
    if (state_.players[order.other].is_out) return {Fault::other_out};
    if (order.verb != Verb::give && find(order.verb, &Order::other, order.other) != nullptr)
        return {Fault::twice};
    const bool is_ally = state_.are_friends(player_, order.other);
    const bool is_teammate = state_.are_teammates(player_, order.other);
    switch (order.verb) {
        case Verb::ally:
            return unless(!is_teammate, Fault::allied);
        case Verb::accept:
            return unless(includes(state_.team_of(order.other).courted, state_.players[player_].team),
                          Fault::not_courted);
        case Verb::betray:
            return unless(is_ally && !is_teammate, Fault::not_allied);
        case Verb::annul: {
            const auto is_between = [&](const Deal& deal) {
                return deal.to == player_ && deal.from == order.other;
            };
            const bool has_courted =
                includes(state_.team_of(player_).courted, state_.players[order.other].team);
            return unless(
                (is_ally && !is_teammate) || has_courted || std::ranges::any_of(state_.trades, is_between),
                Fault::not_allied);
        }
        default:
            return {};
    }
}

Refusal Plan::check_council(const Order& order) const {
    if (!scenario_.teams) return {Fault::teams_only};
    const int head = state_.team_of(player_).head;
    const bool is_head = head == player_;
    const bool is_vacant = !state_.players[head].has_leader;
    if (order.verb == Verb::rebel)
        return is_head ? Refusal{Fault::is_head} : unless(find(Verb::rebel) == nullptr, Fault::twice);
    if (!state_.are_teammates(player_, order.other)) return {Fault::not_teammate};
    if (state_.players[order.other].is_out) return {Fault::other_out};
    if (order.verb == Verb::elect)
        return is_vacant ? unless(find(Verb::elect) == nullptr, Fault::twice) : Refusal{Fault::no_election};
    if (!is_head || is_vacant) return {Fault::head_only};
    if (order.verb == Verb::grant) return unless(order.gold <= pool_, Fault::pool, order.gold, pool_);
    if (order.verb == Verb::exile && order.other == player_) return {Fault::himself};
    if (order.verb == Verb::exile && find(Verb::exile, &Order::other, order.other) != nullptr)
        return {Fault::twice};
    if (find(Verb::exile, &Order::at, order.at) != nullptr ||
        find(Verb::assign, &Order::at, order.at) != nullptr)
        return {Fault::twice};
    const int owner = state_.territories[order.at].owner;
    if (!state_.are_teammates(player_, owner)) return {Fault::not_theirs};
    return unless(state_.players[owner].capital != order.at || owner == order.other, Fault::his_capital);
}

const Order* Plan::find(Verb verb, int Order::* field, int value) const {
    const auto found = std::ranges::find_if(orders_, [&](const Order& order) {
        return order.verb == verb && (field == nullptr || order.*field == value);
    });
    return found == orders_.end() ? nullptr : &*found;
}

bool Plan::stays_friend(int other) const {
    if (other == player_) return true;
    return state_.are_friends(player_, other) && std::ranges::none_of(orders_, [&](const Order& order) {
               if (order.verb == Verb::rebel) return true;
               if (order.verb == Verb::exile) return order.other == other;
               return (order.verb == Verb::annul || order.verb == Verb::betray) &&
                      state_.are_teammates(order.other, other) && !state_.are_teammates(player_, other);
           });
}

bool Plan::will_stand(int territory, Work work) const {
    for (const Order& order : orders_) {
        if (order.verb >= Verb::raze && order.verb <= Verb::build && order.at == territory &&
            order.work == work)
            return order.verb != Verb::raze;
    }
    return state_.territories[territory].works[work].stands();
}

}  // namespace aleator::conquest
