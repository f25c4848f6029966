// Who fights whom, and in what order.
#include <compare>

#include "core/dba/battle.hpp"
#include "core/dba/engagement.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// The moving side, then the other.
std::array<ElementSet, 2> sides_in_turn(const Battle& battle) {
    const auto& armies = battle.field.board->armies;
    return {armies[battle.state.moving_side()].members, armies[enemy_of(battle.state.moving_side())].members};
}

void suffer(Battle& battle, int id, Outcome outcome, Fate fate) {
    if (outcome == Outcome::none) return;
    if (outcome == Outcome::destroyed) {
        lose(battle, id, fate);
        return;
    }
    recoil(battle, id);
    if (outcome == Outcome::flee && battle.field.positions.on_table().has(id)) {
        flee(battle, id, opposite(battle.field.pose(id).facing));
    }
}

/// Rolls the dice, and applies the outcome to the loser.
FightResult resolve(Battle& battle, const Duel& duel) {
    const Rules& rules = battle.field.rules();
    const Fight& fight = duel.fight;
    const std::array ratings{rate(rules, fight, 0), rate(rules, fight, 1)};
    const auto die = [&](int id) {
        return battle.rehearsal != nullptr ? battle.rehearsal->fight_die(id) : battle.dice->d6();
    };
    const std::array dice{die(duel.ids[0]), die(duel.ids[1])};
    const std::array totals{ratings[0].sum() + dice[0], ratings[1].sum() + dice[1]};
    const FightResult judged = judge(rules, fight, totals);
    if (battle.rehearsal != nullptr)
        battle.rehearsal->watch(duel, {totals[0] - dice[0], totals[1] - dice[1]}, judged);
    const bool shooting = fight.kind != FightKind::close_combat;
    battle.record([&] {
        CombatEvent event{shooting, {}, std::nullopt, judged.outcome, fight.kind == FightKind::exchange};
        for (const int i : {0, 1}) {
            event.sides[i] = {duel.ids[i],
                              ratings[i].factor,
                              ratings[i].modifiers,
                              dice[i],
                              totals[i] + judged.graded[i],
                              fight.fighters[i].bad_going,
                              list_of(duel.helpers[i])};
            event.sides[i].modifiers[ordinal(Modifier::grade)] = judged.graded[i];
        }
        if (judged.loser) event.loser = duel.ids[*judged.loser];
        return event;
    });
    if (judged.loser) {
        suffer(battle, duel.ids[*judged.loser], judged.outcome, shooting ? Fate::shooting : Fate::combat);
    }
    return judged;
}

/// One bound's shooting: every target is picked before any is diced.
class Volley {
  public:
    explicit Volley(Battle& battle)
        : battle_(battle), field_(battle.field), ready_(ready_shooters(battle.field)) {
        for (const Side side : kSides) {
            const ElementSet shooters = ready_ & field_.board->armies[side].members;
            for (const int shooter : near_targets(field_, shooters, side)) aim(shooter);
        }
    }

    void loose() {
        if (targets_.empty()) return;
        for (const ElementSet& side : sides_in_turn(battle_)) {
            for (const int target : targets_ - side) {
                if (!battle_.state.over) loose_at(target);
            }
        }
    }

  private:
    struct Shot {
        int target;
        Wide range;
    };

    int shooters_at(int target) const { return targets_.has(target) ? drawn_[target] : 0; }

    /// A shooter takes the target whose claim is least. It is packed, most important first, to compare
    /// quickly.
    class Claim {
      public:
        Claim(bool harmless, int shooters, Wide range, int off_centre, int target)
            : key_((harmless ? kHarmless : 0) | Wide{15 - shooters} << 56 | range << 24 |
                   Wide{off_centre} << 8 | target) {}

        bool is_harmless() const { return (key_ & kHarmless) != 0; }
        void find_harmless() { key_ |= kHarmless; }
        Wide range() const { return key_ >> 24 & 0xFFFF'FFFF; }
        int target() const { return static_cast<int>(key_ & 0xFF); }
        auto operator<=>(const Claim&) const = default;

      private:
        static_assert(kMaxElements <= 256);
        static constexpr Wide kHarmless = Wide{1} << 60;

        Wide key_;
    };

    SideList<Claim> claims_on(int shooter) const {
        const auto& [box, facing] = field_.pose(shooter);
        const Arc arc(field_, shooter);
        SideList<Claim> claims;
        for (const int target : arc.candidates(field_)) {
            const std::optional<Wide> range = arc.range_to(field_.box(target));
            if (!range || shooters_at(target) >= field_.rules().max_shooters) continue;
            const int off_centre =
                std::abs(Box{centre(field_.box(target)).reach - centre(box).reach}[right_of(facing)]);
            claims.push_back({!ready_.has(target), shooters_at(target), *range, off_centre, target});
        }
        return claims;
    }

    bool threatens(int enemy, int id) const {
        return (aiming_.has(enemy) && shots_[enemy].target == id) || can_shoot(field_, enemy, id);
    }

    /// Lines of sight cost most, so they are traced only for the best claim that still stands.
    void aim(int shooter) {
        for (SideList<Claim> claims = claims_on(shooter); !claims.empty();) {
            Claim* const best = std::ranges::min_element(claims);
            const int target = best->target();
            if (!best->is_harmless() && claims.size() > 1 && !threatens(target, shooter)) {
                best->find_harmless();
            } else if (!in_sight(field_, shooter, target)) {
                claims.erase(best);
            } else {
                declare(shooter, {target, best->range()});
                return;
            }
        }
    }

