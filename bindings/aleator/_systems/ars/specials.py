"""The names of special rules, as people write them."""

import difflib
import re
from collections.abc import Collection, Iterable
from importlib import import_module
from typing import Annotated, Any

from pydantic import BeforeValidator

from aleator._errors import ScenarioError, quoted
from aleator._scenario.values import is_none, listed, parted, squash, text
from aleator._systems.ars import core

MAX_OWN_SPECIALS = 200
_SLIP = 0.9


def special_stem(name: str) -> str:
    """It is equal for "Great Weapons" and "great-weapon"."""
    return squash(name).replace("armor", "armour").removesuffix("s")


BUILT_IN_STEMS = {special_stem(name): name for name in core.SPECIALS}


def special_name(value: object) -> str:
    """Gives a built-in rule's own name, or else this one in the same style."""
    given = text(value)
    if name := BUILT_IN_STEMS.get(special_stem(given)) or "-".join(re.findall(r"[^\W_]+", given.lower())):
        return name
    raise ValueError(f'{quoted(value)} is not a name; use one such as "hatred"')


def refuse_special_slips(own: Iterable[str], used: Collection[str]) -> None:
    """A slip of the keyboard would otherwise add a rule that nobody has, and leave the built-in one as it was."""
    for name in own:
        if name not in used and not any(usual in name for usual in core.SPECIALS):
            for meant in difflib.get_close_matches(name, core.SPECIALS.keys() & set(used), 1, _SLIP):
                raise ScenarioError(
                    f"rules.specials.{name}: nobody has this rule; did you mean {quoted(meant)}?"
                )


def _effects(given: object) -> object:
    """Few scenarios have a rule of their own, and its tables would slow the start of every command."""
    return import_module("aleator._systems.ars.effects").Special.model_validate(given)


SpecialName = Annotated[str, BeforeValidator(special_name)]
SpecialNames = Annotated[
    tuple[SpecialName, ...],
    listed(core.MAX_SPECIALS, "special rules"),
    parted(",;+&\n"),
    BeforeValidator(lambda value: () if is_none(value) else value),
]
Special = Annotated[Any, BeforeValidator(_effects)]
