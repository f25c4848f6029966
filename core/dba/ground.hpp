// What the terrain does to moving, seeing and fighting.
#pragma once

#include <optional>
#include <vector>

#include "core/dba/box_index.hpp"
#include "core/dba/id_set.hpp"

namespace aleator::dba {

/// One polygon of terrain.
class Region {
  public:
    explicit Region(const std::vector<Point>& polygon);

    const Box& bounds() const { return bounds_; }
    const std::vector<Point>& corners() const { return polygon_; }

    /// Its boundary counts as in it for these two,
    bool holds(Point point) const {
        return contains(bounds_, point) && (rectangle_ || locate(point, 1) != Place::outside);
    }
    bool meets(const Segment& segment) const;
    /// and not for these two.
    bool crossed_by(const Segment& segment) const;
    bool swept_by(const Box& box, Point offset) const;

  private:
    enum class Place : std::uint8_t { outside, boundary, inside };

    Place locate(Point point, int scale) const;
    Segment edge(std::size_t i) const { return {polygon_[i], polygon_[(i + 1) % polygon_.size()]}; }

    std::vector<Point> polygon_;
    Box bounds_;
    bool rectangle_ = false;
};

class Ground {
  public:
    /// Replaces all that was there.
    void lay(const std::vector<Terrain>& terrain, const Box& table);

    bool bad_going_at(Point point) const {
        return any_near(bad_going_, box_of(point), [&](const Region& region) { return region.holds(point); });
    }
    bool bad_going_along(const Segment& path) const {
        return any_near(bad_going_, hull(path), [&](const Region& region) { return region.meets(path); });
    }
    /// False only if there is certainly none in `area`.
    bool bad_going_near(Box area) const { return (index_.near(area) & bad_going_).any(); }
    /// The bounds of some bad going that lies wholly between the ends of `path`.
    std::optional<Box> bad_going_between(const Segment& path) const;
    /// False only if nothing in `area` can block sight.
    bool screen_near(Box area) const { return screen_index_.near(area).any(); }
    bool blocks_sight(const Segment& line) const;
    bool is_hill(Point point) const {
        return any_near(hills_, box_of(point), [&](const Region& region) { return region.holds(point); });
    }
    /// Whether each of two points is uphill of the other.
    std::array<bool, 2> uphill(const std::array<Point, 2>& points) const;

    bool has_impassable() const { return impassable_.any(); }
    /// Whether `box` meets impassable ground as it moves by `offset`.
    bool impassable(const Box& box, Point offset = {}) const {
        return !impassable_.empty() && hits_impassable(box, offset);
    }

    /// Where an element should head for next on the shortest way round impassable ground: `to` itself if the
    /// way is clear, and nothing if there is no way.
    std::optional<Point> next_waypoint(Point from, Point to) const;

  private:
    using RegionSet = IdSet<kMaxTerrain>;

    template <class Predicate>
    bool any_near(const RegionSet& kind, Box area, const Predicate& holds) const {
        return (index_.near(area) & kind).any_of([&](int region) { return holds(regions_[region]); });
    }
    bool hits_impassable(const Box& box, Point offset) const;
    bool open_way(Point from, Point to, int clearance) const;
    void place_waypoints(const Box& table);
    void join_waypoints();

    std::vector<Region> regions_;
    std::vector<Segment> crests_;  ///< By region.
    BoxIndex<RegionSet> index_;
    BoxIndex<RegionSet> screen_index_;  ///< Of woods, villages and crests.
    RegionSet bad_going_;
    RegionSet screens_;
    RegionSet impassable_;
    RegionSet hills_;
    std::vector<Point> waypoints_;
    std::vector<int> journeys_;  ///< The shortest distance between each pair of waypoints.
};

}  // namespace aleator::dba
