"""Playing a plan into its folder, from wherever an earlier run stopped."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from itertools import islice

from ..play.processes import cores
from ..records import Spend
from .config import RunConfig
from .folder import RunFolder
from .games import Advance, advance
from .meter import Meter
from .plan import Job, Lineup, Plan
from .pools import Played, Pool, cluster_pool, local_pool, result
from .run_file import YARDSTICKS, RunError, read_run
from .shards import play_shards
from .threads import pending, play_each, play_here

CONCURRENCY = 8
THREADS_A_PROCESS = 16
"""Games with models get a further process, up to one a core, for each so many in play at once."""
CHUNK_SECONDS = 0.25
"""Bot games go to a worker in chunks of about this long, which is also the most that a crash undoes."""
POOL_SECONDS = 4
"""With less work than this, starting processes costs more than it saves."""


def play_run(
    plan: Plan,
    keys: RunConfig,
    watch: Callable[[Meter], None] | None = None,
    then: Callable[[Meter], None] | None = None,
    spent_elsewhere: Spend | None = None,
) -> Meter:
    """Play the games that `keys.out` lacks. `then` runs afterwards, while the folder is still held.

    What a suite has `spent_elsewhere` counts towards the caps.
    """
    if keys.out is None:
        raise RunError("no folder is given; use --out or a config's key `out`")
    folder = RunFolder(keys.out)
    plan = folder.resumed(plan)
    with ExitStack() as stack:
        stack.enter_context(folder.claim(plan))
        meter, beside = Meter(keys, keys.out, plan.games, watch), RunFolder(keys.out, YARDSTICKS)
        elsewhere = spent_elsewhere or Spend()
        _Runner(plan, keys, folder, meter).run(elsewhere.plus(beside.survey()[1].spent))
        if plan.yardsticks:
            _play_yardsticks(plan, folder, meter, elsewhere)
        if then:
            then(meter)
    return meter


def _play_yardsticks(plan: Plan, folder: RunFolder, meter: Meter, elsewhere: Spend) -> None:
    """As far as the candidates have come. One whose play has changed since its first game plays no more."""
    stored = read_run(folder.path).yardsticks
    unchanged = [player for player in plan.yardsticks if stored[player.name].decisive == player.decisive]
    plan = plan.for_yardsticks(unchanged, min(plan.deals, folder.last_deal() + 1))
    meter.yardsticks = own = Meter(meter.keys, meter.folder, plan.games, lambda _: meter.show())
    beside = RunFolder(folder.path, YARDSTICKS)
    beside.games.mkdir(exist_ok=True)
    _Runner(plan, meter.keys, beside, own).run(elsewhere.plus(folder.survey()[1].spent))
    meter.spent = own.spent


class _Runner:
    def __init__(self, plan: Plan, keys: RunConfig, folder: RunFolder, meter: Meter) -> None:
        self.plan, self.keys, self.folder, self.meter = plan, keys, folder, meter
        self.pool: Pool | None = None
        self.pools = ExitStack()

    def run(self, spent_beside: Spend) -> None:
        """`spent_beside` went on the folder's other records, and counts towards the caps."""
        with self.pools:
            self._run(spent_beside)
        if self.meter.error:
            raise self.meter.error

    def _run(self, spent_beside: Spend) -> None:
        plan, meter = self.plan, self.meter
        held, (meter.faults, spent) = self.folder.survey()
        meter.spent = spent.plus(spent_beside)
        meter.finished = held and sum(bool(self.folder.totals(job.file)) for job in plan.jobs(plan.lineups))
        meter.beyond = held - meter.finished
        meter.show()
        if self.keys.cluster and meter.finished < meter.games:
            self.pool = self.pools.enter_context(cluster_pool(plan, self.keys.cluster, self.keys.patience))
        lineups, pause = plan.lineups, 0.5
        while meter.finished < meter.games:
            bots = self._pending([lineup for lineup in lineups if not plan.slow(lineup)])
            slow = [lineup for lineup in lineups if plan.slow(lineup)]
            # One deal of bots and then the models, so that a broken agent or a wrong key shows at once.
            if any(self._pending(slow)):
                self._play_bots(islice(bots, len(lineups) - len(slow)), 0)
                self._play_slow(slow, meter.games - meter.finished)
            self._play_bots(bots, meter.games - meter.finished)
            if meter.stopped or meter.finished == meter.games:
                break
            if not (lineups := [lineup for lineup in lineups if any(self._pending([lineup]))]):
                break
            time.sleep(pause)
            pause = min(2 * pause, 30)

    def _pending(self, lineups: Sequence[Lineup]) -> Iterator[Job]:
        return pending(self.plan, self.folder, self.meter, lineups)

    def _keep(self, job: Job, before: bytes, advanced: Advance) -> None:
        self.folder.store(job, advanced.data, len(before))
        if advanced.data:
            self.meter.add(job.lineup, advanced.spent, finished=advanced.finished, faults=advanced.faults)
        if advanced.parked:
            self.meter.park(job.lineup, advanced.parked)
        if advanced.error:
            self.meter.stop("an error", RunError(advanced.error))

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
            while len(flying) < 2 * max(1, pool.size()) and (taken := list(islice(jobs, size))):
                chunk = [(job, self.folder.load(job)) for job in taken]
                flying[pool.submit(chunk)] = chunk
            if not flying:
                return
            for future in pool.wait(flying):
                advances, seconds = result(future)
                size = max(1, min(4 * size, 256, int(CHUNK_SECONDS * len(advances) / max(seconds, 1e-6))))
                for (job, data), advanced in zip(flying.pop(future), advances, strict=False):
                    self._keep(job, data, advanced)

    # Models, and other agents that wait

    def _play_slow(self, lineups: Sequence[Lineup], left: int) -> None:
        plan, keys, meter = self.plan, self.keys, self.meter
        limits = [
            p.settings["concurrency"] for p in plan.everyone if p.is_model and p.settings.get("concurrency")
        ]
        # More games than requests, so that a server is kept busy while the bots of some games move.
        threads = min(keys.concurrency or max([CONCURRENCY, *(3 * limit // 2 for limit in limits)]), left)
        shards = min([keys.workers or min(cores(), threads // THREADS_A_PROCESS), threads, *limits])
        if shards > 1 and not keys.cluster:
            play_shards(plan, meter, lineups, threads, shards)
        if self.pool and keys.cluster:
            play = partial(self._play_there, self.pool)
        else:
            play = partial(play_here, plan, self.folder, meter)
        play_each(play, self._pending(lineups), threads, meter)

    def _play_there(self, pool: Pool, job: Job) -> None:
        data = self.folder.load(job)
        while True:
            with self.meter.admit():
                (advanced,), _ = result(pool.wait([pool.submit([(job, data)])]).pop())
                self._keep(job, data, advanced)
            if advanced.finished or advanced.parked or advanced.error:
                return
            data += advanced.data
