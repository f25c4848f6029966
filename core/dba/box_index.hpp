// A spatial index that answers in constant time, however large the area asked about.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "core/dba/geometry.hpp"
#include "core/dba/id_set.hpp"

namespace aleator::dba {

/// The table is cut into bands in each direction, and each band holds the set of boxes that reach at least
/// that far. The boxes that touch an area are then those in all four of the bands at its edges.
template <class Set>
class BoxIndex {
  public:
    template <class BoxOf>
    void build(Box table, const Set& ids, const BoxOf& box_of) {
        origin_ = reversed(table.reach);
        span_ = table.reach + origin_;
        const Lanes last = bands_of(table);
        for (int way = 0; way < 4; ++way) reaching_[way].assign(last[way] + 1, {});
        for (const int id : ids) {
            const Lanes band = bands_of(box_of(id));
            for (int way = 0; way < 4; ++way) reaching_[way][band[way]].add(id);
        }
        for (int way = 0; way < 4; ++way) {
            Set further;
            for (int band = last[way]; band >= 0; --band)
                reaching_[way][band] = further |= reaching_[way][band];
        }
    }

    /// Every box that touches `area`, and perhaps some that are less than a band from it.
    [[gnu::always_inline]] Set near(Box area) const {
        const auto places = std::bit_cast<std::array<std::uint16_t, 4>>(places_of({-reversed(area.reach)}));
        const auto band = [&](int way) -> const Set& {
            return reaching_[way][std::size_t{places[way]} >> kBandShift];
        };
        return band(0) & band(1) & band(2) & band(3);
    }

    void move(int id, Box from, Box to) {
        const Lanes first = smaller(bands_of(from), bands_of(to));
        const Lanes last = larger(bands_of(from), bands_of(to));
        for (int way = 0; way < 4; ++way) {
            for (std::ptrdiff_t band = first[way]; band != last[way];) reaching_[way][++band].toggle(id);
        }
    }

    /// Neighbours in a rank mostly reach equally far, and so cross the bands together.
    template <class BoxOf>
    void shift(const Set& ids, const BoxOf& box_of, Lanes offset) {
        for (const Direction way : kDirections) {
            const int paces = offset[ordinal(way)];
            if (paces == 0) continue;
            Set run;
            int reach = box_of(ids.first())[way];
            for (const int id : ids) {
                if (box_of(id)[way] != reach) {
                    cross_bands(std::exchange(run, {}), ordinal(way), std::exchange(reach, box_of(id)[way]),
                                paces);
                }
                run.add(id);
            }
            cross_bands(run, ordinal(way), reach, paces);
        }
    }

    /// A box is never found again once it is missing from all the bands of any one direction.
    void remove(int id, Box from) {
        for (int band = bands_of(from)[0]; band >= 0; --band) reaching_[0][band].drop(id);
    }

  private:
    static constexpr int kBandShift = 5;
    static constexpr int kMaxBands = (kMaxTableSide >> kBandShift) + 1;

    Lanes places_of(Box box) const { return smaller(larger(box.reach + origin_, Lanes{}), span_); }
    Lanes bands_of(Box box) const { return places_of(box) >> kBandShift; }

    void cross_bands(const Set& ids, std::size_t way, int reach, int paces) {
        const auto band_at = [&](int place) {
            return std::clamp<int>(place + origin_[way], 0, span_[way]) >> kBandShift;
        };
        const int last = band_at(reach + std::max(paces, 0));
        for (int band = band_at(reach + std::min(paces, 0)); band != last;) reaching_[way][++band] ^= ids;
    }

    Lanes origin_{};
    Lanes span_{};
    std::array<ShortList<Set, kMaxBands>, 4> reaching_;
};

}  // namespace aleator::dba
