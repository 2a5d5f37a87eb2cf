"""A seat's events as the lines of a prompt."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from ..rules import Act, Event, View
from ..rules.core.events import Audience
from ..rules.text.narration import addressee, log_of, narrate_log
from .speech import plain_words
from .wording import TODAY, Wording

KEPT_ACTS = {"claim": 1, "report": 3}
"""How many of each player's latest acts outlast the talk that carried them."""


class Transcript:
    """Follows one seat's view, and narrates each event once."""

    def __init__(self, view: View, *, words_only: bool = False, wording: Wording = TODAY) -> None:
        self.view = view
        self.words_only = words_only
        self.wording = wording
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
                kept += self._narrate([self._as_heard(event._replace(acts=tuple(acts), text=""))])
        return list(filter(None, reversed(kept)))

    def _narrated(self, stop: int) -> list[str]:
        # Always to the view's end, since a line may depend on its neighbours and `stop` may part them.
        if (start := len(self._lines)) < stop:
            events = list(map(self._as_heard, self.view.events[start:]))
            audiences = [to for to, _ in log_of(self.view)[start:] if self.wording.names_addressees]
            self._lines += self._addressed(events, audiences) if audiences else self._narrate(events)
        return self._lines[:stop]

    def _as_heard(self, event: Event) -> Event:
        if not (self.words_only and event.acts):
            return event
        text = event.text or plain_words(event.acts, self.view.rules, self.view.names, event.actor)
        return event._replace(acts=(), text=text)

    def _narrate(self, events: Sequence[Event]) -> list[str]:
        lines = self.wording.narrate_all(events, self.view.rules, self.view.names)
        return list(map(_marked, events, lines))

    def _addressed(self, events: Sequence[Event], audiences: Sequence[Audience]) -> list[str]:
        log, names = list(zip(audiences, events, strict=True)), self.view.names
        lines = narrate_log(log, self.view.rules, names)
        return list(map(_marked, events, lines, (addressee(to, event, names) for to, event in log)))


def _marked(event: Event, line: str, to: str = "") -> str:
    if line and not event.public:
        line = (to or "(private) ") + line
    return f"> {line}" if event.kind == "speech" else line
