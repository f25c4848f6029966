#include "core/campaigns/emperors/players/computer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/dba/lists.hpp"

namespace aleator::emperors {
namespace {

/// Roughly what each `Troop` adds to an army on the stand-in table.
constexpr Troops kWorth{42, 22, 33, 28, 11, 16, 10, 4, 11, 6, 35};
/// The difference in worth that moves the chance of victory by one percent.
constexpr int kWorthOfAPercent = 10;
/// The seasons that a usurper allows for running down an emperor who flees.
constexpr int kChase = 2;

/// Values are in hundredths of the throne.
struct Temper {
    int ambition;      ///< Percent: scales his chance of rebelling while there is time to wait.
    int aggression;    ///< Percent: scales the worth of a beaten enemy.
    int fear;          ///< Percent: scales the danger of standing within an enemy's reach.
    int love_of_rome;  ///< What an emperor would give to be one area nearer to it.
    int love_of_room;  ///< And to be one further from the nearest who could attack him.
};

constexpr Temper temper_of(Temperament temperament) {
    return temperament == Temperament::bold ? Temper{80, 110, 15, 12, 0} : Temper{50, 75, 70, 1, 6};
}

struct Stakes {
    int prize;
    int life;

    int at(int chance) const { return (chance * prize - (100 - chance) * life) / 100; }
};

Troops after_losing(int morale, Army army) {
    for (int point = 0; point < morale; ++point) {
        const Veterans brigade = pick_brigade(army.unlowered(), kDowngradeFirst);
        for (const Troop troop : kVeterans) army.lowered[troop] += brigade[troop];
    }
    return army.fielded();
}

/// Calls `visit(via, to)` for each legal move that does not end in a mutiny.
template <class Visit>
void for_each_move(const Map& map, const State& state, int seat, Visit visit) {
    const Player& player = state.players[seat];
    const auto offer = [&](int via, int to) {
        const bool is_open =
            move_cost(state.season(), via, to) < player.army.morale && !check_move(map, state, seat, via, to);
        if (is_open) visit(via, to);
        return is_open;
    };
    offer(kNowhere, kNowhere);
    for (const int first : map.by_either(player.area)) {
        if (!offer(kNowhere, first) || state.other_in(first, seat) != kNobody) continue;
        for (const int second : map.by_either(first)) offer(first, second);
    }
}

/// Keeps the best of the answers that it is shown, and draws lots between equals.
class Best {
  public:
    explicit Best(Dice& dice) : dice_(dice) {}

    void consider(int value, int via, int to) {
        if (value < value_) return;
        equals_ = value == value_ ? equals_ + 1 : 1;
        value_ = value;
        if (equals_ > 1 && dice_.roll(equals_) > 1) return;
        via_ = via;
        to_ = to;
    }

    Action answer() const { return {.to = to_, .via = via_}; }

  private:
    Dice& dice_;
    int value_ = std::numeric_limits<int>::min();
    int equals_ = 0;
    int via_ = kNowhere;
    int to_ = kNowhere;
};

/// One player's view of the map.
class Outlook {
  public:
    Outlook(const Setup& setup, const State& state, int seat, Temper temper)
        : setup_(setup),
          state_(state),
          seat_(seat),
          self_(state.players[seat]),
          temper_(temper),
          troops_{self_.army.fielded(), after_losing(1, self_.army)} {}

    /// Percent.
    int chance_to_rebel() const {
        const int distance = distance_to(state_.emperor, self_.area);
        if (distance > range()) return 0;
        if (turns_left() <= 3) return 100;
        // An early emperor must survive every later rebellion, so zeal grows as time runs out.
        const int zeal = 2 * chance(0, state_.emperor) - 8 * distance - 6 * turns_left();
        return std::clamp(zeal * temper_.ambition / 100, 5, 95);
    }

    /// Percent. He leans to the likelier winner, and to the party that could do him more harm.
    int chance_to_join() const {
        std::array<int, 2> weight{};
        for (int at = 0; const int other : state_.order) {
            const bool has_declared = at++ < state_.next;
            if (!has_declared && other != state_.emperor && other != state_.usurper) continue;
            const int distance = distance_to(other, self_.area);
            weight[state_.players[other].is_rebel ? 1 : 0] +=
                1 + (100 - chance(0, other)) * 12 / (1 + distance);
        }
        const int usurpers_chance = chance_against(state_.players[state_.usurper].army.fielded(),
                                                   state_.players[state_.emperor].army.fielded());
        return (100 * weight[1] / (weight[0] + weight[1]) + usurpers_chance) / 2;
    }

