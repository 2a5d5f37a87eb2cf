"""What each visitor is shown: the one exit for a table's state."""

from typing import NamedTuple

from ...rules import HOST, Offer, View
from ...rules.core.decisions import make_offer
from .plan import Chair
from .play import Play
from .setup import Json
from .sight import Sight, describe_decision, describe_game, describe_offer

PUBLIC = -2


class Viewer(NamedTuple):
    seat: int | None = None
    host_token: str = ""


class Screens:
    """A screen is a few named parts. A visitor is sent a part only when it differs from the last."""

    def __init__(self, play: Play) -> None:
        self.play, self.game, self.plan = play, play.game, play.plan
        self.present: list[int] = []
        """A seat for each connection that has one."""
        self.scores: dict[int, list[Json]] = {}
        self.trouble = ""
        self._handbook = describe_game(self.game.rules.public) | {"names": self.game.names}
        self._sights: dict[int, Sight] = {}
        self._public = View(self.game.rules.public, PUBLIC)
        self._public.events, self._public.decision = (), None
        self._read = 0

    @property
    def guesses(self) -> dict[int, list[int]]:
        extras = self.play.recorder.record.extras
        return {line["seat"]: line["bots"] for line in extras if line["type"] == "guess"}

    def time_left(self) -> float:
        return round(max(0, self.play.opened + self.play.limit - self.play.watch.time), 1)

    def draw_common(self) -> Json:
        """The parts that are the same for everyone."""
        return {
            "game": self._handbook,
            "table": self._table(),
            "sitters": self._sitters(),
            "clock": self._clock(),
            "waiting": self._waiting(),
        }

    def draw(self, viewer: Viewer) -> tuple[Json, list[Json]]:
        """A viewer's own parts, and the lines of their story so far."""
        plan, seat = self.plan, viewer.seat
        if seat is not None:
            view = self.game.view(seat)
        else:
            view = self.game.view(HOST) if viewer.host_token and plan.host_sees_all else self._public_view()
        sight = self._sights.get(view.seat) or self._sights.setdefault(view.seat, Sight())
        sight.follow(view)
        screen = {
            "period": [view.phase, view.number],
            "seats": sight.seats,
            "card": sight.card,
            "me": None if seat is None else self._me(seat),
            "decision": None if seat is None else self._decision(view),
            "host": self._host(viewer.host_token) if viewer.host_token else None,
            "ending": self._ending(seat),
        }
        return screen, sight.lines

    def _public_view(self) -> View:
        view = self._public
        for _, event in self.game.log[self._read :]:
            if event.public:
                view.learn(event)
                view.events += (event,)
        self._read = len(self.game.log)
        return view

    @property
    def _masked(self) -> bool:
        return self.plan.hidden and self.plan.stage != "over"

    def _table(self) -> Json:
        plan = self.plan
        extras = self.play.recorder.record.extras
        return {
            "stage": plan.stage,
            "paused": plan.paused,
            "hidden": plan.hidden,
            "beliefs": plan.beliefs,
            "host_sees_all": plan.host_sees_all,
            # A host can open a link that they reissue, so everyone is told of each.
            "replaced": [
                None if plan.hidden else line["seat"] for line in extras if line["type"] == "sitter"
            ],
        }

    def _sitters(self) -> list[Json] | None:
        if self._masked:
            return None
        return [self._sitter(chair) for chair in sorted(self.plan.chairs, key=lambda chair: chair.seat)]

    def _sitter(self, chair: Chair) -> Json:
        return {
            "agent": chair.agent,
            "kind": self.play.config.kind(chair.agent),
            "here": not chair.human or chair.seat in self.present,
            "away": chair.seat in self.play.away,
        }

    def _clock(self) -> Json | None:
        play, topic = self.play, self.game.topic
        if self.plan.stage != "playing" or topic is None:
            return None
        return {
            "batch": self.game.batch,
            "topic": topic.id,
            "secret": topic.secret,
            "limit": play.limit,
            "running": play.watch.running,
        }

    def _waiting(self) -> tuple[int, ...]:
        """Who answers first would tell who is awake, or who is a bot."""
        if self.plan.stage != "playing" or self.play.secret or (self._masked and len(self.play.called) > 1):
            return ()
        return self.game.waiting

    def _me(self, seat: int) -> Json:
        play = self.play
        return {
            "seat": seat,
            "away": seat in play.away,
            "answered": seat in play.answers or (seat in play.called and seat not in self.game.pending),
            "devices": self.present.count(seat),
            "belief_due": self.plan.beliefs and play.beliefs.due(seat),
        }

    def _decision(self, view: View) -> Json | None:
        if self.plan.stage != "playing" or view.seat in self.play.answers or view.seat in self.play.away:
            return None
        return describe_decision(view)

    def host_offers(self) -> list[Offer]:
        """The host's moves that need no turn. A host who may not see sides may not choose one."""
        rules, sees_all = self.game.rules, self.plan.host_sees_all
        known = self.game.known[HOST] if sees_all else self._public_view()
        offers = [offer for move in rules.host if not move.when and (offer := make_offer(known, move))]
        if sees_all:
            return offers
        blind = [
            offer._replace(
                choices=tuple(tuple(arg for arg in args if arg not in rules.side) for args in offer.choices)
            )
            for offer in offers
        ]
        return [offer for offer in blind if offer.can_finish(())]

    def _host(self, token: str) -> Json:
        plan, config = self.plan, self.play.config
        return {
            "chairs": [self._chair(index, chair, token) for index, chair in enumerate(plan.chairs)],
            "agents": list(config.menu),
            "pace": plan.pace.model_dump(),
            "moves": [describe_offer(offer, self.game.rules.public) for offer in self.host_offers()],
            "trouble": self.trouble,
        }

    def _chair(self, index: int, chair: Chair, host_token: str) -> Json:
        """Once a link has been used, not even the host gets it again."""
        own = index == self.plan.host_chair
        return self._sitter(chair) | {
            "label": chair.label,
            "own": own,
            "troubled": chair.seat in self.play.troubled and not self._masked,
            "token": chair.token(host_token) if chair.human and not chair.joined and not own else None,
        }

    def _ending(self, seat: int | None) -> Json | None:
        game, outcome = self.game, self.game.outcome
        if outcome is None or self.plan.stage not in ("guessing", "over"):
            return None
        return {
            "winners": outcome.winners,
            "seats": outcome.seats,
            "truncated": outcome.truncated,
            "roles": game.roles,
            "sides": game.sides,
            "guess": None if seat is None else self.guesses.get(seat),
            "scores": None if seat is None else self.scores.get(seat),
        }
