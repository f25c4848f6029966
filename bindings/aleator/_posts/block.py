"""A post's last block: JSON, compressed by zlib, in Base64."""

import base64
import json
import zlib
from collections.abc import Iterable

from aleator._errors import ScenarioError

MAX_BLOCK_BYTES = 3_000_000
FIRST_LETTERS = "eN"  # zlib's header.
_WIDTH = 76


def block_lines(values: object, *, summed: bool = False) -> list[str]:
    """Two streams may unpack alike, so only a `summed` block shows every change of a character."""
    packed = zlib.compress(json.dumps(values, separators=(",", ":")).encode(), 9)
    text = base64.b64encode(packed + _sum(packed) * summed).decode()
    return [text[at : at + _WIDTH] for at in range(0, len(text), _WIDTH)]


def _sum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4)


def block_values(pieces: Iterable[str]) -> dict[str, object]:
    unpacker = zlib.decompressobj()
    try:
        packed = base64.b64decode(text := "".join(pieces), validate=True)
        data = unpacker.decompress(packed, MAX_BLOCK_BYTES)
        is_whole = (
            unpacker.eof
            and unpacker.unused_data in {b"", _sum(packed[:-4])}
            and base64.b64encode(packed).decode() == text
        )
        values = json.loads(data) if is_whole else None
    except (ValueError, RecursionError, zlib.error):
        values = None
    if not isinstance(values, dict):
        raise ScenarioError("it has been changed, or part of it is missing")
    return values
