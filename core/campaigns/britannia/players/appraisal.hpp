// What any stack of a nation's would be worth in any place, to its player.
#pragma once

#include "core/campaigns/britannia/board.hpp"
#include "core/campaigns/britannia/players/outlook.hpp"
#include "core/campaigns/britannia/players/prospects.hpp"

namespace aleator::britannia {

/// A nation's score so far, and what its areas and its arrivals should add. Scores alone mislead, since some
/// players' nations score early and others' late.
float expected_score(const Board& board, const Prospects& prospects, int nation);

/// The worth of areas and armies, without regard to who threatens them.
class Stakes {
  public:
    Stakes(const Board& board, const Prospects& prospects, Outlooks& outlooks, int nation);

    /// What a point for this nation costs our player. It is -1 for one of his own.
    float rivalry(int other) const { return rivalries_[board_.setup.nations[other].player]; }

    float army(int whose) const;
    float later(int whose, int area) const {
        return prospect(whose).later[area] + (has(title_lands(whose), area) ? weights_.crown : 0);
    }

    /// Where an area would help a nation to a title.
    Places title_lands(int whose) const;
    float area(int whose, int at) const { return prospect(whose).now[at] + later(whose, at); }

    /// Adds the `occupy` points that a nation has yet to take in this turn.
    void add_unclaimed(int whose, int turn, Places where, ByPlace& points) const;

    struct Result {
        float holds;      ///< It has this chance of holding the area.
        float survivors;  ///< This many are left if it holds.
        float balance;    ///< It weighs both sides' losses, and the points for them.
    };

    Result battle(const Fight& fight, Side side, int enemy) const;

  protected:
    const Prospect& prospect(int whose) const { return prospects_.of(board_.turn(), whose); }

    // NOLINTBEGIN(readability-identifier-naming)
    const Board& board_;
    const Setup& setup_;
    const Prospects& prospects_;
    const Weights& weights_;
    int nation_;
    // NOLINTEND(readability-identifier-naming)

  private:
    /// What each of the victim's pieces is worth to us when it falls.
    struct Prices {
        float army;
        float fort;
        float leader;
    };

    Prices prices(int killer, int victim) const;

    Outlooks& outlooks_;
    std::array<float, kMaxPlayers> rivalries_{};
    mutable std::array<BySide<Prices>, kMaxNations> prices_;  ///< Each enemy has our losses, then his.
    mutable Nations priced_ = 0;
};

struct Worth {
    float value = 0;
    float room = 0;  ///< This many more armies fit before the island is overpopulated.
};

/// The stakes of the nation that is to move, with the threats to it.
class Appraisal : public Stakes {
  public:
    Appraisal(const Board& board, const Prospects& prospects, Outlooks& outlooks);

    /// A stack's worth, with any battle that it must fight there. Empty areas are worth 0.
    Worth of(int place, Host host, bool led) const {
        if (led || host.cavalry > 0 || host.armies >= kRemembered) return work_out(place, host, led);
        if (!has(known_[host.armies], place)) {
            known_[host.armies] |= bit(place);
            worth_[place][host.armies] = work_out(place, host, false);
        }
        return worth_[place][host.armies];
    }

    /// The worth of this many armies that stand in a place until the nation moves again.
    float standing(int place, float armies, float strength, bool led = false) const;

    float pull(int place) const { return pull_[place]; }

  private:
    static constexpr int kRemembered = 16;

    Worth work_out(int place, Host host, bool led) const;
    ByPlace desires(int enemy, int turn, Places targets) const;
    void feel_threats(int enemy);
    void press(const ByPlace& desire, Places targets, float force, ByPlace& pressure) const;
    void feel_pulls();

    ByPlace claims_{};
    ByPlace later_{};
    ByPlace soon_{};       ///< The threat from those who have yet to move in this turn.
    ByPlace threat_{};     ///< The threat from everyone.
    ByPlace blocking_{};   ///< What holding an area keeps from enemies.
    ByPlace hindrance_{};  ///< What it keeps from our own player.
    ByPlace pull_{};
    float army_;
    float waiting_ = 0;
    float bodyguard_ = 0;
    mutable std::array<Places, kRemembered> known_{};
    mutable std::array<std::array<Worth, kRemembered>, kMaxPlaces> worth_;
};

}  // namespace aleator::britannia
