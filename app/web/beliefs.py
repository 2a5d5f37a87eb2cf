"""The daily belief question, put to agents and left to the choice of people."""

from collections.abc import Callable, Mapping
from functools import partial

from ...agents import Belief
from ...evals.play.asking import ask_belief
from ...evals.records import Recorder
from ...rules import Game, IllegalMove
from .agent_runner import AgentRunner
from .saved import SavedTable


class Beliefs:
    """A person may answer at any time. The answer counts at the next probe, or at one that is still open."""

    def __init__(
        self,
        game: Game,
        recorder: Recorder,
        agents: Mapping[int, AgentRunner],
        saved: SavedTable,
        call: Callable[[], int],
    ) -> None:
        self.game, self.recorder, self.agents, self.saved, self.call = game, recorder, agents, saved, call
        self.drafts = saved.suspicions
        self._asked = {(probe.seat, probe.period) for probe in recorder.record.probes}
        if not saved.probe or saved.probe[0] != game.probed:
            saved.probe = game.probed, call() if game.log[-1][1].kind == "probe" else -1

    def due(self, seat: int) -> bool:
        """Whether an answer now would count for today: nothing has happened since the probe."""
        if (seat, self.game.probed) in self._asked or seat not in self.game.known[seat].living:
            return False
        return self.saved.probe == (self.game.probed, self.call())

    def probe(self, *, slow: bool) -> None:
        """Ask those who are slow, or all others. A slow agent is asked for its move first."""
        game = self.game
        if not self.saved.probe or self.saved.probe[0] != game.probed:
            self.saved.probe = game.probed, self.call()
        for seat in filter(self.due, game.rules.seats):
            agent = self.agents.get(seat)
            if agent and agent.slow == slow:
                self._asked.add((seat, game.probed))
                keep = partial(self._keep, seat, game.probed, len(game.log))
                agent.ask(partial(ask_belief, view=game.view(seat)), lambda: game.outcome is None, keep)
            elif not agent and seat in self.drafts:
                self._hand_in(seat)

    def take(self, seat: int, chances: Mapping[int, float]) -> None:
        known = self.game.known[seat]
        if not known.alive or not chances.keys() >= set(known.others):
            raise IllegalMove("a belief is a chance for each other player in play, from one who is in play")
        self.drafts[seat] = dict(chances)
        if self.due(seat):
            self._hand_in(seat)

    def _hand_in(self, seat: int) -> None:
        draft, others = self.drafts.pop(seat), self.game.known[seat].others
        # A draft from before somebody arrived is no answer.
        if draft.keys() >= set(others):
            self._asked.add((seat, self.game.probed))
            belief = Belief({other: draft[other] for other in others})
            self._keep(seat, self.game.probed, len(self.game.log), belief)

    def _keep(self, seat: int, period: int, at: int, belief: Belief | Exception | None) -> None:
        if isinstance(belief, Belief):
            line = {"type": "belief", "seat": seat, "period": period, "at": at}
            self.recorder.add(line | {"chances": dict(belief.chances), "fault": belief.fault})
