#include "core/dba/ground.hpp"

#include <limits>
#include <utility>

namespace aleator::dba {
namespace {

constexpr std::size_t kMaxWaypoints = 96;
constexpr int kNoWay = std::numeric_limits<int>::max() / 4;
// A waypoint stands further from its corner than a route needs, so that rounding never closes a route.
constexpr int kWaypointOffset = kBaseWidth / 2 + 8;
constexpr int kRouteClearance = kBaseWidth / 2;
// An element may already stand, or have to end, closer to impassable ground than a route would take it.
constexpr int kEndClearance = 10;

int side_of(const Segment& line, Point point) {
    const Wide turn = cross(line.to - line.from, point - line.from);
    return static_cast<int>(turn > 0) - static_cast<int>(turn < 0);
}

/// Negative if the ends of `segment` are on opposite sides of `line`, and zero if one is on it.
int straddle(const Segment& segment, const Segment& line) {
    return side_of(line, segment.from) * side_of(line, segment.to);
}

bool cut(const Segment& a, const Segment& b) { return straddle(a, b) < 0 && straddle(b, a) < 0; }

bool meet(const Segment& a, const Segment& b) {
    return touches(hull(a), hull(b)) && straddle(a, b) <= 0 && straddle(b, a) <= 0;
}

/// Twice the half-width of `box` across `run`, times the length of `run`.
Wide breadth(const Box& box, Point run) {
    return Wide{std::abs(run.x)} * extent(box, Direction::north) +
           Wide{std::abs(run.y)} * extent(box, Direction::east);
}

/// Whether `edge` enters the ground that `box` covers as it moves. It does unless an axis separates them.
bool sweeps(const Box& box, Point offset, const Segment& edge) {
    if (!overlaps(hull(box, shifted(box, offset)), hull(edge))) return false;
    const Rect rect = rect_of(box);
    const Point twice_middle{rect.x0 + rect.x1, rect.y0 + rect.y1};
    const Point from = edge.from + edge.from - twice_middle;
    const Point to = edge.to + edge.to - twice_middle;
    const Point run = edge.to - edge.from;
    if (std::abs(cross(run, from - offset)) >= breadth(box, run) + std::abs(cross(run, offset))) return false;
    if (offset == Point{}) return true;
    const Wide half = breadth(box, offset);
    return std::min(cross(offset, from), cross(offset, to)) < half &&
           std::max(cross(offset, from), cross(offset, to)) > -half;
}

/// The squared distance from the crest, times the crest's squared length so that it is a whole number.
Wide from_crest(const Segment& crest, Point point) {
    const Point run = crest.to - crest.from;
    const Wide scale = std::max<Wide>(length_squared(run), 1);
    const Wide progress = dot(point - crest.from, run);
    if (progress <= 0) return length_squared(point - crest.from) * scale;
    if (progress >= scale) return length_squared(point - crest.to) * scale;
    const Wide aside = cross(run, point - crest.from);
    return aside * aside;
}

}  // namespace

Region::Region(const std::vector<Point>& polygon) : bounds_(box_of(polygon.front())) {
    polygon_.reserve(polygon.size());
    for (const Point point : polygon) {
        if (polygon_.empty() || point != polygon_.back()) polygon_.push_back(point);
    }
    if (polygon_.front() == polygon_.back()) polygon_.pop_back();
    rectangle_ = polygon_.size() == 4;
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        bounds_ = hull(bounds_, box_of(polygon_[i]));
        const Point run = edge(i).to - edge(i).from;
        if (run.x != 0 && run.y != 0) rectangle_ = false;
    }
}

/// Where `point` lies in the polygon enlarged by `scale`.
Region::Place Region::locate(Point point, int scale) const {
    bool inside = false;
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        const Segment line{scaled(edge(i).from, scale, 1), scaled(edge(i).to, scale, 1)};
        const int side = side_of(line, point);
        if (side == 0 && contains(hull(line), point)) return Place::boundary;
        const bool rising = line.to.y > point.y;
        if ((line.from.y > point.y) != rising && (side > 0) == rising) inside = !inside;
    }
    return inside ? Place::inside : Place::outside;
}

bool Region::meets(const Segment& segment) const {
    if (!touches(bounds_, hull(segment))) return false;
    if (rectangle_ && (segment.from.x == segment.to.x || segment.from.y == segment.to.y)) return true;
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        if (meet(edge(i), segment)) return true;
    }
    return holds(segment.from);
}

bool Region::crossed_by(const Segment& segment) const {
    if (rectangle_) return crosses(segment, bounds_);
    const auto inside_between = [&](Point a, Point b) { return locate(a + b, 2) == Place::inside; };
    // With no edge cut, it can pass in or out only at its own ends or at corners that lie on it.
    const auto on_segment = [&](Point point) { return meet(segment, {point, point}); };
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        if (cut(edge(i), segment)) return true;
        const Point start = polygon_[i];
        if (!on_segment(start)) continue;
        if (inside_between(start, segment.from) || inside_between(start, segment.to)) return true;
        const auto spans = [&](Point end) { return on_segment(end) && inside_between(start, end); };
        if (std::ranges::any_of(polygon_, spans)) return true;
    }
    return inside_between(segment.from, segment.to);
}

bool Region::swept_by(const Box& box, Point offset) const {
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        if (sweeps(box, offset, edge(i))) return true;
    }
    return holds(middle(box));
}