    int value_of_move(int via, int to) const {
        const int cost = move_cost(state_.season(), via, to);
        const int area = to == kNowhere ? self_.area : to;
        const int enemy = state_.other_in(area, seat_);
        const int prospect = enemy == kNobody ? -danger(area, cost) : stakes(enemy).at(chance(cost, enemy));
        // He stays put unless there is something to gain.
        return prospect + position(area) - cost * (price_of_morale() + price_of_haste()) -
               (to == kNowhere ? 0 : 1);
    }

    bool would_withdraw(int to) const {
        if (self_.army.morale == 1) return false;
        const int enemy = state_.opponent_of(seat_);
        const Stakes stake = stakes(enemy);
        const int escapes = 7 - setup_.rules.withdraw_on;
        const int fleeing = (escapes * -danger(to, 1) + (6 - escapes) * stake.at(chance(1, enemy))) / 6;
        return fleeing - price_of_morale() > stake.at(chance(0, enemy));
    }

    int best_refuge() const {
        int best = kNowhere;
        const auto value = [&](int area) { return position(area) - danger(area, 0); };
        for (const int area : refuges(setup_.map, state_, seat_)) {
            if (best == kNowhere || value(area) > value(best)) best = area;
        }
        return best;
    }

  private:
    int turns_left() const { return setup_.rules.turns - state_.turn + 1; }
    int distance_to(int other, int area) const {
        return setup_.map.distance(area, state_.players[other].area);
    }
    int chance(int morale_lost, int enemy) const {
        return chance_against(troops_[morale_lost], state_.players[enemy].army.fielded());
    }
    int price_of_morale() const { return turns_left() == 1 ? 0 : 6 + 24 / self_.army.morale; }

    /// Morale buys a season, which is worth nothing to a usurper who will arrive in time without it.
    int price_of_haste() const {
        if (seat_ == state_.emperor) return 0;
        return seat_ == state_.usurper && !is_late() && turns_left() > 1 ? 50 : 10;
    }

    /// For the usurper: free moves alone would leave him no time for a chase and a second try.
    bool is_late() const { return distance_to(state_.emperor, self_.area) + kChase >= free_moves(); }

    /// The seasons left in which a move is free.
    int free_moves() const {
        int moves = 0;
        for (int turn = state_.turn; turn <= setup_.rules.turns; ++turn)
            moves += season_of(turn) == Season::winter ? 0 : 1;
        return moves;
    }

    /// The most areas that he can cross before the game ends.
    int range() const { return free_moves() + std::min(turns_left(), self_.army.morale - 1); }

    Stakes stakes(int enemy) const {
        const auto scaled = [&](int prize) { return prize * temper_.aggression / 100; };
        if (seat_ == state_.emperor)
            return {turns_left() == 1 ? 0 : scaled(enemy == state_.usurper ? 50 : 25), 100};
        // A usurper who has not won by the end has nothing.
        if (seat_ == state_.usurper)
            return {scaled(enemy == state_.emperor ? 100 : 15), std::min(50, 12 * (turns_left() - 1))};
        // Either leader's death lets a follower bid for the throne himself.
        return {scaled(enemy == state_.emperor || enemy == state_.usurper ? 55 : 35), 45};
    }

    int position(int area) const {
        if (seat_ == state_.emperor) {
            return temper_.love_of_room * room(area) -
                   temper_.love_of_rome * setup_.map.distance(area, setup_.rome);
        }
        const bool hunts_usurper = !self_.is_rebel && state_.usurper != kNobody;
        const int quarry = hunts_usurper ? state_.usurper : state_.emperor;
        if (quarry == kNobody || !state_.is_commander(quarry)) return 0;
        const int distance = distance_to(quarry, area);
        if (seat_ != state_.usurper) return -8 * distance;
        return -(is_late() ? 35 : 15) * distance;
    }

