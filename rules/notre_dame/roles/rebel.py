"""The Rebel and his followers (ND-10, ND-11)."""

from ...core import NIGHT_MOVE, Ability, Exit, Intent, Mark, Role, Table, aims
from ...mechanics import lists
from ..ballot import BORROWED_FOR, VOTED

LEADS = "leads"
APPROACHED = Mark.seats("approached", seen="holder")
"""Whom the Rebel has named. He is not told whether it worked."""
FOLLOWERS = Mark.seats("followers", "The followers of {target} are {value}.")
"""They are bound only while the Rebel is free (ND-11)."""


def _borrow(table: Table, intent: Intent) -> None:
    rebel, target = intent.actor, intent.target
    table.mark(target, BORROWED_FOR, (table.get(rebel, VOTED),), lasts=0)
    lists.include(table, rebel, FOLLOWERS, target)


def release_followers(table: Table, leaver: Exit) -> None:
    if table.get(leaver.seat, FOLLOWERS):
        table.explain("ND-11", "The followers of {target} are released.", leaver.seat)


BORROW = Ability(
    "borrow", "ND-10",
    "Today's vote of X counts against the player whom you voted against, or not at all if you cast none. X"
    " becomes your follower, and is not told.",
    when=(NIGHT_MOVE,), purpose="recruit", effect=_borrow, aims=(aims.ANOTHER,), reveals=True,
    phrase="{actor} chooses to borrow {target}'s vote.",
)  # fmt: skip

LEADER = Role(
    "rebel", "rebel", "ND-10",
    "Plays alone, and gathers followers by borrowing their votes. They keep their own sides, and are his"
    " only while he is free.",
    (BORROW,), traits=frozenset({LEADS}),
    title="the Rebel",
)  # fmt: skip
