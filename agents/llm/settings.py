"""What a config can set for a model seat."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import Field, ValidationError, field_validator

from ...prompts import Style
from ...rules import SetupError
from ...rules.core.errors import unknown
from .address import check_url

Format = Literal["schema", "json", "text"]
OPERATIONAL = frozenset({
    "api_key_env", "price_in", "price_out", "price_cached", "concurrency", "requests_per_minute", "timeout",
    "attempts", "backoff",
})  # fmt: skip
"""The settings that affect no result, and so may change when a run is resumed."""
_RESERVED = ("model", "messages", "stream", "n")


class Settings(Style):
    base_url: str = ""
    api_key_env: str = Field(default="", pattern=r"^([A-Z_][A-Z0-9_]*)?$")
    """The variable that holds the key, if it is not OPENAI_API_KEY."""

    temperature: float | None = Field(default=None, ge=0, le=2)
    top_p: float | None = Field(default=None, gt=0, le=1)
    max_tokens: int | None = Field(default=None, ge=1)
    """The cap on a reply. If it is not set, it grows whenever a reply is cut off."""
    extra: dict[str, Any] = Field(default={})
    """Further fields of the request, such as `reasoning_effort`."""
    format: Format = "schema"
    """The first way of asking to try."""
    reasks: int = Field(default=1, ge=0, le=10)

    price_in: float = Field(default=0, ge=0)
    """Prices are for a million tokens."""
    price_out: float = Field(default=0, ge=0)
    price_cached: float | None = Field(default=None, ge=0)

    concurrency: int | None = Field(default=None, ge=1)
    requests_per_minute: float | None = Field(default=None, gt=0)
    timeout: float = Field(default=300, gt=0, le=86_400)
    attempts: int = Field(default=6, ge=1, le=100)
    backoff: float = Field(default=0.5, ge=0)
    """The longest first wait between attempts, in seconds. It doubles each time."""

    @field_validator("base_url")
    @classmethod
    def _has_no_secret(cls, url: str) -> str:
        return url and check_url(url)

    @field_validator("extra")
    @classmethod
    def _leaves_the_request_whole(cls, extra: dict[str, Any]) -> dict[str, Any]:
        if taken := [key for key in _RESERVED if key in extra]:
            raise ValueError(f"{taken[0]} is the seat's own to set")
        return extra

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """No message repeats a value, since a key may have been pasted into any of them."""
        for key in given:
            if key in ("api_key", "key", "token"):
                raise SetupError(
                    "keys are never kept in a config: put it in a variable, and name that in api_key_env"
                )
            if key not in cls.model_fields:
                raise SetupError(unknown("setting of a model seat", key, cls.model_fields))
        try:
            return cls.model_validate(dict(given))
        except ValidationError as error:
            problem = error.errors()[0]
        key, reason = problem["loc"][0], problem["msg"].removeprefix("Value error, ")
        if key == "api_key_env":
            reason = "it is the name of a variable, such as OPENROUTER_API_KEY, and not the key itself"
        raise SetupError(f"the setting {key} is wrong: {reason.replace('Input should', 'it should')}")

    def decisive(self) -> dict[str, Any]:
        """The settings that affect results."""
        shown = self.model_dump(mode="json", exclude={*OPERATIONAL, "templates", "prompts"})
        if not self.words_only:
            del shown["words_only"]  # as in the runs that were stored before there was such a setting
        return shown | {"prompt_version": self.prompt_version}

    def cost(self, prompt_tokens: float, completion_tokens: float, cached_tokens: float = 0) -> float:
        cached = self.price_in if self.price_cached is None else self.price_cached
        fresh = prompt_tokens - cached_tokens
        return (fresh * self.price_in + cached_tokens * cached + completion_tokens * self.price_out) / 1e6
