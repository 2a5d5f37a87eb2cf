"""A trained network, and the games that it can play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...envs.encoding.format import Format
from ...envs.encoding.layout import FEATURE_VERSION, VERSIONS
from ...envs.encoding.tokens import Mask
from ...rules import Rules
from ...rules.mechanics.floor import BIDDING
from ..batched import draw_tokens
from . import files
from .files import SHIPPED_VERSIONS, Header, PolicyError, shipped_version
from .network import Outputs, Shape, run
from .wiring import Wiring

_MOST_WIRINGS = 16


class Policy:
    """Weights with their header. It reads observations in its `format`, or in any later version of it."""

    def __init__(self, header: Header, weights: Mapping[str, NDArray[Any]], name: str = "the policy") -> None:
        self.header, self.name = header, name
        self.shape = Shape(header.width, header.channels, header.layers)
        self.weights = {key: np.array(array, np.float32) for key, array in weights.items()}
        self._wirings: dict[Rules, Wiring] = {}

    @staticmethod
    def made_for(rules: Rules, shape: Shape, weights: Mapping[str, NDArray[Any]], **training: Any) -> Policy:
        """A policy whose weights read the features of `-v0`."""
        return Policy.wired(Wiring.of(rules), shape, weights, **training)

    @staticmethod
    def wired(wiring: Wiring, shape: Shape, weights: Mapping[str, NDArray[Any]], **training: Any) -> Policy:
        rules = wiring.rules
        header = Header(
            ruleset=rules.id, ruleset_version=rules.ruleset.version,
            feature_version=FEATURE_VERSION + wiring.version, options=rules.options.given(),
            meaning=wiring.meaning, training=training, **shape._asdict(),
        )  # fmt: skip
        return Policy(header, weights)

    @staticmethod
    def load(path: str | Path) -> Policy:
        """Read a file, `default` or `default@VERSION`. A file holds only arrays, so loading runs no code."""
        file = SHIPPED_VERSIONS[version] if (version := shipped_version(path)) else Path(path).expanduser()
        try:
            status = file.stat()
            return _read(
                file.absolute(), f"policy:{path}", (status.st_mtime_ns, status.st_size, status.st_ino)
            )
        except OSError as error:
            raise PolicyError(f"cannot read policy:{path}: {error.strerror or error}") from None

    def save(self, path: str | Path) -> None:
        files.write(Path(path), self.header, self.weights)

    @property
    def format(self) -> Format:
        version = self.header.feature_version - FEATURE_VERSION
        if version not in VERSIONS:
            raise PolicyError(
                f"{self.name} has feature version {self.header.feature_version}, which this version of"
                " mafiazoo does not know; upgrade mafiazoo"
            )
        return Format(version)

    @property
    def open_talk(self) -> bool:
        """Whether it was trained to bid for the floor."""
        return BIDDING.id in self.header.meaning.get("[topic]", ())

    def check(self, rules: Rules) -> None:
        """Raise a `PolicyError` unless the policy can play by these rules."""
        self.wiring(rules)

    def wiring(self, rules: Rules) -> Wiring:
        """Where the policy's inputs lie under these rules, which may be a later version of its own."""
        if wiring := self._wirings.get(rules):
            return wiring
        header = self.header
        advice = f"make one with: mafiazoo train {rules.ruleset.source} --out PATH"
        if header.ruleset != rules.id:
            raise PolicyError(f"{self.name} was trained for {header.ruleset}, not {rules.id}; {advice}")
        version = self.format.version
        try:
            wiring = Wiring(rules, version, header.meaning)
        except (LookupError, ValueError):
            raise PolicyError(f"{self.name} is damaged: its header does not describe its inputs") from None
        if strange := wiring.never_met():
            raise PolicyError(
                f"{self.name} was trained on {rules.id} version {header.ruleset_version} with the options"
                f" {header.options}, and never met {strange} of version {rules.ruleset.version} with"
                f" {rules.options.given()}; {advice} --set KEY=VALUE"
            )
        if {key: array.shape for key, array in self.weights.items()} != wiring.sizes(self.shape):
            raise PolicyError(f"{self.name} is damaged: its arrays do not have the shapes that it declares")
        self._wirings = dict([*self._wirings.items()][-_MOST_WIRINGS:]) | {rules: wiring}
        return wiring

    def logits(self, rules: Rules, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each token's logit, for a batch of observations."""
        outputs = self._run(rules, observations)
        return self.wiring(rules).arrange(np.concatenate([outputs.seat_logits, outputs.word_logits], 1))

    def beliefs(self, rules: Rules, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each seat's chance of being on a hidden side, for a batch of observations."""
        return (1 + np.tanh(self._run(rules, observations).belief_logits / 2)) / 2

    def choose(
        self, rules: Rules, observations: NDArray[np.float32], masks: Mask, lots: Sequence[float]
    ) -> list[int]:
        """Draw a legal token for each observation, by a lot between 0 and 1."""
        return draw_tokens(self.logits(rules, observations), masks, lots)

    def _run(self, rules: Rules, observations: NDArray[np.float32]) -> Outputs:
        wiring = self.wiring(rules)
        if observations.shape[1] < wiring.needed:
            raise PolicyError(f"{self.name} needs observations of version {wiring.version}")
        return run(self.weights, self.shape.layers, wiring.split(observations))


@lru_cache(maxsize=32)
def _read(file: Path, name: str, _stamp: tuple[int, ...]) -> Policy:
    return Policy(*files.read(file, name), name)
