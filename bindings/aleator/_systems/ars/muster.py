"""Turns races and gold into the profiles and men that the rules need."""

from dataclasses import dataclass

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, mend, nearest, quoted
from aleator._results.shapes import SIDES, Json
from aleator._systems.ars.races import BUILT_IN, NICKNAMES, stem
from aleator._systems.ars.scenario import MAX_MEN, Army, ArsScenario, Character, Contingent, Race, Stats

Profile = dict[str, int]

_STATS = tuple(Stats.model_fields)
_LEAST_PRICE = 20


def _overridden(profile: Profile, stats: Stats | None) -> Profile:
    return {stat: getattr(stats, stat, None) or profile[stat] for stat in _STATS}


def _own_stats(stats: Stats) -> list[str]:
    return [stat for stat in _STATS if getattr(stats, stat)]


def _not_given(names: tuple[str, ...], stats: Stats | None) -> tuple[str, ...]:
    return tuple(stat for stat in names if not getattr(stats, stat, None))


def _refuse_gaps(race: str, gaps: tuple[str, ...], key: str | None = None) -> None:
    if gaps:
        path = f"rules.races.{race}.{gaps[0]}"
        raise ScenarioError(
            f'{key}.race: {quoted(race)} has "?" for {", ".join(gaps)}; give {path}, or {key}.{gaps[0]}'
            if key
            else f'{path}: this is "?"; give it a value, or delete the race'
        )


@dataclass(frozen=True)
class _Race:
    name: str
    troops: Profile
    lord: Profile
    hero: Profile
    unbreakable: bool
    price: int | None = None
    unknown: tuple[str, ...] = ()
    unknown_in_lord: tuple[str, ...] = ()
    unknown_in_hero: tuple[str, ...] = ()

    def changed(self, name: str, changes: Race) -> "_Race":
        troops = _overridden(self.troops, changes)
        unknown = _not_given(changes.unknown or (), changes)
        shared = unknown if changes.one_profile else ()
        return _Race(
            name,
            troops,
            _overridden(troops if changes.one_profile else self.lord, changes.lord),
            _overridden(troops if changes.one_profile else self.hero, changes.hero),
            self.unbreakable if changes.unbreakable is None else changes.unbreakable,
            None if changes.price is None else round(changes.price * 100),
            unknown,
            _not_given(shared, changes.lord),
            _not_given(shared, changes.hero),
        )

    def price_of(self, profile: Profile, unbreakable: bool) -> int:
        """In hundredths. A race's own price moves with a contingent's stats as the formula's would."""
        by_formula = _core.ars_price(profile, unbreakable)
        if self.price is None:
            return by_formula
        moved = self.price + by_formula - _core.ars_price(self.troops, self.unbreakable)
        return max(moved, min(self.price, _LEAST_PRICE))


_BUILT_IN = {stem(name): _Race(**rows) for name, rows in BUILT_IN.items()}


def race_named(races: dict[str, _Race], name: str) -> _Race:
    race = races.get(stem(name)) or races.get(stem(NICKNAMES.get(stem(name), name)))
    if race is None:
        raise ScenarioError(
            f"{quoted(name)} is not a known race; {mend(name, (r.name for r in races.values()))}"
        )
    return race


def races_of(scenario: ArsScenario) -> dict[str, _Race]:
    """For a caller that may field any of them, so each must have all its stats."""
    races = _races_with_gaps(scenario)
    for race in races.values():
        _refuse_gaps(race.name, race.unknown)
    return races


