"""A tournament's config, from a file, the command line or both."""

from __future__ import annotations

import json
import re
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ...agents.yardsticks import default_panel
from ...rules import MafiazooError, Rules, SetupError, find_ruleset, load_rules
from ...rules.core.options import as_id, as_list
from ...rules.text.documents import Document, DocumentError, Place, load_document
from ..play.players import Player, enlist, find_player
from ..positions import Pack, read_pack
from ..records import Track

MAX_NAME = 200
_LITERAL = re.compile(r"true|false|-?(0|[1-9]\d{0,17})(\.\d+)?(e[-+]?\d{1,2})?")
_Word = BeforeValidator(lambda word: word and as_id(word))


def _with_commas(given: Any) -> Any:
    return ",".join(map(str, cast(list[Any], given))) if isinstance(given, list) else given


class RunConfig(BaseModel):
    """The keys of a config file."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    ruleset: Annotated[str | None, BeforeValidator(_with_commas)] = None
    """Several make a suite."""
    options: dict[str, Any] = {}
    cast: Any = None
    agents: Any = None
    mode: Annotated[Literal["panel", "round_robin"], _Word] = "panel"
    panel: Any = None
    host: Any = None
    track: Annotated[Track | None, _Word] = None
    deals: int = Field(default=100, ge=1, le=100_000_000)
    seed: int = 0
    probes: bool = True
    forks: bool = True
    scores: Annotated[list[str], BeforeValidator(as_list)] = []
    out: Path | None = None
    max_tokens: int | None = Field(default=None, ge=0)
    max_cost: float | None = Field(default=None, ge=0)
    workers: int | None = Field(default=None, ge=1, le=1024)
    concurrency: int | None = Field(default=None, ge=1, le=4096)
    cluster: str | None = None
    patience: float = Field(default=300, ge=0)
    side: Annotated[str | None, _Word] = None
    role: Annotated[str | None, _Word] = None
    persuasion: bool | None = None
    unscored_probes: bool | None = None
    yardsticks: bool | None = None
    positions: str | Path | None = None
    reader: Any = None
    voice: Any = None
    suite: dict[str, Any] | None = None
    """For each run of a suite, the keys in which it differs."""


def read_config(path: str | Path | None = None, **flags: Any) -> Config:
    """A file's keys, with the flags that are not None in their place. `options` add to the file's."""
    document = load_document(path) if path else Document("")
    written = document.read(RunConfig) if path else RunConfig()
    home = Path(path).parent if path else Path()
    given = {key: value for key, value in flags.items() if value is not None and value != {}}
    options = {
        as_id(key): value for key, value in (*written.options.items(), *given.get("options", {}).items())
    }
    values = written.model_dump(exclude_unset=True) | {"out": written.out and home / written.out.expanduser()}
    keys = validate_keys(values | given | {"options": options})
    return Config(keys, written, frozenset(given), document, home)


def validate_keys(values: Mapping[str, Any]) -> RunConfig:
    try:
        return RunConfig.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].replace("Input should", "it should")
        raise SetupError(f"{problem['loc'][0]} cannot be {str(problem['input'])[:60]!r}: {reason}") from None


@dataclass
class Config:
    """The keys, and where each came from, so that a mistake in one is told with its file and line."""

    keys: RunConfig
    written: RunConfig
    flags: frozenset[str]
    document: Document
    home: Path
    """Paths in the file are relative to its folder."""
    run_name: str = ""
    """In a suite, which of its runs this is."""
    run_keys: frozenset[str] = frozenset()
    """The keys that this run of a suite sets for itself."""
    model_settings: dict[str, Any] = field(default_factory=dict[str, Any])
    """What this run of a suite sets for every model among the candidates."""

    @contextmanager
    def at(self, *place: str | int, written: bool = False) -> Generator[None]:
        try:
            yield
        except MafiazooError as error:
            flagged = place[0] in self.flags and not written
            if flagged or not self.document.name or isinstance(error, DocumentError):
                raise
            # A message about one key of a mapping names it, which gives the exact line.
            named = re.search(r"(?:model seat|key|setting(?! of)|option) '?([\w-]+)", str(error))
            within = ("suite", self.run_name) if place[0] in self.run_keys and not written else ()
            raise self.document.error(
                (*within, *place, *(named.groups() if named else ())), str(error)
            ) from None

    def rules(self) -> Rules:
        keys = self.keys
        if not keys.ruleset:
            raise SetupError("no ruleset is given; use --ruleset or a config's key `ruleset`")
        with self.at("ruleset"):
            if "," in keys.ruleset:
                raise SetupError("several rulesets make a suite, and this takes one")
            ruleset = find_ruleset(keys.ruleset)
        with self.at("options"):
            rules = load_rules(ruleset, **keys.options) if keys.cast is None else None
        with self.at("cast"):
            if not rules and "cast" in self.written.options:
                raise SetupError("the cast is given twice, here and among the options")
            return rules or load_rules(ruleset, **({"cast": _read_cast(keys.cast)} | keys.options))

    def pack(self) -> Pack | None:
        """The positions to play in place of whole games, if there are any."""
        keys = self.keys
        if keys.positions is None:
            return None
        with self.at("positions"):
            for key in ("ruleset", "options", "cast", "host"):
                if getattr(keys, key):
                    raise SetupError(f"a pack of positions brings its own games, so it takes no {key}")
            if keys.mode != "panel" or not (keys.probes and keys.forks) or keys.persuasion is False:
                raise SetupError("positions are played among a panel, with probes, forks and persuasion")
            beside = self.home / keys.positions
            pack = read_pack(beside if "positions" not in self.flags and beside.is_file() else keys.positions)
        with self.at("role" if keys.role else "side"):
            return pack.only(keys.side, keys.role)

    def named(self) -> dict[str, Player]:
        """The file's agents."""
        with self.at("agents", written=True):
            return self._players(self.written.agents, {}, written=True)

    def candidates(self, named: Mapping[str, Player]) -> dict[str, Player]:
        chosen = self._players(self.keys.agents, named) if "agents" in self.flags else dict(named)
        if not chosen:
            raise SetupError("no agents are given; use --agents or a config's key `agents`")
        with self.at("settings"):
            if self.model_settings and not any(player.is_model for player in chosen.values()):
                raise SetupError("a run's settings are for models, and no candidate is one")
            for name, player in chosen.items():
                if self.model_settings and player.is_model:
                    settings = player.settings | self._settings(player.spec, self.model_settings, True)
                    chosen[name] = enlist(player.spec, name, settings, player.stream)
        return chosen

    def panel(self, named: Mapping[str, Player]) -> list[Player]:
        """In seat order; the last fills the remaining seats."""
        if self.keys.panel is None:
            return [enlist(default_panel(self.rules()))]
        given = as_list(self.keys.panel)
        entries = cast(list[Any], given) if isinstance(given, list) else [given]
        with self.at("panel"):
            if not entries:
                raise SetupError("the panel is empty")
            return [self._player(entry, "", named, ("panel", index)) for index, entry in enumerate(entries)]

    def host(self, named: Mapping[str, Player]) -> Player | None:
        return None if self.keys.host is None else self._player(self.keys.host, "", named, ("host",))

    def interpreters(self, named: Mapping[str, Player]) -> tuple[Player | None, Player | None]:
        """The models that stand in for the built-in reader and voice."""
        reader, voice = self.keys.reader, self.keys.voice
        return (
            None if reader is None else self._player(reader, "", named, ("reader",)),
            None if voice is None else self._player(voice, "", named, ("voice",)),
        )

    def _players(self, given: Any, named: Mapping[str, Player], written: bool = False) -> dict[str, Player]:
        given = as_list(given or [])
        if not isinstance(given, (dict, list, tuple)):
            raise SetupError("agents is a list of seats, or a mapping from names to seats")
        entries = (
            cast(dict[str, Any], given).items() if isinstance(given, dict) else enumerate(cast(Any, given))
        )
        players: dict[str, Player] = {}
        for key, entry in entries:
            name = key if isinstance(key, str) else ""
            player = self._player(entry, name, named, ("agents", key), written)
            with self.at("agents", key, written=written):
                if player.name.casefold() in map(str.casefold, players):
                    raise SetupError(f"the agent {player.name} is listed twice; name each copy in a config")
            players[player.name] = player
        return players

    def _player(
        self, entry: Any, name: str, named: Mapping[str, Player], place: Place, written: bool = False
    ) -> Player:
        from_file = written or place[0] not in self.flags
        with self.at(*place, written=written):
            if isinstance(entry, str) and not name:
                spec = self._near(entry) if from_file else entry
                return find_player(entry, named) if spec == entry else enlist(spec, entry.strip())
            if not isinstance(entry, (str, dict)) and not (entry is None and name):
                raise SetupError("an agent is a seat such as `heuristic`, or a mapping with the key `seat`")
            settings = (
                dict(cast(dict[str, Any], entry)) if isinstance(entry, dict) else {"seat": entry or name}
            )
            own = {as_id(key): settings.pop(key) for key in list(settings) if as_id(key) in _OWN_KEYS}
            spec, name = own.get("seat"), str(own.get("name") or name)
            if not isinstance(spec, str) or not spec.strip():
                raise SetupError(
                    f"the agent {name or place[0]} needs the key `seat`, such as `seat: llm:MODEL`"
                )
            if len(name) > MAX_NAME or "," in name or not name.isprintable():
                raise SetupError(f"an agent's name has at most {MAX_NAME} printable characters, and no comma")
            settings = self._settings(spec, settings, from_file)
            located = self._near(spec) if from_file else spec
            return enlist(located, name or spec.strip(), settings, str(own.get("stream") or ""))

    def _settings(self, spec: str, settings: dict[str, Any], from_file: bool) -> dict[str, Any]:
        if spec.partition(":")[0].strip().casefold() != "llm":
            return _typed(settings) if from_file else settings
        settings = {as_id(key): value for key, value in settings.items() if value is not None}
        if from_file and "extra" in settings:
            settings["extra"] = _typed(settings["extra"])
        if from_file and isinstance(folder := settings.get("templates"), str):
            settings["templates"] = str(self.home / Path(folder).expanduser())
        return settings

    def _near(self, spec: str) -> str:
        kind, _, path = (part.strip() for part in spec.partition(":"))
        beside = kind.casefold() == "policy" and self.home != Path() and (self.home / path).is_file()
        return f"policy:{self.home / path}" if beside else spec


_OWN_KEYS = ("seat", "name", "stream")


def _read_cast(given: Any) -> Any:
    """A list of roles, or a mapping from each role to its number."""
    if not isinstance(given, dict):
        return given
    roles: list[str] = []
    for role, count in cast(dict[str, Any], given).items():
        if not re.fullmatch(r"\d{1,2}", str(count)):
            raise SetupError(f"the cast's key {role!r} takes a number of players, not {str(count)[:60]!r}")
        roles += [role] * int(count)
    return roles


def _typed(value: Any) -> Any:
    """YAML's scalars arrive as text, and neither a constructor nor a server has a schema to read them by."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in cast(dict[str, Any], value).items()}
    if isinstance(value, list):
        return [_typed(item) for item in cast(list[Any], value)]
    if isinstance(value, str):
        return json.loads(value.lower()) if _LITERAL.fullmatch(value.lower()) else value
    return value if value is None or isinstance(value, (int, float)) else str(value)
