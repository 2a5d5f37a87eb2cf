"""The forms that an observation can take."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ...rules import Rules, SetupError, View
from .features import Features
from .history import COLUMNS, EventTable
from .layout import VERSIONS, Layout
from .order import OrderedFeatures
from .tokens import Draft, Vocabulary

MOST_EVENTS = 100_000


@dataclass(frozen=True)
class Format:
    """How observations are given. The fields are keywords of every environment."""

    version: int = 0
    """0 or 1, as in `-v0` and `-v1`."""
    rotate: bool = False
    """Each seat counts the seats round from its own, in observations and actions alike."""
    dtype: Any = "float32"
    """Or `uint8`, where 255 stands for 1."""
    events: int = 0
    """How many rows of the seat's latest events to add, under the key `events`."""
    flat: bool = False
    """One array, the features and then the mask, in place of a dictionary."""
    is_default: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.version not in VERSIONS or not isinstance(self.version, Integral):
            raise SetupError(f"version is 0 or 1, not {self.version!r}")
        names = [name for name in ("float32", "uint8") if self.dtype in (name, getattr(np, name))]
        if not names:
            raise SetupError(f"dtype is 'float32' or 'uint8', not {self.dtype!r}")
        object.__setattr__(self, "dtype", names[0])
        if not (isinstance(self.events, Integral) and 0 <= self.events <= MOST_EVENTS):
            raise SetupError(f"events is a number of rows from 0 to {MOST_EVENTS}, not {self.events!r}")
        if self.flat and self.events:
            raise SetupError("a flat observation has no room for events; choose one of the two")
        unusual = self.version or self.rotate or self.events or self.flat or self.dtype != "float32"
        object.__setattr__(self, "is_default", not unusual)

    def features(self, rules: Rules, seats: Sequence[int] | None = None) -> Features:
        return (OrderedFeatures if self.version else Features)(rules, seats)

    def space(self, rules: Rules) -> spaces.Space[Any]:
        size, tokens = Layout.of(rules, self.version).size, Vocabulary.of(rules).size
        dtype: Any = np.dtype(self.dtype)
        features = spaces.Box(0, 255 if self.dtype == "uint8" else 1, (size + tokens * self.flat,), dtype)
        if self.flat:
            return features
        space = spaces.Dict(observation=features, action_mask=spaces.Box(0, 1, (tokens,), np.int8))
        if self.events:
            highest = np.tile(np.array(EventTable.of(rules).highest, np.int16), (self.events, 1))
            space["events"] = spaces.Box(0, highest, dtype=np.int16)
        return space

    def observe(self, features: Features, row: int, view: View, draft: Draft | None) -> Any:
        """A seat's observation. `features` must have followed the game as far as `view` has."""
        rules = features.layout.rules
        observation = features.observe(row, draft, view.turn_in_period)
        mask = (draft.choice if draft else Vocabulary.of(rules).only_stop).mask.copy()
        if self.rotate:
            places, tokens = features.layout.rotation(view.seat)
            observation, mask = observation.take(places), mask.take(tokens)
        if self.flat:
            return self.compact(np.concatenate([observation, mask], dtype=np.float32))
        seen: dict[str, Any] = {"observation": self.compact(observation), "action_mask": mask}
        if self.events:
            seen["events"] = EventTable.of(rules).latest(view.events, self.events)
            if self.rotate:
                rotate_events(seen["events"], view.seat, len(rules.seats))
        return seen

    def compact(self, features: NDArray[np.float32]) -> NDArray[Any]:
        """Features in this format's type."""
        return (features * 255 + 0.5).astype(np.uint8) if self.dtype == "uint8" else features

    def token(self, rules: Rules, seat: int, action: int) -> int:
        """The token that a seat's action stands for."""
        seats = len(rules.seats)
        return (action + seat) % seats if self.rotate and 0 <= action < seats else action


def rotate_events(events: NDArray[np.int16], seat: Any, seats: int) -> None:
    """Count the seats in rows of events round from `seat`, in place."""
    named = events[..., COLUMNS.index("actor") : COLUMNS.index("target") + 1]
    named[...] = np.where(named > 0, (named - 1 - seat) % seats + 1, 0)
