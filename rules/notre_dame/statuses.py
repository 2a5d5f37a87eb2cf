"""The five secret statuses, and their moves."""

from collections.abc import Sequence

from ..core import (
    JAILED,
    NIGHT_MOVE,
    Ability,
    Aim,
    Args,
    Cause,
    Intent,
    Knowledge,
    Mark,
    Role,
    Side,
    Table,
    aims,
    dealing,
    exits,
    night,
    only,
)
from . import advice
from .ballot import BORROWED_FOR, VOTED
from .screens import DELAYS, HEALS, PATIENT_DIED, landed

TOWN = Side("town", "Wins when no Mafia member is free, or when all who are free concede.", uninformed=True)
MAFIA = Side(
    "mafia",
    "Wins when its free members are at least as many as the other free players, none of whom is the Jailer,"
    " the Rebel or Phoebus or holds a charge, and no order, double, paralysis, isolation or delayed death is"
    " pending.",
    hidden=True,
)
REBEL = Side("rebel", "Wins, with his followers, when only he and they are free.", hidden=True)

LAST_PATIENT = Mark.seats("last_patient", seen="holder")
APPROACHED = Mark.seats("approached", seen="holder")
"""Whom the Rebel has named. He is not told whether it worked."""
FOLLOWERS = Mark.seats("followers", "The followers of {target} are {value}.")
"""They are bound only while the Rebel is free (ND-11)."""
DYING = Mark.count("dying")
"""The period in which the Nurse's patient dies."""

KILLED = Cause("killed", "{target} was shot by the Mafia.", reveals=True)
ARRESTED = Cause("arrested", "{target} is jailed by the Jailer.", JAILED, reveals=True)

KEEPS_KEYS = "keeps_keys"
LEADS = "leads"
CONFIRMED, INSPECTS = "confirmed", "inspects"
"""The traits of moves whose maker hears in the morning that they went through, or their result."""


def _shoot(table: Table, intent: Intent) -> None:
    victim = intent.target
    if doctor := landed(table, HEALS, victim, intent):
        table.explain("ND-7", "{target} is saved by {actor}.", victim, actor=doctor.actor)
    elif not landed(table, DELAYS, victim, intent):
        exits.doom(table, victim, KILLED, "ND-6", by=intent.actor, how="shot")
    elif not table.get(victim, DYING):
        table.explain("ND-21", "{target} was injected, and will die next night.", victim)
        table.mark(victim, DYING, table.period + 2)


def settle_deaths(table: Table) -> None:
    """The end of step 17: tonight's victim dies, and so does the patient of last night."""
    for seat in table.marked(DYING):
        if table.get(seat, DYING) == table.period:
            table.unmark(seat, DYING)
            exits.doom(table, seat, PATIENT_DIED, "ND-21", how="delayed shot")
    exits.settle(table)


def _check(table: Table, intent: Intent) -> None:
    if table.sides[intent.target] != TOWN.id:
        exits.doom(table, intent.target, ARRESTED, "ND-8", by=intent.actor)
        exits.settle(table)


def _borrow(table: Table, intent: Intent) -> None:
    rebel, target = intent.actor, intent.target
    table.mark(target, BORROWED_FOR, (table.get(rebel, VOTED),), lasts=0)
    table.mark(rebel, FOLLOWERS, tuple(sorted({*table.get(rebel, FOLLOWERS), target})))


def _gunmen(known: Knowledge) -> list[int]:
    return [seat for seat in known.living if known.side_of(seat) == MAFIA.id]


def _patients(known: Knowledge) -> list[int]:
    return [seat for seat in known.living if seat not in known.own(LAST_PATIENT)]


def _borrow_worth(known: Knowledge, args: Args, _foe: Sequence[float]) -> float:
    return 0.1 if args[0] in known.own(APPROACHED) else 0.9


SHOOT = Ability(
    "shoot", "ND-6",
    "Send the Mafia's one shot: X is the victim, and Y, one of the Mafia, fires. If several send one, that of"
    " the last seat counts. It fails if Y is jailed or killed first.",
    when=(NIGHT_MOVE,), purpose="harm", effect=_shoot, distinct=True, seen="effect",
    aims=(Aim(aims.ANYONE.choices, at="foe"), Aim(_gunmen, at="friend")), traits=frozenset({CONFIRMED}),
    phrase="{actor} sends the shot: {other} is to fire at {target}.", worth=advice.shoot,
)  # fmt: skip
CHECK = Ability(
    "check", "ND-8",
    "Learn the status of X, another free player. A Mafia member or the Rebel is jailed at once, and makes no"
    " later move tonight.",
    when=(NIGHT_MOVE,), purpose="inform", effect=_check, aims=(aims.ANOTHER,), traits=frozenset({INSPECTS}),
    worth=advice.check,
)  # fmt: skip
HEAL = Ability(
    "heal", "ND-7",
    "The Mafia's shot does not kill X tonight. You may heal yourself, but never name the same patient on two"
    " nights running.",
    when=(NIGHT_MOVE,), purpose="help", aims=(Aim(_patients),), compulsory=True,
    traits=frozenset({HEALS, CONFIRMED}),
)  # fmt: skip
BORROW = Ability(
    "borrow", "ND-10",
    "Today's vote of X counts against the player whom you voted against, or not at all if you cast none. X"
    " becomes your follower, and is not told.",
    when=(NIGHT_MOVE,), purpose="recruit", effect=_borrow, aims=(aims.ANOTHER,), worth=_borrow_worth,
)  # fmt: skip

STATUSES = (
    Role(
        "mafia", MAFIA.id, "ND-6", "Knows the other Mafia members. They confer, and have one shot a night.",
        (SHOOT,), traits=frozenset({dealing.ACQUAINTED}),
    ),
    Role(
        "jailer", TOWN.id, "ND-8",
        "May check one player a night. If the Jailer is killed, all those jailed before that night go free.",
        (CHECK,), traits=frozenset({KEEPS_KEYS}),
    ),
    Role("doctor", TOWN.id, "ND-7", "Must heal one player each night.", (HEAL,)),
    Role(
        "rebel", REBEL.id, "ND-10",
        "Plays alone, and gathers followers by borrowing their votes. They keep their own sides, and are his"
        " only while he is free.",
        (BORROW,), traits=frozenset({LEADS}),
    ),
    Role("citizen", TOWN.id, "ND-1", "Has no status move."),
)  # fmt: skip


def plan(table: Table, intents: list[Intent]) -> None:
    """Queue the status moves. The last shot sent becomes the gunman's own move."""
    shots = [intent for intent in intents if intent.ability == SHOOT.id]
    for shot in shots:
        table.show(only(table.members(MAFIA.id)), shot)
    night.plan(table, [shot._replace(actor=shot.targets[1], args=shot.args[:1]) for shot in shots[-1:]])
    night.plan(table, [intent for intent in intents if intent not in shots])
    for intent in intents:
        actor = intent.actor
        if intent.ability == HEAL.id:
            table.mark(actor, LAST_PATIENT, intent.targets, lasts=2)
        elif intent.ability == BORROW.id:
            table.mark(actor, APPROACHED, tuple(sorted({*table.get(actor, APPROACHED), intent.target})))
