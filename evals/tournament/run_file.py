"""run.json: the settings that a folder's games were played with."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from ...rules import MafiazooError
from ..records import Entry, Track
from ..records.header import check_format

RUN_FORMAT = 1
GAMES, YARDSTICKS = "games", "yardsticks"
"""The folders of the candidates' records and of the yardsticks'."""
COMPARISON = "comparison.json"
"""The file that lists the runs of a suite or a comparison."""
_RECORD_NAME = re.compile(r"\d{6,}-[a-z0-9_-]*-[0-9a-f]{8}\.jsonl")


class RunError(MafiazooError):
    """A run that cannot start or go on. What it has recorded is kept."""


class RunEntry(Entry, frozen=True):
    decisive: dict[str, Any]
    """What a resumed run must leave unchanged."""


class PackEntry(BaseModel, frozen=True):
    name: str
    digest: str


class Run(BaseModel):
    """The content of run.json. A missing field stands for what runs did before it was added."""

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
    side: str | None = None
    role: str | None = None
    persuasion: bool = False
    unscored_probes: bool = True
    positions: PackEntry | None = None
    yardsticks: dict[str, RunEntry] = {}
    reader: RunEntry | None = None
    voice: RunEntry | None = None
    speech_version: int | None = None
    """Of the built-in reader and voice, on the track `prose`."""


def is_record_name(name: str) -> bool:
    """Whether a file is named as a run names its records."""
    return bool(_RECORD_NAME.fullmatch(name))


def record_names(folder: Path) -> Iterator[str]:
    """The files of a folder that have such a name."""
    if folder.is_dir():
        with os.scandir(folder) as entries:
            yield from (entry.name for entry in entries if is_record_name(entry.name))


def stored_run(folder: Path | None) -> Run | None:
    """The settings of a folder that has recorded games, which bind whatever is played there next."""
    played = folder and any(record_names(folder / GAMES)) and (folder / "run.json").exists()
    return read_run(folder) if folder and played else None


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
