"""A model seat that buys nothing, for estimates."""

import json
from collections.abc import Mapping
from typing import Any

from ...prompts import Conversation, Schema, estimate_tokens
from ...rules import Move, View
from ..base import Agent, Reply
from ..journal import Call
from .agent import ModelAgent
from .memory import Thread
from .responses import Completion

TYPICAL_CHARS = {"reasoning": 400, "notebook": 100, "text": 250}


class Rehearsal(ModelAgent):
    """`player` makes the moves. The journal gets the calls that a model would have made, by estimate.

    The replies have a typical length. Re-asks, hidden thinking and a server's cache are not foreseen.
    """

    slow = False

    def __init__(self, settings: Mapping[str, Any], player: Agent) -> None:
        super().__init__("rehearsal", player.seed, player.journal, settings)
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

    def _buy(self, thread: Thread, conversation: Conversation, schema: Schema) -> tuple[Call, Completion]:
        view, exchanges = conversation.story.view, thread.exchanges
        reply: dict[str, Any] = {
            key: self._filler(key) for key in TYPICAL_CHARS if key in schema["properties"]
        }
        if view.decision and thread.blank.topic:
            reply["move"] = str(view.decision.draw(self.rng(view)))
        else:
            reply["percent"] = {view.names[seat]: 50 for seat in view.others}
        content = json.dumps(reply)
        cut, messages = conversation.fit(exchanges, thread.cut, self.settings.context)
        read, written = estimate_tokens(messages), estimate_tokens(content)
        bill = {
            "prompt_tokens": read,
            "completion_tokens": written,
            "cost": self.settings.cost(read, written),
        }
        call = thread.blank.model_copy(update={"reply": content, "cut": cut, "estimated": True, **bill})
        return call, Completion(content)

    def _filler(self, key: str) -> str:
        return "something " * (min(TYPICAL_CHARS[key], self.settings.max_chars) // 10)
