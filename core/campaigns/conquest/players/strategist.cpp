// The computer players of sense. Each keeps one main army marching on a capital, while smaller ones take what
// is near.
#include <cmath>
#include <functional>

#include "core/ars/attack.hpp"
#include "core/campaigns/conquest/players/sight.hpp"

namespace aleator::conquest {
namespace {

constexpr int kFar = kMaxTerritories;

double killing_rate(const ars::Profile& striker, const ars::Profile& target) {
    return striker.a * ars::needs(striker, target).chance() / target.w;
}

class Strategist {
  public:
    Strategist(const Sight& sight, const Temper& temper, Dice& dice, Plan& plan)
        : sight_(sight), temper_(temper), plan_(plan), dice_(dice), spare_(sight.site_count()) {
        for (int at = 0; at < sight.site_count(); ++at) {
            if (const Army* army = sight.army_in(at); army != nullptr && army->men > 0) {
                spare_[at] = army->men;
                camps_.push_back(at);
            }
        }
        rank(camps_, [&](int at) { return spare_[at]; });
        main_ = rally_ = camps_.empty() ? sight.own().capital : camps_.front();
    }

    void decide() {
        guard_the_capital();
        choose_prize();
        attack();
        advance_main_army();
        if (temper_.fortifies >= 1) fortify();
        if (temper_.digs > 0) dig_in();
        if (temper_.hires > 0) hire();
        recruit();
        reinforce();
    }

  private:
    struct Foray {
        int from;
        int to;
        int men;
    };

    /// It sorts from the highest score. The dice break ties, so that the order of the map's list favours no
    /// seat.
    template <class Score>
    void rank(std::vector<int>& places, Score score) {
        std::vector<std::pair<std::int64_t, int>> scored;
        scored.reserve(places.size());
        for (const int at : places)
            scored.emplace_back(static_cast<std::int64_t>(score(at) * 4096.0) + dice_.roll(4095), at);
        std::ranges::sort(scored, std::greater{});
        std::ranges::transform(scored, places.begin(), &std::pair<std::int64_t, int>::second);
    }

    template <class Passable>
    std::vector<int> distances_from(int origin, Passable passable) const {
        std::vector<int> distance(sight_.site_count(), kFar);
        distance[origin] = 0;
        std::vector<int> queue;
        queue.reserve(distance.size());
        queue.push_back(origin);
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const int at = queue[next];
            sight_.for_each_neighbour(at, [&](int other, bool by_sea) {
                const int through = distance[at] + (by_sea ? 3 : 1);
                if (through >= distance[other]) return;
                distance[other] = through;
                if (passable(other)) queue.push_back(other);
            });
        }
        return distance;
    }

    bool is_target(int at) const {
        return !sight_.is_friend(sight_.owner(at)) || !sight_.is_friend(sight_.lands(at));
    }
    bool is_enemy(int player) const { return player != kNobody && !sight_.is_friend(player); }
    bool is_shut_in(int at) const { return sight_.is_besieged(at) && !sight_.army_in(at)->outside; }

    bool is_threatened(int at) const {
        bool found = is_enemy(sight_.lands(at));
        sight_.for_each_neighbour(
            at, [&](int other, bool by_sea) { found = found || (!by_sea && is_enemy(sight_.lands(other))); });
        return found;
    }

    /// The largest army that it has lately met beside this territory.
    int met_near(int at) const {
        int most = 0;
        for (const Sighting& seen : sight_.own().sightings) {
            if (seen.turn + 3 >= sight_.turn() && sight_.lands(seen.territory) == sight_.lands(at) &&
                std::ranges::count(sight_.borders(at), seen.territory) != 0)
                most = std::max(most, seen.men);
        }
        return most;
    }

