"""What a server's response means. Servers differ, and an HTTP 200 promises nothing."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, cast

from ...prompts.replies import is_one_object, split_thought, valid_unicode
from ...prompts.replies.unwrapping import MAX_REPLY
from .address import Address
from .errors import Transient
from .failures import Unusable, classify

MAX_THOUGHT = 500_000
"""Characters of thinking that are kept."""
_STOPPED = re.compile(r"|stop\w*|eos\w*|end\w*|completed?|tool_\w+|function_call", re.I)
_AT_CAP = re.compile(r"(model_)?length|max_\w*tokens|\w*context_window\w*", re.I)
_FILTERED = re.compile(
    r"content.?filter|safety|prohibited|blocklist|spii|recitation|sensitive|refus|guardrail", re.I
)
_OUTAGE = re.compile(
    r"error|insufficient|resource|overload|abort|cancel|time.?out|unavailable|fail|interrupt|unload|disconnect",
    re.I,
)
_STATUS_OF_TYPE = {"rate_limit_error": 429, "server_error": 500, "api_error": 500, "overloaded_error": 529}


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    text: str
    too_long: bool = False
    """The body was not read to its end."""


class Usage(NamedTuple):
    """Tokens as the server counts them. `prompt` includes those read from a cache or written to it."""

    prompt: int = 0
    completion: int = 0
    cached: int | None = None
    cache_writes: int = 0


class Completion(NamedTuple):
    content: str
    thought: str = ""
    cut_off: bool = False
    refused: bool = False
    too_long: bool = False
    thought_apart: bool = False
    """The server keeps thinking out of the content, and may leave it out of its count too."""
    usage: Usage = Usage()
    billed: bool = True
    model: str = ""
    fingerprint: str = ""
    engine: str = ""
    """`llama.cpp`, `ollama` or `vllm`, where the response shows it."""

    @property
    def is_whole(self) -> bool:
        """The content is one JSON object, so nothing of it is lost whatever ended the reply."""
        return is_one_object(self.content)


def read_response(response: Response, address: Address, model: str) -> Completion:
    """The model's reply, however poor. Raises one of the errors of `errors` if there is none."""
    ok = 200 <= response.status < 300
    if response.too_long and ok and '"choices"' in response.text:
        return Completion("", too_long=True)
    body: Any = None
    with suppress(ValueError, RecursionError):
        body = json.loads(response.text.removeprefix("\ufeff"))
    error = _at(body, "error") or _at(body, 0, "error") or _at(body, "choices", 0, "error")
    if _at(body, "base_resp", "status_code") and not _at(body, "choices"):
        error = {"message": _at(body, "base_resp", "status_msg")}  # MiniMax
    if ok and not error and _at(body, "object") != "error":
        return _completion(body, response.headers, address)
    error = error or body
    status = _status_in(error) if ok else response.status
    complaint = _complaint(error, address) if body else _plain(response.text, address)
    failure = classify(status, complaint, _retry_after(response.headers), address, model)
    if not isinstance(failure, Unusable):
        raise failure
    if failure is Unusable.FILTERED:
        return Completion("", refused=True, billed=False)
    # The server refused its own model's reply, which may still be one that can be read.
    failed = _text(_at(error, "failed_generation")) if failure is Unusable.MALFORMED else ""
    if failure is Unusable.CUT_OFF or "max completion tokens reached" in failed:
        return Completion("", cut_off=True, thought_apart=True)
    return Completion(address.scrub(failed[:MAX_REPLY]))


def _completion(body: Any, headers: Mapping[str, str], address: Address) -> Completion:
    choice = _at(body, "choices", 0)
    message, finish = _at(choice, "message"), _text(_at(choice, "finish_reason"))
    blocked = _at(body, "promptFeedback", "blockReason") or _at(body, "prompt_feedback", "block_reason")
    verdicts = json.dumps(_at(body, "prompt_filter_results")) if not message else ""
    native = _text(_at(choice, "native_finish_reason"))
    filtered = bool(blocked or '"filtered": true' in verdicts or _FILTERED.search(f"{finish} {native}"))
    cut_off = bool(_AT_CAP.fullmatch(finish))
    called = _at(message, "tool_calls", 0, "function") or _at(message, "function_call")
    whole = _written(_at(message, "content"))
    whole = whole if whole.strip() else _written(_at(called, "arguments")) or whole
    apart = _text(_at(message, "reasoning_content") or _at(message, "reasoning") or _at(message, "thinking"))
    if not (filtered or cut_off):
        if (
            _OUTAGE.search(finish)
            or not (whole or _STOPPED.fullmatch(finish))
            or (not whole and _OUTAGE.search(native))
        ):
            raise Transient(
                f"the reply ended with {_plain(f'{finish} {native}'.strip(), address)}", _retry_after(headers)
            )
        if not isinstance(message, dict) or not (whole or apart or finish or _at(message, "refusal")):
            raise Transient("the response held no reply", _retry_after(headers))
    thought, content = split_thought(whole)
    if not content and not cut_off and is_one_object(apart):
        content, apart = apart.strip(), ""  # under a schema, some servers take the reply for thinking
    return Completion(
        content=address.scrub(content)[:MAX_REPLY],
        thought=address.scrub(f"{apart}\n{thought}".strip())[:MAX_THOUGHT],
        cut_off=cut_off,
        refused=filtered or bool(_at(message, "refusal")),
        too_long=len(content) > MAX_REPLY,
        thought_apart=bool(apart) or not whole,
        usage=_usage(_at(body, "usage")),
        model=_plain(_text(_at(body, "model")), address),
        fingerprint=_plain(_text(_at(body, "system_fingerprint")), address),
        engine=_engine(body, headers),
    )


