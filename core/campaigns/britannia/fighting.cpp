#include "core/campaigns/britannia/fighting.hpp"

#include <algorithm>
#include <ranges>

#include "core/campaigns/britannia/scoring.hpp"

namespace aleator::britannia {
namespace {

/// Where the mover can go back to without a fight.
Places friendly(const Board& board) {
    return board.held(board.mover()) | board.empty() | board.world.seas | board.estates(board.mover());
}

class Battle {
  public:
    Battle(Board& board, std::span<Band> bands, const Minds& minds, int area)
        : board_(board),
          world_(board.world),
          bands_(bands),
          minds_(minds),
          area_(area),
          nations_{board.mover(), board.state.areas[area].nation},
          fight_{.difficult = has(world_.difficult, area)} {
        muster();
    }

    void fight(Dice& dice) {
        if (board_.state.nations[nations_[attacker]].was_subject)
            board_.state.nations[nations_[defender]].rebels |= bit(nations_[attacker]);
        note(board_.chronicle, "battle",
             {{"at", area_}, {"nation", nations_[attacker]}, {"defender", nations_[defender]}});
        while (fight_.is_on()) {
            const BySide<Force> before = fight_.forces;
            const BySide<Faces> faces = exchange(world_.rules.battle, fight_, dice);
            for (const Side side : kSides) tell(side, before[side], faces[side]);
            bury(before);
            offer_retreats(fight_, [this](Side side) { offer(side); });
        }
        note(board_.chronicle, "decided", {{"at", area_}, {"nation", board_.state.areas[area_].nation}});
    }

  private:
    void muster() {
        for (const Side side : kSides) fight_.forces[side] = board_.force(nations_[side], area_);
    }

    /// Faces stand as the digits of a number, so a large force takes several events.
    void tell(Side side, const Force& force, const Faces& faces) const {
        constexpr int kDigits = 15;
        for (int first = 0; board_.chronicle != nullptr && first < faces.count; first += kDigits) {
            std::int64_t digits = 0;
            for (int die = first; die < std::min(first + kDigits, faces.count); ++die)
                digits = digits * 10 + faces.dice[die];
            note(board_.chronicle, "rolled",
                 {{"nation", nations_[side]},
                  {"round", fight_.rounds},
                  {"faces", digits},
                  {"elite", force.elite},
                  {"fort", force.fort},
                  {"led", force.leader}});
        }
    }

    void bury(const BySide<Force>& before) {
        BySide<Host> dead;
        for (const Side side : kSides) {
            const Force& left = fight_.forces[side];
            const int nation = nations_[side];
            const int elite = before[side].elite - left.elite;
            dead[side] = world_.nations[nation].roman ? Host{elite, 0}
                                                      : Host{before[side].armies - left.armies, elite};
            if (left == before[side]) continue;
            const bool fort = before[side].fort && !left.fort;
            const int leader =
                before[side].leader && !left.leader ? board_.state.nations[nation].leader : kNone;
            note(board_.chronicle, "lost",
                 {{"nation", nation},
                  {"armies", dead[side].armies},
                  {"cavalry", dead[side].cavalry},
                  {"fort", fort},
                  {"leader", leader}});
            score_kills(board_, nations_[enemy_of(side)], nation, area_, dead[side], fort, leader != kNone);
            if (leader != kNone) board_.state.slain |= bit(leader);
        }
        for (const Side side : kSides) board_.remove(nations_[side], area_, dead[side]);
        if (before[defender].fort && !fight_.forces[defender].fort) board_.raze(area_);
        // The last to come are the first to fall.
        for (Band& band : bands_ | std::views::reverse) {
            if (band.route.to() != area_) continue;
            const Host share{std::min(band.host.armies, dead[attacker].armies),
                             std::min(band.host.cavalry, dead[attacker].cavalry)};
            band.host -= share;
            dead[attacker] -= share;
        }
    }

    int room(int nation, int place) const {
        const Places large = board_.large_stacks(nation) & ~(is_rout_ ? bit(area_) : 0);
        return world_.stack_limit(nation, place, large) - board_.host(nation, place).size();
    }

    Places with_room(int nation, Places some) const {
        for (const int place : Each{some}) {
            if (room(nation, place) <= 0) some &= ~bit(place);
        }
        return some;
    }

    /// A nation's one large stack may move as a body, to a place that all of it can reach and that can hold
    /// it.
    Places refuges_for_all(Side side) {
        const int nation = nations_[side];
        if (!has(board_.large_stacks(nation), area_)) return 0;
        is_rout_ = true;
        Places open = refuges(side);
        for (const Band& band : bands_) {
            if (side == attacker && band.route.to() == area_ && band.host.size() > 0)
                open &= refuges_of(band);
        }
        for (const int place : Each{open}) {
            if (room(nation, place) < fight_.forces[side].mobile()) open &= ~bit(place);
        }
        is_rout_ = false;
        return open;
    }

