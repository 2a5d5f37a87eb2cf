"""Fitting the listener: the true deal is made as likely as it can be, among the possible ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....agents.reference.cues import CLAIMS, INDEX, SIZES, WHAT, Context
from ....agents.reference.deals import Deals
from ....agents.reference.gains import error
from ....agents.reference.hearing import Hearing
from ....agents.reference.listener import LEARNT, OFFSETS, PRIORS, TERMS, Network, Weights
from ....rules import Game, Rules

Bytes = NDArray[np.uint8]
_BATCH = 48
_DECAY = 0.12
_DOUBT = 1.0
"""The ridge on what is learnt of cheap talk, which anybody can copy and honest players put in many ways."""
_BLIND_DOUBT = 10.0
"""In a town without powers nobody has anything to go on, so a liar can copy every cue, votes included."""
_OPINIONS = np.isin(WHAT, ("claim plain", "accuse", "defend", "intend", "end of talk"))
_REPORTS = np.array([what.startswith("report") for what in WHAT])
_CLOSING = (INDEX["end of talk"], INDEX["silence"])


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


def loss_of(network: Network, lessons: Sequence[Lesson]) -> tuple[float, Network]:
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
    # A fixed cue gets a direct weight too, which play ignores. Else other cues would learn to undo it.
    corrections = learnt * (hidden @ network.outputs) + network.direct[what]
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
    cheap = (_OPINIONS[what] | guesses)[:, None]
    copied = learnt & (what != INDEX["spare"])[:, None]
    doubts = np.float32(_DOUBT) * cheap if deals.has_powers else np.float32(_BLIND_DOUBT) * copied
    loss = (np.sum(doubts * corrections**2) / 2 - np.log(chances[truth]).sum()) / len(games)

    chances[truth] -= 1
    by_term = (so_far.T @ (chances @ meets.T)).ravel()[cells] + doubts * corrections
    by_term /= np.float32(len(games))
    by_hidden = (learnt * by_term) @ network.outputs.T * (hidden > 0)
    direct = inputs[:, : SIZES.what].T @ by_term
    return float(loss), Network(inputs.T @ by_hidden, hidden.T @ (learnt * by_term), direct)


def batches(lessons: Sequence[Lesson], rng: Random) -> Iterator[list[Lesson]]:
    tables: dict[Rules, list[Lesson]] = {}
    for lesson in rng.sample(lessons, len(lessons)):
        tables.setdefault(lesson.rules, []).append(lesson)
    cut = [
        table[start : start + _BATCH] for table in tables.values() for start in range(0, len(table), _BATCH)
    ]
    return iter(rng.sample(cut, len(cut)))


def mean_loss(network: Network, lessons: Sequence[Lesson]) -> float:
    return sum(len(batch) * loss_of(network, batch)[0] for batch in batches(lessons, Random(0))) / len(
        lessons
    )


def fit_listener(network: Network, lessons: Sequence[Lesson], rate: float, rng: Random) -> Network:
    """One pass of AdamW from `network`, at a rate that falls to nothing."""
    arrays = [array.copy() for array in network]
    means: list[Any] = [np.zeros_like(array) for array in arrays]
    squares: list[Any] = [np.zeros_like(array) for array in arrays]
    steps = list(batches(lessons, rng))
    for step, batch in enumerate(steps, 1):
        now = rate * min(step / 10, 1 - (step - 1) / len(steps)) * len(batch) / _BATCH
        gradients = loss_of(Network(*arrays), batch)[1]
        for array, mean, square, gradient in zip(arrays, means, squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            # The floor under the square keeps a rare cue from moving as fast as a common one.
            change = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 3e-3)
            array -= now * (change + _DECAY * array)
    return Network(*arrays)
