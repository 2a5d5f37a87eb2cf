"""Keeping credentials out of records, run folders and messages."""

import re
from collections.abc import Mapping
from typing import Any, cast

HIDDEN = "***"
_URL = re.compile(r"(?i)(https?://)(?:[^\s?#]*@|[^\s/]*@)?([^\s?#]*)\S*")
_SECRET = re.compile(r"(?i)(^|[-_])(api_?key|key|token|secret|password|auth|authorization|headers|cookie)$")


def redact(text: str) -> str:
    """The text with each URL cut down to its host and path, since a key can ride in any other part."""
    return _URL.sub(r"\1\2", text) if "://" in text else text


def redact_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: HIDDEN if _SECRET.search(key) else _redact_value(value) for key, value in settings.items()}


def _redact_value(value: Any) -> Any:
    if isinstance(value, Mapping):
        return redact_settings(cast(Mapping[str, Any], value))
    if isinstance(value, list):
        return [_redact_value(item) for item in cast(list[Any], value)]
    return redact(value) if isinstance(value, str) else value
