"""The features that `-v1` adds: the order of what was said, and the round."""

from __future__ import annotations

from ...rules import HOST, Event
from ...rules.analysis.suspicion import guilt
from ...rules.core.events import DAY
from .features import Cells, Features, Observation, level
from .layout import ROUNDS, STANCES
from .tokens import Draft


class OrderedFeatures(Features):
    """In a slice `..._order` the latest entry is 1, and each later one halves it."""

    version = 1

    def observe(self, row: int, draft: Draft | None = None, turn: int = 0) -> Observation:
        observation = super().observe(row, draft)
        observation[self._at["round"] + min(turn, ROUNDS - 1)] = 1
        observation[self._at["turns"]] = level(turn)
        return observation

    def on_period(self, cells: Cells, event: Event) -> None:
        super().on_period(cells, event)
        if event.word == DAY:
            cells[self.layout.todays_order] = 0

    def on_speech(self, cells: Cells, event: Event) -> None:
        super().on_speech(cells, event)
        speaker, at, n = event.actor, self._at, self._n
        if not event.public or speaker is None or speaker == HOST:
            return
        self._make_latest(cells, at["speaker_order"], speaker)
        for verb, args in event.acts:
            if verb in STANCES:
                for stance in range(len(STANCES)):
                    start = at["stance_order"] + (stance * n + speaker) * n
                    cells[start : start + n] *= 0.5
                cells[at["stance_order"] + (STANCES.index(verb) * n + speaker) * n + int(args[0])] = 1
            elif verb == "claim":
                self._make_latest(cells, at["claim_order"], speaker)
            else:
                guilty = guilt(self.layout.rules)[str(args[1])] > 0.5
                cells[at["last_report_guilty"] + speaker * n + int(args[0])] = guilty

    def on_ballot(self, cells: Cells, event: Event) -> None:
        super().on_ballot(cells, event)
        if event.public and event.actor is not None and event.actor != HOST:
            self._make_latest(cells, self._at["ballot_order"] + event.actor * self._n, *event.targets)

    def _make_latest(self, cells: Cells, start: int, *seats: int) -> None:
        cells[start : start + self._n] *= 0.5
        for seat in seats:
            cells[start + seat] = 1
