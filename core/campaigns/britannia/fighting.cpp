#include "core/campaigns/britannia/fighting.hpp"

#include <algorithm>
#include <ranges>

#include "core/campaigns/britannia/scoring.hpp"

namespace aleator::britannia {
namespace {

/// Where the mover can go back to without a fight.
Places friendly(const Board& board) {
    return board.held(board.mover()) | board.empty() | board.setup.seas | board.estates(board.mover());
}

/// The rules of the agenda's battle.
class Battle {
  public:
    explicit Battle(Board& board)
        : board_(board),
          setup_(board.setup),
          agenda_(board.state.agenda),
          clash_(agenda_.battle),
          area_(clash_.area),
          nations_(clash_.nations),
          fight_(board.fight()) {}

    /// Fights on until a side may withdraw, or the battle is over.
    bool fight(Dice& dice) {
        while (fight_.is_on()) {
            bool is_asked = false;
            offer_retreats(fight_, [&](Side side) { is_asked = is_asked || offer(side); });
            if (is_asked) return true;
            const BySide<Force> before = fight_.forces;
            const BySide<Faces> faces = exchange(setup_.rules.battle, fight_, dice);
            clash_.rounds = fight_.rounds;
            clash_.unasked = bit(attacker) | bit(defender);
            for (const Side side : kSides) tell(side, before[side], faces[side]);
            bury(before);
        }
        note(board_.chronicle, "decided", {{"at", area_}, {"nation", board_.state.areas[area_].nation}});
        clash_ = {};
        return false;
    }

    /// A rout is first asked where it goes, and then sends each army there.
    bool retreat(int choice) {
        const Side side = board_.side_asked();
        Places open = 0;
        if (agenda_.ask == Ask::withdrawal) {
            clash_.leaving = choice;
            if (choice == fight_.forces[side].mobile()) open = refuges_for_all(side);
            clash_.is_rout = open != 0;
        } else if (clash_.is_rout && clash_.rout_to == kNone) {
            clash_.rout_to = choice;
        } else {
            send_one(side, choice);
        }
        if (clash_.rout_to != kNone) open = bit(clash_.rout_to);
        if (clash_.leaving > 0 && open == 0) open = refuges(side);
        if (clash_.leaving > 0 && open != 0) return agenda_.put(Ask::refuge, nations_[side], open);
        clash_.is_rout = false;
        clash_.rout_to = kNone;
        return false;
    }

  private:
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
            dead[side] = setup_.nations[nation].roman ? Host{elite, 0}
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
        for (Band& band : agenda_.bands | std::views::reverse) {
            if (band.route.to() != area_) continue;
            const Host share{std::min(band.host.armies, dead[attacker].armies),
                             std::min(band.host.cavalry, dead[attacker].cavalry)};
            band.host -= share;
            dead[attacker] -= share;
        }
    }

    int room(int nation, int place) const {
        const Places large = board_.large_stacks(nation) & ~(clash_.is_rout ? bit(area_) : 0);
        return setup_.stack_limit(nation, place, large) - board_.host(nation, place).size();
    }

    Places with_room(int nation, Places some, int armies = 1) const {
        return those_of(some, [&](int place) { return room(nation, place) >= armies; });
    }

    /// A nation's one large stack may move as a body, to a place that all of it can reach and that can hold
    /// it.
    Places refuges_for_all(Side side) {
        const int nation = nations_[side];
        if (!has(board_.large_stacks(nation), area_)) return 0;
        clash_.is_rout = true;
        Places open = refuges(side);
        for (const Band& band : agenda_.bands) {
            if (side == attacker && band.route.to() == area_ && band.host.size() > 0)
                open &= refuges_of(band);
        }
        open = with_room(nation, open, fight_.forces[side].mobile());
        clash_.is_rout = false;
        return open;
    }

    Places estates(Side side) const { return board_.estates(nations_[side]) & setup_.next_to(area_); }

    Places defenders_refuges() const {
        const int mover = nations_[attacker];
        Places watched = setup_.next_to_any((board_.held(mover) | board_.contested()) & ~bit(area_));
        for (const Band& band : agenda_.bands) {
            if (band.route.to() == area_) watched |= bit(band.route.from()) | bit(band.route.before());
        }
        const Places safe =
            (board_.held(nations_[defender]) & ~board_.contested()) | (board_.empty() & ~watched);
        return with_room(nations_[defender], (setup_.next_to(area_) & safe) | estates(defender));
    }