    /// Enemy armies are secret, so it takes an enemy to keep as many men for each territory as it does
    /// itself.
    double guess_garrison(int at, const Objective& objective) const {
        const int holder = sight_.holder(objective);
        if (holder == kNobody && objective.ground == Ground::lands) return 0;
        const auto seen = std::ranges::find(sight_.own().sightings, at, &Sighting::territory);
        const bool is_seen = seen != sight_.own().sightings.end() && seen->turn >= sight_.taken_on(at);
        if (holder == kNobody) return is_seen ? seen->men : 50 * sight_.usual_defence(at);
        const Money wage = std::max<Money>(1, sight_.upkeep(100));
        const double payable =
            std::min<double>(sight_.realm().men,
                             100.0 * static_cast<double>(sight_.realm().income) / static_cast<double>(wage));
        const double all = payable * sight_.territories_of(holder) / sight_.realm().territories;
        const bool is_new = sight_.taken_on(at) + 1 == sight_.turn();
        double share = is_new ? temper_.in_new_land : temper_.for_each_defence * sight_.usual_defence(at);
        if (at == sight_.capital_of(holder)) share = temper_.in_capital;
        const double usual = share * std::min(all, 1.5 * payable);
        if (!is_seen)
            return is_new && temper_.trail > 0 ? std::max(usual, temper_.trail * met_near(at)) : usual;
        const int age = sight_.turn() - seen->turn;
        return (seen->men + usual * (age - 1)) / age;
    }

    /// It follows the square law, by which numbers count for more than skill.
    int men_needed(int at) const {
        const Objective objective = sight_.objective(at);
        const ars::Profile& own = sight_.race_of(sight_.player()).troops;
        const ars::Profile& theirs = sight_.race_of(sight_.holder(objective)).troops;
        const bool is_open = objective.ground == Ground::lands || objective.ground == Ground::siege_lines;
        const double defence =
            1 + (is_open ? sight_.rules().open_defence() : sight_.usual_defence(at)) / 10.0;
        const double even = guess_garrison(at, objective) *
                            std::sqrt(defence * killing_rate(theirs, own) / killing_rate(own, theirs));
        const bool is_neutral = sight_.holder(objective) == kNobody;
        const double enough = is_neutral ? even * temper_.neutral_margin : even * temper_.margin;
        return static_cast<int>(std::min<double>(enough, kMaxPlayerMen)) + sight_.rules().battle.group_size;
    }

    void guard_the_capital() {
        const int capital = sight_.own().capital;
        if (sight_.owner(capital) != sight_.player() || !is_threatened(capital)) return;
        const auto guard = static_cast<int>(sight_.realm().men * temper_.guard / 100);
        needs_guard_ = spare_[capital] < guard;
        if (guard > 0)
            plan_.add({.verb = Verb::stance,
                       .at = capital,
                       .stance = capital == main_ ? Stance::stand : Stance::shelter});
        spare_[capital] = std::max(0, spare_[capital] - guard);
    }

    /// A territory's kind hints at its income. Walls take a second attack, which a small realm cannot spare.
    double appeal(int at) const {
        const Objective objective = sight_.objective(at);
        const bool needs_siege = objective.ground == Ground::lands && sight_.owner(at) != sight_.player();
        const double siege_cost = temper_.walls * (plan_.attacks_left() > 1 ? 1 : 2);
        const int income =
            needs_siege ? static_cast<int>(sight_.usual_defence(at) / siege_cost) : sight_.usual_defence(at);
        return income + (temper_.spite > 0 ? malice(at, objective) : 0);
    }

    /// A script cares only for income. A better player also cares whom he hurts, and what he can keep.
    double malice(int at, const Objective& objective) const {
        double worth = 0;
        for (const int other : sight_.borders(at)) worth -= is_enemy(sight_.lands(other)) ? temper_.front : 0;
        const int holder = sight_.holder(objective);
        if (!is_enemy(holder)) return worth;
        return worth + temper_.spite + temper_.envy * sight_.territories_of(holder) / sight_.site_count() +
               temper_.prey * guess_garrison(at, objective) / (1 + sight_.realm().men);
    }

