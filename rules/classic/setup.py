"""The cast and the deal."""

from ..core import Table
from ..mechanics import parity
from .victory import MAFIA


def fill_cast(players: int, mafia: int, *others: str) -> tuple[str, ...]:
    """The Mafia, these other roles, and Villagers in the seats that are left."""
    parity.require_minority(mafia, players)
    return ("mafia",) * mafia + others + ("villager",) * (players - mafia - len(others))


def deal(table: Table) -> list[str]:
    return parity.deal(table, MAFIA.id)
