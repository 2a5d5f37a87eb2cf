"""`mafiazoo train`: imitate a bot, then PPO in all seats against a league."""

from __future__ import annotations

import gc
import os
import pickle
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from copy import deepcopy
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import torch

from ...envs.compiled.coverage import is_cheap
from ...rules import Rules, SetupError
from ...rules.text.files import replacing
from ..policy import Policy
from ..policy.files import SHIPPED_VERSIONS
from ..policy.network import Shape
from ..policy.wiring import Wiring
from .curve import write_curve
from .league import League, Matchup, batched_player, default_bot, games_at_once
from .learner import Learner, Lesson
from .model import ActorCritic, find_device
from .progress import (
    CHECKPOINT,
    EXPLOITERS,
    ITSELF,
    SNAPSHOTS,
    Budget,
    Point,
    Progress,
    Settings,
    folder_of,
)  # fmt: skip

SNAPSHOTS_A_RUN = 12
EXPLOITERS_AT = (0.3, 0.55)
EXPLOITER_SHARE = 0.04
"""When in the budget after imitation each exploiter is trained, and how much of it each gets."""
SHARPNESS = 2
"""The network tries unlikely tokens in order to learn. The policy that it leaves seldom does."""
SLOW_SHARE = 1 / 4
"""A bot that is not compiled gets this share of a compiled one's games."""
TEACHER_EVERY = 8
"""For the curves, the teacher plays the same series of deals against each bot, at one step in so many."""
CHECKPOINT_SECONDS = 60
LONG_RUN = 1_000_000
"""A run by the clock, or of this many decisions, plays twice as many compiled games at once. That is quicker,
but a short run would see too few of them end."""


def read_checkpoint(folder: Path) -> tuple[dict[str, Any], Progress] | None:
    path = folder / CHECKPOINT
    if not path.exists():
        return None
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
        return state, Progress.model_validate_json(state["progress"])
    except (RuntimeError, ValueError, LookupError, TypeError, EOFError, OSError, pickle.UnpicklingError):
        raise SetupError(f"the checkpoint {path} is damaged; choose another --out") from None


