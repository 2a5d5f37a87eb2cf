"""The engine of `batch_env` that plays every ruleset: a `Game` in each row."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules import FORFEIT, Game, Move, MoveError, Rules, SetupError
from ..rules.text.legality import read_legal_move
from .bots import OpposedEnv, play_opponents
from .encoding.format import Format
from .encoding.history import COLUMNS, EventTable
from .encoding.layout import Layout
from .encoding.tokens import Draft, Vocabulary
from .opponents import Opponent, Seat, make_opponent
from .seating import Seating, next_seed
from .shards import Shards

Arrays = dict[str, NDArray[Any]]
_MAX_DEALS = 2000


def step_arrays(rules: Rules, form: Format, observes: bool) -> dict[str, tuple[tuple[int, ...], Any]]:
    """The shape of one game's row, and the type, of each array of a step."""
    return {
        "observation": ((Layout.of(rules, form.version).size if observes else 0,), form.dtype),
        "action_mask": ((Vocabulary.of(rules).size,), np.int8),
        "seat": ((), np.int64),
        "rewards": ((len(rules.seats),), np.float32),
        "terminated": ((), np.bool_),
        "truncated": ((), np.bool_),
        "events": ((form.events, len(COLUMNS)), np.int16),
    }


class BatchGame(OpposedEnv):
    """The game of one row. If it ends before any learner has had a choice, the first has one step: `pass`."""

    def __init__(self, rules: Rules, form: Format, seating: Seating) -> None:
        super().__init__(
            rules, version=form.version, rotate=form.rotate, dtype=form.dtype, events=form.events
        )
        self.seating = seating
        self.finished: Game | None = None

    def begin(self, seed: int) -> None:
        for _ in range(_MAX_DEALS):
            game = Game(self.rules, seed)
            if learners := self.seating.learners(game):
                break
            seed = next_seed(seed)
        else:
            raise SetupError(f"none of {_MAX_DEALS} deals has a seat for the learners; check the options")
        self.learners = learners
        self._rows = {seat: row for row, seat in enumerate(learners)}
        self._seat_agents(self.seating.lineup(game, learners), seed)
        self._teachers: dict[tuple[Seat, int], Opponent] = {}
        self._plans: dict[Seat, tuple[Draft, list[int]]] = {}
        self._start(game, learners)

    @property
    def mover(self) -> tuple[int, Draft | None]:
        return next(iter(self._drafts.items()), (self.learners[0], None))

    def take(self, token: int) -> None:
        if draft := self.mover[1]:
            draft.add(token)

    def observe(self, seat: int, draft: Draft | None) -> NDArray[np.float32]:
        return self._features.observe(self._rows[seat], draft, self.game.turn_in_period(seat))

    def information_state(self) -> str:
        return self._information_key(self.mover[0])

    def copy_of_game(self, finished: bool) -> Game | None:
        game = self.finished if finished else self.game
        return game and game.clone()

    def advice(self, teacher: Seat) -> int:
        seat, draft = self.mover
        if draft is None:
            return self.vocabulary.stop
        if teacher not in self._plans or self._plans[teacher][0] is not draft:
            self._plans[teacher] = draft, self._tokens(draft, self._ask_teacher(teacher, seat))
        plan, spelled = self._plans[teacher][1], len(draft.tokens)
        return plan[spelled] if spelled < len(plan) and plan[:spelled] == draft.tokens else -1

    def _ask_teacher(self, teacher: Seat, seat: int) -> Move:
        if (teacher, seat) not in self._teachers:
            self._teachers[teacher, seat] = make_opponent(teacher, self.game.seed, seat)
        agent, view = self._teachers[teacher, seat], self.game.view(seat)
        answer = agent.act(view)
        try:
            return read_legal_move(view, getattr(answer, "move", answer))
        except MoveError as error:
            return agent.fall_back(view, str(error))[0]

    def _tokens(self, draft: Draft, move: Move) -> list[int]:
        """All tokens of a move."""
        offer = draft.decision.offer_for(move)
        if offer and offer.unordered:
            # A bot may list them in seat order, which a network that treats seats alike cannot learn.
            rng = Random(self.game.seed + len(self.game.history))
            shuffled = tuple(rng.sample(move.args, len(move.args)))
            move = move._replace(args=shuffled) if offer.allows(shuffled) else move
        fresh = Draft(self.vocabulary, draft.decision)
        while fresh.move is None and move != FORFEIT:
            token = fresh.toward(move)
            # A speech of free text alone has no tokens, and is a pass.
            if token not in fresh.choice.tokens:
                break
            fresh.add(token)
        return fresh.tokens


