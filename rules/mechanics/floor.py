"""Open talk: seats bid for the floor, or a host with a clock gives it (OT-1 to OT-7)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from ..core import (
    HOST,
    Ability,
    Aim,
    Intent,
    Knowledge,
    Mark,
    Options,
    Passage,
    Rules,
    Step,
    Table,
    Topic,
    aims,
)
from . import talk

GiveFloor = Callable[[Table, int], None]
LOW, HIGH = LEVELS = "low", "high"
EXTRA_SPEECHES = 2
"""By default a player may answer so often, beyond the rounds that strict turns would give."""

BIDDING = Topic(
    "bidding", "The floor is free. Bid to speak, or pass if you are ready to vote.", "OT-2", counted=False
)
"""Not counted, so that a seat's random draws do not shift with how often others have spoken."""
SPEECHES = Mark.count("speeches", seen="holder")
"""How often a seat has had the floor today, whatever it did with it."""
DECLINED = Mark.seats("declined_floor")
"""Who could have asked for the floor when the talk ended, and was not skipped."""
CLOCKED = Mark.count("clocked")
"""The host has ended today's talk."""


class TalkOptions(Options):
    """The options of a ruleset that has a discussion. It adds `rounds`, with its own default."""

    talk: Literal["turns", "open"] = Field(
        default="turns", description="Players speak in turn, or anyone may speak at any time."
    )
    speeches: int | None = Field(
        default=None,
        ge=1,
        le=10_000,
        description="In open talk, how often a player may have the floor each day; by default rounds + 2.",
    )
    if TYPE_CHECKING:
        rounds: int = 1

    @model_validator(mode="after")
    def _speeches_need_open_talk(self) -> Self:
        if self.speeches and not self.open_talk:
            raise ValueError("the option speeches needs talk=open; in strict turns, set rounds")
        return self

    @property
    def open_talk(self) -> bool:
        """Whether anyone may speak at any time."""
        return self.talk == "open"

    @property
    def budget(self) -> int:
        """How often a player may have the floor in a day of open talk."""
        return self.speeches or (self.rounds and self.rounds + EXTRA_SPEECHES)


def speeches_left(known: Knowledge) -> int:
    """How often the seat may still have the floor today."""
    return TalkOptions.of(known).budget - known.own(SPEECHES)


BID = Ability(
    "bid", "OT-2", "Ask for the floor. A `high` bid goes before a `low` one. Nobody sees your bid.",
    when=(BIDDING,), purpose="other", aims=(Aim(lambda _known: LEVELS, word="LEVEL"),),
    ready=lambda known: speeches_left(known) > 0, seen="effect",
)  # fmt: skip
GIVE_FLOOR = Ability(
    "give_floor", "OT-6", "While the floor is free, give it to X, who may still speak.",
    when=(), purpose="other", aims=(aims.SEATED,), interrupts=(BIDDING, talk.TEAM_TALK), seen="effect",
)  # fmt: skip
END_TALK = Ability(
    "end_talk", "OT-6", "While the floor is free, end the talk.",
    when=(), purpose="other", interrupts=(BIDDING,), seen="effect",
)  # fmt: skip


def with_open_talk(rules: Rules, options: TalkOptions) -> Rules:
    """The rules with what open talk needs, if the options ask for it."""
    if not options.open_talk:
        return rules
    passage = Passage(
        "Open talk",
        "Nobody speaks in turn. Whoever asks for the floor may speak, at any time until all are ready to vote"
        f" or time is up. A player may have the floor {options.budget} times a day, and passing it uses one."
        " The talk may end before you have it again.",
    )
    return replace(
        rules,
        passages=(*rules.passages, passage),
        common=(*rules.common, BID),
        host=(*rules.host, GIVE_FLOOR, END_TALK),
        declarations=(*rules.declarations, SPEECHES, DECLINED, CLOCKED),
        extra_words=(*rules.extra_words, *LEVELS),
    )


def describe(options: TalkOptions, in_turns: str = "", instead: str = "") -> str:
    """The sentence about talk in a ruleset's day. `instead` is what a player may do in place of a speech."""
    if not options.open_talk:
        return in_turns or f"Rounds of talk: {options.rounds}."
    return "The talk is open." + f" In place of a speech a player may {instead}." * bool(instead)


def on_the_floor(ability: Ability, options: TalkOptions, instead_of: Topic) -> Ability:
    """In open talk, a move that would have a call of its own between speeches is made on the floor."""
    if not options.open_talk:
        return ability
    return replace(
        ability, when=tuple(talk.SPEECH if topic == instead_of else topic for topic in ability.when)
    )


def discussion(
    table: Table, order: Sequence[int], give: GiveFloor = talk.give_floor, before: Iterable[Step] = ()
) -> list[Step]:
    """The steps of a day's discussion: open talk, or rounds in this order that each begin with `before`."""
    options = TalkOptions.of(table)
    if options.open_talk:
        return [(call_for_bids, tuple(order), give)]
    return [*before, *[(give, seat) for seat in order]] * options.rounds


def call_for_bids(table: Table, order: tuple[int, ...], give: GiveFloor) -> None:
    """Open talk among these seats, whose order settles equal bids."""
    table.ask(BIDDING, order, _award, order, give)


def _award(table: Table, intents: list[Intent], order: tuple[int, ...], give: GiveFloor) -> None:
    bids = [intent for intent in intents if intent.made]
    if bids and bids[0].verb == END_TALK.verb:
        table.mark(None, CLOCKED, lasts=0)
        table.mark(None, DECLINED, order, lasts=0)
    elif bids:
        seat = bids[0].target if bids[0].actor == HOST else _best_bidder(table, bids, order)
        table.push((give, seat), (_count_speech, seat), (call_for_bids, order, give))
    else:
        spent = [seat for seat in order if speeches_left(table.known[seat]) <= 0]
        table.mark(None, DECLINED, (*spent, *(intent.actor for intent in intents)), lasts=0)


def _best_bidder(table: Table, bids: list[Intent], order: tuple[int, ...]) -> int:
    def rank(bid: Intent) -> tuple[bool, int, int]:
        return bid.word != HIGH, table.get(bid.actor, SPEECHES), order.index(bid.actor)

    return min(bids, key=rank).actor


def _count_speech(table: Table, seat: int) -> None:
    # Afterwards, so that a seat's view on the floor is the one that it could draft its speech from.
    table.mark(seat, SPEECHES, table.get(seat, SPEECHES) + 1, lasts=0)
