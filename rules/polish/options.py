"""The options of the three rulesets."""

from pydantic import Field

from ..mechanics.floor import TalkOptions


class PolishOptions(TalkOptions):
    rounds: int = Field(default=1, ge=1, le=20, description="Turns to speak, and so to vote, each day.")
    orders: int = Field(default=2, ge=1, le=10, description="How many orders a player may place each day.")
    rumour_rate: float = Field(
        default=0.5,
        ge=0,
        le=1,
        description="The chance that the morning tells of a night move, without names.",
    )
    story_pay: int | None = Field(
        default=None,
        ge=1,
        le=2,
        description="What the default host pays for a story; by default 1 or 2, by lot.",
    )


class HiringOptions(PolishOptions):
    hitman_from_civilians: bool = Field(
        default=False, description="The Hitman is drawn from the Civilians, and keeps his item."
    )


class FullOptions(HiringOptions):
    """The options of `polish-full`."""

    players: int = Field(default=27, ge=24, le=40, description="The size of the table.")
    full_moon_rate: float = Field(
        default=0.5, ge=0, le=1, description="The chance of a full moon each night."
    )


class ShortOptions(PolishOptions):
    """The options of `polish-short`."""

    players: int = Field(default=14, ge=14, le=20, description="The size of the table.")
    silence_penalty: bool = Field(default=True, description="Passing every turn to speak costs a vote.")


class ChileOptions(HiringOptions):
    """The options of `polish-chile`."""

    players: int = Field(default=20, ge=17, le=30, description="The size of the table.")
