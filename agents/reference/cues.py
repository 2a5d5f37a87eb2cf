"""Cues: what a player did to another, in what circumstances, and what logic alone makes of it."""

from typing import NamedTuple

import numpy as np

from .deals import HELPER, HIDDEN, INFORMER, KILLER, KINDS, PLAIN, PROTECTOR, Floats

FIXED = {"confession": 5, "caught": 2.5, "unfounded": 2.2, "evasive": 0.7, "silence": 0}
"""Logic alone weighs these cues, so no fit can make them pay. Each has the log odds that it adds to guilt.

A player is `caught` who drops a claimed power, claims a role that is not dealt, or changes a result. A result
is `unfounded` without the informer's claim, and a claim is `evasive` if it follows that of the plain role, or
is the informer's without a result.
What `silence` adds is set for each ruleset, by `Network.with_silence`.
"""
WHAT = (
    *FIXED, "claim plain", "claim informer", "claim protector", "claim other", "counterclaim", "vouched for",
    "report guilty", "report innocent", "report plain", "report informer", "report protector",
    "accuse", "defend", "intend", "end of talk", "vote", "spare", "elect", "tried", "voted out",
    "attack", "died", "outlived", "named by the dead",
)  # fmt: skip
INDEX = {what: index for index, what in enumerate(WHAT)}
CLAIMS = ("none", "plain", "informer", "protector", "other", "hidden")
"""`other` is a role of the plain kind that only one player holds, such as the Hunter."""


class Context(NamedTuple):
    """A cue as the listener sees it. Each field is a small number, below its entry in `SIZES`."""

    what: int
    actor_claim: int
    target_claim: int
    actor_contested: int
    target_contested: int
    actor_report: int
    """What the actor has reported of the target: nothing, innocent or guilty."""
    target_report: int
    day: int
    last_chance: int
    speeches: int
    """How often the actor has spoken today, with 3 for one who stands accused."""
    stances: int
    plan: int
    """The actor means to vote against nobody, the target, or somebody else."""
    feud: int
    """The target means to vote against the actor, or has accused it today."""
    backers: int
    lead: int
    """How much more the table suspects its main suspect than the target, in steps."""
    target_chance: int
    actor_chance: int
    claims: int
    """How many of the players in play have claimed a role."""


SIZES = Context(len(WHAT), 6, 6, 2, 2, 3, 3, 3, 2, 4, 4, 3, 2, 4, 7, 5, 5, 4)


class Cue(NamedTuple):
    """A cue about one player names that player twice."""

    context: Context
    actor: int
    target: int


def prior(what: str) -> Floats:
    """A cue's log likelihood by the kinds of actor and target, if honest players seldom say what is false."""
    table = np.zeros((len(KINDS), len(KINDS)))
    honest = [kind for kind in range(len(KINDS)) if kind not in HIDDEN]
    verb, _, word = what.partition(" ")
    if what in FIXED:
        table[PLAIN if what == "unfounded" else honest] = -FIXED[what]
    elif verb == "claim":
        claimed = KINDS.index(word) if word in KINDS else PLAIN
        table[[kind for kind in honest if kind != claimed]] = -1.5 if word == "plain" else -3
        table[list(HIDDEN)] = -0.5 if word == "plain" else -1
    elif what == "counterclaim":
        table[PLAIN, PLAIN] = -2
    elif verb == "report":
        true = {"guilty": [KILLER], "innocent": [*honest, HELPER]}.get(word) or [KINDS.index(word)]
        table[INFORMER] = [0 if kind in true else -3.5 for kind in range(len(KINDS))]
        table[PROTECTOR, KILLER] = -1.5 * (word == "innocent")
    return table
