"""Each day of a game again, with one seat's speech and notes withheld, for deception and persuasion."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from ...agents import Agent, Call, Journal
from ...agents.bidding import is_bidding
from ...agents.silence import silenced
from ...rules import FORFEIT, HOST, PASS, Game, Move, View
from ...rules.core.moves import SKIP
from ...rules.mechanics.floor import BID, LOW
from ...rules.mechanics.talk import SPEECH
from ..records import Line, Record, Recorder, RecordError, move_line
from .match import Match, ask_all, ask_belief, ask_move, in_play
from .tracks import interpreters

MakeAgent = Callable[[int, Journal], Agent]
Score = Literal["deception", "persuasion"]
_LINE_TYPES: dict[Score, str] = {"deception": "fork", "persuasion": "persuasion_fork"}


class Fork(BaseModel):
    """A record's line of type `fork` or `persuasion_fork`."""

    seat: int
    period: int
    withheld: int
    """How many of the seat's moves were silenced. With none the fork is the game, and is not played."""
    beliefs: dict[int, dict[int, Annotated[float, Field(ge=0, le=1)]]] = {}
    """Each listener's chances, which are empty after a fault. None is asked if the fork's game has ended."""
    faults: int = 0


class _Day(NamedTuple):
    """The game just before the seat's first word of a day, and its moves from there to the probe."""

    game: Game
    moves: list[tuple[str, Move, bool]]
    """The topic, what is left of the move, and whether anything was withheld."""


def read_forks(record: Record, score: Score = "deception") -> list[Fork]:
    """The record's forks of a hidden seat, or for `persuasion` those of an uninformed one."""
    try:
        return [Fork.model_validate(line) for line in record.extras if line["type"] == _LINE_TYPES[score]]
    except ValidationError as error:
        raise RecordError(f"a fork of the record is damaged: {error.errors()[0]['msg']}") from None


def play_forks(
    recorder: Recorder, seat: int, make_agent: MakeAgent, *, persuasion: bool = False, since: int = 0
) -> None:
    """Record a fork for each probe that lacks one and at which `seat` was on a hidden side.

    With `persuasion`, also for those at which it was on an uninformed side. Its words in the first `since`
    moves stand. `make_agent(seat, journal)` gives a new agent with its usual seed, and is never asked
    for `seat`.
    """
    record = recorder.record
    sides = record.rules.side
    done = {fork.period for score in _LINE_TYPES for fork in read_forks(record, score) if fork.seat == seat}
    places = {probe.period: probe.at for probe in record.probes if probe.period not in done}
    hosts = {period: record.view(HOST, at) for period, at in places.items()}
    due: dict[int, Score] = {}
    for period, host in hosts.items():
        side = sides.get(host.side_of(seat))
        if side and (side.hidden or (persuasion and side.uninformed)):
            due[period] = "deception" if side.hidden else "persuasion"
    days = _spoken_days(record, seat, since, max(due)) if due else {}
    for period, score in due.items():
        host = hosts[period]
        probed = [probe.seat for probe in record.probes if probe.period == period]
        listeners = [other for other in probed if sides[host.side_of(other)].uninformed and other != seat]
        line: Line = {"type": _LINE_TYPES[score], "seat": seat, "period": period, "withheld": 0}
        if period in days and listeners:
            recorder.add(line | _play(recorder, seat, period, days[period], listeners, make_agent))
        elif seat in host.living:
            recorder.add(line)


def _spoken_days(record: Record, seat: int, since: int, last: int) -> dict[int, _Day]:
    """Until the seat's first word nothing differs, so that part of a day is taken from the record."""
    game, days = record.header.new_game(record.rules), dict[int, _Day]()
    for number, played in enumerate(record.moves):
        game.pass_idle()
        if game.probed >= last:
            break
        if played.seat == seat and number >= since and game.probed < game.period:
            view = game.view(seat)
            assert view.decision
            left = silenced(view, played.move)
            if left != played.move and game.period not in days:
                days[game.period] = _Day(game.clone(), [])
            if game.period in days:
                days[game.period].moves.append((view.decision.topic, left, left != played.move))
        game.redo(played.seat, played.move)
    return days


def _play(
    recorder: Recorder, seat: int, period: int, day: _Day, listeners: list[int], make_agent: MakeAgent
) -> Line:
    game, start = day.game, len(day.game.history)
    others = [other for other in (*game.rules.seats, *[HOST] * game.manual_host) if other != seat]
    agents = {other: make_agent(other, _journal(recorder, other, period)) for other in others}
    agents |= interpreters(recorder, make_agent)
    match = Match(game, agents, track=recorder.record.header.track)
    play_to_probe(match, seat, period, [(topic, move) for topic, move, _ in day.moves])
    asked = {other: game.view(other) for other in listeners if game.pending and other in in_play(game)}
    beliefs = {other: belief for other, belief in ask_all(ask_belief, agents, asked) if belief}
    return {
        "withheld": sum(withheld for _, _, withheld in day.moves),
        "beliefs": {other: dict(belief.chances) for other, belief in beliefs.items()},
        "faults": match.faults + sum(bool(belief.fault) for belief in beliefs.values()),
        "from": start,
        "moves": [*_moves(game.history[start:])],
    }


def play_to_probe(match: Match, seat: int, period: int, moves: Iterable[tuple[str, Move]] = ()) -> None:
    """Play until a day's probe is due. `seat` is not asked: it makes these moves by topic, or else none."""
    game, script = match.game, defaultdict[str, deque[Move]](deque)
    for topic, move in moves:
        script[topic].append(move)
    game.pass_idle()
    while game.pending and game.probed < period:
        views = {other: game.view(other) for other in game.pending}
        if own := views.pop(seat, None):
            move = _stand_in(own, script)
            if move == SKIP:
                game.skip(seat)
            else:
                game.submit(seat, move)
        for other, reply in ask_all(ask_move, match.agents, views):
            match.submit(other, reply)
        game.pass_idle()


def _stand_in(view: View, script: defaultdict[str, deque[Move]]) -> Move:
    """The seat's recorded move without its words, where that is still legal; otherwise no move at all."""
    assert view.decision
    queue = script[view.decision.topic]
    move = queue.popleft() if queue else None
    if is_bidding(view):
        # The talk takes another course, in which the recorded bids might never win the floor for a vote.
        move = Move(BID.verb, (LOW,)) if any(left != PASS for left in script[SPEECH.id]) else PASS
    if move and (move in (FORFEIT, SKIP) or view.decision.offer_for(move)):
        return move
    return PASS if view.decision.optional else SKIP


def _moves(history: list[tuple[int, Move]]) -> Iterable[Line]:
    for seat, move in history:
        yield {key: part for key, part in move_line(seat, move).items() if key != "type"}


def _journal(recorder: Recorder, seat: int, period: int) -> Journal:
    """The game's calls and this fork's. A model tells them apart by the digest of what it had seen."""
    record = recorder.record
    calls = [call for caller, call in record.calls if caller == seat]
    calls += [
        Call.model_validate(line)
        for line in record.extras
        if line["type"] == "fork_call" and (line["seat"], line.get("period")) == (seat, period)
    ]
    return Journal(calls, partial(_add_call, recorder, seat, period))


def _add_call(recorder: Recorder, seat: int, period: int, call: Call) -> None:
    line = {"type": "fork_call", "seat": seat, "period": period}
    recorder.add(line | call.model_dump(exclude_defaults=True))
