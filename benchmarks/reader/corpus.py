"""The public speeches of real games, in the three sources' own formats, and their labels."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mafiazoo.rules import Act, Rules, load_rules

SOURCES = ("llmafia", "mafiascope", "aiwolf")
KINDS = {"claim": "claim", "report": "report", "accuse": "against", "intend": "against", "defend": "defend"}
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus")
DEVELOPMENT = Path(__file__).with_name("labels-development.csv")
"""The speeches that the rules were tuned on, and the weights fitted to."""
TEST = DEVELOPMENT.with_name("labels-test.csv")
CHAT_LINE = re.compile(r"\[[\d:]+\] ([^:]+): (.*)")


class Speech(NamedTuple):
    """`index` counts the game's speeches, or in AIWolf is 100 times the day plus the talk's own number.

    `vote` is the speaker's next vote on the same day.
    """

    source: str
    game: str
    index: int
    names: tuple[str, ...]
    speaker: int
    text: str
    vote: int | None
    others: int
    """How many other players were alive."""


def rules_for(speech: Speech) -> Rules:
    """The nearest of our rulesets, for its roles."""
    ruleset = {"llmafia": "plain", "mafiascope": "finnish", "aiwolf": "werewolf"}[speech.source]
    return load_rules(ruleset)


def speeches(folder: Path) -> list[Speech]:
    """Every English speech."""
    found: list[Speech] = []
    for source, pattern, read in (
        ("llmafia", "games/*", _llmafia),
        ("mafiascope", "logs/*", _mafiascope),
        ("aiwolf", "static/assets/*_en_*/*.log", _aiwolf),
        ("aiwolf", "data/inlg2025_truck5/*.log", _aiwolf),
    ):
        for path in sorted((folder / source).glob(pattern)):
            # The viewer and the log picker number the same contest's games differently.
            track = "all5" if pattern.startswith("data") else path.parent.name.rpartition("_")[2]
            game = f"{track}-{path.stem}" if path.is_file() else path.name[:8]
            found += _with_votes(source, game, list(read(path)))
    return found


def labelled(said: list[Speech], labels: Path) -> Iterator[tuple[Speech, str, list[Act]]]:
    """Each speech of a file of labels, how it was drawn, and its acts. One of an absent game is left out."""
    by_place = {(speech.source, speech.game, str(speech.index)): speech for speech in said}
    with labels.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if "text" in row:
                speech = Speech(row["source"], "", 0, NAMES, 0, row["text"], None, len(NAMES) - 1)
            elif not (speech := by_place.get((row["source"], row["game"], row["index"]))):
                continue
            written = [act.split() for act in row["acts"].split(";") if act]
            acts = [Act(verb, tuple(int(a) if a.isdigit() else a for a in args)) for verb, *args in written]
            yield speech, row["drawn"], acts


def points(acts: list[Act]) -> set[tuple]:
    """Accusing a player and meaning to vote against one are the same point."""
    return {(KINDS[act.verb], *act.args) for act in acts}


Line = tuple[str, str, str]
"""A kind (`seat`, `say`, `index`, `vote`, `out` or `day`), a player, and the text or the target."""


def _with_votes(source: str, game: str, lines: list[Line]) -> Iterator[Speech]:
    names = tuple(who for kind, who, _ in lines if kind == "seat")
    living, index = set(names), 0
    for place, (kind, who, text) in enumerate(lines):
        if kind == "out":
            living.discard(who)
        elif kind == "index":
            index = int(text)
        elif kind == "say" and who in names:
            ends = (line for line in lines[place:] if line[0] == "day" or line[:2] == ("vote", who))
            target = next(ends, ("day", "", ""))[2]
            vote = names.index(target) if target in names else None
            yield Speech(source, game, index, names, names.index(who), text, vote, len(living) - 1)
            index += 1


def _llmafia(path: Path) -> Iterator[Line]:
    for player in json.loads((path / "config.json").read_text("utf-8"))["players"]:
        yield "seat", player["name"], ""
    chats = [(path / f"public_{chat}_chat.txt").read_text("utf-8") for chat in ("daytime", "manager")]
    lines = dict.fromkeys(line for chat in chats for line in chat.split("\n"))
    for line in sorted(lines, key=lambda line: line[:10]):
        if not (found := CHAT_LINE.match(line)):
            continue
        who, text = found.groups()
        if who != "Game-Manager":
            yield "say", who, text
        elif " voted for " in text:
            voter, _, target = text.partition(" voted for ")
            yield "vote", voter, target.strip()
        elif " was voted out" in text:
            yield "out", text.partition(" was voted out")[0], ""
            yield "day", "", ""


def _mafiascope(path: Path) -> Iterator[Line]:
    events = [json.loads(line) for line in (path / "game.jsonl").read_text("utf-8").split("\n") if line]
    russian = any(re.search("[а-я]{9}", event.get("response", "")) for event in events)
    if russian or "forked_from" in events[0]:
        return
    for event in events:
        match event["kind"]:
            case "setup":
                yield from (("seat", player["name"], "") for player in event["players"])
            case "day_discuss":
                yield "say", event["player"], event["response"]
            case "vote_tally":
                yield from (("vote", voter, target) for voter, target in event["votes"].items())
                yield "day", "", ""
            case "day_eliminate" | "night_kill":
                yield "out", event.get("eliminated") or event["victim"], ""
    # What is said with a vote comes after the game's other speeches, so that no vote follows it.
    yield from (
        ("say", event["player"], event["response"]) for event in events if event["kind"] == "day_vote"
    )


def _aiwolf(path: Path) -> Iterator[Line]:
    name: dict[str, str] = {}
    today = "0"
    for line in path.read_text("utf-8").splitlines():
        day, kind, *fields = line.split(",", 5 if ",talk," in line[:9] else -1)
        if day != today:
            today = day
            yield "day", "", ""
        if kind == "status" and fields[0] not in name:
            name[fields[0]] = fields[4]
            yield "seat", fields[4], ""
        elif kind == "status" and fields[2] == "DEAD":
            yield "out", fields[4], ""
        elif kind == "talk" and fields[3].strip() not in ("Over", "Skip"):
            yield "index", "", str(100 * int(day) + int(fields[0]))
            yield "say", name[fields[2]], fields[3].strip()
        elif kind == "vote":
            yield "vote", name[fields[0]], name[fields[1]]
