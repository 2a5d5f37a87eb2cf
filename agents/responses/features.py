"""How a best response describes its options: mostly by what each player has done, so that lessons carry."""

from collections.abc import Sequence
from hashlib import blake2b

from ...rules import Act, Event, View
from ...rules.core.moves import Args
from ..reference.choosing import Features

_SMALL = 5
"""At a table of up to so many, an option also has a weight of its own in each situation."""


class Situation:
    """One decision as a seat sees it. `belief` is the teacher's, and `before` what a speech holds so far."""

    def __init__(self, view: View, belief: dict[int, float], before: Sequence[Act]) -> None:
        assert view.decision
        self.view, self.belief = view, belief
        self.claims: dict[int, str] = {}
        self.reports: dict[tuple[int, int], str] = {}
        self.plans: dict[int, int] = {}
        self.results: dict[int, str] = {}
        self.speakers: list[int] = []
        for event in (*view.events, Event("speech", view.period, True, view.seat, acts=tuple(before))):
            self._note(event)
        self.allies, self.claim = view.allies, self.claims.get(view.seat, "nothing")
        self.stage = f"{min(view.number, 3)}.{min(self.speakers.count(view.seat), 3)}.{len(before)}"
        self.players = [self._describe(seat) for seat in view.rules.seats]
        self.key, self.places = self._key(before) if len(view.rules.seats) <= _SMALL else ("", {})

    def _note(self, event: Event) -> None:
        if event.kind == "period":
            self.speakers, self.plans = [], {}
        elif event.kind == "finding":
            self.results |= dict.fromkeys(event.targets, event.word)
        elif event.kind == "speech" and event.actor is not None and event.public:
            self.speakers.append(event.actor)
            for verb, args in event.acts:
                if verb == "claim":
                    self.claims[event.actor] = str(args[0])
                elif verb == "report":
                    self.reports[event.actor, int(args[0])] = str(args[1])
                elif verb == "intend":
                    self.plans[event.actor] = int(args[0])

    def _describe(self, seat: int) -> tuple[str, str]:
        """What a player is to this seat, and what has passed between them."""
        view, me = self.view, self.view.seat
        who = "self" if seat == me else "ally" if seat in self.allies else self.results.get(seat, "other")
        words = self.claims.get(seat), self.reports.get((seat, me)), self.reports.get((me, seat))
        return who + " out" * (seat not in view.living), "/".join(word or "-" for word in words)

    def _key(self, before: Sequence[Act]) -> tuple[str, dict[int, int]]:
        """A digest of all that the seat has seen, with players numbered by their first mention."""
        view, places = self.view, {self.view.seat: 0}

        def renamed(args: Sequence[object]) -> list[object]:
            return [places.setdefault(arg, len(places)) if type(arg) is int else arg for arg in args]

        def spoken(acts: Sequence[Act]) -> list[object]:
            return [(verb, renamed(args)) for verb, args in acts]

        story = [(e.kind, e.word, renamed([e.actor, *e.targets]), spoken(e.acts)) for e in view.events]
        text = repr((view.turn, story, spoken(before)))
        return blake2b(text.encode(), digest_size=6).hexdigest(), places

    def features(self, verb: str, args: Args) -> Features:
        """Of one move or act, from the general to the particular."""
        seats = [arg for arg in args if isinstance(arg, int)]
        what = " ".join([verb, *(arg for arg in args if isinstance(arg, str))])
        features: Features = {f"{what} | {self.view.role} as {self.claim}": 1, f"{what} | at {self.stage}": 1}
        for seat in seats:
            who, past = self.players[seat]
            features[f"{what} | {who}"] = features[f"{what} | {self.claim} | {who} | {past}"] = 1
            if who == "other":
                features[f"{what} | belief"] = 2 * self.belief.get(seat, 0)
                features[f"{what} | backers"] = [*self.plans.values()].count(seat) / 2
                features[f"{what} | own plan"] = self.plans.get(self.view.seat) == seat
                features[f"{what} | ally's plan"] = any(self.plans.get(ally) == seat for ally in self.allies)
        if not seats:
            rivals = sum(args == (claim,) for seat, claim in self.claims.items() if seat != self.view.seat)
            features[f"{what} | rivals {min(rivals, 2)}"] = 1
        if self.key:
            features[f"{what} {[self.places.get(seat) for seat in seats]} | {self.key}"] = 1
            # A foe may go by seats, as may the order of speaking.
            features[f"{what} {seats} | {[*self.places]} {self.key}"] = 1
        return features
