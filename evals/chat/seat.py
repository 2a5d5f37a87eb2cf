"""A model seat whose replies come from the caller, and not from a server."""

from collections.abc import Mapping
from typing import Any

from ...agents import Journal
from ...agents.llm import ModelAgent
from ...agents.llm.client import bill, unbounded
from ...agents.llm.history import History
from ...agents.llm.responses import Completion
from ...prompts import Conversation, Message, Prompt, Schema
from ...prompts.schemas import steady_schema
from ..play.asking import Paused


class Asked(Paused):
    """The game waits for a reply to this prompt."""

    def __init__(self, prompt: Prompt, purpose: str) -> None:
        super().__init__()
        self.prompt, self.purpose = prompt, purpose


class ChatSeat(ModelAgent):
    """Takes its next reply from `inbox`, and raises `Asked` if that is empty."""

    def __init__(
        self, seed: int, journal: Journal, settings: Mapping[str, Any], inbox: list[Completion]
    ) -> None:
        super().__init__("chat", seed, journal, settings)
        self.inbox = inbox

    def _request(
        self, history: History, conversation: Conversation, schema: Schema
    ) -> tuple[list[Message], dict[str, Any], Completion]:
        settings, question = self.settings, history.question
        cut, messages = conversation.fit(history.exchanges, history.cut, settings.context)
        if settings.steady_schema:
            schema = steady_schema(conversation.transcript.view, settings, probe=not question.topic)
        prompt = Prompt(messages, schema)
        if not self.inbox:
            raise Asked(prompt if settings.bounds_strings else unbounded(prompt), question.purpose)
        completion = self.inbox.pop()
        return messages, bill(settings, prompt, completion) | {"cut": cut}, completion
