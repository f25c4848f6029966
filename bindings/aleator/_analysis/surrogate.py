"""Chooses where `tune` looks next. Importing this module imports SciPy.

A battle is dear to measure, but each of its figures is fairly smooth. So each is fitted with radial basis functions,
which average out the noise, and differential evolution finds the best place on those fits.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy
from numpy.typing import NDArray
from scipy.interpolate import RBFInterpolator
from scipy.optimize import differential_evolution
from scipy.stats import qmc

from aleator._analysis.design import LENGTHS
from aleator._analysis.dials import Dial
from aleator._analysis.targets import SIGNED, Target
from aleator._results.shapes import Interval

Place = tuple[int, ...]
Readings = Sequence[Interval | None]
"""There is one for each target."""

Floats = NDArray[numpy.float64]

_MISS = 15
"""A miss of one slack counts for about as much as ten parameters moved across their whole ranges."""

_UNDEFINED = 10
_ROUGHNESS = 0.002
_ROOM = 0.01  # It keeps the log-odds of a certainty finite.


class Surrogate:
    def __init__(self, dials: Sequence[Dial], targets: Sequence[Target], seed: int) -> None:
        self._dials, self._targets, self._random = dials, targets, numpy.random.default_rng(seed)
        self._sizes = numpy.array([dial.size for dial in dials])
        self._own = numpy.array([dial.own_place() for dial in dials])
        self._is_ordered = numpy.array([dial.is_ordered for dial in dials])

    def spread(self, count: int) -> list[Place]:
        """These cover the ranges evenly."""
        design = qmc.Halton(len(self._dials), rng=self._random).random(count)
        return list(dict.fromkeys(map(tuple, (design * self._sizes).astype(int).tolist())))

    def change(self, places: Sequence[Place] | Floats) -> Floats:
        """It sums the share of its range that each parameter has moved. Another choice counts as a half."""
        moved = abs(numpy.array(places) - self._own)
        return numpy.asarray(
            numpy.where(self._is_ordered, moved / (self._sizes - 1), (moved > 0) / 2).sum(axis=1)
        )

    def misses(self, found: Sequence[Readings]) -> Floats:
        """It has a row for each of these readings, and a column for each target."""
        values, noises = self._figures(found)
        return numpy.nan_to_num(self._misses(values, noises), nan=_UNDEFINED)

    def propose(self, tried: Mapping[Place, Readings], weights: Sequence[float], apart: float) -> Place:
        """Gives the most promising place that is further than `apart` from all that were tried."""
        known = self._coordinates(numpy.array(list(tried)))
        values, noises = self._figures(list(tried.values()))
        fits = [
            self._fit(target, known, values[:, at], noises[:, at]) for at, target in enumerate(self._targets)
        ]

        def cost(columns: Floats) -> Floats:
            there = self._coordinates(places := columns.T.round())
            guesses = numpy.array([fit(there) for fit in fits]).T
            is_stale = abs(there[:, None] - known).max(axis=2).min(axis=1) <= apart
            return numpy.asarray(
                _MISS * self._misses(guesses, noises) @ weights + self.change(places) + 1e6 * is_stale
            )

        best = differential_evolution(
            cost,
            [(0, size - 1) for size in self._sizes],
            integrality=[True] * len(self._dials),
            vectorized=True,
            updating="deferred",
            maxiter=30,
            tol=1e-3,
            polish=False,
            rng=self._random,
        )
        return tuple(best.x.round().astype(int).tolist())

    def _coordinates(self, places: Floats) -> Floats:
        """A number runs from 0 to 1, and each choice has an axis of its own."""
        return numpy.hstack(
            [
                column[:, None] / (dial.size - 1)
                if dial.is_ordered
                else (column[:, None] == range(dial.size)) / 2
                for dial, column in zip(self._dials, places.T, strict=True)
            ]
        )

    @staticmethod
    def _figures(found: Sequence[Readings]) -> tuple[Floats, Floats]:
        both = numpy.array(
            [
                [(each["p"], (each["high"] - each["low"]) / 2) if each else (numpy.nan, 0) for each in row]
                for row in found
            ]
        )
        return both[..., 0], both[..., 1]

    def _misses(self, values: Floats, noises: Floats) -> Floats:
        aims = [
            target.aim(noise)
            for target, noise in zip(self._targets, numpy.median(noises, axis=0), strict=True)
        ]
        low, high = numpy.array(aims).T
        slacks = numpy.maximum(low - values, values - high).clip(0) / [each.slack for each in self._targets]
        # By their logarithms, one wide miss is better than several narrow ones.
        return numpy.asarray(numpy.log1p(slacks))

    @staticmethod
    def _fit(target: Target, known: Floats, values: Floats, noises: Floats) -> Callable[[Floats], Floats]:
        """A share is fitted as log-odds, which keep their slope where the share itself flattens out."""
        is_defined = ~numpy.isnan(values)
        if not is_defined.any():
            return lambda there: numpy.full(len(there), 1e3)
        known, values, noises = known[is_defined], values[is_defined], noises[is_defined]
        is_length = target.name in LENGTHS
        middle, reach = (0.0, 1 + _ROOM) if target.name in SIGNED else (0.5, (1 + _ROOM) / 2)
        stretched = numpy.log1p(values) if is_length else numpy.arctanh((values - middle) / reach)
        smoothing = _ROUGHNESS + (noises / (values.std() + 1e-9)) ** 2
        fit = RBFInterpolator(
            known, stretched, smoothing=smoothing, kernel="multiquadric", epsilon=1.5, degree=0
        )
        return lambda there: numpy.expm1(fit(there)) if is_length else middle + reach * numpy.tanh(fit(there))
