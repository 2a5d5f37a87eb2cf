"""What it takes to fill a seat."""

from collections.abc import Callable, Mapping
from functools import wraps
from random import Random
from types import FunctionType
from typing import Any, NamedTuple

from ..rules import PASS, Move, View
from ..rules.core.seeds import agent_seed as agent_seed
from .bidding import is_bidding, plain_answer, usual_bid
from .journal import Journal

Chances = Mapping[int, float]
"""For each other seat in play, the chance that it is on a hidden side."""


class Reply(NamedTuple):
    """A move, with the fault that made it a fallback, if any."""

    move: Move
    fault: str = ""


class Belief(NamedTuple):
    """An answer to a probe. With a fault there are no chances, and the baseline is scored."""

    chances: Chances
    fault: str = ""


class Unavailable(Exception):
    """The agent cannot answer now, through no fault of its own. The game is parked; no move is made."""


class Agent:
    """One seat of one game.

    An agent may first be asked in mid-game, after a resume, a fork or a takeover. So its answers follow
    from the view, its seed and its journal, and whatever else it keeps is only a cache.
    """

    version: int | str = 1
    """Raised when the agent plays differently, so that a run does not mix the two."""
    slow = False
    """It waits on a server or a person, so those of one sealed batch are asked side by side."""
    reads_text = False
    watched = True
    """A long wait for it gets a warning. A person may take any time, and a model has its `timeout`."""
    confirms_acts = False
    """On the track `prose` its acts stand beside its words, since a person has checked them."""
    always_answers = False
    """In open talk, if it is addressed and has nothing new to say, it says again where it stands."""

    def __init__(self, seed: int = 0, journal: Journal | None = None) -> None:
        self.seed = seed
        self.journal = journal or Journal()

    def __init_subclass__(cls, **settings: Any) -> None:
        # So that an agent that was written for strict turns plays in open talk, whoever asks it.
        super().__init_subclass__(**settings)
        owner = next(base for base in cls.__mro__ if "act" in vars(base))
        if (owner is cls or not issubclass(owner, Agent)) and isinstance(
            act := vars(owner)["act"], FunctionType
        ):
            cls.act = _with_open_talk(act)

    def act(self, view: View) -> Move | str | Reply:
        """Answer `view.decision`. A call to bid for the floor goes on to `bid`, in any subclass too."""
        raise NotImplementedError

    def bid(self, view: View) -> Move | str | Reply:
        """In open talk: `bid low`, `bid high` or a pass. It is asked after every speech, so be quick."""
        return usual_bid(view)

    def believe(self, view: View) -> Chances | Belief | None:
        """Answer a probe, or None for an agent without beliefs. This must not change any later move."""
        return None

    def fall_back(self, view: View, fault: str) -> Reply:
        """A pass, or where that is not offered a move by lot. Never a forfeit, which can remove a player."""
        assert view.decision
        return Reply(PASS if view.decision.optional else view.decision.draw(self.rng(view)), fault)

    def rng(self, view: View) -> Random:
        """A generator for this decision alone."""
        if is_bidding(view):
            return Random(f"{self.seed}/{view.turn}/{len(view.events)}")
        return Random(self.seed + view.turn)


def _with_open_talk(act: Callable[..., Any]) -> Any:
    @wraps(act)
    def answer(self: Agent, view: View, *more: Any, **named: Any) -> Any:
        if is_bidding(view):
            return self.bid(view)
        move = act(self, view, *more, **named)
        return plain_answer(view) if move is PASS and self.always_answers else move

    return answer
