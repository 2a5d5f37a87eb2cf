"""A language model as a table's reader or voice."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any, Literal

from ...prompts import Answer, Prompt, read_answer
from ...prompts.interpreting import reading_prompt, wording_prompt
from ...prompts.replies.moves import read_loosely
from ...prompts.speech import fit_acts
from ...rules import Act, Move, MoveError, View
from ...rules.text.legality import read_legal_move
from ..interpreter import Interpreter
from ..journal import Call, Journal
from .client import Client, Request, bill
from .errors import Overflow
from .responses import Completion
from .settings import Settings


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
        self._client = Client(argument, self.settings)

    def hear(self, view: View, move: Move) -> Move:
        answer = self._ask("reading", reading_prompt(view, move, self.settings), view)
        if answer is None or "acts" not in answer.model_fields_set:
            return super().hear(view, move)
        acts: list[Act] = []
        for written in answer.acts:
            with suppress(MoveError):
                acts += read_loosely(written, view).acts
        return move._replace(acts=fit_acts(view, acts))

    def speak(self, view: View, move: Move, reader: Interpreter) -> Move:
        draft = super().speak(view, move, reader)
        answer = self._ask("wording", wording_prompt(view, draft, self.settings), view)
        # A server that enforces the schema cuts a text at the limit, perhaps just after a space.
        if answer and 0 < len(answer.text) < self.settings.max_chars - 1:
            with suppress(MoveError):
                worded = read_legal_move(view, draft._replace(text=answer.text))
                if set(reader.hear(view, worded).acts) == set(draft.acts):
                    return worded
        return draft

    def _ask(self, purpose: Literal["reading", "wording"], prompt: Prompt, view: View) -> Answer | None:
        digest = blake2b(json.dumps([purpose, prompt.messages]).encode(), digest_size=12).hexdigest()
        calls = [call for call in self.journal.calls if call.digest == digest]
        while all(call.discarded for call in calls):
            try:
                fields = self._request(prompt, int(digest[:7], 16), calls)
            except Overflow:
                return None
            version = self.settings.prompt_version
            calls.append(
                Call(purpose=purpose, turn=0, seen=0, digest=digest, prompt_version=version, **fields)
            )
            self.journal.add(calls[-1])
        with suppress(MoveError):
            return read_answer(next(call for call in calls if not call.discarded).reply, view)
        return None

    def _request(self, prompt: Prompt, seed: int, tried: list[Call]) -> dict[str, Any]:
        client = self._client
        request = Request(prompt, seed, client.next_cap((), tried), client.next_format(tried))
        return client.send(request, self.journal.gate)[0]


class DryRunInterpreter(ModelInterpreter):
    """Journals the calls that a model would get, with a reply of a usual length, and sends nothing."""

    def _request(self, prompt: Prompt, seed: int, tried: list[Call]) -> dict[str, Any]:
        return bill(self.settings, prompt, Completion(json.dumps({"reasoning": "something " * 10})))
