"""What the environments share: one game, its seats' observations, and tokens going in."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import isfinite
from random import Random
from typing import Any, Literal, Self

import numpy as np
from gymnasium import spaces

from ..rules import FORFEIT, HOST, Game, IllegalMove, Move, Rules, Ruleset, SetupError, load_rules
from ..rules.core.moves import IDLE
from ..rules.text.narration import narrate_all
from .encoding.features import Features, Observation
from .encoding.format import Format
from .encoding.history import information_key
from .encoding.layout import Layout
from .encoding.tokens import Draft, Mask, Vocabulary
from .shaping import Potential, material

RENDER_MODES = ["ansi", "human"]


class TableEnv:
    """An action outside the mask raises, or with `illegal="forfeit"` forfeits the move.

    `version`, `rotate`, `dtype`, `events` and `flat` choose the `Format` of the observations.
    `shaping` is a weight for `material`, or a potential of one's own. Other keywords are the ruleset's.
    """

    # CPython looks methods up more slowly on an object with 30 attributes or more; the AEC one has 29.
    game: Game
    _rendered = 0

    def __init__(
        self,
        ruleset: str | Ruleset | Rules = "finnish",
        *,
        render_mode: str | None = None,
        illegal: Literal["raise", "forfeit"] = "raise",
        rotate: bool = False,
        shaping: float | Potential = 0,
        version: int = 0,
        dtype: Any = "float32",
        events: int = 0,
        flat: bool = False,
        **options: Any,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise SetupError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if illegal not in ("raise", "forfeit"):
            raise SetupError(f"illegal is 'raise' or 'forfeit', not {illegal!r}")
        if not (callable(shaping) or (isinstance(shaping, (int, float)) and isfinite(shaping))):  # pyright: ignore[reportUnnecessaryIsInstance]
            raise SetupError(f"shaping is a weight or a function of a view, not {shaping!r}")
        self.rules = rules = load_rules(ruleset, **options)
        self.format = Format(version, rotate, dtype, events, flat)
        self.metadata: dict[str, Any] = {
            "name": f"mafiazoo/{rules.id}-v{version}",
            "render_modes": RENDER_MODES,
        }
        self.render_mode, self.illegal, self.shaping = render_mode, illegal, shaping
        self.vocabulary, self.layout = Vocabulary.of(rules), Layout.of(rules, version)
        # Without a seed there is no series, or all copies of the environment would deal the same games.
        self._seeds: Random | None = None

    @property
    def rotate(self) -> bool:
        return self.format.rotate

    @rotate.setter
    def rotate(self, rotate: bool) -> None:
        self.format = replace(self.format, rotate=rotate)

    @cached_property
    def state_space(self) -> spaces.Box:
        return spaces.Box(0, 1, (self.layout.size,), np.float32)

    def features(self, observation: Observation) -> dict[str, Observation]:
        """An observation or a state by named slice."""
        return self.layout.named(observation)

    def state(self) -> Observation:
        """What the host knows, in the layout of an observation: for central critics, never for policies."""
        self._state = self._state or self.format.features(self.rules, [HOST])
        self._state.follow_log(self.game.log)
        state = self._state.observe(0)
        if self.game.topic:
            state[self.layout.at["topic"] + self.layout.index["topic"][self.game.topic.id]] = 1
        return state

    def render(self) -> Any:
        """The public story: all of it as text with `ansi`, or its new lines printed with `human`."""
        log = self.game.log
        start = self._rendered if self.render_mode == "human" else 0
        lines = narrate_all([event for _, event in log[start:] if event.public], self.rules, self.game.names)
        text = "\n".join(filter(None, lines))
        if self.render_mode != "human":
            return text if self.render_mode else None
        self._rendered = len(log)
        if text:
            print("".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text))
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def clone(self) -> Self:
        """An independent copy in mid-game, far faster than `deepcopy`. The spaces are shared."""
        twin = copy(self)
        for name, value in vars(twin).items():
            if isinstance(value, Game):
                setattr(twin, name, value.clone())
            elif isinstance(value, (Draft, Features, dict, list)):
                setattr(twin, name, value.copy())
        twin._seeds = copy(self._seeds)
        twin._drafts = {seat: draft.copy() for seat, draft in self._drafts.items()}
        return twin

    def _deal(self, seed: int | None, options: Mapping[str, Any] | None = None) -> Game:
        """`Game(rules, seed)`; without a seed, the next of the series that the last one began.

        The option `game` gives one to go on from instead, of which a clone is played.
        """
        given = (options or {}).get("game")
        if given is not None:
            if not isinstance(given, Game) or given.rules != self.rules:
                raise SetupError(f"the option game must be a Game of {self.rules}")
            if given.outcome or given.manual_host or given.until is not None:
                raise SetupError("the option game must be a game in play, with no manual host and no `until`")
        if seed is None:
            return given.clone() if given else Game(self.rules, self._next_seed())
        game = Game(self.rules, seed)
        self._seeds = Random(f"series/{game.seed}")
        return given.clone() if given else game

    def _next_seed(self) -> int | None:
        return self._seeds.getrandbits(63) if self._seeds else None

    def _start(self, game: Game, seats: list[int] | None = None) -> None:
        self.game = game
        self._features = self.format.features(self.rules, seats)
        self._drafts: dict[int, Draft] = {}
        self._state: Features | None = None
        self._potentials: dict[int, float] = {}
        self._chosen_at: list[tuple[int, int, int]] = []
        """For each of the caller's moves: the seat, and the lengths of the history and of the log."""
        if self.render_mode:
            self._rendered = 0

    def _follow(self) -> None:
        self._features.follow_log(self.game.table.log)
        if self.render_mode == "human":
            self.render()

    def _observe(self, row: int, seat: int) -> Any:
        draft = self._drafts.get(seat)
        if not self.format.is_default:
            return self.format.observe(self._features, row, self.game.view(seat), draft)
        return {"observation": self._features.observe(row, draft), "action_mask": self._mask(seat)}

    def _mask(self, seat: int) -> Mask:
        draft = self._drafts.get(seat)
        mask = (draft.choice if draft else self.vocabulary.only_stop).mask
        return mask.take(self.layout.rotation(seat)[1]) if self.format.rotate else mask.copy()

    def _info(self, seat: int) -> dict[str, Any]:
        """A flat observation has its mask here too, where PettingZoo and Gymnasium look for it."""
        return {"action_mask": self._mask(seat)} if self.format.flat else {}

    def _token(self, seat: int, action: Any) -> int | None:
        """The token that an action stands for, or None for a forfeit."""
        draft, words = self._drafts.get(seat), self.vocabulary
        legal = (draft.choice if draft else words.only_stop).tokens
        token: Any = action
        if type(token) is not int:
            number = np.asarray(action)
            token = number.item() if number.size == 1 and number.dtype.kind in "iu" else -1
        token = self.format.token(self.rules, seat, token)
        if token in legal:
            return token
        if self.illegal == "forfeit":
            return None
        shift = seat * self.rotate
        listed = ", ".join(
            f"{(token - shift) % words.stop if token < words.stop else token} ({words.name(token)})"
            for token in legal
        )
        raise IllegalMove(f"action {action} is not in player_{seat}'s mask; choose from {listed}")

    def _spell(self, draft: Draft, token: int | None) -> None:
        if draft.move is not None:
            return
        if token is None:
            draft.move, draft.choice = FORFEIT, self.vocabulary.only_stop
        else:
            draft.add(token)

    def _submit(self, seat: int) -> None:
        draft = self._drafts.pop(seat)
        move: Any = draft.move
        game = self.game
        if draft.decision.offers != IDLE:
            self._chosen_at.append((seat, len(game.history), len(game.table.log)))
        if move.verb == "forfeit":
            game.submit(seat, move)
        else:
            game.accept(seat, draft.offer or draft.decision.offers[-1], move)

    def _submit_text(self, seat: int, move: str | Move) -> None:
        when = seat, len(self.game.history), len(self.game.log)
        self.game.submit(seat, move)
        self._chosen_at.append(when)

    def _information_key(self, seat: int) -> str:
        game, draft = self.game, self._drafts.get(seat)
        told = list(accumulate((to >> seat & 1 for to, _ in game.log), initial=0))
        when = {number: told[read] for chooser, number, read in self._chosen_at if chooser == seat}
        played = enumerate(game.history)
        moves = [(when.get(number, -1), move) for number, (mover, move) in played if mover == seat]
        topic, tokens = (draft.decision.topic, draft.tokens) if draft else ("", [])
        return information_key(seat, game.view(seat).events, moves, topic, tokens)

    def _reward(self, seat: int) -> float:
        """What a seat has earned since it was last asked. Over a game, shaping adds up to nothing."""
        outcome, shaping = self.game.outcome, self.shaping
        if outcome:
            return outcome.reward(seat) - self._potentials.pop(seat, 0.0)
        if not shaping:
            return 0.0
        view, before = self.game.view(seat), self._potentials.get(seat, 0.0)
        self._potentials[seat] = now = float(shaping(view) if callable(shaping) else shaping * material(view))
        return now - before
