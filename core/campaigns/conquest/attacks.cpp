// A turn's attacks. All set out at once, and nobody retreats until every battle is over.
#include <utility>

#include "core/campaigns/conquest/battle.hpp"

namespace aleator::conquest {
namespace {

class Attacks {
  public:
    explicit Attacks(const World& world)
        : world_(world), state_(world.state), fighting_(*state_.fighting), columns_(fighting_.columns) {}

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
        columns_.push_back(
            {world_.detach(player, order), order.at, order.to, objective.ground == Ground::keep, order.duel});
        world_.note("attacked", {{"player", player},
                                 {"at", order.at},
                                 {"to", order.to},
                                 {"men", columns_.back().army.men},
                                 {"gold", *fare},
                                 {"tag", order.tag}});
        if (holder_of(state_, objective) != kNobody) make_war(world_, player, holder_of(state_, objective));
    }

    /// It stops at the next battle, and tells whether there is one.
    bool go_on() {
        const auto count = static_cast<int>(columns_.size());
        while (fighting_.tried < 2 * count) {
            const bool is_first_pass = fighting_.tried < count;
            const int next = fighting_.tried++ % count;
            if (!columns_[next].is_engaged && (is_first_pass ? meet_on_border(next) : march_on(next)))
                return true;
        }
        for (const Column& column : columns_) {
            if (Army* left = world_.find(column.army.player, {column.from, column.army.outside}))
                world_.shift_morale(*left, column.morale_change);
        }
        for (Column& column : columns_) go_back(column);
        for (Fugitives& fugitives : fighting_.fugitives) retreat(fugitives);
        return false;
    }

    void conclude(const BattleResult& result) {
        const BySide<Host> hosts = hosts_of(state_);
        const int commander = hosts[attacker].commander();  // Losses do not change who takes the land.
        apply_result(world_, hosts, result);
        take_heart(fighting_.sides[attacker], morale_change(result.winner, attacker));
        if (fighting_.ground == Ground::border && fighting_.garrison.empty()) {
            take_heart(fighting_.sides[defender], morale_change(result.winner, defender));
            part_on_border(hosts, result.winner);
        } else {
            press_home(hosts, commander, result.winner);
            fighting_.garrison.clear();
        }
    }

  private:
    using Columns = std::vector<int>;

    /// `first`, and each other free column that is `alike` and a friend of all so far.
    template <class Alike>
    Columns join(int first, Alike alike) {
        Columns joined{first};
        columns_[first].is_engaged = true;
        for (int at = 0; at < std::ssize(columns_); ++at) {
            Column& other = columns_[at];
            const auto is_friend = [&](int member) {
                return state_.are_friends(columns_[member].army.player, other.army.player);
            };
            if (other.is_engaged || other.to != columns_[first].to || !alike(other) ||
                !std::ranges::all_of(joined, is_friend))
                continue;
            other.is_engaged = true;
            joined.push_back(at);
        }
        return joined;
    }

    Host garrison_of(Place place) const {
        Host host;
        for (Army& army : state_.territories[place.territory].armies) {
            if (army.outside == place.outside && !army.is_empty()) host.armies.push_back(&army);
        }
        shuffle(host.armies, world_.dice);
        return host;
    }

    /// Besiegers who have set out for the walls are still in their lines.
    Columns stormers_of(int at) const {
        Columns found;
        for (int each = 0; each < std::ssize(columns_) && world_.scenario.mended; ++each) {
            const Column& column = columns_[each];
            if (column.for_keep && column.from == at && !column.army.is_empty()) found.push_back(each);
        }
        return found;
    }

    void take_heart(const Columns& columns, int change) {
        for (const int at : columns) {
            Column& column = columns_[at];
            column.is_beaten = change < 0;
            const auto has_same_home = [&](int other) {
                return columns_[other].from == column.from &&
                       columns_[other].army.player == column.army.player;
            };
            if (*std::ranges::find_if(columns, has_same_home) == at) column.morale_change += change;
        }
    }

    /// There is a battle if an enemy's column is coming the other way.
    bool meet_on_border(int first) {
        const Column& column = columns_[first];
        const auto crossing = std::ranges::find_if(columns_, [&](const Column& other) {
            return !other.is_engaged && other.from == column.to && other.to == column.from &&
                   !state_.are_friends(other.army.player, column.army.player) &&
                   (column.from != column.to || other.army.outside != column.army.outside);
        });
        if (crossing == columns_.end()) return false;
        crossing->is_engaged = true;
        const auto marching_with = [&](int leading) {
            return join(leading, [&](const Column& other) {
                return other.from == columns_[leading].from &&
                       other.army.outside == columns_[leading].army.outside;
            });
        };
        fighting_.sides = {marching_with(first),
                           marching_with(static_cast<int>(crossing - columns_.begin()))};
        // Neither side defends, so the battle can always take the same name.
        if (std::pair(column.from, column.army.outside) < std::pair(column.to, crossing->army.outside))
            std::swap(fighting_.sides[attacker], fighting_.sides[defender]);
        fighting_.ground = Ground::border;
        return true;
    }

