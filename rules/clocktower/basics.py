"""The sides, death, and the end of the game (CT-1, CT-2, CT-27)."""

from collections.abc import Sequence

from ..core import (
    ABSENT,
    ALIVE,
    DEAD,
    NIGHT,
    Aim,
    Cause,
    Knowledge,
    Mark,
    Side,
    Table,
    Topic,
    check_win,
    exits,
)

GOOD = Side("good", "Wins when the Demon dies, even if evil would win at that moment.", uninformed=True)
EVIL = Side("evil", "Wins when only two players live, Travellers not counted.", hidden=True)

DEMON = "demon"
"""The trait of the role that good must kill."""
DUELLIST = "duellist"
"""The trait of roles whose duel kills the Demon."""
TRAVELLER = "traveller"
"""The trait of roles that are public, have a side by lot, and are exiled instead of executed."""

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


def known_to_have(known: Knowledge, seat: int, trait: str) -> bool:
    role = known.role_of(seat)
    return bool(role) and trait in known.rules.role[role].traits


def is_traveller(known: Knowledge, seat: int) -> bool:
    return known_to_have(known, seat, TRAVELLER)


def enter(table: Table, roll: Mark[tuple[int, ...]], seat: int, lasts: int | None = 0) -> None:
    """Add a player to one of the table's lists, by default for today."""
    table.mark(None, roll, (*table.get(None, roll), seat), lasts=lasts)


def choosers(table: Table, choice: Mark[tuple[int, ...]], seat: int) -> list[int]:
    """Those whose lasting choice is this player. It is kept on the chooser, so that it dies with them."""
    return [chooser for chooser in table.living if seat in table.get(chooser, choice)]


def kill(table: Table, seat: int, rule: str, *, by: int | None = None, cause: Cause = DIED) -> None:
    """A death, which follows at once. The table hears of it now, or after a night in the morning."""
    if table.phase == NIGHT:
        exits.doom(table, seat, DIED_AT_NIGHT, rule, by=by)
        exits.settle(table)
    else:
        table.push(check_win)
        exits.remove(table, seat, cause, rule, by=by)


def judge(table: Table) -> Sequence[str] | None:
    demons = [seat for seat in table.rules.seats if table.has_trait(seat, DEMON)]
    if demons and not any(map(table.alive, demons)):
        return [GOOD.id]
    residents = [seat for seat in table.living if not table.has_trait(seat, TRAVELLER)]
    return [EVIL.id] if len(residents) <= 2 else None
