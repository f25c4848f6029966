// Measures dithering from a log.
#pragma once

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "core/dba/geometry.hpp"
#include "core/dba/log.hpp"

namespace aleator::dba {

/// Follows one command from its first move. A bound of its own is idle if it had two PIPs or more, has not
/// fought or shot since its last, and on average stands no nearer to the enemy than it has since it last did.
class DitherWatch {
  public:
    DitherWatch(const Log& log, int command) : log_(log), command_(command) {
        for (const Event& event : log.events) std::visit([&](const auto& body) { see(body); }, event.body);
    }

    int longest_idle_run() const { return longest_; }

  private:
    static constexpr int kUnknown = std::numeric_limits<int>::max();

    bool is_own(int id) const { return log_.elements[id].command == command_; }

    int mean_distance(const FrameEvent& frame) const {
        int total = 0;
        int count = 0;
        for (const Standing& own : frame.elements) {
            if (!is_own(own.id)) continue;
            Wide nearest = squared(kFar);
            for (const Standing& other : frame.elements) {
                const ElementInfo& info = log_.elements[other.id];
                if (info.side == log_.elements[own.id].side || destroyed_.contains(info.command)) continue;
                nearest = std::min(nearest, distance_squared(box_of(own.rect), box_of(other.rect)));
            }
            total += square_root(nearest);
            ++count;
        }
        return total / std::max(count, 1);
    }

    void see(const PipsEvent& roll) { able_ = able_ || (roll.command == command_ && roll.pips >= 2); }
    void see(const MoveEvent& move) { released_ = released_ || move.command == command_; }
    void see(const CombatEvent& combat) {
        if (is_own(combat.sides[0].element) || is_own(combat.sides[1].element)) nearest_ = kUnknown;
    }
    void see(const StatusEvent& change) {
        if (change.status == Status::destroyed && destroyed_.insert(change.command).second)
            nearest_ = kUnknown;
    }
    void see(const FrameEvent& frame) {
        if (!std::exchange(able_, false) || !released_) return;
        const int distance = mean_distance(frame);
        run_ = distance < nearest_ ? 0 : run_ + 1;
        nearest_ = std::min(nearest_, distance);
        longest_ = std::max(longest_, run_);
    }
    void see(const auto& /*other*/) {}

    const Log& log_;
    int command_;
    std::set<int> destroyed_;
    bool released_ = false;
    bool able_ = false;
    int nearest_ = kUnknown;
    int run_ = 0;
    int longest_ = 0;
};

}  // namespace aleator::dba
