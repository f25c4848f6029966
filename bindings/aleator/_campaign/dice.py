"""A step's sealed dice. Its secret is drawn, and its commitment posted, with the step before."""

import secrets
from functools import cached_property

from aleator._campaign.folder import Place, digest
from aleator._result_classes import Report
from aleator._results.shapes import DiceRun, Json
from aleator._sealed.dice import Dice, tidy_phrases
from aleator._sealed.turn import TurnSecret
from aleator._systems.base import Scenario


def draw_seal(seed: int | None, place: Place, rules: dict[str, int], subject: object = None) -> Json:
    """The salt is never shown, so that nobody can test guesses at the secret state against its digest."""
    secret, salt = (
        secrets.token_hex(32) if seed is None else digest([seed, place, use]) for use in ("secret", "salt")
    )
    terms = TurnSecret.draw(digest([salt, subject]), rules, secret=secret)
    return {"terms": terms.model_dump(), "salt": salt, "commitment": terms.commitment}


class StepDice:
    def __init__(self, seal: Json, rules: dict[str, int]) -> None:
        self.phrases: list[str] = []
        """All are added before the first roll."""

        self._posted = self._terms = TurnSecret.read(seal["terms"])
        if self._posted.engines != rules:
            self._terms = TurnSecret.draw(self._posted.state, rules, secret=self._posted.secret)

    def roll(self, sides: int) -> int:
        return self._rules.roll(sides)

    def whim(self, sides: int) -> int:
        return self._whims.roll(sides)

    def fight(self, scenario: Scenario, number: int, title: str) -> Report:
        return self._terms.battle(number, scenario, self.phrases, title=title, luck=False)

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
    def _whims(self) -> Dice:
        return self._terms.dice("computer", self.phrases)
