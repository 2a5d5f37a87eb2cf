"""Asking an agent, whose code may be anybody's. Nonsense is a fault; an exception stops the game."""

import math
import reprlib
import traceback
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any, cast

from ...agents import Agent, Belief, Reply, Unavailable
from ...agents.watchdog import watched
from ...rules import Act, MafiazooError, Move, MoveError, View
from ...rules.text.legality import read_legal_move
from ..records.redaction import redact


class AgentError(MafiazooError):
    """An agent's own code has failed."""


class Paused(Exception):
    """Raised through an agent to leave its game as recorded, to go on later."""


def ask_move(agent: Agent, view: View) -> Reply:
    """A legal move: the agent's own, or else a fallback with its fault."""
    assert view.decision
    if forced := view.decision.forced:
        return Reply(forced)
    answer = _call(agent, agent.act, view)
    move, fault = answer if isinstance(answer, Reply) else (answer, "")
    if not (isinstance(move, str) or _is_move(move)):
        return agent.fall_back(view, f"a move is a Move or text such as 'vote 3', not {_describe(move)}")
    try:
        return Reply(read_legal_move(view, move), _as_text(fault))
    except MoveError as error:
        return agent.fall_back(view, _as_text(error))


def ask_belief(agent: Agent, view: View) -> Belief | None:
    """A chance for each other seat in play, or a fault, or None from an agent without beliefs."""
    answer = _call(agent, agent.believe, view)
    if answer is None:
        return None
    given, fault = answer if isinstance(answer, Belief) else (answer, "")
    if fault:
        return Belief({}, _as_text(fault))
    if not isinstance(given, Mapping):
        return Belief({}, f"a belief maps each other seat in play to a chance; this is {_describe(given)}")
    chances: dict[int, float] = {}
    for seat in view.others:
        chance = cast(Mapping[Any, Any], given).get(seat)
        if not isinstance(chance, (float, Real)) or not _is_chance(chance):
            return Belief({}, f"the chance for seat {seat} is {_describe(chance)}, not a number from 0 to 1")
        chances[seat] = min(1.0, max(0.0, float(chance)))
    return Belief(chances)


def agent_error(who: str, error: BaseException) -> AgentError:
    """Names the exception and the line that raised it, in place of a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return AgentError(redact(f"{who} raised {type(error).__name__}: {str(error)[:500]}{place}"))


def _call(agent: Agent, method: Callable[[View], Any], view: View) -> Any:
    try:
        return watched(method, view, agent.slow) if getattr(agent, "watched", True) else method(view)
    except (Exception, SystemExit) as error:
        if isinstance(error, (Unavailable, Paused, MafiazooError)) and not isinstance(error, MoveError):
            raise
        name = type(getattr(agent, "player", agent)).__name__
        who = f"the agent {name} in seat {view.seat}, on {view.rules.period_name(view.period)},"
        raise agent_error(who, error) from error


def _is_chance(number: Any) -> bool:
    # Sums of weights can stray past either end by a rounding error.
    return -1e-6 <= number <= 1 + 1e-6 and math.isfinite(number)


def _is_move(move: Any) -> bool:
    if not isinstance(move, Move):
        return False
    _, _, acts, text = cast(tuple[Any, ...], move)
    if not isinstance(text, str) or type(acts) is not tuple:
        return False
    return _is_worded(move) and all(type(act) is Act and _is_worded(act) for act in move.acts)


def _is_worded(part: Any) -> bool:
    args = part.args
    return (
        isinstance(part.verb, str)
        and type(args) is tuple
        and all(isinstance(arg, (int, str, Integral)) for arg in cast(tuple[Any, ...], args))
    )


def _describe(value: Any) -> str:
    """Never an object's address, which would make two runs' records differ."""
    plain = value is None or isinstance(value, (str, int, float))
    return reprlib.repr(value) if plain else f"this {type(value).__name__}"


def _as_text(fault: object) -> str:
    return str(fault).encode("utf-8", "backslashreplace").decode("utf-8") if fault else ""
