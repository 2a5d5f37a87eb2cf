"""What a host needs beyond the rules to run a game aloud, in a room. None of it changes play."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .declarations import Mark, Notice, Topic
from .validation import Validated, phrase_problem

if TYPE_CHECKING:
    from .table import Table


@dataclass(frozen=True)
class Call(Validated):
    """One waking in the night's script. It is read whenever the cast has its role, alive or dead."""

    name: str
    words: str
    """What the host says once they have opened their eyes."""
    _: KW_ONLY
    roles: tuple[str, ...] = ()
    side: str = ""
    """In place of `roles`: all who are on this side."""
    topic: Topic | None = None
    """The decision that is made now, if any."""
    team: bool = False
    """They wake together, and one move stands for all of them."""
    public: bool = False
    """The table knows who has the role, so it is called only while that player lives."""
    first_night: int = 1
    last_night: int | None = None
    seconds: int = 0
    """How long they may plan."""

    def validate(self) -> None:
        self.refuse("roles", bool(self.roles) == bool(self.side) and "give either roles or a side")


@dataclass(frozen=True)
class Cue(Validated):
    """How the host takes a decision that is made by day.

    | `how` | is | in `words` |
    | --- | --- | --- |
    | `speech` | one player speaks against the clock | `{actor}`, and the time as `{value}` |
    | `hands` | hands go up, once or for each candidate in turn | the candidate as `{target}` |
    | `pointing` | all point at once | |
    | `slips` | all write in secret | |
    | `floor` | anybody may call out a move | |
    | `move` | one player chooses | `{actor}`, and the text of their moves as `{value}` |

    `{targets}` are the accused, or on a secret topic those who have just died.
    """

    topic: Topic
    how: Literal["speech", "hands", "pointing", "slips", "floor", "move"]
    title: str
    words: str
    _: KW_ONLY
    opening: str = ""
    """Said before the first candidate is called."""
    note: str = ""
    """For the host alone."""
    seconds: int = 0
    needed: Callable[[Table], float] | None = None
    """The votes that it takes. It is said aloud, so it must follow from what is public."""
    several: bool = False
    """A player may raise a hand for each candidate."""
    otherwise: str = ""
    """Said if too few hands go up, and the rules announce nothing."""

    def validate(self) -> None:
        self.refuse("words", phrase_problem(self.words) or phrase_problem(self.opening))
        self.refuse("seconds", self.how == "speech" and self.seconds < 1 and "a speech needs its time")


@dataclass(frozen=True)
class Sign(Validated):
    """A finding as the host shows it without a word. Pages can draw `gun`, `wings`, `t` and the thumbs."""

    finding: str
    name: str
    text: str


THUMB_UP = "thumb up", "Make a fist, with the thumb pointing up."
THUMB_DOWN = "thumb down", "Make a fist, with the thumb pointing down."


@dataclass(frozen=True, kw_only=True)
class Guide(Validated):
    """A ruleset that has one can be played in a room."""

    calls: tuple[Call, ...]
    """In the night's order."""
    cues: tuple[Cue, ...]
    discussion: tuple[Topic, ...]
    """The decisions that a free discussion stands in for."""
    free: bool = False
    """The discussion is free, and not in turns, unless the host chooses otherwise."""
    customs: tuple[str, ...] = ()
    """Read out before the game."""
    signs: tuple[Sign, ...] = ()
    cards: Mapping[str, str] = field(default_factory=dict[str, str])
    """The playing card that stands for each role, where the game has a custom."""
    walks: bool = False
    """Some nights end with news for a player, so the host walks round the table at the end of each."""
    night_notices: tuple[Notice, ...] = ()
    """Announced while eyes are still closed."""
    reminders: Mapping[Mark[Any], str] = field(default_factory=dict[Mark[Any], str])
    """Said at daybreak of the `{targets}` that a public mark on the table holds."""
    claims: Mapping[str, str] = field(default_factory=dict[str, str])
    """The roles whose holder's claim to them has an effect, each with the host's note."""

    def validate(self) -> None:
        for mark, phrase in self.reminders.items():
            public = (mark.seen, mark.holds) == ("table", "seats")
            self.refuse("reminders", not public and f"{mark.id!r} must hold seats that the table sees")
            self.refuse("reminders", phrase_problem(phrase))
