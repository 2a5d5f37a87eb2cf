"""Intervals from a bootstrap over deals. All games of one deal are drawn together."""

from collections.abc import Sequence
from math import prod
from typing import TypedDict

import numpy as np
from scipy.special import ndtr, stdtrit

from .rows import Floats

RESAMPLES = 1000
_CHUNK = 1024


class Estimate(TypedDict):
    value: float
    low: float
    high: float


class Resampling:
    """One set of resamples for a whole run, so that differences between agents are paired."""

    def __init__(self, deals: Sequence[str], seed: int = 0) -> None:
        self.place = {deal: place for place, deal in enumerate(sorted(set(deals)))}
        size, rng = len(self.place), np.random.default_rng(seed)
        self.weights = np.ones((size, 1 + RESAMPLES), np.uint8)
        """How often each deal is drawn. The first column is the run itself."""
        for column in range(1, 1 + RESAMPLES):
            self.weights[:, column] = np.bincount(rng.integers(size, size=size), minlength=size)

    def sums(self, deals: Sequence[str], values: Floats) -> Floats:
        """The sum of the values, one for each entry of `deals`, in the run and in each resample."""
        places = np.array([self.place[deal] for deal in deals], np.intp)
        flat = values.reshape(len(places), prod(values.shape[1:]))
        total = np.zeros((1 + RESAMPLES, flat.shape[1]))
        for start in range(0, len(places), _CHUNK):
            part = slice(start, start + _CHUNK)
            total += self.weights[places[part]].T.astype(np.float64) @ flat[part]
        return total.reshape(1 + RESAMPLES, *values.shape[1:])


def divide(above: Floats, below: Floats) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.divide(above, below, out=np.full(above.shape, np.nan), where=below > 0)


def estimate(draws: Floats, deals: int) -> Estimate | None:
    """The run's own figure, which comes first in `draws`, with its 95% interval.

    Plain percentiles are too narrow for few deals, so they are moved out as Student's t is from the normal.
    """
    value, rest = float(draws[0]), draws[1:][~np.isnan(draws[1:])]
    if np.isnan(value):
        return None
    tail = float(ndtr(stdtrit(deals - 1, 0.025) * (deals / (deals - 1)) ** 0.5)) if deals > 1 else 0.0
    low, high = np.quantile(rest, [tail, 1 - tail]).tolist() if len(rest) else (value, value)
    return Estimate(value=rounded(value), low=rounded(min(low, value)), high=rounded(max(high, value)))


def with_doubt(rate: Estimate | None, deals: int) -> Estimate | None:
    """A rate of 0 or 1 is the same in every resample, so it gets the exact binomial bound instead."""
    if rate is None or rate["value"] not in (0, 1):
        return rate
    bound = 0.025 ** (1 / deals)
    return {**rate, "low": rounded(bound)} if rate["value"] else {**rate, "high": rounded(1 - bound)}


def rounded(number: float) -> float:
    """Short, and the same on every machine. Adding 0 turns -0.0 into 0.0."""
    return float(f"{round(number, 10):.6g}") + 0.0
