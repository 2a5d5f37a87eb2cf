"""Intervals that hold for few deals: a jackknife over deals, and tests that allow for their number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot
from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

Floats = NDArray[np.float64]
Scale = Literal["share", "points", "open"]
"""A score is a share from 0 to 1, a sum of errors of up to 1 each, or in a unit that is not known."""

FEWEST_DEALS = 5
"""With fewer, no interval is given."""
FEWEST_TO_DIFFER = 6
"""Fewer paired deals cannot differ at the 5% level even if one agent is ahead in all."""
CONSTANT_DEALS = 30
"""A score that is the same in this many deals is taken to be constant, as the deception of silence is."""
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
    deals: int
    """How many deals measure it."""
    unit: float
    """How far one more error of 1 would move it."""
    scale: Scale
    combined: bool = False
    pooled: int = 0
    """For a mean over runs, the sum of their samples; `deals` is then the smallest."""

    @staticmethod
    def sum(terms: Sequence[tuple[float, Sample]]) -> Sample:
        """A weighted sum of scores, such as a difference or a mean, paired on the deals that they share."""
        samples = [sample for _, sample in terms]
        if len(terms) == 1 and terms[0][0] == 1:
            return samples[0]
        return Sample(
            value=sum(weight * sample.value for weight, sample in terms),
            influence=np.sum([weight * sample.influence for weight, sample in terms], axis=0),
            deals=min(sample.deals for sample in samples),
            unit=max(abs(weight) * sample.unit for weight, sample in terms),
            scale=samples[0].scale,
            combined=True,
        )

    @property
    def error(self) -> float:
        """The standard error."""
        return float(np.sqrt(np.square(self.influence).sum()))

    def interval(self, miss: float = 0.05) -> tuple[float, float] | None:
        """The bounds that miss the true value this often, or None if these deals cannot give any."""
        if self.deals < FEWEST_DEALS:
            return None
        error = self.error
        varies = error > 1e-9 * max(1.0, abs(self.value))
        z, t = float(ndtri(1 - miss / 2)), float(stdtrit(self.deals - 1, 1 - miss / 2))
        if self.scale == "share" and not self.combined:
            return self._wilson(z, error * t / z if varies else 0)
        if self.scale == "share":
            # Two agents may seldom differ, so one more deal in which they do is allowed for.
            reach = max(t * error, z * hypot(error, self.unit))
            return self.value - reach, self.value + reach
        if not varies and self.deals >= CONSTANT_DEALS:
            return self.value, self.value
        if not varies and self.scale == "points" and not self.value:
            return None  # nothing ever moved it, so these deals do not show how far anything would
        # Half of the Cornish-Fisher correction for skew, and only where it widens.
        skew = float((self.influence**3).sum()) / error**3 * (2 * t * t + 1) / 12 if varies else 0
        below, above = error * (t + max(0, -skew)), error * (t + max(0, skew))
        if self.scale == "open":
            return (self.value - below, self.value + above) if varies else None
        least = _UNSEEN * self.unit * z / 1.96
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
        bounds = self.interval(miss) if self.deals >= FEWEST_TO_DIFFER else None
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
    return Sample(top / bottom, influence, deals, 1 / bottom, scale)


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
