"""What can stop or turn a move between its maker and its target.

Tonight's protections are read from the moves that have landed, so a step affects only later ones (ND-34).
"""

from ..core import Cause, Intent, Mark, Table, night
from ..mechanics import lists
from ..mechanics.traits import move_has
from .abilities import OPEN

SKIN = Mark.count("thick_skin")
ISOLATED = Mark.count(
    "isolated",
    "{target} is isolated: today's vote counts zero, and status moves aimed at {target} fail until"
    " Clopin's turn tonight, which comes before the healing and the shot.",
    "holder",
)
"""Last night's isolation."""
CALLS = Mark.data("calls")
"""The status moves that came to a seat tonight, whether or not they worked there."""
PATIENT_DIED = Cause("patient_died", "{target} has died as the Nurse's patient.")

ISOLATES, DISTRACTS, DEFLECTS, GUARDS = "isolates", "distracts", "deflects", "guards"
HEALS, DELAYS = "heals", "delays"
NOT_ON_MAKER = "not_on_maker"
LOOKS_BACK = "looks_back"
"""The trait of moves that also work on a player who left play tonight."""
PASSIVE = "passive"
"""The trait of the shots that a player takes on leaving play."""
CONFIRMED, INSPECTS = "confirmed", "inspects"
"""The traits of moves whose maker hears in the morning that they went through, or their result."""


def landed(table: Table, trait: str, seat: int, before: Intent) -> Intent | None:
    """The move of an earlier step that has put this trait on a seat tonight."""
    for visit in table.visits:
        if visit.rank < before.rank and move_has(table, visit, trait) and subject(table, visit) == seat:
            return visit
    return None


def subject(table: Table, intent: Intent) -> int:
    """The player on whom a move works. A deflection works on its maker, whomever it names."""
    return intent.target if intent.targets and not move_has(table, intent, DEFLECTS) else intent.actor


def lift_isolation(table: Table) -> None:
    for seat in table.marked(ISOLATED):
        table.unmark(seat, ISOLATED)


def maker_can_act(table: Table, intent: Intent) -> Intent | None:
    actor = intent.actor
    if move_has(table, intent, PASSIVE):
        return intent
    # The Nurse's patient dies only after making the night's moves (ND-21).
    causes = [leaver.cause for leaver in table.unannounced if leaver.seat == actor]
    if not table.alive(actor) and causes != [PATIENT_DIED]:
        return night.block(table, intent, "ND-34", "{actor} is no longer free")
    if move_has(table, intent, OPEN) and landed(table, DISTRACTS, actor, intent):
        return night.block(table, intent, "ND-28", "{actor} has a visitor")
    return intent


def travel(table: Table, intent: Intent) -> Intent | None:
    """Follow a move from player to player until it lands or fails."""
    if not intent.targets:
        return intent
    while not (obstacle := _obstacle(table, intent)) and (turned := _turn(table, intent)):
        intent = turned
    target = intent.target
    if not move_has(table, intent, OPEN):
        lists.append(table, target, CALLS, (intent.actor, intent.ability), lasts=0)
        if not obstacle and landed(table, DISTRACTS, target, intent):
            obstacle = "ND-29", "{target} has a visitor"
    elif not obstacle and target == intent.actor and move_has(table, intent, NOT_ON_MAKER):
        obstacle = "ND-30", "it cannot apply to its maker"
    return night.block(table, intent, *obstacle) if obstacle else intent


def _obstacle(table: Table, intent: Intent) -> tuple[str, str] | None:
    """The rule and the reason by which a move stops at its present target, before anything can turn it."""
    target = intent.target
    if not table.alive(target) and not move_has(table, intent, LOOKS_BACK):
        return "ND-34", "{target} is no longer free"
    if not move_has(table, intent, DEFLECTS) and table.spend(target, SKIN):
        return "ND-14", "it is the first move to reach the thick skin of {target}"
    isolated = table.get(target, ISOLATED) or landed(table, ISOLATES, target, intent)
    if isolated and not move_has(table, intent, OPEN):
        return "ND-23", "{target} is isolated"
    return None


def _turn(table: Table, intent: Intent) -> Intent | None:
    for trait, rule in ((DEFLECTS, "ND-12"), (GUARDS, "ND-30")):
        turner = landed(table, trait, intent.target, intent)
        if turner and (tag := f"turned by {turner.actor}") not in intent.tags:
            to = turner.target if trait == DEFLECTS else intent.actor
            if to != intent.target:
                return night.redirect(table, intent, to, rule, tag)
    return None
