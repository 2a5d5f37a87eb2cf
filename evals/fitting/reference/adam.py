"""AdamW on NumPy arrays, so that a fit needs no torch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Arrays = Sequence[NDArray[np.float32]]


class Adam:
    """Changes `arrays` in place. A high `floor` keeps a rare input from moving as fast as a common one."""

    def __init__(self, arrays: Arrays, floor: float, decay: float = 0) -> None:
        self.arrays, self.floor, self.decay, self.steps = arrays, floor, decay, 0
        self.means, self.squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))

    def step(self, gradients: Arrays, rate: float) -> None:
        self.steps += 1
        for array, mean, square, gradient in zip(
            self.arrays, self.means, self.squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.99**self.steps)) + self.floor
            array -= rate * (mean / (1 - 0.9**self.steps) / spread + self.decay * array)
