"""Records as tidy CSV tables, and as chats for fine-tuning."""

import csv
import json
import os
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from ...agents import Call
from ...agents.llm import chats
from ...agents.llm.history import lost_versions
from ...rules import HOST, MafiazooError, narrate, write_move
from ..records import Record, RecordError, parse_record
from ..records.record import read_bytes
from ..scores import score_game
from ..scores.game import COUNTS, OF_ONE_GAME
from ..tournament import read_run

_SCORES = [*OF_ONE_GAME, *COUNTS]
_BILL = ["prompt_tokens", "cached_tokens", "completion_tokens", "cost", "seconds", "transport_failures"]
TABLES = {
    "games": [
        "ruleset", "seed", "deal", "track", "candidate", "candidate_seat", "host", "players", "days",
        "winners", "truncated", "moves", "faults", "calls", "tokens", "cost",
    ],
    "seats": ["seat", "name", "agent", "candidate", "role", "side", "won", "reward", *_SCORES],
    "moves": ["number", "period", "seat", "agent", "topic", "verb", "move", "text", "fault"],
    "events": ["number", "period", "audience", "kind", "actor", "targets", "word", "narration"],
    "beliefs": ["period", "seat", "agent", "about", "chance", "hidden", "fault"],
    "calls": ["seat", "agent", "fork", "purpose", "turn", *_BILL, "problem", "reply"],
}  # fmt: skip
"""Each table's columns after the first, `game`."""
CHATS = "chats.jsonl"
Row = dict[str, Any]


def export(source: Path, out: Path) -> dict[str, Any]:
    """Write the finished games of a run, a folder of records or one record. Returns each file's rows."""
    paths = _find_records(source)
    out.mkdir(parents=True, exist_ok=True)
    counts, unfinished, stale = Counter[str](), 0, 0
    with ExitStack() as stack:
        # With a byte-order mark, spreadsheets read any script right.
        files = {name: stack.enter_context(_replacing(out / f"{name}.csv", "utf-8-sig")) for name in TABLES}
        tables = {
            name: csv.DictWriter(files[name], ["game", *TABLES[name]], extrasaction="ignore")
            for name in TABLES
        }
        chats = stack.enter_context(_replacing(out / CHATS, "utf-8"))
        for table in tables.values():
            table.writeheader()
        for path in paths:
            data = read_bytes(path)
            record = parse_record(data, str(path)) if b"\n" in data or path == source else None
            if not record or not record.outcome:
                unfinished += 1
                continue
            for name, row in _rows(record):
                tables[name].writerow(
                    {key: as_cell(cell) for key, cell in (row | {"game": path.stem}).items()}
                )
                counts[f"{name}.csv"] += 1
            for chat in _chats(record):
                if chat is None:
                    stale += 1
                    continue
                chats.write(json.dumps({"game": path.stem} | chat) + "\n")
                counts[CHATS] += 1
        if not counts:
            raise RecordError(f"{source} holds no record of a finished game")
    rows = {name: counts[name] for name in (*(f"{table}.csv" for table in TABLES), CHATS)}
    return {"out": str(out), "rows": rows, "unfinished": unfinished, "other_prompts": stale}


def as_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe first. Numbers stay numbers."""
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    value = value.replace("\0", "\ufffd")
    first = next((letter for letter in value if letter.isprintable() and not letter.isspace()), "x")
    return f"'{value}" if first in "=+-@＝＋－＠" or value.startswith(("\t", "\r", "\n")) else value


def _find_records(source: Path) -> Sequence[Path]:
    if not source.is_dir():
        read_bytes(source)
        return [source]
    if (source / "run.json").exists():
        read_run(source)
    return sorted(source.glob("games/*.jsonl")) or sorted(
        p for p in source.glob("*.jsonl") if p.name != CHATS
    )


@contextmanager
def _replacing(path: Path, encoding: str) -> Generator[TextIO]:
    """An earlier export stays whole until this one is."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _agent(record: Record, seat: int) -> str:
    header = record.header
    return header.host or "host" if seat == HOST else header.seats[seat]


