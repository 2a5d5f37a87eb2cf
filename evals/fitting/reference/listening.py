"""Fitting the listener: the true deal is made as likely as it can be, among the possible ones."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....agents.reference.cues import CLAIMS, INDEX, SIZES, WHAT, Context
from ....agents.reference.deals import HIDDEN, KINDS, Deals
from ....agents.reference.gains import error
from ....agents.reference.hearing import Hearing
from ....agents.reference.listener import LEARNT, OFFSETS, PRIORS, TERMS, Network, Weights
from ....rules import Game, Rules

Bytes = NDArray[np.uint8]
_BATCH = 48
_OPINIONS = np.isin(WHAT, ("claim plain", "accuse", "defend", "intend", "end of talk", "vote", "elect"))
_REPORTS = np.array([what.startswith("report") for what in WHAT])
_CLOSING = (INDEX["end of talk"], INDEX["silence"])
_BY_TARGET = np.array(
    [
        [term in ((None, target), (actor, target)) for term in TERMS]
        for actor in HIDDEN
        for target in range(1, len(KINDS))
    ],
    np.float32,
)
_LINKS = _BY_TARGET.T @ _BY_TARGET
"""The quadratic form that measures how far a hidden actor's likelihood depends on the target's kind."""


class Ridges(NamedTuple):
    """How much the fit shrinks what the network learns."""

    talk: float
    """Of cheap talk, which anybody can copy and honest players put in many ways."""
    context: float
    """Of how any other cue depends on its context, which the hidden side can often choose."""
    links: float
    """Of what a hidden player's choice of a target tells about that target. A liar who is found out can use
    any such lesson to clear a partner."""


class Lesson(NamedTuple):
    """One game, as the listener learns from it."""

    rules: Rules
    cues: Bytes
    """A row for each: its context, actor and target."""
    heard: list[int]
    """How many of the cues had come by each of the moments at which beliefs are judged."""
    possible: Bytes
    """The deals that were possible at those moments, as bits."""
    deal: int
    errors: tuple[float, ...]
    """How wrong the table was at the end of each day's talk."""


def lesson_of(game: Game, start: Hearing, rng: Random) -> Lesson | None:
    """Its moments are each end of talk, the last word before each verdict, and one speech a day."""
    deals, table = start.deals, start
    deal = int((deals.kinds == [deals.kind[role] for role in game.roles]).all(axis=1).argmax())
    rows: list[tuple[int, ...]] = []
    moments: dict[int, Hearing] = {}
    speeches: list[tuple[int, Hearing]] = []
    errors: list[float] = []
    for _, event in game.log:
        earlier, table = table, table.after(event) if event.public else table
        if table is earlier:
            continue
        if earlier.talking and not table.talking:
            moments.update(rng.sample(speeches, min(1, len(speeches))))
            moments[len(rows) + sum(cue.context.what in _CLOSING for cue in table.cues)] = earlier
            teams, speeches = deals.by_team(earlier.closed.weights), []
            errors += error(deals, teams, earlier.living, deals.hidden[deal]).tolist()
        elif event.kind == "ballot" and not earlier.ballots:
            moments[len(rows)] = earlier
        rows += [(*context, actor, target) for context, actor, target in table.cues]
        speeches += [(len(rows), table)] * (table.talking and event.kind == "speech")
    heard = sorted(count for count, moment in moments.items() if count and moment.possible[deal])
    if not heard:
        return None
    possible = np.packbits([moments[count].possible for count in heard], axis=1)
    cues = np.array(rows[: heard[-1]], np.uint8)
    return Lesson(game.rules, cues, heard, possible, deal, tuple(errors))


@cache
def _layout(deals: Deals) -> tuple[NDArray[np.intp], Weights]:
    """For each actor, target and term the number of a condition, such as "0 is a killer and 3 the informer";
    and for each condition the deals that meet it. Conditions that the same deals meet are one."""
    seats = deals.rules.seats
    conditions: dict[bytes, int] = {}
    places = np.zeros((len(seats), len(seats), len(TERMS)), np.intp)
    for actor, target, (term, kinds) in product(seats, seats, enumerate(TERMS)):
        met = deals.everything
        for seat, kind in zip((actor, target), kinds, strict=True):
            met = met if kind is None else met & (deals.kinds[:, seat] == kind)
        places[actor, target, term] = conditions.setdefault(met.tobytes(), len(conditions))
    return places, np.array([np.frombuffer(met, np.bool_) for met in conditions], np.float32)


