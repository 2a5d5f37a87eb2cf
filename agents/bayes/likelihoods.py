"""How much each cue counts for a deal: its log likelihood, by the kinds of its actor and its target."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .kinds import HIDDEN, KINDS, PLAIN, POWERS, PROTECTOR

Floats = NDArray[np.float64]
FILE = Path(__file__).with_suffix(".json")
TRUST = {"trusting": -2.0, "default": 0.0, "wary": 2.0}
"""Added to the log likelihood that a hidden player claims a role with a power."""
_UNTRUE = -3.5
_CAUGHT = ("turncoat", "impossible claim", "too many reports")


def prior(cue: str, kinds: int) -> Floats:
    """Before any fit, only this is assumed: those who are not hidden seldom say what is false."""
    table = np.zeros((kinds, kinds))
    verb, _, word = cue.partition(" ")
    # Where only sides are weighed, every kind but the hidden one is the same.
    kind = min(KINDS.index(word), PLAIN if kinds == 2 else PROTECTOR) if word in KINDS else None
    others = np.arange(kinds) != kind
    if cue in _CAUGHT:
        table[PLAIN:] = _UNTRUE
    elif cue == "counterclaim":
        table[PLAIN:, PLAIN:] = _UNTRUE if kinds == 2 else 0
    elif verb == "claim":
        table[others & (np.arange(kinds) != HIDDEN)] = _UNTRUE
    elif verb == "report" and word == "innocent":
        table[PLAIN:, HIDDEN] = _UNTRUE
    elif verb == "report" and kind is not None:
        table[PLAIN:, others] = _UNTRUE
    return table


@cache
def fitted() -> dict[str, dict[str, Any]]:
    """By the name of the table and by cue. `python -m mafiazoo.evals.fitting` writes the file."""
    return json.loads(FILE.read_text(encoding="utf-8"))


@cache
def likelihood(name: str, kinds: int, trust: str, cue: str) -> Floats:
    found = fitted().get(name, {}).get(cue)
    table = prior(cue, kinds) if found is None else np.array(found, np.float64)
    if cue in [f"claim {KINDS[kind]}" for kind in POWERS]:
        table[HIDDEN] += TRUST[trust]
    return table


@cache
def side_terms(name: str, trust: str, cue: str) -> tuple[float, float, float]:
    """What a cue adds if its actor is hidden, if its target is, and further if both are."""
    table = likelihood(name, 2, trust, cue)
    table = table - table[PLAIN, PLAIN]
    actor, target = float(table[HIDDEN, PLAIN]), float(table[PLAIN, HIDDEN])
    return actor, target, float(table[HIDDEN, HIDDEN]) - actor - target


def forget() -> None:
    """Drop what was derived from `fitted()`, after a change to it."""
    likelihood.cache_clear()
    side_terms.cache_clear()
