"""Training one side's best response to seats that do not change."""

from __future__ import annotations

import time
from contextlib import closing
from math import inf
from random import Random

from ...envs.opponents import Opponents
from ...rules import Rules, SetupError
from ...rules.core.errors import unknown
from ..policy import Policy
from ..policy.wiring import Wiring
from .league import League, against, default_bot, games_at_once
from .learner import Learner, Lesson
from .model import ActorCritic, find_device
from .progress import WARM_START, Budget


def best_response(
    rules: Rules,
    side: str,
    opponents: Opponents,
    minutes: float | None = None,
    seed: int = 0,
    *,
    steps: int | None = None,
    teacher: str | None = None,
    device: str = "auto",
) -> Policy:
    """A policy for all seats of `side`, trained against `opponents` in the other seats.

    It trains for `minutes` by the clock, or for `steps` decisions, which a seed repeats. The first tenth
    imitates `teacher`: by default a quick bot, or with `""` nobody. The deals follow from a hash of `seed`,
    so games with small seeds of their own are fresh.
    """
    if side not in rules.side:
        raise SetupError(unknown("side", side, rules.side))
    if not 0 < (minutes or steps or 0) < inf:
        raise SetupError("a best response needs minutes or steps above 0")
    teacher = default_bot(rules) if teacher is None else teacher
    rng, budget = Random(f"response/{seed}"), Budget(minutes, steps)
    model = ActorCritic(Wiring.of(rules, 1), seed=rng.getrandbits(62)).to(find_device(device))
    learner, learnt, began = Learner(model, rng.getrandbits(62), budget), 0, inf

    def spent() -> float:
        return budget.share(max(0, time.monotonic() - began), learnt)

    def go_on(decisions: int) -> bool:
        nonlocal learnt
        learnt += decisions
        return spent() < until

    for until, taught_by in [(WARM_START, teacher)] * bool(teacher) + [(1, "")]:
        matchup = against(
            rules, games_at_once(rules), rng.getrandbits(62), opponents, side, teacher=taught_by
        )
        began = min(began, time.monotonic())  # after any compiling
        with closing(League([matchup])) as league:
            while (share := spent()) < until:
                lesson = Lesson.imitation(share / until) if taught_by else Lesson.reinforcement(share)
                learner.practise(league, lesson, learnt, go_on)
    return model.export(side=side, opponents=str(opponents), steps=learnt, seconds=time.monotonic() - began)
