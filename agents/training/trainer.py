"""`mafiazoo train`: imitate a bot, then PPO against bots and past selves."""

from __future__ import annotations

import os
import pickle
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from ...envs.encoding.layout import Layout
from ...rules import Rules, SetupError
from ..policy import Policy
from ..policy.network import Shape
from .credit import MoveBuffer
from .imitation import Example, imitate, watch
from .model import ActorCritic
from .progress import CHECKPOINT, SNAPSHOTS, Budget, Point, Progress, Settings, folder_of, write_curve
from .sb3 import SB3VecEnv

WARM_START = 0.1
"""The share of the budget that goes to imitation."""
IMITATION_RATE = 2e-3
PPO_RATE = 5e-4
ENTROPY = 0.01
BELIEF_WEIGHT = 0.2
ROLLOUT_STEPS = 48
SNAPSHOTS_A_RUN = 12
POOL_SIZE = 3
CHECKPOINT_SECONDS = 60


class Trainer(BaseCallback):
    """One run. It goes on from the checkpoint beside `out`, if there is one."""

    def __init__(
        self,
        rules: Rules,
        settings: Settings,
        budget: Budget,
        out: Path,
        *,
        processes: int = 1,
        command: str = "",
        report: Callable[[Progress], None] = lambda _: None,
    ) -> None:
        super().__init__()
        self.rules, self.settings, self.budget, self.out = rules, settings, budget, out
        self.command, self.report, self.folder = command, report, folder_of(out)
        self.progress = Progress(settings=settings)
        state = self._read_checkpoint()
        self.rng = Random(f"train/{settings.seed}/{self.progress.steps}")
        layout = Layout.of(rules)
        # Fewer games at once where observations are large.
        games = max(8, processes, min(64, 400_000 // layout.size))
        self.batch = 4 * games
        self.envs = SB3VecEnv(rules, games, processes=processes, opponents=self._pool(), truth=True)
        self.ppo = MaskablePPO(
            ActorCritic, self.envs, learning_rate=lambda _: PPO_RATE * self._fading(), n_steps=ROLLOUT_STEPS,
            batch_size=self.batch, n_epochs=2, gamma=1, gae_lambda=0.6, vf_coef=1, max_grad_norm=1,
            rollout_buffer_class=MoveBuffer, rollout_buffer_kwargs={"drafted": layout.slices["drafted"].span},
            policy_kwargs={"rules": rules, "shape": Shape()}, seed=self.rng.getrandbits(31), device="cpu",
        )  # fmt: skip
        self.ppo.set_logger(Logger(None, []))
        network: Any = self.ppo.policy
        self.network: ActorCritic = network
        if state:
            self.network.load_state_dict(state["network"])
            self.network.optimizer.load_state_dict(state["optimizer"])
        self._results: Counter[tuple[str, bool]] = Counter()
        self._clock, self._cpu, self._saved = time.monotonic(), _cpu_seconds(), self.progress.seconds

    def train(self) -> Progress:
        """Spend what is left of the budget. Whatever stops the run, its work so far is saved."""
        (self.folder / SNAPSHOTS).mkdir(parents=True, exist_ok=True)
        finished = False
        try:
            if self.settings.teacher:
                self._warm_up()
            if self._tick() < 1:
                self.ppo.learn(2**62, self)
            finished = True
        finally:
            self.envs.close()
            self._tick()
            self._tally()
            if finished or self.progress.steps:
                self._save()
        return self.progress

    def _warm_up(self) -> None:
        progress, size = self.progress, self.batch // 2
        waiting: list[Example] = []
        while not progress.curve and (spent := self._tick() / WARM_START) < 1:
            examples, won = watch(self.rules, self.settings.teacher, self.rng.getrandbits(63))
            waiting += examples
            progress.teacher_games += 1
            progress.teacher_wins += won
            # Many games wait in the queue, so that a batch is not all of one.
            while len(waiting) > size + min(100 * size, progress.steps):
                batch = [_pop_any(waiting, self.rng) for _ in range(size)]
                imitate(self.network, batch, IMITATION_RATE * min(1, 2.1 - 2 * spent))
                progress.steps += size
            self._save_if_due()

    def _on_rollout_start(self) -> None:
        progress = self.progress
        self.ppo.ent_coef = ENTROPY * self._fading()
        self.network.belief_per_entropy = BELIEF_WEIGHT / self.ppo.ent_coef
        due = self.budget.spent(progress) * SNAPSHOTS_A_RUN >= len(progress.snapshots)
        if self.settings.self_play and due:
            name = f"{progress.steps:010}.npz"
            self.network.export().save(self.folder / SNAPSHOTS / name)
            progress.snapshots.append(name)
        self.envs.games.set_opponents(self._pool())
        self._save_if_due()

    def _on_step(self) -> bool:
        bots = self.settings.bots
        self.progress.steps += self.envs.num_envs
        for info in self.locals["infos"]:
            if info:
                self._results[
                    bots[info["lineup"]] if info["lineup"] < len(bots) else SNAPSHOTS, info["won"]
                ] += 1
        return self._tick() < 1

    def _on_rollout_end(self) -> None:
        self._tally()

    def _pool(self) -> dict[tuple[str, ...], float]:
        """The bots, then the newest snapshot and some older ones. Each fills all the other seats."""
        bots, names = self.settings.bots, self.progress.snapshots
        share = self.settings.self_play if names else 0
        past = names[-1:] + self.rng.sample(names[:-1], min(len(names[:-1]), POOL_SIZE - 1))
        pool: dict[tuple[str, ...], float] = {(bot,): (1 - share) / len(bots) for bot in bots}
        return pool | {(f"policy:{self.folder / SNAPSHOTS / name}",): share / len(past) for name in past}

    def _fading(self) -> float:
        return max(0.05, 1 - self.budget.spent(self.progress))

    def _tick(self) -> float:
        """Bring the clocks up to date, and return the share of the budget that is spent."""
        clock, cpu = time.monotonic(), _cpu_seconds()
        self.progress.seconds += clock - self._clock
        self.progress.cpu_seconds += cpu - self._cpu
        self._clock, self._cpu = clock, cpu
        self.report(self.progress)
        return self.budget.spent(self.progress)

    def _tally(self) -> None:
        progress, results = self.progress, self._results
        for name in sorted({name for name, _ in results}):
            wins, games = results[name, True], results[name, True] + results[name, False]
            minutes = round(progress.seconds / 60, 3)
            progress.curve.append(
                Point(minutes=minutes, steps=progress.steps, opponents=name, games=games, wins=wins)
            )
            progress.games += games
        results.clear()

    def _save_if_due(self) -> None:
        if self.progress.seconds - self._saved >= CHECKPOINT_SECONDS:
            self._save()

    def _save(self) -> None:
        progress, partial = self.progress, self.folder / "checkpoint.part"
        state = {"network": self.network.state_dict(), "optimizer": self.network.optimizer.state_dict()}
        torch.save(state | {"progress": progress.model_dump_json()}, partial)
        partial.replace(self.folder / CHECKPOINT)
        totals = progress.model_dump(include={"seconds", "cpu_seconds", "steps", "games", "teacher_games"})
        self.network.export(command=self.command, **totals).save(self.out)
        write_curve(progress, self.folder)
        self._saved = progress.seconds

    def _read_checkpoint(self) -> dict[str, Any] | None:
        path = self.folder / CHECKPOINT
        if not path.exists():
            return None
        try:
            state = torch.load(path, weights_only=True)
            self.progress = Progress.model_validate_json(state["progress"])
        except (RuntimeError, ValueError, LookupError, EOFError, OSError, pickle.UnpicklingError):
            raise SetupError(f"the checkpoint {path} is damaged; choose another --out") from None
        for name, before in self.progress.settings:
            if before != (now := getattr(self.settings, name)):
                raise SetupError(
                    f"the run in {self.folder} has {name} {before}, not {now}; choose another --out"
                )
        if self.out.exists():
            Policy.load(self.out).check(self.rules)
        self.progress.snapshots = [
            name for name in self.progress.snapshots if (self.folder / SNAPSHOTS / name).exists()
        ]
        return state


def _pop_any(examples: list[Example], rng: Random) -> Example:
    place = rng.randrange(len(examples))
    examples[place], examples[-1] = examples[-1], examples[place]
    return examples.pop()


def _cpu_seconds() -> float:
    """Of this process, and of its workers once they have ended."""
    return sum(os.times()[:4])
