"""What a server's response means. Servers differ, and an HTTP 200 promises nothing."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, cast

from ...prompts.replies import valid_unicode
from .address import Address
from .dialect import ABOUT_FORMAT
from .errors import ModelError, Overflow, Rejected, Transient

_NO_CREDIT = re.compile(r"insufficient.(quota|balance|credit)|credit balance|billing.hard.limit", re.I)
_WRONG_KEY = re.compile(r"(invalid|incorrect).(api.)?key|api.key.(not valid|invalid|expired)", re.I)
_NO_MODEL = re.compile(
    r"model.not.(found|exist)|(invalid|unknown|no such).model|not a valid model"
    r"|model \S+ (does not exist|not found|is not found)",
    re.I,
)
_OVERFLOW = re.compile(
    r"context.(size|length|window)|maximum model length|(prompt|input) is too long|input token count", re.I
)
_FILTERED = re.compile(r"content.(filter|policy|management)|moderation|flagged", re.I)
# Some chat templates open the tag themselves, and a reply that is cut off never closes it.
_THOUGHT = re.compile(r"\s*<think(?:ing)?>(.*?)(?:</think(?:ing)?>|\Z)|(?!\s*[{`])(.*?)</think>", re.S)


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    text: str


class Completion(NamedTuple):
    content: str
    thought: str = ""
    cut_off: bool = False
    refused: bool = False
    prompt_tokens: int = 0
    cached_tokens: int = 0
    completion_tokens: int = 0
    model: str = ""
    fingerprint: str = ""


def read_response(response: Response, address: Address, model: str) -> Completion:
    """The model's reply, however poor. Raises one of the errors of `errors` if there is none."""
    body: Any = None
    with suppress(ValueError, RecursionError):
        body = json.loads(response.text)
    choice = _at(body, "choices", 0)
    error = _at(body, "error") or _at(body, 0, "error") or _at(choice, "error")
    if response.status == 200 and not error:
        if not isinstance(_at(choice, "message"), dict) or _at(choice, "finish_reason") == "error":
            raise Transient("the response held no reply", _retry_after(response.headers))
        model, fingerprint = (_text(_at(body, key))[:200] for key in ("model", "system_fingerprint"))
        return _completion(choice, _at(body, "usage"), address)._replace(
            model=address.scrub(model), fingerprint=address.scrub(fingerprint)
        )
    status = response.status if response.status != 200 else _count(_at(error, "code"))
    complaint = _complaint(error or body, address) if body else "no error message"
    if status < 500 and status != 429 and _FILTERED.search(complaint):
        return Completion("", refused=True)
    raise _failure(status, complaint, _retry_after(response.headers), address, model)


def _failure(status: int, complaint: str, wait: float | None, address: Address, model: str) -> Exception:
    url, key = address.url, address.key_variable
    if status == 402 or _NO_CREDIT.search(complaint):
        return ModelError(f"the account at {url} has no credit left: add some, then run the command again")
    # The complaint is left out, since it often shows a part of the key.
    if status == 401 or _WRONG_KEY.search(complaint):
        return ModelError(f"{url} refused the key: set {key} to a valid one")
    if status == 403:
        return ModelError(f"{url} does not let the key in {key} use {model}: check its rights ({complaint})")
    if status in (404, 405) or _NO_MODEL.search(complaint):
        return ModelError(
            f"{url} has no model {model!r}: check its name, and the base URL, which often ends in /v1"
            f" ({complaint})"
        )
    if status == 413 or (status != 429 and _OVERFLOW.search(complaint)):
        return Overflow(complaint)
    if status in (400, 415, 422, 501) or (status == 500 and ABOUT_FORMAT.search(complaint)):
        return Rejected(complaint)
    return Transient(f"{f'HTTP {status}' if status else 'an error'}: {complaint}", wait)


def _complaint(error: Any, address: Address) -> str:
    """An error body as one short line that is safe to show."""
    parts = [_at(error, key) for key in ("param", "message", "type", "code")] + [
        _at(error, "metadata", "raw")
    ]
    text = ": ".join(part for part in parts if part and isinstance(part, str))
    text = address.scrub(text if _at(error, "message") else json.dumps(error, ensure_ascii=False), shortest=4)
    return "".join(letter if letter.isprintable() else " " for letter in text[:400])


def _completion(choice: Any, usage: Any, address: Address) -> Completion:
    message, finish = choice["message"], _at(choice, "finish_reason")
    content = _text(message.get("content"))
    thoughts = [_text(message.get("reasoning_content") or message.get("reasoning"))]
    if tagged := _THOUGHT.match(content):
        thoughts.append(tagged[1] or tagged[2] or "")
        content = content[tagged.end() :]
    prompt_tokens = _count(_at(usage, "prompt_tokens"))
    cached = _at(usage, "prompt_tokens_details", "cached_tokens") or _at(usage, "prompt_cache_hit_tokens")
    return Completion(
        content=address.scrub(content.strip()),
        thought=address.scrub("\n".join(thoughts).strip()),
        cut_off=finish == "length",
        refused=finish == "content_filter" or bool(message.get("refusal")),
        prompt_tokens=prompt_tokens,
        cached_tokens=min(prompt_tokens, _count(cached)),
        # Some servers bill thinking in the total alone.
        completion_tokens=max(
            _count(_at(usage, "completion_tokens")),
            prompt_tokens and _count(_at(usage, "total_tokens")) - prompt_tokens,
        ),
    )


def _text(content: Any) -> str:
    """A message's text, which may be a list of parts. A part of thinking stays apart from the reply."""
    if isinstance(content, list):
        parts = cast(list[Any], content)
        thinking = "".join(_text(_at(part, "thinking")) for part in parts)
        said = "".join(_text(_at(part, "text") or part) for part in parts)
        return f"<think>{thinking}</think>{said}" if thinking else said
    return valid_unicode(content) if isinstance(content, str) else ""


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
