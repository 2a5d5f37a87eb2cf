"""Where a network's inputs lie in an observation, and which tokens its outputs stand for.

Both are found by name. So a network outlives a change of the rules that adds, drops or reorders words.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np

from ...envs.encoding.layout import Layout
from ...envs.encoding.tokens import Vocabulary
from ...rules import Rules
from .network import Array, Inputs, Shape, layer_sizes

Meaning = dict[str, list[str]]
"""The axes of each slice, and under `[AXIS]` the words along each axis. The seats are left out."""
_ABSENT = -1
_UNKNOWN_LOGIT = -30.0
_MOST_CELLS = 10**7


class Wiring:
    """For a network that was made with `meaning`, by default that of these rules.

    An input that the rules no longer have is 0. A token that the network does not know is its last choice.
    """

    def __init__(self, rules: Rules, version: int = 0, meaning: Meaning | None = None) -> None:
        layout, n = Layout.of(rules, version), len(rules.seats)
        current = _meaning_of(layout)
        self.rules, self.version, self.needed = rules, version, layout.size
        self.meaning = meaning = current if meaning is None else meaning
        self.words = meaning["[token]"]
        found: list[list[Array]] = [[], [], []]
        for name, written in meaning.items():
            if name.startswith("["):
                continue
            places = self._places(layout, current, name)
            axes = [number for number, axis in enumerate(written) if axis == "seat"]
            if written == ["token"]:
                found[0].append(places[n:])
                places, axes = places[:n], [0]
            if len(axes) == 2:
                found[2].append(np.moveaxis(places, axes[::-1], (0, 1)).reshape(n, n, -1))
            found[len(axes)].append(np.moveaxis(places, axes, range(len(axes))).reshape(*[n] * len(axes), -1))
        self.table, self.seats, self.links = (np.concatenate(places, -1) for places in found)
        self.focus = np.array(
            [[layout.at[name] + seat for seat in rules.seats] for name in ("seat", "seat", "last_token")]
        )
        self._padded = any((places == _ABSENT).any() for places in (self.table, self.seats, self.links))
        self._outputs = None
        if self.words != current["[token]"]:
            self._outputs = _after_seats(n, _find(current["[token]"], self.words))

    @staticmethod
    def of(rules: Rules, version: int = 0) -> Wiring:
        if (Wiring, version) not in rules.cache:
            rules.cache[Wiring, version] = Wiring(rules, version)
        return rules.cache[Wiring, version]

    def never_met(self) -> str:
        """A role in the cast or a kind of decision that the network does not know, if there is one."""
        for axis, words in (("role", self.rules.cast), ("topic", self.rules.topic)):
            if strange := sorted(set(words) - set(self.meaning.get(f"[{axis}]", ()))):
                return f"the {axis} {strange[0]}"
        return ""

    def split(self, observations: Array) -> Inputs:
        if self._padded:
            observations = np.pad(observations, ((0, 0), (0, 1)))
        table, seats, links = (
            observations.take(places, 1) for places in (self.table, self.seats, self.links)
        )
        return Inputs(table, seats, links, self.focus_of(observations))

    def focus_of(self, observations: Array) -> Array:
        focus = observations.take(self.focus, 1)
        focus[:, 0] = 1 / len(self.seats)
        return focus

    def arrange(self, logits: Array) -> Array:
        """The network's logits in the order of the rules' tokens."""
        if self._outputs is None:
            return logits
        arranged = logits[:, self._outputs]
        arranged[:, self._outputs == _ABSENT] = _UNKNOWN_LOGIT
        return arranged

    def sizes(self, shape: Shape) -> dict[str, tuple[int, ...]]:
        """The shape of each array of weights."""
        width = shape.width
        sizes = {"table": (len(self.table), width), "seats": (self.seats.shape[1], width), "bias": (width,)}
        sizes["links"] = (self.links.shape[2], shape.channels)
        for layer in range(shape.layers):
            sizes |= layer_sizes(str(layer), shape)
        sizes |= {"summary": (3 * width, width), "summary.bias": (width,), "pick": (width, 2)}
        sizes |= {"words": (width, len(self.words)), "words.bias": (len(self.words),)}
        return sizes | ({"gate": (width, 1)} if self.version else {})

    layer_sizes = staticmethod(layer_sizes)

    def _places(self, layout: Layout, current: Meaning, name: str) -> Array:
        """The place in an observation of each cell of one of the network's slices."""
        n, picks = layout.seats, list[Any]()
        for axis in self.meaning[name]:
            if axis == "seat":
                picks.append(np.arange(n))
            else:
                words = _find(self.meaning[f"[{axis}]"], current.get(f"[{axis}]", []))
                picks.append(_after_seats(n, words) if axis == "token" else words)
        if prod(map(len, picks)) > _MOST_CELLS:
            raise ValueError(f"the slice {name} is too large")
        if current.get(name) != self.meaning[name]:
            return np.full([len(pick) for pick in picks], _ABSENT)
        part = layout.slices[name]
        block = np.arange(layout.size)[part.span].reshape(part.shape)
        return np.pad(block, (0, 1), constant_values=_ABSENT)[np.ix_(*picks)] if picks else block


def _meaning_of(layout: Layout) -> Meaning:
    axes = {axis: words for axis, words in layout.index.items() if axis not in ("seat", "token")}
    return {
        **{name: list(part.axes) for name, part in layout.slices.items()},
        **{f"[{axis}]": list(map(str, words)) for axis, words in axes.items()},
        "[token]": [str(word) for word in Vocabulary.of(layout.rules).args[layout.seats :]],
    }


def _find(words: Sequence[str], among: Sequence[str]) -> Array:
    """Each word's place in another list. A word that stands twice, as a verb and a role, keeps its order."""
    places = {word: place for place, word in enumerate(_numbered(among))}
    return np.array([places.get(word, _ABSENT) for word in _numbered(words)], np.intp)


def _numbered(words: Iterable[str]) -> Iterable[tuple[str, int]]:
    seen: Counter[str] = Counter()
    for word in words:
        seen[word] += 1
        yield word, seen[word]


def _after_seats(seats: int, places: Array) -> Array:
    """Places among the words as places among the tokens, which begin with the seats."""
    return np.concatenate([np.arange(seats), np.where(places == _ABSENT, _ABSENT, places + seats)])
