// Carries out legal moves. This is the one place where a move meets the truth about the markers.
#include "core/dba/battle.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// The straight way that the middle of a front edge goes, in paces. The base has its final facing all the
/// way.
class Route {
  public:
    Route(const Pose& from, const Pose& to)
        : from_(from),
          to_(to),
          travel_(middle_of_edge(to.box, to.facing) - middle_of_edge(from.box, from.facing)),
          start_(shifted(to.box, Point{} - travel_)),
          length_(dba::length(travel_)) {}

    Route(const Pose& from, Direction heading, int paces)
        : from_(from),
          to_(shifted(from, heading, paces)),
          travel_(toward(heading, paces)),
          start_(from.box),
          length_(paces) {}

    int length() const { return length_; }
    Direction heading() const { return heading_of(travel_, to_.facing); }
    Box ground() const { return hull(start_, to_.box); }

    /// Before pace 0 it has not begun to turn.
    Pose at(int paces) const {
        if (paces < 0) return from_;
        if (paces >= length_) return to_;
        return shifted(to_, scaled(travel_, paces, length_) - travel_);
    }

    /// The last pace at which neither front corner has gone further than `move`.
    int within_move(int move) const {
        if (move < 0 || from_.facing == to_.facing) return std::min(move, length_);
        return furthest(length_,
                        [&](int paces) { return corner_travel(from_, at(paces), 0) <= squared(move); });
    }

    /// The first pace at which it is on `area`, which it was not on before.
    std::optional<int> entry(const Box& area) const {
        if (overlaps(from_.box, area)) return std::nullopt;

        int paces = 0;
        for (const Direction way : kDirections) {
            const int needed = gap(start_, area, way) + 1;
            const int run = along(travel_, way);
            if (needed > 0 && run > 0) paces = std::max(paces, (needed * length_ + run - 1) / run);
        }
        if (paces > length_ || !overlaps(at(paces).box, area)) return std::nullopt;
        return paces;
    }

    /// The last pace at which it is on `area` and has not gone beyond its far edge.
    int far_edge(const Box& area, int entry) const {
        const Direction way = heading();
        const int run = along(travel_, way);
        const int room = area[way] - start_[way];
        const int level =
            run == 0 || room < 0 ? entry : std::clamp(((room + 1) * length_ - 1) / run, entry, length_);
        return entry +
               furthest(level - entry, [&](int more) { return overlaps(at(entry + more).box, area); });
    }

  private:
    Pose from_;
    Pose to_;
    Point travel_;
    Box start_;
    int length_;
};

/// What one element met on its way.
struct Crossing {
    MarkerSet markers;
    int id;
    int die;  ///< 0 if none was rolled.
    bool real;
    bool known;
    PitResult result;
    Direction heading;
};

/// A move that may enter markers.
class PitWalk {
  public:
    PitWalk(Battle& battle, const MarkerSet& in_play)
        : battle_(battle),
          field_(battle.field),
          in_play_(in_play),
          real_(battle.state.real_pits[attacker] | battle.state.real_pits[defender]),
          hidden_(real_ - battle.field.revealed) {}

    /// Tests the element's way, and gives the pace at which it stops. `company` is moving with it.
    int walk(int id, const Route& path, const ElementSet& company) {
        const MarkerSet ahead = field_.board->markers_under(path.ground(), in_play_);
        if (ahead.empty()) return path.length();
        Crossing crossing{{}, id, 0, false, false, PitResult::none, path.heading()};
        int stop = path.length();
        if (const auto pit = first_pit(path, ahead & real_)) {
            stop = test(path, ahead, *pit, crossing);
            // Only the two ends of a move are sure to be free, so a stop between may have to shift toward
            // one.
            const int step = crossing.result == PitResult::recoiled ? -1 : 1;
            while (stop >= 0 && stop < path.length() && !field_.is_free(path.at(stop).box, company))
                stop += step;
            if (crossing.result != PitResult::none && crossing.result != PitResult::slowed) stopped_.add(id);
        }
        crossing.markers |= entered(path, ahead - crossing.markers, stop);
        if (crossing.markers.any()) crossings_.push_back(crossing);
        return stop;
    }

    /// Those that a pit has unhorsed or turned back.
    const ElementSet& stopped() const { return stopped_; }