class BatchShard:
    """Steps some of the games, and writes their rows of the arrays."""

    def __init__(self, rows: range, arrays: Arrays, rules: Rules, form: Format, seating: Seating) -> None:
        self.games = {row: BatchGame(rules, form, seating) for row in rows}
        self.arrays, self.rules, self.format = arrays, rules, form
        self._rows = slice(rows.start, rows.stop)
        self._places = {
            name: {word: place for place, word in enumerate(words)}
            for name, words in (("roles", rules.role), ("sides", rules.side))
        }
        self._seen: dict[int, tuple[list[str], list[str]]] = {}

    def reset(self, seeds: Sequence[int]) -> None:
        for game in self.games.values():
            game.finished = None
        self._clear()
        self._begin({row: seeds[row] for row in self.games})
        self._write()

    def step(self, tokens: Sequence[int]) -> None:
        for row, game in self.games.items():
            game.take(tokens[row])
        play_opponents(list(self.games.values()))
        self._clear()
        arrays, seeds = self.arrays, dict[int, int]()
        for row, game in self.games.items():
            if outcome := game.game.outcome:
                arrays["rewards"][row] = [outcome.reward(seat) for seat in self.rules.seats]
                arrays["truncated" if outcome.truncated else "terminated"][row] = True
                game.finished, seeds[row] = game.game, next_seed(game.game.seed)
        self._begin(seeds)
        self._write()

    def call(self, row: int | None, name: str, *args: Any) -> list[Any]:
        """A method's result for one game, if it is here, or with None for all."""
        return [getattr(game, name)(*args) for place, game in self.games.items() if row in (None, place)]

    def _clear(self) -> None:
        for name in ("rewards", "terminated", "truncated"):
            self.arrays[name][self._rows] = 0

    def _begin(self, seeds: Mapping[int, int]) -> None:
        for row, seed in seeds.items():
            game = self.games[row]
            game.begin(seed)
            self.arrays["seeds"][row] = game.game.seed
            self.arrays["learners"][row] = [seat in game.learners for seat in self.rules.seats]
        play_opponents([self.games[row] for row in seeds])

    def _write(self) -> None:
        arrays, form, only_stop = self.arrays, self.format, Vocabulary.of(self.rules).only_stop
        observations, masks, seats = arrays["observation"], arrays["action_mask"], arrays["seat"]
        for row, game in self.games.items():
            seat, draft = game.mover
            seats[row], masks[row] = seat, (draft.choice if draft else only_stop).mask
            if observations.size:
                observations[row] = form.compact(game.observe(seat, draft))
            if form.events:
                arrays["events"][row] = EventTable.of(self.rules).latest(
                    game.game.view(seat).events, form.events
                )
            if (cast := (game.game.roles, game.game.sides)) != self._seen.get(row):
                self._seen[row] = cast[0].copy(), cast[1].copy()
                for (name, places), words in zip(self._places.items(), cast, strict=True):
                    arrays[name][row] = [places.get(word, -1) for word in words]


class PythonEngine:
    """An `Engine`, on one process or several."""

    def __init__(
        self, rules: Rules, games: int, form: Format, seating: Seating, observes: bool, processes: int
    ) -> None:
        seats = (len(rules.seats),)
        self._step = step_arrays(rules, form, observes)
        tables = {"seeds": ((), np.int64), "learners": (seats, np.bool_)}
        tables |= dict.fromkeys(("roles", "sides"), (seats, np.int8))
        samples = {name: np.zeros(*kind) for name, kind in (self._step | tables).items()}
        self._shards = Shards(games, processes, None, samples, BatchShard, rules, form, seating)

    def reset(self, seeds: Sequence[int]) -> Arrays:
        self._shards.call("reset", seeds)
        return {name: self.table(name) for name in self._step}

    def step(self, tokens: NDArray[np.int64]) -> Arrays:
        self._shards.call("step", tokens.tolist())
        return {name: self.table(name) for name in self._step}

    def first_refused(self, tokens: NDArray[np.int64]) -> int:
        masks = self._shards.arrays["action_mask"]
        inside = (tokens >= 0) & (tokens < masks.shape[1])
        legal = inside & (masks[np.arange(len(masks)), tokens * inside] == 1)
        return -1 if legal.all() else int(legal.argmin())

    def random_tokens(self, lots: NDArray[np.float64]) -> NDArray[np.int64]:
        counts = self._shards.arrays["action_mask"].cumsum(1)
        return (counts > lots[:, None] * counts[:, -1:]).argmax(1)

    def advice(self, teacher: Seat) -> NDArray[np.int64]:
        return np.array(self._call(None, "advice", teacher), np.int64)

    def state(self) -> NDArray[np.float32]:
        return np.stack(self._call(None, "state"))

    def table(self, name: str) -> NDArray[Any]:
        return self._shards.arrays[name].copy()

    def game(self, row: int, finished: bool) -> Game | None:
        return self._call(row, "copy_of_game", finished)[0]

    def information_state(self, row: int) -> str:
        return self._call(row, "information_state")[0]

    def close(self) -> None:
        self._shards.close()

    def _call(self, row: int | None, name: str, *args: Any) -> list[Any]:
        return [result for results in self._shards.call("call", row, name, *args) for result in results]
