"""The options, and the casts of the presets (WW-1)."""

from typing import Literal, Self

from pydantic import Field, model_validator

from ..mechanics.floor import TalkOptions

PRESETS = {
    "nine": (
        "werewolf",
        "werewolf",
        "werewolf",
        "seer",
        "witch",
        "hunter",
        "villager",
        "villager",
        "villager",
    ),
    "eight": ("werewolf", "werewolf", "seer", "doctor", "villager", "villager", "villager", "villager"),
    "six": ("werewolf", "werewolf", "seer", "witch", "villager", "villager"),
    "five": ("werewolf", "possessed", "seer", "villager", "villager"),
}


class WerewolfOptions(TalkOptions):
    """The options of `werewolf`."""

    players: int = Field(default=9, ge=5, le=20, description="The size of the table, if no preset gives it.")
    preset: Literal["nine", "eight", "six", "five"] = Field(default="nine", description="A study's cast.")
    rounds: int = Field(default=2, ge=0, le=20, description="Rounds of speeches each day.")
    mayor: bool | None = Field(default=None, description="A Mayor is elected; by default only in preset six.")
    reveal: bool = Field(default=False, description="The role of a player who dies is shown.")

    @model_validator(mode="after")
    def _preset_fits_table(self) -> Self:
        if {"players", "preset"} <= self.model_fields_set and self.players != len(self.roles):
            raise ValueError(
                f"players is {self.players}, but preset {self.preset} has {len(self.roles)} roles"
            )
        return self

    @property
    def has_mayor(self) -> bool:
        """Whether day 1 opens with an election."""
        return self.preset == "six" if self.mayor is None else self.mayor

    @property
    def roles(self) -> tuple[str, ...]:
        """The cast: given by hand, or by a preset, or else by the size of the table."""
        if self.cast or "preset" in self.model_fields_set:
            return self.cast or PRESETS[self.preset]
        scaled = (
            ("werewolf",) * (self.players // 3) + ("seer", "witch", "hunter") + ("villager",) * self.players
        )
        return next((cast for cast in PRESETS.values() if len(cast) == self.players), scaled[: self.players])
