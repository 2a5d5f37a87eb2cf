"""Trained policies: their files, and the seat `policy:PATH`. NumPy is all that they need."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, ValidationError

from ...envs.encoding.features import Features
from ...envs.encoding.layout import FEATURE_VERSION
from ...envs.encoding.tokens import Draft, Mask, Vocabulary
from ...rules import HOST, MafiazooError, Move, Rules, View
from ...rules.analysis.suspicion import is_hidden
from ..base import Agent, Chances
from ..journal import Journal
from .network import Outputs, Shape, Wiring, run

SHIPPED = Path(__file__).with_name("finnish.npz")
_MAX_BYTES = 2**30
_DAMAGE = (ValueError, KeyError, EOFError, MemoryError, RuntimeError, zipfile.BadZipFile, zlib.error)


class PolicyError(MafiazooError):
    """A policy's file cannot be read, or does not fit the game."""


class Header(BaseModel, frozen=True):
    """What a policy was made for. It is stored as JSON in the array `header`."""

    format: Literal[1] = 1
    ruleset: str
    ruleset_version: int
    feature_version: int
    options: dict[str, Any]
    meaning: dict[str, list[str]]
    width: int = Field(ge=1)
    channels: int = Field(ge=1)
    layers: int = Field(ge=1, le=64)
    training: dict[str, Any] = {}
    """The command that made it, and what that took."""


