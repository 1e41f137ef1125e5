"""How far a score could be chance. Turns are resampled whole, with a fixed seed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slu_stream.errors import SluError
from slu_stream.scoring.scores import METRICS, Score

RESAMPLES = 2000
SHUFFLES = 10_000
_CELLS = 2_000_000  # random numbers drawn at a time

Interval = tuple[float, float]
_Floats = NDArray[np.float64]


class Difference(NamedTuple):
    """The first system's rate less the second's."""

    difference: float
    interval: Interval
    p_value: float  # two-sided


def intervals(score: Score, seed: int = 0) -> dict[str, Interval]:
    """A 95% percentile bootstrap interval for each rate that applies."""
    names = [name for name in METRICS if score.rate(name) is not None]
    if not names:
        return {}
    rates = _resampled_rates(_counts(score, names), seed)
    return {name: _middle(rates[:, index]) for index, name in enumerate(names)}


def paired_test(first: Score, second: Score, seed: int = 0) -> dict[str, Difference]:
    """Two systems on the same turns: a paired bootstrap interval, and a randomisation test's p-value."""
    if [turn.reference.id for turn in first.turns] != [turn.reference.id for turn in second.turns]:
        raise SluError("a paired test needs both systems scored on the same references")
    names = [name for name in METRICS if first.rate(name) is not None and second.rate(name) is not None]
    if not names:
        return {}
    ours, theirs = _counts(first, names), _counts(second, names)
    gaps = _resampled_rates(ours, seed) - _resampled_rates(theirs, seed)  # one seed draws the same turns
    observed = _rates(ours.sum(0)) - _rates(theirs.sum(0))
    chances = _chance_of(observed, ours, theirs, seed)
    return {
        name: Difference(float(observed[index]), _middle(gaps[:, index]), float(chances[index]))
        for index, name in enumerate(names)
    }


def _counts(score: Score, names: list[str]) -> _Floats:
    """A row for each turn, with each rate's numerator and denominator side by side."""
    return np.hstack([np.array(score.ratios[name], np.float64) for name in names])


def _rates(sums: _Floats) -> _Floats:
    above, below = sums[..., 0::2], sums[..., 1::2]
    return above / np.where(below > 0, below, np.nan)


def _middle(samples: _Floats) -> Interval:
    low, high = np.nanpercentile(samples, [2.5, 97.5])
    return float(low), float(high)


def _portions(total: int, turns: int) -> Iterator[int]:
    step = max(1, _CELLS // max(turns, 1))
    return (min(step, total - done) for done in range(0, total, step))


def _resampled_rates(counts: _Floats, seed: int) -> _Floats:
    rng, turns = np.random.default_rng(seed), len(counts)
    draws = (np.bincount(rng.integers(turns, size=turns), minlength=turns) for _ in range(RESAMPLES))
    return _rates(np.array([times @ counts for times in draws]))


def _chance_of(observed: _Floats, ours: _Floats, theirs: _Floats, seed: int) -> _Floats:
    """How often a gap this wide appears when each turn's two answers change sides at random."""
    rng = np.random.default_rng(seed)
    gaps = (theirs - ours)[(theirs != ours).any(1)]
    as_wide = np.zeros(len(observed))
    for size in _portions(SHUFFLES, len(gaps)):
        moved = rng.integers(2, size=(size, len(gaps))) @ gaps
        shuffled = _rates(ours.sum(0) + moved) - _rates(theirs.sum(0) - moved)
        as_wide += (~(np.abs(shuffled) < np.abs(observed) - 1e-12)).sum(0)
    return (as_wide + 1) / (SHUFFLES + 1)
