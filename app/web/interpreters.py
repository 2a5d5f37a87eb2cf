"""A game's reader and voice. A model that the config names for either is asked off the event loop."""

import logging
from collections.abc import Callable
from functools import partial

from ...agents import Agent, Reply
from ...agents.interpreter import READER, VOICE
from ...evals.play.asking import ask_move
from ...evals.play.tracks import deliver
from ...evals.records import Recorder, Track
from ...rules import Act, Game, Move, View
from ...rules.mechanics.talk import SPEECH
from .agent_health import NOT_OFFERED, AgentHealth, name_problem

log = logging.getLogger("mafiazoo.web")
TITLES = {READER: "the reader", VOICE: "the voice"}
"""By which the host is told of them, among the agents."""
SHARE_OF_TURN = 1 / 4
"""What one request may take. A bot's speech needs up to two, and must still be in time."""


class Interpreters:
    """Whenever a model fails, the built-in reader and voice stand in for that speech."""

    def __init__(self, recorder: Recorder, health: AgentHealth, turn: float) -> None:
        header, config = recorder.record.header, health.config
        self.track: Track = header.track
        self.health, self._seconds = health, turn * SHARE_OF_TURN
        self.models: dict[int, Agent] = {}
        for place, name in {READER: header.reader, VOICE: header.voice}.items():
            if name and name == config.interpreter_name(place):
                self.models[place] = config.make_interpreter(place, recorder.speech_journal(), self._seconds)
            elif name:
                health.problems[TITLES[place]] = NOT_OFFERED
            else:
                health.problems.pop(TITLES[place], None)
        self._tell = health.scheduler.from_threads(self._note)

    @property
    def titles(self) -> list[str]:
        return [TITLES[place] for place in self.models]

    def ask_aloud(self, agent: Agent, view: View) -> Reply:
        """An agent's move as the table gets it. This may block."""
        move, fault = ask_move(agent, view)
        return Reply(self.deliver(view, move), fault)

    def deliver(self, view: View, move: Move) -> Move:
        """This may block."""
        place = READER if move.text else VOICE
        if place not in self.models or not (move.text or move.acts):
            return deliver(view, move, self.track)
        try:
            delivered, error = deliver(view, move, self.track, self.models), None
        except Exception as raised:
            delivered, error = deliver(view, move, self.track), raised
        # Even the log would show who is awake.
        if view.decision and not view.rules.topic[view.decision.topic].secret:
            self._tell((TITLES[place], error))
        return delivered

    def _note(self, outcome: tuple[str, Exception | None]) -> None:
        title, error = outcome
        if error and title not in self.health.problems:
            log.warning("The built-in one stands in for %s: %r", title, str(error))
        self.health.note(title, name_problem(error) if error else "")

    def trials(self) -> dict[str, Callable[[], Reply]]:
        """For each model, one speech of a game that is then thrown away."""
        return {TITLES[place]: partial(self._trial, place) for place in self.models}

    def _trial(self, place: int) -> Reply:
        game = Game("mini", 0)
        while not (game.topic and game.topic.id == SPEECH.id):
            game.skip(game.waiting[0])
        view = game.view(game.waiting[0])
        move = Move("say", acts=(Act("accuse", (view.others[0],)),), text="Good morning." * (place == READER))
        model = self.health.config.make_interpreter(place, None, self._seconds)
        return Reply(deliver(view, move, "prose", {place: model}))