    /// In peace, an emperor fears everyone.
    bool is_hostile(int other) const {
        if (other == seat_ || !state_.is_commander(other)) return false;
        return state_.are_enemies(seat_, other) || (seat_ == state_.emperor && state_.usurper == kNobody);
    }

    /// How far off the nearest enemy is, up to two seasons' forced marches.
    int room(int area) const {
        int nearest = 4;
        for (int other = 0; other < state_.seats(); ++other) {
            if (is_hostile(other)) nearest = std::min(nearest, distance_to(other, area));
        }
        return nearest;
    }

    /// What he stands to lose to the worst enemy who can reach him before he next moves.
    int danger(int area, int morale_lost) const {
        int worst = 0;
        for (int enemy = 0; enemy < state_.seats(); ++enemy) {
            const Player& other = state_.players[enemy];
            const int turn = other.has_moved ? state_.turn + 1 : state_.turn;
            if (!is_hostile(enemy) || turn > setup_.rules.turns) continue;
            const bool is_winter = season_of(turn) == Season::winter;
            const int distance = distance_to(enemy, area);
            const int cost = is_winter || distance > 1 ? 1 : 0;
            const bool reaches = is_winter ? setup_.map.by_land(other.area).has(area) : distance <= 2;
            if (!reaches || cost >= other.army.morale) continue;
            const int odds = chance_against(troops_[morale_lost], after_losing(cost, other.army));
            worst = std::max(worst, -stakes(enemy).at(odds));
        }
        return worst * temper_.fear / 100;
    }

