"""The host's private messages, and their interception."""

from collections.abc import Sequence

from ..core import Mark, Notice, Table, only
from ..core.events import Event
from ..mechanics import lists
from ..mechanics.traits import move_has
from . import delayed
from .abilities import ACTED, CHARGES, HEIR, INHERITANCES, INHERITED, plays
from .filters import CALLS, CONFIRMED, INSPECTS
from .roles.characters import INTERCEPTS, WATCHES

UNBLOCKED = Notice("unblocked", "{target}'s ability ({value}) was not blocked.")
BLOCKED = Notice("blocked", "{target}'s ability ({value}) was blocked.")
CHARGES_LEFT = Notice(
    "charges_left", "{target} has {value:no charge|one charge|# charges} left.", routine=True
)
LEGACY_LEFT = Notice(
    "legacy_left", "{target}'s inherited ability has {value:no charge|one charge|# charges} left."
)
WENT_THROUGH = Notice("went_through", "{target}'s move to {value} went through.")
BLANK = Notice("blank", "{target}'s check gave no result.")
SAW = Notice("saw", "{target} came to the watched player in the night, to {value}.")
SAW_NOBODY = Notice("saw_nobody", "No status holder came to the watched player in the night.")
INTERCEPTED = Notice("intercepted", "Here is the intercepted morning message of {target}.")
OVERHEARD = Mark.data("overheard")
"""The restrictions on others that a seat learned by last night's interception."""


def at_dusk(table: Table) -> None:
    """Those whom the day's moves touch hear of it before the night."""
    for seat in table.living:
        delayed.apply(table, seat)
        _tell_ability(table, seat)


def at_dawn(table: Table, readers: Sequence[int]) -> None:
    _end_overheard(table)
    sent = {reader: _write(table, reader) for reader in readers}
    for reader in readers:
        _forward(table, sent, reader, (reader,))


def _write(table: Table, reader: int) -> list[Event]:
    start, to = len(table.log), only(reader)
    delayed.apply(table, reader)
    _tell_ability(table, reader)
    heir = plays(table, reader, HEIR)
    table.notify(to, CHARGES_LEFT, reader, value=table.get(reader, INHERITANCES if heir else CHARGES))
    if table.get(reader, INHERITED):
        table.notify(to, LEGACY_LEFT, reader, value=table.get(reader, CHARGES))
    _tell_status_move(table, reader)
    for visit in table.visits:
        if visit.actor == reader and move_has(table, visit, WATCHES):
            _tell_callers(table, reader, visit.target)
    # Marks without words are a seat's own bookkeeping, and no part of the message.
    told = [event for audience, event in table.log[start:] if audience == to]
    return [event for event in told if event.kind != "mark" or table.rules.mark[event.word].phrase]


def _tell_ability(table: Table, seat: int) -> None:
    for id in table.get(seat, ACTED):
        worked = any((visit.actor, visit.ability) == (seat, id) for visit in table.visits)
        table.notify(only(seat), UNBLOCKED if worked else BLOCKED, seat, value=table.rules.ability[id].verb)


def _tell_status_move(table: Table, reader: int) -> None:
    """A shot or healing that was made "went through" whatever met it, which would tell of others (ND-38)."""
    calls = [call for seat in table.marked(CALLS) for call in table.get(seat, CALLS)]
    for ability in [table.rules.ability[id] for maker, id in calls if maker == reader]:
        if CONFIRMED in ability.traits:
            table.notify(only(reader), WENT_THROUGH, reader, value=ability.verb)
        elif INSPECTS in ability.traits:
            checked = [v.target for v in table.visits if (v.actor, v.ability) == (reader, ability.id)]
            if checked:
                table.tell_finding(only(reader), table.roles[checked[0]], checked[0])
            else:
                table.notify(only(reader), BLANK, reader)


def _tell_callers(table: Table, reader: int, host: int) -> None:
    calls = table.get(host, CALLS)
    if not calls:
        table.notify(only(reader), SAW_NOBODY)
    for caller, id in calls:
        ability = table.rules.ability[id]
        table.notify(only(reader), SAW, caller, value=ability.verb)
        # A status move gives its maker away.
        table.tell_finding(
            only(reader), next(r.id for r in table.rules.roles if ability in r.abilities), caller
        )


def _forward(table: Table, sent: dict[int, list[Event]], spy: int, chain: tuple[int, ...]) -> None:
    """A message is forwarded whole, with any that its own reader intercepted."""
    for visit in table.visits:
        if visit.actor == chain[-1] and move_has(table, visit, INTERCEPTS) and visit.target not in chain:
            table.notify(only(spy), INTERCEPTED, visit.target)
            for event in sent[visit.target]:
                table.emit(only(spy), event.kind, event.actor, event.targets, event.word, event.value)
                if event.kind == "mark" and event.word != INHERITED.id:
                    lists.append(table, spy, OVERHEARD, (event.word, event.targets))
            _forward(table, sent, spy, (*chain, visit.target))


def _end_overheard(table: Table) -> None:
    """Only its holder hears a mark end, so a spy would otherwise believe a day's restriction for good."""
    for spy in table.marked(OVERHEARD):
        for id, holder in table.get(spy, OVERHEARD):
            table.emit(only(spy), "mark", None, holder, id, table.rules.mark[id].empty)
        table.unmark(spy, OVERHEARD)