    /// Reveals the markers and applies what they did, once the whole move is made.
    void conclude() {
        for (const Crossing& crossing : crossings_) {
            field_.revealed |= crossing.markers;
            field_.revealed_real |= crossing.markers & real_;
            ++battle_.result.pits.results[ordinal(crossing.result)];
            battle_.record([&] {
                const bool known = crossing.real ? crossing.known : (crossing.markers - seen_).empty();
                const auto die = crossing.die == 0 ? std::nullopt : std::optional(crossing.die);
                return PitEvent{crossing.id,    list_of(crossing.markers), crossing.real, known, die,
                                crossing.result};
            });
        }
        for (const Crossing& crossing : crossings_) {
            if (crossing.result == PitResult::dismounted) {
                field_.unhorsed.add(crossing.id);
                battle_.state.unhorsed_until[crossing.id] =
                    field_.bound + std::max(2 * field_.rules().pit_delay, 1);
            } else if (crossing.result == PitResult::recoiled) {
                fall_back(battle_, crossing.id, opposite(crossing.heading), field_.rules().pits.recoil);
            }
        }
    }

  private:
    struct Pit {
        int marker;
        int entry;
    };

    const Box& marker_box(int marker) const { return field_.board->markers[marker]; }

    std::optional<Pit> first_pit(const Route& path, const MarkerSet& pits) const {
        std::optional<Pit> first;
        for (const int marker : pits) {
            const std::optional<int> entry = path.entry(marker_box(marker));
            if (entry && (!first || *entry < first->entry)) first = Pit{marker, *entry};
        }
        return first;
    }

    MarkerSet entered(const Route& path, const MarkerSet& markers, int paces) const {
        return markers.where(
            [&](int marker) { return path.entry(marker_box(marker)).value_or(paces + 1) <= paces; });
    }

    /// Rolls for the pit, and gives the pace at which the element stops.
    int test(const Route& path, const MarkerSet& ahead, const Pit& pit, Crossing& crossing) const {
        const PitRules& rules = field_.rules().pits;
        const int far_edge = path.far_edge(marker_box(pit.marker), pit.entry);
        const MarkerSet others = ahead - MarkerSet{pit.marker};
        crossing.markers = entered(path, others - real_, pit.entry) | entered(path, others & real_, far_edge);
        crossing.markers.add(pit.marker);
        crossing.real = true;
        crossing.known = (crossing.markers & hidden_).empty();
        crossing.result = rules.foot;
        if (field_.troop(crossing.id).mounted) {
            crossing.die = battle_.dice->d6();
            crossing.result = (crossing.known ? rules.known : rules.unknown)[crossing.die - 1];
        }
        switch (crossing.result) {
            case PitResult::slowed:
                return std::max(path.within_move(battle_.plan.pace - rules.slowing), pit.entry);
            case PitResult::dismounted:
                return far_edge;
            case PitResult::recoiled:
                return pit.entry - 1;
            case PitResult::none:
                break;
        }
        return path.length();
    }

    Battle& battle_;
    Battlefield& field_;
    MarkerSet in_play_;
    MarkerSet real_;
    MarkerSet hidden_;  ///< Real and unrevealed when the move began, so that a group finds a pit together.
    MarkerSet seen_ = field_.revealed;
    ElementSet stopped_;
    SideList<Crossing> crossings_;
};

/// How far a member of `group` can go behind the `delayed`, which go only `distances` of the `whole` move.
int room_to_follow(const Battlefield& field, int id, const ElementSet& delayed,
                   const ByElement<int>& distances, int whole, const ElementSet& group) {
    const auto& [box, facing] = field.pose(id);
    const Box lane = beyond(box, facing, whole);
    int room = whole;
    for (const int other : field.near(lane) & delayed) {
        if (overlaps(lane, field.box(other)))
            room = std::min(room, gap(box, field.box(other), facing) + distances[other]);
    }
    if (room == whole || field.board->skirmishers.empty()) return room;
    while (!field.is_free(shifted(box, facing, room), group)) --room;
    return room;
}

void walk_ahead(Battle& battle, const ElementSet& group, PitWalk& walk) {
    Battlefield& field = battle.field;
    const Plan& plan = battle.plan;
    const Direction facing = plan.group.facing;
    ByElement<int> distances;
    ElementSet delayed;
    for (const int id : sorted_by(group, [&](int i) { return -field.pose(i).front(); })) {
        const int room = room_to_follow(field, id, delayed, distances, plan.distance, group);
        distances[id] = std::max(walk.walk(id, {field.pose(id), facing, room}, group), 0);
        delayed.set(id, distances[id] < plan.distance);
    }
    for (ElementSet rest = group; rest.any();) {
        const int distance = distances[rest.first()];
        const ElementSet abreast = rest.where([&](int id) { return distances[id] == distance; });
        field.positions.translate(abreast, toward(facing, distance));
        rest -= abreast;
    }
    const ElementSet arrived = group - delayed - walk.stopped();
    const auto jostles = [&](int id) {
        return field.positions.any_in(shifted(field.box(id), plan.slide), group - arrived);
    };
    if (plan.slide != Point{} && arrived.any() && !arrived.any_of(jostles))
        field.positions.translate(arrived, plan.slide);
}

