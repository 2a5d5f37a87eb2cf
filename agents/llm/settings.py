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
    "api_key_env", "price_in", "price_out", "price_cached", "price_cache_write", "concurrency",
    "requests_per_minute", "timeout", "attempts", "backoff",
})  # fmt: skip
"""The settings that affect no result, and so may change when a run is resumed."""
CACHE_WRITE_FACTOR = 1.25
"""What servers that count cache writes usually charge for them, as a multiple of the price of input."""
_ADDED_LATER = ("words_only", "steady_schema")
"""Settings that runs of release 0.1 lack. They count only when set, so that those runs can be resumed."""
_RESERVED = ("model", "messages", "stream", "n")


class Settings(Style):
    base_url: str = ""
    api_key_env: str = Field(default="", pattern=r"^([A-Z_][A-Z0-9_]*)?$")
    """The variable that holds the key, if it is not OPENAI_API_KEY."""

    temperature: float | None = Field(default=None, ge=0, le=2)
    top_p: float | None = Field(default=None, gt=0, le=1)
    max_tokens: int | None = Field(default=None, ge=1)
    """The cap on a reply. If it is not set, one that cuts a reply off is raised, and costs no re-ask."""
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

    price_cache_write: float | None = Field(default=None, ge=0)
    steady_schema: bool | None = None
    """One schema for all moves, which lists none. By default, where the server caches the schema."""

    @property
    def bounds_strings(self) -> bool:
        """Whether `maxLength` goes to a server that is not known to need it."""
        return "max_chars" in self.model_fields_set or self.prompts == 1

    @property
    def chooses_cap(self) -> bool:
        """Whether the cap on a reply is ours to choose."""
        return not self.max_tokens and self.extra.keys().isdisjoint(("max_tokens", "max_completion_tokens"))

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
        for name in _ADDED_LATER:
            if shown[name] == Settings.model_fields[name].default:
                del shown[name]
        return shown | {"prompt_version": self.prompt_version}

    def cost(
        self,
        prompt_tokens: float,
        completion_tokens: float,
        cached_tokens: float = 0,
        cache_write_tokens: float = 0,
    ) -> float:
        """The prompt's tokens include those that were read from a cache, and those written to it."""
        cached = self.price_in if self.price_cached is None else self.price_cached
        write = (
            CACHE_WRITE_FACTOR * self.price_in if self.price_cache_write is None else self.price_cache_write
        )
        plain = (prompt_tokens - cached_tokens - cache_write_tokens) * self.price_in
        return (
            plain + cached_tokens * cached + cache_write_tokens * write + completion_tokens * self.price_out
        ) / 1e6