    void part_on_border(const BySide<Host>& hosts, Winner winner) {
        for (const Side side : kSides)
            remember(hosts[side], hosts[enemy_of(side)], columns_[fighting_.sides[side].front()].to);
        // Besiegers who beat a sally go on, or a few men could sally each turn and put off the assault for
        // ever.
        const Column& first = columns_[fighting_.sides[attacker].front()];
        if (winner == Winner::attacker && first.from == first.to &&
            hosts[attacker].can_fight(world_.scenario.rules)) {
            for (const int at : fighting_.sides[attacker]) columns_[at].is_engaged = false;
        }
    }

    /// There is a battle if a garrison stands against this column and those that join it.
    bool march_on(int first) {
        const int to = columns_[first].to;
        const bool for_keep = columns_[first].for_keep;
        fighting_.sides = {join(first, [&](const Column& other) { return other.for_keep == for_keep; }), {}};
        const Host host = host_of(state_, fighting_.sides[attacker]);
        const int player = host.commander();
        if (world_.scenario.mended && !host.can_fight(world_.scenario.rules)) return false;

        // An earlier battle may have changed who holds what. Nobody goes on from the lands to the keep in one
        // turn.
        const Objective objective = objective_of(world_.scenario, state_, player, to);
        const int holder = holder_of(state_, objective);
        if ((objective.ground == Ground::keep) != for_keep ||
            std::ranges::any_of(host.armies,
                                [&](const Army* army) { return state_.are_friends(army->player, holder); })) {
            world_.note("forestalled", {{"player", player}, {"at", to}});
            return false;
        }

        // Nobody comes out for lands that are not his.
        const bool is_unclaimed = objective.ground == Ground::lands && holder == kNobody;
        const Host garrison = is_unclaimed ? Host{} : garrison_of(objective.place);
        if (objective.ground == Ground::siege_lines) fighting_.sides[defender] = stormers_of(to);
        Host defenders = host_of(state_, fighting_.sides[defender]);
        std::ranges::copy(garrison.armies, std::back_inserter(defenders.armies));
        const bool can_fight = defenders.can_fight(world_.scenario.rules);
        const Stance stance = can_fight ? stance_in(objective, player) : Stance::stand;
        if (!can_fight || stance == Stance::withdraw || stance == Stance::shelter) {
            take(objective, player, defenders, stance);
            return false;
        }
        fighting_.ground = stance == Stance::strike ? Ground::border : objective.ground;
        for (const Army* army : garrison.armies) fighting_.garrison.push_back(army->player);
        return true;
    }

    void press_home(const BySide<Host>& hosts, int player, Winner winner) {
        const auto& [host, garrison] = hosts;
        const Column& first = columns_[fighting_.sides[attacker].front()];
        const bool has_struck = fighting_.ground == Ground::border;
        const bool is_taken =
            winner == Winner::attacker && !(has_struck && garrison.can_fight(world_.scenario.rules));
        remember(garrison, host, is_taken ? first.to : first.from);
        if (!is_taken || fighting_.ground == Ground::lands) remember(host, garrison, first.to);
        if (is_taken)
            take(objective_of(world_.scenario, state_, player, first.to), player, garrison,
                 has_struck ? Stance::strike : Stance::stand);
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
            fighting_.fugitives.push_back({std::exchange(*army, {army->player, army->outside}), at,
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
        if (!territory.is_besieged()) call_in(at);
        territory.works[Work::stakes] = territory.works[Work::ditch] = {};
        const std::string_view type = is_relief ? "relieved" : "besieged";
        world_.note(is_whole ? "took" : type,
                    {{"player", player}, {"other", loser}, {"at", at}, {"stance", stance}});
        for (Army* army : host_of(state_, fighting_.sides[attacker]).armies)
            world_.station(std::exchange(*army, {army->player, army->outside}), state_.gate(at));
    }

    /// With no siege there is no outside.
    void call_in(int at) const {
        for (Army& army : std::exchange(state_.territories[at].armies, {})) {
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
        fighting_.fugitives.push_back({std::move(column.army), column.from, kNobody});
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
    Fighting& fighting_;
    std::vector<Column>& columns_;
};

}  // namespace

bool begin_attacks(const World& world) {
    world.lift_sieges();
    Fighting& fighting = world.state.fighting.emplace();
    Attacks attacks(world);
    world.each(Verb::attack, [&](int player, const Order& order) { attacks.set_out(player, order); });
    // Only now are guests sent home, so that a backstab can start from the land of its victim.
    world.settle();
    shuffle(fighting.columns, world.dice);
    // A relief arrives before the assault that it comes to stop.
    const auto is_no_assault = [](const Column& column) {
        return !column.for_keep || column.from != column.to;
    };
    if (world.scenario.mended) std::ranges::stable_partition(fighting.columns, is_no_assault);
    return attacks.go_on();
}

bool resume_attacks(const World& world, const BattleResult& result) {
    Attacks attacks(world);
    attacks.conclude(result);
    return attacks.go_on();
}

}  // namespace aleator::conquest
