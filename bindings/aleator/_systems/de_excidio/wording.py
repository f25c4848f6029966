"""Orders in the manual's own words."""

from collections.abc import Iterator, Mapping
from typing import Any

from aleator._systems.de_excidio.marches import spaced
from aleator._systems.de_excidio.names import NOWHERE, Cast


def in_standard_words(choices: Mapping[str, Any], cast: Cast) -> Iterator[str]:
    for key, value in choices.items():
        verb, _, other = key.partition(" ") if key != "fall back" else (key, "", "")
        if value is True or (value == "usual" and verb != "reinstate"):
            yield verb
        elif verb == "start":
            yield f"start at {cast.structures[value]['name']}"
        elif verb in {"march", "retreat", "fall back"} and isinstance(value, int):
            yield "fight" if value == NOWHERE else f"{verb} to {cast.place(value)}"
        elif verb in {"march", "cipher", "key"}:
            yield f"{'move' if verb == 'march' else verb} {spaced(value)}" if value else "stay"
        else:
            what = cast.spelt(value) if isinstance(value, list) else "dearest" if value == "usual" else value
            army = other and f" {'against' if verb == 'hire' else 'to'} {int(other) + 1}"
            yield "postpone" if value == "postpone" else f"{verb} {what}{army}"
