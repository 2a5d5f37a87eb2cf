"""The options, the deal of characters and statuses, and the seating."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from ..core import Ids, Options, SetupError, Table, dealing
from ..core.errors import unknown
from .characters import CHARACTERS
from .holding import CHARACTER
from .statuses import MAFIA

_CHARACTER_IDS = tuple(role.id for role in CHARACTERS)


class NotreDameOptions(Options):
    players: int = Field(default=14, ge=9, le=14, description="The size of the table.")
    characters: Ids | None = Field(
        default=None, description="The characters to draw from; by default all fourteen."
    )
    rounds: int = Field(default=1, ge=0, le=20, description="Rounds of speeches each day.")
    missed_vote: Literal["remove", "warn"] = Field(
        default="remove", description="What becomes of a player who forfeits the vote."
    )
    jailer_first: bool = Field(
        default=True, description="The check comes at step 5. If off, it comes after step 10."
    )

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        for name in self.characters or ():
            if name not in _CHARACTER_IDS:
                raise ValueError(f"option characters names an {unknown('character', name, _CHARACTER_IDS)}")
        for name in self.cast or ():
            if name.partition("+")[0] in _CHARACTER_IDS:
                raise ValueError(
                    f"option cast takes statuses, not {name!r}; characters have their own option"
                )
        return self


def usual_cast(players: int) -> tuple[str, ...]:
    named = ("mafia",) * (3 if players >= 12 else 2) + ("jailer", "doctor", "rebel")
    return named + ("citizen",) * (players - len(named))


def _split(entry: str) -> tuple[str, str]:
    """The character, if there is one, and the status of `character+status`."""
    first, plus, status = entry.rpartition("+")
    if status in _CHARACTER_IDS:
        first, status = status, first
    if not status:
        raise SetupError(f"{first!r} has no status; write a seat as character+status, such as djali+citizen")
    if plus and first not in _CHARACTER_IDS:
        raise SetupError(unknown("character", first, _CHARACTER_IDS))
    return first, status


def options_from_deal(deal: Sequence[str]) -> dict[str, Any]:
    return {"cast": sorted(_split(entry)[1] for entry in deal)}


def deal(table: Table) -> list[str]:
    rules = table.rules
    pool, players = rules.options.characters or _CHARACTER_IDS, len(rules.cast)
    if len(pool) < players:
        raise SetupError(f"the cast is impossible: {players} players, but only {len(pool)} characters")
    mafia = sum(rules.role[role].side == MAFIA.id for role in rules.cast)
    if not 0 < 2 * mafia < players:
        raise SetupError(f"the cast is impossible: the Mafia must be a minority of at least one, not {mafia}")
    drawn = table.rng("characters").sample(sorted(pool), players)
    return [f"{name}+{status}" for name, status in zip(drawn, dealing.shuffle(table), strict=True)]


def seat(table: Table, entries: Sequence[str]) -> None:
    seats = [_split(entry) for entry in entries]
    for place, (name, _) in enumerate(seats):
        if name:
            table.mark(place, CHARACTER, name)
            for mark, value in table.rules.role[name].starts.items():
                table.mark(place, mark, value)
    dealing.seat_players(table, [status for _, status in seats])
