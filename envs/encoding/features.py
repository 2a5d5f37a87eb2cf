"""Events folded into observations. A seat's row is written only by events that the seat was told."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache, lru_cache
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ...rules import HOST, Event, Rules, View
from ...rules.core.events import ALIVE, DAY, EVERYONE, Audience
from .layout import Layout
from .tokens import Draft

Observation = NDArray[np.float32]
Cells = Any
"""An array indexed by feature: one seat's row, or all rows at once as their transpose."""


class Features:
    """The observations of some seats, kept up to date event by event."""

    version = 0

    def __init__(self, rules: Rules, seats: Sequence[int] | None = None) -> None:
        self.layout = layout = Layout.of(rules, self.version)
        self.seats = tuple(rules.seats if seats is None else seats)
        self.read = 0
        """How many events have been taken in."""
        self.rows = _blank(layout, self.seats).copy()
        self._at, self._index, self._n = layout.at, layout.index, layout.seats
        at = layout.at
        self._draft_at = at["drafted"], at["first_token"], at["last_token"], at["token_before"]
        self._speeches = [0] * layout.seats
        self._link()

    def _link(self) -> None:
        self._handlers = _handlers(type(self))
        self._all: Cells = self.rows.T
        self._list: list[Cells] = list(self.rows)
        self._rows = dict(zip(self.seats, self._list, strict=True))
        self._hearers: dict[Audience, list[Cells]] = {EVERYONE: [self._all]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copy's rows are its own, and the views of them must follow.
        self.__dict__.update(state, rows=state["rows"].copy(), _speeches=state["_speeches"].copy())
        self._link()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | dict.fromkeys(("_handlers", "_all", "_list", "_rows", "_hearers"))

    def copy(self) -> Features:
        return copy(self)

    def follow_log(self, log: list[tuple[Audience, Event]]) -> None:
        """Catch up with a game's log."""
        handlers = self._handlers
        for to, event in log[self.read :]:
            if handler := handlers.get(event.kind):
                hearers = self._hearers.get(to)
                if hearers is None:
                    hearers = [row for seat, row in self._rows.items() if seat == HOST or to >> seat & 1]
                    self._hearers[to] = hearers
                for cells in hearers:
                    handler(self, cells, event)
        self.read = len(log)

    def follow_view(self, view: View) -> None:
        """Catch up with the view of the one seat that these features are for."""
        handlers = self._handlers
        for event in view.events[self.read :]:
            if handler := handlers.get(event.kind):
                handler(self, self._list[0], event)
        self.read = len(view.events)

    def observe(self, row: int, draft: Draft | None = None, turn: int = 0) -> Observation:
        """A fresh array: the row, with the decision at hand and the tokens spelled so far.

        `turn` is how many decisions the seat has answered in this period. Version 0 does not show it.
        """
        observation = self._list[row].copy()
        if draft is not None:
            observation[self.layout.topics[draft.decision.topic]] = _ONE
            if tokens := draft.tokens:
                drafted, first, last, before = self._draft_at
                for token in tokens:
                    observation[drafted + token] = _ONE
                observation[first + tokens[0]] = observation[last + tokens[-1]] = _ONE
                if len(tokens) > 1:
                    observation[before + tokens[-2]] = _ONE
                    if draft.acts:
                        observation[self._at["acts_drafted"]] = _ONE
        return observation

    def _choose(self, cells: Cells, start: int, seat: int, axis: str, words: Iterable[object]) -> None:
        """Make these the only words that are set in a seat's part of a feature."""
        index = self._index[axis]
        start += seat * len(index)
        cells[start : start + len(index)] = _ZERO
        for word in words:
            if word in index:
                cells[start + index[word]] = _ONE

    def _own(self, cells: Cells, seat: int) -> Cells | None:
        """The row of `seat`, if it is among those being written."""
        row = self._rows.get(seat)
        return row if cells is row or cells is self._all else None

    def on_period(self, cells: Cells, event: Event) -> None:
        layout = self.layout
        cells[self._at["is_day"]] = event.word == DAY
        cells[self._at["day"]] = min(1, event.value / layout.rules.max_days)
        if event.word == DAY:
            today, earlier = cells[layout.today], cells[layout.earlier]
            past = cells[layout.earlier.start : layout.fading.stop]
            earlier += today
            past *= _HALF
            today.fill(0.0)
            self._speeches = [0] * layout.seats

    def on_status(self, cells: Cells, event: Event) -> None:
        seat, rules = event.targets[0], self.layout.rules
        self._choose(cells, self._at["status"], seat, "status", (event.word,))
        self._choose(cells, self._at["cause"], seat, "cause", (event.value,))
        when = min(1, (event.period + 1) / (2 * rules.max_days + 2))
        cells[self._at["left_on"] + seat] = 0 if event.word == ALIVE else when

    def on_identity(self, cells: Cells, event: Event) -> None:
        kind, seat = event.kind, event.targets[0]
        self._choose(cells, self._at[kind], seat, kind, (event.word,))
        if (own := self._own(cells, seat)) is not None:
            self._choose(own, self._at[f"own_{kind}"], 0, kind, (event.word,))

    def on_forget(self, cells: Cells, event: Event) -> None:
        for seat, row in self._rows.items():
            if seat != HOST and (cells is row or cells is self._all):
                for kind in ("role", "side"):
                    self._choose(row, self._at[kind], event.targets[0], kind, ())
                    if seat == event.targets[0]:
                        self._choose(row, self._at[f"own_{kind}"], 0, kind, ())

    def on_finding(self, cells: Cells, event: Event) -> None:
        findings = self._index["finding"]
        for seat in event.targets:
            place = self._at["finding"] + seat * len(findings) + findings[event.word]
            cells[place] = np.maximum(cells[place], 1 / len(event.targets))

    def on_speech(self, cells: Cells, event: Event) -> None:
        actor, public = None if event.actor == HOST else event.actor, event.public
        if public and actor is not None:
            self._speeches[actor] = count = self._speeches[actor] + 1
            if count <= 4:
                cells[self._at["spoke"] + actor] = count / 4
        for act in event.acts:
            replaced, places = self.layout.acts(actor, act, public)
            if replaced:
                # A claim that has been replaced stays at one half.
                claims = cells[replaced]
                np.minimum(claims, _HALF, out=claims)
            for place in places:
                cells[place] = _ONE

    def on_ballot(self, cells: Cells, event: Event) -> None:
        if event.actor is not None and event.actor != HOST:
            start = self._at["ballot"] + (self._index["ballot"][event.word] * self._n + event.actor) * self._n
            for seat in event.targets:
                cells[start + seat] = _ONE

    def on_move(self, cells: Cells, event: Event) -> None:
        if event.word in self._index["ability"]:
            self._point(cells, event, "move_by", "move_at", self._index["ability"][event.word])

    def on_notice(self, cells: Cells, event: Event) -> None:
        at, place = self._at, self._index["notice"].get(event.word)
        if place is None:
            return
        cells[at["notice"] + place] = _ONE
        if isinstance(event.value, _NUMBERS):
            cells[at["count_before"] + place] = cells[at["count"] + place]
            cells[at["count"] + place] = level(abs(event.value) + 1)
        self._point(cells, event, "notice_by", "notice_at", place)

    def _point(self, cells: Cells, event: Event, by: str, to: str, place: int) -> None:
        at, n = self._at, self._n
        actor = None if event.actor == HOST else event.actor
        if actor is not None:
            cells[at[by] + place * n + actor] = _ONE
        for seat in event.targets:
            cells[at[to] + place * n + seat] = _ONE
            if actor is not None:
                cells[at["pointed"] + actor * n + seat] = _ONE
        if event.value:
            words = self._index["word"]
            for word in cast(tuple[Any, ...], event.value if type(event.value) is tuple else (event.value,)):
                if word in words:
                    cells[at["word"] + words[word]] = _ONE

    def on_mark(self, cells: Cells, event: Event) -> None:
        if event.word not in self.layout.marks:
            return
        held, value, values, axis = self.layout.marks[event.word]
        holder = event.targets[0] if event.targets else None
        cells[held + (self._n if holder is None else holder)] = level(event.value)
        if value is not None:
            words = event.value if axis == "seat" else (event.value,)
            own = cells if holder is None else self._own(cells, holder)
            if own is not None:
                self._choose(own, value, 0, axis, words)
            if holder is not None and values is not None:
                self._choose(cells, values, holder, axis, words)


@lru_cache(maxsize=64)
def _blank(layout: Layout, seats: tuple[int, ...]) -> Observation:
    """The rows before any event: everyone is alive, and each seat knows which it is."""
    rows = np.zeros((len(seats), layout.size), np.float32)
    rows[:, layout.slices["status"].span][:, :: len(layout.index["status"])] = 1.0
    for row, seat in enumerate(seats):
        if seat != HOST:
            rows[row, layout.at["seat"] + seat] = 1.0
    return rows


def level(value: object) -> float:
    """A count squeezed below 1, so that 1 gives 0.5 and 3 gives 0.75. Anything else is set or not."""
    return abs(value) / (1 + abs(value)) if isinstance(value, _NUMBERS) else float(bool(value))


_NUMBERS = int, float
# NumPy takes these more quickly than Python's own numbers.
_ZERO, _HALF, _ONE = (np.array(value, np.float32) for value in (0, 0.5, 1))


@cache
def _handlers(features: type[Features]) -> dict[str, Any]:
    """The method that takes in each kind of event."""
    kinds = ("period", "status", "forget", "finding", "speech", "ballot", "move", "notice", "mark")
    handlers = {kind: getattr(features, f"on_{kind}") for kind in kinds}
    return handlers | dict.fromkeys(("role", "side"), features.on_identity)