def _rows(record: Record) -> Iterator[tuple[str, Row]]:
    header, rules, outcome = record.header, record.rules, record.outcome
    assert outcome
    scores, meta = score_game(record), header.meta
    yield "games", {
        **header.model_dump(include={"ruleset", "seed", "track", "host"}), **record.spent._asdict(),
        "deal": meta.get("deal"), "candidate": meta.get("candidate"), "candidate_seat": meta.get("seat"),
        "players": len(scores), "days": record.view(HOST).number, "winners": " ".join(outcome.winners),
        "truncated": outcome.truncated, "moves": len(record.moves), "faults": record.faults,
    }  # fmt: skip
    for seat, score in scores.items():
        yield (
            "seats",
            score | {"seat": seat, "candidate": seat == meta.get("seat"), "reward": outcome.reward(seat)},
        )
    for row in _moves(record):
        yield "moves", row
    for number, (to, event) in enumerate(record.log):
        seats = (str(seat) for seat in rules.seats if to >> seat & 1)
        yield "events", event._asdict() | {
            "number": number, "period": rules.period_name(event.period),
            "audience": "all" if event.public else " ".join(seats) or "host",
            "targets": " ".join(map(str, event.targets)), "narration": narrate(event, rules, header.names),
        }  # fmt: skip
    for probe in record.probes:
        host = record.view(HOST, probe.at)
        row = {"period": rules.period_name(probe.period), "seat": probe.seat, "fault": probe.fault}
        for about, chance in probe.chances.items() or [(None, None)]:
            side = None if about is None else rules.side.get(host.side_of(about))
            found = {"about": about, "chance": chance, "hidden": side and side.hidden}
            yield "beliefs", row | found | {"agent": _agent(record, probe.seat)}
    forked = [
        (line["seat"], Call.model_validate(line)) for line in record.extras if line["type"] == "fork_call"
    ]
    for fork, calls in (False, record.calls), (True, forked):
        for seat, call in calls:
            yield "calls", call.model_dump() | {"seat": seat, "agent": _agent(record, seat), "fork": fork}


def _moves(record: Record) -> Iterator[Row]:
    """A move's period and topic come from playing the game again, so another version's moves lack them."""
    replayable = record.rules.ruleset.version == record.header.ruleset_version and not record.header.imported
    game = record.header.new_game(record.rules) if replayable else None
    for number, (seat, move, fault) in enumerate(record.moves):
        row: Row = {"number": number, "seat": seat, "agent": _agent(record, seat), "fault": fault}
        if game:
            game.pass_idle()
            row |= {"period": record.rules.period_name(game.period), "topic": game.topic and game.topic.id}
            try:
                game.redo(seat, move)
            except MafiazooError as error:
                raise RecordError(f"move {number + 1} of a record cannot be played: {error}") from None
        written = write_move(move._replace(text=""), record.header.names)
        yield row | {"verb": move.verb, "move": written, "text": move.text}


def _chats(record: Record) -> Iterator[Row | None]:
    """Each model's conversations as sent, or None for a seat whose prompts cannot be rebuilt."""
    assert record.outcome
    for seat in sorted({seat for seat, _ in record.calls}):
        view, entry = record.view(seat), record.header.entry(_agent(record, seat))
        calls = [call for caller, call in record.calls if caller == seat]
        settings = entry.settings if entry.seat.casefold().startswith("llm") else {}
        if lost_versions(calls, settings):
            yield None
            continue
        about: Row = {"ruleset": record.header.ruleset, "seat": seat, "agent": entry.name}
        about |= {"role": view.role, "side": view.side, "prompt_version": calls[0].prompt_version}
        about["reward"] = 0.0 if seat == HOST else record.outcome.reward(seat)
        for chat in chats(view, calls, settings):
            messages: list[Row] = [dict(message) for message in chat.messages]
            replies = [message for message in messages if message["role"] == "assistant"]
            weights = [0] * (len(replies) - len(chat.calls)) + [int(not call.problem) for call in chat.calls]
            for reply, weight in zip(replies, weights, strict=True):
                reply["weight"] = weight
            yield about | {"purpose": chat.purpose, "messages": messages}
