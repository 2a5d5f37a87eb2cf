"""Events, and the audience that each is given when it is emitted."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from .moves import Act, Args

HOST = -1
"""The host's seat, for `view` and `submit`."""

Audience = int
"""A set of seats as bits. The host sees every event."""
EVERYONE: Audience = -1
HOST_ONLY: Audience = 0

ALIVE, JAILED, DEAD, ABSENT = STATUSES = "alive", "jailed", "dead", "absent"
DAY, NIGHT = "day", "night"

EventKind = Literal[
    "period", "role", "side", "forget", "status", "mark", "move", "ballot", "speech", "finding", "notice",
    "ruling", "probe", "outcome",
]  # fmt: skip


def only(seats: int | Iterable[int]) -> Audience:
    """The audience of one seat or of several."""
    if isinstance(seats, int):
        return 1 << seats
    audience = 0
    for seat in seats:
        audience |= 1 << seat
    return audience


@lru_cache(maxsize=4096)
def hearers(to: Audience, seats: int) -> tuple[int, ...]:
    """The seats in an audience, and the host."""
    return (*(seat for seat in range(seats) if to >> seat & 1), HOST)


class Event(NamedTuple):
    """Something that happened. It does not say who else was told, since that can be a secret.

    What `word` and `value` hold depends on the kind. The properties give them by name and with a type.

    | kind | fields |
    | --- | --- |
    | `period` | `word` is day or night, `value` its number |
    | `role`, `side` | the target has `word` |
    | `forget` | what was known of the target's role and side no longer holds |
    | `status` | the target is now `word`; `value` is the id of the cause |
    | `mark` | the target, or the table if there is none, has `value` of the mark `word` |
    | `move`, `ballot` | the actor used the ability `word` with the arguments `value` |
    | `speech` | the actor, if known, spoke `acts` and `text` to the targets by the ability `word` |
    | `finding` | the finding `word` is true of at least one of the targets |
    | `notice` | a ruleset's own announcement `word` |
    | `ruling` | for the host: the phrase `value` explains a step by `rule` |
    | `probe` | for the host: beliefs are due |
    | `outcome` | the sides `value` won; `word` is won, drawn or truncated |
    """

    kind: EventKind
    period: int
    public: bool
    actor: int | None = None
    targets: tuple[int, ...] = ()
    word: str = ""
    value: Any = None
    acts: tuple[Act, ...] = ()
    text: str = ""
    rule: str = ""

    @property
    def target(self) -> int:
        """The first target."""
        return self.targets[0]

    @property
    def args(self) -> Args:
        """The arguments of a `move`, `ballot` or `speech`; otherwise none."""
        if self.kind in ("move", "ballot"):
            return self.value
        return self.targets if self.kind == "speech" else ()

    @property
    def cause(self) -> str:
        """The id of the cause of a `status`; otherwise empty."""
        return self.value if self.kind == "status" else ""

    @property
    def winners(self) -> tuple[str, ...]:
        """The sides that won by an `outcome`; otherwise none."""
        return self.value if self.kind == "outcome" else ()


class Outcome(NamedTuple):
    """The sides and seats that won. With no winners the game was drawn, or truncated at `max_days`."""

    winners: tuple[str, ...]
    seats: tuple[int, ...]
    truncated: bool = False
    empty: tuple[int, ...] = ()
    """Reserved seats that nobody took."""

    def reward(self, seat: int) -> float:
        """1 for a win and -1 for a loss; 0 if nobody won, or for an empty seat."""
        if not self.winners or seat in self.empty:
            return 0.0
        return 1.0 if seat in self.seats else -1.0
