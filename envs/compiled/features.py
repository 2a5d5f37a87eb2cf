"""Events folded into observations.

What the whole table has seen is kept once, as a row of features. What a seat alone knows is a short list
of cells, which is written over a copy of that row. The host has such a list too, after the seats'.
"""

from typing import Any, NamedTuple

import numpy as np

from ...rules.core.events import DEAD, STATUSES
from ..encoding.layout import ROUNDS
from .jit import compiled, first, has, only, rest
from .state import (  # isort: skip
    ACCUSED, BALLOT, CLAIM, DAY, EVERYONE, FINDING, FIRST_ACT, MARK, MOVE, NOBODY, NOTICE, PERIOD, REPORT,
    ROLE, SIDE, SPOKEN, STATUS, VALUE, Record,
)  # fmt: skip

_DEAD = STATUSES.index(DEAD)
SECRET = np.dtype([("cell", np.int32), ("value", np.float32)])
f32: Any = np.float32


class Memory(NamedTuple):
    """What has been seen of one game; or, with one more axis in front, of many."""

    public: Any
    """(feature,)"""
    secrets: Any
    """(seat or host, entry) of `SECRET`."""
    counts: Any
    """(3, seat or host): how many secrets each has, how many events it has heard, and today's speeches."""
    events: Any
    """(seat, row, column): each seat's latest events, as a ring."""


SECRETS, HEARD, SPEECHES = range(3)


@compiled
def forget(memory: Memory, at: Record) -> None:
    """Begin a game: all are alive, and nothing else is known."""
    for cell in range(at.size):
        memory.public[cell] = 0
    for seat in range(at.seats + 1):
        memory.counts[SECRETS, seat] = memory.counts[HEARD, seat] = memory.counts[SPEECHES, seat] = 0
    for seat in range(at.seats):
        memory.public[at.status + seat * at.statuses] = 1


@compiled
def take_in(game: Record, rules: Record, memory: Memory, at: Record) -> None:
    """Fold in the events that the rules have told."""
    for place in range(game.told):
        audience, kind, period = (
            game.events[place, 0] + 0,
            game.events[place, 1] + 0,
            game.events[place, 2] + 0,
        )
        actor, target, word = game.events[place, 3] + 0, game.events[place, 4] + 0, game.events[place, 5] + 0
        hearers = audience if audience == EVERYONE else audience | only(at.seats)
        if kind >= FIRST_ACT:
            _on_act(rules, memory, at, hearers, CLAIM + kind - FIRST_ACT, actor, target, word)
        elif kind == SPOKEN:
            _on_speech(memory, at, hearers, actor)
        elif kind in (MARK, VALUE):
            _on_mark(memory, at, hearers, kind, actor, target, word)
        elif kind in (MOVE, NOTICE):
            _on_pointing(memory, at, hearers, kind, actor, target, word)
        elif kind == BALLOT:
            _on_ballot(memory, at, hearers, actor, target, word)
        elif kind in (ROLE, SIDE):
            _on_identity(memory, at, hearers, kind, target, word)
        elif kind == FINDING:
            _set(memory, hearers, at.finding + target * at.findings + at.finding_place[word])
        elif kind == STATUS:
            _on_status(memory.public, at, period, target, word)
        else:
            _on_period(memory, at, period, word)
        if memory.events.shape[1]:
            _note_event(memory, at, audience, kind, period, actor, target, rules.event_word[word])


@compiled
def observe(game: Record, memory: Memory, at: Record, seat: int, seen: Any) -> None:
    """Write a seat's features, or the host's, into a row of floats as long as `-v1`."""
    for cell in range(len(seen)):
        seen[cell] = memory.public[cell]
    for entry in range(memory.counts[SECRETS, seat]):
        secret = memory.secrets[seat, entry]
        seen[secret.cell] = max(seen[secret.cell], secret.value)
    turn = 0 if seat == at.seats else game.turns[seat]
    if len(seen) == at.size:
        seen[at.round + min(turn, ROUNDS - 1)], seen[at.turns] = 1, turn / (1 + turn)
    if not game.over:
        seen[at.topic + at.topic_place[game.topic]] = 1
    if seat == at.seats:
        return
    seen[at.seat + seat] = 1
    if game.over or not game.spelled:
        return
    for place in range(game.spelled):
        seen[at.drafted + game.tokens[place]] = 1
    seen[at.first_token + game.tokens[0]] = seen[at.last_token + game.tokens[game.spelled - 1]] = 1
    if game.spelled > 1:
        seen[at.token_before + game.tokens[game.spelled - 2]] = 1
        seen[at.acts_drafted] = game.acts


