"""The learnt listener: small networks that correct the rules of thumb, each from the beliefs of the last."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....rules import Rules
from .cues import IN_DOUBT, LIES, Floats, Heard, cues, log_odds

FILE = Path(__file__).with_name("listener.npz")
"""`python -m mafiazoo.evals.fitting large-games` writes it."""
RULESETS = ("godfather", "clocktower", "notre-dame", "polish-short", "polish-chile", "polish-full")
_LEAST = 0.003
"""Words prove nothing, so they never give a certainty."""


class Network(NamedTuple):
    """A hidden layer that all rulesets share, and a direct path for each.

    A lie that is found out takes only the direct path, where its weight is never negative.
    """

    inputs: Floats
    outputs: Floats
    biases: Floats
    """By ruleset, for each hidden unit."""
    direct: Floats
    """By ruleset, for each cue."""
    offsets: Floats

    def hidden(self, rows: Floats, ruleset: int) -> Floats:
        return np.tanh(rows[..., len(LIES) :] @ self.inputs + self.biases[ruleset])

    def correction(self, rows: Floats, ruleset: int) -> Floats:
        """What each row of cues adds to its player's log odds."""
        return self.hidden(rows, ruleset) @ self.outputs + rows @ self.direct[ruleset] + self.offsets[ruleset]


Listener = Sequence[Network]


def listen(listener: Listener, heard: Heard, ruleset: str) -> Floats:
    """Each player's chance of being on a hidden side. A side that is known stays so."""
    chances, doubt = heard.thumb, heard.facts[..., IN_DOUBT] > 0
    for network in listener:
        odds = log_odds(chances) + network.correction(cues(heard, chances), RULESETS.index(ruleset))
        chances = np.where(doubt, 0.5 + (0.5 - _LEAST) * np.tanh(odds / 2), chances)
    return chances


def is_fitted(rules: Rules) -> bool:
    return rules.id in RULESETS


def load(path: Path) -> Listener:
    with np.load(path) as arrays:
        return [Network(*parts) for parts in zip(*(arrays[name] for name in Network._fields), strict=True)]


def save(listener: Listener, path: Path) -> None:
    arrays = {name: np.array(parts) for name, *parts in zip(Network._fields, *listener, strict=True)}
    np.savez_compressed(path, **arrays)  # pyright: ignore[reportArgumentType]


@cache
def shipped() -> Listener:
    return load(FILE)
