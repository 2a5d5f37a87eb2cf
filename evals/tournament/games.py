"""One game of a plan, taken from wherever its record stops. This is all that a worker runs."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...agents import Agent, Journal, Unavailable
from ...rules import HOST, Game, MafiazooError
from ..play.asking import Paused
from ..play.forks import play_forks
from ..play.match import Match
from ..play.players import Player, seat_agents
from ..records import Recorder, RecordError, Spend
from ..records.redaction import redact
from .plan import Job, Plan

Make = Callable[[Player, int, int, Journal], Agent]


class Stretch(NamedTuple):
    """What a worker sends back: lines to append to a record, and why there are no more."""

    data: bytes
    spent: Spend
    finished: bool = False
    faults: int = 0
    parked: str = ""
    error: str = ""


class Sitting(NamedTuple):
    recorder: Recorder
    players: list[Player]
    game: Game


def open_game(plan: Plan, job: Job, data: bytes) -> Sitting:
    header, players, game = plan.set_table(job)
    if not data:
        return Sitting(Recorder(header, eager=False), players, game)
    recorder = Recorder.from_bytes(data, job.file, eager=False)
    found = recorder.record.header
    if (found.ruleset, found.seed, found.meta) != (header.ruleset, header.seed, header.meta):
        raise RecordError(f"{job.file} is the record of another game; move it out of the run's folder")
    return Sitting(recorder, players, recorder.resume())


def play_out(plan: Plan, sitting: Sitting, make: Make = Player.make) -> None:
    """Play the rest of the game and its forks, and seal the record."""
    recorder, players, game = sitting
    header = recorder.record.header
    if not recorder.record.outcome:
        agents = seat_agents(recorder, players, plan.host, make)
        Match(game, agents, recorder, track=plan.track, probes=plan.probes).play()
    if plan.forks:

        def make_panelist(seat: int, journal: Journal) -> Agent:
            player = plan.host if seat == HOST and plan.host else plan.panelist(seat)
            return make(player, header.seed, seat, journal)

        play_forks(recorder, header.meta["seat"], make_panelist)
    recorder.seal()


def advance(plan: Plan, job: Job, data: bytes) -> Stretch:
    """Play to the end, or until something has been bought: that must reach the disk before play goes on."""
    spends: list[Spend] = []

    def pause(spent: Spend) -> None:
        spends.append(spent)
        raise Paused

    try:
        sitting = open_game(plan, job, data)
    except MafiazooError as error:
        return Stretch(b"", Spend(), error=str(error))
    recorder = sitting.recorder
    recorder.on_spend = pause if plan.slow(job.lineup) else spends.append
    parked = failure = ""
    try:
        play_out(plan, sitting)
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
    return Stretch(data, spent, record.sealed, record.faults if record.sealed else 0, parked, failure)


def advance_all(plan: Plan, jobs: Sequence[tuple[Job, bytes]]) -> tuple[list[Stretch], float]:
    """Several games, up to the first that fails, and the seconds that they took."""
    started, stretches = time.perf_counter(), list[Stretch]()
    for job, data in jobs:
        stretches.append(advance(plan, job, data))
        if stretches[-1].error:
            break
    return stretches, time.perf_counter() - started