@compiled
def list_events(memory: Memory, seat: int, rows: Any) -> None:
    """Write a seat's latest events, the oldest first."""
    length, heard = len(rows), memory.counts[HEARD, seat]
    for row in range(length):
        for column in range(rows.shape[1]):
            early = heard + row < length
            rows[row, column] = 0 if early else memory.events[seat, (heard + row) % length, column]


@compiled
def _note_event(
    memory: Memory, at: Record, audience: int, kind: int, period: int, actor: int, target: int, word: int
) -> None:
    number = 1 + period // 2 if kind == PERIOD else int(kind == FINDING)
    for seat in range(at.seats):
        if has(audience, seat):
            row = memory.events[seat, memory.counts[HEARD, seat] % memory.events.shape[1]]
            row[0], row[1], row[2], row[3] = kind, period, audience == EVERYONE, actor + 1
            row[4], row[5], row[6] = target + 1, word, number
            memory.counts[HEARD, seat] += 1


@compiled
def _on_period(memory: Memory, at: Record, period: int, phase: int) -> None:
    public = memory.public
    public[at.is_day], public[at.day] = phase == DAY, min(1, (1 + period // 2) / at.max_days)
    if phase != DAY:
        return
    # Today's slices are added to those of earlier days, which lie just after them, and the past is halved.
    today, past = public[at.stance : at.earlier_stance], public[at.earlier_stance : at.faded_end]
    for cell in range(len(today)):
        past[cell] += today[cell]
        today[cell] = 0
    for cell in range(len(past)):
        past[cell] *= f32(0.5)
    order = public[at.stance_order : at.order_end]
    for cell in range(len(order)):
        order[cell] = 0
    for seat in range(at.seats + 1):
        memory.counts[SPEECHES, seat] = 0
        for entry in range(memory.counts[SECRETS, seat]):
            secret = memory.secrets[seat, entry]
            if at.stance <= secret.cell < at.earlier_stance and secret.value:
                secret.value = 0
                _secret(memory, seat, secret.cell + len(today)).value += f32(1)
        for entry in range(memory.counts[SECRETS, seat]):
            secret = memory.secrets[seat, entry]
            secret.value *= f32(0.5) if at.earlier_stance <= secret.cell < at.faded_end else f32(1)


@compiled
def _on_status(public: Any, at: Record, period: int, seat: int, cause: int) -> None:
    public[at.status + seat * at.statuses], public[at.status + seat * at.statuses + _DEAD] = 0, 1
    public[at.cause + seat * at.causes + at.cause_place[cause]] = 1
    public[at.left_on + seat] = min(1, (period + 1) / (2 * at.max_days + 2))


@compiled
def _on_identity(memory: Memory, at: Record, hearers: int, kind: int, seat: int, word: int) -> None:
    place = at.role_place[word] if kind == ROLE else at.side_place[word]
    _set(memory, hearers, (at.role + seat * at.roles if kind == ROLE else at.side + seat * at.sides) + place)
    if has(hearers, seat):
        _set(memory, only(seat), (at.own_role if kind == ROLE else at.own_side) + place)


@compiled
def _on_speech(memory: Memory, at: Record, hearers: int, speaker: int) -> None:
    if hearers == EVERYONE:
        memory.counts[SPEECHES, speaker] += 1
        memory.public[at.spoke + speaker] = min(4, memory.counts[SPEECHES, speaker]) / 4
        _halve(memory.public, at.speaker_order, at.seats)
        memory.public[at.speaker_order + speaker] = 1


@compiled
def _on_act(
    rules: Record, memory: Memory, at: Record, hearers: int, verb: int, speaker: int, subject: int, word: int
) -> None:
    public, n, aloud = memory.public, at.seats, hearers == EVERYONE
    if verb == CLAIM:
        claims = (at.claim if aloud else at.private_claim) + speaker * at.roles
        _limit(memory, hearers, claims, at.roles, 0.5)
        _set(memory, hearers, claims + at.role_place[word])
        if aloud:
            _halve(public, at.claim_order, n)
            public[at.claim_order + speaker] = 1
    elif verb == REPORT:
        pair = speaker * n + subject
        _set(memory, hearers, (at.report if aloud else at.private_report) + 2 * pair + rules.guilty[word])
        if aloud:
            public[at.reported_as + subject * at.findings + at.finding_place[word]] = 1
            public[at.last_report_guilty + pair] = rules.guilty[word]
    else:
        cell = (at.stance_place[verb] * n + speaker) * n + subject
        _set(memory, hearers, (at.stance if aloud else at.private_stance) + cell)
        if aloud:
            for stance in range(3):
                _halve(public, at.stance_order + (stance * n + speaker) * n, n)
            public[at.stance_order + cell] = 1


@compiled
def _on_ballot(memory: Memory, at: Record, hearers: int, voter: int, target: int, ability: int) -> None:
    n = at.seats
    _set(memory, hearers, at.ballot + (at.ballot_place[ability] * n + voter) * n + target)
    if hearers == EVERYONE:
        _halve(memory.public, at.ballot_order + voter * n, n)
        memory.public[at.ballot_order + voter * n + target] = 1


@compiled
def _on_pointing(
    memory: Memory, at: Record, hearers: int, kind: int, actor: int, target: int, word: int
) -> None:
    """A move or a notice."""
    place = at.ability_place[word] if kind == MOVE else at.notice_place[word]
    if kind == NOTICE:
        _set(memory, hearers, at.notice + place)
    if actor != NOBODY:
        _set(memory, hearers, (at.move_by if kind == MOVE else at.notice_by) + place * at.seats + actor)
        _set(memory, hearers, (at.move_at if kind == MOVE else at.notice_at) + place * at.seats + target)
        _set(memory, hearers, at.pointed + actor * at.seats + target)


@compiled
def _on_mark(memory: Memory, at: Record, hearers: int, kind: int, actor: int, target: int, mark: int) -> None:
    """A mark's event clears it, and an event for each seat in its value follows."""
    holder = target if kind == MARK else actor
    held = at.mark_held[mark] + (at.seats if mark == ACCUSED else holder)
    owners = hearers if mark == ACCUSED else only(holder)
    if kind == MARK:
        _limit(memory, hearers, held, 1, 0.0)
        _limit(memory, owners, at.mark_value[mark], at.seats, 0.0)
    else:
        _set(memory, hearers, held)
        _set(memory, owners, at.mark_value[mark] + target)


@compiled
def _halve(public: Any, start: int, length: int) -> None:
    cells = public[start : start + length]
    for cell in range(length):
        cells[cell] *= f32(0.5)


@compiled
def _set(memory: Memory, hearers: int, cell: int) -> None:
    if hearers == EVERYONE:
        memory.public[cell] = 1
        return
    while hearers:
        _secret(memory, first(hearers), cell).value = 1
        hearers = rest(hearers)


@compiled
def _limit(memory: Memory, hearers: int, start: int, length: int, most: float) -> None:
    """Bring some cells down to at most this much."""
    if hearers == EVERYONE:
        for cell in range(start, start + length):
            memory.public[cell] = min(memory.public[cell], f32(most))
        return
    while hearers:
        seat, hearers = first(hearers), rest(hearers)
        for entry in range(memory.counts[SECRETS, seat]):
            secret = memory.secrets[seat, entry]
            if start <= secret.cell < start + length:
                secret.value = min(secret.value, f32(most))


@compiled
def _secret(memory: Memory, seat: int, cell: int) -> Record:
    """A seat's entry for a cell, which is added if it has none."""
    known = memory.counts[SECRETS, seat]
    for entry in range(known):
        if memory.secrets[seat, entry].cell == cell:
            return memory.secrets[seat, entry]
    memory.counts[SECRETS, seat] += 1
    secret = memory.secrets[seat, known]
    secret.cell, secret.value = cell, 0
    return secret
