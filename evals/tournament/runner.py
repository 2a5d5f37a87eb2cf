"""Playing a plan into its folder, from wherever an earlier run stopped."""

import json
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ...agents import Agent, Journal, Unavailable
from ...rules import MafiazooError, View
from ..asking import Paused
from ..players import Player
from ..processes import cores
from ..records import Spend
from ..redaction import redact
from .config import Keys
from .folder import RunError, RunFolder, write_whole
from .games import Stretch, advance, open_game, play_out
from .meter import Meter
from .plan import Job, Lineup, Plan
from .pools import Played, Pool, cluster_pool, local_pool

CONCURRENCY = 8
CHUNK_SECONDS = 0.25
"""Bot games go to a worker in chunks of about this long, which is also the most that a crash undoes."""
POOL_SECONDS = 4
"""With less work than this, starting processes costs more than it saves."""


def play_run(
    plan: Plan,
    keys: Keys,
    watch: Callable[[Meter], None] | None = None,
    then: Callable[[Meter], None] | None = None,
) -> Meter:
    """Play the games that `keys.out` lacks. `then` runs afterwards, while the folder is still held."""
    if keys.out is None:
        raise RunError("no folder is given; use --out or a config's key `out`")
    folder = RunFolder(keys.out)
    with ExitStack() as stack:
        stack.enter_context(folder.claim(plan))
        runner = _Runner(plan, keys, folder, Meter(keys, keys.out, plan.games, watch))
        with ExitStack() as runner.pools:
            runner.run()
        if runner.meter.error:
            raise runner.meter.error
        if then:
            then(runner.meter)
    return runner.meter


def publish(folder: Path, workers: int = 1) -> dict[str, Any]:
    """Score a folder's records, and write scores.json and report.html."""
    from ..report import write_report
    from ..scores import score_run

    scores = score_run(folder, workers=workers)
    write_whole(folder / "scores.json", json.dumps(scores, indent=1, allow_nan=False) + "\n")
    write_report(folder, scores)
    return scores


