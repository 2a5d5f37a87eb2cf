"""The network as a policy for sb3-contrib's MaskablePPO, with a critic that sees the true roles."""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np
import torch
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from torch.nn import Parameter, ParameterDict
from torch.nn.functional import binary_cross_entropy_with_logits

from ...envs.encoding.truth import Truth
from ...rules import Rules
from ..policy import Policy
from ..policy.network import Array, Inputs, Shape, exchange, run, summarise
from ..policy.wiring import Wiring


class Verdict(NamedTuple):
    log_chances: torch.Tensor
    """(batch, token), hugely negative outside the mask."""
    values: torch.Tensor
    belief_loss: torch.Tensor


class ActorCritic(MaskableMultiInputActorCriticPolicy):
    """The truth reaches only the critic's last layer and the loss of the beliefs, never a choice."""

    belief_per_entropy = 0.0
    """The weight of the beliefs' loss, divided by that of the entropy."""

    def __init__(self, *spaces: Any, rules: Rules, shape: Shape) -> None:
        self.rules, self.shape, self.wiring = rules, shape, Wiring.of(rules)
        super().__init__(*spaces)

    def _build(self, lr_schedule: Any) -> None:
        rules, width = self.rules, self.shape.width
        sizes = self.wiring.sizes(self.shape) | self.wiring.layer_sizes("critic", self.shape)
        sizes |= {
            "truth": (Truth.shape(rules)[1], width),
            "worth": (3 * width, width),
            "value": (width, 1),
        }
        self.names = list(sizes)
        self.arrays = ParameterDict(
            {name.replace(".", "_"): _draw(name, size) for name, size in sizes.items()}
        )
        hidden = [float(side.hidden) for side in rules.side.values()]
        self.hidden = torch.tensor([0.0] * len(rules.role) + hidden + [0.0])
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-6, fused=True)

    def weights(self) -> dict[str, Array]:
        return {name: self.arrays[name.replace(".", "_")] for name in self.names}

    def export(self, **training: Any) -> Policy:
        weights = self.weights()
        arrays = {name: weights[name].detach().numpy() for name in self.wiring.sizes(self.shape)}
        return Policy.made_for(self.rules, self.shape, arrays, **training)

    def judge(self, observations: Any) -> Verdict:
        w, truth = self.weights(), observations["truth"]
        inputs = Inputs(*map(torch.as_tensor, self.wiring.split(observations["observation"].numpy())))
        outputs = run(w, self.shape.layers, inputs, torch.relu)
        logits = torch.cat([outputs.seat_logits, outputs.word_logits], 1)
        seats = exchange(w, "critic", outputs.inputs, outputs.seats + truth @ w["truth"], torch.relu)
        hidden = truth @ self.hidden
        worth = torch.relu(summarise(inputs, seats) @ w["worth"]) @ w["value"]
        return Verdict(
            logits.masked_fill(observations["action_mask"] == 0, -1e8).log_softmax(1),
            worth + _standing(hidden, truth[..., -1], inputs.focus[:, 1]),
            binary_cross_entropy_with_logits(outputs.belief_logits, hidden),
        )

    def forward(self, obs: Any, deterministic: bool = False, action_masks: np.ndarray | None = None) -> Any:
        log_chances, values, _ = self.judge(obs)
        actions = log_chances.argmax(1, keepdim=True) if deterministic else log_chances.exp().multinomial(1)
        return actions[:, 0], values, log_chances.gather(1, actions)[:, 0]

    def evaluate_actions(self, obs: Any, actions: torch.Tensor, action_masks: Any = None) -> Any:
        log_chances, values, belief_loss = self.judge(obs)
        entropy = -(log_chances.exp() * log_chances).sum(1)
        # PPO has no place for a further loss, so that of the beliefs goes in with the entropy bonus.
        bonus = entropy - self.belief_per_entropy * belief_loss
        return values, log_chances.gather(1, actions[:, None])[:, 0], bonus

    def predict_values(self, obs: Any) -> torch.Tensor:
        return self.judge(obs).values


def _standing(hidden: torch.Tensor, suspicion: torch.Tensor, own: torch.Tensor) -> torch.Tensor:
    """A first guess at a seat's value, which the critic corrects: how well suspicion falls for its side.

    With it a speech earns credit as soon as it sways the table, long before the critic has seen enough games.
    """
    weights = suspicion.square()
    on_target = ((hidden - 0.5) * weights).sum(1) / (weights.sum(1) + 1e-3)
    return (on_target * (1 - 2 * (hidden * own).sum(1)))[:, None]


def _draw(name: str, size: tuple[int, ...]) -> Parameter:
    if len(size) == 1:
        return Parameter(torch.zeros(size))
    # Few of the features are set at once, so their weights do not shrink with their number.
    fixed = {
        "table": 0.15,
        "seats": 0.3,
        "links": 0.4,
        "truth": 0.3,
        "pick": 0.02,
        "words": 0.02,
        "value": 0.02,
    }
    return Parameter(torch.randn(size) * fixed.get(name, 0.6 / sqrt(size[0])))
