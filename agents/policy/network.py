"""The network of a policy, written once for NumPy and for torch.

The same weights read every seat, and seats pass messages along who accused, reported on or voted against
whom. So what is learned about one seat holds for all, at a table of any size.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ...envs.encoding.layout import Layout
from ...envs.encoding.tokens import Vocabulary
from ...rules import Rules

Array = Any
"""A NumPy array or a torch tensor."""
Weights = Mapping[str, Array]


class Shape(NamedTuple):
    width: int = 64
    channels: int = 32
    """How many numbers a seat sends to each other seat."""
    layers: int = 3


class Inputs(NamedTuple):
    """A batch of observations, sorted by how many seats each feature is about."""

    table: Array
    """(batch, feature)"""
    seats: Array
    """(batch, seat, feature)"""
    links: Array
    """(batch, seat, seat, feature), in both directions."""
    focus: Array
    """(batch, 3, seat): the weights of the whole table, of oneself, and of the seat last named."""


class Wiring:
    """Where each input lies in an observation."""

    def __init__(self, rules: Rules) -> None:
        layout, n = Layout.of(rules), len(rules.seats)
        found: list[list[Array]] = [[], [], []]
        for part in layout.slices.values():
            places = np.arange(layout.size)[part.span].reshape(part.shape)
            axes = [number for number, axis in enumerate(part.axes) if axis == "seat"]
            if part.axes == ("token",):
                found[0].append(places[n:])
                places, axes = places[:n], [0]
            if len(axes) == 2:
                found[2].append(np.moveaxis(places, axes[::-1], (0, 1)).reshape(n, n, -1))
            found[len(axes)].append(np.moveaxis(places, axes, range(len(axes))).reshape(*[n] * len(axes), -1))
        self.table, self.seats, self.links = (np.concatenate(places, -1) for places in found)
        self.focus = np.array(
            [[layout.at[name] + seat for seat in rules.seats] for name in ("seat", "seat", "last_token")]
        )
        self.words = [str(word) for word in Vocabulary.of(rules).args[n:]]
        self.meaning = {
            **{name: list(part.axes) for name, part in layout.slices.items()},
            **{
                f"[{axis}]": list(map(str, words))
                for axis, words in layout.index.items()
                if axis not in ("seat", "token")
            },
            "[token]": self.words,
        }
        """What the inputs and outputs stand for. It does not depend on the number of seats."""

    @staticmethod
    def of(rules: Rules) -> Wiring:
        if Wiring not in rules.cache:
            rules.cache[Wiring] = Wiring(rules)
        return rules.cache[Wiring]

    def split(self, observations: Array) -> Inputs:
        inputs = Inputs(
            *(observations.take(places, 1) for places in (self.table, self.seats, self.links, self.focus))
        )
        inputs.focus[:, 0] = 1 / len(self.seats)
        return inputs

    def sizes(self, shape: Shape) -> dict[str, tuple[int, ...]]:
        """The shape of each array of weights."""
        width = shape.width
        sizes = {"table": (len(self.table), width), "seats": (self.seats.shape[1], width), "bias": (width,)}
        sizes["links"] = (self.links.shape[2], shape.channels)
        for layer in range(shape.layers):
            sizes |= self.layer_sizes(str(layer), shape)
        sizes |= {"summary": (3 * width, width), "summary.bias": (width,), "pick": (width, 2)}
        return sizes | {"words": (width, len(self.words)), "words.bias": (len(self.words),)}

    @staticmethod
    def layer_sizes(name: str, shape: Shape) -> dict[str, tuple[int, ...]]:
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


def summarise(inputs: Inputs, seats: Array) -> Array:
    return (inputs.focus @ seats).reshape(len(seats), -1)


def exchange(w: Weights, name: str, inputs: Inputs, seats: Array, relu: Callable[[Array], Array]) -> Array:
    """One round of messages between the seats."""
    received = (inputs.links * _times(seats, w[f"{name}.send"])[:, None]).sum(2)
    shared = summarise(inputs, seats) @ w[f"{name}.focus"] + w[f"{name}.bias"]
    heard = _times(seats, w[f"{name}.own"]) + _times(received, w[f"{name}.receive"])
    return seats + relu(heard + shared[:, None])


class Outputs(NamedTuple):
    inputs: Inputs
    """With the links as the network has weighed them."""
    seats: Array
    """(batch, seat, width): what the network has made of each seat."""
    seat_logits: Array
    word_logits: Array
    belief_logits: Array
    """(batch, seat): that each seat is on a hidden side."""


def run(w: Weights, layers: int, inputs: Inputs, relu: Callable[[Array], Array] = _relu) -> Outputs:
    inputs = inputs._replace(links=_times(inputs.links, w["links"]))
    seats = relu(_times(inputs.seats, w["seats"]) + (inputs.table @ w["table"] + w["bias"])[:, None])
    for layer in range(layers):
        seats = exchange(w, str(layer), inputs, seats, relu)
    summary = relu(summarise(inputs, seats) @ w["summary"] + w["summary.bias"])
    picked = _times(seats, w["pick"])
    return Outputs(inputs, seats, picked[..., 0], summary @ w["words"] + w["words.bias"], picked[..., 1])
