"""The versions of the three rulesets. Version 1 is still played, so that stored games replay and go on."""

from ..core import Table

VERSION, EARLIER = 2, (1,)


def is_first(table: Table) -> bool:
    """Whether this game is played as version 1 was. `docs/games/polish.md` lists what differs."""
    return table.rules.ruleset.version == 1
