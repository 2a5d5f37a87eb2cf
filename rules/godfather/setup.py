"""The deal, and the table at the start."""

from collections.abc import Sequence

from ..core import Table, dealing
from ..mechanics import parity
from . import discussion
from .options import GodfatherOptions
from .victory import MAFIA


def deal(table: Table) -> list[str]:
    return parity.deal(table, MAFIA.id)


def seat_players(table: Table, deal: Sequence[str]) -> None:
    dealing.seat_players(table, deal)
    table.mark(None, discussion.INQUIRIES, GodfatherOptions.of(table).inquiries)
