"""What gold buys in the ARS."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import permutations
from typing import NamedTuple, cast

from aleator._errors import ScenarioError, mend, quoted
from aleator._render.text import counted, listing
from aleator._results.shapes import Side
from aleator._scenario import options as _options
from aleator._scenario.values import squash
from aleator._systems.ars import core
from aleator._systems.ars.races import race_in, race_refusals
from aleator._systems.ars.scenario import BEST_SAVES, STAT_SYNONYMS, STATS, ArsScenario
from aleator._systems.ars.specials import special_stem
from aleator._systems.market import Army, Market, Names, Shopping, names_in, refuse_others

MOST_GOLD = 1_000_000
_RANK_PRICES: dict[core.Rank, int] = {"leader": core.LEADER_PRICE, "general": core.GENERAL_PRICE}


class Kit(NamedTuple):
    race: str
    rank: core.Rank | None = None
    stats: tuple[tuple[core.Stat, int], ...] = ()
    """These differ from the race's."""

    bought: tuple[str, ...] = ()
    """These special rules come after the race's own."""


class ArsMarket(Market[Kit]):
    currency = "gold"
    most_kinds = 4
    first_trials = 512

    def __init__(
        self, scenario: ArsScenario, ranks: Mapping[core.Rank, core.RankRules], wanted: Shopping
    ) -> None:
        refuse_others(wanted, "the ARS", "gold", "races", "buy", "characters")
        self.budget = 100 * _options.count("gold", wanted["gold"], 1, MOST_GOLD)
        self._most_leaders = _options.count(
            "characters", wanted.get("characters", core.MAX_CHARACTERS), 0, core.MAX_CHARACTERS
        )
        self._canonical = scenario._for_core()
        self._rules = self._canonical["rules"]
        with race_refusals():
            races = (
                [race_in(self._rules, name, "races") for name in names_in("races", wanted["races"])]
                if "races" in wanted
                else core.races(self._rules)
            )
        self._races = {race["name"]: race["troops"] for race in races}
        self._stats, self._specials = self._on_offer(wanted["buy"]) if "buy" in wanted else ([], [])
        self._retinues = {rank: each["retinue"] for rank, each in ranks.items()}
        self._prices: dict[Kit, int] = {}
        self.step = scenario.rules.group_size
        self.kits = [Kit(race) for race in self._races]
        self.leaders = [Kit(race, rank) for rank in _RANK_PRICES for race in self._races]
        self.usual_armies = 12_000 if "buy" in wanted else 4000

    def _on_offer(self, buy: Names) -> tuple[list[core.Stat], list[str]]:
        own = self._rules.get("specials", {})
        offers: dict[str, list[str]] = {name: [name] for name in (*core.SPECIALS, *own, *STATS)}
        offers["stats"] = [stat for stat in STATS if stat not in BEST_SAVES]
        offers["saves"] = list(BEST_SAVES)
        offers["specials"] = [name for name, rule in own.items() if "price" in rule]
        chosen = set()
        for name in names_in("buy", buy):
            meant = STAT_SYNONYMS.get(squash(name), name.lower())
            alike = (each for each in offers if special_stem(each) == special_stem(meant))
            if (found := meant if meant in offers else next(alike, None)) is None:
                raise ScenarioError(
                    f"buy: {quoted(name)} is not a stat or a special rule; {mend(name, offers)}"
                )
            if not offers[found]:
                raise ScenarioError("buy: no special rule has a price; give some one, or name those on offer")
            chosen.update(offers[found])
        return [stat for stat in STATS if stat in chosen], sorted(chosen.difference(STATS))

    def price(self, kit: Kit) -> int:
        if kit not in self._prices:
            with race_refusals():
                self._prices[kit] = (
                    _RANK_PRICES[kit.rank] if kit.rank else core.price(self._rules, self._stated(kit))
                )
        return self._prices[kit]

    def refits(self, kit: Kit) -> Iterator[Kit]:
        usual = self._races[kit.race]
        now = {stat: usual[stat] for stat in STATS} | dict(kit.stats)

        def with_stats(changes: Mapping[core.Stat, int]) -> Kit:
            held = {
                stat: min(
                    max(value, BEST_SAVES.get(stat, 1)), core.NO_SAVE if stat in BEST_SAVES else core.MAX_STAT
                )
                for stat, value in (now | dict(changes)).items()
            }
            return kit._replace(
                stats=tuple((stat, held[stat]) for stat in STATS if held[stat] != usual[stat])
            )

        priced = [stat for stat in self._stats if stat not in BEST_SAVES]
        yield from (with_stats({stat: now[stat] + by}) for stat in self._stats for by in (-9, -1, 1, 3))
        for more, less in permutations(priced, 2):
            for by in {1, min(now[less] - 1, core.MAX_STAT - now[more])}:
                yield with_stats({more: now[more] + by, less: now[less] - by})
        yield with_stats(dict.fromkeys(self._stats, 1))
        for name in self._specials:
            if name not in usual.get("special", ()):
                yield from self._if_allowed([{*kit.bought} ^ {name}], kit)
                yield from self._if_allowed([{*kit.bought} - {old} | {name} for old in kit.bought], kit)

    def _if_allowed(self, choices: Iterable[set[str]], kit: Kit) -> Iterator[Kit]:
        for bought in choices:
            try:
                self.price(refitted := kit._replace(bought=tuple(sorted(bought))))
            except ScenarioError:
                continue  # He would have two weapons.
            yield refitted

    def tidied(self, army: Army[Kit], spare: int) -> Army[Kit] | None:
        leaders = tuple(sorted(army.leaders, key=lambda kit: (kit.rank != "leader", kit.race)))
        if len(leaders) > self._most_leaders or any(kit.rank == "leader" for kit in leaders[1:]):
            return None
        kits, men = [kit for kit, _ in army.troops], [count for _, count in army.troops]
        # The others keep the fewest men that make their groups.
        main, joining = men.index(max(men)), self._retinue(army) + self.step // 2
        for at, count in enumerate(men):
            men[at] = max(0, count - (count + joining * (at == main)) % self.step) * (at != spare)
        left = self.budget - self.cost(Army(tuple(zip(kits, men, strict=True)), leaders))
        men[spare] = left // self.price(kits[spare])
        return Army(tuple(zip(kits, men, strict=True)), leaders) if left >= 0 else None

    def size(self, army: Army[Kit]) -> int:
        return sum(men for _, men in army.troops) + self._retinue(army)

    def _retinue(self, army: Army[Kit]) -> int:
        return sum(self._retinues[kit.rank] for kit in army.leaders if kit.rank)

    def words(self, army: Army[Kit]) -> str:
        def named(kit: Kit) -> str:
            own = ", ".join([*(f"{stat} {value}" for stat, value in kit.stats), *kit.bought])
            return kit.race.replace("-", " ") + (f" ({own})" if own else "")

        troops = ", ".join(f"{men:,} {named(kit)}" for kit, men in army.troops)
        leaders = listing(
            f"{counted(army.leaders.count(kit), str(kit.rank))} of {named(kit)}"
            for kit in dict.fromkeys(army.leaders)
        )
        return f"{troops}; {leaders}" if leaders else troops

    def changes(self, army: Army[Kit], side: str) -> dict[str, object]:
        return {f"{side}.{key}": units for key, units in self._units(army).items()}

    def battle(self, armies: Mapping[Side, Army[Kit]]) -> Mapping[str, object]:
        fielded = {str(side): {**self._canonical[side], **self._units(army)} for side, army in armies.items()}
        return {**self._canonical, **fielded}

    def _units(self, army: Army[Kit]) -> dict[str, object]:
        return {
            "troops": [self._stated(kit) | {"men": men} for kit, men in army.troops],
            "characters": [{"rank": kit.rank, "race": kit.race} for kit in army.leaders],
        }

    def _stated(self, kit: Kit) -> core.StatedTroops:
        stated = cast(core.StatedTroops, {"race": kit.race, **dict(kit.stats)})
        if kit.bought:
            stated["special"] = [*self._races[kit.race].get("special", ()), *kit.bought]
        return stated
