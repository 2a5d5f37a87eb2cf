"""A model seat for a dry run, which sends no request."""

import json
from collections.abc import Mapping
from typing import Any

from ...prompts import Conversation, Message, Prompt, Schema
from ...rules import Move, View, write_move
from ..base import Agent, Reply
from .agent import ModelAgent
from .client import bill
from .history import History
from .responses import Completion

TYPICAL_CHARS = {"reasoning": 400, "notebook": 100, "text": 250}


class DryRunAgent(ModelAgent):
    """`player` makes the moves. The journal gets the calls that a model would have made, by estimate.

    The replies have a typical length. Re-asks, hidden thinking and a server's cache are not foreseen.
    """

    slow = False

    def __init__(self, settings: Mapping[str, Any], player: Agent) -> None:
        super().__init__("dry-run", player.seed, player.journal, settings)
        self.player = player

    def act(self, view: View) -> Any:
        super().act(view)
        answer = self.player.act(view)
        move = answer.move if isinstance(answer, Reply) else answer
        if isinstance(move, Move) and view.decision and self.settings.free_text:
            offer = view.decision.offer_for(move)
            words = view.rules.topic[view.decision.topic].words
            if offer and offer.spoken:
                return move._replace(text=" ".join(self._filler("text").split()[:words]))
        return answer

    def _request(
        self, history: History, conversation: Conversation, schema: Schema
    ) -> tuple[list[Message], dict[str, Any], Completion]:
        view = conversation.transcript.view
        reply: dict[str, Any] = {
            key: self._filler(key) for key in TYPICAL_CHARS if key in schema["properties"]
        }
        if view.decision and history.question.topic:
            reply["move"] = write_move(view.decision.draw(self.rng(view)), view.names)
        else:
            reply["percent"] = {view.names[seat]: 50 for seat in view.others}
        completion = Completion(json.dumps(reply))
        cut, messages = conversation.fit(history.exchanges, history.cut, self.settings.context)
        return messages, bill(self.settings, Prompt(messages, schema), completion) | {"cut": cut}, completion

    def _filler(self, key: str) -> str:
        return "something " * (min(TYPICAL_CHARS[key], self.settings.max_chars) // 10)
