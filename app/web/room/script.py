"""A whole game's script, and the host's entries that lead through it."""

from typing import Literal

from ....evals.records import Header
from ....rules import HOST, IllegalMove, Offer
from ....rules.core.decisions import make_offer
from ..setup import Request
from . import day, dealing
from .hosting import Hosting
from .night import Night
from .setup import RoomSetup
from .steps import Answer, Step, Steps, written
from .telling import announce, is_nightfall


class Entry(Request):
    """Something that the host did: answered a step, made a move of the host's own, or ended the game."""

    kind: Literal["answer", "intervene", "close"] = "answer"
    step: str = ""
    answer: Answer = Answer()


class Script:
    """The same entries always lead to the same step, so undo and a restart both play them again."""

    def __init__(self, setup: RoomSetup, header: Header, entries: list[Entry]) -> None:
        self.host = Hosting(setup, header)
        self.closed = False
        self.last = ""
        """The latest entry in short."""
        self._steps = _whole_game(self.host)
        self.step: Step | None = next(self._steps)
        """None once the game is over or closed."""
        for entry in entries:
            self.take(entry)

    def host_offers(self) -> list[Offer]:
        """The host's moves that need no turn."""
        game = self.host.game
        moves = [move for move in game.rules.host if not move.when and self.host.dealt and not game.outcome]
        return [offer for move in moves if (offer := make_offer(game.known[HOST], move))]

    def take(self, entry: Entry) -> None:
        """A refused entry raises `IllegalMove` and changes nothing."""
        step, answer = self.step, entry.answer
        if step is None:
            raise IllegalMove("the game is over")
        if entry.step != step.key or (entry.kind != "answer" and (step.handed_over or not self.host.dealt)):
            raise IllegalMove("that does not belong to this step")
        if entry.kind == "close":
            self.step, self.closed, self.last = None, True, "End the game"
        elif entry.kind == "intervene":
            if not any(
                offer.verb == answer.verb and offer.allows(answer.args) for offer in self.host_offers()
            ):
                raise IllegalMove("the host cannot make that move now")
            self.host.submit(HOST, answer.move)
            self.last = written(answer.move).capitalize()
        else:
            step.check(answer)
            self.last = step.describe(answer)
            try:
                self.step = self._steps.send(answer)
            except StopIteration:
                self.step = None


def _whole_game(host: Hosting) -> Steps[None]:
    yield from dealing.begin(host)
    otherwise = ""
    while True:
        yield from announce(host, otherwise)
        otherwise = ""
        if host.said < len(host.game.log):
            # What is left may also be a move that the host made during the announcement.
            if is_nightfall(host.game.log[host.said][1]):
                yield from Night(host).run()
        elif host.game.outcome:
            return
        else:
            otherwise = yield from day.decide(host)
