"""One model as the seats ask it: a request with our cap and format, and the call that records it."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from ...prompts import Prompt, Schema, estimate_tokens
from ...rules import SetupError
from ..journal import Call, Gate
from .address import Address, split_spec
from .dialect import FORMATS, lower_of
from .profile import USUAL_CAP, Profile
from .responses import Completion
from .settings import Format, Settings

if TYPE_CHECKING:
    from .endpoint import Endpoint

LARGEST_CAP = 32_768
"""After this a request has no cap at all."""
OUR_CAP, NO_CONTENT = "our cap cut it off", "its only words were thinking"
"""Why a reply is discarded, and its prompt sent again."""


class Request(NamedTuple):
    prompt: Prompt
    seed: int
    cap: float
    format: Format
    shared_tokens: int = 0
    """How much of the prompt the seat has sent before."""


class Client:
    def __init__(self, argument: str, settings: Settings) -> None:
        self.model, url = split_spec(argument)
        if url and settings.base_url not in ("", url):
            raise SetupError(f"the seat of {self.model} has two base URLs: {url} and {settings.base_url}")
        self.base_url, self.settings = url or settings.base_url, settings

    @property
    def endpoint(self) -> "Endpoint":
        from .endpoint import Endpoint  # the openai package takes a second to import

        return Endpoint.at(Address.find(self.base_url, self.settings.api_key_env))

    @property
    def profile(self) -> Profile:
        return self.endpoint.profile(self.model)

    @property
    def steady_schema(self) -> bool:
        settings = self.settings
        if settings.steady_schema is None:
            return settings.prompts > 1 and self.profile.caches_schema
        return settings.steady_schema

    def next_cap(self, earlier: Sequence[Call], tried: Sequence[Call]) -> float:
        """The cap after the seat's earlier calls and those `tried` for this question, or `inf` for none."""
        if not self.settings.chooses_cap:
            return inf if "max_completion_tokens" in self.settings.extra else self.settings.max_tokens or inf
        doublings = sum(call.cut_off and not call.discarded for call in earlier)
        caps = [self.profile.cap, USUAL_CAP << min(3, doublings)]
        caps += [call.cap or inf for call in earlier if call.cap is not None and not call.cut_off]
        caps += [4 * (call.cap or inf) for call in tried if call.discarded == OUR_CAP]
        return min(inf if max(caps) > LARGEST_CAP else max(caps), self.profile.ceiling)

    def next_format(self, tried: Sequence[Call]) -> Format:
        format = self.settings.format
        for failed, lower in pairwise(FORMATS):
            if any((call.discarded, call.format) == (NO_CONTENT, failed) for call in tried):
                format = lower_of(format, lower)
        return format

    def send(self, request: Request, gate: Gate) -> tuple[dict[str, Any], Completion]:
        """The reply, and the fields of its `Call`. Raises `Overflow`, `Unavailable` or `ModelError`."""
        from .endpoint import Delivery

        settings, endpoint = self.settings, self.endpoint
        sampling = {"temperature": settings.temperature, "top_p": settings.top_p, "seed": request.seed}
        delivery = Delivery(gate, request.format, request.cap)
        prompt = request.prompt if self._bounds_strings() else unbounded(request.prompt)
        completion = endpoint.complete(self.model, prompt, sampling | settings.extra, settings, delivery)
        self.profile.note_reply(
            completion, delivery.cap if settings.chooses_cap else 0, request.shared_tokens
        )
        return {
            **bill(settings, prompt, completion),
            "format": delivery.format,
            "stepped_down": delivery.format != settings.format,
            "schema_tokens": estimate_tokens(str(prompt.schema)) if delivery.format == "schema" else 0,
            "cap": 0 if delivery.cap == inf else int(delivery.cap),
            "discarded": self._discarded(completion, delivery.cap, delivery.format),
            "seconds": round(delivery.seconds, 3),
            "transport_failures": delivery.failures,
            "server": endpoint.address.url,
        }, completion

    def _bounds_strings(self) -> bool:
        """Under `maxLength` vLLM allows no escape in a string. A small model on llama.cpp needs the bound."""
        engine = self.profile.engine
        return engine != "vllm" and (self.settings.bounds_strings or engine in ("llama.cpp", "ollama"))

    def _discarded(self, completion: Completion, cap: float, format: Format) -> str:
        """Why the reply's failure is ours and not the model's, if it is."""
        if completion.refused or completion.too_long or completion.is_whole:
            return ""
        if completion.cut_off:
            # One that stops well short of our cap has met a limit of the server's own.
            met = completion.thought_apart or not 0 < completion.usage.completion < 0.9 * cap
            return OUR_CAP if met and self.settings.chooses_cap and cap < self.profile.ceiling else ""
        return NO_CONTENT if completion.thought and not completion.content and format != "text" else ""


def bill(settings: Settings, prompt: Prompt, completion: Completion) -> dict[str, Any]:
    """The fields of a `Call` that follow from the reply alone."""
    usage, cached = completion.usage, completion.usage.cached or 0
    read = usage.prompt or estimate_tokens(prompt.messages) * completion.billed
    written = usage.completion or estimate_tokens(completion.thought + completion.content)
    return {
        "reply": completion.content,
        "cut_off": completion.cut_off,
        "model": completion.model,
        "fingerprint": completion.fingerprint,
        "prompt_tokens": read,
        "cached_tokens": cached,
        "cache_write_tokens": usage.cache_writes,
        "completion_tokens": written,
        "estimated": not usage.prompt,
        "cost": settings.cost(read, written, cached, usage.cache_writes),
    }


def unbounded(prompt: Prompt) -> Prompt:
    """The prompt with no `maxLength` in its schema."""
    fields: dict[str, Schema] = prompt.schema["properties"]
    free = {name: {k: v for k, v in field.items() if k != "maxLength"} for name, field in fields.items()}
    return prompt._replace(schema=prompt.schema | {"properties": free})
