"""What a sealed report reveals: all that is needed to find its commitment, and to fight it again."""

import json
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from aleator import _core
from aleator._errors import ScenarioError, quoted
from aleator._render.text import printable
from aleator._scenario.files import MAX_FILE_BYTES, parse
from aleator._sealed import hashes
from aleator._sealed.dice import Dice
from aleator._systems.base import Scenario
from aleator._systems.load import load

MAX_NUMBER = 2**32 - 1
_LONGEST = 10_000

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Number = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Title = Annotated[str, Field(max_length=1000)]
ScenarioText = Annotated[str, Field(max_length=MAX_FILE_BYTES)]


def engines() -> dict[str, int]:
    """This release's rules version for each system that fights battles."""
    return {name: system.engine for name, system in _core.SYSTEMS.items() if not system.is_campaign}


class Stored(BaseModel):
    """Values that we wrote ourselves, so that nothing in them is guessed at."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    @classmethod
    def read(cls, values: object) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))[:60]
            why = problem["msg"].removeprefix("Value error, ").lower()
            raise ScenarioError(printable(f"{place}: {why}" if place else why)) from None


class Terms(Stored):
    """What every commitment binds, beside its subject."""

    format: Annotated[int, Field(ge=1, le=hashes.FORMAT)] = hashes.FORMAT
    kind: Literal["battle", "sheet", "turn"]
    secret: Hash = Field(repr=False)
    release: Annotated[str, Field(pattern=r"^[0-9][\w.+-]{0,40}$")]
    engines: Annotated[
        dict[Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")], Number], Field(max_length=20)
    ]

    def commitment_to(self, subject: bytes) -> str:
        secret = bytes.fromhex(self.secret)
        return hashes.commitment(self.kind, secret, subject, self.release, self.engines).hex()


class Claim(Terms):
    number: Number
    """The row of a sheet, or the battle of a turn. A lone battle's is 0."""
    title: Title
    scenario: ScenarioText
    """JSON, kept as text: the hash must not depend on how a later release would write the scenario."""
    path: Annotated[list[Hash], Field(max_length=32)]
    state: Hash | None
    """A turn's subject. Its battles were not known when it was sealed."""
    phrases: list[str]

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.kind == "turn":
            fits = self.state is not None and not self.path
        else:
            fits = self.state is None and self.number >> len(self.path) == 0
        if not fits or (self.kind == "battle" and self.path):
            raise ValueError(f"its number, path and state are not those of a {self.kind}")
        return self

    @property
    def commitment(self) -> str:
        if self.state:
            return self.commitment_to(bytes.fromhex(self.state))
        path = [bytes.fromhex(node) for node in self.path]
        return self.commitment_to(hashes.climb(hashes.leaf(self.title, self.scenario), self.number, path))

    def dice(self) -> Dice:
        secret, commitment = bytes.fromhex(self.secret), bytes.fromhex(self.commitment)
        return Dice(secret, commitment, f"battle {self.number}", self.phrases)


def values_in(scenario: str) -> Mapping[str, object]:
    """Only text like our own is read: tidying a vast name would take minutes."""
    is_ours = (
        scenario.startswith("{") and scenario.isascii() and max(map(len, scenario.split('"'))) < _LONGEST
    )
    values: Mapping[str, object] = parse(scenario) if is_ours else {}
    if not isinstance(values.get("system"), str):
        raise ScenarioError("it is not a scenario as Aleator writes one")
    return values


def scenario_in(text: str, sealed_under: Mapping[str, int], known: Scenario | None = None) -> Scenario:
    """If the text reads as the `known` scenario, that is given back, since it is already compiled."""
    values = values_in(text)
    if values["system"] not in engines():  # A campaign's scenario could name a file.
        raise ScenarioError("it is not one battle, as every sealed scenario is")
    if not (known and text == scenario_text(known) and known._validated(values) == known):
        known = load(values)
    return known._under(sealed_under.get(known.system))


def scenario_text(scenario: Scenario) -> str:
    refuse_campaign(scenario.system)
    return json.dumps(scenario._for_seal(), separators=(",", ":"))


def refuse_campaign(system: str) -> None:
    if system not in engines():
        raise ScenarioError(
            f"system: {quoted(system)} is not one battle; use `aleator campaign`, which seals each turn"
        )


def refuse_newer(stored: Mapping[str, object]) -> None:
    found = stored.get("format")
    if isinstance(found, int) and found > hashes.FORMAT:
        raise ScenarioError(
            f"format: {found} is newer than this release, which reads format {hashes.FORMAT}; upgrade Aleator"
        )
