"""All that a page may say to its table."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt, TypeAdapter

from ...rules import Act, Move
from ...rules.core.options import MAX_SEATS
from .setup import Pace, Request, Word

Args = Annotated[tuple[StrictInt | Word, ...], Field(max_length=8)]


class Hello(Request):
    """The first message. A token in the address would reach logs."""

    token: Word = ""


class _Written(Request):
    verb: Word
    args: Args = ()


class MakeMove(_Written):
    type: Literal["move"]
    turn: StrictInt
    acts: tuple[tuple[Word, Args], ...] = ()
    text: str = ""

    @property
    def move(self) -> Move:
        return Move(self.verb, self.args, tuple(Act(*act) for act in self.acts), self.text.strip())


class Believe(Request):
    type: Literal["believe"]
    chances: dict[int, Annotated[float, Field(ge=0, le=1)]] = Field(max_length=MAX_SEATS)


class Guess(Request):
    type: Literal["guess"]
    bots: set[StrictInt]


class StepAway(Request):
    type: Literal["away"]
    away: bool


class Steer(Request):
    type: Literal["start", "pause", "resume", "close"]


class SetPace(Request):
    type: Literal["pace"]
    pace: Pace


class Replace(Request):
    type: Literal["replace"]
    chair: StrictInt
    agent: Word


class Intervene(_Written):
    type: Literal["intervene"]


class DrawCode(Request):
    """A QR code for a link that the host's page shows."""

    type: Literal["code"]
    link: str = Field(max_length=500, pattern=r"^https?://[!-~]+$")


FromSeat = MakeMove | Believe | Guess | StepAway
FromHost = Steer | SetPace | Replace | Intervene | DrawCode
MESSAGE = TypeAdapter[FromSeat | FromHost](Annotated[FromSeat | FromHost, Field(discriminator="type")])
