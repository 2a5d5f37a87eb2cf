"""Intervals that hold for few deals: a jackknife over deals, and tests that allow for their number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot, inf
from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

Floats = NDArray[np.float64]
Scale = Literal["share", "ballots", "points", "open"]
"""A score is a share from 0 to 1, a sum of hits, a sum of errors of up to 1 each, or of an unknown unit."""

FEWEST_DEALS = 5
"""With fewer, no interval is given."""
FEWEST_TO_DIFFER = 6
"""Fewer paired deals cannot differ at the 5% level even if one agent is ahead in all."""
CONSTANT_DEALS = 30
"""A score of unknown unit that is the same in this many deals is ranked as a constant."""
_COARSEST: dict[Scale, float] = {"share": 0.05, "ballots": 0.05, "points": 0.1, "open": inf}
"""A score that moves in larger steps has too few outcomes for an interval to hold 95% of the time."""
_UNSEEN = 2
"""Few deals can all miss a rare outcome, so an interval leaves room for this many more whole errors."""


class Estimate(TypedDict):
    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Sample:
    """A score, with what its uncertainty follows from."""

    value: float
    influence: Floats
    """How far each deal moves the value, scaled so that the squares add up to its variance."""
    added: Floats
    """What each deal adds to it, before the division. For a difference, 0 where the two did alike."""
    measured: NDArray[np.bool_]
    """Which deals have a part in it."""
    deals: int
    """How many deals measure it."""
    fewest: int
    """How many measure the part of it that has the smallest sample."""
    freedom: float
    """The degrees of freedom of its variance."""
    unit: float
    """How far one more error of 1 would move it."""
    scale: Scale
    combined: bool = False

    @staticmethod
    def sum(terms: Sequence[tuple[float, Sample]]) -> Sample:
        """A weighted sum of scores, such as a difference or a mean, paired on the deals that they share."""
        samples = [sample for _, sample in terms]
        if len(terms) == 1 and terms[0][0] == 1:
            return samples[0]
        measured = np.any([sample.measured for sample in samples], axis=0)
        # Welch and Satterthwaite's, which is more than the deals allow where the terms share them.
        variances = [(weight * sample.error) ** 2 for weight, sample in terms]
        doubt = sum(v * v / max(1, sample.freedom) for v, sample in zip(variances, samples, strict=True))
        freedom = sum(variances) ** 2 / doubt if doubt > 1e-40 else min(s.freedom for s in samples)
        return Sample(
            value=sum(weight * sample.value for weight, sample in terms),
            influence=np.sum([weight * sample.influence for weight, sample in terms], axis=0),
            added=np.sum([weight * sample.added for weight, sample in terms], axis=0),
            measured=measured,
            deals=min(sample.deals for sample in samples),
            fewest=min(sample.fewest for sample in samples),
            freedom=min(freedom, int(measured.sum()) - 1),
            unit=max(abs(weight) * sample.unit for weight, sample in terms),
            scale=samples[0].scale,
            combined=True,
        )

    @staticmethod
    def mean(samples: Sequence[Sample]) -> Sample:
        """Over runs, each with the same weight. A deal that several have played counts once."""
        mean = Sample.sum([(1 / len(samples), sample) for sample in samples])
        return replace(mean, deals=min(sum(sample.deals for sample in samples), int(mean.measured.sum())))

    @cached_property
    def error(self) -> float:
        """The standard error."""
        return float(np.sqrt(np.square(self.influence).sum()))

    @property
    def varies(self) -> bool:
        return self.error > 1e-9 * max(1.0, abs(self.value))

    def interval(self) -> tuple[float, float] | None:
        """The 95% interval, or None where no interval would hold about that often."""
        if self.scale == "share":
            shown = not self.combined or 1 / self.deals <= _COARSEST["share"]
        else:
            moved = np.count_nonzero(abs(self.added) > 1e-9) >= FEWEST_DEALS
            shown = moved and self.unit <= _COARSEST[self.scale] and (self.varies or self.scale != "open")
        return self.bounds() if shown else None

    def bounds(self, miss: float = 0.05) -> tuple[float, float] | None:
        """Bounds for a test. They miss the true value this often, or for a coarse score less often."""
        if self.fewest < FEWEST_DEALS:
            return None
        error, varies = self.error, self.varies
        z, t = float(ndtri(1 - miss / 2)), float(stdtrit(self.freedom, 1 - miss / 2))
        if self.scale == "share" and not self.combined:
            return self._wilson(z, error * t / z if varies else 0)
        if self.scale == "share":
            # Two agents may seldom differ, so one more deal in which they do is allowed for.
            reach = max(t * error, z * hypot(error, self.unit))
            return self.value - reach, self.value + reach
        if not varies and self.scale == "open":
            return (self.value, self.value) if self.fewest >= CONSTANT_DEALS else None
        if not varies and not self.value:
            return None  # nothing ever moved it, so these deals do not show how far anything would
        # The Cornish-Fisher correction for skew, only where it widens.
        skew = float((self.influence**3).sum()) / error**3 * (2 * t * t + 1) / 6 if varies else 0
        least = _UNSEEN * self.unit * z / 1.96 * (self.scale != "open")
        below, above = error * (t + max(0, -skew)), error * (t + max(0, skew))
        return self.value - max(least, below), self.value + max(least, above)

    def _wilson(self, z: float, error: float) -> tuple[float, float]:
        share, size = self.value, float(self.deals)
        if error:
            size = max(size, share * (1 - share) / error**2)
        middle = share + z * z / (2 * size)
        half = z * (max(0, share * (1 - share)) / size + z * z / (4 * size * size)) ** 0.5
        return (middle - half) / (1 + z * z / size), (middle + half) / (1 + z * z / size)

    def estimate(self, least: float = -np.inf, most: float = np.inf) -> Estimate:
        """With its 95% interval, cut to the values that the score can take."""
        if not (bounds := self.interval()):
            return Estimate(value=rounded(self.value), low=None, high=None)
        low, high = min(self.value, max(least, bounds[0])), max(self.value, min(most, bounds[1]))
        return Estimate(value=rounded(self.value), low=rounded(low), high=rounded(high))

    def differs(self, miss: float) -> bool:
        bounds = self.bounds(miss) if self.fewest >= FEWEST_TO_DIFFER else None
        return bounds is not None and not bounds[0] <= 0 <= bounds[1] and rounded(self.value) != 0


class Deals:
    """The deals of a study. All games of one deal stand or fall together."""

    def __init__(self, deals: Iterable[str]) -> None:
        self.place = {deal: place for place, deal in enumerate(sorted(set(deals)))}

    def totals(self, deals: Sequence[str], values: Floats) -> Floats:
        """The sum for each deal of the values, which have one row for each entry of `deals`."""
        totals = np.zeros((len(self.place), *values.shape[1:]))
        np.add.at(totals, np.array([self.place[deal] for deal in deals], np.intp), values)
        return totals


def ratio(above: Floats, below: Floats, scale: Scale) -> Sample | None:
    """The ratio of two sums over deals, or None if there is nothing to divide by."""
    measured = below > 0
    if not (deals := int(measured.sum())):
        return None
    top, bottom, influence = float(above.sum()), float(below.sum()), np.zeros(len(below))
    if deals > 1:
        without = (top - above[measured]) / np.maximum(bottom - below[measured], 1e-300)
        influence[measured] = (without.mean() - without) * ((deals - 1) / deals) ** 0.5
    return Sample(top / bottom, influence, above, measured, deals, deals, deals - 1, 1 / bottom, scale)


def clear_differences(differences: Sequence[Sample]) -> list[bool]:
    """Which differ from 0, by Holm's method: the chance of any false finding among them is 5%."""
    clear = [False] * len(differences)
    while left := [index for index, found in enumerate(clear) if not found]:
        if not (found := [index for index in left if differences[index].differs(0.05 / len(left))]):
            break
        for index in found:
            clear[index] = True
    return clear


def rounded(number: float) -> float:
    """Short, and the same on every machine. Adding 0 turns -0.0 into 0.0."""
    return float(f"{round(number, 10):.6g}") + 0.0
