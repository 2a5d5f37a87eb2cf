"""Wounds, poisons and their treatments. All of it is settled at dawn, so a treatment holds all night."""

from collections.abc import Callable

from ..core import DEAD, Mark, Table, exits
from ..mechanics import lists
from .attacks import AILMENTS, BITE, DIED, KNIFE, METHANOL, SHOT, WOUND, Ailment, Blow, afflict
from .seats import has
from .traits import WOLF

HEALING, SURGERY, BANDAGE, ANTIDOTE, HERBS = "healing", "surgery", "bandage", "antidote", "herbs"
"""Surgery is healing that does nothing against the knife; herbs, an antidote that fails a bitten Werewolf."""

TREATMENTS = Mark.data("treatments")
WOUNDED = Mark.count(
    "wounded", "{target} is wounded, and dies tonight unless healed.", "holder", "{target}'s wound is healed."
)
POISONED = Mark.count(
    "poisoned",
    "{target} is poisoned, and dies tonight without a cure.",
    "holder",
    "{target}'s poison is gone.",
)


def give(table: Table, seat: int, treatment: str, by: int, rule: str) -> None:
    lists.append(table, seat, TREATMENTS, (treatment, by, rule), lasts=0)


def treat(table: Table) -> None:
    """Apply the night's treatments, bandages first so that healing can cure the wound that one leaves."""
    for seat in table.marked(TREATMENTS):
        for treatment, by, rule in sorted(table.get(seat, TREATMENTS), key=lambda given: given[0] != BANDAGE):
            _apply(table, seat, treatment, by, rule)
    _succumb(table, lambda ailment: ailment.kind == WOUND)


def _apply(table: Table, seat: int, treatment: str, by: int, rule: str) -> None:
    if treatment == BANDAGE:
        shooters = [
            hit.by for hit in table.doomed if (hit.seat, hit.how) == (seat, SHOT) and hit.by is not None
        ]
        exits.spare(table, seat, rule, by=by, how=SHOT)
        for shooter in shooters:
            afflict(table, Blow(WOUND, shooter, seat, rule))
    elif treatment in (HEALING, SURGERY):
        exits.spare(table, seat, rule, by=by, how=SHOT)
        if treatment == HEALING:
            exits.spare(table, seat, rule, by=by, how=KNIFE)
        cure(table, seat, rule, lambda ailment: ailment.kind == WOUND)
    else:
        incurable = {WOUND, METHANOL}
        if treatment == HERBS and has(table, seat, WOLF):
            incurable.add(BITE)
        cure(table, seat, rule, lambda ailment: ailment.kind not in incurable)


def cure(table: Table, seat: int, rule: str, cured: Callable[[Ailment], bool]) -> None:
    ailments = table.get(seat, AILMENTS)
    for kind in dict.fromkeys(ailment.kind for ailment in ailments if cured(ailment)):
        table.explain(rule, "{target} is rid of the {value}.", seat, word=kind)
    table.mark(seat, AILMENTS, tuple(ailment for ailment in ailments if not cured(ailment)))


def let_poison_work(table: Table) -> None:
    _succumb(table, lambda ailment: ailment.kind != WOUND)


def _succumb(table: Table, fatal: Callable[[Ailment], bool]) -> None:
    for seat in table.marked(AILMENTS):
        for ailment in table.get(seat, AILMENTS):
            if ailment.night < table.number and fatal(ailment):
                exits.doom(table, seat, DIED, "PL-58", by=ailment.by, how=ailment.kind)


def is_dying(table: Table, seat: int) -> bool:
    return any(leaver.seat == seat and leaver.cause.status == DEAD for leaver in table.doomed)


def tell_the_sick(table: Table) -> None:
    for seat in table.rules.seats:
        if table.status[seat] == DEAD:
            table.unmark(seat, AILMENTS)
            continue
        kinds = {ailment.kind for ailment in table.get(seat, AILMENTS)}
        table.mark(seat, WOUNDED, int(WOUND in kinds))
        table.mark(seat, POISONED, int(bool(kinds - {WOUND})))
