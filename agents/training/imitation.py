"""A warm start: the policy learns a bot's moves, the critic the results, and the beliefs the truth."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from ...envs.bots import play_agent
from ...envs.encoding.features import Features, Observation
from ...envs.encoding.tokens import Draft, Mask, Vocabulary
from ...envs.encoding.truth import Truth
from ...rules import FORFEIT, Game, Move, Rules
from ..base import agent_seed
from ..seats import make_agent
from .model import ActorCritic

SMOOTHING = 0.05
"""The share of each target that is spread over the legal tokens, so that PPO still tries them all."""


class Example(NamedTuple):
    observation: Observation
    action_mask: Mask
    truth: NDArray[np.float32]
    token: int
    reward: float


def watch(rules: Rules, teacher: str, seed: int) -> tuple[list[Example], float]:
    """Every token of a game with the teacher in all seats, and the share of those seats that won."""
    game, features, rng = Game(rules, seed), Features(rules), Random(seed)
    agents = [make_agent(teacher, agent_seed(seed, seat)) for seat in rules.seats]
    seen: list[tuple[int, Example]] = []
    known = Truth()
    game.pass_idle()
    while game.pending:
        seat, decision = next(iter(game.pending.items()))
        features.follow_log(game.log)
        draft, truth, made = Draft(Vocabulary.of(rules), decision), known.of(game), len(game.history)
        if draft.move is None:
            view = game.view(seat)
            play_agent(game, view, agents[seat])
            known.hear(agents[seat], view)
            for token in _spell(draft, game.history[made][1], rng):
                seen.append(
                    (seat, Example(features.observe(seat, draft), draft.choice.mask, truth, token, 0))
                )
        else:
            game.submit(seat, draft.move)
        game.pass_idle()
    outcome = game.outcome
    assert outcome
    won = len(outcome.seats) / (len(rules.seats) - len(outcome.empty))
    return [example._replace(reward=outcome.reward(seat)) for seat, example in seen], won


def _spell(draft: Draft, move: Move, rng: Random) -> Iterator[int]:
    """Each token of the move, yielded before it is added."""
    offer = draft.decision.offer_for(move)
    if offer and offer.unordered:
        # A bot may list them in seat order, which the network cannot see.
        shuffled = tuple(rng.sample(move.args, len(move.args)))
        move = move._replace(args=shuffled) if offer.allows(shuffled) else move
    while draft.move is None and move != FORFEIT:
        token = draft.toward(move)
        yield token
        draft.add(token)


def imitate(model: ActorCritic, examples: Sequence[Example], learning_rate: float) -> None:
    """One step of gradient descent."""
    columns = zip(Example._fields, zip(*examples, strict=True), strict=True)
    batch = {name: torch.from_numpy(np.array(column)) for name, column in columns}
    log_chances, values, belief_loss = model.judge(batch)
    legal = batch["action_mask"].float()
    targets = SMOOTHING * legal / legal.sum(1, keepdim=True)
    targets[torch.arange(len(examples)), batch["token"]] += 1 - SMOOTHING
    value_loss = (values[:, 0] - batch["reward"].float()).square().mean()
    loss = -(targets * log_chances).sum(1).mean() + 0.25 * value_loss + belief_loss
    for group in model.optimizer.param_groups:
        group["lr"] = learning_rate
    model.optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    model.optimizer.step()
