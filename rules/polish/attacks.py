"""Every kind of attack, and the one line of defences that it must pass (PL-53)."""

from typing import NamedTuple

from ..core import Cause, Finding, Intent, Mark, Notice, Table, exits, night
from ..mechanics import lists
from ..mechanics.traits import move_has
from . import moves, reach
from .items import CROSS, SIREN, TRAP, VEST, use
from .seats import SIN, has, held, in_clan
from .traits import UNDEAD

SHOT, KNIFE, CLAWS, SILVER, SWORD, STAKE = "shot", "knife", "claws", "silver", "sword", "stake"
POISON, BITE, METHANOL, WOUND, BEATING = "poison", "bite", "methanol", "wound", "beating"

MENACE = "menace"
"""A role from which a cover protects, as it does from the Mafia."""
CONFESSOR = "confessor"
"""Turns the first knife and the first beating into a confession, and is safe from claws."""
ABSOLVES = "absolves"
"""Such a confession takes away the attackers' sin and gives no result, and God does not stop the next."""
FIRST_AID = "first_aid"
"""The bandage that its owner puts on himself when he is shot."""
STEADYING = "steadying"
"""A bandage that lets a player who is shot keep his move."""

KILLED = Cause("killed", "{target} was killed.", reveals=True)
DIED = Cause("died", "{target} died.", reveals=True)
SINFUL = Finding("sinful", mark=SIN.id)
SINLESS = Finding("sinless", mark=SIN.id, opposite=True)
TRAPPED = Notice("trapped", "Your trap has caught {target}.")

GRACE = Mark.count(
    "grace", "God will save {target} from one attempt.", "holder", "God has saved {target} from an attempt."
)
HEARD = Mark.data("heard")
"""The kinds of attack that a confessor has already turned aside."""
BLESSED = Mark.count("blessed")
DRUNK = Mark.count("drunk")
WOLF_FORM = Mark.count("wolf_form")
SHOTS = Mark.data("shots")
"""Who has fired at whom tonight."""
AILMENTS = Mark.data("ailments")


class Blow(NamedTuple):
    kind: str
    by: int
    target: int
    rule: str
    helpers: tuple[int, ...] = ()


class Ailment(NamedTuple):
    """A wound or a poison. Untreated, it kills on the night after `night`."""

    kind: str
    night: int
    by: int


def strike(table: Table, blow: Blow) -> bool:
    """An attack that kills tonight, unless it is treated."""
    if not lands(table, blow):
        return False
    for killer in (blow.by, *blow.helpers):
        exits.doom(table, blow.target, KILLED, blow.rule, by=killer, how=blow.kind)
    table.explain(
        blow.rule, "{target} is hit by {actor}: {value}.", blow.target, actor=blow.by, word=blow.kind
    )
    if blow.kind == SHOT and _is_steadied(table, blow.target):
        table.explain("PC-6", "{target} will be bandaged, and keeps tonight's move.", blow.target)
        return True
    reach.lose_move(table, blow.target, "PL-58", "{actor} has been hit")
    if blow.kind == SHOT:
        _give_first_aid(table, blow.target)
    return True


def shoot(table: Table, intent: Intent) -> None:
    strike(table, blow_of(table, intent, SHOT))


def taint(table: Table, blow: Blow) -> bool:
    """An attack that kills on the next night. It counts as a success on a player whom drink protects."""
    if not _is_futile(table, blow) and table.get(blow.target, DRUNK) and blow.kind != METHANOL:
        table.explain("PL-34", "Drink makes {target} proof against the {value}.", blow.target, word=blow.kind)
        return True
    if not lands(table, blow):
        return False
    afflict(table, blow)
    return True


def afflict(table: Table, blow: Blow) -> None:
    lists.append(table, blow.target, AILMENTS, Ailment(blow.kind, table.number, blow.by))
    table.explain(
        blow.rule, "{target} suffers {actor}'s {value}.", blow.target, actor=blow.by, word=blow.kind
    )


def infect(table: Table, seat: int, source: int, rule: str) -> None:
    """Poison that comes by no attack, so that no defence is spent on it."""
    if not has(table, seat, UNDEAD) and not table.get(seat, DRUNK):
        afflict(table, Blow(POISON, source, seat, rule))


