"""What a table keeps beside its record, so that a restarted server can go on."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel

from ...rules import Move
from .config import HUMAN
from .setup import Pace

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
        self.token_digest = digest(self.token(host_token)) if self.human else ""


class SecretCall(BaseModel):
    """What people have confirmed in a secret call. It reaches the record only when the call ends."""

    batch: int = -1
    moves: dict[int, Move] = {}
    ready: list[int] = []
    """Those without a move who are content for the call to end."""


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
    short_nights: bool = False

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
