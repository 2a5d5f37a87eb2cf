"""What an error from a server calls for: by its status first, and by its wording only within that."""

import re
from enum import Enum, auto

from .address import Address
from .dialect import ABOUT_CAP, ABOUT_FORMAT, ABOUT_SYSTEM
from .errors import Crowded, ModelError, Overflow, Rejected, Transient


class Unusable(Enum):
    """An error that stands for a reply of the model's."""

    FILTERED = auto()
    CUT_OFF = auto()
    MALFORMED = auto()


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.I)


_NO_CREDIT = _any(
    r"insufficient.(quota|balance|credit|funds)", "credit balance", "billing.hard.limit", "arrearage"
)
_WRONG_KEY = _any(r"(invalid|incorrect).(api.)?key", "api.key.(not valid|invalid|expired)")
_NO_MODEL = _any(
    "model.not.(found|exist)", "(invalid|unknown|no such).model", "not a valid model", "model.decommissioned",
    r"model \S+ (does not exist|not found|is not found)",
)  # fmt: skip
_ACCOUNT = _any(
    r"\b(account|organi[sz]ation|project|api.key)\b.{0,40}\b(flagged|suspended|disabled|deactivated|banned)"
)
_OVERFLOW = _any(
    "context.(size|length|window|limit)", "maximum (model|sequence|prompt|input) (length|context)",
    "max.(model|seq).len", r"(prompt|input|request|messages?|conversation)\b.{0,20}too.(long|large)",
    r"input token count|too many (\w+ )?tokens|token limit|range of input length|reduce the length",
    r"`inputs`.*tokens|(input|prompt|total) (length|tokens)\b.{0,60}(exceed|longer)",
    r"(input|prompt|messages?) (exceeds? (the )?max|has \d+ tokens)",
)  # fmt: skip
_ABOUT_PROMPT = _any("context|input|prompt|messages")
_TOO_LARGE_TO_EVER_PASS = _any(
    "request too large",
    "context.(length|window).exceeded",
    "maximum context length",
    "(prompt|input) is too long",
)
_SHARED_CONTEXT_FULL = _any("context size has been exceeded", "free space in the kv cache")
_CUT_OFF = _any("could not finish the message", "max.tokens.{0,40}(was|were) reached")
_MALFORMED = _any("json.validate.failed", "failed to (generate|validate) json", "output.parse.failed")
_NAMES_A_FILTER = _any(
    "content.(filter|policy|management|safety|exists risk)|data.inspection|responsible.?ai"
)
_FILTERED = _any(
    r"moderation|flagged|censor|new.sensitive|violat\w+ .{0,30}(polic|guideline|terms)",
    r"(inappropriate|sensitive|unsafe|prohibited|harmful).(content|information|words)", "usage polic",
    r"safety.(system|polic|filter|reason|setting|check)|guardrail|敏感",
)  # fmt: skip
_SERVICE_DOWN = _any(r"\b(service|server|backend|endpoint)\b.{0,20}(unavailable|timed out|is down)")
_PASSING = _any("provider returned|upstream|try again|temporar|overloaded|time.?out|timed out")
_UNKNOWN_PARAMETER = _any(
    r"(unknown|unrecognized|unsupported|unexpected) (\w+ )?(parameter|argument|field|value|name)"
)
_BAD_REQUEST = (400, 415, 422, 451)


def classify(
    status: int, complaint: str, wait: float | None, address: Address, model: str
) -> Exception | Unusable:
    """`status` is 0 for an error that came in an HTTP 200 and names none."""
    url, key = address.url, address.key_variable
    # The model's own name is no wording, as in `my-moderation-7b`.
    words = re.sub(rf"(?<![\w-]){re.escape(model)}(?![\w-])", "MODEL", complaint)
    by_wording = status in _BAD_REQUEST or not status
    reason = f"{f'HTTP {status}' if status else 'an error'}: {complaint}"
    if by_wording and _SERVICE_DOWN.search(words):
        return Transient(reason, wait)
    if status == 402 or ((by_wording or status in (403, 429)) and _NO_CREDIT.search(words)):
        return ModelError(f"the account at {url} has no credit left: add some, then run the command again")
    # The complaint is left out, since it often shows a part of the key.
    if status == 401 or (by_wording and _WRONG_KEY.search(words)):
        return ModelError(f"{url} refused the key: set {key} to a valid one")
    if status in (403, 407) or (by_wording and _ACCOUNT.search(words)):
        return ModelError(f"{url} does not let the key in {key} use {model}: check its rights ({complaint})")
    if status == 404 and re.search("endpoints found that (support|can handle)", words):
        return Rejected(complaint)
    if status in (404, 405, 410) or (by_wording and _NO_MODEL.search(words)):
        return ModelError(
            f"{url} has no model {model!r}: check its name, and the base URL, which often ends in /v1"
            f" ({complaint})"
        )
    if status == 413 or (status == 429 and _TOO_LARGE_TO_EVER_PASS.search(words)):
        return Overflow(complaint)
    if (status >= 500 or not status) and _SHARED_CONTEXT_FULL.search(words):
        return Crowded(reason, wait)
    if by_wording and (meant := _bad_request(words, complaint)):
        return meant
    # llama.cpp gives a 500 for a schema or a role that it cannot take.
    unsupported = status == 500 and (ABOUT_FORMAT.search(words) or ABOUT_SYSTEM.search(words))
    if status in (*_BAD_REQUEST, 501) or unsupported:
        return Rejected(complaint, passing=status == 500 or bool(_PASSING.search(words)))
    return Transient(reason, wait)


def _bad_request(words: str, complaint: str) -> Overflow | Unusable | None:
    if _CUT_OFF.search(words):
        return Unusable.CUT_OFF
    if _MALFORMED.search(words):
        return Unusable.MALFORMED
    if _UNKNOWN_PARAMETER.search(words) or (ABOUT_CAP.search(words) and not _ABOUT_PROMPT.search(words)):
        return None
    if _NAMES_A_FILTER.search(words):
        return Unusable.FILTERED
    if _OVERFLOW.search(words):
        return Overflow(complaint)
    return Unusable.FILTERED if _FILTERED.search(words) else None
