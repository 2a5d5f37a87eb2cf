"""The good roles (CT-17, CT-20 to CT-24)."""

from ...core import EVERYONE, NIGHT_MOVE, Intent, Table, aims, night, only
from ...core.declarations import DISCREET, INFORMED, Ability, Mark, Notice, Role
from ...mechanics import lists
from ..execution import CORPSE
from ..players import MAD, OTHER_PLAYER, TURN, TWO_VOTES, kill
from ..victory import DEMON, EVIL, GOOD

EXAMINER = "examiner"
"""The trait of roles that learn the side of a player who died by execution."""
DUELLIST = "duellist"
"""The trait of roles whose duel kills the Demon."""

GUARDING = Mark.seats("guarding")
DUELLED = Mark.seats("duelled", seen="table")
NOTHING_HAPPENS = Notice("nothing_happens", "Nothing happens.")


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


def _duel(table: Table, intent: Intent) -> None:
    lists.append(table, None, DUELLED, intent.actor)
    if table.has_trait(intent.actor, DUELLIST) and table.has_trait(intent.target, DEMON):
        kill(table, intent.target, "CT-23", by=intent.actor)
    else:
        night.block(table, intent, "CT-23", "it takes the Duellist against the Demon")
        table.notify(EVERYONE, NOTHING_HAPPENS)


GUARD = Ability(
    "guard", "CT-20", "The Demon cannot kill X, another living player, tonight.",
    when=(NIGHT_MOVE,), purpose="help", effect=lists.noting(GUARDING, lasts=0), aims=(aims.ANOTHER,),
)  # fmt: skip
WATCH = Ability(
    "watch", "CT-21", "You learn whether at least one of X and Y, two other players alive or dead, is evil.",
    when=(NIGHT_MOVE,), purpose="inform", effect=_watch, aims=(OTHER_PLAYER, OTHER_PLAYER), unordered=True,
)  # fmt: skip
DUEL = Ability(
    "duel", "CT-23",
    "Anyone alive may try this once in the game. If you are the Duellist and X is the Demon, X dies;"
    " otherwise nothing happens, and all failures look alike. It is no execution.",
    when=(TURN,), purpose="harm", effect=_duel, aims=(aims.ANOTHER,), ready=lists.unlisted(DUELLED),
    seen="table", phrase="{actor} duels {target}.",
)  # fmt: skip

ROLES = (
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
)  # fmt: skip
