"""Order strings, and the administrator's cipher."""

import re
from collections.abc import Sequence

from aleator._errors import quoted
from aleator._systems.common.grammar import OrderError

_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
_DASHES = str.maketrans("\u2013\u2014", "--")


def numbers_in(text: str, noun: str = "move") -> list[int]:
    words = text.translate(_DASHES).split()
    for at, word in enumerate(words, 1):
        if _NUMBER.fullmatch(word):
            continue
        mend = "use 12, 2, 4, 6, 8, 10, or 0 to stand still" if noun == "move" else "use whole numbers"
        if (
            re.fullmatch(r"[\d\s,;./>-]+", text)
            and len(found := re.findall(r"-?\d+" if noun != "move" else r"\d+", text)) > 1
        ):
            mend = f"put only blanks between them: {' '.join(found)}"
        raise OrderError(f"{noun} {at} ({quoted(word)}) is not a number; {mend}")
    return [int(word) for word in words]


def deciphered(cipher: Sequence[int], key: Sequence[int]) -> list[int]:
    if len(cipher) != len(key):
        raise OrderError(
            f"the cipher has {len(cipher)} numbers and the key {len(key)}, so move {min(len(cipher), len(key)) + 1}"
            " cannot be read; give one of each for every move"
        )
    return [hidden + shift for hidden, shift in zip(cipher, key, strict=True)]


def spaced(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))
