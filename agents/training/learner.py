"""PPO, and the imitation that comes before it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits

from ...envs.encoding.layout import Layout
from ..batched import draw_tokens
from .credit import Rollout
from .league import League, Turns, games_at_once
from .model import ActorCritic
from .progress import Budget

LONGEST_ROLLOUT = 128
EARLY = 30_000
"""For this many decisions, the network learns in more and smaller steps."""
CLIP = 0.2
VALUE_WEIGHT = 0.5
BELIEF_WEIGHT = 1.0


class Lesson(NamedTuple):
    """How one rollout is played and learnt from."""

    imitating: bool
    """The teacher makes the moves, and the results teach only the critic."""
    learning_rate: float
    entropy_weight: float
    teacher_weight: float

    @staticmethod
    def imitation(spent: float) -> Lesson:
        """`spent` is the share of the imitation that is over. The entropy leaves PPO something to try."""
        return Lesson(True, 3e-3 * min(1, 2.2 - 2 * spent), 0.22, 1)

    @staticmethod
    def reinforcement(spent: float) -> Lesson:
        """Some of the teacher stays, or the words lose their meaning and a bluff is made in every game."""
        fading = max(0.03, 1 - spent)
        return Lesson(False, 8e-4 * fading, 0.005 * max(0, 1 - 1.3 * spent), 0.02 + 0.06 * fading)


class Learner:
    """A network with its optimizer, which plays in a league and learns from all its seats."""

    def __init__(self, model: ActorCritic, seed: int, budget: Budget) -> None:
        self._counts_decisions = budget.steps is not None
        self.model, self.rules = model, model.wiring.rules
        self.optimizer = torch.optim.Adam(model.parameters(), eps=1e-6, fused=True)
        self._rng = np.random.default_rng(seed)
        self._drafted = Layout.of(self.rules).slices["drafted"].span
        hidden = [0] * len(self.rules.role) + [side.hidden for side in self.rules.side.values()] + [0]
        self._hidden = np.array(hidden, np.float32)
        self._league: League | None = None

    def practise(self, league: League, lesson: Lesson, learnt: int, go_on: Callable[[int], bool]) -> None:
        """Play one rollout and learn from it. `go_on` is told how many decisions each step has made.

        Rollouts grow with the decisions `learnt` so far, so that a short run too has many.
        """
        if league is not self._league:
            self._league, self._rollout = (
                league,
                Rollout(league.games, len(self.rules.seats), LONGEST_ROLLOUT),
            )
        for _ in range(max(8, min(LONGEST_ROLLOUT, learnt // (16 * league.games)))):
            turns = league.turns()
            tokens = self._decide(turns, lesson) if len(turns.games) else turns.advice
            self._rollout.end(*league.step(tokens))
            if not go_on(len(tokens)):
                break
        places, advantages = self._rollout.advantages()
        # Decisions are used more than once where they are dear: on the Python engine, or in a short count.
        passes = 1 if league.is_compiled else 2
        if learnt < EARLY and (self._counts_decisions or not league.is_compiled):
            passes = 4
        size = min(league.games, games_at_once(self.rules))
        size *= 1 if passes > 2 else 2 if lesson.imitating or learnt < EARLY else 4
        for group in self.optimizer.param_groups:
            group["lr"] = lesson.learning_rate
        for _ in range(passes * (len(places) > 1)):
            spread = float(advantages[places].std()) + 1e-3
            for batch in np.array_split(self._rng.permutation(places), max(1, len(places) // size)):
                self._descend(batch, advantages[batch], spread, lesson)
        self._rollout.clear()

    def _decide(self, turns: Turns, lesson: Lesson) -> NDArray[np.int64]:
        with torch.inference_mode():
            verdict = self.model(turns.observation, turns.action_mask, turns.truth)
        log_chances = verdict.log_chances.cpu().numpy()
        tokens = np.array(draw_tokens(log_chances, turns.action_mask, self._rng.random(len(log_chances))))
        if lesson.imitating:
            tokens = np.where(turns.advice < 0, tokens, turns.advice)
        columns: dict[str, Any] = {
            "observation": turns.observation,
            "action_mask": turns.action_mask,
            "truth": turns.truth,
            "advice": turns.advice,
            "token": tokens,
            "log_chance": log_chances[np.arange(len(tokens)), tokens],
            "value": verdict.values.cpu().numpy(),
            "in_mid_move": turns.observation[:, self._drafted].any(1),
        }
        self._rollout.add(turns.games, turns.seat, columns)
        return tokens

    def _descend(
        self, places: NDArray[np.intp], gains: NDArray[np.float32], spread: float, lesson: Lesson
    ) -> None:
        """One step of gradient descent."""
        batch = {name: column[places] for name, column in self._rollout.columns.items()}
        log_chances, values, belief_logits = self.model(
            batch["observation"], batch["action_mask"], batch["truth"]
        )
        tensor = self.model.tensor
        advice = tensor(batch["advice"])[:, None]
        loss = VALUE_WEIGHT * (values - tensor(batch["value"] + gains)).square().mean()
        loss += BELIEF_WEIGHT * binary_cross_entropy_with_logits(
            belief_logits, tensor(batch["truth"] @ self._hidden)
        )
        loss -= lesson.teacher_weight * (log_chances.gather(1, advice.clamp(0)) * (advice >= 0)).mean()
        loss += lesson.entropy_weight * (log_chances.exp() * log_chances).sum(1).mean()
        if not lesson.imitating:
            chosen = log_chances.gather(1, tensor(batch["token"])[:, None])[:, 0]
            ratios, advantages = (chosen - tensor(batch["log_chance"])).exp(), tensor(gains / spread)
            loss -= torch.minimum(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages).mean()
        self.optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        self.optimizer.step()
