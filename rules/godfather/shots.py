"""Where the night's shots land: saves, immunity, vests and Leon's backfire (GF-6, GF-13, GF-14)."""

from ..core import Cause, Intent, Mark, Table, exits, night
from .basics import TOWN

SHOT = "shot"
"""The trait of abilities that fire an ordinary shot."""
SAVES = "saves"
"""The trait of abilities that stop the night's shots on their target."""

LEFT = Cause("left", "{target} left the game in the night.")
VESTS = Mark.count("vests", "{target}'s vests: {value}.", gone="{target} has no vest.")
IMMUNE_UNTIL = Mark.count(
    "immune_until", "Shots do not harm you up to night {value}.", "holder", "You have no immunity to shots."
)


def land(table: Table) -> None:
    abilities = table.rules.ability
    saved = {visit.target for visit in table.visits if SAVES in abilities[visit.ability].traits}
    for shot in table.visits:
        if SHOT in abilities[shot.ability].traits:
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
