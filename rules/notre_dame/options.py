"""The options."""

from typing import Literal, Self

from pydantic import Field, model_validator

from ..core import Ids
from ..core.errors import unknown
from ..mechanics.floor import TalkOptions
from .roles.characters import CHARACTERS

CHARACTER_IDS = tuple(role.id for role in CHARACTERS)


class NotreDameOptions(TalkOptions):
    """The options of `notre-dame`."""

    players: int = Field(default=14, ge=9, le=14, description="The size of the table.")
    characters: Ids | None = Field(
        default=None, description="The characters to draw from; by default all fourteen."
    )
    rounds: int = Field(default=1, ge=0, le=20, description="Rounds of speeches each day.")
    missed_vote: Literal["remove", "warn"] = Field(
        default="remove", description="What becomes of a player who forfeits the vote."
    )
    jailer_first: bool = Field(
        default=True, description="The check comes at step 5. If off, it comes after step 10."
    )

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        for name in self.characters or ():
            if name not in CHARACTER_IDS:
                raise ValueError(f"option characters names an {unknown('character', name, CHARACTER_IDS)}")
        for name in self.cast or ():
            if name.partition("+")[0] in CHARACTER_IDS:
                raise ValueError(
                    f"option cast takes statuses, not {name!r}; characters have their own option"
                )
        return self
