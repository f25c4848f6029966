"""A campaign's turn: sealed on the campaign's state, before its orders, and so its battles, are known."""

import secrets
from collections.abc import Mapping
from typing import Literal, Self

from aleator import _core
from aleator._errors import ScenarioError
from aleator._result_classes import Report
from aleator._sealed.claim import Claim, Hash, Terms, scenario_in, scenario_text
from aleator._sealed.dice import Dice, Phrases, tidy_phrases
from aleator._sealed.fight import fight
from aleator._systems.base import plays
from aleator._systems.load import Source, load


class TurnSecret(Terms):
    """Keep it as `model_dump()`, and get it back with `read`."""

    kind: Literal["turn"] = "turn"
    state: Hash

    @classmethod
    def draw(cls, state: str, rules: Mapping[str, int], *, secret: str | None = None) -> Self:
        """`state` is a SHA-256 in hex. `rules` has the engine of the campaign, and of its battles' system."""
        drawn = secret or secrets.token_hex(32)
        return cls(secret=drawn, release=_core.VERSION, engines=dict(rules), state=state)

    @property
    def commitment(self) -> str:
        return self.commitment_to(bytes.fromhex(self.state))

    def dice(self, label: str, phrases: Phrases) -> Dice:
        """Independent of every battle's dice, and of every other label's."""
        return Dice(bytes.fromhex(self.secret), bytes.fromhex(self.commitment), f"turn {label}", phrases)

    def battle(
        self,
        number: int,
        scenario: Source,
        phrases: Phrases,
        *,
        title: str = "",
        luck: bool = True,
        threads: int | None = None,
    ) -> Report:
        loaded = load(scenario)
        text = scenario_text(loaded)
        if not plays(loaded.system, self.engines.get(loaded.system, 0)):
            raise ScenarioError(
                f"this turn was sealed under other {loaded.system} rules; play it with Aleator {self.release}"
            )
        battle = {"number": number, "title": title, "scenario": text, "path": []}
        claim = Claim.read(self.model_dump() | battle | {"phrases": tidy_phrases(phrases)})
        return fight(claim, scenario_in(text, self.engines, loaded), luck=luck, threads=threads)
