"""One table: who is connected, and what each of them may do."""

import hmac
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import segno

from ...evals.records import Recorder, RecordError
from ...rules import Game, IllegalMove, MafiazooError, Move
from . import messages
from .config import HUMAN, Config
from .plan import Chair, Plan, digest
from .play import Play
from .scores import describe_scores
from .screens import Screens, Viewer
from .setup import Json, try_agent
from .timing import Alarm, Scheduler

GRACE = 20
"""Seconds without a connection after which the stand-in takes a seat."""
MAX_SPECTATORS, MAX_DEVICES = 100, 4
log = logging.getLogger("mafiazoo.web")


class Refused(MafiazooError):
    """A connection that the table will not take, now or later."""


@dataclass(eq=False)
class Visitor:
    viewer: Viewer
    send: Callable[[Json | None], None]
    """None ends the connection."""
    shown: Json = field(default_factory=Json)
    lines: int = 0


class Table:
    def __init__(
        self, game: Game, recorder: Recorder, plan: Plan, path: Path, config: Config, scheduler: Scheduler
    ) -> None:
        self.game, self.recorder, self.plan, self.path = game, recorder, plan, path
        self.config, self.scheduler = config, scheduler
        self.play = Play(game, recorder, plan, config, scheduler, self.update)
        self.screens = Screens(self.play)
        self.visitors: list[Visitor] = []
        self._alarms: dict[int | str, Alarm] = {}
        self._saved = plan.model_dump()
        self._scoring = False

    # Coming and going

    def join(self, token: str, send: Callable[[Json | None], None]) -> Visitor:
        viewer = self._recognise(token)
        alike = sum(visitor.viewer == viewer for visitor in self.visitors)
        if alike >= (MAX_DEVICES if token else MAX_SPECTATORS):
            raise Refused("This link is open in too many places. Close one of them, and reload.")
        visitor = Visitor(viewer, send)
        self.visitors.append(visitor)
        if viewer.seat is not None:
            self._chair_at(viewer.seat).joined = True
            self.play.set_away(viewer.seat, False)
        self.update()
        return visitor

    def leave(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self.update()

    def _recognise(self, token: str) -> Viewer:
        if not token:
            return Viewer()
        plan, given = self.plan, digest(token)
        if hmac.compare_digest(given, plan.host_digest):
            return Viewer(None if plan.host_chair is None else plan.chairs[plan.host_chair].seat, token)
        for chair in plan.chairs:
            if hmac.compare_digest(given, chair.token_digest):
                return Viewer(chair.seat)
        raise Refused("This link does not open a seat at this table. Ask the host for a new one.")

    def _chair_at(self, seat: int) -> Chair:
        return next(chair for chair in self.plan.chairs if chair.seat == seat)

    # Messages

    def receive(self, visitor: Visitor, message: messages.FromSeat | messages.FromHost) -> None:
        """A refused message raises a `MafiazooError` and changes nothing."""
        seat, host_token = visitor.viewer
        if isinstance(message, messages.FromSeat):
            if seat is None or visitor not in self.visitors or seat in self.play.bots:
                raise IllegalMove("you have no seat at this table")
            self._hear_seat(seat, message)
        elif not host_token:
            raise IllegalMove("only the host can do that")
        elif isinstance(message, messages.DrawCode):
            image = segno.make(message.link, error="m").svg_data_uri(light="#fff", omitsize=True)
            visitor.send({"type": "code", "link": message.link, "image": image})
        elif self.plan.stage not in ("waiting", "playing"):
            raise IllegalMove("the game is over")
        else:
            self._hear_host(host_token, message)
        self.update()

    def _hear_seat(self, seat: int, message: messages.FromSeat) -> None:
        stage = self.plan.stage
        match message:
            case messages.MakeMove() if stage == "playing":
                self.play.take_move(seat, message.turn, message.move)
            case messages.Believe() if stage == "playing" and self.plan.beliefs:
                self.play.beliefs.take(seat, message.chances)
            case messages.StepAway() if stage == "playing":
                self.play.set_away(seat, message.away)
            case messages.Guess() if stage == "guessing" and seat not in self.screens.guesses:
                bots = sorted(message.bots & set(self.game.rules.seats) - {seat})
                self.recorder.add({"type": "guess", "seat": seat, "bots": bots})
            case _:
                raise IllegalMove("that cannot be done now")

    def _hear_host(self, host_token: str, message: messages.FromHost) -> None:
        plan = self.plan
        match message:
            case messages.Steer(type="start"):
                plan.stage = "playing"
            case messages.Steer(type="close"):
                plan.stage = "closed"
            case messages.Steer():
                plan.paused = message.type == "pause"
            case messages.SetPace():
                plan.pace = message.pace
            case messages.Replace():
                self._replace(message.chair, message.agent, host_token)
            case messages.Intervene():
                offers = self.screens.host_offers()
                if not any(offer.verb == message.verb and offer.allows(message.args) for offer in offers):
                    raise IllegalMove("the host cannot make that move now")
                self.play.intervene(Move(message.verb, message.args))
            case _:
                pass

    def _replace(self, index: int, agent: str, host_token: str) -> None:
        plan = self.plan
        if index not in range(len(plan.chairs)) or index == plan.host_chair:
            raise IllegalMove("that seat cannot be replaced")
        if agent != HUMAN:
            try_agent(agent, self.game.rules, self.config)
        chair = plan.chairs[index]
        self.play.seat_agent(chair.seat, agent)
        chair.seat_agent(agent, host_token)
        moves = len(self.game.history)
        self.recorder.add({"type": "sitter", "seat": chair.seat, "agent": agent, "at_move": moves})
        for visitor in [visitor for visitor in self.visitors if visitor.viewer.seat == chair.seat]:
            self.visitors.remove(visitor)
            visitor.send({"type": "refused", "reason": "The host has given this seat to somebody else."})
            visitor.send(None)

    # Keeping up

    def update(self) -> None:
        """Play on as far as is due, and tell each visitor whatever has changed for them."""
        plan = self.plan
        present = [visitor.viewer.seat for visitor in self.visitors if visitor.viewer.seat is not None]
        people = [chair.seat for chair in plan.chairs if chair.human]
        # With nobody looking, a table of people waits for them instead of playing itself out.
        attended = bool(self.visitors or not people)
        try:
            self.play.watch.run(plan.stage == "playing" and not plan.paused and attended)
            self.play.advance()
            self._end(present)
            if (current := plan.model_dump()) != self._saved:
                plan.save(self.path)
                self._saved = current
            if not plan.paused:
                self.screens.trouble = ""
        except (OSError, RecordError) as error:
            log.error("A table is paused, since its files cannot be written: %s", error)
            self._halt("The server cannot write this table's record. Resume once it can.")
        except Exception:  # in a plug-in's rules, say; its message could hold a secret
            log.exception("A table is paused by an error.")
            self._halt("An error has paused this table. The server's log has it.")
        for seat in people:
            missing = self.play.watch.running and seat not in present and seat not in self.play.away
            self._set_alarm(seat, missing, GRACE, partial(self._miss, seat))
        self.screens.present = present
        common = self.screens.draw_common()
        for visitor in self.visitors:
            self._show(visitor, common)

    def _halt(self, trouble: str) -> None:
        self.screens.trouble, self.plan.paused = trouble, True
        self.play.watch.run(False)

    def _miss(self, seat: int) -> None:
        if seat not in self.play.bots:
            self.play.set_away(seat, True)

    def _end(self, present: list[int]) -> None:
        plan = self.plan
        if plan.stage == "playing" and self.game.outcome:
            plan.stage = "guessing" if plan.hidden else "over"
            self.play.watch.run(False)
        if plan.stage == "guessing" and self.screens.guesses.keys() >= set(present) and self.visitors:
            plan.stage = "over"
        self._set_alarm("guess", plan.stage == "guessing", 2 * plan.pace.turn, self._reveal)
        if plan.stage == "over" and self.visitors and not self._scoring:
            self._scoring = True
            self.scheduler.work(partial(describe_scores, self.recorder.record), self._keep_scores)

    def _reveal(self) -> None:
        self.plan.stage = "over"

    def _keep_scores(self, scores: dict[int, list[Json]]) -> None:
        self.screens.scores = scores
        self.update()

    def _set_alarm(self, key: int | str, wanted: bool, seconds: float, call: Callable[[], None]) -> None:
        def ring() -> None:
            del self._alarms[key]
            call()
            self.update()

        if wanted and key not in self._alarms:
            self._alarms[key] = self.scheduler.later(seconds, ring)
        elif not wanted and key in self._alarms:
            self._alarms.pop(key).cancel()

    def _show(self, visitor: Visitor, common: Json) -> None:
        own, lines = self.screens.draw(visitor.viewer)
        screen = common | own
        news = {key: part for key, part in screen.items() if visitor.shown.get(key, ...) != part}
        if lines[visitor.lines :]:
            news["lines"] = lines[visitor.lines :]
        if not news:
            return
        if "clock" in news:
            news["left"] = self.screens.time_left()
        visitor.send({"type": "update" if visitor.shown else "state", **news})
        visitor.shown, visitor.lines = screen, len(lines)
