// A turn's attacks. All set out at once, and nobody retreats until every battle is over.
#include <utility>

#include "core/campaigns/conquest/clash.hpp"

namespace aleator::conquest {
namespace {

struct Column {
    Army army;
    int from;
    int to;
    Objective objective;
    ars::Duel duel;
    bool is_engaged = false;
    bool is_beaten = false;
    int morale_change = 0;  ///< For the men that it left behind.
};

struct Fugitives {
    Army army;
    int from;
    int fallback;
};

class Attacks {
  public:
    Attacks(const World& world, Battlefield& battlefield)
        : world_(world), state_(world.state), battlefield_(battlefield) {}

    void set_out(int player, const Order& order) {
        const Objective objective = objective_of(world_.scenario, state_, player, order.to);
        const Army* source = world_.find(player, place_in(state_, player, order.at));
        if (source == nullptr || source->men < world_.scenario.rules.least_army() ||
            state_.are_friends(player, holder_of(state_, objective))) {
            world_.lapse(player, order);
            return;
        }
        const auto fare = world_.pay(player, order);
        if (!fare) return;
        columns_.push_back({world_.detach(player, order), order.at, order.to, objective, order.duel});
        world_.note("attacked", {{"player", player},
                                 {"at", order.at},
                                 {"to", order.to},
                                 {"men", columns_.back().army.men},
                                 {"gold", *fare},
                                 {"tag", order.tag}});
        if (holder_of(state_, objective) != kNobody) make_war(world_, player, holder_of(state_, objective));
    }

    void fight() {
        shuffle(columns_, world_.dice);
        for (Column& column : columns_) {
            if (!column.is_engaged) fight_on_any_border(column);
        }
        for (Column& column : columns_) {
            if (!column.is_engaged) fight_for_ground(column);
        }
        for (const Column& column : columns_) {
            if (Army* left = world_.find(column.army.player, {column.from, column.army.outside}))
                world_.shift_morale(*left, column.morale_change);
        }
        for (Column& column : columns_) go_back(column);
        for (Fugitives& fugitives : fugitives_) retreat(fugitives);
    }

  private:
    using Columns = std::vector<Column*>;

    /// `first`, and each other free column that is `alike` and a friend of all so far.
    template <class Alike>
    Columns join(Column& first, Alike alike) {
        Columns joined;
        const auto enlist = [&](Column& column) {
            column.is_engaged = true;
            joined.push_back(&column);
        };
        enlist(first);
        for (Column& other : columns_) {
            const auto is_friend = [&](const Column* member) {
                return state_.are_friends(member->army.player, other.army.player);
            };
            if (!other.is_engaged && other.to == first.to && alike(other) &&
                std::ranges::all_of(joined, is_friend))
                enlist(other);
        }
        return joined;
    }

    static Host host_of(const Columns& columns) {
        Host host;
        for (Column* column : columns) {
            host.armies.push_back(&column->army);
            host.duel = std::max(host.duel, column->duel);
        }
        return host;
    }

    Host garrison_of(Place place) const {
        Host host;
        for (Army& army : state_.territories[place.territory].armies) {
            if (army.outside == place.outside && !army.is_empty()) host.armies.push_back(&army);
        }
        shuffle(host.armies, world_.dice);
        return host;
    }

    static void take_heart(const Columns& columns, int change) {
        for (Column* column : columns) {
            column->is_beaten = change < 0;
            const auto has_same_home = [&](const Column* other) {
                return other->from == column->from && other->army.player == column->army.player;
            };
            if (*std::ranges::find_if(columns, has_same_home) == column) column->morale_change += change;
        }
    }

