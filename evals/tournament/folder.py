"""A run folder: its settings, its lock, and the state of each game's record."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from ...prompts.speech import SPEECH_VERSION
from ...rules.text.files import write_file
from ..play.players import Player
from ..records import Spend, parse_record
from ..records.lines import SHAPES, decode
from ..records.record import read_bytes
from ..records.recorder import append
from .plan import Job, Plan, slug
from .run_file import (
    COMPARISON,
    GAMES,
    PackEntry,
    Run,
    RunEntry,
    RunError,
    read_run,
    record_names,
    stored_run,
)

_TAIL = 256
_BINDING = {
    "ruleset", "ruleset_version", "seed", "mode", "track", "speech_version", "probes", "forks", "side",
    "role", "persuasion",
}  # fmt: skip


class Totals(NamedTuple):
    faults: int
    spent: Spend


class RunFolder:
    def __init__(self, path: Path, games: str = GAMES) -> None:
        self.path, self.games = path, path / games

    def check(self) -> None:
        if blocking := next((path for path in (self.path, *self.path.parents) if path.is_file()), None):
            raise RunError(f"{blocking} is a file, not a folder")
        if (self.path / COMPARISON).exists():
            raise RunError(f"{self.path} holds a suite or a comparison, not a run; choose another folder")

    @contextmanager
    def claim(self, plan: Plan) -> Generator[None]:
        """Hold the folder for this plan. The system frees the lock when its holder dies."""
        self.check()
        self.games.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / "run.lock")
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            raise RunError(
                f"another run is using {self.path}; wait for it, or choose another folder"
            ) from None
        try:
            write_file(self.path / "run.json", self.extended(plan).model_dump_json(indent=2) + "\n")
            yield
        finally:
            lock.release()

    def resumed(self, plan: Plan) -> Plan:
        """The plan, with the versions of the rules, the prompts and the shipped policy of this folder."""
        if not (run := stored_run(self.path)):
            return plan
        if run.ruleset == plan.rules.ruleset.source and not plan.pack:
            ruleset = plan.rules.ruleset.as_of(run.ruleset_version)
            plan = replace(plan, rules=ruleset.rules(plan.rules.options.given()))
        entries = [*run.agents.values(), *run.panel, *([run.host] if run.host else [])]
        versions = {entry.name: entry.version for entry in entries if "prompt_version" in entry.decisive}
        recorded = {entry.name: entry.version for entry in entries}

        def resuming(player: Player) -> Player:
            # A model that is new to the run gets the prompts of the others.
            usual = next(iter(versions.values()), player.version) if player.is_model else player.version
            return player.resuming((versions if player.is_model else recorded).get(player.name, usual))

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
            remedy = "Change them back"
            if all(change.partition(" was ")[0].endswith("version") for change in changes):
                remedy = "Its games can still be scored. To play on, use the code that began the run"
            raise RunError(
                f"{self.path} holds a run with other settings: {'; '.join(changes)}."
                f" {remedy}, or choose another folder."
            )
        added = {"agents": kept | new.agents, "yardsticks": new.yardsticks | old.yardsticks}
        return new.model_copy(update=added | {"deals": max(old.deals, new.deals)})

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

    def last_deal(self) -> int:
        """The highest number among the deals that have a finished game, or -1."""
        numbered = sorted(((int(name.partition("-")[0]), name) for name in self._records()), reverse=True)
        return next((deal for deal, name in numbered if self.totals(name)), -1)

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
        return record_names(self.games)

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
        side=plan.side,
        role=plan.role,
        persuasion=plan.persuasion,
        unscored_probes=plan.unscored_probes,
        positions=plan.pack and PackEntry(name=plan.pack.name, digest=plan.pack.digest),
        yardsticks={player.name: entry(player) for player in plan.yardsticks},
        reader=plan.reader and entry(plan.reader),
        voice=plan.voice and entry(plan.voice),
        speech_version=SPEECH_VERSION if plan.track == "prose" else None,
    )


def _facts(run: Run, plan: Plan) -> dict[str, Any]:
    facts = run.model_dump(include=_BINDING) | {"positions": run.positions and run.positions.digest}
    options: dict[str, Any] = (
        plan.rules.ruleset.options.model_fields if run.ruleset == plan.rules.ruleset.source else {}
    )
    # An option that is spelled out with its default value changes nothing.
    defaults = {key: json.loads(json.dumps(field.default, default=str)) for key, field in options.items()}
    facts["options"] = defaults | run.options if options else None
    panel = {str(seat): entry.decisive for seat, entry in enumerate(run.panel)}
    facts["panel"] = panel.pop("0", {}) | panel or None
    aside = {"host": run.host, "reader": run.reader, "voice": run.voice}
    return facts | {job: entry and entry.decisive for job, entry in aside.items()}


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