/// The markers that the move could enter. A group that turns or changes shape is never allowed to enter any.
MarkerSet markers_in_play(const Battle& battle, const Order& order) {
    const Board& board = *battle.field.board;
    const Plan& plan = battle.plan;
    if (order.manoeuvre == Manoeuvre::ahead) {
        return board.markers_under(extended(plan.group.bounds, plan.group.facing, plan.distance));
    }
    if (order.manoeuvre != Manoeuvre::single && order.manoeuvre != Manoeuvre::onto_flank) return {};
    const int id = order.elements.first();
    return board.markers_under(Route(battle.field.pose(id), plan.to[id]).ground());
}

void open_record(const Battle& battle, const Order& order) {
    battle.record([&] {
        MoveEvent move{battle.field.command, order.march,      battle.plan.cost, {},
                       order.manoeuvre,      battle.plan.moves};
        for (const int id : order.elements)
            move.elements.push_back({id, placement_of(battle.field.pose(id)), {}});
        return move;
    });
}

void close_record(const Battle& battle) {
    if (battle.log == nullptr) return;
    for (Step& step : std::get<MoveEvent>(battle.log->events.back().body).elements) {
        step.to = placement_of(battle.field.pose(step.id));
    }
}

void move_plainly(Battle& battle, const Order& order) {
    Positions& positions = battle.field.positions;
    const Plan& plan = battle.plan;
    if (order.manoeuvre == Manoeuvre::ahead) {
        positions.translate(order.elements, toward(plan.group.facing, plan.distance) + plan.slide);
    } else {
        for (const int id : order.elements) positions.place(id, plan.to[id]);
    }
    close_record(battle);
}

void move_over_markers(Battle& battle, const Order& order, const MarkerSet& markers) {
    PitWalk walk(battle, markers);
    if (order.manoeuvre == Manoeuvre::ahead) {
        walk_ahead(battle, order.elements, walk);
    } else {
        const int id = order.elements.first();
        const Route path(battle.field.pose(id), battle.plan.to[id]);
        battle.field.positions.place(id, path.at(walk.walk(id, path, order.elements)));
    }
    close_record(battle);
    walk.conclude();
}

void note_move(Battle& battle, const Order& order) {
    Battlefield& field = battle.field;
    const Plan& plan = battle.plan;
    if (order.march) {
        for (const int id : order.elements) {
            field.marches[id] += plan.moves;
            if (field.marches[id] >= field.rules().march.limit) field.halted.add(id);
        }
    } else {
        field.halted |= order.elements;
        for (const int id : order.elements & field.positions.engaged()) {
            field.charged.set(id, field.positions.fights_to_front(id));
        }
    }
    if (!field.board->armies[battle.state.moving_side()].escape) return;
    for (const int id : order.elements) {
        if (!contains(field.board->table, field.box(id))) escape(battle, id);
    }
}

}  // namespace

/// Each marker in turn is real with the chance (pits left) / (markers left), which makes all deals alike.
MarkerSet deal_among(const MarkerSet& markers, int real, Dice& dice) {
    MarkerSet dealt;
    int left = markers.size();
    for (const int marker : markers) {
        if (real > 0 && (real >= left || dice.roll(left) <= real)) {
            dealt.add(marker);
            --real;
        }
        --left;
    }
    return dealt;
}

Fault execute(Battle& battle, const Order& order) {
    Battlefield& field = battle.field;
    if (battle.state.over) return Fault::battle_over;
    if (const Fault fault = plan_move(field, order, battle.plan); fault != Fault::none) return fault;

    field.pips -= battle.plan.cost;
    field.moved |= order.elements;
    open_record(battle, order);
    if (const MarkerSet markers = markers_in_play(battle, order); markers.any()) {
        move_over_markers(battle, order, markers);
    } else {
        move_plainly(battle, order);
    }
    note_move(battle, order);
    return Fault::none;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
