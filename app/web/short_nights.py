"""A secret call that ends once everyone has confirmed. Its length must not tell who had a move."""

from itertools import takewhile
from math import inf

from ...rules import HOST, Game
from ...rules.core.events import JAILED
from .agent_seats import AgentSeats

SHORTEST_CALL = 3
"""Seconds that a secret call lasts at least, so that the time which bots take does not show."""
THINKING_ROOM = 3
"""Beside a model it lasts at least this many times the model's slowest open answer, for the same reason."""


def takes_part(game: Game, seat: int) -> bool:
    """Whether the open call waits for a person.

    It waits for the living, for prisoners where the rules call them, and for those who have only just left
    play, who may have a last shot.
    """
    known = game.known[HOST]
    if seat in known.living or (known.status[seat] == JAILED and seat in game.pending):
        return True
    recent = takewhile(lambda entry: entry[1].period == known.period, reversed(game.log))
    return any(event.kind == "status" and event.public and seat in event.targets for _, event in recent)


def shortest_call(agents: AgentSeats) -> float:
    """No agent is waited for beyond this, with a move or without one."""
    slowest = (agents.health.slowest.get(name, inf) for name in agents.slow)
    return max([SHORTEST_CALL, *(THINKING_ROOM * seconds for seconds in slowest)])
