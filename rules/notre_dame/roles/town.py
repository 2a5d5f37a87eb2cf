"""The Jailer, the Doctor and the Citizens (ND-7, ND-8)."""

from ...core import JAILED, NIGHT_MOVE, Ability, Cause, Intent, Mark, Role, Table, aims, exits
from ...mechanics import lists
from ..filters import CONFIRMED, HEALS, INSPECTS

KEEPS_KEYS = "keeps_keys"
LAST_PATIENT = Mark.seats("last_patient", seen="holder")
ARRESTED = Cause("arrested", "{target} is jailed by the Jailer.", JAILED, reveals=True)


def _check(table: Table, intent: Intent) -> None:
    if table.sides[intent.target] != "town":
        exits.doom(table, intent.target, ARRESTED, "ND-8", by=intent.actor)
        exits.settle(table)


CHECK = Ability(
    "check", "ND-8",
    "Learn the status of X, another free player. A Mafia member or the Rebel is jailed at once, and makes no"
    " later move tonight.",
    when=(NIGHT_MOVE,), purpose="inform", effect=_check, aims=(aims.ANOTHER,), traits=frozenset({INSPECTS}),
)  # fmt: skip
HEAL = Ability(
    "heal", "ND-7",
    "The Mafia's shot does not kill X tonight. You may heal yourself, but never name the same patient on two"
    " nights running.",
    when=(NIGHT_MOVE,), purpose="help", aims=(lists.not_in(LAST_PATIENT, aims.ANYONE),), compulsory=True,
    traits=frozenset({HEALS, CONFIRMED}),
)  # fmt: skip

JAILER = Role(
    "jailer", "town", "ND-8",
    "May check one player a night. If the Jailer is killed, all those jailed before that night go free.",
    (CHECK,), traits=frozenset({KEEPS_KEYS}),
)  # fmt: skip
DOCTOR = Role("doctor", "town", "ND-7", "Must heal one player each night.", (HEAL,))
CITIZEN = Role("citizen", "town", "ND-1", "Has no status move.")
