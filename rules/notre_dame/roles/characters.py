"""The fourteen public characters.

Most abilities need no effect of their own: `filters` reads their traits, and `delayed` has what they
bring about in the next period.
"""

from typing import Any

from ...core import Ability, Aim, Intent, Knowledge, Mark, Role, Table, aims
from .. import abilities
from ..abilities import CHARGES, DAY_ABILITY, INHERITANCES, INHERITING, NIGHT_ABILITY, of_character
from ..filters import DEFLECTS, DELAYS, DISTRACTS, GUARDS, ISOLATES, LOOKS_BACK, NOT_ON_MAKER, SKIN
from .last_shot import SHOTS

SELF_INJECTED = Mark.count("self_injected", seen="holder")
INTERCEPTS, WATCHES = "intercepts", "watches"

_BY_DAY, _ANY_TIME = (DAY_ABILITY,), (DAY_ABILITY, NIGHT_ABILITY)


def _ability(verb: str, rule: str, text: str, *traits: str, **details: Any) -> Ability:
    details = {"when": (NIGHT_ABILITY,), "charges": CHARGES} | details
    return of_character(Ability(verb, rule, text, traits=frozenset(traits), **details))


def _character(id: str, text: str, *abilities: Ability, title: str = "") -> Role:
    return Role(id, "", abilities[0].rule, text, abilities, starts={CHARGES: 2}, title=title or id.title())


def _injectable(known: Knowledge) -> tuple[int, ...]:
    return known.others if known.own(SELF_INJECTED) else known.living


DEFLECT = _ability(
    "deflect", "ND-12",
    "Tonight's later moves that are aimed at you, such as the healing and the shot, land on X instead.",
    DEFLECTS, purpose="harm", aims=(aims.ANOTHER,), phrase="{actor} chooses to deflect moves onto {target}.",
)  # fmt: skip
REFUEL = _ability(
    "refuel", "ND-13",
    "By day or night: X has one more charge from the next period. It is wasted on a passive ability.",
    when=_ANY_TIME, purpose="help", aims=(aims.ANYONE,), phrase="{actor} chooses to give {target} a charge.",
)  # fmt: skip
ORDER_VOTE = _ability(
    "order_vote", "ND-16", "At night: tomorrow X must vote against Y, who cannot be X.",
    NOT_ON_MAKER, slot="order", purpose="hinder", aims=(aims.ANOTHER, Aim(aims.ANYONE.choices, at="foe")),
    distinct=True, phrase="{actor} chooses to order {target} to vote against {other}.",
)  # fmt: skip
ORDER_USE = _ability(
    "order_use", "ND-17",
    "By day: tonight X must use the character's ability on Y, and spend its charge. If the ability takes no"
    " target, Y does not matter.",
    when=_BY_DAY, slot="order", purpose="hinder", aims=(aims.ANOTHER, aims.ANYONE),
    phrase="{actor} chooses to order {target} to use their ability on {other}.",
)  # fmt: skip
ORDER_HOLD = _ability(
    "order_hold", "ND-17", "By day: tonight X may not use the character's ability, and keeps its charge.",
    when=_BY_DAY, slot="order", purpose="hinder", aims=(aims.ANOTHER,),
    phrase="{actor} chooses to order {target} not to use their ability.",
)  # fmt: skip
INTERCEPT = _ability(
    "intercept", "ND-20", "You receive the whole of the private morning message of X.",
    INTERCEPTS, LOOKS_BACK, NOT_ON_MAKER, purpose="inform", aims=(aims.ANOTHER,),
    phrase="{actor} chooses to intercept {target}'s message.",
)  # fmt: skip
INJECT = _ability(
    "inject", "ND-21",
    "If X is the Mafia's victim tonight, X dies next night instead, after making that night's moves; nothing"
    " stops that death. You are not told. You may inject yourself once.",
    DELAYS, purpose="help", aims=(Aim(_injectable),),
)  # fmt: skip
ISOLATE = _ability(
    "isolate", "ND-23",
    "Status moves aimed at X fail from your turn tonight until your turn next night, so tonight's shot and"
    " healing do. Characters' abilities still reach X, and X still acts. Tomorrow the vote of X counts zero.",
    ISOLATES, purpose="help", aims=(aims.ANYONE,),
)  # fmt: skip
PARALYSE = _ability(
    "paralyse", "ND-25",
    "Tomorrow X can only make faces and cannot vote, and a vote against X counts against the voter.",
    purpose="hinder", aims=(aims.ANYONE,),
)  # fmt: skip
DOUBLE = _ability(
    "double", "ND-27", "Your vote counts twice tomorrow.", purpose="other",
    phrase="{actor} chooses to have a double vote tomorrow.",
)  # fmt: skip
VISIT = _ability(
    "visit", "ND-28",
    "The character's ability of X, another player, fails tonight if it comes later than yours. Later"
    " status moves fail on X too, so the Mafia cannot kill X. The status move of X still works, and so"
    " do abilities aimed at X.",
    DISTRACTS, purpose="help", aims=(aims.ANOTHER,),
)  # fmt: skip
GUARD = _ability(
    "guard", "ND-30",
    "Tonight's later moves that are aimed at X return to their makers: a shot hits the gunman."
    " A move that cannot apply to its maker is spent for nothing.",
    GUARDS, purpose="help", aims=(aims.ANYONE,),
)  # fmt: skip
INHERIT = _ability(
    "inherit", "ND-31",
    "By day or night, once a vote has jailed someone: from the next period you hold the ability of the"
    " player last jailed by vote, fully charged, until you spend it or inherit again. At night that counts"
    " tonight's jailing. You cannot aim it at a player whom you named with an earlier inheritance.",
    when=(INHERITING,), purpose="other", charges=INHERITANCES,
)  # fmt: skip
WITNESS = _ability(
    "witness", "ND-33", "You learn the name and move of each status holder who came to X tonight.",
    WATCHES, LOOKS_BACK, purpose="inform", aims=(aims.ANYONE,),
    phrase="{actor} chooses to watch who comes to {target}.",
)  # fmt: skip