void Ground::lay(const std::vector<Terrain>& terrain, const Box& table) {
    regions_.clear();
    crests_.clear();
    waypoints_.clear();
    journeys_.clear();
    bad_going_ = screens_ = impassable_ = hills_ = {};
    for (int id = 0; const Terrain& feature : terrain) {
        regions_.emplace_back(feature.polygon);
        crests_.push_back(feature.crest.value_or(Segment{}));
        const TerrainKind kind = feature.kind;
        hills_.set(id, kind == TerrainKind::hill);
        screens_.set(id, kind == TerrainKind::wood || kind == TerrainKind::village);
        bad_going_.set(id, is_bad_going(kind));
        impassable_.set(id++, kind == TerrainKind::impassable);
    }
    index_.build(table, RegionSet::below(regions_.size()), [&](int id) { return regions_[id].bounds(); });
    screen_index_.build(table, screens_ | hills_,
                        [&](int id) { return hills_.has(id) ? hull(crests_[id]) : regions_[id].bounds(); });
    place_waypoints(table);
    join_waypoints();
}

std::optional<Box> Ground::bad_going_between(const Segment& path) const {
    for (const int id : index_.near(hull(path)) & bad_going_) {
        const Box bounds = regions_[id].bounds();
        if (!contains(bounds, path.from) && !contains(bounds, path.to) && regions_[id].meets(path))
            return bounds;
    }
    return std::nullopt;
}

bool Ground::blocks_sight(const Segment& line) const {
    return screen_index_.near(hull(line)).any_of([&](int id) {
        return hills_.has(id) ? cut(crests_[id], line) : regions_[id].crossed_by(line);
    });
}

std::array<bool, 2> Ground::uphill(const std::array<Point, 2>& points) const {
    std::array<bool, 2> higher{};
    for (const int hill : index_.near(hull(box_of(points[0]), box_of(points[1]))) & hills_) {
        const auto depth = [&](Point point) {
            return regions_[hill].holds(point) ? from_crest(crests_[hill], point)
                                               : std::numeric_limits<Wide>::max();
        };
        const std::array depths{depth(points[0]), depth(points[1])};
        if (depths[0] != depths[1]) higher[depths[0] < depths[1] ? 0 : 1] = true;
    }
    return higher;
}

bool Ground::hits_impassable(const Box& box, Point offset) const {
    return any_near(impassable_, hull(box, shifted(box, offset)),
                    [&](const Region& region) { return region.swept_by(box, offset); });
}

bool Ground::open_way(Point from, Point to, int clearance) const {
    return !impassable(grown(box_of(from), clearance), to - from);
}

void Ground::place_waypoints(const Box& table) {
    for (const int region : impassable_) {
        const std::vector<Point>& corners = regions_[region].corners();
        // Going round from the polygon's own first edge gives the same order however the table is turned.
        const Point run = corners[1] - corners[0];
        const Direction first = heading_of(run, Direction::north);
        for (const Point corner : corners) {
            for (std::size_t quarters = 0; quarters < 4; ++quarters) {
                const Direction way = turned(first, quarters);
                const Point outward = toward(way, kWaypointOffset) + toward(right_of(way), kWaypointOffset);
                const Box room = grown(box_of(corner + outward), kRouteClearance);
                if (contains(table, room) && !impassable(room) && waypoints_.size() < kMaxWaypoints) {
                    waypoints_.push_back(corner + outward);
                }
            }
        }
    }
}

void Ground::join_waypoints() {
    const std::size_t count = waypoints_.size();
    for (const Point from : waypoints_) {
        for (const Point to : waypoints_) {
            journeys_.push_back(open_way(from, to, kRouteClearance) ? length(to - from) : kNoWay);
        }
    }
    for (std::size_t via = 0; via < count; ++via) {
        for (std::size_t from = 0; from < count; ++from) {
            for (std::size_t to = 0; to < count; ++to) {
                int& journey = journeys_[from * count + to];
                journey = std::min(journey, journeys_[from * count + via] + journeys_[via * count + to]);
            }
        }
    }
}

std::optional<Point> Ground::next_waypoint(Point from, Point to) const {
    if (impassable_.empty()) return to;
    const auto clearance_at = [&](Point end) {
        return open_way(end, end, kRouteClearance) ? kRouteClearance : kEndClearance;
    };
    const int leaving = clearance_at(from);
    const int arriving = clearance_at(to);
    if (open_way(from, to, std::min(leaving, arriving))) return to;

    const std::size_t count = waypoints_.size();
    std::array<int, kMaxWaypoints> last_legs{};
    for (std::size_t last = 0; last < count; ++last) {
        last_legs[last] = open_way(waypoints_[last], to, arriving) ? length(to - waypoints_[last]) : kNoWay;
    }
    std::optional<Point> best;
    std::pair shortest{kNoWay, 0};
    for (std::size_t first = 0; first < count; ++first) {
        if (waypoints_[first] == from || !open_way(from, waypoints_[first], leaving)) continue;
        int onward = kNoWay;
        for (std::size_t last = 0; last < count; ++last) {
            onward = std::min(onward, journeys_[first * count + last] + last_legs[last]);
        }
        const std::pair journey{length(waypoints_[first] - from) + onward, onward};
        if (journey < shortest) {
            shortest = journey;
            best = waypoints_[first];
        }
    }
    return best;
}

}  // namespace aleator::dba
