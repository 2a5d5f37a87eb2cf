"""What one model's server takes in a request, as learned from what it rejects."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...prompts import Message, Prompt
from .settings import Format

FORMATS: tuple[Format, ...] = ("schema", "json", "text")
ABOUT_FORMAT = re.compile(r"response.?format|schema|json.?object|json.?mode|structured.?output|grammar", re.I)
ABOUT_SYSTEM = re.compile(
    r"['\"`]system['\"`]|system.(role|message|prompt|instruction)|role.{0,20}\bsystem\b|developer instruction"
    r"|roles must alternate",
    re.I,
)
ABOUT_CAP = re.compile(r"max.?(completion.|output.|new.)?tokens", re.I)
CAPS = ("max_tokens", "max_completion_tokens")


def lower_of(*formats: Format) -> Format:
    return max(formats, key=FORMATS.index)


class Dialect(NamedTuple):
    format: Format
    rejected: frozenset[str] = frozenset()
    """Parameters, and `system` for that role."""

    def request(self, model: str, prompt: Prompt, parameters: Mapping[str, Any]) -> dict[str, Any]:
        messages = prompt.messages
        if "system" in self.rejected:
            system, first, *rest = messages
            messages = [Message(role="user", content=f"{system['content']}\n\n{first['content']}"), *rest]
        request: dict[str, Any] = {"model": model, "messages": messages}
        if self.format == "schema":
            shape = {"name": "reply", "strict": True, "schema": prompt.schema}
            request["response_format"] = {"type": "json_schema", "json_schema": shape}
        elif self.format == "json":
            request["response_format"] = {"type": "json_object"}
        return request | self._taken(parameters)

    def after(self, complaint: str, parameters: Mapping[str, Any]) -> "Dialect | None":
        """The next dialect to try, if there is one. A complaint that names nothing steps the format down."""
        lower = self.format != "text" and self._replace(format=FORMATS[FORMATS.index(self.format) + 1])
        steps = [(re.search(rf"\b{re.escape(key)}\b", complaint), key) for key in self._taken(parameters)]
        if lower:
            steps.append((ABOUT_FORMAT.search(complaint), ""))
        # The first that is named, since the rest of a complaint may list what is allowed.
        _, named = min(((found.start(), key) for found, key in steps if found), default=(0, None))
        if named is None and "system" not in self.rejected and ABOUT_SYSTEM.search(complaint):
            named = "system"
        return self._replace(rejected=self.rejected | {named}) if named else lower or None

    def _taken(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        cap = CAPS[CAPS[0] in self.rejected]
        named = {cap if key == CAPS[0] else key: value for key, value in parameters.items()}
        return {key: value for key, value in named.items() if value is not None and key not in self.rejected}
