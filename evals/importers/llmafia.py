"""LLMafia: a folder a game, with `config.json` and three chats of lines `[HH:MM:SS] Name: text`."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ...rules.core import EVERYONE
from .transcript import Player, Skipped, Transcript, first_problem, read_lines

_MANAGER = "Game-Manager"
_MANAGER_CHAT = "public_manager_chat.txt"
_LINE = re.compile(r"\[(\d\d?):(\d\d):(\d\d)\] ([^:]+): ?(.*)", re.DOTALL)
_PHASE = re.compile(r"Now it.s (Day|Night)time")
_EXIT = re.compile(r"(.+?) was voted out\.")
_VOTE = re.compile(r"(.+?) voted for (.+)")
_DAY_SECONDS = 24 * 3600


class _Entry(BaseModel):
    name: str
    is_mafia: bool
    is_llm: bool = False
    llm_config: dict[str, Any] | None = None

    def player(self) -> Player:
        agent = str((self.llm_config or {}).get("model_name") or "llm") if self.is_llm else "human"
        return Player(self.name, "mafia" if self.is_mafia else "bystander", agent)


class _Config(BaseModel):
    players: list[_Entry]


class _Message(NamedTuple):
    second: int
    """Of the day."""
    name: str
    text: str


def find(path: Path) -> Path | None:
    """The game's folder, if this file marks one."""
    return path.parent if path.name == _MANAGER_CHAT else None


def read(folder: Path) -> Transcript:
    try:
        config = _Config.model_validate_json("\n".join(read_lines(folder / "config.json")))
    except ValidationError as error:
        raise Skipped(f"config.json is damaged: {first_problem(error)}") from None
    game = Transcript("llmafia", [entry.player() for entry in config.players])
    news = _messages(folder / _MANAGER_CHAT)
    phases = [(said.second, found[1].lower()) for said in news if (found := _PHASE.match(said.text))]
    leavers = [found[1] for said in news if (found := _EXIT.match(said.text))]
    if any(phase != ("day", "night")[index % 2] for index, (_, phase) in enumerate(phases)):
        raise Skipped("it was restarted: a day or a night begins twice")
    winner = "".join(read_lines(folder / "who_wins.txt")).strip().casefold()
    if not winner.startswith(("mafia", "bystander")):
        raise Skipped("it records no winner")
    if not phases or len(leavers) != len(phases):
        raise Skipped(f"it has {len(phases)} days and nights, but {len(leavers)} players leave")
    if not (by_day := _messages(folder / "public_daytime_chat.txt")):
        raise Skipped("public_daytime_chat.txt is empty")
    starts = [second for second, _ in phases]
    chats = {
        "day": _by_phase(by_day, starts[0], starts[0::2]),
        "night": _by_phase(_messages(folder / "public_nighttime_chat.txt"), starts[0], starts[1::2]),
    }
    for index, ((_, phase), leaver) in enumerate(zip(phases, leavers, strict=True)):
        game.reach(phase, 1 + index // 2)
        for said in next(chats[phase]):
            _tell(game, said, by_day=phase == "day")
        game.remove(game.seat(leaver), "executed" if phase == "day" else "killed")
    game.finish(town_won=winner.startswith("bystander"))
    return game


def _messages(path: Path) -> list[_Message]:
    opened: list[tuple[re.Match[str], list[str]]] = []
    for number, line in enumerate(read_lines(path), 1):
        if found := _LINE.match(line):
            opened.append((found, [found[5]]))
        elif opened and line.strip():
            opened[-1][1].append(line)
        elif line.strip():
            raise Skipped(f"line {number} of {path.name} is not `[HH:MM:SS] Name: text`")
    return [
        _Message(3600 * int(found[1]) + 60 * int(found[2]) + int(found[3]), found[4], "\n".join(text))
        for found, text in opened
    ]


def _by_phase(messages: list[_Message], opening: int, starts: list[int]) -> Iterator[list[_Message]]:
    """A model's message bears the time at which it was begun, so the file's order outranks the times."""

    def elapsed(second: int) -> int:
        # A game may pass midnight, and a first message may come just before the opening.
        return (second - opening + 3600) % _DAY_SECONDS

    phases: list[list[_Message]] = [[] for _ in starts]
    begins, index = list(map(elapsed, starts)), 0
    for said in messages if phases else ():
        index = max(index, bisect_right(begins, elapsed(said.second)) - 1)
        phases[index].append(said)
    return iter(phases)


def _tell(game: Transcript, said: _Message, *, by_day: bool) -> None:
    if said.name != _MANAGER:
        game.speak(game.seat(said.name), said.text, "say" if by_day else "confer")
    elif vote := _VOTE.fullmatch(said.text.strip()):
        verb, to = ("vote", EVERYONE) if by_day else ("kill", game.killers)
        game.choose(game.seat(vote[1]), verb, game.seat(vote[2]), to)
