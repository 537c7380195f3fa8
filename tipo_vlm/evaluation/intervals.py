"""Figures with bootstrap intervals. Each is a ratio of sums over independent units: tasks, or recorded episodes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

type Share = tuple[float, float]
"""What one unit adds to a figure's numerator and to its denominator."""

_RESAMPLES = 2000
_AT_A_TIME = 100
_TAILS = (2.5, 97.5)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def each_once(values: Sequence[float]) -> list[Share]:
    """For a plain mean."""
    return [(float(value), 1) for value in values]


def estimate(figures: Mapping[str, Sequence[Share]]) -> dict[str, Estimate]:
    """With 95% percentile intervals, which are the same on every run. A figure that no unit adds to is left out."""
    known = {name: shares for name, shares in figures.items() if any(count for _, count in shares)}
    if not known:
        return {}
    tops, bottoms = np.array(list(known.values()), float).transpose(2, 1, 0)
    rng, units, resampled = np.random.default_rng(0), len(tops), []
    for _ in range(_RESAMPLES // _AT_A_TIME):
        times = rng.multinomial(units, np.full(units, 1 / units), _AT_A_TIME).astype(float)
        with np.errstate(invalid="ignore", divide="ignore"):
            resampled.append(np.where(times @ bottoms > 0, times @ tops / (times @ bottoms), np.nan))
    lows, highs = np.nanpercentile(np.concatenate(resampled), _TAILS, axis=0)
    values = tops.sum(0) / bottoms.sum(0)
    return {name: Estimate(*map(float, each)) for name, *each in zip(known, values, lows, highs, strict=True)}
