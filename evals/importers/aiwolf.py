"""AIWolf: a log a game, of unquoted comma-separated lines that start `day,kind`."""

import re
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ...rules.core import HOST_ONLY, only
from .transcript import Player, Skipped, Transcript, read_lines

_FIELDS = {
    "status": 5, "talk": 4, "whisper": 4, "vote": 2, "attackVote": 2,
    "execute": 2, "divine": 3, "guard": 2, "attack": 2, "result": 3,
}  # fmt: skip
"""How many fields follow the kind. A speech is last, and may hold commas."""
_PASSES = ("Over", "Skip", "ForceSkip", "")
_LINE = re.compile(r"(\d{1,4}),(\w+),(.*)", re.DOTALL)


class _Row(NamedTuple):
    day: int
    kind: str
    fields: list[str]


def find(path: Path) -> Path | None:
    """The file itself, if it opens with a player's status."""
    with path.open("rb") as file:
        return path if re.match(rb"\W*0,status,\d", file.read(200).replace(b"\0", b"")) else None


def read(path: Path) -> Transcript:
    rows = _rows(path)
    statuses = [row.fields for row in rows if row.kind == "status" and row.day == 0]
    if [fields[0] for fields in statuses] != [str(number + 1) for number in range(len(statuses))]:
        raise Skipped("its seats on day 0 are not numbered from 1 once each, as after a restart")
    if rows[-1].kind != "result" or rows[-1].fields[2] not in ("VILLAGER", "WEREWOLF"):
        raise Skipped("it is unfinished: it records no winner")
    # A team's programs are numbered, and its seats may have no names.
    players = [
        Player(name or f"Agent[{int(seat):02}]", role.lower(), team.rstrip("0123456789") or team)
        for seat, role, _, team, name, *_ in statuses
    ]
    talk = "".join(row.fields[3] for row in rows if row.kind == "talk" and row.fields[3] not in _PASSES)
    game = Transcript("aiwolf", players, english=sum(map(str.isascii, talk)) >= 0.7 * len(talk))
    for day, its_rows in groupby(rows, lambda row: row.day):
        _tell_day(game, day, list(its_rows))
    game.finish(town_won=rows[-1].fields[2] == "VILLAGER")
    return game


def _rows(path: Path) -> list[_Row]:
    rows: list[_Row] = []
    for number, line in enumerate(read_lines(path), 1):
        found = _LINE.match(line.lstrip())
        if found and found[2] in ("talk", "whisper") and found[3].count(",") >= 3:
            rows.append(_Row(int(found[1]), found[2], found[3].split(",", 3)))
        elif found and found[2] in _FIELDS:
            fields = [field.strip() for field in found[3].split(",")] + [""] * (found[2] == "status")
            if len(fields) < _FIELDS[found[2]]:
                raise Skipped(f"line {number} has too few fields")
            rows.append(_Row(int(found[1]), found[2], fields))
        elif line.strip() and not found and rows and rows[-1].kind in ("talk", "whisper"):
            rows[-1].fields[3] += f"\n{line}"
        elif line.strip():
            raise Skipped(f"line {number} is not one of an AIWolf log")
    return rows


def _seat(game: Transcript, number: str) -> int:
    if not (number.isdecimal() and len(number) < 5 and 1 <= int(number) <= len(game.names)):
        raise Skipped(f"it names the seat {number[:60]!r}, which is not at the table")
    return int(number) - 1


def _tell_day(game: Transcript, day: int, rows: list[_Row]) -> None:
    """The night begins when the day's talk and vote are over."""
    dusk = max(
        (index for index, row in enumerate(rows) if row.kind in ("talk", "vote", "execute")), default=-1
    )
    for index, row in enumerate(rows):
        if row.kind == "status":
            _check_status(game, row)
        elif row.kind != "result":
            game.reach("day" if index <= dusk else "night", day)
            _tell(game, row)


def _check_status(game: Transcript, row: _Row) -> None:
    seat = _seat(game, row.fields[0])
    if row.fields[2] == ("DEAD" if game.table.alive(seat) else "ALIVE"):
        raise Skipped(f"the status of {game.names[seat]} on day {row.day} does not follow from the log")


def _tell(game: Transcript, row: _Row) -> None:
    table, fields = game.table, row.fields
    if row.kind in ("talk", "whisper"):
        if fields[3].strip() not in _PASSES:
            game.speak(_seat(game, fields[2]), fields[3], "say" if row.kind == "talk" else "confer")
    elif row.kind == "execute":
        game.remove(leaver := _seat(game, fields[0]), "executed")
        for medium in table.with_role("medium"):
            table.tell_finding(only(medium), "werewolf" if fields[1] == "WEREWOLF" else "human", leaver)
    elif row.kind == "attack" and fields[0] != "-1" and fields[1].casefold() == "true":
        game.remove(_seat(game, fields[0]), "killed")
    elif row.kind == "attack":
        game.notify("nobody_killed")
    else:
        # Showing the votes is a setting of the server, which the log does not record.
        verb = {"vote": "vote", "attackVote": "kill", "divine": "check", "guard": "save"}[row.kind]
        actor, target = _seat(game, fields[0]), _seat(game, fields[1])
        game.choose(actor, verb, target, HOST_ONLY)
        if row.kind == "divine":
            table.tell_finding(only(actor), "werewolf" if fields[2] == "WEREWOLF" else "human", target)