class Policy:
    """Weights with their header."""

    def __init__(self, header: Header, weights: Mapping[str, NDArray[Any]], name: str = "the policy") -> None:
        self.header, self.name = header, name
        self.shape = Shape(header.width, header.channels, header.layers)
        self.weights = {key: np.array(array, np.float32) for key, array in weights.items()}
        self._fitted: Rules | None = None

    @staticmethod
    def made_for(rules: Rules, shape: Shape, weights: Mapping[str, NDArray[Any]], **training: Any) -> Policy:
        header = Header(
            ruleset=rules.id, ruleset_version=rules.ruleset.version, feature_version=FEATURE_VERSION,
            options=rules.options.given(), meaning=Wiring.of(rules).meaning, training=training,
            **shape._asdict(),
        )  # fmt: skip
        return Policy(header, weights)

    @staticmethod
    def load(path: str | Path) -> Policy:
        """Read a file, or `default`. A file holds only arrays, so loading one runs no code."""
        file = SHIPPED if path == "default" else Path(path).expanduser()
        try:
            status = file.stat()
            return _read(
                file.absolute(), f"policy:{path}", (status.st_mtime_ns, status.st_size, status.st_ino)
            )
        except OSError as error:
            raise PolicyError(f"cannot read policy:{path}: {error.strerror or error}") from None

    def save(self, path: str | Path) -> None:
        partial = Path(f"{path}.part")
        with partial.open("wb") as file:
            arrays: dict[str, Any] = {"header": np.array(self.header.model_dump_json()), **self.weights}
            np.savez_compressed(file, **arrays)
        partial.replace(path)

    def check(self, rules: Rules) -> None:
        """Raise a `PolicyError` unless the policy can play by these rules."""
        if rules is self._fitted:
            return
        header, wiring = self.header, Wiring.of(rules)
        advice = f"make one with: mafiazoo train {rules.ruleset.source} --out PATH"
        if header.ruleset != rules.id:
            raise PolicyError(f"{self.name} was trained for {header.ruleset}, not {rules.id}; {advice}")
        for what, made, current in (
            ("feature version", header.feature_version, FEATURE_VERSION),
            (f"{rules.id} version", header.ruleset_version, rules.ruleset.version),
        ):
            if made != current:
                raise PolicyError(f"{self.name} has {what} {made}, but this is {current}; {advice}")
        if list(header.meaning.items()) != list(wiring.meaning.items()):
            raise PolicyError(
                f"{self.name} was trained with the options {header.options}, whose roles or moves are"
                f" not those of {rules.options.given()}; {advice} --set KEY=VALUE"
            )
        if {key: array.shape for key, array in self.weights.items()} != wiring.sizes(self.shape):
            raise PolicyError(f"{self.name} is damaged: its arrays do not have the shapes that it declares")
        self._fitted = rules

    def logits(self, rules: Rules, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each token's logit, for a batch of observations."""
        outputs = self._run(rules, observations)
        return np.concatenate([outputs.seat_logits, outputs.word_logits], 1)

    def beliefs(self, rules: Rules, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each seat's chance of being on a hidden side, for a batch of observations."""
        return (1 + np.tanh(self._run(rules, observations).belief_logits / 2)) / 2

    def choose(
        self, rules: Rules, observations: NDArray[np.float32], masks: Mask, lots: Sequence[float]
    ) -> list[int]:
        """Draw a legal token for each observation, by a lot between 0 and 1."""
        logits = np.where(masks, np.nan_to_num(self.logits(rules, observations)).astype(float), -np.inf)
        totals = np.exp(logits - logits.max(1, keepdims=True)).cumsum(1)
        return (totals > totals[:, -1:] * np.array(lots)[:, None]).argmax(1).tolist()

    def _run(self, rules: Rules, observations: NDArray[np.float32]) -> Outputs:
        self.check(rules)
        return run(self.weights, self.shape.layers, Wiring.of(rules).split(observations))


@lru_cache(maxsize=32)
def _read(file: Path, name: str, _stamp: tuple[int, ...]) -> Policy:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_BYTES:
                raise ValueError("it unpacks to more than a gigabyte")
        with np.load(file, allow_pickle=False) as stored:
            arrays = {key: np.asarray(stored[key]) for key in stored.files}
        if "header" not in arrays:
            raise ValueError("it has no header")
        fields = json.loads(str(arrays.pop("header")))
        match fields:
            case {"format": int(found)} if found > 1:
                raise PolicyError(f"{name} has format {found}, newer than this version's 1; upgrade mafiazoo")
            case _:
                header = Header.model_validate(fields)
        if not all(array.dtype.kind == "f" and np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("its weights are not all finite numbers")
    except PolicyError:
        raise
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise PolicyError(
            f"{name} has a header that this version cannot read: {place}: {problem['msg']}"
        ) from None
    except _DAMAGE as error:
        raise PolicyError(f"{name} is not a policy from `mafiazoo train`: {error}") from None
    return Policy(header, arrays, name)


class PolicyAgent(Agent):
    """Spells each move token by token. It neither reads nor writes free text."""

    def __init__(
        self,
        path: str,
        seed: int = 0,
        journal: Journal | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(seed, journal)
        if settings:
            raise PolicyError(f"policy:{path} takes no settings, but has {', '.join(settings)}")
        self.batched = Policy.load(path)
        self._features: Features | None = None
        self._seen: View | None = None

    def act(self, view: View) -> Move:
        assert view.decision
        features, rng = self._follow(view), self.rng(view)
        draft = Draft(Vocabulary.of(view.rules), view.decision)
        while draft.move is None:
            observation, mask = features.observe(0, draft), draft.choice.mask
            draft.add(self.batched.choose(view.rules, observation[None], mask[None], [rng.random()])[0])
        return draft.move

    def believe(self, view: View) -> Chances:
        draft = view.decision and Draft(Vocabulary.of(view.rules), view.decision)
        chances = self.batched.beliefs(view.rules, self._follow(view).observe(0, draft)[None])[0]
        return {
            seat: float(is_hidden(view.rules, side) if (side := view.side_of(seat)) else chances[seat])
            for seat in view.others
        }

    def _follow(self, view: View) -> Features:
        if view.seat == HOST:
            raise PolicyError("a policy cannot be the host")
        self.batched.check(view.rules)
        seen, self._seen = self._seen, view
        same = seen and (seen.seat, seen.rules) == (view.seat, view.rules)
        if not (self._features and seen and same and view.events[: len(seen.events)] == seen.events):
            self._features = Features(view.rules, [view.seat])
        self._features.follow_view(view)
        return self._features
