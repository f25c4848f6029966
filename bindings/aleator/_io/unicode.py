"""Text in any script, which must hash alike under every Python, though their Unicode tables differ."""

import re
import unicodedata
from typing import Literal

# Versions 15 to 18 of Unicode added these, and normalising changes or moves them. Version 14 leaves them alone.
LATER = re.compile(
    "([\u0558\u058b-\u058c\u05c8-\u05c9\u0897\u1acf-\u1af0\u209d-\u209f\ua7f1\U000105c9-\U000105e4"
    "\U000107bb-\U000107bf\U00010d69-\U00010d6d\U00010ecb-\U00010eff\U00011382-\U000113d0\U00011f41-\U00011f42"
    "\U0001611e-\U0001612f\U00016d63-\U00016d6a\U0001b123-\U0001b126\U0001ccd6-\U0001ccf9\U0001d127-\U0001d128"
    "\U0001d250-\U0001d281\U0001d6a6\U0001df95-\U0001dfff\U0001e030-\U0001e08f\U0001e4ec-\U0001e4ef"
    "\U0001e5ee-\U0001e5ef\U0001e6e3-\U0001e6f5])"
)


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """It is as Unicode 14 has it, which is Python 3.11's."""
    parts = LATER.split(text)
    return "".join(part if at % 2 else unicodedata.normalize(form, part) for at, part in enumerate(parts))


def words_of(text: str) -> list[str]:
    """In the scripts of India and beyond, a vowel is a mark, which a pattern's letters leave out."""
    if text.isascii():
        return re.findall("[0-9A-Za-z]+", text)
    return "".join(each if each.isalnum() or _is_a_vowel_sign(each) else " " for each in text).split()


def _is_a_vowel_sign(character: str) -> bool:
    return "\u0900" <= character < "\u1ab0" and unicodedata.category(character) in {"Mn", "Mc"}
