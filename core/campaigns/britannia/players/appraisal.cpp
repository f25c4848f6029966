#include "core/campaigns/britannia/players/appraisal.hpp"

#include <algorithm>

#include "core/campaigns/britannia/scoring.hpp"

namespace aleator::britannia {
namespace {

float real(int count) { return static_cast<float>(count); }

/// Roughly where an enemy's stack can attack in his next turn.
Places striking_range(const Board& board, int enemy, const Entry& entry, int from) {
    const Setup& setup = board.setup;
    const Nation& nation = setup.nations[enemy];
    const Place& place = setup.places[from];
    const bool is_at_sea = place.ground == Ground::sea;
    const Places first = is_at_sea ? place.waters & nation.landings : setup.next_to(from);
    const Places clear = setup.areas & ~setup.difficult;
    Places range =
        first | place.wide_straits | setup.next_to_any(first & clear & (board.held(enemy) | board.empty()));
    if (entry.invasion || nation.roman)
        range |= setup.next_to_any(range & (entry.invasion ? setup.areas : clear));
    if (entry.boats) {
        for (const int sea : Each{place.waters & setup.seas})
            range |= setup.places[sea].waters & nation.landings;
    }
    return range & setup.areas;
}

int arriving(const Entry& entry, int place) {
    int pieces = 0;
    for (const Arrival& arrival : entry.arrivals)
        pieces += arrival.at == place ? arrival.armies + arrival.cavalry : 0;
    return pieces;
}

bool levies_next_turn(const Board& board, int nation) {
    return board.turn() < board.setup.turns && board.setup.entry(board.turn() + 1, nation).levy.areas != 0;
}

}  // namespace

float expected_score(const Board& board, const Prospects& prospects, int nation) {
    const Prospect& prospect = prospects.of(board.turn(), nation);
    float score = in_points(board.state.nations[nation].score);
    for (const int area : Each{board.held(nation)}) score += prospect.now[area] + prospect.later[area];
    if (nation > board.mover()) return score + prospect.promise;
    for (const int place : Each{board.manned(nation) & ~board.setup.areas})
        score += prospects.weights.promise * prospect.best * real(board.host(nation, place).size());
    return score + (board.turn() < board.setup.turns ? prospects.of(board.turn() + 1, nation).promise : 0);
}

Stakes::Stakes(const Board& board, const Prospects& prospects, Outlooks& outlooks, int nation)
    : board_(board),
      setup_(board.setup),
      prospects_(prospects),
      weights_(prospects.weights),
      nation_(nation),
      outlooks_(outlooks) {
    std::array<float, kMaxPlayers> scores{};
    float total = 0;
    for (int each = 0; each < setup_.nation_count(); ++each) {
        const float score = expected_score(board, prospects, each);
        scores[setup_.nations[each].player] += score;
        total += score;
    }
    const int us = setup_.nations[nation].player;
    const float usual = (total - scores[us]) / real(static_cast<int>(setup_.players.size()) - 1);
    // The forecast is trusted more as the game goes on.
    const float envy = weights_.envy * real(board.turn()) / real(setup_.turns);
    for (std::size_t player = 0; player < setup_.players.size(); ++player)
        rivalries_[player] = std::clamp(weights_.rivalry + envy * (scores[player] - usual), 0.0F, 1.0F);
    rivalries_[us] = -1;
}

float Stakes::army(int whose) const {
    const int armies = board_.total(whose).armies;
    const bool is_made_good =
        armies >= setup_.nations[whose].armies - 1 ||
        (board_.turn() < setup_.turns && armies <= setup_.entry(board_.turn() + 1, whose).minimum);
    return prospect(whose).army * (is_made_good ? weights_.spare_army : 1);
}

Places Stakes::title_lands(int whose) const {
    const Rules& rules = setup_.rules;
    const bool is_contender = has(rules.bretwalda.turns | rules.king.turns, board_.turn()) &&
                              board_.english_areas(whose) >= rules.king.areas;
    const bool is_pretender = has(rules.high_king.nations, whose) && board_.turn() < setup_.turns &&
                              rules.high_king.points_in(board_.turn() + 1) > 0;
    return (is_contender ? rules.england : 0) | (is_pretender ? rules.high_king.realm : 0);
}

void Stakes::add_unclaimed(int whose, int turn, Places where, ByPlace& points) const {
    const std::vector<CardLine>& card = setup_.nations[whose].card;
    for (std::size_t line = 0; line < card.size(); ++line) {
        if (card[line].deed != Deed::occupy || !has(card[line].turns, turn)) continue;
        for (const int at : Each{where & ~board_.state.nations[whose].claimed[line]})
            points[at] += in_points(card[line].areas[at]);
    }
}

Stakes::Prices Stakes::prices(int killer, int victim) const {
    const auto paid = [&](Quarry quarry) {
        return -rivalry(killer) * in_points(bounty(board_, killer, killer == board_.mover(), victim, quarry));
    };
    const float harm = rivalry(victim) * (rivalry(victim) > 0 ? weights_.bloodshed : 1);
    Prices found{paid(Quarry::army) + harm * army(victim), paid(Quarry::fort), 0};
    if (board_.state.nations[victim].leader == kNone) return found;
    found.leader =
        paid(Quarry::leader) + harm * weights_.leader * (levies_next_turn(board_, victim) ? 3.0F : 1.0F);
    for (int other = 0; other < setup_.nation_count(); ++other)
        found.leader -= rivalry(other) * in_points(blood_money(board_, other, killer, victim));
    return found;
}

Stakes::Result Stakes::battle(const Fight& fight, Side side, int enemy) const {
    if (!has(priced_, enemy)) prices_[enemy] = {prices(enemy, nation_), prices(nation_, enemy)};
    priced_ |= bit(enemy);
    const Outlook outlook = outlooks_.of(setup_.rules.battle, fight);
    float balance = 0;
    for (const Side each : kSides) {
        const Force& force = fight.forces[each];
        const Prices& price = prices_[enemy][each == side ? 0 : 1];
        balance +=
            price.army * (real(force.mobile()) - outlook.left[each]) +
            (1 - outlook.holds[each]) * ((force.fort ? price.fort : 0) + (force.leader ? price.leader : 0));
    }
    const float holds = outlook.holds[side];
    return {holds, holds > 0 ? outlook.left[side] / holds : 0, balance};
}

Appraisal::Appraisal(const Board& board, const Prospects& prospects, Outlooks& outlooks)
    : Stakes(board, prospects, outlooks, board.mover()), army_(army(nation_)) {
    add_unclaimed(nation_, board.turn(), setup_.areas, claims_);
    later_ = prospect(nation_).later;
    for (const int at : Each{title_lands(nation_)}) later_[at] += weights_.crown;
    for (int enemy = 0; enemy < setup_.nation_count(); ++enemy) feel_threats(enemy);
    feel_pulls();
    if (!board.moves_again())
        bodyguard_ = weights_.bodyguard * (levies_next_turn(board, nation_) ? 8.0F : 1.0F);
}

/// What each of these areas offers an enemy in his next turn.
ByPlace Appraisal::desires(int enemy, int turn, Places targets) const {
    const Prospect& his = prospects_.of(turn, enemy);
    const float spite = in_points(bounty(board_, enemy, true, nation_, Quarry::army));
    ByPlace desire{};
    for (const int at : Each{targets}) desire[at] = his.now[at] + his.later[at] + spite;
    add_unclaimed(enemy, turn, targets, desire);
    if (board_.moving_nation().roman) {
        const float fort = in_points(bounty(board_, enemy, true, nation_, Quarry::fort));
        for (const int at : Each{targets}) desire[at] += board_.state.areas[at].fort ? fort : 0;
    }
    return desire;
}

void Appraisal::feel_threats(int enemy) {
    const Nation& nation = setup_.nations[enemy];
    const int turn = board_.turn() + (enemy > nation_ ? 0 : 1);
    if (enemy == nation_ || turn > setup_.turns) return;
    const Entry& entry = setup_.entry(turn, enemy);
    const bool is_at_peace =
        board_.state.nations[enemy].subject || (nation.roman && board_.state.nations[nation_].subject);
    Places sources = board_.manned(enemy);
    for (const Arrival& arrival : entry.arrivals) sources |= arrival.at == kNone ? 0 : bit(arrival.at);
    if (entry.leaves || is_at_peace || sources == 0) return;

    std::array<Places, kMaxPlaces> ranges;
    Places targets = 0;
    for (const int from : Each{sources})
        targets |= ranges[from] = striking_range(board_, enemy, entry, from) & ~board_.held(enemy);
    const ByPlace desire = desires(enemy, turn, targets);
    ByPlace pressure{};
    for (const int from : Each{sources}) {
        float force = real(board_.host(enemy, from).size() + arriving(entry, from));
        if (setup_.is_area(from) && !nation.roman) force -= 1 - std::min(weights_.looseness, 1.0F);
        press(desire, ranges[from], force * (nation.roman ? weights_.elite : 1), pressure);
    }
    const float cost = rivalry(enemy);
    for (const int at : Each{targets}) {
        const float hope = desire[at] * pressure[at] / (1 + pressure[at]);
        if (cost < 0) {
            hindrance_[at] += weights_.courtesy * hope;
            continue;
        }
        blocking_[at] += weights_.guard * cost * hope;
        threat_[at] += pressure[at];
        if (enemy > nation_) soon_[at] += pressure[at];
    }
}

/// An enemy's spare armies are shared among his targets, by how much he wants each.
void Appraisal::press(const ByPlace& desire, Places targets, float force, ByPlace& pressure) const {
    float most = 0;
    float sum = 0;
    for (const int at : Each{targets}) {
        most = std::max(most, desire[at]);
        sum += desire[at];
    }
    const float share = force / (weights_.focus * most + weights_.spread * sum + weights_.sloth);
    for (const int at : Each{targets}) pressure[at] += share * desire[at];
}

void Appraisal::feel_pulls() {
    const int turn = board_.turn();
    const bool moves_again = board_.moves_again();
    if (!moves_again && (turn == setup_.turns || setup_.entry(turn + 1, nation_).leaves)) return;
    const int next = moves_again ? turn : turn + 1;
    const Prospect& ahead = prospects_.of(next, nation_);
    const bool is_roman = board_.moving_nation().roman;
    const float usual = moves_again ? weights_.invasion_pull : weights_.pull;
    const float strength = is_roman ? weights_.roman_pull : usual;
    ByPlace claims{};
    add_unclaimed(nation_, next, setup_.areas, claims);
    for (const int target :
         Each{setup_.areas & ~board_.held(nation_) & ~(is_roman ? board_.subjects() : 0)}) {
        const int holder = board_.state.areas[target].nation;
        if (holder != kNone && rivalry(holder) < 0) continue;
        const float worth = strength * (ahead.now[target] + ahead.later[target] + claims[target]);
        if (worth <= 0) continue;
        const ByPlace& near = prospects_.nearness(target);
        for (int at = 0; at < kMaxPlaces; ++at) pull_[at] = std::max(pull_[at], worth * near[at]);
    }
    const bool gathers = setup_.entry(next, nation_).invasion ||
                         (next < setup_.turns && setup_.entry(next + 1, nation_).invasion);
    waiting_ = ahead.best * (gathers ? weights_.gathering : weights_.waiting);
    if (is_roman) waiting_ = 0;
}

float Appraisal::standing(int place, float armies, float strength, bool led) const {
    if (!setup_.is_area(place)) return armies * waiting_;
    if (strength <= 0) return 0;
    if (has(setup_.difficult, place)) strength *= weights_.cover;
    const auto kept = [&](float threat) {
        return strength * strength /
               (strength * strength + threat * (weights_.fear + weights_.dread * threat));
    };
    const float lasts = kept(threat_[place]);
    return prospect(nation_).now[place] * kept(soon_[place]) + (later_[place] + blocking_[place]) * lasts -
           hindrance_[place] + armies * (pull_[place] - (1 - lasts) * weights_.exposure * army_) -
           (led ? (1 - lasts) * bodyguard_ : 0);
}

Worth Appraisal::work_out(int place, Host host, bool led) const {
    const float armies = real(host.size());
    if (!setup_.is_area(place)) return {standing(place, armies, 0), 0};
    const Holding& holding = board_.state.areas[place];
    const bool is_ours = holding.nation == nation_;
    const bool is_roman = board_.moving_nation().roman;
    const bool has_fort =
        is_ours ? holding.fort : is_roman && host.size() > 0 && !has(board_.state.fortified, place);
    if (host.size() == 0) return {standing(place, 0, has_fort ? 1 : 0), 0};

    const Force force = setup_.force_of(nation_, host, false, led);
    Result fought{1, armies, 0};
    float prize = claims_[place];
    if (!is_ours && holding.nation != kNone) {
        fought = battle({{force, board_.force(holding.nation, place)}, has(setup_.difficult, place)},
                        attacker, holding.nation);
        const float cost = rivalry(holding.nation);
        prize += cost * (cost > 0 ? weights_.denial : 1) * area(holding.nation, place);
    }
    const float each =
        (real(force.armies) + weights_.elite * real(force.elite)) / armies * (led ? weights_.cover : 1);
    const float stays =
        standing(place, fought.survivors, fought.survivors * each + (has_fort ? 1.0F : 0.0F), led);
    const float sails = fought.survivors * waiting_;
    const Raid raid =
        is_ours || has(board_.moving_nation().never_raids, place) ? Raid::no : board_.entry().raid;
    // Only raiders can go back, and on a raiding turn nearly all who can reach a new area are raiders.
    if (raid == Raid::must || (raid == Raid::may && sails > stays && board_.held(nation_) == 0))
        return {fought.balance + fought.holds * (prize + sails), 0};
    return {fought.balance + fought.holds * (prize + stays),
            fought.holds * (real(setup_.rules.armies_an_area) - fought.survivors)};
}

}  // namespace aleator::britannia
