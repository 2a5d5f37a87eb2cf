"""Who a player is: the roles that a seat holds, and its team."""

from ..compat import keep_old_names
from ..core import DEAD, Knowledge, Mark, Table
from ..mechanics import succession
from .traits import TURNED

RED, GREEN = CLANS = "red", "green"
TOWN, DEMONS, THUGS, DARK_MAYOR = "town", "demons", "thugs", "dark_mayor"
POLICE, MUGGERS = "police", "muggers"
"""The teams that are not sides. Each is also the trait of the roles that start in it."""

ALSO = Mark.data("also", "{target} also has the powers of {title}.", "holder")
TEAM = Mark.word("team", "{target} belongs to {title}.", "holder", "{target} has left the team.")
TEAMMATES = Mark.seats("teammates", seen="holder")
SIN = Mark.count("sin", "{target} is sinful.", gone="{target} is free of sin.")


EXTRA_ROLES = succession.ExtraRoles(ALSO)
held, has = EXTRA_ROLES.held, EXTRA_ROLES.has


def holds(table: Table, seat: int, role: str) -> bool:
    return role == table.roles[seat] or role in table.get(seat, ALSO)


def having(table: Table, trait: str) -> list[int]:
    """The free players with a trait."""
    return [seat for seat in table.living if has(table, seat, trait)]


def knows_own(known: Knowledge, trait: str) -> bool:
    return any(trait in known.rules.role[role].traits for role in (known.role, *known.own(ALSO)))


def office(table: Table, seat: int) -> str:
    """The role by which a player's team knows him."""
    kept = table.get(seat, ALSO)
    return kept[0] if kept and table.has_trait(seat, TURNED) else table.roles[seat]


def appoint(table: Table, seat: int, role: str, *, keep: bool = False) -> None:
    """Put a role in place of a player's office, or with `keep` on top of it. A Ghoul stays a Ghoul."""
    turned = table.has_trait(seat, TURNED)
    old = [role.id for role in held(table, seat)][turned:]
    new = tuple(dict.fromkeys([role, *old[not keep :]]))
    if not turned:
        table.assign(seat, role)
    table.mark(seat, ALSO, new[not turned :])


def change_side(table: Table, seat: int, side: str) -> None:
    if not table.has_trait(seat, TURNED):
        table.assign(seat, side=side)


def in_clan(table: Table, seat: int) -> bool:
    return table.get(seat, TEAM) in CLANS


def team_of(table: Table, team: str) -> list[int]:
    """A team's free members."""
    return [seat for seat in table.living if table.get(seat, TEAM) == team]


def roster(table: Table, team: str) -> list[int]:
    """A team's members, free or jailed."""
    return [
        seat for seat in table.marked(TEAM) if table.get(seat, TEAM) == team and table.status[seat] != DEAD
    ]


def free_teammates(known: Knowledge) -> list[int]:
    return [seat for seat in known.own(TEAMMATES) if seat in known.living]


keep_old_names(__name__)
