"""The best armies that a budget buys."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NotRequired, TypedDict, Unpack, cast

from aleator._analysis.points import Contender, Point, evaluate_all, most_trials, share
from aleator._analysis.racing import LAST_LAP, Racing, Rival, lined_up
from aleator._analysis.ratings import best_mix
from aleator._errors import ScenarioError
from aleator._render.colours import outcome_colours
from aleator._render.odds import chance_label
from aleator._render.text import Bar, counted, percent, table
from aleator._result_classes import Result, Rows, outcome_columns
from aleator._results.shapes import SIDES, Basis, Interval, RunData, Side
from aleator._runs.plan import Options, Plan, Thrifty
from aleator._runs.progress import Progress, progress_bar
from aleator._scenario import options as _options
from aleator._systems.base import Changes, Scenario, one_battle
from aleator._systems.load import Source
from aleator._systems.market import Army, KitT, Market, Names, Shopping

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CHALLENGES = 12
_EVEN = 0.01
"""A share that is within this of a half beats nobody."""


class _Row(Basis):
    army: str
    set: dict[str, object]
    cost: float
    outcomes: dict[str, Interval]
    share: float
    lost: float | None
    """It is the mean share of the army that falls. A campaign has none."""

    against_mix: NotRequired[float]


class _Search(TypedDict):
    seed: int
    armies: int
    battles: int
    exhaustive: bool


class BestData(RunData, Contender):
    budget: int | None
    offer: NotRequired[str]
    currency: str
    search: _Search
    rows: list[_Row]
    usual: NotRequired[dict[str, Interval]]
    """These are a campaign's outcomes with the army that the scenario gives."""

    equilibrium: NotRequired[list[float]]
    dominant: NotRequired[int | None]
    settled: NotRequired[bool]


