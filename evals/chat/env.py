"""One seat of an `eval` game, a reply at a time. It runs the tournament's own code, so nothing can differ."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from operator import index
from pathlib import Path
from typing import Any, NamedTuple, SupportsIndex

from ...agents import Agent, Call, Journal, agent_seed
from ...agents.llm.responses import Completion
from ...agents.llm.stored_prompts import StoredPrompts
from ...prompts import Message, Schema
from ...prompts.replies import split_thought, valid_unicode
from ...prompts.replies.unwrapping import MAX_REPLY
from ...rules import Game, MafiazooError
from ...rules.text.files import write_file
from ..play.players import Player
from ..records import Record
from ..scores import score_game
from ..tournament import Plan, read_config
from ..tournament.games import OpenGame, open_game, play_out
from ..tournament.plan import Job
from .seat import Asked, ChatSeat

NAME = "model"
"""The agent's name in records."""


class ChatError(MafiazooError):
    """A step that the game cannot take. The game is unchanged."""


class ChatStep(NamedTuple):
    messages: list[Message]
    """The prompt to answer. At the end it is the last prompt, followed by its reply."""
    schema: Schema | None
    """The JSON schema of a legal reply, for constrained decoding. None at the end."""
    done: bool
    rewards: dict[str, float]
    """The parts of the reward by name. Empty before the end."""
    purpose: str = ""
    """`move` or `belief`. A question about beliefs branches off, and is in no later prompt."""
    problem: str = ""
    """Why the last reply could not be used."""


class ChatEnv:
    """Made by `chat_env`. A copy or a pickle of it goes on from the same moment on its own."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._seed = -1
        self._episode: _Episode | None = None

    def __len__(self) -> int:
        """How many positions the pack has, or for whole games the number of cards that take turns."""
        plan = self.plan
        if plan.pack:
            return len(plan.pack.positions)
        game = Game(plan.rules, 0)
        dealt = zip(game.sides, game.roles, strict=True)
        cards = [
            (side, role)
            for side, role in dealt
            if role and plan.side in (None, side) and plan.role in (None, role)
        ]
        return len(cards) if len(set(cards)) > 1 else 1

    def reset(self, seed: SupportsIndex | None = None, *, deal: SupportsIndex | None = None) -> ChatStep:
        """Start deal number `deal` of `eval --seed SEED`, or the position with that number.

        By default `deal` is `seed % len(self)`, and `seed` is one more than the last.
        """
        seed = self._seed + 1 if seed is None else _whole(seed, "seed")
        deal = seed % len(self) if deal is None else _whole(deal, "deal")
        if deal < 0 or (self.plan.pack and deal >= len(self)):
            raise ChatError(f"there is no {'position' if self.plan.pack else 'deal'} {deal}")
        self._seed = seed
        self._episode = _Episode(replace(self.plan, seed=seed), Job(deal, (NAME,)))
        return self._episode.advance()

    def step(self, reply: str, *, cut_off: bool = False) -> ChatStep:
        """Give the model's raw reply, thinking included. `cut_off` says that it met a limit on length."""
        episode = self._started()
        if not isinstance(reply, str):  # pyright: ignore[reportUnnecessaryIsInstance]
            raise ChatError(f"a reply is the model's text, not {type(reply).__name__}")
        if episode.record.sealed:
            raise ChatError("the game is over; call reset for another")
        # After a panel's server has failed, the reply is already in the record, and the game only goes on.
        if episode.waiting:
            thought, content = split_thought(valid_unicode(reply))
            too_long = len(content) > MAX_REPLY
            episode.inbox[:] = [Completion(content[:MAX_REPLY], thought, cut_off, too_long=too_long)]
        return episode.advance()

    def copy(self) -> ChatEnv:
        """Another rollout from this moment: the same deal and draws, and from here on its own replies."""
        return deepcopy(self)

    def __deepcopy__(self, _: object) -> ChatEnv:
        twin = ChatEnv(self.plan)
        twin._seed = self._seed
        if episode := self._episode:
            twin._episode = _Episode(*episode.state())
        return twin

    @property
    def record(self) -> Record:
        """The game so far, with every seat's secrets."""
        return self._started().record

    def save(self, path: str | Path) -> None:
        """Write the game's record, which `replay`, `report` and `export` read."""
        write_file(Path(path), self._started().state()[2])

    def _started(self) -> _Episode:
        if self._episode is None:
            raise ChatError("no game has started; call reset first")
        return self._episode