CHARACTERS = (
    _character("esmeralda", "Turns the moves aimed at her onto another player.", DEFLECT),
    _character("djali", "Gives a player one more charge.", REFUEL),
    Role(
        "quasimodo", "", "ND-14",
        "Passive. The first ability or status move to reach him in the game has no effect, helpful or not. A"
        " vote jails him only when he leads by two or more; otherwise it jails nobody.",
        traits=frozenset({abilities.THICK_SKINNED}), starts={SKIN: 1}, title="Quasimodo",
    ),
    _character(
        "frollo",
        "Orders a vote, or the use or holding back of an ability. His orders share two charges, and one that"
        " cannot be obeyed lapses.",
        ORDER_VOTE, ORDER_USE, ORDER_HOLD,
    ),
    Role(
        "phoebus", "", "ND-18",
        "Passive. Jailed by vote, he may kill one who voted against him; killed at night, any one player.",
        SHOTS, traits=frozenset({abilities.GUNSLINGER}), title="Phoebus",
    ),
    _character("gringoire", "Reads another player's morning message.", INTERCEPT),
    _character(
        "fleur_de_lys", "The Nurse. Puts off the death of the Mafia's victim by one night.", INJECT,
        title="Fleur-de-Lys",
    ),
    _character("clopin", "Shuts a player off from status moves, and voids that player's next vote.", ISOLATE),
    _character("jehan", "Takes a player's speech and vote for a day, and makes votes rebound.", PARALYSE),
    _character("paquette", "Doubles her next vote.", DOUBLE),
    _character("louis", "Keeps a player from using an ability, and safe from the Mafia's shot.", VISIT),
    _character("tristan", "Sends the moves aimed at a player back to their makers.", GUARD),
    Role(
        "torterue", "", "ND-31", "Takes over the ability of the player last jailed by vote.", (INHERIT,),
        traits=frozenset({abilities.HEIR}), starts={INHERITANCES: 2}, title="Torterue",
    ),
    _character("cousin", "Sees which status holders come to a player.", WITNESS, title="the Cousin"),
)  # fmt: skip


def note_needle(table: Table, intent: Intent) -> None:
    """The one self-injection is used up by naming oneself, whatever comes of it."""
    if intent.ability == INJECT.id and intent.target == intent.actor:
        table.mark(intent.actor, SELF_INJECTED)
