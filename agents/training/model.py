"""The network in torch, with a critic that sees the true roles."""

from __future__ import annotations

from math import sqrt
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import Parameter, ParameterDict

from ...envs.encoding.truth import Truth
from ...rules import SetupError
from ..policy import Policy
from ..policy.network import Array, Batch, Inputs, Shape, exchange, layer_sizes, run
from ..policy.wiring import Wiring

SHAPE = Shape(width=48, channels=16, layers=2)


class Verdict(NamedTuple):
    log_chances: torch.Tensor
    """(batch, token), hugely negative outside the mask."""
    values: torch.Tensor
    """(batch,): the reward that the seat can expect."""
    belief_logits: torch.Tensor
    """(batch, seat): that each seat is on a hidden side."""


class ActorCritic(torch.nn.Module):
    """The truth reaches only the critic's last layer, never a choice or a belief."""

    def __init__(self, wiring: Wiring, shape: Shape = SHAPE, seed: int = 0) -> None:
        super().__init__()
        self.wiring, self.shape, self._sparse = wiring, shape, _sparse_wiring(wiring)
        rules, width = wiring.rules, shape.width
        sizes = wiring.sizes(shape) | layer_sizes("critic", shape)
        sizes |= {"truth": (Truth.shape(rules)[1], width), "worth": (3 * width, width), "value": (width, 1)}
        self.names = list(sizes)
        generator = torch.Generator().manual_seed(seed % 2**63)
        self.arrays = ParameterDict(
            {name.replace(".", "_"): _draw(name, size, generator) for name, size in sizes.items()}
        )

    @property
    def device(self) -> torch.device:
        return self.arrays["bias"].device

    def weights(self) -> dict[str, Array]:
        arrays = dict(self.arrays.named_parameters())
        return {name: arrays[name.replace(".", "_")] for name in self.names}

    def export(self, sharpness: float = 1, **training: Any) -> Policy:
        """A copy of all but the critic, for NumPy. Its tokens' logits are multiplied by `sharpness`."""
        weights = self.weights()
        arrays = {name: weights[name].detach().cpu().numpy() for name in self.wiring.sizes(self.shape)}
        scales = dict.fromkeys(("words", "words.bias", "gate"), sharpness) | {"pick": (sharpness, 1)}
        arrays = {name: array * np.array(scales.get(name, 1), np.float32) for name, array in arrays.items()}
        return Policy.wired(self.wiring, self.shape, arrays, **training)

    def tensor(self, array: NDArray[Any]) -> torch.Tensor:
        return torch.as_tensor(array, device=self.device)

    def forward(
        self, observations: NDArray[np.float32], masks: NDArray[np.int8], truth: NDArray[np.float32]
    ) -> Verdict:
        w = self.weights()
        outputs = run(w, self.shape.layers, self._split(observations), torch.relu_)
        logits = self.wiring.arrange(torch.cat([outputs.seat_logits, outputs.word_logits], 1))
        seats = outputs.seats + self.tensor(truth) @ w["truth"]
        seats = exchange(w, "critic", outputs.inputs, seats, torch.relu_)
        values = torch.relu(outputs.inputs.summarise(seats) @ w["worth"]) @ w["value"]
        log_chances = logits.masked_fill(self.tensor(masks == 0), -1e8).log_softmax(1)
        return Verdict(log_chances, values[:, 0], outputs.belief_logits)

    def _split(self, observations: NDArray[np.float32]) -> Batch:
        if self.device.type == "cpu" and self._sparse:
            return self._sparse.split(observations)
        return Inputs(*map(self.tensor, self.wiring.split(observations)))


def _sparse_wiring(wiring: Wiring) -> Any:
    try:
        from .sparse import SparseWiring
    except ImportError:  # it needs Numba
        return None
    return SparseWiring(wiring)


def find_device(name: str = "auto") -> torch.device:
    """The device of this name; `auto` is a GPU if torch finds one, and otherwise the CPU."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        return torch.zeros(1, device=name).add(1).cpu().new_empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise SetupError(f"torch cannot use the device {name}: {str(error).splitlines()[0]}") from None


def _draw(name: str, size: tuple[int, ...], generator: torch.Generator) -> Parameter:
    if len(size) == 1:
        return Parameter(torch.zeros(size))
    # Few of the features are set at once, so their weights do not shrink with their number.
    fixed = {"table": 0.15, "seats": 0.3, "links": 0.4, "truth": 0.3}
    fixed |= dict.fromkeys(("pick", "words", "value", "gate"), 0.02)
    return Parameter(torch.randn(size, generator=generator) * fixed.get(name, 0.6 / sqrt(size[0])))
