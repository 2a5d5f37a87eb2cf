"""Slaughters, and where the shots land: saves, immunity, vests and backfire (GF-6, GF-8, GF-13, GF-14)."""

from ..core import Aim, Cause, Intent, Mark, Notice, Table, exits, night
from ..mechanics import lists
from ..mechanics.traits import move_has
from .victory import TOWN

SHOT = "shot"
"""The trait of abilities that fire an ordinary shot."""
SAVES = "saves"
"""The trait of abilities that stop the night's shots on their target."""

LEFT = Cause("left", "{target} left the game in the night.")
VESTS = Mark.count("vests", "{target} has {value:a vest|# vests}.", gone="{target} has no vest.")
IMMUNE_UNTIL = Mark.count(
    "immune_until", "Shots do not harm you up to night {value}.", "holder", "You have no immunity to shots."
)
SLAUGHTERED = Cause("slaughtered", "{target} was slaughtered in the night.")
SLAUGHTER_SOURCES = Mark.data("slaughter_sources")
"""The id of the notice that names each slaughter's source, until an inquiry has covered it."""
GONE_FOR_GOOD = Mark.seats("gone_for_good", "{value} can never be revived.", "table")
ANY_ROLE = Aim(lambda known: list(known.rules.role), word="ROLE")


def slaughter(table: Table, seat: int, by: int, rule: str, source: Notice) -> None:
    """It is settled at once, so nothing can undo it and the victim does not act."""
    lists.append(table, None, SLAUGHTER_SOURCES, source.id)
    exits.doom(table, seat, SLAUGHTERED, rule, by=by)
    exits.settle(table)


def land(table: Table) -> None:
    saved = {visit.target for visit in table.visits if move_has(table, visit, SAVES)}
    for shot in table.visits:
        if move_has(table, shot, SHOT):
            _land(table, shot, shot.target in saved)


def _land(table: Table, shot: Intent, saved: bool) -> None:
    shooter, target = shot.actor, shot.target
    own_side = table.sides[shooter] == table.sides[target]
    if own_side and table.sides[target] == TOWN.id:
        exits.doom(table, shooter, LEFT, "GF-14", how="backfire")
    elif saved:
        night.block(table, shot, "GF-13", "{target} is saved")
    elif table.number <= table.get(target, IMMUNE_UNTIL):
        night.block(table, shot, "GF-6", "{target} is immune")
    # The Godfather's vest is no use against his own team.
    elif not own_side and table.spend(target, VESTS):
        night.block(
            table, shot, "GF-14" if table.sides[target] == TOWN.id else "GF-10", "{target} has a vest"
        )
    else:
        exits.doom(table, target, LEFT, table.rules.ability[shot.ability].rule, by=shooter, how="shot")