def loss_of(network: Network, lessons: Sequence[Lesson], ridges: Ridges) -> tuple[float, Network]:
    """The mean negative log chance of the true deal plus the ridge, and its gradient, for one ruleset."""
    places, meets = _layout(deals := Deals.of(lessons[0].rules))
    cues = np.concatenate([lesson.cues for lesson in lessons]).astype(np.intp)
    spans = np.concatenate([np.diff([0, *lesson.heard]) for lesson in lessons])
    games = np.repeat(np.arange(len(lessons)), [len(lesson.heard) for lesson in lessons])
    so_far = np.tril(games[:, None] == games).astype(np.float32)
    cells = np.repeat(np.arange(len(games)), spans)[:, None] * len(meets) + places[cues[:, -2], cues[:, -1]]
    what, learnt = cues[:, 0], LEARNT[cues[:, :1]]

    inputs = np.zeros((len(cues), sum(SIZES)), np.float32)
    np.put_along_axis(inputs, cues[:, :-2] + OFFSETS, 1, axis=1)
    hidden = np.maximum(inputs @ network.inputs, 0)
    by_context = learnt * (hidden @ network.outputs)
    # A fixed cue gets a direct weight too, which play ignores. Else other cues would learn to undo it.
    corrections = by_context + network.direct[what]
    terms = PRIORS[what] + corrections
    added = np.bincount(cells.ravel(), terms.ravel(), len(games) * len(meets)).astype(np.float32)
    scores = so_far @ added.reshape(len(games), -1) @ meets
    possible = np.unpackbits(
        np.concatenate([lesson.possible for lesson in lessons]), axis=1, count=meets.shape[1]
    )
    chances = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -50)) * possible
    chances /= chances.sum(axis=1, keepdims=True)
    truth = np.arange(len(games)), np.array([lesson.deal for lesson in lessons])[games]
    guesses = _REPORTS[what] & (Context(*cues[:, :-2].T).actor_claim != CLAIMS.index("informer"))
    withheld = what == INDEX["spare"]
    # In a town without powers nobody has anything to go on, so a liar can copy any vote that was cast.
    cheap = _OPINIONS[what] | guesses if deals.has_powers else ~withheld
    talk, context, links = (
        np.float32(ridge) * learnt * among[:, None]
        for ridge, among in zip(ridges, (cheap, ~cheap & ~withheld, ~withheld), strict=True)
    )
    shrinking = talk * corrections + links * corrections @ _LINKS
    penalty = np.sum(shrinking * corrections + context * by_context**2) / 2
    loss = (penalty - np.log(chances[truth]).sum()) / len(games)

    chances[truth] -= 1
    by_term = ((so_far.T @ (chances @ meets.T)).ravel()[cells] + shrinking) / np.float32(len(games))
    by_output = learnt * by_term + context * by_context / np.float32(len(games))
    by_hidden = by_output @ network.outputs.T * (hidden > 0)
    direct = inputs[:, : SIZES.what].T @ by_term
    return float(loss), Network(inputs.T @ by_hidden, hidden.T @ by_output, direct)


def batches(lessons: Sequence[Lesson], rng: Random) -> list[tuple[Sequence[Lesson], float]]:
    """Each of one table, in an order drawn by lot, and with its share of a full batch."""
    tables: dict[Rules, list[Lesson]] = {}
    for lesson in lessons:
        tables.setdefault(lesson.rules, []).append(lesson)
    cut = [
        table[start : start + _BATCH] for table in tables.values() for start in range(0, len(table), _BATCH)
    ]
    return [(batch, len(batch) / _BATCH) for batch in rng.sample(cut, len(cut))]
