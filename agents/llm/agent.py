"""A language model in a seat."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import blake2b
from math import inf
from typing import Any

from ... import prompts
from ...prompts import Answer, Conversation, Message, Prompt, Schema, estimate_tokens
from ...prompts.replies.v1 import read_beliefs_v1, read_move_v1
from ...prompts.schemas import steady_schema
from ...rules import HOST, MoveError, View
from ..base import Agent, Belief, Reply
from ..journal import Call, Journal
from . import truncation
from .client import Client, Request
from .errors import ModelError, Overflow
from .history import History
from .profile import USUAL_CAP
from .responses import Completion
from .settings import Settings
from .stored_prompts import StoredPrompts

SMALLEST_CAP = 512
COMPARED_CALLS = 8
"""A prompt's count of tokens is held against so many of the seat's last calls."""


class ModelAgent(Agent):
    """Every reply is journaled before it is used, and the journal is read before any request is sent."""

    slow = True
    reads_text = True
    watched = False
    version = prompts.PROMPT_VERSION

    def __init__(
        self,
        argument: str,
        seed: int = 0,
        journal: Journal | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(seed, journal)
        self.settings = Settings.read(settings or {})
        if self.journal.calls:
            self.settings = self.settings.as_of(self.journal.calls[0].prompt_version)
        self._client = Client(argument, self.settings)
        self.model, self.base_url = self._client.model, self._client.base_url
        self.version = self.settings.prompts
        self._conversation: Conversation | None = None
        self._stored = StoredPrompts()

    def act(self, view: View) -> Reply:
        assert view.decision
        if forced := view.decision.forced:
            return Reply(forced)
        schema = prompts.move_schema(view, self.settings)
        call = self._ask(
            view, view.decision.topic, schema, lambda answer: prompts.read_choice(answer, view, self.settings)
        )
        if call.problem:
            return self.fall_back(view, call.problem)
        return Reply(call.move or read_move_v1(call.reply, view, self.settings.free_text))

    def believe(self, view: View) -> Belief | None:
        if view.seat == HOST or not view.others or not any(side.hidden for side in view.rules.sides):
            return None
        schema = prompts.belief_schema(view, self.settings)
        call = self._ask(view, "", schema, lambda answer: prompts.read_beliefs(answer, view))
        if call.problem:
            return Belief({}, call.problem)
        return Belief(call.chances or read_beliefs_v1(call.reply, view))

    def _ask(self, view: View, topic: str, schema: Schema, use: Callable[[Answer], object]) -> Call:
        """The first call with a usable reply, or else the last."""
        earlier = self._conversation
        conversation = earlier.follow(view) if earlier else Conversation(view, self.settings)
        self._conversation = conversation
        question = Call(
            purpose="move" if topic else "belief",
            turn=view.turn,
            seen=len(view.events),
            digest=conversation.transcript.digest(len(view.events)),
            topic=topic,
            prompt_version=self.settings.prompt_version,
            reply="",
        )
        history = History.of(question, self.journal.calls, conversation)
        attempts = history.attempts
        while all(call.problem for call in attempts) and len(attempts) <= self.settings.reasks:
            self._stored.read(self.journal.calls)
            messages, fields, completion = self._request(history, conversation, schema)
            bases = (*history.calls[-1:], *self.journal.calls[-1:])
            fields |= {"prompt": self._stored.write(messages, completion.content, bases)}
            if fields.get("discarded"):
                fields["reasoning"] = completion.thought
            else:
                fields |= _judge(completion, view, topic, use)
            self.journal.add(call := question.model_copy(update=fields))
            (history.discarded if call.discarded else attempts).append(call)
        return next((call for call in attempts if not call.problem), attempts[-1])

    def _request(
        self, history: History, conversation: Conversation, schema: Schema
    ) -> tuple[list[Message], dict[str, Any], Completion]:
        """The messages that were sent, the fields of their call, and the reply."""
        client, question, complaint, failures = self._client, history.question, "", 0
        if client.steady_schema:
            schema = steady_schema(conversation.transcript.view, self.settings, probe=not question.topic)
        asked = f"{self.seed}/{question.turn}/{question.topic}/{len(history.attempts)}"
        seed = int.from_bytes(blake2b(asked.encode(), digest_size=4).digest()) >> 1
        for cut, messages, cap in self._ever_smaller(history, conversation):
            prompt = Prompt(messages, schema)
            recent = [call for call in history.calls[-COMPARED_CALLS:] if call.cut == cut]
            earlier = [(call, sent) for call in recent if (sent := self._stored.prompt(call))]
            shared = earlier[-1][0].prompt_tokens if earlier else 0
            request = Request(prompt, seed, cap, client.next_format(history.discarded), shared)
            try:
                fields, completion = client.send(request, self.journal.gate)
            except Overflow as overflow:
                complaint, failures = str(overflow), failures + overflow.failures
                continue
            fields["transport_failures"] += failures
            if estimate_tokens(messages) > self.settings.context:
                client.endpoint.warn(
                    f"the rules and hard facts alone exceed the context set for {self.model}"
                )
            truncated = truncation.is_truncated(question.model_copy(update=fields), messages, earlier)
            if truncated:
                client.endpoint.warn(f"{self.model} {truncation.ADVICE}")
            return messages, fields | {"cut": cut, "truncated": truncated}, completion
        raise ModelError(
            f"the rules and hard facts alone do not fit the context of {self.model}:"
            f" serve it with a larger one ({complaint})"
        )

    def _ever_smaller(
        self, history: History, conversation: Conversation
    ) -> Iterator[tuple[int, list[Message], float]]:
        """The cut, messages and reply cap to try after each overflow. Some servers count the cap as used."""
        exchanges, calls, budget = history.exchanges, history.calls, self.settings.context
        if any(call.truncated for call in calls):
            budget = min(budget, max(call.prompt_tokens for call in calls))  # the most that it has read
        cut, messages = conversation.fit(exchanges, history.cut, budget)
        cap, ours = self._client.next_cap(calls, history.discarded), self.settings.chooses_cap
        # Without a cap, such a server gives the reply all the room that is left.
        if ours and (USUAL_CAP < cap < inf or history.discarded):
            yield cut, messages, cap
            cap = inf
        tried = -1
        while cut > tried:
            yield cut, messages, cap
            tried = cut
            cut, messages = conversation.fit(exchanges, cut, estimate_tokens(messages) - 1)
        if ours and not history.discarded:
            yield cut, messages, SMALLEST_CAP


def _judge(completion: Completion, view: View, topic: str, use: Callable[[Answer], object]) -> dict[str, Any]:
    """The fields of a call that say what its reply means, or why it is of no use."""
    answer, meaning, problem = Answer(), None, ""
    if completion.too_long:
        problem = "it was far too long; be briefer"
    elif completion.cut_off and not completion.is_whole:
        problem = "it was cut off; be briefer"  # any object in it is only a draft
    elif completion.refused and not completion.is_whole:
        problem = "it was a refusal; this is only a game"
    else:
        try:
            answer = prompts.read_answer(completion.content, view)
            meaning = use(answer)
        except MoveError as error:
            problem = str(error)
    return {
        "reasoning": "\n\n".join(filter(None, (completion.thought, answer.reasoning))),
        "notebook": answer.notebook if topic else "",
        "move" if topic else "chances": meaning,
        "problem": problem,
    }
