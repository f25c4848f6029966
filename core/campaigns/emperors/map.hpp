// The provinces, their land borders and the sea routes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/common/schema.hpp"

namespace aleator::emperors {

inline constexpr int kMaxAreas = 64;
inline constexpr int kNowhere = -1;

/// Both ends list a border or a route.
struct Area {
    std::string name;
    std::vector<int> land;
    std::vector<int> sea;

    Fields fields() { return fields_of("name"_key(name), "land"_key(land), "sea"_key(sea)); }
};

/// A set of areas.
class Areas {
  public:
    class Iterator {
      public:
        explicit Iterator(std::uint64_t left) : left_(left) {}

        int operator*() const { return std::countr_zero(left_); }
        void operator++() { left_ &= left_ - 1; }
        bool operator==(const Iterator&) const = default;

      private:
        std::uint64_t left_;
    };

    void add(int area) { bits_ |= std::uint64_t{1} << area; }
    void add(Areas others) { bits_ |= others.bits_; }
    bool has(int area) const { return area >= 0 && area < kMaxAreas && (bits_ >> area & 1U) != 0; }
    bool empty() const { return bits_ == 0; }

    Iterator begin() const { return Iterator(bits_); }
    static Iterator end() { return Iterator(0); }

  private:
    std::uint64_t bits_ = 0;
};

class Map {
  public:
    /// Refuses one-way borders and areas that cannot be reached.
    explicit Map(const std::vector<Area>& areas);

    int size() const { return static_cast<int>(land_.size()); }
    Areas by_land(int area) const { return land_[area]; }
    Areas by_sea(int area) const { return sea_[area]; }

    Areas by_either(int area) const {
        Areas near = land_[area];
        near.add(sea_[area]);
        return near;
    }

    /// The fewest moves, by land and sea.
    int distance(int from, int to) const { return distances_[from][to]; }

  private:
    std::vector<Areas> land_;
    std::vector<Areas> sea_;
    std::vector<std::array<std::uint8_t, kMaxAreas>> distances_;
};

}  // namespace aleator::emperors