def _usage(usage: Any) -> Usage:
    prompt, details = _count(_at(usage, "prompt_tokens")), _at(usage, "prompt_tokens_details")
    reads = (
        _at(details, "cached_tokens"),
        _at(usage, "prompt_cache_hit_tokens"),
        _at(usage, "cache_read_input_tokens"),
    )
    writes = _at(details, "cache_write_tokens") or _at(details, "cache_creation_tokens")
    writes = _count(writes or _at(usage, "cache_write_tokens") or _at(usage, "cache_creation_input_tokens"))
    cached = max((_count(read) for read in reads if read is not None), default=None)
    # Some servers bill thinking in the total alone.
    completion = max(
        _count(_at(usage, "completion_tokens")), prompt and _count(_at(usage, "total_tokens")) - prompt
    )
    if (apart := (cached or 0) + writes) > prompt:
        prompt, completion = prompt + apart, _count(_at(usage, "completion_tokens"))
    return Usage(prompt, completion, cached, writes)


def _engine(body: Any, headers: Mapping[str, str]) -> str:
    if headers.get("server") == "llama.cpp":
        return "llama.cpp"
    if body.get("system_fingerprint") == "fp_ollama":
        return "ollama"
    return "vllm" if "prompt_logprobs" in body or "kv_transfer_params" in body else ""


def _status_in(error: Any) -> int:
    """The status that an error in an HTTP 200 gives itself, or 0."""
    named = _STATUS_OF_TYPE.get(_text(_at(error, "type")), 0)
    codes = (_count(_at(error, key)) for key in ("code", "status", "status_code", "http_code"))
    return next((code for code in codes if 400 <= code < 600), named)


def _complaint(error: Any, address: Address) -> str:
    parts = [_at(error, key) for key in ("param", "message", "type", "code")]
    parts += [_at(error, "metadata", "raw"), _at(error, "innererror", "code")]
    if not _text(parts[1]):
        return _plain(json.dumps(error, ensure_ascii=False), address)
    return ": ".join(_plain(part, address) for part in parts if part and isinstance(part, str))


def _plain(text: str, address: Address) -> str:
    """A server's words as one short line that is safe to show."""
    text = address.scrub(text[:10_000], shortest=4)[:400]
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _written(content: Any) -> str:
    """A reply as text. Some servers hand over the object that they have parsed it into."""
    if not isinstance(content, dict):
        return _text(content)
    return _text([content] if _at(content, "type") == "text" else json.dumps(content, ensure_ascii=False))


def _text(content: Any) -> str:
    """A message's text, which may be a list of parts. A part of thinking stays apart from the reply."""
    if not isinstance(content, list):
        return valid_unicode(content) if isinstance(content, str) else ""
    thinking = said = ""
    for part in cast(list[Any], content):
        words = _text(_at(part, "thinking") or _at(part, "text") or part)
        if (
            _at(part, "thinking")
            or _at(part, "thought")
            or re.search("think|reason", _text(_at(part, "type")))
        ):
            thinking += words.replace("</think", "< /think")
        else:
            said += words
    return f"<think>{thinking}</think>{said}" if thinking else said


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * unit)
    with suppress(KeyError, ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


def _at(value: Any, *path: str | int) -> Any:
    """What lies at the path, or None if the JSON has another shape."""
    for step in path:
        try:
            value = None if isinstance(value, str) else value[step]
        except (LookupError, TypeError):
            return None
    return value


def _count(value: Any) -> int:
    with suppress(TypeError, ValueError, OverflowError):
        return max(0, int(value))
    return 0