    void declare(int shooter, const Shot& shot) {
        shots_[shooter] = shot;
        drawn_[shot.target] = shooters_at(shot.target) + 1;
        targets_.add(shot.target);
        aiming_.add(shooter);
        for (const int id : {shooter, shot.target}) aimed_from_[id] = field_.box(id);
    }

    /// An earlier shot may have moved it, or cost it its command.
    bool undisturbed(int id) const {
        return field_.positions.on_table().has(id) && field_.box(id) == aimed_from_[id];
    }

    ElementSet shooting_at(int target) const {
        return (aiming_ - field_.routed).where([&](int id) {
            return shots_[id].target == target && undisturbed(id);
        });
    }

    Fighter fighter(int id, const ElementSet& shot_by) const {
        return {.type = field_.unit(id).type,
                .grade = field_.unit(id).grade,
                .general = field_.unit(id).general,
                .bad_going = field_.ground().bad_going_at(middle(field_.box(id))),
                .dismounted = field_.unhorsed.has(id),
                .extra_shooters = std::max(shot_by.size() - 1, 0),
                .behind = std::nullopt};
    }

    void loose_at(int target) {
        const ElementSet shooters = shooting_at(target);
        if (shooters.empty() || !undisturbed(target)) return;
        const bool mutual = (aiming_ - field_.routed).has(target) && shooters.has(shots_[target].target);
        const int shooter =
            mutual ? shots_[target].target : sorted_by(shooters, [&](int id) { return shots_[id].range; })[0];
        const ElementSet replying = mutual ? shooting_at(shooter) : ElementSet{};
        spend_arrows(shooters | replying);
        resolve(battle_, {{mutual ? FightKind::exchange : FightKind::shooting,
                           {fighter(shooter, replying), fighter(target, shooters)},
                           field_.unit(shooter).side == battle_.state.moving_side() ? 0 : 1},
                          {shooter, target},
                          {shooters - ElementSet{shooter}, replying - ElementSet{target}}});
    }

    void spend_arrows(const ElementSet& shooters) {
        aiming_ -= shooters;
        for (const int id : shooters) {
            const Corps& corps = field_.board->commands[field_.unit(id).command];
            if (++battle_.state.shots[id] == corps.ammunition) field_.spent.add(id);
        }
    }

    Battle& battle_;
    Battlefield& field_;
    ElementSet ready_;
    ElementSet aiming_;  ///< Those that have a target and have yet to shoot.
    ElementSet targets_;
    ByElement<Shot> shots_;
    ByElement<int> drawn_;
    ByElement<Box> aimed_from_;
};

/// The first of `among` whose front edge is in contact with `id`.
int assailant_of(const Positions& positions, int id, const ElementSet& among) {
    for (const int enemy : positions.touching(id) & among) {
        if (positions.foe(enemy) == id) return enemy;
    }
    return kNobody;
}

/// The enemy, of those yet to fight, that it must fight. One that only takes an engaged enemy in the flank or
/// rear helps in that enemy's fight, and has none of its own.
int opponent_of(const Positions& positions, int id, const ElementSet& waiting) {
    const int foe = positions.foe(id);
    if (positions.fights_to_front(id)) return waiting.has(foe) ? foe : kNobody;
    if (foe != kNobody && waiting.has(foe) && !positions.fights_to_front(foe)) return foe;
    return assailant_of(positions, id, waiting);
}

void fight_close_combat(Battle& battle, const std::array<int, 2>& ids) {
    const Battlefield& field = battle.field;
    const auto stance = [&](int id) { return Stance{id, field.pose(id), field.positions.touching(id)}; };
    Duel duel = close_combat(field, {stance(ids[0]), stance(ids[1])});
    std::array<bool, 2> faces_it{};
    for (const int i : {0, 1}) {
        duel.fight.fighters[i].charging =
            field.charged.has(ids[i]) && field.positions.fights_to_front(ids[i]);
        faces_it[i] = field.positions.foe(ids[i]) == ids[1 - i];
    }
    const FightResult judged = resolve(battle, duel);
    if (!judged.loser || judged.outcome == Outcome::none || battle.state.over) return;
    const int winner = ids[1 - *judged.loser];
    if (field.troop(winner).pursues && faces_it[1 - *judged.loser] &&
        !(field.unhorsed | field.routed).has(winner)) {
        pursue(battle, winner);
    }
}

}  // namespace

void turn_to_face(Battle& battle) {
    const Battlefield& field = battle.field;
    const Positions& positions = field.positions;
    if (positions.engaged().empty()) return;
    const auto [moving, other] = sides_in_turn(battle);
    for (const ElementSet& side : {other, moving}) {
        for (const int id : positions.engaged() & side) {
            if (positions.foe(id) != kNobody) continue;
            for (const int enemy : positions.touching(id) - side) {
                if (positions.foe(enemy) != id) continue;
                const Pose& threat = field.pose(enemy);
                const Pose to = contact_pose(threat, opposite(threat.facing), field.pose(id).depth());
                if (!field.is_free(to.box, {id})) continue;
                displace(battle, id, to, Displacement::turn);
                break;
            }
        }
    }
}

void shoot(Battle& battle) {
    if (battle.field.board->shooters.any()) Volley(battle).loose();
}

void fight_close_combats(Battle& battle) {
    const Positions& positions = battle.field.positions;
    const auto [moving, other] = sides_in_turn(battle);
    ElementSet waiting = positions.engaged() & other;
    for (const int id : positions.engaged() & moving) {
        const int opponent = opponent_of(positions, id, waiting);
        if (opponent == kNobody) continue;
        waiting.drop(opponent);
        fight_close_combat(battle, {id, opponent});
        if (battle.state.over) return;
    }
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
