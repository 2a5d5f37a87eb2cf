"""The Mafia and their shot, which an injection can delay (ND-6, ND-21)."""

from ...core import NIGHT_MOVE, Intent, Knowledge, Table, aims, dealing, exits, night, only
from ...core.declarations import Ability, Aim, Cause, Mark, Role
from ..filters import CONFIRMED, DELAYS, HEALS, PATIENT_DIED, landed

DYING = Mark.count("dying")
"""The period in which the Nurse's patient dies."""
KILLED = Cause("killed", "{target} was shot by the Mafia.", reveals=True)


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


def _gunmen(known: Knowledge) -> list[int]:
    return [seat for seat in known.living if known.side_of(seat) == "mafia"]


SHOOT = Ability(
    "shoot", "ND-6",
    "Send the Mafia's one shot: X is the victim, and Y, one of the Mafia, fires. If several send one, that of"
    " the last seat counts. It fails if Y is jailed or killed first.",
    when=(NIGHT_MOVE,), purpose="harm", effect=_shoot, distinct=True, seen="effect",
    aims=(Aim(aims.ANYONE.choices, at="foe"), Aim(_gunmen, at="friend")), traits=frozenset({CONFIRMED}),
    phrase="{actor} sends the shot: {other} is to fire at {target}.",
)  # fmt: skip

MAFIOSO = Role(
    "mafia", "mafia", "ND-6", "Knows the other Mafia members. They confer, and have one shot a night.",
    (SHOOT,), traits=frozenset({dealing.ACQUAINTED}),
)  # fmt: skip


def plan(table: Table, shots: list[Intent]) -> None:
    """The last shot sent becomes the gunman's own move."""
    for shot in shots:
        table.show(only(table.members("mafia")), shot)
    night.plan(table, [shot._replace(actor=shot.targets[1], args=shot.args[:1]) for shot in shots[-1:]])
