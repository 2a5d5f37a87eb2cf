"""Who has won (PL-60). A ruleset gives a table of goals: for each side, those who must be gone."""

from collections.abc import Mapping, Sequence

from ..core import Exit, Mark, Side, Table
from ..text.narration import join, label
from . import versions
from .attacks import AILMENTS
from .seats import CLANS, DARK_MAYOR, DEMONS, TEAM, THUGS, TOWN, held

Goals = Mapping[str, tuple[str, ...]]
"""Those who must be gone are named by side, team or role."""
HITMAN = "hitman"
"""The side that wins beside others, and ends the game only when nobody else is free."""
QUIET_DAYS = 3
_TITLES = {clan: f"the {clan} clan" for clan in CLANS} | {
    THUGS: "the Thugs",
    DARK_MAYOR: "the Dark Mayor's side",
}

LAST_STIR = Mark.count("last_stir")
"""The latest day that had a death, a jailing or a release, its night included."""


def sides(goals: Goals) -> tuple[Side, ...]:
    return tuple(
        Side(
            side,
            _describe(side, gone),
            hidden=side not in (TOWN, HITMAN),
            uninformed=side == TOWN,
            title=_TITLES.get(side, ""),
        )
        for side, gone in goals.items()
    )


def _describe(side: str, gone: tuple[str, ...]) -> str:
    foes = join([label(group) for group in gone])
    if side == HITMAN:
        return f"Wins if he is free when the game ends, with these all dead or jailed: {foes}."
    also = " He also shares in a clan's win." if side == DARK_MAYOR else ""
    return f"Wins when a member is free, with these all dead or jailed: {foes}.{also}"


def _standing(table: Table, seat: int) -> set[str]:
    """What a player counts as. A demon or a clan member counts as nothing else."""
    side = table.sides[seat]
    if side == DEMONS or side in CLANS:
        return {side}
    return {side, table.get(seat, TEAM), *(role.id for role in held(table, seat))}


def judge(goals: Goals, table: Table) -> Sequence[str] | None:
    left = {group for seat in table.living for group in _standing(table, seat)}
    free = {table.sides[seat] for seat in table.living}
    winners = [side for side, gone in goals.items() if side in free and left.isdisjoint(gone)]
    if any(side != HITMAN for side in winners) or free <= {HITMAN}:
        return winners
    quiet = table.number - table.get(None, LAST_STIR) >= QUIET_DAYS
    ailing = bool(table.marked(AILMENTS)) and not versions.is_first(table)
    return [] if quiet and not ailing else None


def note_stir(table: Table, _leaver: Exit | None = None) -> None:
    table.mark(None, LAST_STIR, table.number)


def winning_seats(table: Table, winners: Sequence[str]) -> list[int]:
    sharing = {*winners, DARK_MAYOR} if any(clan in winners for clan in CLANS) else set(winners)
    return [seat for seat in table.rules.seats if table.sides[seat] in sharing]
