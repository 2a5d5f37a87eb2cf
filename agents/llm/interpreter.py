"""A language model as a table's reader or voice."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any, Literal

from ...prompts import Answer, Prompt, estimate_tokens, read_answer
from ...prompts.interpreting import reading_prompt, wording_prompt
from ...prompts.speech import fit_acts
from ...rules import Act, Move, MoveError, View, read_move
from ...rules.text.legality import read_legal_move
from ..interpreter import Interpreter
from ..journal import Call, Journal
from .address import Address, split_spec
from .errors import Overflow
from .responses import Completion
from .settings import Settings

USUAL_CAP = 2048


class ModelInterpreter(Interpreter):
    """Asks once for each speech. Where the reply is of no use, the built-in reader or voice stands in.

    A reply is found in the journal by its prompt, so a fork or a resumed game buys none twice.
    """

    slow = True
    watched = False

    def __init__(
        self, argument: str, journal: Journal | None = None, settings: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(0, journal)
        self.settings = Settings.read(settings or {})
        self.model, url = split_spec(argument)
        self.base_url = url or self.settings.base_url

    def hear(self, view: View, move: Move) -> Move:
        answer = self._ask("reading", reading_prompt(view, move, self.settings), view)
        if answer is None or "acts" not in answer.model_fields_set:
            return super().hear(view, move)
        acts: list[Act] = []
        for written in answer.acts:
            with suppress(MoveError):
                acts += read_move(written.strip("`"), view.rules, view.names).acts
        return move._replace(acts=fit_acts(view, acts))

    def speak(self, view: View, move: Move, reader: Interpreter) -> Move:
        draft = super().speak(view, move, reader)
        answer = self._ask("wording", wording_prompt(view, draft, self.settings), view)
        if answer and answer.text:
            with suppress(MoveError):
                worded = read_legal_move(view, draft._replace(text=answer.text))
                if set(reader.hear(view, worded).acts) == set(draft.acts):
                    return worded
        return draft

    def _ask(self, purpose: Literal["reading", "wording"], prompt: Prompt, view: View) -> Answer | None:
        digest = blake2b(json.dumps([purpose, prompt.messages]).encode(), digest_size=12).hexdigest()
        call = next((call for call in self.journal.calls if call.digest == digest), None)
        if call is None:
            try:
                completion, spent = self._buy(prompt, int(digest[:7], 16))
            except Overflow:
                return None
            read = completion.prompt_tokens or estimate_tokens(prompt.messages)
            written = completion.completion_tokens or estimate_tokens(completion.content)
            call = Call(
                purpose=purpose, turn=0, seen=0, digest=digest, prompt_version=self.settings.prompt_version,
                reply=completion.content, cut_off=completion.cut_off, prompt_tokens=read,
                cached_tokens=completion.cached_tokens, completion_tokens=written,
                estimated=not completion.prompt_tokens, model=completion.model,
                fingerprint=completion.fingerprint,
                cost=self.settings.cost(read, written, completion.cached_tokens), **spent,
            )  # fmt: skip
            self.journal.add(call)
        with suppress(MoveError):
            return read_answer(call.reply, view)
        return None

    def _buy(self, prompt: Prompt, seed: int) -> tuple[Completion, dict[str, Any]]:
        from .endpoint import Effort, Endpoint  # the client takes a second to import

        settings, effort = self.settings, Effort(self.journal.gate)
        endpoint = Endpoint.at(Address.find(self.base_url, settings.api_key_env))
        cap = None if "max_completion_tokens" in settings.extra else settings.max_tokens or USUAL_CAP
        sampling = {
            "temperature": settings.temperature,
            "top_p": settings.top_p,
            "max_tokens": cap,
            "seed": seed,
        }
        completion = endpoint.complete(self.model, prompt, sampling | settings.extra, settings, effort)
        spent = {
            "format": effort.format,
            "transport_failures": effort.failures,
            "server": endpoint.address.url,
        }
        return completion, spent | {"seconds": round(effort.seconds, 3)}


class DryRunInterpreter(ModelInterpreter):
    """Journals the calls that a model would get, with a reply of a usual length, and sends nothing."""

    def _buy(self, prompt: Prompt, seed: int) -> tuple[Completion, dict[str, Any]]:
        return Completion(json.dumps({"reasoning": "something " * 10})), {}
