"""The options of the three classic games."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from ..core.options import as_list
from ..mechanics.floor import TalkOptions

SpeechAct = Literal["claim", "report", "accuse", "defend", "intend"]


class FinnishOptions(TalkOptions):
    """The options of `finnish`."""

    players: int = Field(default=7, ge=5, le=20, description="The size of the table.")
    mafia: int | None = Field(
        default=None, ge=1, description="How many Mafia; by default (players + 1) // 4."
    )
    rounds: int = Field(default=2, ge=0, le=20, description="Rounds of notes and speeches each day.")
    mafia_chat: bool = Field(default=False, description="The Mafia may talk at night.")
    angel_self_save: bool = Field(default=False, description="The Angel may save the Angel.")
    notes: bool = Field(default=True, description="Private notes are passed before each round of speeches.")


class PlainOptions(TalkOptions):
    """The options of `plain`."""

    players: int = Field(default=7, ge=3, le=30, description="The size of the table.")
    preset: Literal["usual", "balanced"] = Field(
        default="usual",
        description="Usual is 2 Mafia, or 1 below 5 players; balanced is one for every 6 players.",
    )
    mafia: int | None = Field(default=None, ge=1, description="How many Mafia, in place of the preset's.")
    doctor: bool = Field(default=False, description="One of the town is a Doctor.")
    first: Literal["night", "day"] = Field(default="night", description="How play begins.")
    rounds: int = Field(default=1, ge=0, le=20, description="Rounds of speeches each day.")
    vote: Literal["plurality", "majority"] = Field(
        default="plurality", description="Most votes, with ties by lot; or more than half of the living."
    )
    reveal: bool = Field(default=False, description="A leaver's role is shown.")


class MiniOptions(TalkOptions):
    """The options of `mini`."""

    players: int = Field(default=4, ge=4, le=4, description="The size of the table.")
    rounds: int = Field(default=2, ge=0, le=2, description="Rounds of speeches.")
    speakers: Literal["lot", "seats"] = Field(default="lot", description="What orders each round's speakers.")
    acts: Annotated[tuple[SpeechAct, ...], BeforeValidator(as_list)] = Field(
        default=get_args(SpeechAct), min_length=1, description="The acts that a speech may carry."
    )
