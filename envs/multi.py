"""What the two PettingZoo environments share."""

from typing import Any

from gymnasium import spaces

from ..rules import Rules, Ruleset, SetupError, View
from ..rules.core.errors import unknown
from .base import TableEnv


class AllSeatsEnv(TableEnv):
    """An agent in every seat. The dead stay in `agents`, and all end together with their side's reward.

    With `decoys`, a move that the table does not see in full takes a fixed number of steps, and on a
    secret topic every seat in play takes them, so that counting steps tells nothing.
    """

    def __init__(
        self, ruleset: str | Ruleset | Rules = "finnish", *, decoys: bool = True, **settings: Any
    ) -> None:
        super().__init__(ruleset, **settings)
        self.possible_agents = [f"player_{seat}" for seat in self.rules.seats]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._cover = self.vocabulary.cover if decoys else dict.fromkeys(self.vocabulary.cover, 0)
        self._steps_owed = 0
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: self.format.space(self.rules) for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self.vocabulary.size) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seat_of(agent)
        return self._observe(seat, seat)

    def view(self, agent: str) -> View:
        return self.game.view(self._seat_of(agent))

    def text_view(self, agent: str) -> str:
        """All that an agent has been told, free text included, and its legal moves."""
        return str(self.view(agent))

    def information_state(self, agent: str) -> str:
        """A key that is equal just where an agent has seen and done the same, free text aside."""
        return self._information_key(self._seat_of(agent))

    def _seat_of(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except KeyError:
            raise SetupError(unknown("agent", agent, self._seats)) from None
