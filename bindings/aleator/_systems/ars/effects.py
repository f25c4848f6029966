"""The table of one special rule's effects."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from aleator._scenario.tables import Table
from aleator._scenario.values import Whole, choose, money, one_of, whole_number
from aleator._systems.ars import core
from aleator._systems.ars.specials import SpecialNames


def _damage(value: object) -> int | str:
    if isinstance(value, str) and "d" in value.lower():
        return choose(value.strip().removeprefix("1"), ("D3", "D6"))
    return whole_number(value)


_Need = Annotated[int, BeforeValidator(lambda value: whole_number(str(value).rstrip("+ ")))]
_Reroll = Annotated[core.Reroll, one_of(core.Reroll, misses="failed", failures="failed", one="ones")]


class Added(Table):
    synonyms: ClassVar[Mapping[str, str]] = {
        "weaponskill": "ws",
        "strength": "s",
        "toughness": "t",
        "initiative": "i",
        "attacks": "a",
    }

    ws: Whole | None = None
    s: Whole | None = None
    t: Whole | None = None
    i: Whole | None = None
    a: Whole | None = None


class Rerolls(Table):
    synonyms: ClassVar[Mapping[str, str]] = {"armor": "armour", "save": "armour"}

    hit: _Reroll | None = None
    wound: _Reroll | None = None
    armour: _Reroll | None = None
    ward: _Reroll | None = None


class Special(core.SpecialChanges):
    """It adds a rule, or changes a built-in one key by key."""

    add: Added | None = None
    reroll: Rerolls | None = None
    six_to_wound: Annotated[core.SixToWound, one_of(core.SixToWound, noarmor="no armour")] | None = None
    damage: Annotated[int | str, BeforeValidator(_damage)] | None = None
    ward: _Need | None = None
    ignores: SpecialNames | None = None
    price: Annotated[float, money(-core.MAX_SPECIAL_PRICE, core.MAX_SPECIAL_PRICE)] | None = None
    hit: _Need | None = None