def blow_of(table: Table, intent: Intent, kind: str) -> Blow:
    return Blow(kind, intent.actor, intent.target, table.rules.ability[intent.ability].rule)


def lands(table: Table, blow: Blow) -> bool:
    """Whether an attack gets through. At most one defence is spent on it."""
    if blow.kind in (SHOT, SILVER):
        lists.append(table, None, SHOTS, (blow.by, blow.target), lasts=0)
    stopped = _is_futile(table, blow) or _defend(table, blow)
    if stopped:
        rule, reason = stopped
        phrase = f"{{actor}}'s {{value}} fails on {{target}}: {reason}."
        table.explain(rule, phrase, blow.target, actor=blow.by, word=blow.kind)
    return not stopped


def _is_futile(table: Table, blow: Blow) -> tuple[str, str] | None:
    kind, target = blow.kind, blow.target
    if kind in (SHOT, KNIFE, CLAWS, POISON, BITE, METHANOL) and has(table, target, UNDEAD):
        return table.rules.role[table.roles[target]].rule, "it cannot harm the undead"
    if kind in (BITE, CLAWS) and table.get(target, BLESSED):
        return "PL-26", "the confession protects"
    if kind == BITE and table.get(target, WOLF_FORM):
        return "PL-51", "a wolf cannot be bitten"
    if kind == CLAWS and (has(table, target, CONFESSOR) or table.get(target, CROSS)):
        return "PL-50", "the cross protects"
    return None


def _defend(table: Table, blow: Blow) -> tuple[str, str] | None:
    kind, target = blow.kind, blow.target
    if _is_covered(table, blow):
        return "PL-16", "the police give cover"
    if kind in (KNIFE, BEATING) and has(table, target, CONFESSOR) and kind not in table.get(target, HEARD):
        return _hear(table, blow), "it ends in a confession"
    if _springs(table, blow.by, target):
        return "PL-53", "the trap springs"
    if use(table, target, SIREN):
        return "PL-53", "the siren sounds"
    if kind == SHOT and use(table, target, VEST):
        return "PL-52", "the vest stops it"
    if kind == BITE and use(table, target, CROSS):
        return "PL-52", "the cross stops it"
    heeded = kind not in (BITE, BEATING) and not (kind == KNIFE and has(table, target, ABSOLVES))
    if heeded and table.spend(target, GRACE):
        return "PL-27" if has(table, target, CONFESSOR) else "PL-32", "God saves him"
    return None


def _is_covered(table: Table, blow: Blow) -> bool:
    menacing = blow.kind in (SHOT, KNIFE, POISON) and (in_clan(table, blow.by) or has(table, blow.by, MENACE))
    return menacing and any(blow.target in table.get(seat, reach.COVERING) for seat in table.living)


def _hear(table: Table, blow: Blow) -> str:
    lists.append(table, blow.target, HEARD, blow.kind)
    if has(table, blow.target, ABSOLVES):
        for attacker in (blow.by, *blow.helpers):
            table.unmark(attacker, SIN)
        return "PS-6"
    hear_confession(table, blow.target, blow.by)
    return blow.rule


def hear_confession(table: Table, confessor: int, seat: int) -> None:
    moves.learn(table, confessor, SINFUL.id if table.get(seat, SIN) else SINLESS.id, seat)


def _springs(table: Table, by: int, target: int) -> bool:
    if not use(table, target, TRAP):
        return False
    moves.notice(table, target, TRAPPED, by)
    return True


def is_trapped(table: Table, intent: Intent) -> bool:
    """Whether a trap foils a move that is hostile without being an attack."""
    sprung = _springs(table, intent.actor, intent.target)
    if sprung:
        night.block(table, intent, "PL-53", "the trap springs")
    return sprung


def _is_steadied(table: Table, seat: int) -> bool:
    return any(
        move_has(table, intent, STEADYING) and seat in intent.targets and seat != intent.actor
        for intent in table.intents
    )


def _give_first_aid(table: Table, seat: int) -> None:
    """A medic who is shot bandages himself, unless his move is already made or blocked."""
    if table.get(seat, reach.BLOCKED) or any(visit.actor == seat for visit in table.visits):
        return
    for role in held(table, seat):
        for ability in role.abilities:
            if FIRST_AID in ability.traits:
                night.plan(table, [Intent(seat, ability.verb, ability.id, (seat,))], role.id)
