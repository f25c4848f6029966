"""The headings of a sheet of battles."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from aleator._errors import nearest, quoted
from aleator._results.shapes import Side
from aleator._scenario.sheets.headings import Column, Vocabulary
from aleator._scenario.sheets.table import Problem, Table
from aleator._scenario.values import squash
from aleator._systems.ars.scenario import STAT_SYNONYMS, STATS

RANKS = ("team-leader", "leader", "council", "general")
TROOPS: Final = "troops"


class Key(NamedTuple):
    """A column holds a fact of the battle, of an army, or of one of its contingents or characters."""

    field: str
    side: Side | None = None
    part: str | None = None
    """It is `TROOPS`, or a rank."""

    nth: int = 0
    """It counts among the army's contingents, or its characters of that rank."""

    is_path: bool = False

    @property
    def whose(self) -> Side:
        """`settle` has given a side to each column of an army."""
        assert self.side
        return self.side


def _spellings(**others: str) -> dict[str, str]:
    return {word: name for name, words in others.items() for word in [squash(name), *words.split()]}


TITLE, SCENARIO = Key("title"), Key("scenario")

_OF_THE_BATTLE = _spellings(
    title="battle battlename battletitle nameofbattle",
    scenario="scenariofile basescenario",
    duel="duels duelmode dueltype",
)
_PLAIN_PATHS = {
    "maxrounds": "rules.max_rounds",
    "defencemode": "rules.defence_mode",
    "defensemode": "rules.defence_mode",
    "dicerule": "rules.combat",
    "fleerule": "rules.flee",
    "maxbounds": "max_bounds",
    "first": "first",
}
_ROOTS = ("attacker", "defender", "rules", "table", "terrain", "pits", "objective")
_OF_THE_ARMY = _spellings(
    name="armyname",
    army="faction nation",
    morale="basemorale",
    fortified="",
    defence="def defense defences defenses defencevalue defensevalue defencebonus defensebonus",
    allies="ally",
    characters="character heroes",
)
_OF_A_CHARACTER = {
    **_spellings(name="", race="", special="specials specialrule specialrules", **dict.fromkeys(STATS, "")),
    **STAT_SYNONYMS,
}
_OF_TROOPS = _OF_A_CHARACTER | _spellings(
    race="races unit",
    men="troops soldiers size armysize strength number count numberofmen noofmen",
    gold="budget",
    unbreakable="",
)
_SIDES: dict[str, Side] = {
    **dict.fromkeys(["attacker", "attackers", "attacking", "att", "atk"], "attacker"),
    **dict.fromkeys(["defender", "defenders", "defending", "def"], "defender"),
}
_OFTEN_NOTES = {"number", "count", "size", "name", "army", "faction", "nation"}
_PART = re.compile(
    r"(?P<part>teamleader|(?:faction)?leader|general|council(?:member)?|all(?:y|ied|ies)|contingent|)"
    r"(?P<before>1[0-6]|[1-9]|)(?P<field>\D*)(?P<after>1[0-6]|[1-9]|)"
)


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> Key | None:
    word = _without_plurals(heading)
    if word == "battle" and "#" in heading:
        return None
    friendly = _friendly(word)
    root, *rest = heading.lower().split(".")
    is_dotted = rest and all(re.fullmatch(r"[\w-][\w -]*", part) for part in rest) and nearest(root, _ROOTS)
    if is_dotted and (friendly is None or rest[0] in {"troops", "characters"}):
        return Key(heading.lower(), is_path=True)
    return Key(_PLAIN_PATHS[word], is_path=True) if word in _PLAIN_PATHS else friendly


def _without_plurals(heading: str) -> str:
    """Squashed, "Attackers" and "Generals" would be the S of the attacker and of the general."""
    return squash(
        re.sub(r"(?i)(attacker|defender|leader|general|member)['\u2019]?s(?![a-z])", r"\1", heading)
    )


def _friendly(word: str) -> Key | None:
    if word in _OF_THE_BATTLE:
        return Key(_OF_THE_BATTLE[word])
    if word in _OF_THE_ARMY:
        return _of_a_side(word)
    for spelling, side in _SIDES.items():
        rest = word.removeprefix(spelling) if word.startswith(spelling) else word.removesuffix(spelling)
        if rest != word and (key := _of_a_side(rest or "name")):
            return key._replace(side=side)
    return _of_a_side(word)


def _of_a_side(word: str) -> Key | None:
    if word in _OF_THE_ARMY:
        return Key(_OF_THE_ARMY[word])
    found = _PART.fullmatch(word)
    if not found or (found["before"] and found["after"]):
        return None
    part, field, nth = found["part"], found["field"], int(found["before"] or found["after"] or 1) - 1
    if rank := next((rank for rank in RANKS if squash(rank) in part), None):
        meant = _OF_A_CHARACTER.get(field or "name")
        return Key(meant, None, rank, nth) if meant else None
    if part.startswith("all") and not field:
        return Key("allies", nth=nth)
    nth += part.startswith("all")
    return Key(_OF_TROOPS[field], None, TROOPS, nth) if field in _OF_TROOPS else None


def _is_table(keys: list[Key]) -> bool:
    return SCENARIO in keys or (len(keys) > 1 and any(k.is_path or k.field in {"men", "gold"} for k in keys))


_WORDS = """attacker defender battle title scenario duel name morale fortified defence ally allies characters race
men troops gold unbreakable leader general council team save ward strength toughness wounds initiative max rounds special"""
BATTLES = Vocabulary(_meaning, _WORDS.split(), _is_table)


def settle(table: Table[Key]) -> None:
    """Gives each column its one meaning, or refuses it."""
    _give_sides(table)
    for column, key in list(table.columns.items()):
        if key.field == "army":  # It stands for whichever of these the side has no column for.
            meanings = Key("name", key.side), Key("race", key.side, TROOPS)
            if free := [each for each in meanings if each not in table.columns.values()]:
                table.columns[column] = free[0]
            else:
                del table.columns[column]
                table.others.append(column)
    table.refuse_repeats()
    table.account_for_others()


def _give_sides(table: Table[Key]) -> None:
    """Settles whose "Race" and "Men" are, as under the headings Attacker, Race, Men, Defender, Race, Men."""
    owners: dict[Column, Side | None] = {}
    side = None
    for column, key in table.columns.items():
        side = key.side or side
        if key.side is None and not key.is_path and key.field not in _OF_THE_BATTLE.values():
            owners[column] = side
    claims = {(table.columns[column], side) for column, side in owners.items()}
    for column, side in owners.items():
        key = table.columns[column]
        if {(key, "attacker"), (key, "defender")} <= claims and side:
            table.columns[column] = key._replace(side=side)
        elif key.field in {"defence", "fortified"}:
            table.columns[column] = key._replace(side="defender")
        elif key == Key("name") and TITLE not in table.columns.values():
            table.columns[column] = TITLE
        else:
            del table.columns[column]
            if key.field == "special" or squash(column.heading) in _OFTEN_NOTES:
                table.others.append(column)
            elif any(row(column) for row in table.rows):
                meant = quoted(f"Attacker {column.heading.lower()}")
                why = f"this heading names no side; write one like {meant}, or start it with #"
                table.problems.append(Problem(table.header_row, column, why))
