"""Which factions take part, and how many armies each has."""

from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._render.text import listing
from aleator._scenario.values import choose
from aleator._systems.de_excidio.scenario import ExcidioScenario

FACTIONS_FOR = {
    2: [2],
    3: [3],
    4: [2],
    6: [2, 3],
    8: [2, 4],
    9: [3],
    10: [2, 5],
    12: [3, 4, 6],
    16: [4],
    20: [4, 5],
}
"""How each number of players can be divided."""

_FEW_PLAYERS = 3


def factions_of(scenario: ExcidioScenario) -> list[str]:
    """Unless they are named, they are the first of the peoples, and as many as the players allow."""
    players, wanted = scenario.players, scenario.factions
    if players not in FACTIONS_FOR:
        raise ScenarioError(
            f"players: {players} cannot be divided into factions; use {listing(map(str, FACTIONS_FOR), 'or')}"
        )
    allowed = FACTIONS_FOR[players]
    names = list(scenario.peoples)
    if isinstance(wanted, str):
        with blamed_on("factions"), core_refusals():
            names = [choose(name, tuple(names)) for name in wanted.split(", ")]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ScenarioError(f"factions: {twice} are named twice; keep one")
        wanted = len(names)
    count = (
        max((each for each in allowed if each <= len(names)), default=allowed[0])
        if wanted is None
        else wanted
    )
    if count not in allowed:
        suited = [str(number) for number, counts in FACTIONS_FOR.items() if count in counts]
        other = f", or set players to {listing(suited, 'or')}" if suited else ""
        raise ScenarioError(
            f"factions: {players} players cannot make {count}; give {listing(map(str, allowed), 'or')} factions{other}"
        )
    if count > len(names):
        raise ScenarioError(
            f"peoples: {count} factions need {count} peoples, and there are {len(names)}; add some"
        )
    return names[:count]


def armies_of_a_faction(scenario: ExcidioScenario, factions: int) -> int:
    is_few = scenario.players <= _FEW_PLAYERS
    each = scenario.armies_each or (2 if is_few else 1)
    if each > 1 and not is_few:
        raise ScenarioError(
            f"armies_each: {each} is only for 2 or 3 players, and there are {scenario.players}; leave this key out"
        )
    return each * scenario.players // factions
