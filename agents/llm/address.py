"""Where a model is served, and the secrets that go with that."""

import os
import re
from base64 import b64encode
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from ...rules import SetupError
from .errors import ModelError

OPENAI_URL = "https://api.openai.com/v1"
KEY_VARIABLE, URL_VARIABLE = "OPENAI_API_KEY", "OPENAI_BASE_URL"
SHORTEST_SECRET = 8
"""Shorter keys are dummies such as `local`, and striking them out would garble a model's words."""
# A model's own name can hold an @, as in `@cf/meta/llama` or `claude@20250101`.
_AT_URL = re.compile(r"@(?=\w+://|[^/@]*:|localhost\b|\d+\.\d+\.\d+\.\d+|[\w-]+(?:\.[\w-]+)+/|$)")


def split_spec(argument: str) -> tuple[str, str]:
    """`MODEL@BASE_URL` as its two parts."""
    model, *url = _AT_URL.split(argument, maxsplit=1)
    if not model.strip() or "://" in model:
        raise SetupError("a model seat is written llm:MODEL or llm:MODEL@BASE_URL")
    return model.strip(), check_url(url[0].strip()) if url else ""


def check_url(url: str) -> str:
    """A URL that is fit to be recorded."""
    if "@" in url or "?" in url or "#" in url:
        raise SetupError(
            "a base URL is recorded, so it cannot hold credentials or a query:"
            f" put the key in {KEY_VARIABLE}, or the whole URL in {URL_VARIABLE}"
        )
    return _public(url, "a base URL")


def _public(url: str, what: str) -> str:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        parts, valid = None, False
    if not parts or not valid or not url.isprintable() or " " in url:
        raise SetupError(f"{what} is written like http://127.0.0.1:8080/v1")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"


@dataclass(frozen=True)
class Address:
    url: str
    """Without credentials, so that it can be shown."""
    key_variable: str
    key: str = field(repr=False)
    login: str = field(default="", repr=False)
    query: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    key_is_named: bool = False
    """The settings name the key's variable, so the key is meant for this server."""

    @staticmethod
    def find(base_url: str, key_variable: str) -> "Address":
        """The address, with what the environment adds to it."""
        url = base_url or os.environ.get(URL_VARIABLE, "").strip() or OPENAI_URL
        public, parts = _public(url, URL_VARIABLE), urlsplit(url)
        variable = key_variable or KEY_VARIABLE
        key = os.environ.get(variable, "").strip()
        if not key and (key_variable or public == OPENAI_URL):
            raise ModelError(
                f"there is no key for {public}: set {variable}, or name a local server as llm:MODEL@BASE_URL"
            )
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"{variable} holds a character that no key has; set it again")
        login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        query = tuple(parse_qsl(parts.query))
        return Address(public, variable, key, "" if login == ":" else login, query, bool(key_variable))

    @property
    def host(self) -> str:
        return (urlsplit(self.url).hostname or "").rstrip(".")

    @property
    def is_openai(self) -> bool:
        return f".{self.host}".endswith(".openai.com")

    @property
    def caches_schema(self) -> bool:
        """Whether the server is known to put the schema at the start of what it caches."""
        return self.is_openai or f".{self.host}".endswith((".azure.com", ".openrouter.ai"))

    @property
    def key_warning(self) -> str:
        """What to say if the key in the default variable leaves for a server that is not OpenAI's."""
        try:
            local = not ip_address(self.host).is_global
        except ValueError:
            local = "." not in self.host or self.host.endswith((".localhost", ".local", ".internal", ".lan"))
        if local or self.is_openai or self.key_is_named or self.login or len(self.key) < SHORTEST_SECRET:
            return ""
        return (
            f"the key in {KEY_VARIABLE} is sent to {self.host}, which is not OpenAI: name that server's own"
            f" variable in the setting api_key_env ({KEY_VARIABLE}, if you mean it)"
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Basic {self._basic}"} if self.login else {}

    @property
    def _basic(self) -> str:
        return b64encode(self.login.encode()).decode()

    def scrub(self, text: str, shortest: int = SHORTEST_SECRET) -> str:
        """The text without any secret that a server may have echoed."""
        secrets = {self.key, self._basic, *self.login.split(":", 1), *(value for _, value in self.query)}
        secrets = {secret for secret in secrets if len(secret) >= shortest}
        secrets |= {form for s in secrets for form in (quote(s, safe=""), s.replace("/", "\\/"))}
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "[hidden]")
        return text
