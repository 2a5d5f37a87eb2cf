"""One game of a plan, taken from wherever its record stops. This is all that a worker runs."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...agents import Agent, Journal, Unavailable
from ...agents.interpreter import READER, VOICE
from ...rules import HOST, Game, MafiazooError
from ..play.asking import Paused
from ..play.forks import play_forks
from ..play.match import Match
from ..play.players import Player, seat_agents
from ..play.probing import is_scored
from ..play.tracks import interpreters
from ..positions import play_position
from ..records import Recorder, RecordError, Spend
from ..records.lines import decode
from ..records.redaction import redact
from .plan import Job, Plan

Make = Callable[[Player, int, int, Journal], Agent]


class Advance(NamedTuple):
    """What a worker sends back: lines to append to a record, and why there are no more."""

    data: bytes
    spent: Spend
    finished: bool = False
    faults: int = 0
    parked: str = ""
    error: str = ""


class OpenGame(NamedTuple):
    recorder: Recorder
    players: list[Player]
    game: Game | None
    """None for a position."""


def open_game(plan: Plan, job: Job, data: bytes) -> OpenGame:
    if plan.pack:
        (recorder, players), game = plan.set_position(job), None
    else:
        header, players, game = plan.set_table(job)
        recorder = Recorder(header, eager=False)
    if not data:
        return OpenGame(recorder, players, game)
    stored = Recorder.from_bytes(data, job.file, eager=False)
    found, header = stored.record.header, recorder.record.header
    if (found.ruleset, found.seed, found.meta) != (header.ruleset, header.seed, header.meta):
        raise RecordError(f"{job.file} is the record of another game; move it out of the run's folder")
    if plan.pack:
        # A write that was cut short can leave only a part of what precedes the position.
        stored.add(*map(decode, recorder.drain().splitlines()[data.count(b"\n") :]))
    return OpenGame(stored, players, game and stored.resume())


def play_out(plan: Plan, opened: OpenGame, make: Make = Player.make) -> None:
    """Play the rest of the game or position, and its forks, and seal the record."""
    recorder, players, game = opened
    header = recorder.record.header
    _note_code(plan, recorder, players)

    def make_agent(seat: int, journal: Journal) -> Agent:
        aside = {HOST: plan.host, READER: plan.reader, VOICE: plan.voice}
        return make(aside.get(seat) or players[seat], header.seed, seat, journal)

    if game is None:
        play_position(recorder, make_agent)
    elif not recorder.record.outcome:
        agents = seat_agents(recorder, players, plan.host, make) | interpreters(recorder, make_agent)
        worth = None if plan.unscored_probes else partial(is_scored, recorder.record)
        Match(game, agents, recorder, track=plan.track, probes=plan.probes, worth_probing=worth).play()
    if game and plan.forks:
        play_forks(recorder, header.meta["seat"], make_agent, persuasion=plan.persuasion)
    recorder.seal()


def _note_code(plan: Plan, recorder: Recorder, players: list[Player]) -> None:
    for name in dict.fromkeys(player.name for player in (*players, *([plan.host] if plan.host else []))):
        line = {"type": "code", "agent": name, "digest": plan.code.get(name)}
        if line["digest"] and line not in recorder.record.extras:
            recorder.add(line)


def advance(plan: Plan, job: Job, data: bytes) -> Advance:
    """Play to the end, or until something has been bought: that must reach the disk before play goes on."""
    spends: list[Spend] = []

    def pause(spent: Spend) -> None:
        spends.append(spent)
        raise Paused

    try:
        opened = open_game(plan, job, data)
    except MafiazooError as error:
        return Advance(b"", Spend(), error=str(error))
    recorder = opened.recorder
    recorder.on_spend = pause if plan.slow(job.lineup) else spends.append
    parked = failure = ""
    try:
        play_out(plan, opened)
    except Paused:
        pass
    except Unavailable as error:
        parked = redact(str(error)) or "no answer"
    except MafiazooError as error:
        failure = f"{error} (deal {job.deal})"
    record, spent = recorder.record, Spend()
    for spend in spends:
        spent = spent.plus(spend)
    # A game that has neither ended nor cost anything leaves no file, and so does not bind the settings.
    data = recorder.drain() if record.sealed or spends or plan.moves_cost(job.lineup) else b""
    return Advance(data, spent, record.sealed, record.faults if record.sealed else 0, parked, failure)


def advance_all(plan: Plan, jobs: Sequence[tuple[Job, bytes]]) -> tuple[list[Advance], float]:
    """Several games, up to the first that fails, and the seconds that they took."""
    started, advances = time.perf_counter(), list[Advance]()
    for job, data in jobs:
        advances.append(advance(plan, job, data))
        if advances[-1].error:
            break
    return advances, time.perf_counter() - started
