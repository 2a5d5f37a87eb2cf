"""Self-play in one file: one network takes every seat of `mini`, and PPO trains it on all their moves.

pip install ".[train]"
python examples/train_self_play.py
"""

import numpy as np
import torch
from torch import nn

from mafiazoo.agents.batched import seat_network
from mafiazoo.envs import batch_env

GAMES, STEPS, ROUNDS = 256, 48, 25


def collect(games, step, actor):
    """Play on, and give each move the reward that its seat had at the end of its game."""
    rows, seen, ends = np.arange(GAMES), [], []
    for _ in range(STEPS):
        observations, masks = torch.from_numpy(step.observation), torch.from_numpy(step.action_mask)
        with torch.no_grad():
            choice = distribution(actor, observations, masks)
        actions, seats = choice.sample(), step.seat
        seen.append((observations, masks, actions, choice.log_prob(actions)))
        step = games.step(actions.numpy())
        ends.append((seats, step.terminated | step.truncated, step.rewards))
    results, returns = np.full((GAMES, games.num_seats), np.nan, np.float32), []
    for seats, ended, rewards in reversed(ends):
        results[ended] = rewards[ended]
        returns.insert(0, torch.from_numpy(results[rows, seats]))
    known = ~torch.cat(returns).isnan()  # the games that are still in play teach nothing
    return step, [torch.cat(column)[known] for column in (*zip(*seen, strict=True), returns)]


def distribution(actor, observations, masks):
    return torch.distributions.Categorical(logits=actor(observations).masked_fill(masks == 0, -1e8))


def learn(actor, critic, optimizer, columns):
    for batch in torch.randperm(len(columns[0])).split(512):
        observations, masks, actions, old_log_chances, returns = (column[batch] for column in columns)
        choice, errors = distribution(actor, observations, masks), returns - critic(observations)[:, 0]
        ratios, advantages = (choice.log_prob(actions) - old_log_chances).exp(), errors.detach()
        gain = torch.minimum(ratios * advantages, ratios.clamp(0.8, 1.2) * advantages)
        optimizer.zero_grad()
        (errors.square() - gain - 0.01 * choice.entropy()).mean().backward()
        optimizer.step()


def town_wins(actor):
    """How often the network's town beats a random Mafia member, whom the caller plays here."""
    games = batch_env("mini", 300, opponents=seat_network(actor, rotate=True), learners="mafia")
    games.reset(seed=10**9)
    mafia, results = games.learners().argmax(1), {}
    while len(results) < games.num_games:
        step = games.step(games.random_actions())
        for row in np.flatnonzero(step.terminated):
            results.setdefault(row, step.rewards[row, mafia[row]] < 0)
    return np.mean(list(results.values()))


def main():
    torch.manual_seed(0)
    # With rotate, each seat counts the others from its own place, so what one seat learns holds for all.
    games = batch_env("mini", GAMES, rotate=True)
    actor, critic = (
        nn.Sequential(nn.Linear(games.layout.size, 64), nn.ReLU(), nn.Linear(64, outputs))
        for outputs in (games.vocabulary.size, 1)
    )
    optimizer = torch.optim.Adam([*actor.parameters(), *critic.parameters()], 2e-3)
    before, step = town_wins(actor), games.reset(seed=0)
    for _ in range(ROUNDS):
        step, columns = collect(games, step, actor)
        learn(actor, critic, optimizer, columns)
    after = town_wins(actor)
    print(f"Against a random Mafia member, the town won {before:.0%} before and {after:.0%} after.")
    return before, after


if __name__ == "__main__":
    main()
