"""One seat's beliefs: the table's, narrowed by what the seat alone knows."""

from ...rules import Event, View
from ...rules.core.events import NIGHT
from .deals import HIDDEN, KILLER, PLAIN, Floats, Mask, narrow
from .hearing import Hearing


class Mind:
    """All of it follows from the seat's events, however often it is brought up to date."""

    def __init__(self, start: Hearing, seat: int) -> None:
        self.seat, self.deals, self.heard = seat, start.deals, start
        self.table = start
        """What the seat reasons from now: `heard`, and once a ballot is due also who has kept silent."""
        self.possible: Mask = self.deals.everything
        self.role, self.kind = "", PLAIN
        self.results: dict[int, str] = {}
        """What it has learnt of others at night."""
        self.notes: dict[int, Event] = {}
        """The latest private word from each sender."""
        self.picks: list[int] = []
        """Whom its team has pointed at in this period."""
        self.spared: list[int] = []
        """Whom its team has attacked in vain."""
        self._saved: int | None = None
        self._events: tuple[Event, ...] = ()

    @property
    def hidden(self) -> bool:
        return self.kind in HIDDEN

    def follows(self, view: View) -> bool:
        """Whether the view continues the one that was seen last."""
        same = view.seat == self.seat and view.rules == self.deals.rules
        return same and view.events[: len(self._events)] == self._events

    def catch_up(self, view: View, *, closed: bool) -> None:
        for event in view.events[len(self._events) :]:
            if not event.public:
                self._learn(event)
                continue
            if event.kind == "period":
                self._end_period()
            self.heard = self.heard.after(event)
        self._events, self.role, self.kind = view.events, view.role, self.deals.kind[view.role]
        self.table = self.heard.closed if closed and self.heard.talking else self.heard

    def _learn(self, event: Event) -> None:
        self.possible = narrow(self.possible, self.deals.proved_by(event))
        rules = self.deals.rules
        if event.kind == "finding":
            self.results[event.targets[0]] = event.word
        elif event.kind == "speech" and event.actor is not None and event.targets == (self.seat,):
            self.notes[event.actor] = event
        elif event.kind == "notice" and event.targets:
            self._saved = event.targets[0]
        elif event.kind == "move" and event.targets:
            purpose = rules.ability[event.word].purpose
            self._saved = event.targets[0] if purpose == "help" else self._saved
            self.picks += event.targets if purpose == "harm" else ()

    def _end_period(self) -> None:
        """A protector who finds that nobody has died knows whom the killers wanted."""
        saved = self._saved
        if self.heard.known.phase == NIGHT and self.heard.nights[-1:] == (self.heard.living,):
            self.spared += self.picks[-1:]
            if saved is not None and saved != self.seat:
                self.possible = narrow(self.possible, self.deals.kinds[:, saved] != KILLER)
                self.results.setdefault(saved, self.deals.innocent)
        elif self.heard.known.phase == NIGHT and self.picks and not self.hidden:
            # One who has struck tonight knows which of two deaths was the killers' work.
            dead = self.heard.victims()
            for seat in dead if len(dead) > 1 else ():
                if seat != self.picks[0]:
                    self.possible = narrow(self.possible, self.deals.kinds[:, seat] != KILLER)
        self._saved, self.picks = None, []

    def weights(self, among: Mask | None = None) -> Floats:
        """Each deal's chance among those that the seat knows to be possible, or among the given ones."""
        weights = self.table.weights * (self.possible if among is None else among)
        total = weights.sum()
        return weights / total if total > 0 else self.table.weights

    def suspicion(self) -> list[float]:
        """Each seat's chance of being on a hidden side."""
        return (self.weights() @ self.deals.hidden).tolist()

    def chances_of(self, kind: int) -> list[float]:
        return (self.weights() @ self.deals.holds[kind]).tolist()

    def story(self, role: str = "") -> Mask:
        """The deals that make true all that the seat has said, if it claims `role` or keeps to its claim."""
        role = role or self.table.claims.get(self.seat, "")
        return self.table.story(self.seat, self.deals.kind.get(role, PLAIN))

    def professed(self) -> list[float]:
        """Its suspicion or, on a hidden side, that of the honest player whom it pretends to be."""
        return (self.weights(self.story() if self.hidden else None) @ self.deals.hidden).tolist()
