"""Teach the Detective of `mini` with sb3-contrib's MaskablePPO: python examples/train_sb3.py [STEPS]"""

import sys

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy

from mafiazoo.agents.training.sb3 import SB3VecEnv


def win_rate(model, games):
    games.seed(1_000_000)
    reward, _ = evaluate_policy(model, games, n_eval_episodes=320, deterministic=False, warn=False)
    return (reward + 1) / 2


def main(steps=25_000):
    torch.set_num_threads(1)
    games = SB3VecEnv("mini", 32, role="detective", opponents="random", rotate=True)
    model = MaskablePPO(
        "MultiInputPolicy", games, n_steps=32, batch_size=256, n_epochs=4, learning_rate=2e-3, seed=0
    )
    before = win_rate(model, games)
    after = win_rate(model.learn(steps), games)
    games.close()
    print(f"Games won: {before:.0%} before, {after:.0%} after {steps:,} steps")
    return before, after


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
