"""Teach the Detective of `mini` with TorchRL's PPO: python examples/train_torchrl.py [STEPS]"""

import sys

import torch
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import Compose, DTypeCastTransform, GymWrapper, TransformedEnv
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

from mafiazoo.envs import vector_env

BATCH = 1024
KEYS = "observation", "mask", "action", "action_log_prob", "advantage", "value_target"


def main(steps=25_000):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    # TorchRL resets the games that have ended itself.
    games = vector_env(
        "mini", 32, role="detective", opponents="random", rotate=True, autoreset_mode="Disabled"
    )
    as_bool = DTypeCastTransform(torch.int8, torch.bool, in_keys=["action_mask"], out_keys=["mask"])
    env = TransformedEnv(GymWrapper(games, categorical_action_encoding=True), Compose(as_bool))
    env.set_seed(0)

    features, tokens = games.layout.size, games.vocabulary.size
    actor = ProbabilisticActor(
        TensorDictModule(MLP(features, tokens, num_cells=[64, 64]), ["observation"], ["logits"]),
        in_keys=["logits", "mask"],
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(MLP(features, 1, num_cells=[64, 64]), in_keys=["observation"])
    advantage = GAE(gamma=1.0, lmbda=0.95, value_network=critic)
    ppo = ClipPPOLoss(actor, critic, entropy_coeff=0.001, normalize_advantage=True)
    optimizer = torch.optim.Adam(ppo.parameters(), 2e-3)

    curve = []
    for batch in Collector(env, actor, frames_per_batch=BATCH, total_frames=max(1, steps // BATCH) * BATCH):
        curve.append((batch["next", "reward"][batch["next", "done"]] > 0).float().mean().item())
        with torch.no_grad():
            rows = advantage(batch).select(*KEYS).reshape(-1)
        for _ in range(4):
            for places in torch.randperm(BATCH).split(256):
                losses = ppo(rows[places])
                optimizer.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
                optimizer.step()
    games.close()
    before, after = (torch.tensor(part).mean().item() for part in (curve[:3], curve[-3:]))
    print(f"Games won: {before:.0%} before, {after:.0%} after {steps:,} steps")
    return before, after


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
