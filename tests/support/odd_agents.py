"""Users' agents that misbehave, seated as `python:support.odd_agents:NAME`."""

import os
import sys
from pathlib import Path
from typing import ClassVar

from mafiazoo.agents import Agent, Unavailable
from mafiazoo.rules import Act, Move


def spec(name):
    return f"python:support.odd_agents:{name}"


class First:
    """No subclass of Agent, as a newcomer would write it."""

    def act(self, view):
        return view.legal_moves[0]


class Slow(First, Agent):
    slow = True


class Talker(First):
    """Says its line whenever it may speak."""

    line = "I am the Mutant."

    def act(self, view):
        speaks = any(offer.verb == "say" for offer in view.decision.offers)
        return Move("say", text=self.line) if speaks else super().act(view)


class Tuned(First):
    made: ClassVar = []

    def __init__(self, **settings):
        self.made.append(settings)


class Raises:
    def act(self, view):
        return {}["tactic"]


class RaisesLater(First):
    """Fails as the Mafia member only, and only while the variable ODD_AGENT_BROKEN is set."""

    def act(self, view):
        if view.side == "mafia" and os.environ.get("ODD_AGENT_BROKEN"):
            raise RuntimeError("no plan for this side")
        return super().act(view)


class Exits:
    def act(self, view):
        sys.exit(0)


class Crashes:
    def act(self, view):
        os._exit(1)


class Unbuildable(First):
    def __init__(self):
        raise FileNotFoundError("weights.bin")


class Nonsense:
    def act(self, view):
        print("thinking")
        return object()

    def believe(self, view):
        return dict.fromkeys(view.others, 7)


class Away(Agent):
    def act(self, view):
        raise Unavailable("the line is dead")


class Counted(Agent):
    """A slow agent without a journal. It adds a line to the file `tally` at each move."""

    slow = True

    def __init__(self, tally, limit=10**9):
        super().__init__()
        self.tally, self.limit = Path(tally), int(os.environ.get("ODD_AGENT_LIMIT", limit))

    def act(self, view):
        if self.tally.exists() and len(self.tally.read_bytes()) >= self.limit:
            raise Unavailable("enough for today")
        with self.tally.open("ab") as file:
            file.write(b"\n")
        return view.legal_moves[0]


class AfterBo(Agent):
    """Means to vote against Bo, or as Bo against Cy, and kills somebody else."""

    def act(self, view):
        if talk := [offer.verb for offer in view.decision.offers if offer.verb in ("say", "confer")]:
            return Move(talk[0], acts=(Act("intend", (next(seat for seat in view.others if seat),)),))
        return max(view.legal_moves, key=lambda move: move.args)
