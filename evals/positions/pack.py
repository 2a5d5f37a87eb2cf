"""A pack of positions, and its file."""

from __future__ import annotations

import gzip
import zlib
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from ...rules import MafiazooError, Rules
from ...rules.text.files import write_file
from ..records import Header, Record, Recorder, Track, event_line, parse_record
from ..records.header import check_format
from ..records.identity import deal_id
from ..records.lines import decode, encode
from ..records.record import MAX_BYTES

PACK_FORMAT = 1
_SHIPPED = Path(__file__).with_name("packs")
_SUFFIX = ".jsonl.gz"


class PackError(MafiazooError):
    """A pack of positions that cannot be made, read or played."""


class Position(BaseModel, frozen=True, strict=True):
    """One seat at one moment of a game. It is asked for its beliefs (`probe`) or for one `speech`."""

    game: int = Field(ge=0)
    """The game's index in its pack."""
    kind: Literal["probe", "speech"]
    score: Literal["deduction", "deception", "persuasion"]
    seat: int = Field(ge=0)
    side: str
    role: str
    period: int = Field(ge=0)
    at: int = Field(ge=0)
    """How many events have happened."""
    moves: int = Field(default=0, ge=0)
    """For a speech, how many moves have been made."""


@dataclass(frozen=True)
class Pack:
    """Positions, ordered so that the first few already cover every score and many games."""

    name: str
    games: tuple[bytes, ...]
    """Each game's record, as far as its last position."""
    positions: tuple[Position, ...]
    digest: str
    """Names the content, whatever the file is called."""

    @staticmethod
    def of(name: str, games: tuple[bytes, ...], positions: tuple[Position, ...]) -> Pack:
        return Pack(name, games, positions, _digest(_body(games, positions)))

    def record(self, index: int) -> Record:
        """The game from which a position is taken."""
        return parse_record(self.games[self.positions[index].game], f"a game of the pack {self.name}")

    def rules(self) -> list[Rules]:
        """The distinct rules of the games in use."""
        used = sorted({position.game for position in self.positions})
        headers = [parse_record(self.games[game].partition(b"\n")[0] + b"\n").header for game in used]
        distinct = {ascii((it.ruleset, it.ruleset_version, it.options)): it for it in headers}
        return [header.load_rules() for header in distinct.values()]

    def only(self, side: str | None = None, role: str | None = None) -> Pack:
        """The positions in which the seat has this side and role."""
        kept = self.positions
        for what, wanted in ("side", side), ("role", role):
            held = sorted({getattr(position, what) for position in kept})
            if wanted and wanted not in held:
                raise PackError(
                    f"the pack has no position with the {what} {wanted!r}, only {', '.join(held)}"
                )
            kept = tuple(position for position in kept if not wanted or getattr(position, what) == wanted)
        return replace(self, positions=kept)

    def open(self, index: int, track: Track = "acts", **fields: Any) -> Recorder:
        """A new record that holds a position's game up to its moment. `fields` go into its header."""
        position, source = self.positions[index], self.record(index)
        frozen = position.model_dump() | {"game": deal_id(source), "pack": self.digest}
        meta = source.header.meta | fields.pop("meta", {}) | {"seat": position.seat, "position": frozen}
        header = Header.model_validate(source.header.model_dump() | fields | {"track": track, "meta": meta})
        recorder, log = Recorder(header, eager=False), source.log[: position.at]
        if position.kind == "probe":
            recorder.add(*(event_line(*entry) for entry in log))
            return recorder
        try:
            game = source.replay(position.moves)
        except MafiazooError as error:
            raise PackError(f"position {index} of the pack {self.name} cannot be played: {error}") from None
        if game.log != log or position.seat not in game.pending:
            raise PackError(f"position {index} of the pack {self.name} does not follow from its game's moves")
        recorder.follow(game)
        return recorder

    def save(self, path: str | Path) -> None:
        """Write JSON lines, compressed if the name ends in `.gz`. Only another pack is ever replaced."""
        path, body = Path(path), _body(self.games, self.positions)
        if path.is_dir() or (path.exists() and path.stat().st_size and not _head(_read(path))):
            raise PackError(f"{path} exists and is not a pack; choose another file")
        first = {"type": "pack", "format": PACK_FORMAT, "name": self.name, "digest": _digest(body)}
        data = encode([first]) + body
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def shipped_packs() -> list[str]:
    """The names of the packs that come with the package."""
    return sorted(path.name.removesuffix(_SUFFIX) for path in _SHIPPED.glob(f"*{_SUFFIX}"))


def read_pack(source: str | Path) -> Pack:
    """The pack in a file, or the shipped one of that name."""
    path = Path(source).expanduser()
    if not path.is_file() and (name := str(source).strip().casefold()) in shipped_packs():
        path = _SHIPPED / f"{name}{_SUFFIX}"
    if path.is_dir():
        raise PackError(
            f"{source} is a folder; make a pack of it with `mafiazoo positions {source} --out PACK`"
        )
    if not path.exists():
        raise PackError(
            f"there is no file {source}, and no shipped pack of that name: {', '.join(shipped_packs())}"
        )
    data = _read(path)
    if not (head := _head(data)):
        raise PackError(f"{source} is not a pack of positions; `mafiazoo positions` makes one from records")
    check_format(head.get("format"), PACK_FORMAT, str(source))
    # Git and editors change line ends and blank lines, which is no damage.
    lines = [line for line in map(bytes.strip, data.splitlines()[1:]) if line]
    if _digest(b"".join(line + b"\n" for line in lines)) != head.get("digest"):
        raise PackError(f"{source} is damaged: it was cut short or changed, and its digest no longer fits")
    try:
        return _parse(str(head["name"]), lines, head["digest"])
    except MafiazooError as error:
        raise PackError(f"{source} cannot be used: {error}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise PackError(f"{source} is damaged: a line is neither part of a game nor a position") from None


def _parse(name: str, lines: list[bytes], digest: str) -> Pack:
    games: list[list[bytes]] = []
    positions: list[Position] = []
    for raw in lines:
        line = decode(raw)
        if line["type"] == "position":
            positions.append(Position.model_validate(line))
        elif line["type"] == "header":
            games.append([raw])
        else:
            games[-1].append(raw)
    if not positions:
        raise PackError("it holds no position")
    pack = Pack(name, tuple(b"\n".join(game) + b"\n" for game in games), tuple(positions), digest)
    records = [parse_record(game, f"its game {number}") for number, game in enumerate(pack.games)]
    for number, position in enumerate(positions):
        record = records[position.game]
        within = position.at <= len(record.log) and position.moves <= len(record.moves)
        if not within or position.seat >= len(record.header.names):
            raise PackError(f"position {number} lies outside its game")
    pack.rules()
    return pack


def _body(games: tuple[bytes, ...], positions: tuple[Position, ...]) -> bytes:
    return b"".join(games) + encode([{"type": "position", **position.model_dump()} for position in positions])


def _digest(body: bytes) -> str:
    return sha256(body).hexdigest()[:16]


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            packed = file.read(2) == b"\x1f\x8b"
        with gzip.open(path) if packed else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise PackError(f"{path} is damaged: it cannot be unpacked") from None
    except OSError as error:
        raise PackError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise PackError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a pack")
    return data.removeprefix(b"\xef\xbb\xbf").lstrip()


def _head(data: bytes) -> dict[str, Any] | None:
    try:
        first = decode(data[:10_000].splitlines()[0])
        return first if first["type"] == "pack" else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
