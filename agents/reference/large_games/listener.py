"""A logistic model of who is hidden, with weights for each ruleset."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from ....rules import Rules
from ...heuristic.evidence import weigh
from .cues import CUES, Floats, Minutes, cues, in_doubt

FILE = Path(__file__).with_name("weights.json")
"""`python -m mafiazoo.evals.fitting large-games` writes it."""


@cache
def _weights() -> dict[str, Floats]:
    stored: dict[str, dict[str, float]] = json.loads(FILE.read_text(encoding="utf-8"))
    return {ruleset: np.array([named[cue] for cue in CUES]) for ruleset, named in stored.items()}


def is_fitted(rules: Rules) -> bool:
    return rules.id in _weights()


def listen(notes: Minutes) -> list[float]:
    """Each seat's chance of being on a hidden side. For those out of play it is by the rules of thumb."""
    chances = np.array(weigh(notes))
    if seats := in_doubt(notes):
        chances[seats] = 1 / (1 + np.exp(-cues(notes, seats) @ _weights()[notes.rules.id]))
    return chances.tolist()
