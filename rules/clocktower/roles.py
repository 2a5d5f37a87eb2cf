"""The cast and its abilities (CT-16 to CT-25)."""

from ..core import (
    EVERYONE,
    NIGHT_MOVE,
    Ability,
    Aim,
    Intent,
    Knowledge,
    Mark,
    Notice,
    Role,
    Table,
    aims,
    dealing,
    night,
    only,
)
from ..core.declarations import DISCREET, INFORMED
from . import advice
from .basics import (
    DEMON,
    DUELLIST,
    EVIL,
    GOOD,
    OTHER_PLAYER,
    TRAVELLER,
    TURN,
    choosers,
    enter,
    kill,
)
from .execution import CORPSE, SHIELDING
from .madness import MAD
from .nominations import BOOSTING, TWO_VOTES

EXAMINER = "examiner"
"""The trait of roles that learn the side of a player who died by execution."""

GUARDING = Mark.seats("guarding")
DUELLED = Mark.seats("duelled", seen="table")
NOTHING_HAPPENS = Notice("nothing_happens", "Nothing happens.")


def _boost(table: Table, intent: Intent) -> None:
    table.mark(intent.actor, BOOSTING, intent.targets, lasts=1)


def _guard(table: Table, intent: Intent) -> None:
    table.mark(intent.actor, GUARDING, intent.targets, lasts=0)


def _shieldable(known: Knowledge) -> list[int]:
    return [seat for seat in known.living if seat not in known.own(SHIELDING)]


def _shield(table: Table, intent: Intent) -> None:
    # It outlasts the day only to bar the same choice tomorrow night.
    table.mark(intent.actor, SHIELDING, intent.targets, lasts=2)


def _after_first_night(known: Knowledge) -> bool:
    return known.number > 1


def _kill(table: Table, intent: Intent) -> None:
    if choosers(table, GUARDING, intent.target):
        night.block(table, intent, "CT-20", "{target} is guarded")
    else:
        kill(table, intent.target, "CT-19", by=intent.actor)


def _watch(table: Table, intent: Intent) -> None:
    pair = sorted(intent.targets)
    if any(table.sides[seat] == EVIL.id for seat in pair):
        table.tell_finding(only(intent.actor), EVIL.id, *pair)
    else:
        for seat in pair:
            table.tell_finding(only(intent.actor), GOOD.id, seat)


def examine(table: Table) -> None:
    for corpse in table.get(None, CORPSE):
        for coroner in table.with_trait(EXAMINER):
            table.explain("CT-22", "{actor} examines {target}.", corpse, actor=coroner)
            table.tell_finding(only(coroner), table.sides[corpse], corpse)


def _may_duel(known: Knowledge) -> bool:
    return known.alive and known.seat not in known.get(None, DUELLED)


def _duel(table: Table, intent: Intent) -> None:
    enter(table, DUELLED, intent.actor, lasts=None)
    if table.has_trait(intent.actor, DUELLIST) and table.has_trait(intent.target, DEMON):
        kill(table, intent.target, "CT-23", by=intent.actor)
    else:
        night.block(table, intent, "CT-23", "it takes the Duellist against the Demon")
        table.notify(EVERYONE, NOTHING_HAPPENS)


BOOST = Ability(
    "boost", "CT-25", "Tomorrow X's vote on nominations counts twice, while you live. X is not told.",
    when=(NIGHT_MOVE,), purpose="help", effect=_boost, aims=(aims.SEATED,), worth=advice.boost,
)  # fmt: skip
GUARD = Ability(
    "guard", "CT-20", "The Demon cannot kill X, another living player, tonight.",
    when=(NIGHT_MOVE,), purpose="help", effect=_guard, aims=(aims.ANOTHER,),
)  # fmt: skip
SHIELD = Ability(
    "shield", "CT-16",
    "If X is executed tomorrow while you live, X does not die. X is any living player but last night's.",
    when=(NIGHT_MOVE,), purpose="help", effect=_shield, aims=(Aim(_shieldable),), compulsory=True,
    worth=advice.shield,
)  # fmt: skip
KILL = Ability(
    "kill", "CT-19", "From night 2: X, any living player, dies at once unless guarded.",
    when=(NIGHT_MOVE,), purpose="harm", effect=_kill, aims=(aims.ANYONE,), ready=_after_first_night,
    worth=advice.kill,
)  # fmt: skip
WATCH = Ability(
    "watch", "CT-21", "You learn whether at least one of X and Y, two other players alive or dead, is evil.",
    when=(NIGHT_MOVE,), purpose="inform", effect=_watch, aims=(OTHER_PLAYER, OTHER_PLAYER), unordered=True,
    worth=advice.watch,
)  # fmt: skip
DUEL = Ability(
    "duel", "CT-23",
    "Anyone alive may try this once in the game. If you are the Duellist and X is the Demon, X dies;"
    " otherwise nothing happens, and all failures look alike. It is no execution.",
    when=(TURN,), purpose="harm", effect=_duel, aims=(aims.ANOTHER,), ready=_may_duel, seen="table",
    phrase="{actor} duels {target}.", worth=advice.duel,
)  # fmt: skip

_EVIL_TEAM = frozenset({dealing.ACQUAINTED})
_TRAVELLING = frozenset({TRAVELLER})

ROLES = (
    Role(
        "demon", EVIL.id, "CT-18",
        "Knows the evil team and a good role that is not in play, if there is one. Kills from night 2.",
        (KILL,), traits=_EVIL_TEAM | {DEMON},
    ),
    Role(
        "devils_advocate", EVIL.id, "CT-16",
        "Knows the evil team. Each night shields a player from dying by execution.", (SHIELD,),
        traits=_EVIL_TEAM,
    ),
    Role("henchman", EVIL.id, "CT-18", "Knows the evil team, and has no ability.", traits=_EVIL_TEAM),
    Role(
        "mutant", GOOD.id, "CT-17",
        "Must not try to convince others that they are the Mutant. If they claim it in public, the host may"
        " execute them at once.",
        traits=frozenset({MAD, DISCREET}),
    ),
    Role("watchman", GOOD.id, "CT-21", "Each night learns whether a pair holds an evil player.", (WATCH,)),
    Role("warden", GOOD.id, "CT-20", "Each night guards another player against the Demon.", (GUARD,)),
    Role(
        "coroner", GOOD.id, "CT-22", "At night learns the side of a player who died by execution that day.",
        traits=frozenset({EXAMINER, INFORMED}),
    ),
    Role(
        "duellist", GOOD.id, "CT-23", "Has one duel by day, which kills if it is with the Demon.", (DUEL,),
        traits=frozenset({DUELLIST}),
    ),
    Role(
        "alderman", GOOD.id, "CT-24", "Their vote on a nomination counts twice while they live.",
        traits=frozenset({TWO_VOTES}),
    ),
    Role("townsfolk", GOOD.id, "CT-18", "Has no ability."),
    Role(
        "herald", "", "CT-25", "A Traveller, good or evil, who each night doubles a player's vote.", (BOOST,),
        traits=_TRAVELLING,
    ),
    Role("pilgrim", "", "CT-25", "A Traveller, good or evil, with no ability.", traits=_TRAVELLING),
)  # fmt: skip
RESERVED = Role("reserved", "", "CT-10", "An empty seat, on which the host may seat a Traveller.")