    Places estates(Side side) const { return board_.estates(nations_[side]) & world_.next_to(area_); }

    Places defenders_refuges() const {
        const int mover = nations_[attacker];
        Places watched = world_.next_to_any((board_.held(mover) | board_.contested()) & ~bit(area_));
        for (const Band& band : bands_) {
            if (band.route.to() == area_) watched |= bit(band.route.from()) | bit(band.route.before());
        }
        const Places safe =
            (board_.held(nations_[defender]) & ~board_.contested()) | (board_.empty() & ~watched);
        return with_room(nations_[defender], (world_.next_to(area_) & safe) | estates(defender));
    }

    /// Raiders, and those who have just landed, go back to where they set out.
    Places refuges_of(const Band& band) const {
        if (band.route.to() != area_ || band.host.size() == 0) return 0;
        const bool is_raider = has(world_.seas, band.route.from()) && board_.entry().raid != Raid::no &&
                               !has(world_.nations[nations_[attacker]].never_raids, area_);
        const int back =
            is_raider || has(world_.seas, band.route.before()) ? band.route.from() : band.route.before();
        return with_room(nations_[attacker], (bit(back) & friendly(board_)) | estates(attacker));
    }

    Places refuges(Side side) const {
        if (side == defender) return defenders_refuges();
        Places open = 0;
        for (const Band& band : bands_) open |= refuges_of(band);
        return open;
    }

    void offer(Side side) {
        const int nation = nations_[side];
        const Places for_all = refuges_for_all(side);
        Places open = refuges(side);
        if ((open | for_all) == 0) return;
        Mind& mind = *minds_[nation];
        const int mobile = fight_.forces[side].mobile();
        int armies =
            std::min(mind.withdrawal(board_, {fight_, side, area_, nations_, open | for_all}), mobile);
        is_rout_ = armies == mobile && for_all != 0;
        if (is_rout_) open = bit(mind.refuge(board_, nation, for_all));
        for (; armies > 0 && open != 0; --armies, open = is_rout_ ? open : refuges(side)) {
            const int to = mind.refuge(board_, nation, open);
            const Host piece = side == defender ? board_.host(nation, area_).best() : detach(to);
            const int leader = board_.is_led(nation, area_) ? board_.state.nations[nation].leader : kNone;
            board_.shift(nation, area_, to, piece, true);
            note(board_.chronicle, "retreated",
                 {{"nation", nation},
                  {"from", area_},
                  {"to", to},
                  {"armies", piece.armies},
                  {"cavalry", piece.cavalry},
                  {"leader", leader}});
            if (side == defender) claim(board_, nation);
        }
        is_rout_ = false;
        muster();
    }

    /// Takes a piece from a band that can go there.
    Host detach(int to) {
        Band& band =
            *std::ranges::find_if(bands_, [&](const Band& each) { return has(refuges_of(each), to); });
        const Host piece = band.host.best();
        band.host -= piece;
        return piece;
    }

    Board& board_;
    const World& world_;
    std::span<Band> bands_;
    const Minds& minds_;
    int area_;
    BySide<int> nations_;
    Fight fight_;
    bool is_rout_ = false;  ///< A large stack is leaving whole, so it no longer counts as one here.
};

}  // namespace

void fight_battles(Board& board, std::span<Band> bands, const Minds& minds, Dice& dice) {
    for (const Band& band : bands) {
        for (int step = 1; step <= band.route.steps; ++step) {
            const int area = band.route.places[step];
            if (has(board.contested(), area)) Battle(board, bands, minds, area).fight(dice);
        }
    }
}

void recall_raiders(Board& board, Movement& movement, Mind& mind) {
    const int mover = board.mover();
    for (const Band& band : movement.bands()) {
        const int home = band.route.from();
        if (band.host.size() == 0 || !movement.may_raid(band.route) || !has(friendly(board), home)) continue;
        const bool must = board.entry().raid == Raid::must && has(board.world.seas, home);
        const int wanted = must ? band.host.size() : mind.homecoming(board, band);
        const int count = std::min({wanted, band.host.size(), board.room(mover, home)});
        if (count <= 0) continue;
        const int cavalry = std::min(count, band.host.cavalry);
        board.shift(mover, band.route.to(), home, {count - cavalry, cavalry}, band.led);
        note(board.chronicle, "returned",
             {{"nation", mover},
              {"from", band.route.to()},
              {"to", home},
              {"armies", count - cavalry},
              {"cavalry", cavalry}});
    }
}

}  // namespace aleator::britannia