class _Runner:
    pools: ExitStack

    def __init__(self, plan: Plan, keys: Keys, folder: RunFolder, meter: Meter) -> None:
        self.plan, self.keys, self.folder, self.meter = plan, keys, folder, meter
        self.pool: Pool | None = None

    def run(self) -> None:
        plan, meter = self.plan, self.meter
        held, (meter.faults, meter.spent) = self.folder.survey()
        meter.finished = held and sum(bool(self.folder.totals(job.file)) for job in plan.jobs(plan.lineups))
        meter.beyond = held - meter.finished
        meter.show()
        if self.keys.cluster and meter.finished < meter.games:
            self.pool = self.pools.enter_context(cluster_pool(plan, self.keys.cluster))
        lineups, pause = plan.lineups, 0.5
        while meter.finished < meter.games:
            bots = self._pending([lineup for lineup in lineups if not plan.slow(lineup)])
            slow = [lineup for lineup in lineups if plan.slow(lineup)]
            # One deal of bots and then the models, so that a broken agent or a wrong key shows at once.
            self._play_bots(islice(bots, len(lineups) - len(slow)) if slow else iter(()), 0)
            self._play_slow(self._pending(slow))
            self._play_bots(bots, meter.games - meter.finished)
            if meter.stopped or meter.finished == meter.games:
                break
            if not (lineups := [lineup for lineup in lineups if any(self._pending([lineup]))]):
                break
            time.sleep(pause)
            pause = min(2 * pause, 30)

    def _pending(self, lineups: Sequence[Lineup]) -> Iterator[Job]:
        for job in self.plan.jobs(lineups):
            if self.meter.stopped and (self.meter.error or self.plan.slow(job.lineup)):
                return
            if not self.meter.given_up(job.lineup) and not self.folder.totals(job.file):
                yield job

    def _keep(self, job: Job, before: bytes, stretch: Stretch) -> None:
        self.folder.store(job, stretch.data, len(before))
        if stretch.data:
            self.meter.add(job.lineup, stretch.spent, finished=stretch.finished, faults=stretch.faults)
        if stretch.parked:
            self.meter.park(job.lineup, stretch.parked)
        if stretch.error:
            self.meter.stop("an error", RunError(stretch.error))

    # Bots

    def _play_bots(self, jobs: Iterator[Job], left: int) -> None:
        workers, started, played = self.keys.workers or cores(), time.monotonic(), 0
        while not self.pool:
            spent = time.monotonic() - started
            worth_it = self.keys.workers or (spent > 1 and spent * (left - played) > POOL_SECONDS * played)
            if workers > 1 and left > 1 and worth_it:
                self.pool = self.pools.enter_context(local_pool(self.plan, min(workers, left)))
            elif job := next(jobs, None):
                data = self.folder.load(job)
                self._keep(job, data, advance(self.plan, job, data))
                played += 1
            else:
                return
        self._play_pooled(self.pool, jobs)

    def _play_pooled(self, pool: Pool, jobs: Iterator[Job]) -> None:
        flying: dict[Future[Played], list[tuple[Job, bytes]]] = {}
        size = 1
        while True:
            while len(flying) < 2 * pool.size() and (taken := list(islice(jobs, size))):
                chunk = [(job, self.folder.load(job)) for job in taken]
                flying[pool.submit(chunk)] = chunk
            if not flying:
                return
            for future in wait(flying, return_when=FIRST_COMPLETED).done:
                stretches, seconds = _result(future)
                size = max(1, min(4 * size, 256, int(CHUNK_SECONDS * len(stretches) / max(seconds, 1e-6))))
                for (job, data), stretch in zip(flying.pop(future), stretches, strict=False):
                    self._keep(job, data, stretch)

    # Models, and other agents that wait

    def _play_slow(self, jobs: Iterator[Job]) -> None:
        """On threads of this one process, so that each endpoint's limits and the caps hold for all games."""
        players = [player for lineup in self.plan.lineups for player in self.plan.players(lineup)]
        if not any(player.slow for player in players):
            return
        limits = [player.settings.get("concurrency") or 0 for player in players if player.is_model]
        count = min(self.keys.concurrency or max([CONCURRENCY, *limits]), self.plan.games)
        taking, ended = threading.Lock(), [threading.Event() for _ in range(count)]

        def take() -> Job | None:
            with taking:
                return next(jobs, None)

        def work(end: threading.Event) -> None:
            try:
                for job in iter(take, None):
                    with suppress(Paused):
                        self._play_there(
                            self.pool, job
                        ) if self.pool and self.keys.cluster else self._play_here(job)
            except BaseException as error:
                self.meter.stop("an error", error)
            finally:
                end.set()

        for end in ended:
            threading.Thread(target=work, args=(end,), daemon=True).start()
        try:
            _await(ended)
        except KeyboardInterrupt:
            # The replies in flight are paid for. A second Ctrl-C gives them up.
            self.meter.stop("interrupted; waiting for the replies in flight")
            _await(ended)
            raise

    def _play_here(self, job: Job) -> None:
        recorder, players = open_game(self.plan, job, self.folder.load(job))
        recorder.path, recorder.on_spend = self.folder.games / job.file, partial(self.meter.add, job.lineup)
        # A model's work is all in its journal; another slow agent's is only in its moves.
        recorder.eager = any(player.slow and not player.is_model for player in self.plan.players(job.lineup))
        try:
            play_out(self.plan, recorder, players, self._make)
        except Unavailable as error:
            self.meter.park(job.lineup, redact(str(error)) or "no answer")
        else:
            recorder.flush()
            self.meter.add(job.lineup, Spend(), finished=True, faults=recorder.record.faults)

    def _play_there(self, pool: Pool, job: Job) -> None:
        data = self.folder.load(job)
        while True:
            with self.meter.admit():
                (stretch,), _ = _result(pool.submit([(job, data)]))
                self._keep(job, data, stretch)
            if stretch.finished or stretch.parked or stretch.error:
                return
            data += stretch.data

    def _make(self, player: Player, seed: int, seat: int, journal: Journal) -> Agent:
        journal.gate = self.meter.gate
        agent = player.make(seed, seat, journal)
        return _Metered(agent, self.meter) if agent.slow else agent


class _Metered(Agent):
    slow = True

    def __init__(self, player: Agent, meter: Meter) -> None:
        super().__init__(player.seed, player.journal)
        self.player, self.meter, self.reads_text = player, meter, player.reads_text

    def act(self, view: View) -> Any:
        with self.meter.admit():
            return self.player.act(view)

    def believe(self, view: View) -> Any:
        with self.meter.admit():
            return self.player.believe(view)


def _await(events: Sequence[threading.Event]) -> None:
    for event in events:
        # In short waits, since Windows does not interrupt a long one.
        while not event.wait(0.5):
            pass


def _result(future: Future[Played]) -> Played:
    try:
        return future.result()
    except MafiazooError:
        raise
    except Exception as error:
        raise RunError(
            f"a worker failed ({type(error).__name__}: {str(error)[:300]})."
            " Finished games are kept, and the same command goes on from them."
        ) from error