class Trainer:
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
        device: str = "auto",
    ) -> None:
        self.rules, self.settings, self.budget, self.out = rules, settings, budget, out
        self.processes, self.command, self.report, self.folder = processes, command, report, folder_of(out)
        self.device = find_device(device)
        fresh = Progress(settings=settings, shipped_policy=max(SHIPPED_VERSIONS))
        state, self.progress = read_checkpoint(self.folder) or (None, fresh)
        self.rng = Random(f"train/{settings.seed}/{self.progress.steps}")
        if state:
            self.learner = self._resume(state)
        else:
            model = ActorCritic(Wiring.of(rules, 1), seed=self._seed())
            self.learner = Learner(model.to(self.device), self._seed(), budget)
        self._matchups: dict[str, Matchup] = {}
        self._teachers: dict[str, Matchup] = {}
        """For each bot, the teacher in the learner's place on the same deals."""
        self._imitated = settings.imitation if settings.teacher else 0
        self._steps = count()
        self._clock, self._cpu, self._saved = time.monotonic(), _cpu_seconds(), self.progress.seconds

    def train(self) -> Progress:
        """Spend what is left of the budget. Whatever stops the run, its work so far is saved."""
        (self.folder / SNAPSHOTS).mkdir(parents=True, exist_ok=True)
        progress, finished = self.progress, False
        start = self._imitated
        exploiters_at = [start + (1 - start) * share for share in EXPLOITERS_AT]
        gc.freeze()  # or each full collection would search all that torch has imported
        try:
            if not progress.curve and self._tick() < start:
                self._imitate()
            while (spent := self._tick()) < 1:
                due = exploiters_at[len(progress.exploiters) :] if self.settings.self_play else ()
                if due and spent >= due[0]:
                    self._train_exploiter(min(1, spent + (1 - start) * EXPLOITER_SHARE))
                else:
                    self._reinforce(until=min((*due, 1)))
            finished = True
        finally:
            gc.unfreeze()
            self._tick()
            if finished or progress.steps:
                self._save()
        return progress

    def _imitate(self) -> None:
        progress, until = self.progress, self._imitated
        with closing(self._league(imitating=True)) as league:
            while (spent := self._tick()) < until:
                self._practise(self.learner, league, Lesson.imitation(spent / until), until)
                for matchup in league.matchups:
                    progress.teacher_games += matchup.results.total()
                    progress.teacher_wins += sum(games for (_, won), games in matchup.results.items() if won)
                    matchup.results.clear()
        if not batched_player(progress.seat(self.settings.teacher)):
            progress.pupil = self._keep(self.learner.model, "pupil-", SHARPNESS)

    def _reinforce(self, until: float) -> None:
        self._take_snapshot_if_due()
        with closing(self._league(imitating=False)) as league, closing(League([*self._teachers.values()])):
            while (spent := self._tick()) < until:
                self._take_snapshot_if_due()
                for name in (SNAPSHOTS, EXPLOITERS):
                    if name in self._matchups:
                        self._matchups[name].rival = self._draw_rival(name)
                self._practise(self.learner, league, Lesson.reinforcement(spent), until)
                self._tally()

    def _train_exploiter(self, until: float) -> None:
        """A copy of the network learns to beat the network as it now is, and then joins the league."""
        model = self.learner.model
        exploiter = Learner(deepcopy(model), self._seed(), self.budget)
        self._teachers = {}
        matchup = Matchup(self.rules, 2 * games_at_once(self.rules), self._seed(), rival=model.export())
        with closing(League([matchup])) as league:
            while self._tick() < until:
                self._practise(exploiter, league, Lesson.reinforcement(0.3), until)
        self.progress.exploiters.append(self._keep(exploiter.model, "exploiter-"))

    def _practise(self, learner: Learner, league: League, lesson: Lesson, until: float) -> None:
        def go_on(decisions: int) -> bool:
            self.progress.steps += decisions
            for matchup in self._teachers.values() if next(self._steps) % TEACHER_EVERY == 0 else ():
                matchup.step(matchup.turns().advice)
            return self._tick() < until

        learner.practise(league, lesson, self.progress.steps, go_on)
        if self.progress.seconds - self._saved >= CHECKPOINT_SECONDS:
            self._save()

    def _league(self, imitating: bool) -> League:
        """Half of the self-play has the network in all seats, and half is against its past and exploiters."""
        rules, settings, games = self.rules, self.settings, games_at_once(self.rules)
        teacher = self.progress.seat(settings.teacher)
        # A teacher that is quick goes on advising while the network plays.
        pupil = self.folder / SNAPSHOTS / self.progress.pupil
        adviser = teacher if imitating or batched_player(teacher) else f"policy:{pupil}" * pupil.is_file()
        quick_adviser = not adviser or batched_player(adviser)
        if quick_adviser and is_cheap(default_bot(rules)) and (self.budget.steps or LONG_RUN) >= LONG_RUN:
            games *= 2
        common: dict[str, Any] = {"teacher": adviser, "processes": self.processes}
        self_play = max(0.5, settings.self_play) if imitating else settings.self_play
        rivals = [] if imitating else [SNAPSHOTS, *[EXPLOITERS] * bool(self.progress.exploiters)]
        self._matchups, self._teachers = {}, {}
        listed = Counter(settings.bots if self_play < 1 else ())
        weights = {bot: times * (1 if is_cheap(bot) else SLOW_SHARE) for bot, times in listed.items()}
        for bot, weight in weights.items():
            rows, seed = max(1, round(games * (1 - self_play) * weight / sum(weights.values()))), self._seed()
            # The moves of a slow bot cost most of the time, so more learners share each of its games.
            quick = is_cheap(bot) and quick_adviser
            seating: dict[str, Any] = {
                "opponents": self.progress.seat(bot),
                "learners": 1 if quick else max(1, len(rules.seats) // 3),
            }
            if imitating and seating["opponents"] == teacher:
                seating = {}  # the games are the same, and every seat's moves teach
            self._matchups[bot] = Matchup(rules, rows, seed, **seating, **common)
            if teacher and not imitating:
                self._teachers[bot] = Matchup(rules, rows, seed, teacher=teacher, **seating)
        if self_play:
            rows = games * self_play / (2 if rivals else 1)
            self._matchups[ITSELF] = Matchup(rules, max(1, round(rows)), self._seed(), **common)
            for name in rivals:
                share, rival = max(1, round(rows / len(rivals))), self._draw_rival(name)
                self._matchups[name] = Matchup(rules, share, self._seed(), rival=rival, **common)
        # The first batch may have had to be compiled, which is no part of the budget.
        self._clock = time.monotonic()
        return League(list(self._matchups.values()))

    def _draw_rival(self, kind: str) -> Policy:
        names = self.progress.snapshots if kind == SNAPSHOTS else self.progress.exploiters
        return Policy.load(self.folder / SNAPSHOTS / self.rng.choice(names))

    def _take_snapshot_if_due(self) -> None:
        snapshots, start = self.progress.snapshots, self._imitated
        due = start + (1 - start) * len(snapshots) / SNAPSHOTS_A_RUN if snapshots else 0
        if self.settings.self_play and self.budget.spent(self.progress) >= due:
            name = self._keep(self.learner.model, "")
            snapshots += [name] * (name not in snapshots)

    def _keep(self, model: ActorCritic, prefix: str, sharpness: float = 1) -> str:
        name = f"{prefix}{self.progress.steps:010}.npz"
        model.export(sharpness).save(self.folder / SNAPSHOTS / name)
        return name

    def _seed(self) -> int:
        return self.rng.getrandbits(62)

    def _tick(self) -> float:
        """Bring the clocks up to date, and return the share of the budget that is spent."""
        clock, cpu = time.monotonic(), _cpu_seconds()
        self.progress.seconds += clock - self._clock
        self.progress.cpu_seconds += cpu - self._cpu
        self._clock, self._cpu = clock, cpu
        self.report(self.progress)
        return self.budget.spent(self.progress)

    def _tally(self) -> None:
        progress = self.progress
        for name, matchup in self._matchups.items():
            own, teachers = matchup.results, self._teachers.get(name, matchup).results
            for side in self.rules.side:
                point = Point(
                    minutes=round(progress.seconds / 60, 3), steps=progress.steps, opponents=name, side=side,
                    games=own[side, True] + own[side, False], wins=own[side, True], deals=matchup.deals[side],
                )  # fmt: skip
                if teachers is not own:
                    point.teacher_wins = teachers[side, True]
                    point.teacher_games = teachers[side, True] + teachers[side, False]
                if point.games or point.teacher_games:
                    progress.curve.append(point)
                    progress.games += point.games
            own.clear()
            matchup.deals.clear()
            teachers.clear()

    def _save(self) -> None:
        progress, model = self.progress, self.learner.model
        state = {
            "network": model.state_dict(), "optimizer": self.learner.optimizer.state_dict(),
            "progress": progress.model_dump_json(),
            "version": model.wiring.version, "meaning": model.wiring.meaning, "shape": list(model.shape),
        }  # fmt: skip
        with replacing(self.folder / CHECKPOINT) as draft, draft.open("wb") as file:
            torch.save(state, file)
        totals = progress.model_dump(include={"seconds", "cpu_seconds", "steps", "games", "teacher_games"})
        model.export(SHARPNESS, command=self.command, **totals).save(self.out)
        write_curve(progress, self.folder)
        self._saved = progress.seconds

    def _resume(self, state: dict[str, Any]) -> Learner:
        progress = self.progress
        for name, before in progress.settings:
            if before != (now := getattr(self.settings, name)):
                raise SetupError(
                    f"the run in {self.folder} has {name} {before}, not {now}; choose another --out"
                )
        meaning = state.get("meaning")
        if self.out.exists():
            policy = Policy.load(self.out)
            policy.check(self.rules)
            meaning = meaning or policy.header.meaning
        for names in (progress.snapshots, progress.exploiters):
            names[:] = [name for name in names if (self.folder / SNAPSHOTS / name).exists()]
        try:
            # A checkpoint of the first release names neither its features nor its shape.
            wiring = Wiring(self.rules, state.get("version", 0), meaning)
            model = ActorCritic(wiring, Shape(*state.get("shape", ()))).to(self.device)
            model.load_state_dict(state["network"])
            learner = Learner(model, self._seed(), self.budget)
            learner.optimizer.load_state_dict(state["optimizer"])
        except (RuntimeError, ValueError, LookupError, TypeError):
            raise SetupError(
                f"the checkpoint in {self.folder} does not fit these rules; choose another --out"
            ) from None
        return learner


def _cpu_seconds() -> float:
    """Of this process, and of its workers once they have ended."""
    return sum(os.times()[:4])