class _Episode:
    def __init__(self, plan: Plan, job: Job, data: bytes = b"", waiting: bool = False) -> None:
        self.plan, self.job, self.waiting = plan, job, waiting
        self.inbox: list[Completion] = []
        self._data = data
        self._opened: OpenGame = open_game(plan, job, data)
        self._agents: dict[int, Agent] = {}
        self.record = self._opened.recorder.record
        self.seat: int = self.record.header.meta["seat"]

    def state(self) -> tuple[Plan, Job, bytes, bool]:
        self._data += self._opened.recorder.drain()
        return self.plan, self.job, self._data, self.waiting

    def __reduce__(self) -> tuple[Any, ...]:
        return _Episode, self.state()

    def advance(self) -> ChatStep:
        self.waiting = False
        try:
            play_out(self.plan, self._opened, self._make)
        except Asked as asked:
            self.waiting = True
            messages, schema = deepcopy(asked.prompt)
            return ChatStep(messages, schema, False, {}, asked.purpose, self._problem())
        return ChatStep(self._last_chat(), None, True, self._rewards(), "", self._problem())

    def _make(self, player: Player, seed: int, seat: int, journal: Journal) -> Agent:
        # Agents are kept from step to step for their caches. A fork needs new ones.
        in_game = self._opened.game is not None and not self.record.outcome
        if not (in_game and seat in self._agents):
            own = seat == self.seat
            self._agents[seat] = (
                ChatSeat(agent_seed(seed, seat), journal, player.settings, self.inbox)
                if own
                else player.make(seed, seat, journal)
            )
        return self._agents[seat]

    @property
    def _calls(self) -> list[Call]:
        return [call for seat, call in self.record.calls if seat == self.seat]

    def _problem(self) -> str:
        return self._calls[-1].problem if self._calls else ""

    def _last_chat(self) -> list[Message]:
        calls, stored = self._calls, StoredPrompts()
        stored.read(calls)
        return (
            [*(stored.prompt(calls[-1]) or ()), Message(role="assistant", content=calls[-1].reply)]
            if calls
            else []
        )

    def _rewards(self) -> dict[str, float]:
        scores, calls = score_game(self.record)[self.seat], self._calls
        rewards = {"format": sum(not call.problem for call in calls) / len(calls) if calls else 1.0}
        if position := self.record.header.meta.get("position"):
            names = [position["score"]]
        else:
            rewards = {"win": float(bool(scores["won"]))} | rewards
            side = self.record.rules.side[scores["side"]]
            of_side = {"deception": side.hidden, "persuasion": side.uninformed, "deduction": side.uninformed}
            names = [name for name, due in of_side.items() if due or scores[name] is not None]
        return rewards | {name: float(scores[name] or 0) for name in names}


def chat_env(
    ruleset: str | None = None,
    *,
    side: str | None = None,
    role: str | None = None,
    positions: str | Path | None = None,
    panel: str | Sequence[Any] | None = None,
    track: str | None = None,
    host: str | None = None,
    settings: Mapping[str, Any] | None = None,
    probes: bool = True,
    **options: Any,
) -> ChatEnv:
    """A model's seat in the games of `mafiazoo eval`, or at the positions of a pack.

    The arguments are those of `eval`, with its defaults. `settings` are a model seat's, such as `persona` or
    `reasks`, and further keywords are the ruleset's options. Without `probes`, a game takes fewer steps and
    measures only `win` and `format`.
    """
    config = read_config(
        ruleset=ruleset, options=options, side=side, role=role, positions=positions, track=track, host=host,
        panel=panel if panel is None or isinstance(panel, str) else list(panel), probes=probes,
        agents={NAME: {**(settings or {}), "seat": f"llm:{NAME}"}}, yardsticks=False,
    )  # fmt: skip
    return ChatEnv(Plan.of(config))


def _whole(number: SupportsIndex, what: str) -> int:
    try:
        return index(number)
    except TypeError:
        raise ChatError(f"the {what} is a whole number, not {number!r:.60}") from None
