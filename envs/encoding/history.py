"""A seat's history: as rows of whole numbers for sequence models, and as a key for tables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ...rules import HOST, Event, Move, Rules
from ...rules.core.decisions import ACT_FORMS
from ...rules.core.events import DAY, NIGHT

COLUMNS = ("kind", "period", "public", "actor", "target", "word", "number")
KINDS = (
    "", "period", "role", "side", "forget", "status", "finding", "mark", "move", "ballot", "notice", "speech",
    "value", *ACT_FORMS,
)  # fmt: skip
"""The kinds of row: none, the kinds of event, a part of an event's value, and the speech acts."""
LARGEST = int(np.iinfo(np.int16).max)
Row = tuple[int, ...]


class EventTable:
    """Turns events into rows. In each column but `period` and `number`, 0 stands for nothing.

    A seat is its number plus 1, and `words[word]` names a word. An event has a row for each target.
    A row for each speech act, and for each seat or word of a mark's or move's value, follows it.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        named = (
            DAY,
            NIGHT,
            *rules.words,
            *rules.ability,
            *sorted({*rules.cause, *rules.notice, *rules.mark}),
        )
        self.words = tuple(dict.fromkeys(("", *named)))
        self.word = {word: place for place, word in enumerate(self.words)}
        seats = len(rules.seats)
        self.highest = (len(KINDS) - 1, 2 * rules.max_days + 2, 1, seats, seats, len(self.words) - 1, LARGEST)
        """The largest value of each column."""
        self._rows = lru_cache(maxsize=8192)(self._rows_of)

    @staticmethod
    def of(rules: Rules) -> EventTable:
        if EventTable not in rules.cache:
            rules.cache[EventTable] = EventTable(rules)
        return rules.cache[EventTable]

    def latest(self, events: Sequence[Event], length: int) -> NDArray[np.int16]:
        """The last `length` rows, the oldest first. Rows of zeros come before them if there are fewer."""
        rows = [row for event in events[-length - 1 :] for row in self._rows(event)][-length:]
        table = np.zeros((length, len(COLUMNS)), np.int16)
        if rows:
            table[-len(rows) :] = rows
        return table

    def _rows_of(self, event: Event) -> list[Row]:
        def row(kind: str, actor: int | None, target: int | None, word: Any, number: int = 0) -> Row:
            seats = (0 if seat is None or seat == HOST else seat + 1 for seat in (actor, target))
            return KINDS.index(kind), event.period, event.public, *seats, self.word.get(word, 0), number

        kind, actor, value = event.kind, event.actor, event.value
        if kind not in KINDS:
            return []
        word = value if kind == "status" else event.word
        number = min(LARGEST, abs(int(value))) if isinstance(value, (int, float)) else 0
        number = len(event.targets) if kind == "finding" else number
        rows = [row(kind, actor, target, word, number) for target in event.targets or [None]]
        for verb, args in event.acts:
            subject = args[0] if isinstance(args[0], int) else None
            rows.append(row(verb, actor, subject, args[-1]))
        if kind == "mark" and self.rules.mark[event.word].holds == "seats":
            holder = event.targets[0] if event.targets else None
            rows += [row("value", holder, seat, event.word) for seat in cast(tuple[int, ...], value)]
        elif kind != "status":
            parts = cast(tuple[Any, ...], value if isinstance(value, tuple) else (value,))
            rows += [row("value", actor, None, part) for part in parts if part in self.rules.words]
        return rows


def information_key(
    seat: int,
    events: Iterable[Event],
    moves: Iterable[tuple[int, Move | None]],
    topic: str,
    tokens: Sequence[int],
) -> str:
    """A digest of all that a seat has seen and done. Each move comes with the number of events before it."""
    seen = [event._replace(text="") for event in events]
    done = [(when, move and move._replace(text="")) for when, move in moves]
    return blake2b(repr((seat, seen, done, topic, list(tokens))).encode(), digest_size=16).hexdigest()
