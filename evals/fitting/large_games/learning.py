"""From moments of games to a listener, one network after another."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ....agents.reference.large_games.cues import (
    IN_DOUBT,
    IN_PLAY,
    LIES,
    SIZE,
    Floats,
    Heard,
    cues,
    heard_in,
    log_odds,
)
from ....agents.reference.large_games.listener import RULESETS, Listener, Network, listen
from ....agents.reference.large_games.minutes import Minutes
from .population import Moment

DEPTH, WIDTH = 3, 24
STEPS, BATCH, RATE = 2500, 256, 0.005
"""Each step of Adam takes a batch from every ruleset."""
_RIDGE, _OWN_RIDGE = 6e-4, 2e-3
"""On every weight, and on how far a ruleset's direct path departs from the mean of all."""
_OUT_OF_PLAY = 0.3
"""The weight of such a player, who matters only for what it says of the others."""


class Lessons(NamedTuple):
    """Moments of one ruleset, stacked."""

    heard: Heard
    hidden: Floats

    @staticmethod
    def of(moments: Iterable[Moment]) -> "Lessons":
        """From the moments of one game, in their order."""
        notes: dict[int, Minutes] = {}
        rows: list[Sequence[Floats | Sequence[bool]]] = []
        for view, hidden in moments:
            minutes = notes[view.seat] = notes.get(view.seat) or Minutes(view.rules)
            minutes.catch_up(view)
            rows.append((*heard_in(minutes), hidden))
        # Half precision, since the ties of a large table take much memory.
        *heard, hidden = (np.array(column, np.float16) for column in zip(*rows, strict=True))
        return Lessons(Heard(*heard), hidden)


class _Rows(NamedTuple):
    """The players in doubt."""

    cues: Floats
    odds: Floats
    hidden: Floats
    weights: Floats


def _rows(listener: Listener, ruleset: str, games: Sequence[Lessons]) -> _Rows:
    parts: list[tuple[Floats, ...]] = []
    for lessons in games:
        heard = Heard(*(part.astype(np.float32) for part in lessons.heard))
        chances, doubt = listen(listener, heard, ruleset), heard.facts[..., IN_DOUBT] > 0
        weights = _OUT_OF_PLAY + (1 - _OUT_OF_PLAY) * heard.facts[..., IN_PLAY]
        columns = cues(heard, chances).astype(np.float16), log_odds(chances), lessons.hidden, weights
        parts.append(tuple(column[doubt] for column in columns))
    return _Rows(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def fit(games: Mapping[str, Sequence[Lessons]], steps: int = STEPS) -> Listener:
    listener: list[Network] = []
    rng = np.random.default_rng(0)
    for _ in range(DEPTH):
        rows = {RULESETS.index(name): _rows(listener, name, lessons) for name, lessons in games.items()}
        listener.append(_descend(rows, steps, rng))
    return listener


def _descend(rows: Mapping[int, _Rows], steps: int, rng: np.random.Generator) -> Network:
    count, inputs = len(RULESETS), rng.normal(0, 0.05, (SIZE - len(LIES), WIDTH))
    rest = [np.zeros(shape, np.float32) for shape in (WIDTH, (count, WIDTH), (count, SIZE), count)]
    network = Network(inputs.astype(np.float32), *rest)
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    for step in range(steps):
        slopes = _slopes(network, {place: _draw(part, rng) for place, part in rows.items()})
        for part, mean, square, slope in zip(network, means, squares, slopes, strict=True):
            mean[...], square[...] = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            part -= RATE * min((step + 1) / 50, 1 - step / steps) * mean / (np.sqrt(square) + 1e-4)
        network.direct[:, : len(LIES)] = network.direct[:, : len(LIES)].clip(0)
    return network


def _draw(rows: _Rows, rng: np.random.Generator) -> _Rows:
    drawn = rng.integers(len(rows.odds), size=BATCH)
    return _Rows(*(column[drawn].astype(np.float32) for column in rows))


def _slopes(network: Network, batches: Mapping[int, _Rows]) -> Network:
    """The gradient of the mean log loss, summed over the rulesets, and of the ridges."""
    slopes = Network(*(_RIDGE * part for part in network))
    slopes.direct[:] += _OWN_RIDGE * (network.direct - network.direct.mean(axis=0))
    for place, batch in batches.items():
        units = network.hidden(batch.cues, place)
        odds = batch.odds + network.correction(batch.cues, place)
        errors = (0.5 + np.tanh(odds / 2) / 2 - batch.hidden) * batch.weights / BATCH
        by_unit = np.outer(errors, network.outputs) * (1 - units**2)
        slopes.inputs[:] += batch.cues[:, len(LIES) :].T @ by_unit
        slopes.outputs[:] += errors @ units
        slopes.biases[place] += by_unit.sum(axis=0)
        slopes.direct[place] += errors @ batch.cues
        slopes.offsets[place] += errors.sum()
    return slopes