    const Setup& setup_;
    const State& state_;
    int seat_;
    const Player& self_;
    Temper temper_;
    /// His army now, and one point of morale lower.
    std::array<Troops, 2> troops_;
};

Action reinforcements(const Setup& setup, const State& state) {
    Action action;
    Troops army = state.players[state.emperor].army.fielded();
    for (const Raid& raid : state.raids) {
        if (can_be_reinforced(state, raid.general))
            action.sent[raid.general] = detach(setup, army, setup.rules.reinforcement_points);
    }
    return action;
}

/// Militia keep their own list if an emperor may field it, and otherwise take his with its blades downgraded.
Troops usual_throne_list(const Setup& setup, int seat, const Troops& own) {
    const Station station = throne_station(setup, seat);
    Troops list = setup.throne_list;
    if (station == Station::emperor) return list;
    if (!check_list(setup, station, own)) return own;
    const int lacking = std::max(0, kLegion - list[ax_s] - list[cv_o]);
    list[bd_i] += std::exchange(list[bd_o], 0) - lacking;
    list[ax_s] += lacking;
    return list;
}

int any_deputy(const State& state, Dice& dice) {
    Best best(dice);
    for (int seat = 0; seat < state.seats(); ++seat) {
        if (!check_deputy(state, seat)) best.consider(0, kNowhere, seat);
    }
    return best.answer().to;
}

/// Any legal choice but suicide.
Action at_random(const Setup& setup, const State& state, Question question, Dice& dice) {
    Best best(dice);
    switch (question.ask) {
        case Ask::move:
            for_each_move(setup.map, state, question.seat,
                          [&](int via, int to) { best.consider(0, via, to); });
            return best.answer();
        case Ask::withdrawal:
            if (state.players[question.seat].army.morale == 1 || dice.roll(2) == 1) return {};
            [[fallthrough]];
        case Ask::retreat:
            for (const int area : refuges(setup.map, state, question.seat)) best.consider(0, kNowhere, area);
            return best.answer();
        case Ask::reinforcements:
            return dice.roll(2) == 1 ? Action{} : reinforcements(setup, state);
        default:
            return {.rebels = dice.roll(2) == 1};
    }
}

Action with_thought(const Setup& setup, const State& state, Question question, Dice& dice) {
    const Outlook outlook(setup, state, question.seat,
                          temper_of(setup.characters[question.seat].temperament));
    switch (question.ask) {
        case Ask::rebellion:
            return {.rebels = dice.roll(100) <= outlook.chance_to_rebel()};
        case Ask::allegiance:
            return {.rebels = dice.roll(100) <= outlook.chance_to_join()};
        case Ask::move: {
            Best best(dice);
            for_each_move(setup.map, state, question.seat,
                          [&](int via, int to) { best.consider(outlook.value_of_move(via, to), via, to); });
            return best.answer();
        }
        case Ask::withdrawal: {
            const int refuge = outlook.best_refuge();
            return {.to = refuge != kNowhere && outlook.would_withdraw(refuge) ? refuge : kNowhere};
        }
        case Ask::retreat:
            return {.to = outlook.best_refuge()};
        default:
            // Troops at the frontier cost the emperor nothing unless he has a battle to fight.
            return state.opponent_of(question.seat) == kNobody ? reinforcements(setup, state) : Action{};
    }
}

}  // namespace

Action usual_action(const Setup& setup, const State& state, Question question) {
    const Army& army = state.players[question.seat].army;
    switch (question.ask) {
        case Ask::downgrade:
            return {.brigade = pick_brigade(army.unlowered(), kDowngradeFirst)};
        case Ask::restoration:
            return {.brigade = pick_brigade(army.lowered, kRestoreFirst)};
        case Ask::list:
            return {.list = usual_throne_list(setup, question.seat, army.list), .is_kept = true};
        case Ask::deputy:
            return {.deputy = state.emperor};
        case Ask::retreat:
            return {.to = Outlook(setup, state, question.seat, temper_of(Temperament::wary)).best_refuge()};
        default:
            return {};
    }
}

std::vector<Action> choices(const Setup& setup, const State& state, Question question) {
    std::vector<Action> all;
    switch (question.ask) {
        case Ask::rebellion:
        case Ask::allegiance:
            return {{}, {.rebels = true}};
        case Ask::move:
            for_each_move(setup.map, state, question.seat, [&](int via, int to) {
                const bool is_roundabout =
                    via != kNowhere && setup.map.distance(state.players[question.seat].area, to) < 2;
                if (!is_roundabout) all.push_back({.to = to, .via = via});
            });
            break;
        case Ask::withdrawal:
            all.emplace_back();
            if (state.players[question.seat].army.morale == 1) break;
            [[fallthrough]];
        case Ask::retreat:
            for (const int area : refuges(setup.map, state, question.seat)) all.push_back({.to = area});
            break;
        case Ask::reinforcements:
            return {{}, reinforcements(setup, state)};
        default:
            break;
    }
    return all;
}

Action decide(const Setup& setup, const State& state, Question question, Dice& dice) {
    const Ask ask = question.ask;
    if (ask == Ask::downgrade || ask == Ask::restoration || ask == Ask::list)
        return usual_action(setup, state, question);
    if (ask == Ask::deputy) return {.deputy = any_deputy(state, dice)};
    const bool is_random = setup.characters[question.seat].temperament == Temperament::random;
    return (is_random ? at_random : with_thought)(setup, state, question, dice);
}

void FourEmperors::script(State& state, const Context<Scratch, Log>& context) const {
    const auto fight = [&]() -> BattleResult {
        if (rules.battles == Battles::coin) return toss(*this, context.dice);
        const dba::Result& result =
            dba::fight_lists(armies_of(*this, state), table, context.scratch, context.dice, context.cancel);
        return {result.broken, result.score[attacker]};
    };
    const Question question = pending(state);
    const bool is_fought = question.ask == Ask::battle || question.ask == Ask::raid;
    apply(state, is_fought ? Action{.result = fight()} : decide(*this, state, question, context.players_dice),
          context.dice, context.log);
}

Troops detach(const Setup& setup, Troops& army, int points) {
    Troops sent{};
    for (const Troop troop : {bd_i, bd_o, ax_s, cv_o, cv_i, ax_o, lh_o, bw_o, bw_i, ps_o, art_o}) {
        const int spare = std::max(0, std::min(army[troop], total(army) - kLegion));
        sent[troop] = std::min(spare, (points - setup.points_of(sent)) / std::max(1, setup.prices[troop]));
        army[troop] -= sent[troop];
    }
    return sent;
}

int chance_against(const Troops& own, const Troops& other) {
    int lead = 0;
    for (int troop = 0; troop < kTroops; ++troop) lead += kWorth[troop] * (own[troop] - other[troop]);
    return std::clamp(50 + lead / kWorthOfAPercent, 5, 95);
}

}  // namespace aleator::emperors
