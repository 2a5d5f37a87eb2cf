"""A step of the host's script, the answer that it takes, and the lines that it shows."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple, TypeVar

from pydantic import Field, StrictInt

from ....rules import IllegalMove, Move, Offer
from ....rules.core.options import MAX_SEATS
from ....rules.text.narration import join, label
from ..messages import Args
from ..setup import Json, Request, Word
from ..wording import NAMES

T = TypeVar("T")


class Answer(Request):
    """A button, with the raised hands if the step counts any; or else a player's move."""

    button: Word = ""
    hands: tuple[StrictInt, ...] = Field(default=(), max_length=MAX_SEATS)
    seat: StrictInt | None = None
    verb: Word = ""
    args: Args = ()

    @property
    def move(self) -> Move:
        return Move(self.verb, self.args)


class Button(NamedTuple):
    id: str
    text: str
    look: Literal["main", "plain", "choice", "secret"] = "main"
    """A `secret` one is folded away, since its text gives a role away."""
    about: str = ""


class Hands(NamedTuple):
    may: Sequence[int]
    must: Sequence[int] = ()
    """Those who have no other vote to cast."""


NEXT = Button("next", "Next")


@dataclass(frozen=True)
class Step:
    """One screen of the host's."""

    key: str
    """Stored with the answer, so that an answer is never given to another step."""
    title: str
    lines: Sequence[Json]
    buttons: Sequence[Button] = (NEXT,)
    _: KW_ONLY
    choices: Mapping[int, Sequence[Offer]] = field(default_factory=dict[int, Sequence[Offer]])
    """The moves of each player, one of which may be entered."""
    ask: str = ""
    """How to ask whose move it is. Without it, it is the first player's."""
    ballot: bool = False
    """A move is entered as soon as it is complete."""
    hands: Hands | None = None
    seconds: int = 0
    """On the timer."""
    pause: int = 0
    """The seconds that the host should let pass, so that this step's length tells nothing."""
    public: bool = False
    """What is said, and the timer, go to the shared screen."""
    handed_over: bool = False
    """A player is holding the host's phone."""

    def check(self, answer: Answer) -> None:
        if answer.seat is not None:
            offers = self.choices.get(answer.seat, ())
            legal = any(offer.verb == answer.verb and offer.allows(answer.args) for offer in offers)
            if not legal or answer.button or answer.hands:
                raise IllegalMove("the rules do not allow that move now")
        elif answer.button not in [button.id for button in self.buttons] or answer.verb or answer.args:
            raise IllegalMove("that does not answer this step")
        elif not set(answer.hands) <= set(self.hands.may if self.hands else ()):
            raise IllegalMove("a hand is counted that cannot be raised now")

    def describe(self, answer: Answer) -> str:
        """An answer in short, for the host who may want to take it back."""
        if answer.seat is not None:
            return f"{NAMES[answer.seat]}: {written(answer.move)}"
        if self.hands:
            return f"{self.title}: {listed(sorted({*answer.hands, *self.hands.must})) or 'no hands'}"
        button = next(button for button in self.buttons if button.id == answer.button)
        return self.title if button.look == "main" else f"{self.title}: {button.text}"


Steps = Generator[Step, Answer, T]
"""A part of the script. It yields each step, and is sent the answer."""


def say(text: str) -> Json:
    """To be read aloud. It must never depend on a secret."""
    return {"kind": "say", "text": text}


def note(text: str) -> Json:
    """For the host alone."""
    return {"kind": "note", "text": text}


def counts(votes: Mapping[int, int]) -> list[Json]:
    """The hands that all have seen for each candidate, if there are any."""
    return [{"kind": "counts", "counts": list(votes.items())}] if votes else []


def listed(seats: Iterable[int]) -> str:
    return join([NAMES[seat] for seat in seats])


def written(move: Move) -> str:
    args = [NAMES[arg] if isinstance(arg, int) else label(arg) for arg in move.args]
    return f"{label(move.verb)} {', '.join(args)}".strip()


def duration(seconds: int) -> str:
    if seconds % 60:
        return f"{seconds} seconds"
    return "a minute" if seconds == 60 else f"{seconds // 60} minutes"
