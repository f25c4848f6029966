#include "core/campaigns/britannia/players/planner.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace aleator::britannia {
namespace {

constexpr int kMostAtOnce = 7;
constexpr int kLeaderPlans = 3;
constexpr float kTrifle = 0.003F;

/// A set of a nation's pieces, by their numbers.
using Pieces = Set;
using Rooms = std::array<float, kMaxIslands>;

struct Piece {
    Host kind;
    int from;
    int at;
};

/// The leader and those who go with him.
struct Escort {
    int to = kNone;
    int count = 0;
    float promise = 0;
};

/// Where every piece is to end its move. It keeps within the stacking limits at every step.
class Layout {
  public:
    Layout(const Movement& movement, const Appraisal& appraisal)
        : movement_(&movement),
          appraisal_(&appraisal),
          board_(&movement.board()),
          setup_(&board_->setup),
          mover_(board_->mover()) {
        leader_at_ = board_->people().leader_at;
        large_ = board_->large_stacks(mover_);
        minds_crowding_ = board_->minds_crowding();
        for (const int place : Each{board_->manned(mover_)}) {
            hosts_[place] = movement.unmoved(place);
            for (Host left = hosts_[place]; left.size() > 0; left -= left.best()) {
                free_ |= bit(count_);
                pieces_[count_++] = {left.best(), place, place};
            }
            rooms_[setup_->places[place].island] += worth(place).room;
        }
    }

    float gain() const { return gain_; }

    /// The most promising moves for the leader, each to a different place.
    std::vector<Escort> escorts(float cost) {
        const int home = leader_at_;
        std::vector<Escort> found{{home, 1, 0}};
        for (const int to : Each{movement_->reach(home, movement_->gait({1, 0}, true), 0)}) {
            Escort best{to};
            Host band;
            const float before = worth(home).value + worth(to).value;
            while (band.size() < hosts_[home].size()) {
                band += (hosts_[home] - band).best();
                const Host left = hosts_[home] - band;
                const Places large = left.size() > setup_->usual_stack(home) ? large_ : large_ & ~bit(home);
                if ((hosts_[to] + band).size() > setup_->stack_limit(mover_, to, large)) break;
                const float promise = appraisal_->of(home, left, false).value +
                                      appraisal_->of(to, hosts_[to] + band, true).value - before -
                                      cost * static_cast<float>(band.size() - 1);
                if (best.count == 0 || promise > best.promise) best = {to, band.size(), promise};
            }
            if (best.count > 0) found.push_back(best);
        }
        std::ranges::sort(found, {}, [](const Escort& each) { return std::pair(-each.promise, each.to); });
        found.resize(std::min<std::size_t>(found.size(), kLeaderPlans));
        return found;
    }

    void lead(const Escort& escort) {
        const int home = leader_at_;
        const float before = crowding(rooms_);
        const auto tally = [&](float sign) {
            for (const int place : Each{bit(home) | bit(escort.to)}) {
                gain_ += sign * worth(place).value;
                rooms_[setup_->places[place].island] += sign * worth(place).room;
            }
        };
        tally(-1);
        for (int piece = 0; size_of(escort_) < escort.count; ++piece) {
            if (pieces_[piece].from != home) continue;
            escort_ |= bit(piece);
            send(piece, escort.to);
        }
        leader_at_ = escort.to;
        free_ &= ~escort_;
        tally(1);
        gain_ += before - crowding(rooms_);
    }

    /// Improves it until no shift of a few pieces to one place helps, and again past each area that is
    /// overrun.
    void search() {
        do {
            survey();
            while (improve()) {
            }
        } while (overrun());
    }

    void carry_out(Movement& movement) const {
        for (Pieces left = bit(count_) - 1; left != 0;) {
            const Piece& first = pieces_[first_of(left)];
            Band band{.led = has(escort_, first_of(left))};
            for (const int piece : Each{left & (band.led ? escort_ : ~escort_)}) {
                const Piece& other = pieces_[piece];
                if (other.from != first.from || other.at != first.at ||
                    (!band.led && other.kind.armies != first.kind.armies))
                    continue;
                band.host += other.kind;
                left &= ~bit(piece);
            }
            if (first.at == first.from) continue;
            const Gait gait = movement.gait(band.host, band.led);
            std::optional<Route> route = movement.route(first.from, first.at, gait, 0);
            if (!route) route = movement.route(first.from, first.at, gait, open_);
            if (route) band.route = *route;
            if (!route || movement.move(band)) throw std::logic_error("the computer planned an illegal move");
        }
    }

  private:
    struct Shift {
        Pieces pieces = 0;
        int to = kNone;
        float gain = 0;
        float merit = 0;
        Rooms rooms{};
    };

    Worth worth(int place) const { return appraisal_->of(place, hosts_[place], place == leader_at_); }

    float crowding(const Rooms& rooms) const {
        float excess = 0;
        for (const float room : rooms) excess += std::max(0.0F, -room);
        return minds_crowding_ && excess > 0 ? excess * appraisal_->army(mover_) : 0;
    }

    void resize(int place, Host by) {
        hosts_[place] += by;
        put(large_, place, setup_->is_large(place, hosts_[place]));
    }

    void send(int piece, int to) {
        resize(pieces_[piece].at, Host{} - pieces_[piece].kind);
        resize(to, pieces_[piece].kind);
        pieces_[piece].at = to;
    }

    void survey() {
        Places reach = 0;
        const Piece* last = nullptr;
        for (const int number : Each{free_}) {
            const Piece& piece = pieces_[number];
            if (last == nullptr || piece.from != last->from || piece.kind.armies != last->kind.armies)
                reach =
                    movement_->reach(piece.from, movement_->gait(piece.kind, false), open_) | bit(piece.from);
            last = &piece;
            targets_ |= reach;
            for (const int place : Each{reach}) comers_[place] |= bit(number);
        }
        for (const int area : Each{targets_ & movement_->enemies()}) tolls_[area] = movement_->toll(area);
    }

