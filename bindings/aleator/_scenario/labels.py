"""Paths in words, for the axes of plots and the captions of sliders."""

from collections.abc import Sequence
from typing import Any

from aleator._scenario.paths import Fold, name_of, value_at

_WORDS = {
    "ws": "weapon skill",
    "s": "strength",
    "t": "toughness",
    "w": "wounds",
    "i": "initiative",
    "a": "attacks",
    "v_foot": "factor against foot",
    "v_mounted": "factor against mounted",
    "real": "how many are real",
}
_UNSAID = {
    "rules",
    "troops",
    "races",
    "specials",
    "ranks",
    "commands",
    "characters",
    "players",
    "territories",
    "list",
    "lines",
}


def label_of(values: Any, parts: Sequence[str], fold: Fold) -> str:
    """Each part of the path is a key, a position or a star."""
    *holders, key = parts
    if holders[-1:] == ["extra"] and key == "count":
        holders, key = holders[:-1], "extra elements"
    words = []
    for at, part in enumerate(holders):
        if part == "*":
            words.append(f"all {parts[at - 1]}" if parts[at - 1] in _UNSAID else "all")
            values = values[0]
            continue
        within, values = values, value_at(values, part, fold)
        if not isinstance(within, list):
            words.append((at == 0 and name_of(values)) or ("" if part in _UNSAID else part))
        elif len(within) > 1:
            words.append(name_of(values) or f"no. {int(part) + 1}")
    whose = ", ".join(filter(None, words))
    label = f"{whose}{': ' * bool(whose)}{_WORDS.get(key, key)}".replace("_", " ")
    return label[:1].upper() + label[1:]
