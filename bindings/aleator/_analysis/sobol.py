"""How much of a figure's variation over several ranges is due to each parameter."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypedDict, Unpack

from aleator._analysis.design import figure
from aleator._analysis.dials import Ranges, dials_of, values_at
from aleator._analysis.points import evaluate_all, most_trials
from aleator._analysis.sweep import Labelled
from aleator._analysis.targets import NEEDS_ROUNDS, figure_name, read
from aleator._errors import ScenarioError
from aleator._render.colours import COLOURS
from aleator._render.odds import basis_line
from aleator._render.text import Bar, table
from aleator._result_classes import Chance, Result, Rows
from aleator._results.shapes import Interval
from aleator._runs.plan import Hasty, Options
from aleator._scenario import options as _options
from aleator._systems.base import Changes
from aleator._systems.load import Source, blamed_on_source

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy import float64
    from numpy.typing import NDArray

_RESAMPLES = 300


class _Row(TypedDict):
    path: str
    first_order: Interval
    total: Interval
    interaction: Interval


class GlobalSensitivityData(Labelled):
    of: str
    mean: float
    sd: float
    samples: int
    points: int
    rows: list[_Row]


class Indices(NamedTuple):
    """These are shares of the variance: a parameter's alone, with its interactions, and the difference."""

    first_order: Chance
    total: Chance
    interaction: Chance


def global_sensitivity(
    scenario: Source,
    vary: Ranges,
    *,
    of: str | None = None,
    samples: int | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> GlobalSensitivity:
    """Sobol's indices, as all the paths in `vary` run evenly over their ranges or choices at once.

    They are `of` an outcome or a design measure: by default, the first outcome. Each path, and two more, takes this
    many `samples`, rounded up to a power of two. It takes the options of `odds`.
    """
    import numpy
    from scipy.stats import qmc

    plan = Hasty(**options)
    base = plan.load(scenario, set)
    system = base._compiled()
    name = system.contender(None) if of is None else figure_name(system, str(of), "of")
    with blamed_on_source(scenario):
        dials = dials_of(base, vary)
        if len(dials) < 2:
            raise ScenarioError("vary: one path has all the variation to itself; give another, or sweep it")
        power = (_options.count("samples", 256 if samples is None else samples, 8, 8192) - 1).bit_length()
        design = qmc.Sobol(2 * len(dials), rng=plan.seed).random_base2(power)
        first, second = numpy.hsplit((design * ([dial.size for dial in dials] * 2)).astype(int), 2)
        mixed = (numpy.where(numpy.arange(len(dials)) == at, second, first) for at in range(len(dials)))
        places, uses = numpy.unique(numpy.vstack([first, second, *mixed]), axis=0, return_inverse=True)
        scenarios = [base.set(values_at(dials, place)) for place in places.tolist()]
    points = evaluate_all(scenarios, plan, name in NEEDS_ROUNDS)
    found = [each["p"] for point in points if (each := read(point, name))]
    if len(found) < len(points):
        raise ScenarioError(
            f"of: too few battles define {name} at some points; narrow the ranges, or add trials"
        )

    values = numpy.array(found)[uses].reshape(len(dials) + 2, -1)
    rows = []
    for dial, kinds in zip(dials, _indices(values, plan.seed).T.tolist(), strict=True):
        alone, total, joint = (Interval(p=p, low=low, high=high) for low, p, high in kinds)
        rows.append(_Row(path=dial.path, first_order=alone, total=total, interaction=joint))
    return GlobalSensitivity(
        {
            **plan.heading(system, most_trials(points)),
            "seed": plan.seed,
            "of": name,
            "mean": float(values[:2].mean()),
            "sd": float(values[:2].std()),
            "samples": 2**power,
            "points": len(points),
            "labels": {dial.path: dial.label for dial in dials},
            "rows": sorted(rows, key=lambda row: -row["total"]["p"]),
            "timing": plan.timing(),
        }
    )


def _indices(values: NDArray[float64], seed: int) -> NDArray[float64]:
    """It gives the low end, the estimate and the high end of each kind of index, for each path."""
    import numpy
    from scipy.stats import sobol_indices

    def estimate(rows: NDArray[float64]) -> NDArray[float64]:
        # SciPy centres its arguments in place.
        outputs = {"f_A": rows[None, 0].copy(), "f_B": rows[None, 1].copy(), "f_AB": rows[2:, None].copy()}
        found = sobol_indices(func=outputs, n=rows.shape[1])
        return numpy.array([found.first_order, found.total_order, found.total_order - found.first_order])

    if numpy.ptp(values) < 1e-12:
        return numpy.zeros((3, 3, len(values) - 2))
    # SciPy's own bootstrap takes no seed.
    draws = numpy.random.default_rng(seed).integers(values.shape[1], size=(_RESAMPLES, values.shape[1]))
    low, high = numpy.quantile([estimate(values[:, each]) for each in draws], [0.025, 0.975], axis=0)
    return numpy.array([low, estimate(values), high])


class GlobalSensitivity(Result[GlobalSensitivityData]):
    """Its frame has a row for each path, the largest total first. An estimate may stray a little outside 0 to 1."""

    _title = "Global sensitivity"

    @property
    def indices(self) -> dict[str, Indices]:
        """They are by path."""
        return {
            row["path"]: Indices(
                *(Chance(**each) for each in (row["first_order"], row["total"], row["interaction"]))
            )
            for row in self._data["rows"]
        }

    def _rows(self) -> Rows:
        return [
            {"path": path}
            | {
                kind + end: value
                for kind, each in found._asdict().items()
                for end, value in zip(("", "_low", "_high"), each, strict=True)
            }
            for path, found in self.indices.items()
        ]

    def _what(self) -> str:
        name, armies = self._data["of"], self._data["names"]
        return f"the chance for {armies[name]}" if name in armies else name.replace("_", " ")

    def _lines(self) -> Iterable[str]:
        data, name, what = self._data, self._data["of"], self._what()
        path, leader = next(iter(self.indices.items()))
        if leader.total.p:
            yield f"What most moves {what} is {data['labels'][path]}, with {leader.total.p:.0%} of the variance."
        else:
            yield f"Over these ranges, nothing changes {what}."
        yield ""
        rows = [["Share of the variance", "In all", "", "Alone", "With others"]]
        for path, (alone, total, joint) in self.indices.items():
            first, *rest = (f"{p:.0%} ({low:.0%} to {high:.0%})" for p, low, high in (total, alone, joint))
            rows.append(
                [data["labels"][path], first, Bar.between(0, min(total.p, 1), COLOURS["attacker"]), *rest]
            )
        yield from table(rows)
        yield ""
        yield f"The mean is {figure(name, data['mean'])}, with a standard deviation of {figure(name, data['sd'])}."
        yield f"There were {data['points']:,} points, from {data['samples']:,} samples of seed {data['seed']}."
        yield basis_line(data, "a point")
        yield "The 95% intervals are by the bootstrap, and err wide."

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_indices

        bars = {
            self._data["labels"][path]: (each.first_order, each.total) for path, each in self.indices.items()
        }
        plot_indices(bars, f"What moves {self._what()}", axes)
