"""A step's sealed dice. Its secret is drawn, and its commitment posted, with the step before."""

import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from aleator._campaign.folder import Place, Seal, StepData, digest
from aleator._result_classes import Report
from aleator._results.shapes import DiceRun, ReportData
from aleator._scenario.values import MAX_NAME_LENGTH
from aleator._sealed.dice import Dice, tidy_phrases
from aleator._sealed.turn import TurnSecret
from aleator._systems.base import plays
from aleator._systems.load import load


class Fought(NamedTuple):
    title: str
    report: Report
    seen_by: list[int]


def draw_seal(
    seed: int | None, place: Place, rules: dict[str, int], subject: object = None, kept: Seal | None = None
) -> Seal:
    """The salt is never shown, so that nobody can test guesses at the secret state against its digest.

    A seal that was `kept` from an undone step gives its secret and salt again.
    """
    secret, salt = (
        secrets.token_hex(32) if seed is None else digest([seed, place, use]) for use in ("secret", "salt")
    )
    if kept:
        secret, salt = str(kept["terms"]["secret"]), kept["salt"]
    terms = TurnSecret.draw(digest([salt, subject]), rules, secret=secret)
    return {"terms": terms.model_dump(), "salt": salt, "commitment": terms.commitment}


def fits_its_seal(step: StepData) -> bool:
    seal = step["seal"]
    terms = TurnSecret.read(seal["terms"])
    subject = digest([seal["salt"], [step["scenario"], step["state"]]])
    return terms.state == subject and terms.commitment == seal["commitment"]


class StepDice:
    def __init__(self, seal: Seal, rules: dict[str, int] | None) -> None:
        """The `rules` stand in for any that the seal names and this release lacks. None keeps it as it is."""
        self.phrases: list[str] = []
        self.fought: list[Fought] = []
        self._posted = self._terms = TurnSecret.read(seal["terms"])
        if rules and not all(plays(*each) for each in self._posted.engines.items()):
            self._terms = TurnSecret.draw(self._posted.state, rules, secret=self._posted.secret)

    def add_phrase(self, text: str) -> None:
        self.phrases += tidy_phrases(text)

    def roll(self, sides: int) -> int:
        return self._rules.roll(sides)

    def players_roll(self, sides: int) -> int:
        return self._players.roll(sides)

    def fight(self, title: str, scenario: Mapping[str, object], seen_by: Iterable[int]) -> ReportData:
        number, short = len(self.fought) + 1, title[:MAX_NAME_LENGTH]
        report = self._terms.battle(number, load(scenario), self.phrases, title=short, luck=False)
        self.fought.append(Fought(title, report, sorted(set(seen_by))))
        return report._data

    @property
    def commitment(self) -> str:
        return self._terms.commitment

    @property
    def rolls(self) -> list[DiceRun]:
        return self._rules.log

    def disclosure(self) -> list[str]:
        lines = [f"These dice follow from the commitment {self._posted.commitment}"]
        if self._terms is not self._posted:
            lines.append(f"  Aleator's rules have changed since, which makes it {self._terms.commitment}")
        lines.append(f"  Secret: {self._terms.secret}")
        lines += [f"  Phrase: {phrase}" for phrase in tidy_phrases(self.phrases)]
        return (
            lines if self.phrases else [*lines, "  Nobody sent a phrase, so the GM could have foreseen them."]
        )

    @cached_property
    def _rules(self) -> Dice:
        return self._terms.dice("rules", self.phrases)

    @cached_property
    def _players(self) -> Dice:
        return self._terms.dice("computer", self.phrases)
