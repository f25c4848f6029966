"""The GM's secret, with the battles that it seals."""

import json
import os
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field

from aleator import _core
from aleator._errors import ScenarioError, blamed_on
from aleator._io.files import decoded, read_bytes
from aleator._result_classes import Report
from aleator._sealed import hashes
from aleator._sealed.claim import (
    Claim,
    Hash,
    Number,
    ScenarioText,
    Stored,
    Terms,
    Title,
    refuse_campaign,
    refuse_newer,
    scenario_in,
    scenario_text,
)
from aleator._sealed.dice import Phrases, tidy_phrases
from aleator._sealed.differences import first_difference
from aleator._sealed.fight import fight
from aleator._systems.base import Scenario, plays
from aleator._systems.sheets import Battle

MAX_SECRET_BYTES = 50_000_000


class _Battle(Stored):
    number: Number
    title: Title
    scenario: ScenarioText


class Secret(Terms):
    kind: Literal["battle", "sheet"]
    commitment: Hash
    battles: Annotated[list[_Battle], Field(min_length=1)]

    @classmethod
    def draw(cls, kind: Literal["battle", "sheet"], rows: Sequence[Battle]) -> Self:
        if not rows or len({each.row for each in rows}) < len(rows):
            raise ScenarioError("there must be a battle to seal, and only one in each row")
        battles = [
            _Battle.read({"number": each.row, "title": each.title, "scenario": scenario_text(each.scenario)})
            for each in rows
        ]
        used = {each.scenario.system: each.scenario._compiled().engine for each in rows}
        terms = Terms(kind=kind, secret=secrets.token_hex(32), release=_core.VERSION, engines=used)
        commitment = terms.commitment_to(_tree_of(battles).root)
        return cls(**terms.model_dump(), commitment=commitment, battles=battles)

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """From the contents of a secret's file. It never opens one."""
        try:
            values = json.loads((text if isinstance(text, str) else decoded(text)).lstrip("\ufeff"))
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict) or "secret" not in values:
            raise ScenarioError("this is not a secret; use the file that `aleator seal` wrote")
        refuse_newer(values)
        with blamed_on("this secret is damaged, so use an unedited copy"):
            secret = cls.read(values)
            if secret.commitment_to(secret._tree.root) != secret.commitment:
                raise ScenarioError("it no longer gives its own commitment")
        return secret

    def to_text(self) -> str:
        return json.dumps(self.model_dump(), indent=1) + "\n"

    def resolve(
        self, scenario: Scenario, phrases: Phrases, *, luck: bool = True, threads: int | None = None
    ) -> Report:
        if self.kind != "battle":
            raise ScenarioError("secret: it seals a sheet of battles; resolve them with `aleator batch`")
        refuse_campaign(scenario.system)
        return next(self._reports([Battle(0, "", scenario)], phrases, luck, threads))

    def resolve_sheet(
        self, rows: Sequence[Battle], phrases: Phrases, *, luck: bool = True, threads: int | None = None
    ) -> Iterator[Report]:
        """Refuses any change at once. Each row's battle is then fought as its report is taken."""
        if self.kind != "sheet":
            raise ScenarioError("secret: it seals one battle, not a sheet; resolve it with `aleator resolve`")
        return self._reports(rows, phrases, luck, threads)

    def _reports(
        self, rows: Sequence[Battle], phrases: Phrases, luck: bool, threads: int | None
    ) -> Iterator[Report]:
        tidy = tidy_phrases(phrases)
        self._refuse_other_rules()
        pairs = []
        # By order, since a row of notes may since have moved them all. Reports keep the sealed numbers.
        for each, sealed in zip_longest(rows, self.battles):
            if each is None:
                raise ScenarioError(f"the battle that was sealed in row {sealed.number} is gone; {_PUT_BACK}")
            pairs.append((sealed, self._unchanged(each, sealed)))
        return (fight(self._claim(sealed, tidy), then, luck=luck, threads=threads) for sealed, then in pairs)

    def _unchanged(self, row: Battle, sealed: _Battle | None) -> Scenario:
        """The sealed scenario. Both are read by this release, so a key that it has added is in both."""
        change = "it is a new battle"
        if sealed:
            then = scenario_in(sealed.scenario, self.engines, row.scenario)
            now = row.scenario._under(then.engine).to_dict() | {"title": row.title}
            found = first_difference(now, then.to_dict() | {"title": sealed.title}, tolerance=0)
            if not found:
                return then
            change = f"{found.place} is {found.given}, but was {found.true}"
        what = f"row {row.row}" if self.kind == "sheet" else "the scenario"
        raise ScenarioError(f"{what} has changed since it was sealed: {change}; {_PUT_BACK}")

    def _refuse_other_rules(self) -> None:
        for system, engine in self.engines.items():
            if not plays(system, engine):
                raise ScenarioError(
                    f"secret: it was sealed under {system} engine {engine}, which this release does not play;"
                    f" resolve it with Aleator {self.release}, or seal again and post the new commitment"
                )

    def _claim(self, battle: _Battle, phrases: list[str]) -> Claim:
        path = [node.hex() for node in self._tree.path(battle.number)]
        terms = self.model_dump(include=set(Terms.model_fields))
        return Claim(**terms, **battle.model_dump(), path=path, state=None, phrases=phrases)

    @cached_property
    def _tree(self) -> hashes.Tree:
        return _tree_of(self.battles)


_PUT_BACK = "put it back as it was, or seal again and post the new commitment"


def _tree_of(battles: Iterable[_Battle]) -> hashes.Tree:
    return hashes.Tree({battle.number: hashes.leaf(battle.title, battle.scenario) for battle in battles})


def read_secret(source: object) -> Secret:
    """From a `Seal`, a file's path, or the file's contents as text, bytes or a dict."""
    source = getattr(source, "_secret", source)
    if isinstance(source, Secret):
        return source
    if isinstance(source, Mapping):
        source = json.dumps(dict(source), default=str)
    if isinstance(source, bytes) or (isinstance(source, str) and '"secret"' in source):
        with blamed_on("secret"):
            return Secret.parse(source)
    if not isinstance(source, str | os.PathLike):
        raise ScenarioError(
            f"secret: this {type(source).__name__} is not a secret; give the path of its file"
        )
    with blamed_on(f"secret: {os.fspath(source)[:300]}"):
        return Secret.parse(read_bytes(Path(source), MAX_SECRET_BYTES))
