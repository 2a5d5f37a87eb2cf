"""What it is to hold a character's ability: charges, Frollo's orders and an heir's limits."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..core import Ability, Arg, Intent, Knowledge, Mark, Role, Table, Topic
from ..mechanics import lists, succession

NIGHT_ABILITY = Topic("night_ability", "You may use your character's ability tonight.", "ND-36", secret=True)
DAY_ABILITY = Topic("day_ability", "You may use your character's ability before dusk.", "ND-36", secret=True)
INHERITING = Topic("inheriting", "You may take up an inheritance.", "ND-31", secret=True)

CHARACTER = Mark.word("character", "{target} plays {title}.", "table")
CHARGES = Mark.count("charges", seen="holder")
"""An heir's are those of the inherited ability."""
INHERITANCES = Mark.count("inheritances", seen="holder")
INHERITED = Mark.word(
    "inherited",
    "{target} now holds the ability of {title}.",
    "holder",
    "{target} no longer holds an inheritance.",
)
TARGETED = Mark.seats("targeted", seen="holder")
"""Whom an heir has named with the present inheritance."""
OUT_OF_REACH = Mark.seats("out_of_reach", seen="holder")
"""Whom he named with earlier ones."""
MUST_USE = Mark.seats(
    "must_use",
    "{target} is ordered to use the character's ability on {value} tonight, if it can be done.",
    "holder",
)
MUST_HOLD = Mark.count(
    "must_hold", "{target} is ordered not to use the character's ability tonight.", "holder"
)
ACTED = Mark.data("acted")
"""The abilities that a seat has tried in this period."""

OPEN = "open"
"""The trait of characters' abilities. Every other move is a status move."""
HEIR = "heir"
THICK_SKINNED = "thick_skinned"
GUNSLINGER = "gunslinger"


EXTRA_ROLES = succession.ExtraRoles(CHARACTER, INHERITED)
holds = EXTRA_ROLES.has
"""Whether a seat has a trait by its character or, in secret, by inheritance."""


def character(table: Table, seat: int) -> Role | None:
    return table.rules.role.get(table.get(seat, CHARACTER))


def plays(table: Table, seat: int, trait: str) -> bool:
    """Whether a seat's own character has a trait, as everyone can see."""
    role = character(table, seat)
    return role is not None and trait in role.traits


def of_character(ability: Ability) -> Ability:
    """The ability as a character holds it: under Frollo's orders (ND-17) and an heir's limit (ND-32)."""
    aimed: Callable[[Knowledge], Sequence[Arg]] | None = ability.aims[0].choices if ability.aims else None

    def reach(known: Knowledge) -> list[Arg]:
        barred = known.own(OUT_OF_REACH)
        return [seat for seat in (aimed(known) if aimed else ()) if seat not in barred]

    def ordered(known: Knowledge) -> bool:
        order = known.own(MUST_USE)
        if INHERITING in ability.when:
            # An order binds an heir's inheritance, or his own ability if that has no charges.
            return bool(order) and not known.own(CHARGES)
        return bool(order) and (aimed is None or order[0] in reach(known))

    def choices(known: Knowledge) -> Sequence[Arg]:
        return known.own(MUST_USE) if ordered(known) else reach(known)

    def ready(known: Knowledge) -> bool:
        return not known.own(MUST_HOLD) and ability.ready(known)

    def limit(known: Knowledge) -> str:
        if ordered(known):
            return "You are under an order (ND-17)."
        return (
            "Those named with an earlier inheritance are barred (ND-32)." if known.own(OUT_OF_REACH) else ""
        )

    aims = (replace(ability.aims[0], choices=choices), *ability.aims[1:]) if aimed else ()
    traits = ability.traits | {OPEN}
    return replace(
        ability, aims=aims, ready=ready, compulsory=ordered, ordered=ordered, limit=limit, traits=traits
    )


def note_use(table: Table, intent: Intent) -> None:
    """Remember a character's move as it was named, wherever it may land."""
    actor = intent.actor
    lists.append(table, actor, ACTED, intent.ability, lasts=0)
    if intent.targets and plays(table, actor, HEIR):
        lists.include(table, actor, TARGETED, intent.target)
