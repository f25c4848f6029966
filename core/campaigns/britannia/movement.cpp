#include "core/campaigns/britannia/movement.hpp"

#include <algorithm>
#include <utility>

namespace aleator::britannia {
namespace {

Places boat_seas(const Board& board) {
    if (board.entry().boats) return board.setup.seas;
    return board.has_harbour() ? board.setup.rules.man.seas : 0;
}

/// Offers `take` each way to finish `route` at `to` in just so many steps, until it accepts one.
template <class Next, class Take>
// NOLINTNEXTLINE(misc-no-recursion)
bool walk(const Route& route, int to, int steps, const Next& next, const Take& take) {
    if (route.steps + 1 == steps) return has(next(route), to) && take(route.then(to));
    for (const int place : Each{next(route) & ~bit(to)}) {  // NOLINT(readability-use-anyofallof)
        if (walk(route.then(place), to, steps, next, take)) return true;
    }
    return false;
}

}  // namespace

Movement::Movement(Board& board)
    : board_(board),
      setup_(board.setup),
      nation_(board.moving_nation()),
      entry_(board.entry()),
      boat_seas_(boat_seas(board)),
      needs_boats_(has(setup_.rules.landing.nations, board.mover()) ? 0 : setup_.rules.landing.areas),
      subjects_(nation_.roman ? board.subjects() : 0),
      enemies_(setup_.areas & ~board.empty() & ~board.held(board.mover()) & ~subjects_),
      leader_from_(board.people().leader_at) {
    for (const int place : Each{board.manned(board.mover())})
        unmoved_[place] = board.host(board.mover(), place);
}

Gait Movement::gait(Host host, bool led) const {
    return {nation_.roman || led || host.armies == 0 ? setup_.rules.fast_move : setup_.rules.move, led};
}

/// Calls `bar(fault, place, barred)` for each rule that keeps the next step out of some places.
template <class Bar>
void Movement::bar_steps(const Route& route, Gait gait, Bar bar) const {
    const int here = route.to();
    const Place& place = setup_.places[here];
    bar(Fault::not_adjacent, here, ~place.neighbours());
    bar(Fault::goes_back, kNone, bit(route.from()) | route.through());
    if (board_.estates(board_.mover()) == 0) bar(Fault::refuge_closed, kNone, setup_.refuges);
    if (route.steps > 0) {
        bar(Fault::wide_strait, here, has(place.wide_straits, route.before()) ? kAll : place.wide_straits);
        if (place.ground == Ground::refuge) bar(Fault::refuge_ends, here, kAll);
        if (place.ground == Ground::difficult && !gait.led) bar(Fault::difficult, here, kAll);
        if (has(place.straits, route.before()) && !gait.led) bar(Fault::strait, here, kAll);
        if (((route.through() | bit(here)) & setup_.seas) != 0) bar(Fault::second_sea, kNone, setup_.seas);
    }
    bar(Fault::no_boats, kNone, setup_.seas & ~boat_seas_);
    if (route.steps >= gait.allowance) bar(Fault::too_far, here, kAll);
    if (place.ground == Ground::sea) {
        bar(Fault::no_landing, kNone, setup_.areas & ~nation_.landings);
        if (!has(boat_seas_, here)) bar(Fault::no_boats, here, needs_boats_);
    }
    if (board_.people().subject) bar(Fault::subject_attacks, kNone, enemies_);
}

template <class Bar>
void Movement::bar_ends(int from, Bar bar) const {
    bar(Fault::ends_at_sea, kNone, setup_.seas);
    bar(Fault::attacks_subject, kNone, subjects_);
    if (board_.state.half > 0) bar(Fault::outside_invasion, kNone, ~entry_.invasion_in);
    if (entry_.raid == Raid::must && has(setup_.seas, from))
        bar(Fault::never_raids, kNone, nation_.never_raids);
}

Places Movement::next_steps(const Route& route, Gait gait, Places open) const {
    if (route.steps > 0 && has(enemies_ & ~open, route.to())) return 0;
    Places barred = 0;
    bar_steps(route, gait, [&](Fault /*fault*/, int /*at*/, Places some) { barred |= some; });
    return ~barred;
}

Places Movement::ends(const Route& route, Gait gait, Places open) const {  // NOLINT(misc-no-recursion)
    const Places next = next_steps(route, gait, open);
    Places found = next;
    if (route.steps + 1 < gait.allowance) {
        for (const int place : Each{next}) found |= ends(route.then(place), gait, open);
    }
    if (route.steps == 0)
        bar_ends(route.from(), [&](Fault /*fault*/, int /*at*/, Places some) { found &= ~some; });
    return found;
}

Refusal Movement::check(const Route& route, Gait gait, bool raids) const {
    Refusal refusal;
    int next = kNone;
    const auto bar = [&](Fault fault, int at, Places barred) {
        if (!refusal && has(barred, next)) refusal = refuse(fault, at == kNone ? next : at, gait.allowance);
    };
    for (Route so_far{{route.from()}}; so_far.steps < route.steps; so_far = so_far.then(next)) {
        next = route.places[so_far.steps + 1];
        bar_steps(so_far, gait, bar);
    }
    bar_ends(route.from(), bar);
    if (raids) {
        bar(Fault::never_raids, kNone, nation_.never_raids);
        if (!board_.may_raid(route)) bar(Fault::no_raiders, route.from(), kAll);
    }
    return refusal;
}

std::optional<Route> Movement::route(int from, int to, Gait gait, Places open, Places via, bool raids) const {
    std::optional<Route> found;
    const auto next = [&](const Route& so_far) { return next_steps(so_far, gait, open); };
    const auto take = [&](const Route& whole) {
        if ((via & ~whole.through()) == 0 && !check(whole, gait, raids)) found = whole;
        return found.has_value();
    };
    for (int steps = 1; steps <= gait.allowance && !found; ++steps)
        walk(Route{{from}}, to, steps, next, take);
    return found;
}

Refusal Movement::obstacle(int from, int to, Gait gait, Places via, bool raids) const {
    if (from == to) return refuse(Fault::goes_back, to);
    if (has(setup_.refuges & ~board_.estates(board_.mover()), to)) return refuse(Fault::refuge_closed, to);
    Refusal likeliest = refuse(Fault::too_far, to, gait.allowance);
    int least = kMaxPlaces;
    const auto next = [&](const Route& so_far) {
        return setup_.places[so_far.to()].neighbours() & ~so_far.through() & ~bit(from);
    };
    const auto take = [&](const Route& whole) {
        // A player with no Boats seldom means to sail, and nobody means to go through a refuge.
        const Places unlikely = whole.through() & ((setup_.seas & ~boat_seas_) | setup_.refuges);
        const int oddness = 2 * whole.steps + 3 * size_of(unlikely);
        if ((via & ~whole.through()) == 0 && oddness < least) {
            least = oddness;
            likeliest = check(whole, gait, raids);
        }
        return false;
    };
    for (int steps = 1; steps <= std::min(gait.allowance + 1, kMaxSteps); ++steps)
        walk(Route{{from}}, to, steps, next, take);
    return likeliest;
}

int Movement::toll(int area) const {
    return setup_.rules.overrun * board_.force(board_.state.areas[area].nation, area).size();
}

Refusal Movement::move(const Band& band) {
    const int from = band.route.from();
    Host& left = unmoved_[from];
    if (band.host.size() == 0 || !left.covers(band.host))
        return refuse(Fault::too_few, from, band.host.cavalry > left.cavalry ? left.cavalry : left.armies);
    if (band.led && leader_from_ != from) return refuse(Fault::leader_elsewhere, leader_from_);
    if (const Refusal refusal = check(band.route, gait(band.host, band.led), band.raids)) return refusal;

    left -= band.host;
    // The leader is set aside, since others may yet join him where these armies leave him.
    People& people = board_.people();
    const int leader_at = std::exchange(people.leader_at, kNone);
    board_.shift(board_.mover(), from, band.route.to(), band.host, false);
    people.leader_at = band.led ? band.route.to() : leader_at;
    if (band.led) leader_from_ = kNone;
    bands_.push_back(band);

    const auto via = [&](int step) { return step < band.route.steps ? band.route.places[step] : kNone; };
    note(board_.chronicle, "moved",
         {{"nation", board_.mover()},
          {"from", from},
          {"to", band.route.to()},
          {"via1", via(1)},
          {"via2", via(2)},
          {"via3", via(3)},
          {"armies", band.host.armies},
          {"cavalry", band.host.cavalry},
          {"leader", band.led ? people.leader : kNone}});
    return {};
}

std::vector<Refusal> Movement::review() const {
    const int mover = board_.mover();
    std::vector<Refusal> refusals;
    Places passed = 0;
    for (const Band& band : bands_) passed |= band.route.through();
    for (const int area : Each{passed & enemies_}) {
        if (board_.host(mover, area).size() < toll(area))
            refusals.push_back(refuse(Fault::overrun, area, toll(area)));
    }
    const Places large = board_.large_stacks(mover);
    for (const int area : Each{large}) {
        if (board_.room(mover, area) >= 0) continue;
        refusals.push_back(refuse(Fault::overstacked, area, setup_.stack_limit(mover, area, large),
                                  large & setup_.island_of(area) & ~bit(area)));
    }
    if (leader_from_ != kNone && !has(board_.manned(mover), leader_from_))
        refusals.push_back(refuse(Fault::leader_alone, leader_from_));
    return refusals;
}

}  // namespace aleator::britannia