    /// The prize is its own capital if that is in danger, or a near and weak enemy's, or the best land near
    /// by.
    void choose_prize() {
        const std::vector<int> distance = distances_from(main_, [](int /*at*/) { return true; });
        for (int at = 0; at < sight_.site_count(); ++at) {
            if (is_enemy(sight_.lands(at))) nearest_enemy_ = std::min(nearest_enemy_, distance[at]);
        }
        std::vector<double> worth(sight_.site_count());
        for (int other = 0; other < sight_.seat_count(); ++other) {
            if (sight_.leads_team(other) && sight_.turn() >= temper_.first_war)
                worth[sight_.capital_of(other)] =
                    temper_.capital -
                    static_cast<int>(sight_.territories_of(other) * temper_.awe / sight_.site_count());
        }
        if (sight_.is_besieged(sight_.own().capital) || sight_.owner(sight_.own().capital) != sight_.player())
            worth[sight_.own().capital] = temper_.own_capital;
        std::vector<int> targets;
        targets.reserve(worth.size());
        for (int at = 0; at < sight_.site_count(); ++at) {
            if (is_target(at) && (worth[at] > 0 || distance[at] <= 8 || targets.empty()))
                targets.push_back(at);
        }
        rank(targets, [&](int at) { return worth[at] + appeal(at) - temper_.step * distance[at]; });
        to_prize_ =
            distances_from(targets.empty() ? main_ : targets.front(), [](int /*at*/) { return true; });
    }

    /// Its armies that can attack this territory, from the largest.
    std::vector<int> camps_near(int to) const {
        std::vector<int> near;
        if (spare_[to] >= sight_.rules().least_army()) near.push_back(to);
        sight_.for_each_neighbour(to, [&](int from, bool by_sea) {
            if (spare_[from] >= sight_.rules().least_army() && !is_shut_in(from) &&
                (!by_sea || sight_.rules().sea_fare <= plan_.gold()))
                near.push_back(from);
        });
        std::ranges::stable_sort(near, std::greater{}, [&](int from) { return spare_[from]; });
        return near;
    }

    bool is_on_main_road(int to) const {
        bool is_next = to == main_;
        sight_.for_each_neighbour(main_, [&](int other, bool /*by_sea*/) {
            is_next = is_next || (other == to && to_prize_[to] < to_prize_[main_]);
        });
        return is_next;
    }

    std::vector<int> targets_in_reach() {
        std::vector<int> targets;
        std::vector<bool> listed(sight_.site_count());
        targets.reserve(listed.size());
        const auto list = [&](int at, bool /*by_sea*/) {
            if (!listed[at] && is_target(at)) targets.push_back(at);
            listed[at] = true;
        };
        for (const int camp : camps_) {
            list(camp, false);
            sight_.for_each_neighbour(camp, list);
        }
        rank(targets, [&](int at) { return appeal(at) + (is_on_main_road(at) ? temper_.hunger : 0); });
        return targets;
    }

    void attack() {
        std::vector<Foray> forays;
        const std::vector<int> targets = targets_in_reach();
        for (const int to : targets) {
            const auto actions = static_cast<std::size_t>(
                std::max<std::ptrdiff_t>(0, plan_.attacks_left() - std::ssize(forays)));
            std::vector<int> near = camps_near(to);
            if (actions == 0 || near.empty()) continue;
            int needed = men_needed(to);
            if (actions > 1 && has_held_out(to) && pincer(to, near, needed, forays)) continue;
            // It sends the smallest that is enough, unless this is the main army's road.
            while (near.size() > 1 && spare_[near[1]] >= needed &&
                   (near.front() != main_ || !is_on_main_road(to)))
                near.erase(near.begin());
            near.resize(std::min({near.size(), actions, std::size_t{3}}));
            int strength = 0;
            for (const int from : near) strength += spare_[from];
            if (strength < needed) continue;
            for (const int from : near) {
                if (needed <= 0) break;
                const int men = std::min(std::max(needed, sight_.rules().least_army()), spare_[from]);
                forays.push_back({from, to, men});
                spare_[from] -= men;
                needed -= men;
            }
        }
        const std::size_t earnest = forays.size();
        if (temper_.probes >= 1) add_probes(targets, forays);
        for (std::size_t at = earnest; at < forays.size(); ++at)
            march(Verb::attack, forays[at].from, forays[at].to, forays[at].men, false);
        for (std::size_t at = 0; at < earnest; ++at) send(forays[at]);
    }

