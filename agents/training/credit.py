"""Which tokens get the credit for what follows."""

from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer


class MoveBuffer(MaskableDictRolloutBuffer):
    """GAE that decays from move to move and not from token to token.

    Nothing happens until a move is whole, so its first token has as much to do with the result as its last.
    """

    def __init__(self, *args: Any, drafted: slice, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.drafted = drafted

    def compute_returns_and_advantage(self, last_values: torch.Tensor, dones: np.ndarray) -> None:
        in_mid_move: Any = self.observations["observation"][..., self.drafted].any(-1)
        later, going_on, carried = last_values.numpy().ravel(), 1 - dones, np.zeros(self.n_envs)
        for step in reversed(range(self.buffer_size)):
            surprise = self.rewards[step] + self.gamma * later * going_on - self.values[step]
            self.advantages[step] = surprise + self.gamma * going_on * carried
            carried = self.advantages[step] * np.where(in_mid_move[step], 1, self.gae_lambda)
            later, going_on = self.values[step], 1 - self.episode_starts[step]
        self.returns = self.advantages + self.values