def _races_with_gaps(scenario: ArsScenario) -> dict[str, _Race]:
    races = dict(_BUILT_IN)
    armies = (scenario.attacker, scenario.defender)
    used = {stem(troops.race) for army in armies for troops in army.troops}
    used |= {stem(character.race) for army in armies for character in army.characters if character.race}
    for name, changes in scenario.rules.races.items():
        if stem(name) in NICKNAMES and not changes.like:
            name = NICKNAMES[stem(name)]
        is_new = stem(name) not in _BUILT_IN
        # A slip of the keyboard would otherwise add a race that nobody uses, and change nothing.
        if is_new and stem(name) not in used and not changes.like and (meant := nearest(name, BUILT_IN)):
            raise ScenarioError(
                f"rules.races.{name}: no army is of this race; did you mean {quoted(meant)}?"
                ' If it is a new race, add like = "men"'
            )
        with blamed_on(f"rules.races.{name}.like"):
            start = (
                race_named(_BUILT_IN, changes.like)
                if changes.like
                else races.get(stem(name), _BUILT_IN[stem("men")])
            )
        races[stem(name)] = start.changed(name, changes)
    return races


def _contingent(races: dict[str, _Race], troops: Contingent, key: str) -> Json:
    with blamed_on(f"{key}.race"):
        race = race_named(races, troops.race)
    _refuse_gaps(race.name, _not_given(race.unknown, troops), key)
    profile = _overridden(race.troops, troops)
    unbreakable = race.unbreakable if troops.unbreakable is None else troops.unbreakable
    price = race.price_of(profile, unbreakable)
    men = round((troops.gold or 0) * 100) // price if troops.men is None else troops.men
    if men > MAX_MEN:
        raise ScenarioError(f"{key}.gold: {troops.gold:,.0f} buys {men:,} men; the limit is {MAX_MEN:,}")
    name = troops.name or race.name.replace("-", " ")
    return {
        "name": name,
        "race": race.name,
        "men": men,
        "price": price / 100,
        "profile": profile,
        "own_stats": _own_stats(troops),
        "unbreakable": unbreakable,
    }


def _character(races: dict[str, _Race], character: Character, main_race: str, key: str) -> Json:
    with blamed_on(f"{key}.race"):
        race = race_named(races, character.race or main_race)
    unknown = race.unknown_in_hero if character.rank == "general" else race.unknown_in_lord
    _refuse_gaps(race.name, _not_given(unknown, character), key)
    profile = _overridden(race.hero if character.rank == "general" else race.lord, character)
    name = character.name or character.rank.replace("-", " ").capitalize()
    return {
        "name": name,
        "rank": character.rank,
        "race": race.name,
        "profile": profile,
        "own_stats": _own_stats(character),
    }


def _tell_apart(units: list[Json]) -> list[Json]:
    """Numbers the second and later units of one name."""
    taken: set[str] = set()
    for unit in units:
        names = (unit["name"] if copy == 1 else f"{unit['name']} {copy}" for copy in range(1, len(units) + 1))
        unit["name"] = next(name for name in names if name not in taken)
        taken.add(unit["name"])
    return units


def _army(races: dict[str, _Race], army: Army, side: str) -> Json:
    troops = [_contingent(races, each, f"{side}.troops.{at}") for at, each in enumerate(army.troops)]
    main_race = max(troops, key=lambda each: each["men"])["race"]
    characters = [
        _character(races, each, main_race, f"{side}.characters.{at}")
        for at, each in enumerate(army.characters)
    ]
    return {
        "name": army.name or side.capitalize(),
        "troops": _tell_apart(troops),
        "characters": _tell_apart(characters),
        "morale": army.morale,
        "fortified": army.fortified,
    }


def muster(scenario: ArsScenario) -> Json:
    """The scenario in plain numbers, with names for the reports."""
    races = _races_with_gaps(scenario)
    rules = scenario.rules.model_dump(by_alias=True, exclude_none=True)
    changed_ranks = rules.get("ranks", {})
    rules["ranks"] = {
        rank: usual | changed_ranks.get(rank, {}) for rank, usual in _core.ARS["rules"]["ranks"].items()
    }
    rules["max_rounds"] = scenario.rules.max_rounds
    armies = {side: _army(races, getattr(scenario, side), side) for side in SIDES}
    return armies | {"defence": scenario.defender.defence, "duel": scenario.duel, "rules": rules}