    void add_probes(const std::vector<int>& targets, std::vector<Foray>& forays) {
        const int men = sight_.rules().least_army();
        for (const int to : targets) {
            if (std::ssize(forays) >= plan_.attacks_left()) return;
            if (!is_enemy(sight_.lands(to)) || std::ranges::count(forays, to, &Foray::to) != 0) continue;
            const std::vector<int> near = camps_near(to);
            if (near.empty() || spare_[near.front()] < men) continue;
            forays.push_back({near.front(), to, men});
            spare_[near.front()] -= men;
        }
    }

    bool has_held_out(int at) const {
        const auto seen = std::ranges::find(sight_.own().sightings, at, &Sighting::territory);
        return seen != sight_.own().sightings.end() && seen->turn + 2 >= sight_.turn() &&
               sight_.taken_on(at) + 2 < sight_.turn();
    }

    /// An enemy can stall one attack for ever by meeting it on the border. So this attacks from two sides, or
    /// sends men round to do so next turn.
    bool pincer(int to, const std::vector<int>& near, int needed, std::vector<Foray>& forays) {
        if (near.size() > 1 && spare_[near[1]] >= needed) {
            for (const int from : {near[0], near[1]}) {
                forays.push_back({from, to, needed});
                spare_[from] -= needed;
            }
            return true;
        }
        const int from = near.front();
        std::vector<int> flanks;
        for (const int flank : sight_.borders(to)) {
            if (sight_.is_open(flank) && std::ranges::count(sight_.borders(from), flank) != 0)
                flanks.push_back(flank);
        }
        rank(flanks, [&](int flank) { return spare_[flank]; });
        const int men = spare_[from] / 2;
        if (men >= needed && !flanks.empty() && march(Verb::move, from, flanks.front(), men, false))
            spare_[from] -= men;
        return false;
    }

    /// An army's first foray takes the rest of it along, unless that would lead the main army astray.
    void send(const Foray& foray) {
        const bool takes_all =
            foray.from != main_ || is_on_main_road(foray.to) || to_prize_[foray.to] <= to_prize_[main_];
        const int rest = takes_all ? spare_[foray.from] : 0;
        if (rest > 0 && march(Verb::attack, foray.from, foray.to, foray.men + rest, true)) {
            spare_[foray.from] = 0;
        } else if (!march(Verb::attack, foray.from, foray.to, foray.men, takes_all && rest == 0)) {
            spare_[foray.from] += foray.men;
        }
    }

    bool march(Verb verb, int from, int to, int men, bool with_characters) {
        Order order{verb, from, to, men};
        for (const Character& character : sight_.army_in(from)->characters) {
            if (with_characters && plan_.is_idle(character.id)) order.characters.push_back(character.id);
        }
        if (plan_.add(std::move(order))) return false;
        if (from == main_ && with_characters && rally_ == main_) rally_ = to;
        return true;
    }

    /// Moves an army one step down these distances, with as many men as it can pay the fare for.
    void step(int from, const std::vector<int>& distance) {
        if (spare_[from] == 0 || is_shut_in(from)) return;
        std::vector<int> ways;
        sight_.for_each_neighbour(from, [&](int to, bool by_sea) {
            if (sight_.is_open(to) && distance[to] + (by_sea ? 2 : 0) < distance[from]) ways.push_back(to);
        });
        rank(ways, [&](int to) { return -distance[to]; });
        if (!ways.empty() && march(Verb::move, from, ways.front(), spare_[from], true)) spare_[from] = 0;
    }

    void advance_main_army() {
        if (rally_ == main_) step(main_, to_prize_);
        to_rally_ = distances_from(rally_, [&](int at) { return sight_.is_open(at); });
    }

