"""The named slices of an observation."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules import Act, Rules
from ...rules.analysis.suspicion import guilt
from ...rules.core.events import STATUSES
from .tokens import Vocabulary

FEATURE_VERSION = 1
"""What a policy's file calls the features of `-v0`. Those of `-v1` are one more."""
VERSIONS = (0, 1)
ROUNDS = 8
STANCES = ("accuse", "defend", "intend")


class Slice(NamedTuple):
    """Where a feature lies, and what each of its axes runs over: `seat`, `role`, `token` and so on."""

    start: int
    shape: tuple[int, ...]
    axes: tuple[str, ...]

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + prod(self.shape))


class MarkCells(NamedTuple):
    """Where a mark's features begin: who has it, its value for the seat itself, and everyone's values."""

    held: int
    value: int | None
    values: int | None
    axis: str


class Layout:
    """All features lie between 0 and 1. `index[axis]` gives each word's place along an axis.

    The features of version 1 are those of version 0, followed by more.
    """

    def __init__(self, rules: Rules, version: int = 0) -> None:
        self.rules, self.version = rules, version
        self.seats = len(rules.seats)
        host = {ability.id for ability in rules.host}
        abilities = [ability for ability in rules.ability.values() if ability.id not in host]
        axes: dict[str, Iterable[object]] = {
            "seat": rules.seats,
            "role": rules.role,
            "side": rules.side,
            "status": STATUSES,
            "cause": sorted(rules.cause),
            "finding": rules.finding,
            "verdict": ("innocent", "guilty"),
            "stance": STANCES,
            "ballot": [ability.id for ability in abilities if ability.purpose == "vote"],
            "ability": [a.id for a in abilities if a.purpose != "vote" and not a.spoken],
            "notice": sorted(id for id, notice in rules.notice.items() if notice.observed),
            "word": rules.words,
            "topic": sorted(rules.topic),
            "token": range(Vocabulary.of(rules).size),
        }
        self.index = {axis: {item: place for place, item in enumerate(items)} for axis, items in axes.items()}
        self.slices: dict[str, Slice] = {}
        self.size = 0
        self.marks: dict[str, MarkCells] = {}
        self._lay_out()
        if version:
            self._lay_out_order()
        self.at = {name: feature.start for name, feature in self.slices.items()}
        self.topics = {topic: self.at["topic"] + place for topic, place in self.index["topic"].items()}
        self.acts = lru_cache(maxsize=8192)(self._cells_of_act)
        self._rotations: dict[int, tuple[NDArray[np.intp], NDArray[np.intp]]] = {}

    @staticmethod
    def of(rules: Rules, version: int = 0) -> Layout:
        if (Layout, version) not in rules.cache:
            rules.cache[Layout, version] = Layout(rules, version)
        return rules.cache[Layout, version]

    def __reduce__(self) -> tuple[object, ...]:
        return Layout.of, (self.rules, self.version)

    def named(self, features: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """An observation, a state or a batch of them, by named slice."""
        batch = features.shape[:-1]
        return {
            name: features[..., part.span].reshape(batch + part.shape) for name, part in self.slices.items()
        }

    def rotation(self, seat: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The places of features and of tokens, in the order that counts seats round from `seat`."""
        if seat not in self._rotations:
            seats = np.roll(np.arange(self.seats), -seat)
            tokens = np.concatenate([seats, np.arange(self.seats, len(self.index["token"]))])
            places = np.arange(self.size)
            for part in self.slices.values():
                block = places[part.span].reshape(part.shape)
                for number, axis in enumerate(part.axes):
                    if axis in ("seat", "token"):
                        block = block.take(seats if axis == "seat" else tokens, number)
                places[part.span] = block.ravel()
            self._rotations[seat] = places, tokens
        return self._rotations[seat]

    def place(self, name: str, *words: object) -> int:
        """Where one cell of a feature lies, by the words of its axes."""
        part, offset = self.slices[name], 0
        for axis, word in zip(part.axes, words, strict=True):
            offset = offset * len(self.index[axis]) + self.index[axis][word]
        return part.start + offset

    def _cells_of_act(self, actor: int | None, act: Act, public: bool) -> tuple[slice | None, list[int]]:
        """The claims that a speech act replaces, and the cells that it sets."""
        (verb, (subject, *finding)), prefix = act, "" if public else "private_"
        cells = [self.place("reported_as", subject, *finding)] if finding and public else []
        if actor is None:
            return None, [self.place("unsigned_stance", verb, subject)] if verb in STANCES else cells
        if verb in STANCES:
            return None, [self.place(f"{prefix}stance", verb, actor, subject)]
        if finding:
            verdict = "guilty" if guilt(self.rules)[str(finding[0])] > 0.5 else "innocent"
            return None, [*cells, self.place(f"{prefix}report", actor, subject, verdict)]
        first = self.at[f"{prefix}claim"] + actor * len(self.rules.role)
        return slice(first, first + len(self.rules.role)), [self.place(f"{prefix}claim", actor, subject)]

    def _add(self, **features: str) -> slice:
        first = self.size
        for name, written in features.items():
            axes = tuple(written.split())
            shape = tuple(len(self.index[axis]) for axis in axes)
            self.slices[name] = Slice(self.size, shape, axes)
            self.size += prod(shape)
        return slice(first, self.size)

    def _lay_out(self) -> None:
        self._add(seat="seat", own_role="role", own_side="side", is_day="", day="")
        self._add(status="seat status", cause="seat cause", left_on="seat")
        self._add(role="seat role", side="seat side", finding="seat finding")
        self._add(claim="seat role", report="seat seat verdict", reported_as="seat finding")
        self._add(private_claim="seat role", private_report="seat seat verdict")
        self._add(count="notice", count_before="notice")
        self.today = self._add(stance="stance seat seat", ballot="ballot seat seat", spoke="seat")
        self.earlier = self._add(
            earlier_stance="stance seat seat", earlier_ballot="ballot seat seat", earlier_spoke="seat"
        )
        self.fading = self._add(
            private_stance="stance seat seat", unsigned_stance="stance seat",
            move_by="ability seat", move_at="ability seat",
            notice="notice", notice_by="notice seat", notice_at="notice seat",
            pointed="seat seat", word="word",
        )  # fmt: skip
        for _, mark in sorted(self.rules.mark.items()):
            if mark.seen != "host" or mark.phrase:
                name = f"mark.{mark.id}"
                held = self._add(**{name: "seat", f"{name}.table": ""}).start
                axis = {"seats": "seat", "word": "word"}.get(mark.holds, "")
                value = self._add(**{f"{name}.value": axis}).start if axis else None
                shown = axis and mark.seen == "table"
                values = self._add(**{f"{name}.values": f"seat {axis}"}).start if shown else None
                self.marks[mark.id] = MarkCells(held, value, values, axis)
        self._add(topic="topic", drafted="token", acts_drafted="")
        self._add(first_token="token", last_token="token", token_before="token")

    def _lay_out_order(self) -> None:
        self.index["round"] = {turn: turn for turn in range(ROUNDS)}
        self.todays_order = self._add(
            stance_order="stance seat seat", ballot_order="seat seat", speaker_order="seat"
        )
        self._add(claim_order="seat", last_report_guilty="seat seat", round="round", turns="")
