"""What the abilities that landed in one period bring about in the next."""

from collections.abc import Callable

from ..core import Intent, Mark, Table
from ..mechanics import lists, succession
from . import abilities
from .abilities import CHARACTER, CHARGES, HEIR, INHERITANCES, INHERITED, character, plays
from .ballot import CONVICTS, DOUBLED, MUST_VOTE, PARALYSED
from .filters import ISOLATED, SKIN, subject
from .roles import characters

Effect = Callable[[Table, int, Intent], None]


def _marks(mark: Mark[int], lasts: int | None = None) -> Effect:
    return lambda table, seat, _intent: table.mark(seat, mark, lasts=lasts)


def _order_vote(table: Table, seat: int, intent: Intent) -> None:
    against = intent.targets[1]
    if against == seat or not table.alive(against) or table.get(seat, PARALYSED):
        table.explain("ND-17", "The order to {target} cannot be obeyed, and lapses.", seat)
    else:
        table.mark(seat, MUST_VOTE, (against,), lasts=1)


def _order_use(table: Table, seat: int, intent: Intent) -> None:
    table.mark(seat, abilities.MUST_USE, intent.targets[1:], lasts=1)


def _inherit(table: Table, seat: int, _intent: Intent) -> None:
    convict = table.get(None, CONVICTS)[-1]
    legacy = character(table, convict)
    if legacy is None or HEIR in legacy.traits:
        table.explain("ND-31", "{target} leaves nothing to inherit.", convict)
        return
    lists.include(table, seat, abilities.OUT_OF_REACH, *table.get(seat, abilities.TARGETED))
    succession.grant(table, seat, INHERITED, legacy, (CHARGES, SKIN))


def _refuel(table: Table, seat: int, _intent: Intent) -> None:
    if _runs_on_charges(table, table.get(seat, INHERITED) or table.get(seat, CHARACTER)):
        table.add(seat, CHARGES)
    elif plays(table, seat, HEIR):
        table.add(seat, INHERITANCES)
    else:
        table.explain("ND-13", "The charge is wasted on {target}, whose ability needs none.", seat)


def _runs_on_charges(table: Table, role: str) -> bool:
    return bool(role) and CHARGES in table.rules.role[role].starts


_EFFECTS: dict[str, Effect] = {
    characters.ISOLATE.id: _marks(ISOLATED),
    characters.PARALYSE.id: _marks(PARALYSED),
    characters.ORDER_VOTE.id: _order_vote,
    characters.ORDER_USE.id: _order_use,
    characters.ORDER_HOLD.id: _marks(abilities.MUST_HOLD, lasts=1),
    characters.DOUBLE.id: _marks(DOUBLED),
    characters.INHERIT.id: _inherit,
    characters.REFUEL.id: _refuel,
}


def apply(table: Table, seat: int) -> None:
    """Bring a seat up to date as the period ends, in the order of the steps."""
    if _runs_on_charges(table, table.get(seat, INHERITED)) and not table.get(seat, CHARGES):
        table.unmark(seat, INHERITED)
    for visit in table.visits if table.alive(seat) else ():
        if visit.ability in _EFFECTS and subject(table, visit) == seat:
            _EFFECTS[visit.ability](table, seat, visit)
