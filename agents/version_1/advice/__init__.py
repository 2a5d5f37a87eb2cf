"""What moves are worth where their declared purpose would mislead a bot. There is a module for each game.

A rating takes a seat's knowledge, a move's arguments and each player's chance of being a foe. It gives a
worth from -1 to 1, with a pass at 0. Each module lists its ratings in `WORTH`, by the id of the ability.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from ....rules.core import Ability
from .clues import Worth

# By rulebook and not by ruleset, so that a built-in role keeps its advice in a user's own game.
_GAMES = {
    "CT": "clocktower",
    "GF": "godfather",
    "ND": "notre_dame",
    "PL": "polish",
    "PS": "polish",
}


def worth_of(ability: Ability) -> Worth | None:
    """The ability's own `worth`, or else our advice on it, if there is any."""
    return ability.worth or _ratings(ability.rule.partition("-")[0]).get(ability.id)


@cache
def _ratings(rulebook: str) -> Mapping[str, Worth]:
    return import_module(f".{_GAMES[rulebook]}", __name__).WORTH if rulebook in _GAMES else {}