    void fortify() {
        const int capital = sight_.own().capital;
        if (!is_threatened(capital)) return;
        for (const Work work : {Work::watchtower, Work::walls, Work::castle}) {
            const Defence built = sight_.work(capital, work);
            if ((built.built && built.damage == 0) || plan_.military_left() < 2) continue;
            plan_.add({.verb = built.built ? Verb::repair : Verb::build, .at = capital, .work = work});
            return;
        }
    }

    bool is_worth(Money cost, double percent, int men) const {
        return static_cast<double>(100 * cost) <
               percent * static_cast<double>(men * sight_.race_of(sight_.player()).price);
    }

    /// A ditch is of use only to men who stay where they are, beside an enemy.
    void dig_in() {
        for (const int camp : {main_, sight_.own().capital}) {
            const bool stays = camp != main_ || rally_ == main_;
            if (stays && plan_.military_left() > 1 && is_threatened(camp) &&
                !sight_.work(camp, Work::ditch).built &&
                is_worth(sight_.rules().works[Work::ditch].cost, temper_.digs, plan_.idle_men({camp})))
                plan_.add({.verb = Verb::build, .at = camp, .work = Work::ditch});
        }
    }

    /// A general joins after the attacks, so he is hired where the main army has moved, or stays.
    void hire() {
        const Army* army = sight_.army_in(main_);
        if (army != nullptr && plan_.military_left() > 1 &&
            std::ranges::none_of(army->characters, &Character::is_general) &&
            is_worth(sight_.rules().general_cost, temper_.hires, army->men))
            plan_.add({Verb::general, rally_});
    }

    /// It recruits as many as its income can pay, at the town nearest to the main army. It keeps the price of
    /// a new leader.
    void recruit() {
        if (nearest_enemy_ > temper_.alarm && plan_.attacks_left() == 0 && !needs_guard_) return;
        std::vector<int> towns;
        for (int at = 0; at < sight_.site_count(); ++at) {
            if (sight_.recruits_in(at)) towns.push_back(at);
        }
        if (towns.empty()) return;
        const int capital = sight_.own().capital;
        rank(towns, [&](int at) {
            return at == capital && needs_guard_ ? 1 : -to_rally_[at] - (sight_.is_besieged(at) ? 4 : 0);
        });

        const Money income = sight_.realm().income;
        const Money margin = income - sight_.upkeep(sight_.realm().men);
        const Money reserve =
            income > sight_.rules().leader_cost ? std::max<Money>(0, sight_.rules().leader_cost - margin) : 0;
        const Money purse = plan_.gold() - reserve;
        const Money price = sight_.race_of(sight_.player()).price;
        const auto turns = static_cast<Money>(temper_.turns_ahead);
        const Money lasting = 100 * (purse + turns * margin) / (100 + turns * sight_.rules().upkeep);
        const Money affordable = std::min(purse, lasting) / price;
        plan_.add({Verb::recruit, towns.front(), kNobody,
                   static_cast<int>(
                       std::clamp<Money>(affordable, 0, std::max(0, kMaxPlayerMen - sight_.realm().men)))});
    }

    void reinforce() {
        for (const int camp : camps_) {
            if (plan_.military_left() == 0) return;
            if (camp != main_) step(camp, to_rally_);
        }
    }

    const Sight& sight_;
    const Temper& temper_;
    Plan& plan_;
    Dice& dice_;
    std::vector<int> spare_;  ///< In each territory, this many of its men have no task yet.
    std::vector<int> camps_;  ///< It has men in these, and most in the first.
    int main_;
    int rally_;                 ///< The main army will be here after this turn.
    int nearest_enemy_ = kFar;  ///< It is measured from the main army.
    bool needs_guard_ = false;
    std::vector<int> to_prize_;
    std::vector<int> to_rally_;
};

}  // namespace

void play_with_sense(const Sight& sight, const Temper& temper, Dice& dice, Plan& plan) {
    Strategist(sight, temper, dice, plan).decide();
}

}  // namespace aleator::conquest
