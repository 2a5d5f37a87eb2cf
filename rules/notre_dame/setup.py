"""The deal of characters and statuses, and the table at the start."""

from collections.abc import Sequence
from typing import Any

from ..core import SetupError, Table, dealing
from ..core.errors import unknown
from ..mechanics import parity, succession
from .abilities import CHARACTER
from .options import CHARACTER_IDS, NotreDameOptions
from .victory import MAFIA


def usual_cast(players: int) -> tuple[str, ...]:
    named = ("mafia",) * (3 if players >= 12 else 2) + ("jailer", "doctor", "rebel")
    return named + ("citizen",) * (players - len(named))


def _split(entry: str) -> tuple[str, str]:
    """The character, if there is one, and the status of `character+status`."""
    first, plus, status = entry.rpartition("+")
    if status in CHARACTER_IDS:
        first, status = status, first
    if not status:
        raise SetupError(f"{first!r} has no status; write a seat as character+status, such as djali+citizen")
    if plus and first not in CHARACTER_IDS:
        raise SetupError(unknown("character", first, CHARACTER_IDS))
    return first, status


def options_from_deal(deal: Sequence[str]) -> dict[str, Any]:
    return {"cast": sorted(_split(entry)[1] for entry in deal)}


def deal(table: Table) -> list[str]:
    rules = table.rules
    pool, players = NotreDameOptions.of(table).characters or CHARACTER_IDS, len(rules.cast)
    if len(pool) < players:
        raise SetupError(f"the cast is impossible: {players} players, but only {len(pool)} characters")
    drawn = table.rng("characters").sample(sorted(pool), players)
    return [f"{name}+{status}" for name, status in zip(drawn, parity.deal(table, MAFIA.id), strict=True)]


def seat(table: Table, entries: Sequence[str]) -> None:
    seats = [_split(entry) for entry in entries]
    for place, (name, _) in enumerate(seats):
        if name:
            role = table.rules.role[name]
            succession.grant(table, place, CHARACTER, role, role.starts)
    dealing.seat_players(table, [status for _, status in seats])
