"""The seat `strategy:PATH`: a script or a best response from a file, as `mafiazoo exploit` writes them."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from ..rules import SetupError
from .journal import Journal
from .responses import Response, ResponseAgent
from .scripts import Script, ScriptAgent

Strategy = Script | Response
_READER: TypeAdapter[Strategy] = TypeAdapter(Annotated[Strategy, Field(discriminator="kind")])


def play_strategy(
    strategy: Strategy, seed: int = 0, journal: Journal | None = None
) -> ScriptAgent | ResponseAgent:
    if isinstance(strategy, Script):
        return ScriptAgent(strategy, seed, journal)
    return ResponseAgent(strategy, seed, journal)


def strategy_agent(
    path: str, seed: int, journal: Journal | None, settings: Mapping[str, Any]
) -> ScriptAgent | ResponseAgent:
    """Its version is a digest of the strategy, so that a run does not mix two that had one path."""
    if settings:
        raise SetupError(f"the seat strategy:{path} has no setting {min(settings)!r}")
    file = Path(path).expanduser()
    try:
        stored = file.stat()
        strategy, version = _load(file.resolve(), stored.st_mtime_ns, stored.st_size)
    except OSError as error:
        raise SetupError(f"cannot read the strategy {path}: {error.strerror or error}") from None
    except UnicodeDecodeError:
        raise SetupError(f"{path} is no strategy: it is not UTF-8 text") from None
    except ValidationError as error:
        raise SetupError(f"{path} is no strategy: {_cause(error)}") from None
    agent = play_strategy(strategy, seed, journal)
    agent.version = version
    return agent


def _cause(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"].startswith("union_tag"):
        return 'it needs "kind": "script" or "kind": "response"'
    place = ".".join(map(str, first["loc"][1:]))
    return f"{place}{': ' * bool(place)}{first['msg'].removeprefix('Value error, ')[:200]}"


@lru_cache(maxsize=16)
def _load(file: Path, _changed: int, _size: int) -> tuple[Strategy, str]:
    strategy = _READER.validate_json(file.read_text(encoding="utf-8-sig"))
    return strategy, blake2b(strategy.model_dump_json().encode(), digest_size=6).hexdigest()
