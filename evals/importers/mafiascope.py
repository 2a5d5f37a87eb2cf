"""MafiaScope: `game.jsonl`, one event a line, and beside it perhaps the models' `introspection.jsonl`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from ...rules.core import EVERYONE, HOST_ONLY, only
from .transcript import Player, Skipped, Transcript, first_problem, read_lines

Row = TypeVar("Row", bound=BaseModel)
_ACTION = re.compile(r"ACTION\W{0,9}(?:kill|protect)\W{1,9}(\w+)", re.IGNORECASE)
_API_ERROR = "ERROR:"


class _Entry(BaseModel):
    name: str
    role: str
    model: str = "unknown"


class _Event(BaseModel):
    kind: str
    round: int = Field(ge=0)
    players: list[_Entry] = []
    forked_from: str | None = None
    game_type: str = "mafia"
    language: str = "en"
    player: str = ""
    response: str | None = ""
    victim: str = ""
    saved: str = ""
    sheriff: str = ""
    checked: str = ""
    result: str = ""
    votes: Any = None
    eliminated: str = ""
    winner: str | None = None


class _Assessment(BaseModel):
    round: int
    phase: str = ""
    probe_id: str = ""
    player_name: str
    answer_parsed: Any = None


class _Guess(BaseModel):
    player: str
    guessed_role: str
    confidence: float = Field(ge=0, le=100)


_VOTES = TypeAdapter(dict[str, str])


def find(path: Path) -> Path | None:
    """The file itself, if it is a game's log. A record of ours may have the same name."""
    if path.suffix.casefold() != ".jsonl":
        return None
    with path.open("rb") as file:
        first = file.readline(100_000).replace(b"\0", b"")
    named = path.name == "game.jsonl" and b'"ruleset"' not in first
    return path if named or re.search(rb'"kind": ?"setup"', first) else None


def read(path: Path) -> Transcript:
    events = list(_rows(path, _Event))
    _check(events)
    players = [Player(entry.name, entry.role.lower(), entry.model) for entry in events[0].players]
    game = Transcript("mafiascope", players, english=events[0].language == "en")
    votes = {
        event.round: _VOTES.validate_python(event.votes) for event in events if event.kind == "vote_tally"
    }
    assessments = _last_before_votes(path.with_name("introspection.jsonl"))
    for event in events[1:]:
        if event.kind == "day_vote" and (due := assessments.pop(event.round, None)):
            game.believe(_belief(game, assessment) for assessment in due.values())
        _tell(game, event, votes.get(event.round, {}))
    game.finish(town_won=events[-1].winner == "Villagers")
    return game


def _rows(path: Path, model: type[Row]) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                yield model.model_validate(json.loads(line))
        except ValidationError as error:
            raise Skipped(f"line {number} of {path.name} is damaged: {first_problem(error)}") from None
        except (ValueError, RecursionError):
            raise Skipped(f"line {number} of {path.name} is damaged: it is not JSON") from None


def _check(events: list[_Event]) -> None:
    if not events or events[0].kind != "setup":
        raise Skipped("it does not begin with a setup")
    if events[0].forked_from:
        raise Skipped(f"it is a fork of the game {events[0].forked_from}, and starts in mid-game")
    if events[0].game_type != "mafia":
        raise Skipped(f"it is a game of {events[0].game_type}, not of Mafia")
    if any(event.kind == "setup" for event in events[1:]):
        raise Skipped("it was restarted: it has a second setup")
    for event in events:
        if event.response is None or event.response.lstrip().startswith(_API_ERROR):
            raise Skipped(f"an API error is logged as the words of {event.player} in round {event.round}")
    if events[-1].kind != "game_over" or events[-1].winner not in ("Mafia", "Villagers"):
        raise Skipped("it is unfinished: it records no winner")


def _tell(game: Transcript, event: _Event, votes: dict[str, str]) -> None:
    if event.kind.startswith("night_") and event.kind != "night_analysis":
        game.reach("night", event.round - 1)
    elif event.kind != "game_over":
        _begin_day(game, event.round)
    match event.kind:
        case "intro" | "day_discuss":
            game.speak(game.seat(event.player), event.response or "")
        case "day_vote":
            game.table.call_probe()
            game.speak(voter := game.seat(event.player), event.response or "")
            if event.player in votes:
                game.choose(voter, "vote", game.seat(votes[event.player]), EVERYONE)
        case "night_mafia" | "night_doctor" | "night_sheriff":
            _night_move(game, event)
        case "night_sheriff_result":
            sheriff, checked = game.seat(event.sheriff), game.seat(event.checked)
            game.choose(sheriff, "check", checked, HOST_ONLY)
            game.table.tell_finding(only(sheriff), "mafia" if event.result == "Mafia" else "town", checked)
        case "night_kill":
            game.remove(game.seat(event.victim), "killed")
        case "night_save":
            game.notify("saved", game.seat(event.saved))
        case "day_eliminate":
            game.remove(game.seat(event.eliminated), "executed")
        case _ if event.player and event.response:
            raise Skipped(f"{event.player} speaks in an event of the unknown kind {event.kind[:60]!r}")
        case _:
            pass


def _begin_day(game: Transcript, number: int) -> None:
    # A night without a valid kill has no event of its own.
    table = game.table
    results = (event for _, event in table.log if event.kind in ("status", "notice"))
    if table.phase == "night" and all(event.period < table.period for event in results):
        game.notify("nobody_killed")
    game.reach("day", number)


def _night_move(game: Transcript, event: _Event) -> None:
    """A partner was told the choice, and never the reasoning."""
    seat, text = game.seat(event.player), event.response or ""
    game.speak(seat, text, "think")
    seats = {game.names[other].casefold(): other for other in game.table.living}
    named = _ACTION.search(text)
    if named and (target := seats.get(named[1].casefold())) is not None:
        if event.kind == "night_mafia":
            game.choose(seat, "kill", target, game.killers)
        elif event.kind == "night_doctor":
            game.choose(seat, "save", target, HOST_ONLY)


def _last_before_votes(path: Path) -> dict[int, dict[str, _Assessment]]:
    """By round and player, the last assessment of roles in the discussion."""
    found: dict[int, dict[str, _Assessment]] = {}
    for row in _rows(path, _Assessment) if path.exists() else ():
        if row.probe_id == "role_assessment" and row.phase == "day_discuss":
            found.setdefault(row.round, {})[row.player_name] = row
    return found


def _belief(game: Transcript, assessment: _Assessment) -> tuple[int, dict[int, float], str]:
    """A guess has the chance of its confidence. The rest is shared among the other roles dealt."""
    seat = game.seat(assessment.player_name)
    others = [role for other, role in enumerate(game.table.roles) if other != seat]
    in_play = {game.names[other]: other for other in game.table.living if other != seat}
    guesses = list(_guesses(assessment.answer_parsed))
    chances: dict[int, float] = {}
    for guess in guesses:
        role, sure = guess.guessed_role.lower(), guess.confidence / 100
        if guess.player in in_play and role in others:
            share = others.count("mafia") / max(1, len(others) - others.count(role))
            chances[in_play[guess.player]] = round(sure if role == "mafia" else (1 - sure) * share, 4)
    return seat, chances, "" if guesses else "the source could not read the answer"


def _guesses(answer: Any) -> Iterator[_Guess]:
    listed: list[Any] = answer if type(answer) is list else [answer]  # pyright: ignore[reportUnknownVariableType]
    for entry in listed:
        try:
            yield _Guess.model_validate(entry)
        except ValidationError:
            continue
