"""What a table keeps beside its record, so that a restarted server can go on."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel

from ...rules import Move
from ...rules.core.declarations import Topic
from .config import HUMAN
from .setup import Pace
from .timetable import Timetable

Stage = Literal["waiting", "playing", "guessing", "over", "closed"]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Chair(BaseModel):
    """One line of the host's list of players. With `hidden`, its seat is a secret and new in each game."""

    seat: int
    agent: str
    label: str
    salt: str = ""
    token_digest: str = ""
    joined: bool = False
    stepped_away: bool = False
    missed_seen: int = 0
    """How many of the moves made in this person's name they have been shown."""
    lines_read: int = 0
    """How much of their story the person has read, in a game over days."""
    last_day: int | None = None
    """The last day on which they looked in."""
    named: bool = True
    """Whether the lobby gave the label. If not, it is a default one, which other tables use too."""

    @property
    def human(self) -> bool:
        return self.agent == HUMAN

    def token(self, host_token: str) -> str:
        """It takes both the host's token and the server's salt, so no token is ever stored."""
        mac = hmac.digest(host_token.encode(), self.salt.encode(), "sha256")
        return urlsafe_b64encode(mac[:24]).decode()

    def give_to(self, agent: str, host_token: str) -> None:
        """Any earlier link stops working."""
        self.agent, self.salt, self.joined, self.stepped_away = agent, new_token(), False, False
        self.lines_read, self.last_day = 0, None
        self.token_digest = digest(self.token(host_token)) if self.human else ""


class SecretCall(BaseModel):
    """What people have confirmed in a secret call or in open talk. Moves reach the record when it ends."""

    batch: int = -1
    moves: dict[int, Move] = {}
    ready: list[int] = []
    """Those who are content for the call to end."""


class SentMove(BaseModel):
    seat: int
    slot: str
    """A topic, and the number of the seat's decision on it."""
    move: Move
    used: bool = False

    @property
    def topic(self) -> str:
        return self.slot.split()[0]


class Deadline(BaseModel):
    """In a game over days, the calls that end together, and the moves that people have sent for them."""

    number: int
    """That of its first call."""
    at_move: int
    """How many moves had been made before it."""
    period: int
    topics: list[str]
    ends: float
    """In seconds since 1970."""
    main: bool
    """It is at the hour at which the day or the night ends. Any other gives the time for a reply."""
    after_main: bool
    passed: bool = False
    call: int
    """The latest call that it has reached, and that call's place in `topics`."""
    place: int = 0
    moves: list[SentMove] = []

    def reaches(self, call: int, topic: Topic) -> bool:
        """Go on to a call, if it is one of these. A second open ballot is a runoff, with news before it."""
        start = self.place + (call != self.call and not topic.secret)
        if topic.id not in self.topics[start:]:
            return False
        self.call, self.place = call, self.topics.index(topic.id, start)
        return True


class Result(BaseModel):
    """A game that was played at the table. Players and winners are people's chairs, if it had an end."""

    record: str
    players: list[int]
    winners: list[int]


class SavedGroup(BaseModel):
    """People, their links and their games: what a table and a room both keep."""

    id: str
    record: str
    """The name of the present game's record."""
    host_digest: str
    chairs: list[Chair]
    host_chair: int | None = None
    stage: Stage = "waiting"
    earlier: list[Result] = []

    @property
    def ended(self) -> bool:
        """Nothing is a secret any more."""
        return self.stage in ("over", "closed")

    def person(self, chair: Chair) -> str:
        """The name under which a person's results are kept. It does not give the table's address away."""
        return chair.label if chair.named else f"{chair.label} (table {digest(self.id)[:5]})"


class SavedTable(SavedGroup):
    host_sees_all: bool
    hidden: bool
    beliefs: bool
    when_late: Literal["stand_in", "forfeit"]
    pace: Pace
    paused: bool = False
    batch: int = 0
    """The batch after the last secret one. A record has no trace of a call at which all were idle."""
    call: SecretCall = SecretCall()
    suspicions: dict[int, dict[int, float]] = {}
    """Answers to the belief question that wait for the next probe."""
    probe: tuple[int, int] | None = None
    """The latest probe's period, and the call that it came before."""
    short_nights: bool = False
    timetable: Timetable | None = None
    deadlines: list[Deadline] = []
    """The present one, and before it the last."""
    story: str = ""
    """The host's, for the coming morning."""

    @property
    def masked(self) -> bool:
        """Who is human is still a secret."""
        return self.hidden and not self.ended

    @property
    def people(self) -> list[int]:
        """The seats that people hold."""
        return [chair.seat for chair in self.chairs if chair.human]

    def chair_at(self, seat: int) -> Chair:
        return next(chair for chair in self.chairs if chair.seat == seat)
