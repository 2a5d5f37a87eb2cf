"""All that `reference` has learnt about one ruleset: its listener, and the weights of its choices."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from ...rules import Rules
from .choosing import Weights
from .hearing import Hearing
from .listener import Listener, Network

FOLDER = Path(__file__).with_name("fitted")


class Model:
    def __init__(self, network: Network, tactics: Weights) -> None:
        self.listener, self.tactics = Listener(network), tactics
        self._starts: dict[Rules, Hearing] = {}

    @staticmethod
    def blank() -> Model:
        """Logic and rules of thumb alone, from which a fit begins."""
        return Model(Network.blank(), json.loads((FOLDER / "start.json").read_text(encoding="utf-8")))

    @staticmethod
    def load(folder: Path, ruleset: str) -> Model:
        tactics = json.loads((folder / f"{ruleset}.json").read_text(encoding="utf-8"))
        return Model(Network.load(folder / f"{ruleset}.npz"), tactics)

    def save(self, folder: Path, ruleset: str) -> None:
        self.listener.network.save(folder / f"{ruleset}.npz")
        lines = [
            f'"{choice}": ' + json.dumps({name: round(weights[name], 2) for name in sorted(weights)})
            for choice, weights in sorted(self.tactics.items())
        ]
        (folder / f"{ruleset}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    def start(self, rules: Rules) -> Hearing:
        """The table before any event."""
        if rules not in self._starts:
            self._starts[rules] = Hearing(rules, self.listener)
        return self._starts[rules]


@cache
def shipped(ruleset: str) -> Model:
    """The model that comes with the package."""
    return Model.load(FOLDER, ruleset)
