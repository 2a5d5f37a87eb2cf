"""Choices by lot among options that are scored by weighted features."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp
from random import Random

Features = dict[str, float]
Weights = Mapping[str, Mapping[str, float]]
"""By the kind of choice and by feature. A feature without a weight counts for nothing."""
Gradient = defaultdict[tuple[str, str], float]


class Chooser:
    """A softmax over scores. Given a `gradient`, it adds that of each choice's log chance, for learning."""

    def __init__(
        self, weights: Weights, rng: Random, gradient: Gradient | None = None, sharpness: float = 1
    ) -> None:
        self.weights, self.rng, self.gradient, self.sharpness = weights, rng, gradient, sharpness

    def pick(self, choice: str, options: Sequence[Features]) -> int:
        """The index of the chosen option."""
        if len(options) == 1:
            return 0
        weight = self.weights.get(choice, {}).get
        scores = [sum([weight(name, 0) * value for name, value in option.items()]) for option in options]
        best = max(scores)
        odds = [exp(self.sharpness * (score - best)) for score in scores]
        picked = self.rng.choices(range(len(options)), odds)[0]
        if self.gradient is not None:
            total = sum(odds)
            for index, option in enumerate(options):
                surprise = (index == picked) - odds[index] / total
                if abs(surprise) > 1e-3:
                    for name, value in option.items():
                        if value:
                            self.gradient[choice, name] += surprise * value
        return picked
