"""The deal."""

from ..core import Table, dealing
from ..mechanics import parity
from .roles.wolves import WEREWOLF


def deal(table: Table) -> list[str]:
    cast = table.rules.cast
    parity.require_minority(cast.count(WEREWOLF.id), len(cast), "Werewolves")
    return dealing.shuffle(table)
