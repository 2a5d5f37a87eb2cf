"""A run folder: its settings, its lock, and the state of each game's record."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any, Literal, NamedTuple

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from ...rules import MafiazooError
from ..play.players import Player
from ..records import Entry, Spend, Track, parse_record
from ..records.header import check_format
from ..records.lines import SHAPES, decode
from ..records.record import read_bytes
from ..records.recorder import append
from .plan import Job, Plan, slug

RUN_FORMAT = 1
_TAIL = 256


class RunError(MafiazooError):
    """A run that cannot start or go on. What it has recorded is kept."""


class RunEntry(Entry, frozen=True):
    decisive: dict[str, Any]
    """What a resumed run must leave unchanged."""


class Run(BaseModel):
    """The content of run.json."""

    format: int = Field(default=RUN_FORMAT, ge=1)
    mafiazoo: str
    ruleset: str
    ruleset_version: int
    options: dict[str, Any]
    seed: int
    deals: int
    mode: Literal["panel", "round_robin"]
    track: Track
    probes: bool
    forks: bool
    panel: list[RunEntry]
    host: RunEntry | None
    agents: dict[str, RunEntry]


class Totals(NamedTuple):
    faults: int
    spent: Spend


def read_run(folder: Path) -> Run:
    path = folder / "run.json"
    try:
        data = json.loads(path.read_bytes())
        check_format(data["format"], RUN_FORMAT, str(path))
        return Run.model_validate(data)
    except MafiazooError:
        raise
    except OSError as error:
        raise RunError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RunError(f"{path} is damaged, or is not a run's settings") from None


def write_whole(path: Path, text: str) -> None:
    """Replace a file, or leave it as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise RunError(f"cannot write {path}: {error.strerror}") from None


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.games = path, path / "games"

    @contextmanager
    def claim(self, plan: Plan) -> Generator[None]:
        """Hold the folder for this plan. The system frees the lock when its holder dies."""
        if self.path.exists() and not self.path.is_dir():
            raise RunError(f"{self.path} is a file, not a folder")
        self.games.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / "run.lock")
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            raise RunError(
                f"another run is using {self.path}; wait for it, or choose another folder"
            ) from None
        try:
            write_whole(self.path / "run.json", self.extended(plan).model_dump_json(indent=2) + "\n")
            yield
        finally:
            lock.release()

    def resumed(self, plan: Plan) -> Plan:
        """The plan, with its models on the version of the prompts that this folder's games have used."""
        if not any(self._records()) or not (self.path / "run.json").exists():
            return plan
        run = read_run(self.path)
        entries = [*run.agents.values(), *run.panel, *([run.host] if run.host else [])]
        versions = {entry.name: entry.version for entry in entries if "prompt_version" in entry.decisive}
        if not versions:
            return plan

        def resuming(player: Player) -> Player:
            return player.resuming(versions.get(player.name) or next(iter(versions.values())))

        agents = {name: resuming(player) for name, player in plan.agents.items()}
        panel, host = tuple(map(resuming, plan.panel)), plan.host and resuming(plan.host)
        return replace(plan, agents=agents, panel=panel, host=host)

    def extended(self, plan: Plan) -> Run:
        """The folder's settings with the plan's added. Only what has recorded games binds the plan."""
        new = _describe(plan)
        if not any(self._records()):
            if (self.path / "run.json").exists():
                read_run(self.path)
            return new
        if not (self.path / "run.json").exists():
            raise RunError(f"{self.games} holds records, but there is no run.json; choose another folder")
        old = read_run(self.path)
        kept = {name: entry for name, entry in old.agents.items() if self._has_played(name)}
        changes = list(_differences("", _facts(old, plan), _facts(new, plan)))
        for name in kept.keys() & new.agents.keys():
            changes += _differences(f"agents.{name}.", kept[name].decisive, new.agents[name].decisive)
        if changes:
            raise RunError(
                f"{self.path} holds a run with other settings: {'; '.join(changes)}."
                " Change them back, or choose another folder."
            )
        return new.model_copy(update={"agents": kept | new.agents, "deals": max(old.deals, new.deals)})

    def totals(self, name: str) -> Totals | None:
        """From the last line of a record that needs nothing more; None for any other."""
        try:
            with open(os.path.join(self.games, name), "rb", buffering=0) as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
                last, rest = file.read().split(b"\n")[-2:]
            if rest or (line := decode(last))["type"] != "done":
                return None
            done = SHAPES["done"](line)
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None
        return Totals(done["faults"], Spend(done["calls"], done["tokens"], done["cost"]))

    def survey(self) -> tuple[int, Totals]:
        """How many games are finished, their faults, and all that has been spent in this folder."""
        games, faults, spent = 0, 0, Spend()
        for name in self._records():
            if totals := self.totals(name):
                games, faults, spent = games + 1, faults + totals.faults, spent.plus(totals.spent)
            elif b"\n" in (data := read_bytes(self.games / name)):
                spent = spent.plus(parse_record(data, str(self.games / name)).spent)
        return games, Totals(faults, spent)

    def load(self, job: Job) -> bytes:
        """The whole lines of a game's record so far. Half a line is cut off the file."""
        path = self.games / job.file
        data = read_bytes(path) if path.exists() else b""
        whole = data[: data.rfind(b"\n") + 1]
        if len(whole) < len(data):
            os.truncate(path, len(whole))
        return whole

    def store(self, job: Job, data: bytes, after: int) -> None:
        if data:
            append(self.games / job.file, data, after)

    def _records(self) -> Iterator[str]:
        if self.games.is_dir():
            with os.scandir(self.games) as entries:
                yield from (e.name for e in entries if e.name.endswith(".jsonl") and e.name[0] != ".")

    def _has_played(self, name: str) -> bool:
        return any(f"-{slug(name)}" in record for record in self._records())


def _describe(plan: Plan) -> Run:
    def entry(player: Player) -> RunEntry:
        return RunEntry(**player.entry.model_dump(), decisive=json.loads(json.dumps(player.decisive)))

    ruleset = plan.rules.ruleset
    return Run(
        mafiazoo=metadata.version("mafiazoo"),
        ruleset=ruleset.source,
        ruleset_version=ruleset.version,
        options=plan.rules.options.given(),
        seed=plan.seed,
        deals=plan.deals,
        mode=plan.mode,
        track=plan.track,
        probes=plan.probes,
        forks=plan.forks,
        panel=[entry(player) for player in plan.panel],
        host=plan.host and entry(plan.host),
        agents={name: entry(player) for name, player in plan.agents.items()},
    )


def _facts(run: Run, plan: Plan) -> dict[str, Any]:
    facts = run.model_dump(include={"ruleset", "ruleset_version", "seed", "mode", "track", "probes", "forks"})
    options = plan.rules.ruleset.options.model_fields if run.ruleset == plan.rules.ruleset.source else {}
    # An option that is spelled out with its default value changes nothing.
    defaults = {key: json.loads(json.dumps(field.default, default=str)) for key, field in options.items()}
    facts["options"] = defaults | run.options if options else None
    panel = {str(seat): entry.decisive for seat, entry in enumerate(run.panel)}
    facts["panel"] = panel.pop("0", {}) | panel or None
    return facts | {"host": run.host and run.host.decisive}


def _differences(prefix: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _differences(f"{prefix}{key}.", was, now)  # pyright: ignore[reportUnknownArgumentType]
        elif was != now and not (key == "options" and old["ruleset"] != new["ruleset"]):
            yield f"{prefix}{key} was {_brief(was)} and is now {_brief(now)}"


def _brief(value: Any) -> str:
    text = "unset" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else f"{text[:77]}..."
