// A spatial index that answers in constant time, however large the area asked about.
#pragma once

#include <algorithm>
#include <array>

#include "core/dba/geometry.hpp"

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
        for (int way = 0; way < 4; ++way) std::fill_n(reaching_[way].begin(), last[way] + 1, Set{});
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
    Set near(Box area) const {
        const Lanes band = bands_of({-reversed(area.reach)});
        return reaching_[0][band[0]] & reaching_[1][band[1]] & reaching_[2][band[2]] & reaching_[3][band[3]];
    }

    void move(int id, Box from, Box to) {
        for_each_band_between(bands_of(from), bands_of(to), [&](Set& band) { band.toggle(id); });
    }

    /// Neighbours in a rank mostly cross the same bands, and so are moved together.
    template <class BoxOf>
    void shift(const Set& ids, const BoxOf& box_of, Lanes offset) {
        Set run;
        Box before{};
        Box after{};
        const auto flush = [&] {
            for_each_band_between(before.reach, after.reach, [&](Set& band) { band ^= run; });
        };
        const Lanes moving = offset != 0;
        for (const int id : ids) {
            const Box from{bands_of(box_of(id)) & moving};
            const Box to{bands_of({box_of(id).reach + offset}) & moving};
            if (from != before || to != after) {
                flush();
                run = {};
                before = from;
                after = to;
            }
            run.add(id);
        }
        flush();
    }

    /// A box is never found again once it is missing from all the bands of any one direction.
    void remove(int id, Box from) {
        for (int band = bands_of(from)[0]; band >= 0; --band) reaching_[0][band].drop(id);
    }

  private:
    static constexpr int kBandShift = 5;
    static constexpr int kMaxBands = (kMaxTableSide >> kBandShift) + 1;

    Lanes bands_of(Box box) const {
        return smaller(larger(box.reach + origin_, Lanes{}), span_) >> kBandShift;
    }

    template <class Change>
    void for_each_band_between(Lanes before, Lanes after, const Change& change) {
        const Lanes first = smaller(before, after);
        const Lanes last = larger(before, after);
        for (int way = 0; way < 4; ++way) {
            for (std::ptrdiff_t band = first[way]; band != last[way];) change(reaching_[way][++band]);
        }
    }

    Lanes origin_{};
    Lanes span_{};
    std::array<std::array<Set, kMaxBands>, 4> reaching_;
};

}  // namespace aleator::dba
