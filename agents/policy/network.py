"""The network of a policy, written once for NumPy and for torch.

The same weights read every seat, and seats pass messages along who accused, reported on or voted against
whom. So what is learned about one seat holds for all, at a table of any size.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np

from ...rules.compat import keep_old_names

Array = Any
"""A NumPy array or a torch tensor."""
Weights = Mapping[str, Array]


class Shape(NamedTuple):
    width: int = 64
    channels: int = 32
    """How many numbers a seat sends to each other seat."""
    layers: int = 3


class Batch(Protocol):
    """What the network needs of a batch of observations."""

    def read(self, w: Weights) -> tuple[Batch, Array, Array]:
        """The batch with its links weighed, and the first layer's sums for the table and for each seat."""
        ...

    def summarise(self, seats: Array) -> Array:
        """The mean of the seats' rows, one's own, and that of the seat last named, side by side."""
        ...

    def deliver(self, sent: Array) -> Array:
        """What each seat receives along its weighed links."""
        ...


class Inputs(NamedTuple):
    """A `Batch` as arrays, sorted by how many seats each feature is about."""

    table: Array
    """(batch, feature)"""
    seats: Array
    """(batch, seat, feature)"""
    links: Array
    """(batch, seat, seat, feature), in both directions."""
    focus: Array
    """(batch, 3, seat): the weights of the whole table, of oneself, and of the seat last named."""

    def read(self, w: Weights) -> tuple[Inputs, Array, Array]:
        weighed = self._replace(links=_times(self.links, w["links"]))
        return weighed, self.table @ w["table"], _times(self.seats, w["seats"])

    def summarise(self, seats: Array) -> Array:
        return (self.focus @ seats).reshape(len(seats), -1)

    def deliver(self, sent: Array) -> Array:
        return (self.links * sent[:, None]).sum(2)


def layer_sizes(name: str, shape: Shape) -> dict[str, tuple[int, ...]]:
    """The shapes of the weights of one round of messages."""
    width, channels = shape.width, shape.channels
    sizes = {
        "send": (width, channels), "receive": (channels, width), "own": (width, width),
        "focus": (3 * width, width), "bias": (width,),
    }  # fmt: skip
    return {f"{name}.{part}": size for part, size in sizes.items()}


def _relu(array: Array) -> Array:
    return np.maximum(array, 0)


def _times(rows: Array, matrix: Array) -> Array:
    """One large product, where NumPy would make one for each observation."""
    return (rows.reshape(-1, rows.shape[-1]) @ matrix).reshape(*rows.shape[:-1], -1)


def exchange(w: Weights, name: str, inputs: Batch, seats: Array, relu: Callable[[Array], Array]) -> Array:
    """One round of messages between the seats."""
    received = inputs.deliver(_times(seats, w[f"{name}.send"]))
    shared = inputs.summarise(seats) @ w[f"{name}.focus"] + w[f"{name}.bias"]
    heard = _times(seats, w[f"{name}.own"]) + _times(received, w[f"{name}.receive"])
    return seats + relu(heard + shared[:, None])


class Outputs(NamedTuple):
    inputs: Batch
    """With the links as the network has weighed them."""
    seats: Array
    """(batch, seat, width): what the network has made of each seat."""
    seat_logits: Array
    word_logits: Array
    belief_logits: Array
    """(batch, seat): that each seat is on a hidden side."""


def run(w: Weights, layers: int, inputs: Batch, relu: Callable[[Array], Array] = _relu) -> Outputs:
    inputs, table, seats = inputs.read(w)
    seats = relu(seats + (table + w["bias"])[:, None])
    for layer in range(layers):
        seats = exchange(w, str(layer), inputs, seats, relu)
    summary = relu(inputs.summarise(seats) @ w["summary"] + w["summary.bias"])
    picked = _times(seats, w["pick"])
    seat_logits, belief_logits = picked[..., 0], picked[..., 1]
    if "gate" in w:
        # Beliefs learn from the truth, far faster than moves do from wins. So a move may lean on them as a
        # whole, towards the suspects or away from them.
        seat_logits = seat_logits + (summary @ w["gate"]) * constant(belief_logits).clip(-4, 4)
    return Outputs(inputs, seats, seat_logits, summary @ w["words"] + w["words.bias"], belief_logits)


def constant(array: Array) -> Array:
    """The array, with no gradient flowing back through it."""
    return array.detach() if hasattr(array, "detach") else array


keep_old_names(__name__)
