"""A run's settings and running totals."""

from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from ...rules import SetupError
from ...rules.compat import keep_old_names

CHECKPOINT = "checkpoint.pt"
ITSELF, SNAPSHOTS, EXPLOITERS = "itself", "snapshots", "exploiters"
"""The opponents on the curve that are not bots."""
WARM_START, SLOW_WARM_START = 0.1, 0.6
"""The share of the budget that goes to imitation, of a teacher who plays in batches and of any other."""


class Settings(BaseModel, frozen=True):
    """What must stay the same when a run is resumed."""

    ruleset: str
    options: dict[str, Any]
    seed: int
    bots: tuple[str, ...]
    teacher: str
    self_play: float
    imitation: float = WARM_START


class Point(BaseModel):
    """One rollout's results against one kind of opponent. A game counts once for each seat of the learner."""

    minutes: float
    steps: int
    opponents: str
    games: int
    wins: int
    side: str = ""
    teacher_games: int = 0
    """Of the teacher in the learner's place, on the same deals."""
    teacher_wins: int = 0
    deals: int = 0
    """The games, each counted once. Seats of one side win together, so an interval rests on these."""


class Progress(BaseModel):
    settings: Settings
    seconds: float = 0
    cpu_seconds: float = 0
    steps: int = 0
    """Tokens imitated or chosen."""
    games: int = 0
    teacher_games: int = 0
    teacher_wins: float = 0
    snapshots: list[str] = []
    curve: list[Point] = []
    exploiters: list[str] = []
    pupil: str = ""
    """The snapshot at the end of imitation, which stands in for a teacher who is too slow to stay."""
    shipped_policy: int = 1
    """The version of `policy:default` when the run began. It is 1 only in runs of the first release."""

    def seat(self, spec: str) -> str:
        """A bot's or the teacher's spec, as it was meant when the run began."""
        kind, _, path = (part.strip() for part in spec.partition(":"))
        return (
            f"policy:default@{self.shipped_policy}"
            if (kind.casefold(), path) == ("policy", "default")
            else spec
        )

    def recent(self, opponents: str, games: int = 2000, side: str = "") -> float | None:
        """The win rate over about this many of the latest games, on one side or on all."""
        played = wins = 0
        for point in reversed(self.curve):
            if point.opponents == opponents and side in ("", point.side) and played < games:
                played, wins = played + point.games, wins + point.wins
        return wins / played if played else None


class Budget(NamedTuple):
    """Minutes by the clock, or steps, in all: those of the run before a resume count too."""

    minutes: float | None = None
    steps: int | None = None

    def spent(self, progress: Progress) -> float:
        return self.share(progress.seconds, progress.steps)

    def share(self, seconds: float, steps: int) -> float:
        return max(
            seconds / 60 / self.minutes if self.minutes else 0, steps / self.steps if self.steps else 0
        )


def folder_of(out: Path) -> Path:
    """Where the run that makes a policy keeps its checkpoint, snapshots and curve."""
    folder = out.with_name(f"{out.name}.run")
    if out.exists() and out.stat().st_size and not (folder / CHECKPOINT).exists():
        raise SetupError(f"{out} exists and has no run to resume; choose another --out")
    return folder


keep_old_names(__name__)
