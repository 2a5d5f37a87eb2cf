"""When the days and nights of a game over days end, by the clocks of the host's time zone."""

from datetime import datetime, time, timedelta
from itertools import count
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ...rules.core.events import DAY, NIGHT

_SECONDS_A_DAY = 24 * 60 * 60


class Timetable(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    zone: str = Field(max_length=100)
    """Such as `Europe/Warsaw`."""
    day_ends: time = time(21)
    night_ends: time = time(9)
    day_length: int = Field(default=1, ge=1, le=7)
    """A day ends at its hour when that comes for the first time, or the second, and so on."""
    reply_minutes: int = Field(default=60, ge=1, le=12 * 60)
    """The time for a decision that cannot be made in advance, such as a defence."""

    @field_validator("zone")
    @classmethod
    def _known(cls, zone: str) -> str:
        try:
            ZoneInfo(zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"{zone!r} is not the name of a time zone, such as Europe/Warsaw") from None
        return zone

    @field_validator("day_ends", "night_ends")
    @classmethod
    def _local(cls, given: time) -> time:
        if given.tzinfo or given.second or given.microsecond:
            raise ValueError("give it in hours and minutes, such as 21:00")
        return given

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if min(self._length(DAY), self._length(NIGHT)) < 4 * self.reply:
            raise ValueError("a day and a night must each be at least four times the time for a reply")
        return self

    def _length(self, phase: str) -> float:
        day, night = (3600 * end.hour + 60 * end.minute for end in (self.day_ends, self.night_ends))
        return (day - night if phase == DAY else night - day) % _SECONDS_A_DAY

    @property
    def reply(self) -> float:
        return 60 * self.reply_minutes

    def end_of(self, phase: str, begun: float) -> float:
        """When a day or night that has `begun` ends. An hour that leaves it under a third of its usual length
        goes by.

        An hour that the change to summer time leaves out comes an hour later, and one that the change back
        repeats comes the first time.
        """
        zone = ZoneInfo(self.zone)
        hour, passed = (self.day_ends, self.day_length - 1) if phase == DAY else (self.night_ends, 0)
        today = datetime.fromtimestamp(begun, zone).date()

        def on(days: int) -> float:
            return datetime.combine(today + timedelta(days), hour, zone).timestamp()

        return on(passed + next(days for days in count() if on(days) >= begun + self._length(phase) / 3))
