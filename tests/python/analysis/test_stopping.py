"""The intervals of a run that stops at a precision, against every way that the run can go."""

from functools import cache
from itertools import product

import numpy
import pytest
from scipy import signal, special, stats

import aleator
from aleator import _core

MOST = _core.MAX_TRIALS


def looks(precision, risk):
    """Gives each look's trials, the interval of every count, and whether that is narrow enough."""
    trials = 0
    while True:
        trials = _core.look_after(trials, MOST, precision)
        counts = numpy.arange(trials + 1)
        low = numpy.nan_to_num(stats.beta.ppf(risk / 2, counts, trials - counts + 1), nan=0)
        high = numpy.nan_to_num(stats.beta.isf(risk / 2, counts + 1, trials - counts), nan=1)
        is_narrow = numpy.maximum(counts / trials - low, high - counts / trials) <= precision
        yield trials, low, high, is_narrow
        if is_narrow.all():
            return


def worst_coverage(precision, risk):
    """For two outcomes. Coverage jumps only at the ends of intervals, so the worst is just beside one."""
    stops, going, before = [], numpy.ones(1), 0
    for trials, low, high, is_narrow in looks(precision, risk):
        # Given the count so far, the chance of not having stopped yet does not depend on the truth.
        arrives = numpy.zeros(trials + 1)
        for count in range(trials + 1):
            earlier = numpy.arange(max(0, count - (trials - before)), min(before, count) + 1)
            ways = log_ways(before)[earlier] + log_ways(trials - before)[count - earlier]
            arrives[count] = going[earlier] @ numpy.exp(ways - log_ways(trials)[count])
        stops.append((trials, low, high, arrives * is_narrow))
        going, before = arrives * ~is_narrow, trials

    ends = numpy.concatenate(
        [numpy.r_[low[weight > 1e-9] - 1e-12, high[weight > 1e-9] + 1e-12] for _, low, high, weight in stops]
    )
    truths = ends[(ends > 0) & (ends <= 0.5)]
    covered = numpy.zeros(len(truths))
    for trials, low, high, weight in stops:
        # The counts whose intervals hold a truth are consecutive.
        firsts, lasts = high.searchsorted(truths), low.searchsorted(truths, "right")
        for at, (truth, first, last) in enumerate(zip(truths, firsts, lasts, strict=True)):
            counts = numpy.arange(first, last)
            chances = numpy.exp(
                log_ways(trials)[counts] + counts * numpy.log(truth) + (trials - counts) * numpy.log1p(-truth)
            )
            covered[at] += chances @ weight[counts]
    return covered.min()


@cache
def log_ways(trials):
    counts = numpy.arange(trials + 1)
    return special.gammaln(trials + 1) - special.gammaln(counts + 1) - special.gammaln(trials - counts + 1)


@pytest.mark.parametrize("precision", [0.05, 0.03, 0.024, 0.02, 0.017, 0.013, 0.01])
def test_two_outcomes_are_covered_at_every_chance(precision):
    assert worst_coverage(precision, _core.risk_of_a_look(MOST, precision)) >= 0.95


def test_they_would_not_be_without_the_allowance():
    assert worst_coverage(0.02, 0.05) < 0.94


@pytest.mark.parametrize("precision", [0.03, 0.02])
def test_three_outcomes_are_covered_though_the_widest_decides(precision):
    schedule = list(looks(precision, _core.risk_of_a_look(MOST, precision)))
    for first, second in product(numpy.arange(0.02, 0.9, 0.07), [0.001, 0.03, 0.1, 0.17, 0.24, 0.31, 0.4]):
        if (third := 1 - first - second) <= 0:
            continue
        going, corner, before, covered = numpy.ones((1, 1)), numpy.zeros(2, int), 0, numpy.zeros(3)
        for trials, low, high, is_narrow in schedule:
            more = trials - before
            ones, twos = (
                numpy.arange(stats.binom.ppf(1e-9, more, p), stats.binom.isf(1e-9, more, p) + 1)
                for p in (first, second)
            )
            step = stats.binom.pmf(ones, more, first)[:, None] * stats.binom.pmf(
                twos, (more - ones)[:, None], second / (second + third)
            )
            going, corner = signal.fftconvolve(going, step), corner + numpy.array([ones[0], twos[0]], int)
            one, two = numpy.indices(going.shape) + corner[:, None, None]
            counts = [each.clip(0, trials) for each in (one, two, trials - one - two)]
            stops = numpy.all([is_narrow[each] for each in counts], axis=0)
            for at, truth in enumerate((first, second, third)):
                covered[at] += going[stops & (low[counts[at]] <= truth) & (truth <= high[counts[at]])].sum()
            going, before = going * ~stops, trials
        assert covered.min() >= 0.95


@pytest.mark.parametrize("men", [1200, 1700, 2275])
def test_a_run_stops_just_as_was_enumerated(men):
    ford = aleator.load("ford").set({"attacker.troops.0.men": men})
    winners = aleator.trials(ford, 4000, seed=men).winner
    trials, low, high, _ = next(
        look for look in looks(0.02, 0.025) if look[3][winners[: look[0]].value_counts()].all()
    )
    counts = winners[:trials].value_counts()
    found = aleator.odds(ford, precision=0.02, seed=men)
    assert found.trials == trials
    for name, count in counts.items():
        assert found.outcomes[name] == pytest.approx((count / trials, low[count], high[count]))
