"""Events folded into observations. A seat's row is written only by events that the seat was told."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..rules import HOST, Event, Rules, View
from ..rules.core.events import ALIVE, DAY, EVERYONE, Audience
from ..rules.core.suspicion import guilt
from .layout import Layout
from .tokens import Draft

Observation = NDArray[np.float32]
Rows = Any
_ALL = slice(None)


class Features:
    """The observations of some seats, kept up to date event by event."""

    def __init__(self, rules: Rules, seats: Sequence[int] | None = None) -> None:
        self.layout = layout = Layout.of(rules)
        self.seats = tuple(rules.seats if seats is None else seats)
        self.read = 0
        """How many events have been taken in."""
        self.rows = np.zeros((len(self.seats), layout.size), np.float32)
        self._at = {name: feature.start for name, feature in layout.slices.items()}
        self._speeches = [0] * layout.seats
        self.rows[:, layout.slices["status"].span][:, :: len(layout.index["status"])] = 1
        for row, seat in enumerate(self.seats):
            if seat != HOST:
                self.rows[row, self._at["seat"] + seat] = 1

    def follow_log(self, log: list[tuple[Audience, Event]]) -> None:
        """Catch up with a game's log."""
        for to, event in log[self.read :]:
            if handler := _HANDLERS.get(event.kind):
                if to == EVERYONE:
                    handler(self, _ALL, event)
                    continue
                for row, seat in enumerate(self.seats):
                    if seat == HOST or to >> seat & 1:
                        handler(self, row, event)
        self.read = len(log)

    def follow_view(self, view: View) -> None:
        """Catch up with the view of the one seat that these features are for."""
        for event in view.events[self.read :]:
            if handler := _HANDLERS.get(event.kind):
                handler(self, _ALL if event.public else 0, event)
        self.read = len(view.events)

    def observe(self, row: int, draft: Draft | None = None) -> Observation:
        """A fresh array: the row, with the decision at hand and the tokens spelled so far."""
        observation = self.rows[row].copy()
        if draft is not None:
            at, tokens = self._at, draft.tokens
            observation[at["topic"] + self.layout.index["topic"][draft.decision.topic]] = 1
            if tokens:
                for token in tokens:
                    observation[at["drafted"] + token] = 1
                observation[at["last_token"] + tokens[-1]] = 1
                if len(tokens) > 1:
                    observation[at["token_before"] + tokens[-2]] = 1
                if draft.acts:
                    observation[at["acts_drafted"]] = 1
        return observation

    def _place(self, name: str, seat: int, axis: str, word: object) -> int:
        index = self.layout.index[axis]
        return self._at[name] + seat * len(index) + index[word]

    def _choose(self, rows: Rows, name: str, seat: int, axis: str, words: Iterable[object]) -> None:
        """Make these the only words that are set in a seat's part of a feature."""
        index = self.layout.index[axis]
        start = self._at[name] + seat * len(index)
        self.rows[rows, start : start + len(index)] = 0
        for word in words:
            if word in index:
                self.rows[rows, start + index[word]] = 1

    def _own(self, rows: Rows, seat: int) -> int | None:
        """The row of `seat`, if it is among `rows`."""
        if rows is _ALL:
            return self.seats.index(seat) if seat in self.seats else None
        return rows if self.seats[rows] == seat else None

    def on_period(self, rows: Rows, event: Event) -> None:
        layout, table = self.layout, self.rows
        table[:, self._at["is_day"]] = event.word == DAY
        table[:, self._at["day"]] = min(1, event.value / layout.rules.max_days)
        if event.word == DAY:
            table[:, layout.earlier] += table[:, layout.today]
            table[:, layout.earlier.start : layout.fading.stop] *= 0.5
            table[:, layout.today] = 0
            self._speeches = [0] * layout.seats

    def on_status(self, rows: Rows, event: Event) -> None:
        seat, rules = event.targets[0], self.layout.rules
        self._choose(rows, "status", seat, "status", (event.word,))
        self._choose(rows, "cause", seat, "cause", (event.value,))
        when = (event.period + 1) / (2 * rules.max_days + 2)
        self.rows[rows, self._at["left_on"] + seat] = 0 if event.word == ALIVE else when

    def on_identity(self, rows: Rows, event: Event) -> None:
        kind, seat = event.kind, event.targets[0]
        self._choose(rows, kind, seat, kind, (event.word,))
        if (own := self._own(rows, seat)) is not None:
            self._choose(own, f"own_{kind}", 0, kind, (event.word,))

    def on_finding(self, rows: Rows, event: Event) -> None:
        for seat in event.targets:
            place = self._place("finding", seat, "finding", event.word)
            self.rows[rows, place] = np.maximum(self.rows[rows, place], 1 / len(event.targets))

    def on_speech(self, rows: Rows, event: Event) -> None:
        at, table, n, actor = self._at, self.rows, self.layout.seats, event.actor
        prefix = "" if event.public else "private_"
        if event.public and actor is not None:
            self._speeches[actor] += 1
            table[:, at["spoke"] + actor] = min(1, self._speeches[actor] / 4)
        for verb, args in event.acts:
            subject: Any = args[0]
            if verb == "report":
                if event.public:
                    table[:, self._place("reported_as", subject, "finding", args[1])] = 1
                if actor is not None:
                    guilty = guilt(self.layout.rules)[str(args[1])] > 0.5
                    table[rows, at[prefix + "report"] + 2 * (actor * n + subject) + guilty] = 1
            elif verb != "claim":
                stance = self.layout.index["stance"][verb]
                if actor is None:
                    table[rows, at["unsigned_stance"] + stance * n + subject] = 1
                else:
                    table[rows, at[prefix + "stance"] + (stance * n + actor) * n + subject] = 1
            elif actor is not None:
                # A claim that has been replaced stays at one half.
                roles = self.layout.index["role"]
                start = at[prefix + "claim"] + actor * len(roles)
                claims = table[rows, start : start + len(roles)]
                np.minimum(claims, 0.5, out=claims)
                table[rows, start + roles[subject]] = 1

    def on_ballot(self, rows: Rows, event: Event) -> None:
        if event.actor is not None and event.actor != HOST:
            n = self.layout.seats
            start = self._at["ballot"] + (self.layout.index["ballot"][event.word] * n + event.actor) * n
            for seat in event.targets:
                self.rows[rows, start + seat] = 1

    def on_move(self, rows: Rows, event: Event) -> None:
        if event.word in self.layout.index["ability"]:
            self._point(rows, event, "move_by", "move_at", self.layout.index["ability"][event.word])

    def on_notice(self, rows: Rows, event: Event) -> None:
        place = self.layout.index["notice"][event.word]
        self.rows[rows, self._at["notice"] + place] = _level(event.value) or 1
        self._point(rows, event, "notice_by", "notice_at", place)

    def _point(self, rows: Rows, event: Event, by: str, to: str, place: int) -> None:
        at, table, n = self._at, self.rows, self.layout.seats
        actor = None if event.actor == HOST else event.actor
        if actor is not None:
            table[rows, at[by] + place * n + actor] = 1
        for seat in event.targets:
            table[rows, at[to] + place * n + seat] = 1
            if actor is not None:
                table[rows, at["pointed"] + actor * n + seat] = 1
        if event.value:
            words = self.layout.index["word"]
            values = cast(tuple[Any, ...], event.value if type(event.value) is tuple else (event.value,))
            for word in values:
                if word in words:
                    table[rows, at["word"] + words[word]] = 1

    def on_mark(self, rows: Rows, event: Event) -> None:
        name = f"mark.{event.word}"
        if name not in self._at:
            return
        holder = event.targets[0] if event.targets else None
        self.rows[rows, self._at[name] + (self.layout.seats if holder is None else holder)] = _level(
            event.value
        )
        if f"{name}.value" in self._at:
            seats = self.layout.rules.mark[event.word].holds == "seats"
            axis, words = ("seat", event.value) if seats else ("word", (event.value,))
            own = rows if holder is None else self._own(rows, holder)
            if own is not None:
                self._choose(own, f"{name}.value", 0, axis, words)
            if holder is not None and f"{name}.values" in self._at:
                self._choose(rows, f"{name}.values", holder, axis, words)


def _level(value: object) -> float:
    """A count squeezed below 1, so that 1 gives 0.5 and 3 gives 0.75. Anything else is set or not."""
    return abs(value) / (1 + abs(value)) if isinstance(value, (int, float)) else float(bool(value))


_HANDLERS: dict[str, Callable[[Features, Rows, Event], None]] = {
    "period": Features.on_period,
    "status": Features.on_status,
    "role": Features.on_identity,
    "side": Features.on_identity,
    "finding": Features.on_finding,
    "speech": Features.on_speech,
    "ballot": Features.on_ballot,
    "move": Features.on_move,
    "notice": Features.on_notice,
    "mark": Features.on_mark,
}
