"""`mini` as an OpenSpiel game, played by the engine itself. It needs the extra `openspiel`.

Importing this module registers the game as `mafiazoo_mini`. Its parameters are the options of `mini`, and
their defaults make it small enough to solve.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from itertools import count
from math import factorial, prod
from typing import Any, NamedTuple, cast

from ..rules import Game, Move, Rules, SetupError, View, load_rules
from ..rules.classic.options import MiniOptions
from ..rules.mechanics import voting

try:
    pyspiel: Any = import_module("pyspiel")
except ModuleNotFoundError:
    raise SetupError("the OpenSpiel game needs: pip install 'mafiazoo[openspiel]'") from None

PLAYERS = ("mafia", "detective", "villager")
"""OpenSpiel's players are the roles that survive the night. Chance seats them."""
SMALL = {"rounds": 1, "speakers": "seats", "acts": "accuse"}
"""The default parameters. Several `acts` are joined by `+`, since OpenSpiel splits parameters at commas."""

_Kind = pyspiel.GameType
_TYPE = _Kind(
    short_name="mafiazoo_mini",
    long_name="Mini-Mafia",
    dynamics=_Kind.Dynamics.SEQUENTIAL,
    chance_mode=_Kind.ChanceMode.EXPLICIT_STOCHASTIC,
    information=_Kind.Information.IMPERFECT_INFORMATION,
    utility=_Kind.Utility.GENERAL_SUM,
    reward_model=_Kind.RewardModel.TERMINAL,
    max_num_players=len(PLAYERS),
    min_num_players=len(PLAYERS),
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
    parameter_specification=SMALL,
)


class _Node(NamedTuple):
    """A game, or at a chance node the games that are equally likely to follow."""

    game: Game | None
    draws: tuple[Game, ...] = ()
    memory: tuple[str, ...] = ("",) * len(PLAYERS)
    """How many events each player had seen at each earlier decision, since a pass leaves no event."""


def _openings(rules: Rules) -> tuple[Game, ...]:
    """One game for each deal, victim and order of speakers."""
    options = cast(MiniOptions, rules.options)
    orders = prod([factorial(len(PLAYERS))] * options.rounds) if options.speakers == "lot" else 1
    found: dict[object, Game] = {}
    for seed in count():
        game = Game(rules, seed)
        found.setdefault((game.deal, tuple(game.living), tuple(view.seat for view in _views(game))), game)
        if len(found) == factorial(len(rules.seats)) * orders:
            break
    return tuple(found.values())


def _views(game: Game) -> list[View]:
    """The view at each decision that is still to come."""
    game, views = game.clone(), list[View]()
    while game.waiting:
        views.append(game.view(game.waiting[0]))
        game.skip(game.waiting[0])
    return views


def _results(game: Game, move: Move) -> tuple[Game, ...]:
    """The game after a move, once for each way in which a tied vote can be drawn."""

    def play(seed: int) -> Game:
        after = game.clone()
        after.table.seed = seed
        after.submit(game.waiting[0], move)
        return after

    first = play(game.seed)
    if first.outcome is None:
        return (first,)
    tied = voting.leaders(
        voting.add_up((event.target, 1) for event in first.events if event.kind == "ballot")
    )
    results, draws = {tuple(first.living): first}, map(play, count())
    while len(results) < len(tied):
        after = next(draws)
        results[tuple(after.living)] = after
    return tuple(results.values())


class MiniGame(pyspiel.Game):
    """An action is an index into `moves`. A speech carries one act and no text. A win is 1 and a loss -1."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        options = SMALL | dict(params or {})
        self.rules = load_rules("mini", **options | {"acts": str(options["acts"]).split("+")})
        self.openings = _openings(self.rules)
        tables = {tuple(game.living): game for game in self.openings}.values()
        self.moves = sorted(
            {move for game in tables for v in _views(game) for move in v.legal_moves}, key=str
        )
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.node = lru_cache(maxsize=20_000)(self._node)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.moves),
            max_chance_outcomes=len(self.openings),
            num_players=len(PLAYERS),
            min_utility=-1.0,
            max_utility=1.0,
            max_game_length=len(_views(self.openings[0])),
        )
        super().__init__(_TYPE, info, options)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would lose the attributes.
        return MiniGame, (self.get_parameters(),)

    def new_initial_state(self) -> MiniState:
        """The state before the deal."""
        return MiniState(self)

    def max_chance_nodes_in_history(self) -> int:
        """The deal with the night, and a tie."""
        return 2

    def make_py_observer(self, *_kind: Any, **_params: Any) -> _Observer:
        """OpenSpiel reads information states through this."""
        return _Observer()

    def _node(self, history: tuple[int, ...]) -> _Node:
        if not history:
            return _Node(None, self.openings)
        game, draws, memory = self.node(history[:-1])
        if game is None:
            return _Node(draws[history[-1]], (), memory)
        seat = game.waiting[0]
        player, seen = PLAYERS.index(game.roles[seat]), len(game.view(seat).events)
        memory = (*memory[:player], f"{memory[player]} {seen}", *memory[player + 1 :])
        results = _results(game, self.moves[history[-1]])
        return _Node(results[0], (), memory) if len(results) == 1 else _Node(None, results, memory)


class MiniState(pyspiel.State):
    """It holds only its history, so that OpenSpiel can copy it cheaply. Ballots are asked in seat order."""

    def __init__(self, game: MiniGame) -> None:
        super().__init__(game)
        self.played: tuple[int, ...] = ()

    @property
    def node(self) -> _Node:
        return self.get_game().node(self.played)

    def view(self, player: int) -> View | None:
        """What a player knows, as any agent of this package is given it; None at a chance node."""
        game = self.node.game
        if game is None:
            return None
        dealt = self.get_game().openings[self.played[0]]
        return game.view(next(seat for seat in dealt.living if dealt.roles[seat] == PLAYERS[player]))

    def current_player(self) -> int:
        game = self.node.game
        if game is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if game.outcome else PLAYERS.index(game.roles[game.waiting[0]])

    def is_terminal(self) -> bool:
        return self.current_player() == pyspiel.PlayerId.TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = len(self.node.draws)
        return [(outcome, 1 / outcomes) for outcome in range(outcomes)]

    def returns(self) -> list[float]:
        game = self.node.game
        if game is None or game.outcome is None:
            return [0.0] * len(PLAYERS)
        return [game.outcome.reward(game.roles.index(role)) for role in PLAYERS]

    def _legal_actions(self, player: int) -> list[int]:
        view = self.view(player)
        return sorted(self.get_game().actions[move] for move in (view.legal_moves if view else ()))

    def _apply_action(self, action: int) -> None:
        self.played += (action,)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"draw {action}" if player == pyspiel.PlayerId.CHANCE else str(self.get_game().moves[action])

    def __str__(self) -> str:
        return " ".join(map(str, self.played))


class _Observer:
    """Strings only: the seat's view as text, and what it remembers of its own turns."""

    tensor = None

    def __init__(self) -> None:
        self.dict: dict[str, Any] = {}

    def set_from(self, state: MiniState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: MiniState, player: int) -> str:
        return f"{state.view(player) or ''}\nEvents seen at earlier turns:{state.node.memory[player]}"


pyspiel.register_game(_TYPE, MiniGame)
