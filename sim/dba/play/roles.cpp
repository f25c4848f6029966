// What each command should be doing. Every rollout tries a role for every command at once, so a large army
// needs no more rollouts than a small one. After each round, each command drops the worse half of its roles.
#include "core/dba/players/script.hpp"
#include "sim/dba/play/search.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

constexpr int kHorizon = 120;
constexpr double kSteadfastness = 0.05;
// Rollouts are played by doctrines, which make less of an open flank or a strong position than he will.
constexpr double kFlankBonus = 0.5;
constexpr double kPositionBonus = 0.7;

struct Rated {
    Role role;
    double bonus = 0;
    double total = 0;
    int samples = 0;
    bool has_hope = false;  ///< A role that has never won gets no bonus.

    double rating() const { return (has_hope ? bonus : 0) + total / std::max(samples, 1); }
};

/// Whether most of these stand on the objective, on a hill or behind their own pits.
bool is_well_posted(const State& state, const ElementSet& members, Side side) {
    const Battlefield& field = state.field;
    const Board& board = *field.board;
    const auto is_posted = [&](int id) {
        const Point place = middle(field.box(id));
        const Box ahead = beyond(field.box(id), field.pose(id).facing, 3 * kBaseWidth);
        return (board.objective && contains(*board.objective, place)) || board.ground.is_hill(place) ||
               board.markers_under(ahead, state.real_pits[side]).any();
    };
    return 2 * members.where(is_posted).size() > members.size();
}

/// A command goes round only on its own side of the army, and only if it need not file into bad going.
bool may_go_round(const Battlefield& field, const ElementSet& members, const Host& army, Direction wing) {
    const Box own = field.positions.bounds(members);
    const Box all = field.positions.bounds(field.standing(army.members));
    const Box way = extended(own, wing, all[wing] - own[wing] + Doctrine{}.berth);
    return along(middle(own) - middle(all), wing) > -2 * kBaseWidth && !field.ground().bad_going_near(way);
}

std::vector<Rated> roles_open_to(const Imagination& mind, int command) {
    using enum Role;
    const State& state = mind.known();
    const Corps& corps = state.field.board->commands[command];
    const Host& army = state.field.board->armies[corps.side];
    const ElementSet members = state.field.standing(corps.members);
    const Role present = state.memories[command].role;
    if (members.empty()) return {{present}};
    const bool is_posted = is_well_posted(state, members, corps.side);
    const double weight = 1.0 * corps.size / army.size;
    const double flank_bonus = is_posted ? 0 : kFlankBonus * weight;
    std::vector<Rated> roles;
    for (const Role role : {advance, guard, left, right, crowd, charge, hold, withdraw}) {
        double bonus = role == present ? kSteadfastness : 0;
        if (role == left || role == right) {
            const Direction wing = role == left ? right_of(army.edge) : left_of(army.edge);
            if (role != present && !may_go_round(state.field, members, army, wing)) continue;
            bonus += flank_bonus;
        }
        if (is_posted && stands_fast(role) && mind.sees_enemy_coming()) bonus += kPositionBonus * weight;
        // Once leaving would draw, he marches round the enemy only if that is truly the better chance.
        if (may_escape(state) && !is_posted) bonus = 0;
        if (role != withdraw || army.escape) roles.push_back({role, bonus});
    }
    return roles;
}

/// In one sample each command tries each of its roles, beside a fresh mix of the others' roles.
void try_roles(Imagination& mind, std::vector<std::vector<Rated>>& open, int most, int sample) {
    std::vector<int> shifts(open.size());
    for (int& shift : shifts) shift = mind.pick(most);
    for (int turn = 0; turn < most; ++turn) {
        const auto tried = [&](std::size_t at) -> Rated& {
            return open[at][(turn + shifts[at]) % open[at].size()];
        };
        Battle& battle = mind.imagine(sample);
        State& state = battle.state;
        int command = state.field.board->armies[mind.side()].first_command;
        for (std::size_t at = 0; at < open.size(); ++at) give_role(state, command++, tried(at).role);
        const int moving = state.field.command;
        move_by_doctrine(battle, brief_for(state.memories[moving].role, state, moving), *battle.dice);
        const double worth = mind.play_on_for(kHorizon);
        for (std::size_t at = 0; at < open.size(); ++at) {
            tried(at).total += worth;
            tried(at).has_hope = tried(at).has_hope || worth > 0;
            ++tried(at).samples;
        }
    }
}

}  // namespace

std::vector<Role> choose_roles(Imagination& mind, int rollouts) {
    constexpr int kRounds = 3;
    const Host& army = mind.known().field.board->armies[mind.side()];
    std::vector<std::vector<Rated>> open;
    int most = 1;
    for (int command = army.first_command; command <= army.last_command; ++command)
        most = std::max(most, static_cast<int>(open.emplace_back(roles_open_to(mind, command)).size()));
    for (int sample = 0; most > 1;) {
        for (int spent = 0; spent <= rollouts / kRounds; spent += most) try_roles(mind, open, most, sample++);
        most = (most + 1) / 2;
        for (std::vector<Rated>& roles : open) {
            std::ranges::stable_sort(roles, std::greater{}, &Rated::rating);
            if (std::ssize(roles) > most) roles.erase(roles.begin() + most, roles.end());
        }
    }
    std::vector<Role> chosen;
    chosen.reserve(open.size());
    for (const std::vector<Rated>& roles : open) chosen.push_back(roles.front().role);
    return chosen;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