    /// Raiders, and those who have just landed, go back to where they set out.
    Places refuges_of(const Band& band) const {
        if (band.route.to() != area_ || band.host.size() == 0) return 0;
        const bool is_raider = has(setup_.seas, band.route.from()) && board_.entry().raid != Raid::no &&
                               !has(board_.moving_nation().never_raids, area_);
        const int back =
            is_raider || has(setup_.seas, band.route.before()) ? band.route.from() : band.route.before();
        return with_room(nations_[attacker], (bit(back) & friendly(board_)) | estates(attacker));
    }

    Places refuges(Side side) const {
        if (side == defender) return defenders_refuges();
        Places open = 0;
        for (const Band& band : agenda_.bands) open |= refuges_of(band);
        return open;
    }

    /// A side is asked once a round, and only if it has somewhere to go.
    bool offer(Side side) {
        if (!has(clash_.unasked, side)) return false;
        clash_.unasked &= ~bit(side);
        clash_.refuges = refuges_for_all(side) | refuges(side);
        return clash_.refuges != 0 &&
               agenda_.put(Ask::withdrawal, nations_[side], up_to(fight_.forces[side].mobile()));
    }

    void send_one(Side side, int to) {
        const int nation = nations_[side];
        const Host piece = side == defender ? board_.host(nation, area_).best() : detach(to);
        const int leader = board_.is_led(nation, area_) ? board_.state.nations[nation].leader : kNone;
        board_.shift(nation, area_, to, piece, true);
        --clash_.leaving;
        note(board_.chronicle, "retreated",
             {{"nation", nation},
              {"from", area_},
              {"to", to},
              {"armies", piece.armies},
              {"cavalry", piece.cavalry},
              {"leader", leader}});
        if (side == defender) claim(board_, nation);
    }

    /// Takes a piece from a band that can go there.
    Host detach(int to) {
        Band& band =
            *std::ranges::find_if(agenda_.bands, [&](const Band& each) { return has(refuges_of(each), to); });
        const Host piece = band.host.best();
        band.host -= piece;
        return piece;
    }

    Board& board_;
    const Setup& setup_;
    Agenda& agenda_;
    Clash& clash_;
    int area_;
    BySide<int> nations_;
    Fight fight_;
};

int next_battlefield(const Board& board) {
    for (const Band& band : board.state.agenda.bands) {
        for (int step = 1; step <= band.route.steps; ++step) {
            if (has(board.contested(), band.route.places[step])) return band.route.places[step];
        }
    }
    return kNone;
}

}  // namespace

bool fight_battles(Board& board, Dice& dice) {
    Clash& clash = board.state.agenda.battle;
    if (clash.area != kNone && Battle(board).fight(dice)) return true;
    while (board.contested() != 0) {
        const int area = next_battlefield(board);
        const int holder = board.state.areas[area].nation;
        clash = {area, {board.mover(), holder}};
        if (board.people().was_subject) board.state.nations[holder].rebels |= bit(board.mover());
        note(board.chronicle, "battle", {{"at", area}, {"nation", board.mover()}, {"defender", holder}});
        if (Battle(board).fight(dice)) return true;
    }
    return false;
}

bool retreat(Board& board, int choice) { return Battle(board).retreat(choice); }

bool recall_raiders(Board& board) {
    Agenda& agenda = board.state.agenda;
    while (agenda.next < std::ssize(agenda.bands)) {
        const Band& band = agenda.bands[agenda.next++];
        const int home = band.route.from();
        if (band.host.size() == 0 || !board.may_raid(band.route) || !has(friendly(board), home)) continue;
        if (board.entry().raid != Raid::must || !has(board.setup.seas, home))
            return agenda.put(Ask::homecoming, board.mover(), up_to(band.host.size()));
        send_home(board, band, band.host.size());
    }
    return false;
}

void send_home(Board& board, const Band& band, int armies) {
    const int home = band.route.from();
    const int count = std::min(armies, board.room(board.mover(), home));
    if (count <= 0) return;
    const int cavalry = std::min(count, band.host.cavalry);
    board.shift(board.mover(), band.route.to(), home, {count - cavalry, cavalry}, band.led);
    note(board.chronicle, "returned",
         {{"nation", board.mover()},
          {"from", band.route.to()},
          {"to", home},
          {"armies", count - cavalry},
          {"cavalry", cavalry}});
}

}  // namespace aleator::britannia
