"""The learnt part of listening: a small network that corrects what logic makes of each cue."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .cues import FIXED, INDEX, SIZES, WHAT, Context, prior
from .deals import HIDDEN, KINDS, Floats

Weights = NDArray[np.float32]
WIDTH = 48
OFFSETS: NDArray[np.intp] = np.array([0, *accumulate(SIZES)][:-1], np.intp)
"""Where the values of each field of a context begin among the network's inputs."""
_MARKED = range(1, len(KINDS))
TERMS: tuple[tuple[int | None, int | None], ...] = (
    *((kind, None) for kind in _MARKED),
    *((None, kind) for kind in _MARKED),
    *((actor, target) for actor in _MARKED for target in _MARKED),
)
"""The network's outputs. Each is added where the actor and the target are of these kinds; None is any."""
_BASIS = np.array(
    [
        [
            actor in (None, one) and target in (None, other)
            for one, other in np.ndindex(len(KINDS), len(KINDS))
        ]
        for actor, target in TERMS
    ],
    np.float64,
)
_TABLES = np.array([prior(what).ravel() for what in WHAT])
PRIORS = np.linalg.lstsq(_BASIS.T, (_TABLES - _TABLES[:, :1]).T, rcond=None)[0].T.round(6)
"""What logic alone makes of each cue, as terms."""
LEARNT = np.array([what not in FIXED for what in WHAT])


class Network(NamedTuple):
    """One hidden layer over the fields of a context, and a direct path from the kind of cue."""

    inputs: Weights
    outputs: Weights
    direct: Weights

    @staticmethod
    def blank(seed: int = 0) -> Network:
        """A network that corrects nothing yet."""
        inputs = np.random.default_rng(seed).normal(0, 0.2, (sum(SIZES), WIDTH))
        inputs[: len(WHAT)] *= 3
        shapes = (WIDTH, len(TERMS)), (len(WHAT), len(TERMS))
        return Network(inputs.astype(np.float32), *(np.zeros(shape, np.float32) for shape in shapes))

    @staticmethod
    def load(path: Path) -> Network:
        with np.load(path) as arrays:
            return Network(*(arrays[name] for name in Network._fields))

    def with_silence(self, log_odds: float) -> Network:
        """As it is played: a day's silence adds so much to guilt, and no other fixed cue is corrected."""
        direct = self.direct * LEARNT[:, None]
        direct[INDEX["silence"], [TERMS.index((kind, None)) for kind in HIDDEN]] = log_odds
        return self._replace(direct=direct)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, inputs=self.inputs, outputs=self.outputs, direct=self.direct)


class Listener:
    """Turns a cue's context into its log likelihood for each kind of actor and of target."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._inputs = network.inputs.astype(np.float64)
        self._outputs = network.outputs @ _BASIS
        self._direct = (PRIORS + network.direct) @ _BASIS
        self.table = lru_cache(maxsize=1 << 15)(self._table)

    def _table(self, context: Context) -> Floats:
        if not LEARNT[context.what]:
            return self._direct[context.what]
        hidden = np.add.reduce(self._inputs.take(OFFSETS + np.array(context, np.intp), axis=0))
        return np.maximum(hidden, 0) @ self._outputs + self._direct[context.what]
