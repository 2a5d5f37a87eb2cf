"""Going to jail, and the ways out."""

from ..core import ALIVE, EVERYONE, JAILED, NIGHT, NIGHT_MOVE, Intent, Knowledge, Table, exits, night
from ..core.declarations import Ability, Aim, Cause, Mark, Notice
from ..mechanics import lists
from . import moves, reach, teams, victory
from .items import MAYORS_CARD
from .seats import SIN, TEAM, TEAMMATES, has, in_clan, knows_own

SHARES_CARD = "shares_card"
"""His mayor's card is good for any member of his team."""

JAILING = Cause("jailed", "{target} is jailed.", JAILED)
RELEASED = Cause("released", "{target} is out of jail.", ALIVE)
"""One announcement for every way out, so that an escape does not show the Werewolf."""
WAS_IMMUNE = Notice("was_immune", "{targets} showed the Mayor's own card, and {targets:was|were} not jailed.")

IMMUNITY = Mark.count(
    "immunity", "{target} is immune from one jailing.", "holder", "{target}'s immunity from jail is used up."
)
WAIVED = Mark.count("waived")
SPARED = Mark.seats("spared")
RELEASES = Mark.count(
    "releases",
    "{target} can still release {value:one prisoner|# prisoners}.",
    "holder",
    "{target} has no release left.",
)
FREED = Mark.seats("freed")


def jail(table: Table, seat: int, rule: str, by: int | None = None) -> None:
    """Queue a jailing. At night the player loses his move and is out of reach from now on."""
    if not table.get(seat, WAIVED) and table.spend(seat, IMMUNITY):
        table.explain("PL-23", "{target}'s card cancels the jailing.", seat)
        lists.append(table, None, SPARED, seat)
        return
    exits.doom(table, seat, JAILING, rule, by=by)
    if table.phase == NIGHT:
        reach.block(table, seat, rule, "{actor} has been jailed")
        reach.shelter(table, seat, rule)


def free(table: Table, seat: int, rule: str) -> None:
    lists.append(table, None, FREED, seat, lasts=0)
    table.explain(rule, "{target} will be free in the morning.", seat)


def open_the_gates(table: Table) -> None:
    if spared := table.get(None, SPARED):
        table.notify(EVERYONE, WAS_IMMUNE, *sorted(spared))
        table.unmark(None, SPARED)
    for seat in sorted(table.get(None, FREED)):
        if table.status[seat] == JAILED:
            exits.set_status(table, seat, RELEASED)
            teams.take_back(table, seat)
            victory.note_stir(table)


def _release(table: Table, intent: Intent) -> None:
    rule = table.rules.role[table.roles[intent.actor]].rule
    if table.status[intent.target] != JAILED:
        night.block(table, intent, rule, "{target} is no prisoner")
        return
    free(table, intent.target, rule)
    if in_clan(table, intent.target):
        table.mark(intent.actor, SIN)


_PRISONER = Aim(lambda known: known.with_status(JAILED))
RELEASE = moves.night_move(
    "release", "PL-25",
    "Free the prisoner X for the morning, never the same player twice. Freeing a clan member is a sin.",
    "help", _release, moves.not_named(_PRISONER, "release"),
    charges=RELEASES, traits=(moves.BEHIND_BARS, moves.REMEMBERED),
)  # fmt: skip


def _card_holders(known: Knowledge) -> list[int]:
    seats = (known.seat, *(known.own(TEAMMATES) if knows_own(known, SHARES_CARD) else ()))
    return [seat for seat in sorted(seats) if known.status[seat] == JAILED]


def _use_card(table: Table, intent: Intent) -> None:
    holder, target = intent.actor, intent.target
    shared = has(table, holder, SHARES_CARD) and table.get(holder, TEAM) == table.get(target, TEAM)
    if table.status[target] == JAILED and (target == holder or shared):
        free(table, target, "PL-52")
    else:
        night.block(table, intent, "PL-52", "the card is not good for {target}")


USE_CARD = Ability(
    "use_card", "PL-52",
    "As your night move, spend a mayor's card to leave jail in the morning: X is yourself. A Boss's card is"
    " good for any member of his clan.",
    when=(NIGHT_MOVE,), purpose="help", effect=_use_card, aims=(Aim(_card_holders),), slot="release",
    charges=MAYORS_CARD, traits=frozenset({moves.BEHIND_BARS}),
    phrase="{actor} chooses to play a mayor's card for {target}.",
)  # fmt: skip
