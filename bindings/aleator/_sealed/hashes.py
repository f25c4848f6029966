"""The hashes of format 1. Posted commitments depend on every byte here, so none may ever change."""

from collections.abc import Mapping, Sequence

from aleator._io.digest import digest

FORMAT = 1
_NO_BATTLE = bytes(32)


def commitment(kind: str, secret: bytes, subject: bytes, release: str, engines: Mapping[str, int]) -> bytes:
    rules = (field for system in sorted(engines) for field in (system, engines[system]))
    return digest("aleator commitment 1", kind, secret, subject, release, *rules)


def leaf(title: str, scenario: str) -> bytes:
    return digest("aleator battle 1", title, scenario)


def climb(node: bytes, number: int, path: Sequence[bytes]) -> bytes:
    """From a leaf to the root. The number's bits choose each turn, so a tree has one battle for a number."""
    for level, other in enumerate(path):
        node = _parent(level, other, node) if number >> level & 1 else _parent(level, node, other)
    return node


class Tree:
    """A Merkle tree with each battle at its own number. A lone battle at 0 is its own root."""

    def __init__(self, leaves: Mapping[int, bytes]) -> None:
        self._levels = [dict(leaves)]
        for level in range(max(leaves).bit_length()):
            below = self._levels[-1]
            self._levels.append(
                {
                    at: _parent(level, below.get(2 * at, _NO_BATTLE), below.get(2 * at + 1, _NO_BATTLE))
                    for at in {number // 2 for number in below}
                }
            )
        self.root = self._levels[-1][0]

    def path(self, number: int) -> list[bytes]:
        return [nodes.get((number >> level) ^ 1, _NO_BATTLE) for level, nodes in enumerate(self._levels[:-1])]


def _parent(level: int, left: bytes, right: bytes) -> bytes:
    return digest("aleator node 1", level, left, right)