def best(
    scenario: Source,
    *,
    for_: str | None = None,
    gold: int | None = None,
    points: int | None = None,
    races: Names | None = None,
    types: Names | None = None,
    buy: Names | None = None,
    characters: int | None = None,
    both: bool = False,
    top: int | None = None,
    armies: int | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Best:
    """The `top` armies that `gold`, or a DBA list's `points`, buy for one side against the scenario's other.

    For a campaign, they are the pools or lists that the rules allow one seat.
    A DBA list with options needs no budget: the search chooses among them, unless `types` is given.
    `races` or `types` limit the choice, and `characters` their number. `buy` puts stats and special rules on sale.
    With `both`, the enemy has the budget too. The search tries about this many `armies`, and the options of `odds`
    apply to the fresh trials of the winners.
    """
    base = Plan(**options).load(scenario, set)
    # A campaign's armies are ranked by their fresh trials, which need to be many.
    plan = (Thrifty if base._compiled().sides else Plan)(**options)
    given = {
        "gold": gold,
        "points": points,
        "races": races,
        "types": types,
        "buy": buy,
        "characters": characters,
    }
    system = base._compiled()
    side = cast(Side, system.contender(for_))
    shopping = cast(Shopping, {key: value for key, value in given.items() if value is not None})
    market = system.market(shopping, None if both else side)
    if market is None:
        raise ScenarioError(
            "system: this has no armies to buy; give an ARS, DBA, Four Emperors or De Excidio scenario"
        )
    wanted = _options.count("top", 5 if top is None else top, 1, 50)
    most = _options.count("armies", market.usual_armies if armies is None else armies, 1, 1_000_000)
    plan.exact(system)  # It refuses a method that the system lacks.

    racing = Racing(market, plan, one_battle(base).strengths() if system.sides else [1, 1])
    rivals = _rivals(dict.fromkeys(market.enemies, 1 / (len(market.enemies) or 1))) or {Rival(side): 1}
    if system.sides:
        plan.announce(
            most * (3 if both else 1) * (0.0003 + 2 * market.first_trials * system.core.trial_seconds())
        )
    with progress_bar(plan.progress, "armies") as update:
        found = racing.search(rivals, most // 3 if both else most, wanted, update)
        mix: dict[Army[Any], float] = {}
        if both:
            mix, found, is_settled = _equilibrium(racing, found[0], most // 3, wanted, update)

    rows = _measured(base, market, list(dict.fromkeys([*found, *market.usual])), side, plan)
    heading = plan.heading(system, max(row["trials"] or 0 for row in rows.values()))
    data: BestData = {
        **heading,  # type: ignore[typeddict-item]
        "for": side,
        "budget": market.budget // 100 if market.currency in shopping else None,
        "currency": market.currency,
        "search": {
            "seed": plan.seed,
            "armies": len(racing.tried),
            "battles": racing.battles,
            "exhaustive": racing.is_exhaustive,
        },
        "rows": sorted(rows.values(), key=lambda row: (-round(row["share"], 9), row["lost"] or 0))[:wanted],
        "timing": plan.timing(),
    }
    if market.offer:
        data["offer"] = market.offer
    if not system.sides:
        data["usual"] = evaluate_all([base], plan)[0]["outcomes"]
    if both:
        for army, row in rows.items():
            row["against_mix"] = _share_against(base, market, army, mix, plan)
        order = sorted(rows, key=lambda army: (-mix.get(army, 0), -rows[army]["against_mix"]))
        data["rows"], data["equilibrium"] = (
            [rows[army] for army in order],
            [mix.get(army, 0.0) for army in order],
        )
        data["dominant"], data["settled"] = 0 if is_settled and len(mix) == 1 else None, is_settled
        data["timing"] = plan.timing()
    return Best(data)


def _rivals(mix: Mapping[Army[KitT], float]) -> dict[Rival[KitT], float]:
    """Two armies meet once on each side."""
    return {Rival(side, army): weight / 2 for army, weight in mix.items() for side in SIDES}


def _equilibrium(
    racing: Racing[KitT], first: Army[KitT], most: int, wanted: int, update: Progress
) -> tuple[dict[Army[KitT], float], list[Army[KitT]], bool]:
    """Adds the armies that best beat the present mix, until none does: McMahan, Gordon and Blum's double oracle.

    It gives the mix, its armies with the runners-up, and whether the search settled.
    """
    pool = [first]
    for _ in range(_MOST_CHALLENGES):
        against = {rival: racing.scores(pool, _rivals({rival: 1}), LAST_LAP - 1) for rival in pool}
        matrix = {own: {other: against[other].get(own, 0) for other in pool} for own in pool}
        safest = max(pool, key=lambda own: min(matrix[own].values()))
        weights = {safest: 1.0} if min(matrix[safest].values()) >= 0.5 - _EVEN else best_mix(matrix)[0]
        mix = {army: weight for army, weight in weights.items() if weight}
        challengers = racing.search(_rivals(mix), most, wanted, update)
        scores = racing.scores(challengers, _rivals(mix), LAST_LAP)
        winners = [army for army in challengers if scores[army] > 0.5 + _EVEN and army not in pool]
        if not winners:
            break
        pool += winners[:2]
    return mix, list(dict.fromkeys([*mix, *challengers]))[: max(wanted, len(mix))], not winners


def _fielding(base: Scenario, market: Market[KitT], armies: Mapping[Side, Army[KitT]]) -> Scenario:
    return base.set(
        {key: to for side, army in armies.items() for key, to in market.changes(army, side).items()}
    )


def _share_of(side: Side, point: Point) -> float:
    if not point["losses"]:
        return point["outcomes"][side]["p"]
    return share(point) if side == "attacker" else 1 - share(point)


def _measured(
    base: Scenario, market: Market[KitT], armies: Sequence[Army[KitT]], side: Side, plan: Plan
) -> dict[Army[KitT], _Row]:
    points = evaluate_all([_fielding(base, market, {side: army}) for army in armies], plan)
    return {
        army: {
            "army": market.words(army),
            "set": market.changes(army, side),
            "cost": market.cost(army) / 100,
            "outcomes": point["outcomes"],
            "share": _share_of(side, point),
            "lost": point["losses"][side]["mean"] / market.size(army) if point["losses"] else None,
            **plan.how(most_trials([point])),  # type: ignore[typeddict-item]
        }
        for army, point in zip(armies, points, strict=True)
    }


def _share_against(
    base: Scenario, market: Market[KitT], army: Army[KitT], mix: Mapping[Army[KitT], float], plan: Plan
) -> float:
    rivals = _rivals(mix)
    points = evaluate_all([_fielding(base, market, lined_up(army, rival)) for rival in rivals], plan)
    return sum(
        rivals[rival] * _share_of(rival.side, point) for rival, point in zip(rivals, points, strict=True)
    )


class Best(Result[BestData]):
    """Its frame has a row for each army, best first. `scenario.set(best.rows[0]["set"])` fields the first."""

    _title = "The best armies"

    def __init__(self, data: BestData) -> None:
        super().__init__(data)
        self.rows = data["rows"]
        self.equilibrium = data.get("equilibrium")
        self.dominant = data.get("dominant")

    def _rows(self) -> Rows:
        return [
            {"army": row["army"], "cost": row["cost"], "share": row["share"], "lost": row["lost"]}
            | (
                {"weight": self.equilibrium[at], "against_mix": row["against_mix"]}
                if self.equilibrium
                else {}
            )
            | outcome_columns(row["outcomes"])
            for at, row in enumerate(self.rows)
        ]

    def _answer(self) -> str | None:
        first = self.rows[0]
        wins = percent(first["outcomes"][self._data["for"]]["p"], 0)
        return None if self.equilibrium else f"The best army found, with {wins} of wins, is {first['army']}."

    def _verdict(self) -> str:
        data = self._data
        budget = f"{data['budget'] or 0:,} {data['currency']}"
        if "usual" in data:
            usual = percent(data["usual"][data["for"]]["p"], 1)
            return f"The best armies that {data['offer']} {data['for']}, whose chance with the usual one is {usual}:"
        if "offer" in data:
            within = f" within {budget}" * bool(data["budget"])
            return f"The {data['for']}'s best armies that {data['offer']}{within}, against the scenario's other army:"
        if not self.equilibrium:
            return f"The best armies that {budget} buys the {data['for']}, against the scenario's other army:"
        if self.dominant is not None:
            return f"With {budget} a side, one army dominates: no other that was tried beats it."
        mixed = counted(sum(weight > 0 for weight in self.equilibrium), "army", "armies")
        if data["settled"]:
            return f"With {budget} a side, no army dominates. None that was tried beats this mix of {mixed}."
        return f"With {budget} a side, the search had not settled when it stopped. This mix of {mixed} can be beaten."

    def _lines(self) -> Iterable[str]:
        data, search = self._data, self._data["search"]
        is_battle = "usual" not in data
        lines = [
            [
                "Army",
                "Cost",
                *["Mix", "Against it"] * bool(self.equilibrium),
                "Wins",
                *["Draws", "Lost"] * is_battle,
                "",
            ]
        ]
        for at, row in enumerate(self.rows):
            mixed = (
                [percent(self.equilibrium[at], 0), percent(row["against_mix"], 1)] if self.equilibrium else []
            )
            costs = (
                [percent(row["outcomes"]["draw"]["p"], 1), percent(row["lost"] or 0, 0)] if is_battle else []
            )
            lines.append(
                [
                    row["army"],
                    f"{row['cost']:,.2f}".removesuffix(".00"),
                    *mixed,
                    percent(row["outcomes"][data["for"]]["p"], 1),
                    *costs,
                    Bar.between(
                        0, row.get("against_mix", row["share"]), outcome_colours(row["outcomes"])[data["for"]]
                    ),
                ]
            )
        yield self._verdict()
        yield ""
        yield from table(lines)
        yield ""
        if self.equilibrium:
            yield "Armies meet once on each side, and a draw counts half. The last three are against the scenario's army."
        elif not is_battle:
            yield "They were found in single battles against their usual enemies, and are ranked by whole games."
        else:
            yield "They are ranked by wins, with a draw counting half, and then by the share of the army that is lost."
        tried = (
            f"all {search['armies']:,} armies in reach"
            if search["exhaustive"]
            else f"{search['armies']:,} armies"
        )
        fresh = f"up to {data['trials']:,} fresh trials each" if data["trials"] else "exact odds"
        yield f"The search tried {tried}, from seed {search['seed']}. The figures are from {fresh}."

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_spread

        chances = [(row["army"], row["outcomes"][self._data["for"]]) for row in self.rows]
        plot_spread(
            chances, chance_label(self._data["for"], self._data), "The best armies, with 95% intervals", axes
        )
