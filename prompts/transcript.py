"""A seat's events as the lines of a prompt."""

from collections import Counter
from hashlib import blake2b

from ..rules import Act, Event, View, narrate
from .speech import plain_words

KEPT_ACTS = {"claim": 1, "report": 3}
"""How many of each player's latest acts outlast the talk that carried them."""


class Transcript:
    """Follows one seat's view, and narrates each event once."""

    def __init__(self, view: View, *, words_only: bool = False) -> None:
        self.view = view
        self.words_only = words_only
        self._lines: list[str] = []
        self._digests = [b""]

    def leads_to(self, view: View) -> bool:
        old = self.view
        same_seat = (old.seat, old.rules, old.names) == (view.seat, view.rules, view.names)
        return same_seat and view.events[: len(old.events)] == old.events

    def digest(self, seen: int) -> str:
        """A hash of the first events, whatever their wording and whether or not they were in a record."""
        for event in self.view.events[len(self._digests) - 1 : seen]:
            told = ascii((event.kind, event.actor, event.targets, event.word, event.acts, event.text))
            self._digests.append(blake2b(self._digests[-1] + told.encode(), digest_size=6).digest())
        return self._digests[seen].hex()

    def lines(self, start: int, stop: int) -> list[str]:
        return list(filter(None, self._narrated(stop)[start:]))

    def facts(self, stop: int) -> list[str]:
        """The first events without their talk."""
        kept: list[str] = []
        counts: Counter[tuple[int | None, str]] = Counter()
        for event, line in reversed(list(zip(self.view.events, self._narrated(stop), strict=False))):
            if event.kind != "speech":
                kept.append(line)
                continue
            acts: list[Act] = []
            for act in event.acts:
                counts[event.actor, act.verb] += 1
                acts += [act] * (counts[event.actor, act.verb] <= KEPT_ACTS.get(act.verb, 0))
            if acts:
                kept.append(self._narrate(event._replace(acts=tuple(acts), text="")))
        return list(filter(None, reversed(kept)))

    def _narrated(self, stop: int) -> list[str]:
        self._lines += map(self._narrate, self.view.events[len(self._lines) : stop])
        return self._lines[:stop]

    def _narrate(self, event: Event) -> str:
        rules, names = self.view.rules, self.view.names
        if self.words_only and event.acts:
            event = event._replace(
                acts=(), text=event.text or plain_words(event.acts, rules, names, event.actor)
            )
        line = narrate(event, rules, names)
        if line and not event.public:
            line = f"(private) {line}"
        return f"> {line}" if event.kind == "speech" else line
