"""The Werewolf and the moon (PL-50, PL-51)."""

from ...core import DEAD, EVERYONE, JAILED, Intent, Mark, Notice, Role, Table, aims
from .. import attacks, jail, moves, stakes
from ..options import FullOptions
from ..seats import SIN, has
from ..traits import NEVER_TURNS, WOLF

FULL_MOON = Mark.count("full_moon", "The moon is full tonight.", "table")
DARK_SKY = Notice("dark_sky", "The moon is not full tonight.")


def toss_for_the_moon(table: Table) -> None:
    if table.rng("moon").random() < FullOptions.of(table).full_moon_rate:
        table.mark(None, FULL_MOON, lasts=1)
    else:
        table.notify(EVERYONE, DARK_SKY)


def change_shape(table: Table) -> None:
    for seat in table.rules.seats if table.get(None, FULL_MOON) else ():
        if table.status[seat] != DEAD and has(table, seat, WOLF):
            table.mark(seat, attacks.WOLF_FORM, lasts=0)
            if not table.get(seat, SIN):
                table.mark(seat, SIN, lasts=0)


def break_out(table: Table) -> None:
    for seat in table.marked(attacks.WOLF_FORM):
        if table.status[seat] == JAILED:
            jail.free(table, seat, "PL-51")


def _maul(table: Table, intent: Intent) -> None:
    attacks.strike(table, attacks.blow_of(table, intent, attacks.CLAWS))


MAUL = moves.night_move(
    "maul", "PL-50",
    "Under a full moon, kill X. No cover, vest, Doctor or Healer helps, but it fails on the Chaplain, on a"
    " holder of a cross and on the undead.",
    "harm", _maul, aims.ANOTHER, ready=lambda known: bool(known.get(None, FULL_MOON)),
)  # fmt: skip
WEREWOLF = Role(
    "werewolf", "", "PL-50",
    "A secret addition to one Civilian or clan member, who keeps his side. Under a full moon he is sinful,"
    " cannot be bitten, may maul, and breaks out of jail. He never turns, and is never shown.",
    (MAUL, stakes.STAKE), traits=frozenset({WOLF, NEVER_TURNS}), title="the Werewolf",
)  # fmt: skip
