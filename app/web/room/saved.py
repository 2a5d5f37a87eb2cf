"""What a room keeps beside its record: its people, its deal, the host's entries and the timer."""

from pydantic import BaseModel

from ....evals.records import Header
from ..saved import SavedGroup
from .script import Entry
from .setup import RoomSetup


class Timer(BaseModel, frozen=True):
    """It runs by the time of day, so a restart does not disturb it."""

    used: float = 0
    since: float | None = None
    extra: int = 0

    def spent(self, now: float) -> float:
        return self.used + (0 if self.since is None else max(0, now - self.since))


class SavedRoom(SavedGroup):
    setup: RoomSetup
    header: Header
    """Of the game as the lot dealt it."""
    entries: list[Entry]
    revision: int = 0
    """It rises with each entry and each undo, so that a repeated or stale tap changes nothing."""
    timer: Timer = Timer()
    timer_before: Timer = Timer()
    """That of the step before, which an undo brings back."""