    /// Binds enough pieces to each enemy area that others could now pass through.
    bool overrun() {
        const Places before = open_;
        for (const int area : Each{targets_ & movement_->enemies() & ~open_ & ~setup_->difficult}) {
            if (hosts_[area].size() == 0 || hosts_[area].size() < tolls_[area]) continue;
            open_ |= bit(area);
            int spare = hosts_[area].size() - tolls_[area];
            for (const int piece : Each{free_}) {
                if (pieces_[piece].at == area && spare-- <= 0) free_ &= ~bit(piece);
            }
        }
        return open_ != before && free_ != 0;
    }

    /// What its place loses without this piece.
    Worth price(const Piece& piece) const {
        const Worth with = worth(piece.at);
        const Worth without = appraisal_->of(piece.at, hosts_[piece.at] - piece.kind, piece.at == leader_at_);
        return {with.value - without.value, with.room - without.room};
    }

    /// The piece that its place will miss least. Those in places that have been `drawn_on` are priced anew.
    std::pair<int, Worth> cheapest(Pieces comers, Places drawn_on) const {
        std::pair<int, Worth> found{kNone, {std::numeric_limits<float>::infinity()}};
        for (const int piece : Each{comers}) {
            const Worth cost = has(drawn_on, pieces_[piece].at) ? price(pieces_[piece]) : prices_[piece];
            if (cost.value < found.second.value) found = {piece, cost};
        }
        return found;
    }

    /// Tries bringing one piece after another to a place, the cheapest first, and keeps the best shift so
    /// far.
    void try_target(int to, Pieces comers, float crowded, Shift& best) {
        const Worth before = worth(to);
        Host host = hosts_[to];
        Places large = large_;
        Places drawn_on = 0;
        Pieces drawn = 0;
        Rooms rooms = rooms_;
        float paid = 0;
        // Only an attack gains more from its later armies than from its first.
        const int most = has(movement_->enemies(), to) ? kMostAtOnce : 1;
        for (int count = 1; count <= most && comers != 0; ++count) {
            const auto [number, cost] = cheapest(comers, drawn_on);
            const Piece& piece = pieces_[number];
            comers &= ~bit(number);
            drawn |= bit(number);
            drawn_on |= bit(piece.at);
            paid += cost.value;
            rooms[setup_->places[piece.at].island] -= cost.room;
            hosts_[piece.at] -= piece.kind;
            if (hosts_[piece.at].size() <= setup_->usual_stack(piece.at)) large &= ~bit(piece.at);
            host += piece.kind;
            if (host.size() > setup_->usual_stack(to) && host.size() > setup_->stack_limit(mover_, to, large))
                break;

            const Worth after = appraisal_->of(to, host, to == leader_at_);
            // The most that it can gain is reached if it ends all crowding.
            const float at_most = after.value - before.value - paid + crowded;
            if (at_most > best.merit * static_cast<float>(count)) {
                Rooms then = rooms;
                then[setup_->places[to].island] += after.room - before.room;
                const float gain = at_most - crowding(then);
                const float merit = gain / static_cast<float>(count);
                if (merit > best.merit) best = {drawn, to, gain, merit, then};
            }
            if (at_most < 0 && count > tolls_[to]) break;
        }
        for (const int piece : Each{drawn}) hosts_[pieces_[piece].at] += pieces_[piece].kind;
    }

    bool improve() {
        std::array<Pieces, kMaxPlaces> there;
        for (const int place : Each{targets_}) there[place] = 0;
        for (const int piece : Each{free_}) {
            prices_[piece] = price(pieces_[piece]);
            there[pieces_[piece].at] |= bit(piece);
        }
        const float crowded = crowding(rooms_);
        Shift best{.merit = kTrifle};
        for (const int to : Each{targets_}) {
            if (const Pieces comers = comers_[to] & free_ & ~there[to]; comers != 0)
                try_target(to, comers, crowded, best);
        }
        if (best.pieces == 0) return false;
        for (const int piece : Each{best.pieces}) send(piece, best.to);
        rooms_ = best.rooms;
        gain_ += best.gain;
        return true;
    }

    const Movement* movement_;
    const Appraisal* appraisal_;
    const Board* board_;
    const Setup* setup_;
    int mover_;
    int leader_at_;
    bool minds_crowding_;
    std::array<Piece, kMaxPieces> pieces_{};
    std::array<Worth, kMaxPieces> prices_{};
    int count_ = 0;
    Pieces free_ = 0;
    Pieces escort_ = 0;
    std::array<Host, kMaxPlaces> hosts_{};
    std::array<Pieces, kMaxPlaces> comers_{};
    std::array<int, kMaxPlaces> tolls_{};
    Places targets_ = 0;
    Places open_ = 0;
    Places large_;
    Rooms rooms_{};
    float gain_ = 0;
};

}  // namespace

void plan_moves(Movement& movement, const Appraisal& appraisal, const Weights& weights) {
    const Board& board = movement.board();
    Layout start(movement, appraisal);
    if (board.people().leader_at == kNone) {
        start.search();
        start.carry_out(movement);
        return;
    }
    std::optional<Layout> best;
    for (const Escort& escort : start.escorts(weights.escort)) {
        Layout layout = start;
        layout.lead(escort);
        layout.search();
        if (!best || layout.gain() > best->gain()) best = layout;
    }
    if (best) best->carry_out(movement);
}

}  // namespace aleator::britannia
