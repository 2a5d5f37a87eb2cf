"""The ratings' intervals, from a bootstrap over deals. All games of one deal are drawn together."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr, stdtrit

from .intervals import Deals, Estimate, Floats, rounded

RESAMPLES = 400
FEWEST_DEALS = 30
"""With fewer, an agent that has won or lost nearly all would get an interval that does not hold."""


class Resampling(Deals):
    def __init__(self, deals: Sequence[str], seed: int = 0) -> None:
        super().__init__(deals)
        size, rng = len(self.place), np.random.default_rng(seed)
        self.weights = np.ones((size, 1 + RESAMPLES * (size >= FEWEST_DEALS)), np.uint8)
        """How often each deal is drawn. The first column is the run itself."""
        for column in range(1, self.weights.shape[1]):
            self.weights[:, column] = np.bincount(rng.integers(size, size=size), minlength=size)


def estimate(draws: Floats, deals: int) -> Estimate:
    """The run's own figure, which comes first in `draws`, with its 95% interval.

    Plain percentiles are too narrow, so they are moved out as Student's t is from the normal.
    """
    value = float(draws[0])
    if deals < FEWEST_DEALS or np.ptp(draws) < 1e-9:
        return Estimate(value=rounded(value), low=None, high=None)
    tail = float(ndtr(stdtrit(deals - 1, 0.025) * (deals / (deals - 1)) ** 0.5))
    low, high = np.quantile(draws[1:], [tail, 1 - tail]).tolist()
    return Estimate(value=rounded(value), low=rounded(min(low, value)), high=rounded(max(high, value)))
