"""A language model in a seat."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, TypeVar

from ... import prompts
from ...prompts import Answer, Conversation, Message, Prompt, Schema, estimate_tokens
from ...prompts.replies.v1 import read_beliefs_v1, read_move_v1
from ...rules import HOST, MoveError, SetupError, View
from ..base import Agent, Belief, Reply
from ..journal import Call, Journal
from .address import Address, split_spec
from .errors import ModelError, Overflow
from .memory import Thread
from .responses import Completion
from .settings import Settings
from .stored_prompts import StoredPrompts

if TYPE_CHECKING:
    from .endpoint import Endpoint

T = TypeVar("T")
SMALLEST_CAP, USUAL_CAP, LARGEST_CAP = 512, 2048, 16_384
SMALLEST_CONTEXT = 1024


class ModelAgent(Agent):
    """Every reply is journaled before it is used, and the journal is read before any is bought."""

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
        self.model, url = split_spec(argument)
        self.settings = Settings.read(settings or {})
        if self.journal.calls:
            self.settings = self.settings.as_of(self.journal.calls[0].prompt_version)
        self.version = self.settings.prompts
        if url and self.settings.base_url not in ("", url):
            raise SetupError(
                f"the seat of {self.model} has two base URLs: {url} and {self.settings.base_url}"
            )
        self.base_url = url or self.settings.base_url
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
        blank = Call(
            purpose="move" if topic else "belief",
            turn=view.turn,
            seen=len(view.events),
            digest=conversation.story.digest(len(view.events)),
            topic=topic,
            prompt_version=self.settings.prompt_version,
            reply="",
        )
        thread = Thread.of(blank, self.journal.calls, conversation)
        for call in thread.attempts:
            if not call.problem:
                return call
        while len(thread.attempts) <= self.settings.reasks:
            call, completion = self._buy(thread, conversation, schema)
            answer, meaning, problem = _judge(completion, view, use)
            reasoning = "\n\n".join(filter(None, (completion.thought, answer.reasoning)))
            found = {"reasoning": reasoning, "notebook": answer.notebook if topic else "", "problem": problem}
            found |= {"move" if topic else "chances": meaning}
            thread.attempts.append(call.model_copy(update=found))
            self.journal.add(thread.attempts[-1])
            if not problem:
                break
        return thread.attempts[-1]

    def _buy(self, thread: Thread, conversation: Conversation, schema: Schema) -> tuple[Call, Completion]:
        from .endpoint import Effort, Endpoint  # the client takes a second to import

        settings, effort = self.settings, Effort(self.journal.gate)
        endpoint, complaint = Endpoint.at(Address.find(self.base_url, settings.api_key_env)), ""
        for cut, messages, cap in self._ever_smaller(thread, conversation):
            prompt = Prompt(messages, schema)
            try:
                completion = endpoint.complete(
                    self.model, prompt, self._sampling(thread, cap), settings, effort
                )
            except Overflow as overflow:
                complaint = str(overflow)
                continue
            spent = {"cut": cut, "format": effort.format, "transport_failures": effort.failures}
            spent |= {"seconds": round(effort.seconds, 3), **self._bill(prompt, completion, endpoint)}
            replied = {"reply": completion.content, "cut_off": completion.cut_off}
            replied |= {"model": completion.model, "fingerprint": completion.fingerprint}
            replied |= {"server": endpoint.address.url, "stepped_down": effort.format != settings.format}
            self._stored.read(self.journal.calls)
            earlier = (*thread.calls[-1:], *self.journal.calls[-1:])
            replied["prompt"] = self._stored.write(messages, completion.content, earlier)
            return thread.blank.model_copy(update=spent | replied), completion
        raise ModelError(
            f"the rules and hard facts alone do not fit the context of {self.model}:"
            f" serve it with a larger one ({complaint})"
        )

    def _ever_smaller(
        self, thread: Thread, conversation: Conversation
    ) -> Iterator[tuple[int, list[Message], int]]:
        """The cut, messages and reply cap to try after each overflow. Some servers count the cap as used."""
        exchanges, fixed = thread.exchanges, self.settings.max_tokens
        # What a truncating server did read is the most that it can.
        budget = min(
            [self.settings.context, *(call.prompt_tokens for call in thread.calls if call.truncated)]
        )
        cut, messages = conversation.fit(exchanges, thread.cut, budget)
        if not fixed and (doublings := sum(call.cut_off for call in thread.calls)):
            yield cut, messages, min(LARGEST_CAP, USUAL_CAP << doublings)
        tried = -1
        while cut > tried:
            yield cut, messages, fixed or USUAL_CAP
            tried = cut
            cut, messages = conversation.fit(exchanges, cut, estimate_tokens(messages) - 1)
        if not fixed:
            yield cut, messages, SMALLEST_CAP

    def _sampling(self, thread: Thread, cap: int) -> dict[str, Any]:
        settings, blank = self.settings, thread.blank
        asked = f"{self.seed}/{blank.turn}/{blank.topic}/{len(thread.attempts)}"
        return {
            "temperature": settings.temperature,
            "top_p": settings.top_p,
            "max_tokens": None if "max_completion_tokens" in settings.extra else cap,
            "seed": int.from_bytes(blake2b(asked.encode(), digest_size=4).digest()) >> 1,
            **settings.extra,
        }

    def _bill(self, prompt: Prompt, completion: Completion, endpoint: "Endpoint") -> dict[str, Any]:
        size = estimate_tokens(prompt.messages)
        if size > self.settings.context:
            endpoint.warn(f"the rules and hard facts alone exceed the context set for {self.model}")
        read = completion.prompt_tokens or size
        written = completion.completion_tokens or estimate_tokens(completion.thought + completion.content)
        # No tokenizer makes fewer tokens than words.
        words = sum(len(message["content"].split()) for message in prompt.messages)
        truncated = SMALLEST_CONTEXT <= completion.prompt_tokens < words and not completion.cached_tokens
        if truncated:
            endpoint.warn(f"{self.model} is sent more than it reads: serve it with a larger context")
        return {
            "prompt_tokens": read,
            "cached_tokens": completion.cached_tokens,
            "completion_tokens": written,
            "estimated": not completion.prompt_tokens,
            "truncated": truncated,
            "cost": self.settings.cost(read, written, completion.cached_tokens),
        }


def _judge(completion: Completion, view: View, use: Callable[[Answer], T]) -> tuple[Answer, T | None, str]:
    answer = Answer()
    if completion.cut_off and not completion.content.endswith(("}", "```")):
        return answer, None, "it was cut off; be briefer"  # any object in it is only a draft
    try:
        answer = prompts.read_answer(completion.content, view)
        return answer, use(answer), ""
    except MoveError as error:
        return answer, None, "it was a refusal; this is only a game" if completion.refused else str(error)
