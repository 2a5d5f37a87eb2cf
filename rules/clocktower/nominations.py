"""Nominations and the open vote (CT-3 to CT-6, CT-24)."""

from ..core import ALIVE, DEAD, EVERYONE, Ability, Aim, Intent, Knowledge, Mark, Notice, Table, Topic
from ..mechanics import lists, talk
from .execution import DUE
from .madness import give_floor
from .players import BOOSTING, DEFENCE, TURN, TWO_VOTES, choosers, is_traveller, seated

ACCUSATION = Topic("accusation", "Tell the table why your nominee should be executed.", "CT-4")
HAND = Topic("hand", "The vote has come round to you. Vote for the execution, or pass.", "CT-4", ballot=True)

NOMINATORS = Mark.seats("nominators", seen="table")
NOMINEES = Mark.seats("nominees", seen="table")
"""Today's nominees, the latest last."""
BEST_COUNT = Mark.count("best_count", seen="table")
LAST_VOTE_SPENT = Mark.seats(
    "last_vote_spent", "Of the dead, {value} {value:has|have} no vote left.", "table"
)

COUNTED = Notice("counted", "There {value:are no votes|is one vote|are # votes} to execute {target}.")
TIED = Notice("tied", "The best count is tied, so nobody is due for execution.")


def _nominable(known: Knowledge) -> list[int]:
    players, taken = known.with_status(ALIVE, DEAD), known.get(None, NOMINEES)
    return [seat for seat in players if not (seat in taken or is_traveller(known, seat))]


def _not_travellers(known: Knowledge) -> str:
    present = any(is_traveller(known, seat) for seat in known.with_status(ALIVE, DEAD))
    return "By CT-11 a Traveller can only be exiled." * present


def _may_vote(known: Knowledge) -> bool:
    return known.alive or known.seat not in known.get(None, LAST_VOTE_SPENT)


def _nominate(table: Table, intent: Intent) -> None:
    accuser, nominee = intent.actor, intent.target
    lists.append(table, None, NOMINATORS, accuser, lasts=0)
    lists.append(table, None, NOMINEES, nominee, lasts=0)
    voters = tuple(talk.round_after(nominee, seated(table)))
    table.push((give_floor, accuser, ACCUSATION), (give_floor, nominee, DEFENCE), (_go_round, voters, 0))


def _go_round(table: Table, voters: tuple[int, ...], count: int) -> None:
    if voters:
        table.ask(HAND, voters[:1], _see_hand, voters[1:], count)
    else:
        _count(table, table.get(None, NOMINEES)[-1], count)


def _see_hand(table: Table, intents: list[Intent], voters: tuple[int, ...], count: int) -> None:
    for voter in [intent.actor for intent in intents if intent.made]:
        count += _weight(table, voter)
        if not table.alive(voter):
            lists.append(table, None, LAST_VOTE_SPENT, voter)
    table.push((_go_round, voters, count))


def _weight(table: Table, voter: int) -> int:
    if table.alive(voter) and table.has_trait(voter, TWO_VOTES):
        rule = table.rules.role[table.roles[voter]].rule
    elif choosers(table, BOOSTING, voter):
        rule = "CT-25"
    else:
        return 1
    table.explain(rule, "{target}'s vote counts twice.", voter)
    return 2


def _count(table: Table, nominee: int, count: int) -> None:
    table.notify(EVERYONE, COUNTED, nominee, value=count)
    best = table.get(None, BEST_COUNT)
    if count > best:
        table.mark(None, BEST_COUNT, count, lasts=0)
        table.mark(None, DUE, (nominee,) if 2 * count >= len(table.living) else (), lasts=0)
    elif count == best and table.get(None, DUE):
        table.explain("CT-6", "{target} ties the best count.", nominee)
        table.notify(EVERYONE, TIED)
        table.unmark(None, DUE)


NOMINATE = Ability(
    "nominate", "CT-4",
    "Put X to a vote on execution. X may be yourself or dead, but not a Traveller. Only the living nominate,"
    " once a day each, and a player is nominated at most once a day.",
    when=(TURN,), purpose="harm", effect=_nominate, aims=(Aim(_nominable),), ready=lists.unlisted(NOMINATORS),
    limit=_not_travellers, seen="table", phrase="{actor} nominates {target}.",
)  # fmt: skip
VOTE = Ability(
    "vote", "CT-4",
    "Raise your hand to execute X, the nominee. The living may vote on every nomination; the dead have one"
    " last vote for the rest of the game, spent whatever the result.",
    when=(HAND,), purpose="vote", aims=(lists.last_in(NOMINEES),), ready=_may_vote, seen="table",
    phrase="{actor} votes to execute {target}.",
)  # fmt: skip
