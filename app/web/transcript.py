"""One viewer's story so far, and what a player would jot down beside each name. It reads only a view."""

from collections import Counter
from collections.abc import Collection, Sequence
from copy import copy

from ...rules import Event, Rules, View
from ...rules.analysis.suspicion import guilt, is_hidden
from ...rules.core.decisions import roles_of
from ...rules.text.narration import addressee, label, log_of
from .describe import describe_event
from .setup import Json
from .wording import NAMES, narration, sentence, tag


class _OpenVotes:
    """Today's open ballots. A voter may name several players in one go; voting again later is a new vote."""

    def __init__(self) -> None:
        self.against = True
        self._ability = ""
        self._earlier: list[tuple[int | None, int]] = []
        self._latest: list[tuple[int | None, int]] = []
        """Those since anything else was said or announced."""

    def count(self) -> Counter[int]:
        return Counter(target for _, target in self._earlier + self._latest)

    def follow(self, event: Event, rules: Rules) -> None:
        if event.kind != "ballot":
            self._earlier = [] if event.kind == "period" else self._earlier + self._latest
            self._latest = []
            return
        ballots = [(event.actor, target) for target in event.targets]
        if event.word != self._ability or not set(ballots).isdisjoint(self._latest):
            self._earlier, self._latest = [], []
        elif any(voter == event.actor for voter, _ in self._earlier):
            self._earlier = []
        self._ability, self.against = event.word, rules.ability[event.word].votes_against
        self._latest += ballots


class Transcript:
    """The parts of a page that follow from its viewer's events."""

    def __init__(self) -> None:
        self.lines: list[Json] = []
        self.seats: list[Json] = []
        self.card: Json | None = None
        self._read = -1
        self._claims: dict[int, str] = {}
        self._findings: dict[int, str] = {}
        self._votes = _OpenVotes()

    def follow(
        self, view: View, not_own: Collection[Event] = (), remarks: Sequence[tuple[int, Json]] = ()
    ) -> None:
        """The events `not_own` are marked as the stand-in's doing, if they are in this seat's name.

        Each of the new `remarks` comes after the given number of events.
        """
        for before, line in remarks:
            earlier = copy(view)
            earlier.events = view.events[: max(before, self._read)]
            self._read_lines(earlier, not_own)
            self.lines.append(line)
        if remarks or self._read != len(view.events):
            self._read_lines(view, not_own)
            self._read_table(view)

    def _read_lines(self, view: View, not_own: Collection[Event]) -> None:
        start, log = max(self._read, 0), log_of(view)
        for place, narrated in enumerate(narration(view, start), start):
            event = view.events[place]
            self._note(event, view.rules)
            if line := describe_event(event, view.rules, narrated):
                if log and event.kind == "speech":  # its opening is not taken from `narrated`
                    line["text"] = addressee(*log[place], NAMES) + line["text"]
                # By identity, since two of a day's ballots can be equal.
                marked = event.actor == view.seat and any(event is other for other in not_own)
                self.lines.append(line | {"stand_in": True} if marked else line)
        self._read = len(view.events)

    def _read_table(self, view: View) -> None:
        tags, marks = _read_marks(view)
        votes = self._votes.count()
        self.seats = [
            self._describe_seat(view, seat, tags[seat])
            | {"votes": votes[seat], "against": self._votes.against}
            for seat in view.rules.seats
        ]
        if view.role:
            roles = [role.id for role in roles_of(view)]
            self.card = {"roles": roles, "side": view.side, "allies": view.allies, "marks": marks}

    def _note(self, event: Event, rules: Rules) -> None:
        if event.public:
            self._votes.follow(event, rules)
        if event.kind == "speech" and event.actor is not None:
            for act in event.acts:
                if act.verb == "claim":
                    self._claims[event.actor] = str(act.args[0])
        elif event.kind == "finding" and len(event.targets) == 1:
            self._findings[event.targets[0]] = event.word
        elif event.kind == "forget":
            self._findings.pop(event.targets[0], None)

    def _describe_seat(self, view: View, seat: int, tags: list[Json]) -> Json:
        known, rules = list[Json](), view.rules
        if word := view.role_of(seat) or view.side_of(seat):
            side = view.side_of(seat) or rules.role[word].side
            known.append({"text": label(word), "tone": "hidden" if is_hidden(rules, side) else "plain"})
        elif word := self._findings.get(seat):
            tone = "hidden" if guilt(rules).get(word, 0) > 0.5 else "plain"
            known.append({"text": f"seen: {label(word)}", "tone": tone})
        if (claim := self._claims.get(seat)) and not view.role_of(seat):
            known.append({"text": label(claim), "tone": "claim"})
        return {"status": view.status[seat], "tags": known + tags}


def _read_marks(view: View) -> tuple[list[list[Json]], list[str]]:
    """The marks as tags on each seat, and as sentences for the seat's own card."""
    tags: list[list[Json]] = [[] for _ in view.rules.seats]
    own: list[str] = []
    for (name, holder), value in view.facts.items():
        mark = view.rules.mark.get(name)
        # A Traveller's booking stays on the books after they have come.
        if mark is None or (name == "booked" and holder is not None and view.role_of(holder)):
            continue
        event = Event("mark", view.period, False, None, () if holder is None else (holder,), name, value)
        told = sentence(event, view.rules)
        if holder == view.seat and (told or mark.holds == "count"):
            own.append(told or f"{label(name).capitalize()}: {value}.")
        if not told:
            continue
        if holder is None and mark.holds == "seats":
            for seat in value:
                tags[seat].append({"text": tag(name, 1), "tone": "notice", "more": told})
        elif holder is not None and (holder != view.seat or mark.seen == "table"):
            tags[holder].append({"text": tag(name, value), "tone": "mark", "more": told})
    return tags, own