    void fight_on_any_border(Column& column) {
        const auto crossing = std::ranges::find_if(columns_, [&](const Column& other) {
            return !other.is_engaged && other.from == column.to && other.to == column.from &&
                   !state_.are_friends(other.army.player, column.army.player) &&
                   (column.from != column.to || other.army.outside != column.army.outside);
        });
        if (crossing == columns_.end()) return;
        crossing->is_engaged = true;
        const auto marching_with = [&](Column& first) {
            return join(first, [&](const Column& other) {
                return other.from == first.from && other.army.outside == first.army.outside;
            });
        };
        BySide<Columns> sides{marching_with(column), marching_with(*crossing)};
        // Neither side defends, so the battle can always take the same name.
        if (std::pair(column.from, column.army.outside) < std::pair(column.to, crossing->army.outside))
            std::swap(sides[attacker], sides[defender]);
        const Winner winner = clash(world_, {host_of(sides[attacker]), host_of(sides[defender])},
                                    sides[attacker].front()->to, Ground::border, battlefield_);
        for (const Side side : kSides) {
            take_heart(sides[side], morale_change(winner, side));
            remember(host_of(sides[side]), host_of(sides[enemy_of(side)]), sides[side].front()->to);
        }
        // Or a few men could sally each turn, and put off the assault for ever.
        if (winner == Winner::attacker && column.from == column.to &&
            host_of(sides[attacker]).can_fight(world_.scenario.rules)) {
            for (Column* besiegers : sides[attacker]) besiegers->is_engaged = false;
        }
    }

    void fight_for_ground(Column& first) {
        const bool for_keep = first.objective.ground == Ground::keep;
        const Columns columns = join(
            first, [&](const Column& other) { return (other.objective.ground == Ground::keep) == for_keep; });
        const Host host = host_of(columns);
        const int player = host.commander();

        // An earlier battle may have changed who holds what. Nobody goes on from the lands to the keep in one
        // turn.
        const Objective objective = objective_of(world_.scenario, state_, player, first.to);
        const int holder = holder_of(state_, objective);
        if ((objective.ground == Ground::keep) != for_keep ||
            std::ranges::any_of(host.armies,
                                [&](const Army* army) { return state_.are_friends(army->player, holder); })) {
            world_.note("forestalled", {{"player", player}, {"at", first.to}});
            return;
        }

        // Nobody comes out for lands that are not his.
        const bool is_unclaimed = objective.ground == Ground::lands && holder == kNobody;
        const Host garrison = is_unclaimed ? Host{} : garrison_of(objective.place);
        const Stance stance =
            garrison.can_fight(world_.scenario.rules) ? stance_in(objective, player) : Stance::stand;
        if (garrison.can_fight(world_.scenario.rules) &&
            (stance == Stance::stand || stance == Stance::strike)) {
            const Ground ground = stance == Stance::strike ? Ground::border : objective.ground;
            const Winner winner = clash(world_, {host, garrison}, first.to, ground, battlefield_);
            take_heart(columns, morale_change(winner, attacker));
            const bool bars_the_way = ground == Ground::border && garrison.can_fight(world_.scenario.rules);
            const bool is_taken = winner == Winner::attacker && !bars_the_way;
            remember(garrison, host, is_taken ? first.to : first.from);
            if (!is_taken || ground == Ground::lands) remember(host, garrison, first.to);
            if (!is_taken) return;
        }
        take(objective, player, garrison, stance);
        for (Column* column : columns) {
            world_.station(std::exchange(column->army, {column->army.player, column->army.outside}),
                           state_.gate(first.to));
        }
    }

    /// The garrison's standing order, if it has the means to follow it.
    Stance stance_in(const Objective& objective, int enemy) const {
        const int at = objective.place.territory;
        const Territory& territory = state_.territories[at];
        if (objective.ground == Ground::keep || objective.ground == Ground::siege_lines ||
            territory.owner == kNobody)
            return Stance::stand;
        const bool has_warning = is_warned(world_.scenario, state_, at);
        if (has_warning)
            world_.note(
                "warned",
                {{"player", territory.owner}, {"other", enemy}, {"at", at}, {"stance", territory.stance}});
        if (territory.stance == Stance::shelter && world_.scenario.sites[at].walled) return Stance::shelter;
        if (territory.stance == Stance::shelter && !has_keep(world_.scenario, state_, at))
            return Stance::stand;
        if (territory.stance == Stance::withdraw && refuges(territory.owner, at).empty())
            return Stance::stand;
        return has_warning ? territory.stance : Stance::stand;
    }

