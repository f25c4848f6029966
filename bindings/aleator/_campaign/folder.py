"""A campaign on disk. Each step's result appears by one rename, and is never written to again.

campaign.json           the format
turn-003/orders/        what the players sent
turn-003/result/        the state after them, the reports and the map
turn-003.2/             the second step of a turn that takes several
turn-003/undone-1/      a result that was taken back
"""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from aleator._errors import ScenarioError, blamed_on, quoted
from aleator._io.files import all_or_nothing, damage_named, write_durably, writing
from aleator._results.shapes import DiceRun
from aleator._scenario.files import read_file
from aleator._systems.common.shapes import Event, StoredState

FORMAT = 1
_HEADING = "campaign.json"
_LOCK = ".lock"
_PARTIAL = ".partial"
_STEP = "gm-only/step.json"


class Place(NamedTuple):
    """Where a step stands in the campaign."""

    turn: int
    part: int = 1

    def __str__(self) -> str:
        return f"turn-{self.turn:03}" + (f".{self.part}" if self.part > 1 else "")


class Seal(TypedDict):
    terms: dict[str, object]
    salt: str
    commitment: str


class Reports(TypedDict):
    public: list[str]
    private: list[list[str]]
    gm: list[str]


class StepData(TypedDict, total=False):
    """All that is stored of one step."""

    posts: str
    seed: int | None
    state: StoredState
    events: list[Event]
    orders: list[dict[str, Any]]
    auto: bool
    """The computer played whoever was silent. A step from before this was kept lacks it."""

    by_hand: bool
    """The GM entered its battles. A step from before this was kept lacks it."""

    release: str
    engine: int
    scenario: dict[str, object]
    seal: Seal
    reports: Reports
    rolls: list[DiceRun]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


class Folder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for an unknown user

    def orders(self, place: Place) -> Path:
        return self.path / str(place) / "orders"

    def result(self, place: Place) -> Path:
        return self.path / str(place) / "result"

    @contextmanager
    def founding(self) -> Iterator[None]:
        """Holds a folder that has nothing in it, or only what an interrupted start left."""
        with writing("folder", self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            self._require_unused()
        with self._lock():
            self._require_unused()
            with all_or_nothing(self.path / _HEADING, _PARTIAL) as partial:
                write_durably(partial, json.dumps({"format": FORMAT}).encode())
            yield

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.places()
        with self._lock():
            yield

    def places(self) -> list[Place]:
        """Every step that stands, in order."""
        places = self._places()
        if not places:
            raise ScenarioError(
                f"{self.path}: there is no campaign here; start one with: aleator campaign new"
            )
        heading = self.path / _HEADING
        with (
            damage_named(heading, f'put back a copy, which says only {{"format": {FORMAT}}}'),
            blamed_on(str(heading)),
        ):
            found = read_file(heading)["format"]
            if found > FORMAT:
                raise ScenarioError(f"format {quoted(found)} is not this release's {FORMAT}; upgrade Aleator")
            if found != FORMAT:
                raise ValueError(found)
        return places

    def read(self, place: Place) -> StepData:
        """The engines trust a state, so one that is not as it was written is refused."""
        return self._read(self.result(place) / _STEP)

    def undone(self, place: Place) -> list[StepData]:
        """The results that were taken back here, oldest first. One may have been undone for being damaged."""
        steps = []
        for kept in takewhile(Path.exists, self._shelves(place)):
            with suppress(ScenarioError):
                steps.append(self._read(kept / _STEP))
        return steps

    def _shelves(self, place: Place) -> Iterator[Path]:
        return (self.result(place).with_name(f"undone-{n}") for n in count(1))

    @staticmethod
    def _read(path: Path) -> StepData:
        with damage_named(path, "put back a copy, or use: aleator campaign undo"):
            stored = json.loads(path.read_bytes())
            step: StepData = stored["step"]
            if digest(step) != stored["sha256"]:
                raise ValueError(stored["sha256"])
        return step

    def commit(self, place: Place, step: StepData, files: Mapping[str, bytes]) -> None:
        result = self.result(place)
        stored = json.dumps({"format": FORMAT, "sha256": digest(step), "step": step}).encode()
        with all_or_nothing(result, _PARTIAL) as partial:
            for name, data in {**files, _STEP: stored}.items():
                (partial / name).parent.mkdir(parents=True, exist_ok=True)
                write_durably(partial / name, data, 0o600 if name == _STEP else 0o666)
            for folder, _, _ in os.walk(partial):
                _flush(Path(folder))
            _flush(self.path)
        _flush(result.parent)

    def take_back(self, place: Place) -> Path:
        result = self.result(place)
        kept = next(path for path in self._shelves(place) if not path.exists())
        result.rename(kept)
        _flush(result.parent)
        return kept

    def lay_out(self, place: Place, forms: Mapping[str, bytes]) -> None:
        """Puts out order forms, and leaves alone any that are there."""
        self.orders(place).mkdir(parents=True, exist_ok=True)
        for name, data in forms.items():
            if not (self.orders(place) / name).exists():
                with all_or_nothing(self.orders(place) / name, _PARTIAL) as partial:
                    write_durably(partial, data)

    def _places(self) -> list[Place]:
        names = (
            re.fullmatch(r"turn-(\d+)(?:\.(\d+))?", path.parent.name) for path in self.path.glob("*/result")
        )
        return sorted(Place(int(name[1]), int(name[2] or 1)) for name in names if name)

    def _require_unused(self) -> None:
        if self._places():
            raise ScenarioError(f"{self.path}: there is a campaign here already; name a new folder")
        names = {path.name for path in self.path.iterdir() if not path.name.startswith(".")}
        if names - {_HEADING, str(Place(0))} or (names and not (self.path / _LOCK).exists()):
            raise ScenarioError(f"{self.path}: this folder has other files in it; name a new or empty one")

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """The system frees it when a process dies."""
        from filelock import FileLock, Timeout

        with writing("folder", self.path):
            try:
                with FileLock(self.path / _LOCK, timeout=0):
                    yield
            except Timeout:
                raise ScenarioError(
                    f"{self.path}: another command is at work on this campaign; let it finish, and try again"
                ) from None


def _flush(folder: Path) -> None:
    """So that a power cut cannot undo a rename. Windows and some network drives cannot do it."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError:
        pass
