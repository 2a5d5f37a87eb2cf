"""What a bot cannot tell from a game's declarations. There is a module for each game, with its `ADVICE`."""

from functools import cache
from importlib import import_module

from ....rules.core import Ability, Rules
from .kinds import Advice, Worth

# By rulebook and not by ruleset, so that a built-in role keeps its advice in a user's own game.
_GAMES = {
    "CT": "clocktower",
    "GF": "godfather",
    "ND": "notre_dame",
    "PC": "polish",
    "PL": "polish",
    "PS": "polish",
    "WW": "werewolf",
}


def worth_of(ability: Ability) -> Worth | None:
    """The ability's own `worth`, or else our advice on it, if there is any."""
    return ability.worth or advice_on(ability.rule).worth.get(ability.id)


def advice_for(rules: Rules) -> Advice:
    """The advice of the game whose vote these rules have."""
    if Advice not in rules.cache:
        votes = [ability.rule for ability in rules.common if ability.purpose == "vote"]
        rules.cache[Advice] = advice_on(votes[0] if votes else "")
    return rules.cache[Advice]


@cache
def advice_on(rule: str) -> Advice:
    """The advice of the game that has this rule, such as that of a role."""
    game = _GAMES.get(rule.partition("-")[0])
    return import_module(f".{game}", __name__).ADVICE if game else Advice()