    void take(const Objective& objective, int player, const Host& beaten, Stance stance) {
        const int at = objective.place.territory;
        Territory& territory = state_.territories[at];
        const int loser = holder_of(state_, objective);
        const bool has_fallback =
            loser != kNobody && std::ranges::count(refuges(loser, at), territory.fallback) != 0;
        const bool into_castle = objective.ground == Ground::territory &&
                                 has_keep(world_.scenario, state_, at) && beaten.men() > 0 &&
                                 (stance == Stance::shelter || (stance == Stance::stand && !has_fallback));
        const bool holds_out =
            into_castle || (objective.ground == Ground::lands && stance != Stance::withdraw);
        for (Army* army : holds_out ? std::vector<Army*>{} : beaten.armies)
            fugitives_.push_back({std::exchange(*army, {army->player, army->outside}), at,
                                  objective.place.outside ? kNobody : territory.fallback});

        const bool is_whole =
            objective.ground == Ground::keep || (objective.ground == Ground::territory && !into_castle);
        const bool is_relief = !is_whole && state_.are_friends(player, territory.owner);
        if (is_whole) {
            territory.lands = territory.owner;
            world_.hand_over(at, player);
        } else {
            territory.lands = is_relief ? territory.owner : player;
            territory.taken_on = world_.turn();
        }
        if (!territory.is_besieged()) call_in(territory);
        territory.works[Work::stakes] = territory.works[Work::ditch] = {};
        const std::string_view type = is_relief ? "relieved" : "besieged";
        world_.note(is_whole ? "took" : type,
                    {{"player", player}, {"other", loser}, {"at", at}, {"stance", stance}});
    }

    /// With no siege there is no outside.
    void call_in(Territory& territory) const {
        const auto at = static_cast<int>(&territory - state_.territories.data());
        for (Army& army : std::exchange(territory.armies, {})) {
            if (!army.is_empty()) world_.station(std::move(army), {at});
        }
    }

    /// The watchers have fought these men, who now stand in this territory.
    void remember(const Host& watchers, const Host& seen, int territory) const {
        for (const Army* army : watchers.armies) {
            if (army->player == kNobody) continue;
            std::vector<Sighting>& sightings = state_.players[army->player].sightings;
            std::erase_if(sightings, [&](const Sighting& old) { return old.territory == territory; });
            sightings.push_back({territory, seen.men(), world_.turn()});
        }
    }

    std::vector<int> refuges(int player, int from) const {
        std::vector<int> open;
        for (const int to : world_.scenario.sites[from].borders) {
            if (state_.admits(state_.holder(state_.gate(to)), player)) open.push_back(to);
        }
        return open;
    }

    void go_back(Column& column) {
        if (column.army.is_empty()) return;
        for (const Place place : {state_.gate(column.from), Place{column.from}}) {
            if (state_.admits(state_.holder(place), column.army.player)) {
                world_.station(std::move(column.army), place);
                return;
            }
        }
        // Only the beaten are crushed. Others stay until the turn's end sends them home.
        if (!column.is_beaten && refuges(column.army.player, column.from).empty()) {
            world_.station(std::move(column.army), state_.gate(column.from));
            return;
        }
        fugitives_.push_back({std::move(column.army), column.from, kNobody});
    }

    void retreat(Fugitives& fugitives) const {
        Army& army = fugitives.army;
        if (army.is_empty()) return;
        const std::vector<int> open = refuges(army.player, fugitives.from);
        if (open.empty()) {
            world_.destroy(std::move(army), fugitives.from, "crushed");
            return;
        }
        const int to = std::ranges::count(open, fugitives.fallback) != 0 ? fugitives.fallback
                                                                         : any_of(open, world_.dice);
        world_.note("retreated",
                    {{"player", army.player}, {"at", fugitives.from}, {"to", to}, {"men", army.men}});
        world_.station(std::move(army), state_.gate(to));
    }

    const World& world_;
    State& state_;
    Battlefield& battlefield_;
    std::vector<Column> columns_;
    std::vector<Fugitives> fugitives_;
};

}  // namespace

void fight_attacks(const World& world, const Orders& orders, Battlefield& battlefield) {
    world.lift_sieges();
    Attacks attacks(world, battlefield);
    for_each_order(orders, Verb::attack,
                   [&](int player, const Order& order) { attacks.set_out(player, order); });
    // Only now are guests sent home, so that a backstab can start from the land of its victim.
    world.settle();
    attacks.fight();
}

}  // namespace aleator::conquest
