// The chance of every state at one moment of a round, for the exact solver.
#pragma once

#include <Eigen/Core>
#include <map>
#include <optional>
#include <vector>

#include "sim/ars/situation.hpp"
#include "sim/ars/troop_blows.hpp"

namespace aleator::ars {

/// States less likely than this are dropped. What is lost shows in each distribution's `tail`.
inline constexpr double kNegligible = 1e-19;

/// What one side does in a step, given a situation and its own troop wounds.
struct Plan {
    struct Change {
        Situation by;
        double p;
    };

    std::vector<Change> to_characters;
    TroopBlows* to_troops;
};

/// One situation's chances: a row for each count of the attacker's troop wounds, a column for the defender's.
/// It grows as far as it is used, since a small army never deals most of a large one's wounds.
class Sheet {
  public:
    Sheet(const Battle& battle, Situation situation)
        : state(state_in(battle, situation)),
          most_{troop_wounds(battle, attacker), troop_wounds(battle, defender)} {}

    void add(int row, int column, double chance) {
        touch(row, column, 1, 1);
        chances_(row, column) += chance;
    }

    /// Adds two independent laws of wounds, which start at this row and column.
    void add(int row, int column, double weight, const Eigen::VectorXd& down, const Eigen::VectorXd& across) {
        const auto rows = static_cast<int>(down.size());
        const auto columns = static_cast<int>(across.size());
        touch(row, column, rows, columns);
        if (rows == 1) {
            chances_.row(row).segment(column, columns) += (weight * down[0]) * across.transpose();
            return;
        }
        for (int at = 0; at < columns; ++at)
            chances_.col(column + at).segment(row, rows) += (weight * across[at]) * down;
    }

    /// Empties the sheet into `visit(troop wounds, chance)`.
    template <class Visit>
    void drain(const Cancel& cancel, Visit visit) {
        for (int column = low_[defender]; column < high_[defender]; ++column) {
            cancel.check();
            for (int row = low_[attacker]; row < high_[attacker]; ++row) {
                const double chance = std::exchange(chances_(row, column), 0);
                if (chance > kNegligible) visit(BySide<int>{row, column}, chance);
            }
        }
        low_ = kNowhere;
        high_ = {};
    }

    State<int> state;
    BySide<std::vector<std::optional<Plan>>> plans;  ///< By the side's own troop wounds.

  private:
    static constexpr BySide<int> kNowhere{kMaxGroups * kMaxStat, kMaxGroups* kMaxStat};

    static int troop_wounds(const Battle& battle, Side side) {
        return battle.duel == Duel::champions ? 1 : battle.forces[side].destroyed_at() + 1;
    }

    void touch(int row, int column, int rows, int columns) {
        low_ = {std::min(low_[attacker], row), std::min(low_[defender], column)};
        high_ = {std::max(high_[attacker], row + rows), std::max(high_[defender], column + columns)};
        if (high_[attacker] > chances_.rows() || high_[defender] > chances_.cols()) [[unlikely]]
            grow();
    }

    void grow() {
        for (const Side side : kSides) {
            if (high_[side] > std::ssize(plans[side]))
                plans[side].resize(std::min(most_[side], 2 * high_[side]));
        }
        chances_.conservativeResizeLike(
            Eigen::MatrixXd::Zero(std::ssize(plans[attacker]), std::ssize(plans[defender])));
    }

    BySide<int> most_;
    Eigen::MatrixXd chances_;
    BySide<int> low_ = kNowhere;  ///< With `high_`, a box around every chance that is not 0.
    BySide<int> high_{};
};

/// The sheets are kept in order, so that sums round alike on every machine.
struct Layer {
    std::map<Situation, Sheet> sheets;

    Sheet& at(const Battle& battle, Situation situation) {
        return sheets.try_emplace(situation, battle, situation).first->second;
    }
};

}  // namespace aleator::ars
