"""All that a page may say to its table."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt, TypeAdapter

from ...rules import Act, Move
from ...rules.core.moves import MAX_TEXT
from ...rules.core.options import MAX_SEATS
from .setup import Pace, Request, Word

Args = Annotated[tuple[StrictInt | Word, ...], Field(max_length=8)]
Acts = tuple[tuple[Word, Args], ...]


class Hello(Request):
    """The first message. A token in the address would reach logs."""

    token: Word = ""
    page: Word = ""
    """Drawn by the page, so that its new connection replaces one that has stalled."""


class Numbered(BaseModel):
    """A message with an `id` is answered: by `ack` once its effect is on disk, or by `error`."""

    id: StrictInt | None = None


class _Message(Numbered, Request):
    pass


class Ping(_Message):
    """A browser does not show a page its WebSocket's own pings."""

    type: Literal["ping"]


class _Written(_Message):
    verb: Word
    args: Args = ()


class _Drafted(_Written):
    turn: StrictInt
    call: StrictInt | None = None
    """Open talk takes no turn of a seat that keeps silent, so the turn alone may not tell the decision."""
    slot: Word = ""
    """Names a move that is sent in advance. Its `call` is the number of its deadline."""
    acts: Acts = ()
    text: str = ""

    @property
    def move(self) -> Move:
        return Move(self.verb, self.args, tuple(Act(*act) for act in self.acts), self.text.strip())


class MakeMove(_Drafted):
    type: Literal["move"]
    misheard: Acts | None = None
    """What the player has struck out of the acts heard in their words."""

    def repeats(self, made: Move) -> bool:
        return (made.verb, made.args) == (self.verb, self.args) and self.text.strip() in ("", made.text)


class Read(_Drafted):
    """Asks what bots would hear in a draft."""

    type: Literal["read"]


class Ready(_Message):
    """Content for the talk or the secret call to end."""

    type: Literal["ready"]
    batch: StrictInt
    ready: bool = True


class Believe(_Message):
    type: Literal["believe"]
    chances: dict[int, Annotated[float, Field(ge=0, le=1)]] = Field(max_length=MAX_SEATS)


class Guess(_Message):
    type: Literal["guess"]
    bots: set[StrictInt]


class StepAway(_Message):
    type: Literal["away"]
    away: bool


class Seen(_Message):
    """The person has read of this many of the moves that were made in their name."""

    type: Literal["seen"]
    count: StrictInt = Field(ge=0)


class CaughtUp(_Message):
    """The person has read this many lines of their story."""

    type: Literal["caught_up"]
    lines: StrictInt = Field(ge=0)


class Control(_Message):
    type: Literal["start", "pause", "resume", "close", "again", "try_models"]


class SetPace(_Message):
    type: Literal["pace"]
    pace: Pace
    short_nights: bool | None = None


class Replace(_Message):
    type: Literal["replace"]
    chair: StrictInt
    agent: Word
    name: Word = ""
    """The new player's, for their results. The seat keeps its name until the next game."""


class Extend(_Message):
    type: Literal["extend"]
    minutes: StrictInt = Field(ge=1, le=7 * 24 * 60)


class Story(_Message):
    type: Literal["story"]
    text: str = Field(max_length=MAX_TEXT)


class Intervene(_Written):
    type: Literal["intervene"]


class DrawCode(_Message):
    """A QR code for a link that the host's page shows."""

    type: Literal["code"]
    link: str = Field(max_length=500, pattern=r"^https?://[!-~]+$")


FromSeat = MakeMove | Read | Ready | Believe | Guess | StepAway | Seen | CaughtUp
FromHost = Control | SetPace | Replace | Extend | Story | Intervene | DrawCode
Message = FromSeat | FromHost | Ping
MESSAGE = TypeAdapter[Message](Annotated[Message, Field(discriminator="type")])
