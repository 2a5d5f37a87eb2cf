"""The Demon and the minions (CT-16, CT-18, CT-19)."""

from ...core import NIGHT_MOVE, Ability, Intent, Knowledge, Role, Table, aims, dealing, night
from ...mechanics import lists
from ..execution import SHIELDING
from ..players import choosers, kill
from ..victory import DEMON, EVIL
from .good import GUARDING


def _after_first_night(known: Knowledge) -> bool:
    return known.number > 1


def _kill(table: Table, intent: Intent) -> None:
    if choosers(table, GUARDING, intent.target):
        night.block(table, intent, "CT-20", "{target} is guarded")
    else:
        kill(table, intent.target, "CT-19", by=intent.actor)


# The mark outlasts the day only to bar the same choice tomorrow night.
SHIELD = Ability(
    "shield", "CT-16",
    "If X is executed tomorrow while you live, X does not die. X is any living player but last night's.",
    when=(NIGHT_MOVE,), purpose="help", effect=lists.noting(SHIELDING, lasts=2), compulsory=True,
    aims=(lists.not_in(SHIELDING, aims.ANYONE),),
)  # fmt: skip
KILL = Ability(
    "kill", "CT-19", "From night 2: X, any living player, dies at once unless guarded.",
    when=(NIGHT_MOVE,), purpose="harm", effect=_kill, aims=(aims.ANYONE,), ready=_after_first_night,
)  # fmt: skip
_EVIL_TEAM = frozenset({dealing.ACQUAINTED})

ROLES = (
    Role(
        "demon", EVIL.id, "CT-18",
        "Knows the evil team and a good role that is not in play, if there is one. Kills from night 2.",
        (KILL,), traits=_EVIL_TEAM | {DEMON},
    ),
    Role(
        "devils_advocate", EVIL.id, "CT-16",
        "Knows the evil team. Each night shields a player from dying by execution.", (SHIELD,),
        traits=_EVIL_TEAM, title="the Devil's Advocate",
    ),
    Role("henchman", EVIL.id, "CT-18", "Knows the evil team, and has no ability.", traits=_EVIL_TEAM),
)  # fmt: skip
