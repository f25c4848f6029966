"""The widget of `explore`. Importing this module imports ipywidgets."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from aleator._analysis.curves import shown
from aleator._analysis.dials import Dial
from aleator._analysis.verbs import odds
from aleator._errors import ScenarioError
from aleator._render.cards import Card, Folded, html_of
from aleator._result_classes import Odds
from aleator._runs.plan import Plan
from aleator._systems.base import Scenario

_SECONDS_A_MOVE = 0.1
_TRIALS = (20, 200_000)


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """`controls` has each path's widget. `scenario` and `odds` follow them, and are None while those are refused."""

    scenario: Scenario | None
    odds: Odds | None

    def __init__(self, base: Scenario, dials: Sequence[Dial], plan: Plan) -> None:
        self._base, self._dials, self._plan = base, dials, plan
        self.controls = {dial.path: _control(dial) for dial in dials}
        self._card = ipywidgets.HTML()
        super().__init__([*self.controls.values(), self._card])
        for control in self.controls.values():
            control.observe(self._follow, "value")
        self._follow()

    @property
    def values(self) -> dict[str, Any]:
        """These are the changes that the controls now make."""
        return {path: control.value for path, control in self.controls.items()}

    def _follow(self, _change: object = None) -> None:
        try:
            self.scenario = self._base.set(self.values)
            self.odds = odds(self.scenario, **self._quick(self.scenario).options())
            card = self.odds._card()
            card = card._replace(pieces=[piece for piece in card.pieces if not isinstance(piece, Folded)])
        except ScenarioError as refusal:
            self.scenario = self.odds = None
            card = Card("Refused", str(refusal), [])
        self._card.value = str(html_of(card))

    def _quick(self, scenario: Scenario) -> Plan:
        """Every move has the same seed, so that the odds do not jitter."""
        plan, system = self._plan.but(progress=False), scenario._compiled()
        exact = plan.exact(system)
        if (
            plan.trials
            or plan.precision
            or (exact and (plan.method == "exact" or exact.seconds <= _SECONDS_A_MOVE))
        ):
            return plan
        trials = float(f"{_SECONDS_A_MOVE / system.core.trial_seconds():.1g}")
        return plan.but(trials=min(max(round(trials), _TRIALS[0]), _TRIALS[1]))


def _control(dial: Dial) -> Any:
    look = {
        "description": dial.label,
        "tooltip": dial.path,
        "style": {"description_width": "18em"},
        "layout": {"width": "95%", "max_width": "56em"},
    }
    start, low, high = (dial.value(place) for place in (dial.own_place(), 0, dial.size - 1))
    if dial.choices:
        kind = ipywidgets.SelectionSlider if dial.is_ordered else ipywidgets.Dropdown
        return kind(options=[(shown(each), each) for each in dial.choices], index=dial.own_place(), **look)
    if dial.low % 1 or dial.step % 1:
        return ipywidgets.FloatSlider(start, min=low, max=high, step=float(dial.step), **look)
    return ipywidgets.IntSlider(start, min=low, max=high, step=int(dial.step), readout_format=",d", **look)
