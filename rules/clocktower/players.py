"""Who is in the game, the traits that bear on their day, and what it is to die (CT-1)."""

from ..core import ABSENT, ALIVE, DEAD, NIGHT, Aim, Cause, Knowledge, Mark, Table, Topic, exits
from ..mechanics import deaths
from ..mechanics.traits import known_to_have
from .victory import TRAVELLER

MAD = "mad"
"""The trait of roles that may be executed for claiming to be what they are."""
TWO_VOTES = "two_votes"
"""The trait of roles whose vote on a nomination counts twice."""
BOOSTING = Mark.seats("boosting", seen="holder")

TURN = Topic("turn", "Nominations are open, and it is your turn.", "CT-4", ballot=True)
DEFENCE = Topic("defence", "The table is about to vote on you. Speak in your defence.", "CT-4")
DIED_AT_NIGHT = Cause("died_at_night", "{target} died in the night.")
DIED = Cause("died", "{target} dies.")


def seated(table: Table) -> list[int]:
    """All players in the game, living and dead."""
    return [seat for seat, status in enumerate(table.status) if status != ABSENT]


def _other_players(known: Knowledge) -> list[int]:
    return [seat for seat in known.with_status(ALIVE, DEAD) if seat != known.seat]


OTHER_PLAYER = Aim(_other_players)


def is_traveller(known: Knowledge, seat: int) -> bool:
    return known_to_have(known, seat, TRAVELLER)


def choosers(table: Table, choice: Mark[tuple[int, ...]], seat: int) -> list[int]:
    """Those whose lasting choice is this player. It is kept on the chooser, so that it dies with them."""
    return [chooser for chooser in table.living if seat in table.get(chooser, choice)]


def kill(table: Table, seat: int, rule: str, *, by: int | None = None, cause: Cause = DIED) -> None:
    """A death, which follows at once. The table hears of it now, or after a night in the morning."""
    if table.phase == NIGHT:
        exits.doom(table, seat, DIED_AT_NIGHT, rule, by=by)
        exits.settle(table)
    else:
        deaths.eliminate(table, seat, cause, rule, by=by)
