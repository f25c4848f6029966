"""A sweep's finished points on disk: a line of JSON that says which sweep, then one for each point.

Each point carries its number, so a line that is missing or repeated costs only its replay.
"""

import contextlib
import json
import os
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from aleator._analysis.points import Point
from aleator._errors import ScenarioError, quoted
from aleator._io.files import damage_named, writing
from aleator._results.shapes import Json

FORMAT = 1
_MEND = "delete it to start afresh, or name another file"


def engine_of(path: Path) -> int | None:
    """The engine under which a checkpoint was begun. `Checkpoint` refuses a file that is not one."""
    with (
        contextlib.suppress(OSError, ValueError, LookupError, TypeError, RecursionError),
        path.open("rb") as file,
    ):
        return int(json.loads(file.readline())["sweep"]["engine"])
    return None


class Checkpoint:
    def __init__(self, path: Path, sweep: object, seed: int, seed_was_given: bool) -> None:
        """Takes up where the file left off, with its seed. A line that was cut short by a kill is dropped."""
        self._path = path
        with writing("checkpoint", path), path.open("a+b") as file:
            file.seek(0)
            data = file.read()
            ours = json.dumps({"format": FORMAT, "sweep": sweep, "seed": seed}).encode() + b"\n"
            whole = data[: data.rfind(b"\n") + 1]
            if not whole and data.startswith(ours[: min(len(data), 20)]):
                file.truncate(0)
                file.write(whole := ours)
            heading, *lines = self._read(whole, json.loads(ours), seed_was_given)
            file.truncate(len(whole))
        self.seed: int = heading["seed"]
        with damage_named(path, _MEND):
            self.points: dict[int, Point] = {
                line["number"]: line["point"]
                for line in lines
                if isinstance(line, dict) and line.keys() == {"number", "point"}
            }
            TypeAdapter(tuple[int, dict[int, Point]]).validate_python((self.seed, self.points))

    def add(self, points: dict[int, Point]) -> None:
        with writing("checkpoint", self._path), self._path.open("a") as file:
            file.write(
                "".join(json.dumps({"number": at, "point": point}) + "\n" for at, point in points.items())
            )
            file.flush()
            os.fsync(file.fileno())

    def _read(self, data: bytes, ours: Json, seed_was_given: bool) -> list[Json]:
        try:
            lines = [json.loads(line) for line in data.splitlines()]
            theirs = lines[0]["sweep"] | {"format": lines[0]["format"], "seed": lines[0]["seed"]}
        except (ValueError, LookupError, TypeError, RecursionError):
            raise ScenarioError(f"checkpoint: {quoted(str(self._path))} is not a sweep's; {_MEND}") from None
        wanted = ours["sweep"] | {"format": FORMAT} | ({"seed": ours["seed"]} if seed_was_given else {})
        for key, value in (dict.fromkeys(theirs.keys() - {"seed"}) | wanted).items():
            spelt = partial(json.dumps, sort_keys=key != "grid")
            if spelt(theirs.get(key)) != spelt(value):
                raise ScenarioError(
                    f"checkpoint: {quoted(str(self._path))} was made with another {key}; {_MEND}"
                )
        return lines
