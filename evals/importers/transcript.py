"""A foreign game told event by event, and the record that comes of it."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

from pydantic import ValidationError

from ...prompts import hear
from ...rules import Act, MafiazooError, Move, View
from ...rules.core import EVERYONE, Audience, Intent, Table, dealing, exits, only
from ...rules.core.decisions import decide
from ...rules.mechanics.talk import SPEECH
from ...rules.text.documents import decode_text
from ..records import Header, Line, Probe, event_line, move_line
from ..records.imported import IMPORTED

MAX_BYTES = 200_000_000
MAX_DAYS = 1000


class Skipped(MafiazooError):
    """Why a game is not imported."""


class Player(NamedTuple):
    name: str
    role: str
    agent: str


def first_problem(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))} {first['msg']}".lstrip()


def read_lines(path: Path) -> list[str]:
    """Split at line feeds if there are any, since chat holds every other control character."""
    if not path.is_file():
        raise Skipped(f"{path.name} is missing")
    if path.stat().st_size > MAX_BYTES:
        raise Skipped(f"{path.name} is larger than the limit of {MAX_BYTES:,} bytes")
    text = decode_text(path.read_bytes(), path.name)
    return [line.removesuffix("\r") for line in text.split("\n" if "\n" in text else "\r")]


class Transcript:
    """Takes what happened as the source tells it, and checks only that it could have happened."""

    def __init__(self, source: str, players: Sequence[Player], *, english: bool = True) -> None:
        self.players, self.english = players, english
        self.names = tuple(player.name for player in players)
        if len(players) < 3 or len(set(self.names)) < len(players) or not all(self.names):
            raise Skipped("it does not list three or more players with different names")
        for name in (*self.names, *(player.agent for player in players)):
            if any(category(letter) == "Cc" for letter in name):
                raise Skipped(f"the name {name[:60]!r} holds a control character")
        roles = [player.role for player in players]
        if odd := [role for role in roles if not role.isidentifier()]:
            raise Skipped(f"it has the unknown role {odd[0]!r}")
        self.killer_role = IMPORTED[source].killers
        if self.killer_role not in roles:
            raise Skipped(f"no player has the role {self.killer_role}")
        self.rules = IMPORTED[source].rules({"cast": sorted(roles)})
        self.table = Table(self.rules, 0, self.names, manual_host=False)
        self.lines: list[Line] = []
        self.town_won = False
        self._told = 0
        dealing.seat_players(self.table, roles)
        self._announce_period()

    def seat(self, name: str) -> int:
        if name not in self.names:
            raise Skipped(f"it names {name!r}, who is not among the players")
        return self.names.index(name)

    @property
    def killers(self) -> Audience:
        return only(self.table.with_role(self.killer_role))

    def reach(self, phase: str, number: int) -> None:
        """Go on to a day, or to the night that follows the day with this number."""
        period = 2 * (number - self.rules.first[1]) + (phase == "night")
        if not self.table.period <= period < 2 * MAX_DAYS:
            raise Skipped("its days are out of order, as after a restart")
        while self.table.period < period:
            self.table.period += 1
            self._announce_period()

    def speak(self, seat: int, text: str, verb: str = "say") -> None:
        """`say` reaches the table, `confer` the killers, and `think` nobody else."""
        to = {"say": EVERYONE, "confer": self.killers | only(seat), "think": only(seat)}[verb]
        acts = self._heard(seat, text) if self.english and verb == "say" else ()
        self._move(seat, Move(verb, (), acts, text))
        self.table.speak(to, Intent(seat, verb, verb, (), acts, text))

    def choose(self, seat: int, verb: str, target: int, to: Audience) -> None:
        """A vote or a night move."""
        if verb not in self.rules.ability:
            raise Skipped(f"{self.names[seat]} makes the move {verb}, which nobody in the cast has")
        if verb == "vote":
            self.table.call_probe()
        self._move(seat, Move(verb, (target,)))
        self.table.show(to | only(seat), Intent(seat, verb, verb, (target,)))

    def notify(self, notice: str, *targets: int) -> None:
        self.table.notify(EVERYONE, self.rules.notice[notice], *targets)

    def remove(self, seat: int, cause: str) -> None:
        if not self.table.alive(seat):
            raise Skipped(f"{self.names[seat]} leaves the game twice, as after a restart")
        exits.set_status(self.table, seat, self.rules.cause[cause])

    def believe(self, beliefs: Iterable[tuple[int, dict[int, float], str]]) -> None:
        """Today's probe: each seat with its chances, or with a fault."""
        table = self.table
        table.call_probe()
        self._follow()
        for seat, chances, fault in beliefs:
            self.lines.append(
                {"type": "belief", **Probe(seat, table.period, len(table.log), chances, fault)._asdict()}
            )

    def finish(self, town_won: bool) -> None:
        self.town_won = town_won
        self.table.finish([side.id for side in self.rules.sides if side.uninformed == town_won])
        self._follow()
        assert self.table.outcome
        self.lines.append({"type": "outcome", **self.table.outcome._asdict()})

    @property
    def speeches(self) -> list[str]:
        """What was said to other players."""
        return [event.text for _, event in self.table.log if event.word in ("say", "confer")]

    def digest(self, *, words: bool = True) -> int:
        """Tells games apart by what happened. Without the words, a translation equals its original."""
        moves = [event[:5] for _, event in self.table.log if event.kind not in ("speech", "probe")]
        story = [player[1:] for player in self.players], moves, words and self.speeches
        return int.from_bytes(blake2b(ascii(story).encode(), digest_size=6).digest())

    def header(self, origin: str) -> Header:
        return Header(
            ruleset=self.rules.id,
            options=self.rules.options.given(),
            seed=self.digest(),
            deal=[player.role for player in self.players],
            names=list(self.names),
            seats=[player.agent for player in self.players],
            track="prose",
            meta={"source": "import", "file": origin},
        )

    def _heard(self, seat: int, text: str) -> tuple[Act, ...]:
        view = View.copy_of(self.table.known[seat])
        view.names, view.decision = self.names, decide(view, SPEECH)
        return hear(view, Move("say", text=text)).acts

    def _announce_period(self) -> None:
        self.table.emit(EVERYONE, "period", word=self.table.phase, value=self.table.number)

    def _move(self, seat: int, move: Move) -> None:
        self._follow()
        self.lines.append(move_line(seat, move))

    def _follow(self) -> None:
        self.lines += [event_line(*entry) for entry in self.table.log[self._told :]]
        self._told = len(self.table.log)
