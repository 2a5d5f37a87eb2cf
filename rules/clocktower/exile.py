"""The exile of a Traveller, which no ability touches (CT-11 to CT-15)."""

from ..core import EVERYONE, Ability, Aim, Cause, Intent, Knowledge, Mark, Notice, Table, Topic
from ..mechanics import lists
from .madness import give_floor
from .players import DEFENCE, TURN, is_traveller, kill, seated

EXILE_VOTE = Topic("exile", "Support the exile, or pass.", "CT-12", ballot=True)
CALLED = Mark.seats("exile_calls", seen="table")
"""The Travellers whose exile has been called for today, the latest last."""
SUPPORTED = Notice(
    "supported", "{value:Nobody supports|One player supports|# players support} the exile of {target}."
)
EXILED = Cause("exiled", "{target} is exiled, and dies.")


def _exilable(known: Knowledge) -> list[int]:
    return [
        seat for seat in known.living if is_traveller(known, seat) and seat not in known.get(None, CALLED)
    ]


def _call(table: Table, intent: Intent) -> None:
    lists.append(table, None, CALLED, intent.target, lasts=0)
    table.push((give_floor, intent.target, DEFENCE), (_ask_support, intent.target))


def _ask_support(table: Table, traveller: int) -> None:
    table.ask(EXILE_VOTE, seated(table), _count, traveller)


def _count(table: Table, intents: list[Intent], traveller: int) -> None:
    support = sum(intent.made for intent in intents)
    table.notify(EVERYONE, SUPPORTED, traveller, value=support)
    if 2 * support >= len(seated(table)):
        kill(table, traveller, "CT-13", cause=EXILED)


EXILE = Ability(
    "exile", "CT-11",
    "Call for the exile of X, a living Traveller. Anyone may, even the dead, once a day for each Traveller."
    " It uses no nomination.",
    when=(TURN,), purpose="harm", effect=_call, aims=(Aim(_exilable),), seen="table",
    phrase="{actor} calls for the exile of {target}.",
)  # fmt: skip
SUPPORT = Ability(
    "support", "CT-12",
    "Support the exile of X. It needs half of all players, living and dead. Everyone counts once, and the"
    " dead keep their last vote.",
    when=(EXILE_VOTE,), purpose="vote", aims=(lists.last_in(CALLED),), seen="table",
    phrase="{actor} supports the exile of {target}.",
)  # fmt: skip
