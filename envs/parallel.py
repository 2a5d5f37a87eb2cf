"""The PettingZoo parallel environment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from ..rules import IllegalMove, Move, Rules, Ruleset
from ..rules.text.legality import read_legal_move
from .encoding.tokens import Draft
from .multi import AllSeatsEnv

Observations = dict[str, dict[str, Any]]
Infos = dict[str, dict[str, Any]]
Result = tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]


class MafiaParallelEnv(AllSeatsEnv, ParallelEnv[str, dict[str, Any], Any]):
    """The seats of a sealed batch move together: a token each by `step`, or whole moves by `step_text`.

    The actions of agents with nothing to decide, whose mask holds only `pass`, are ignored.
    """

    def __init__(self, ruleset: str | Ruleset | Rules = "finnish", **settings: Any) -> None:
        super().__init__(ruleset, **settings)
        self.reset()

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        self._start(self._deal(seed, options))
        self.agents = list(self.possible_agents)
        self._open_batch()
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> Result:
        tokens = {seat: self._token(seat, action) for seat, action in self._owed(actions).items()}
        for seat, token in tokens.items():
            self._spell(self._drafts[seat], token)
        self._steps_owed -= 1
        if self._is_spelled():
            self._close_batch()
            self._open_batch()
        return self._result()

    def step_text(self, moves: Mapping[str, str | Move]) -> Result:
        """Play the whole batch in one step. A move may carry free text; if one is refused, none is made."""
        given = {self._seat_of(agent): move for agent, move in moves.items()}
        self._owed(moves)
        legal = {seat: read_legal_move(self.game.view(seat), move) for seat, move in given.items()}
        for seat, move in legal.items():
            del self._drafts[seat]
            self._submit_text(seat, move)
        self._close_batch()
        self._open_batch()
        return self._result()

    def _owed(self, answers: Mapping[str, Any]) -> dict[int, Any]:
        """The answers of the seats that have a choice, none of which may be missing."""
        if not self.agents:
            raise IllegalMove("the game is over; call reset")
        given = {self._seat_of(agent): answer for agent, answer in answers.items()}
        choosing = [seat for seat, draft in self._drafts.items() if draft.move is None]
        if missing := [self.possible_agents[seat] for seat in choosing if seat not in given]:
            raise IllegalMove(f"there is no action for {', '.join(missing)}")
        return {seat: given[seat] for seat in choosing}

    def _is_spelled(self) -> bool:
        return self._steps_owed <= 0 and all(draft.move is not None for draft in self._drafts.values())

    def _close_batch(self) -> None:
        for seat in list(self._drafts):
            self._submit(seat)

    def _open_batch(self) -> None:
        """Play forced batches until there is a step to take."""
        game = self.game
        while game.topic and game.pending:
            self._drafts = {seat: Draft(self.vocabulary, decision) for seat, decision in game.pending.items()}
            self._steps_owed = self._cover[game.topic.id]
            if not self._is_spelled():
                break
            self._close_batch()
        self._follow()

    def _observations(self) -> Observations:
        return {agent: self._observe(seat, seat) for agent, seat in self._seats.items()}

    def _infos(self) -> Infos:
        return {agent: self._info(seat) for agent, seat in self._seats.items()}

    def _result(self) -> Result:
        outcome, agents = self.game.outcome, self.possible_agents
        if outcome:
            self.agents = []
        return (
            self._observations(),
            {agent: self._reward(seat) for agent, seat in self._seats.items()},
            dict.fromkeys(agents, bool(outcome and not outcome.truncated)),
            dict.fromkeys(agents, bool(outcome and outcome.truncated)),
            self._infos(),
        )
