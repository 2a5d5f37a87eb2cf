"""Games with agents that wait, such as models: one on each of many threads."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ...agents import Agent, Journal, Unavailable
from ...agents.interpreter import Interpreter
from ...rules import View
from ..play.asking import Paused
from ..play.players import Player
from ..records import Spend
from ..records.redaction import redact
from .folder import RunFolder
from .games import open_game, play_out
from .meter import Meter
from .plan import Job, Lineup, Plan


def pending(
    plan: Plan, folder: RunFolder, meter: Meter, lineups: Sequence[Lineup], shard: slice = slice(None)
) -> Iterator[Job]:
    """The games that are still to be played and still can be. A cap stops no game of bots."""
    for job in plan.jobs(lineups, shard):
        if meter.stopped and (meter.error or plan.slow(job.lineup)):
            return
        if not meter.given_up(job.lineup) and not folder.totals(job.file):
            yield job


def play_each(play: Callable[[Job], None], jobs: Iterator[Job], threads: int, meter: Meter) -> None:
    taking = threading.Lock()

    def take() -> Job | None:
        with taking:
            return next(jobs, None)

    def work() -> None:
        for job in iter(take, None):
            with suppress(Paused):
                play(job)

    run_together([work] * threads, meter)


def run_together(tasks: Sequence[Callable[[], None]], meter: Meter) -> None:
    """A task that fails stops the meter, and so the others."""
    ended = [threading.Event() for _ in tasks]

    def run(task: Callable[[], None], end: threading.Event) -> None:
        try:
            task()
        except BaseException as error:
            meter.stop("an error", error)
        finally:
            end.set()

    def wait() -> None:
        for end in ended:
            # In short waits, since Windows does not interrupt a long one.
            while not end.wait(0.5):
                pass

    for task, end in zip(tasks, ended, strict=True):
        threading.Thread(target=run, args=(task, end), daemon=True).start()
    try:
        wait()
    except KeyboardInterrupt:
        # The replies in flight are paid for. A second Ctrl-C gives them up.
        meter.stop("interrupted")
        wait()
        raise


def play_here(plan: Plan, folder: RunFolder, meter: Meter, job: Job) -> None:
    """Each paid reply goes straight to the game's file."""

    def make(player: Player, seed: int, seat: int, journal: Journal) -> Agent:
        journal.gate = meter.gate
        agent = player.make(seed, seat, journal)
        return _Metered(agent, meter) if agent.slow and not isinstance(agent, Interpreter) else agent

    opened = open_game(plan, job, folder.load(job))
    recorder = opened.recorder
    recorder.path, recorder.on_spend = folder.games / job.file, partial(meter.add, job.lineup)
    recorder.eager = plan.moves_cost(job.lineup)
    try:
        play_out(plan, opened, make)
    except Unavailable as error:
        meter.park(job.lineup, redact(str(error)) or "no answer")
    else:
        recorder.flush()
        meter.add(job.lineup, Spend(), True, recorder.record.faults)


class _Metered(Agent):
    slow = True

    def __init__(self, player: Agent, meter: Meter) -> None:
        super().__init__(player.seed, player.journal)
        self.player, self.meter = player, meter
        self.reads_text, self.watched = player.reads_text, player.watched

    def act(self, view: View) -> Any:
        with self.meter.admit():
            return self.player.act(view)

    def bid(self, view: View) -> Any:
        return self.player.bid(view)

    def believe(self, view: View) -> Any:
        with self.meter.admit():
            return self.player.believe(view)
