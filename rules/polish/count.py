"""The count: the window in which it can be changed (PL-6), the tie and the jailing."""

from ..core import DEAD, EVERYONE, HOST, Ability, Aim, Intent, Knowledge, Mark, Notice, Table, Topic, night
from ..mechanics import deaths, voting
from ..mechanics.traits import count_dealt
from . import day, jail, teams
from .items import DIPLOMA
from .orders import LOCKED_IN
from .traits import TURNED

SIRE = "sire"
"""Makes Ghouls, and has a hold on each one's vote."""

COUNT = Topic("count", "The vote is closed. You may still change the count, in secret.", "PL-6", secret=True)
TIE = Topic("tie", "The vote is tied. Choose who goes to jail.", "PL-25", secret=True)
NOBODY_JAILED = Notice("nobody_jailed", "The vote jails nobody.")

VOTERS = Mark.seats("voters", seen="table")
LEADING = Mark.seats("leading", "The vote is closed. Most of the open votes are against {value}.", "table")
TIED = Mark.seats("tied", "The final count is tied between {value}.", "table")
BEATEN = Mark.count(
    "beaten", "{target} was beaten in the night, and has a vote worth nothing today.", "holder"
)


def accused(known: Knowledge) -> tuple[int, ...]:
    return known.get(None, TIED)


def _tally(table: Table, *, as_seen: bool) -> voting.Votes:
    voters = [seat for seat in table.get(None, VOTERS) if as_seen or not _is_void(table, seat)]
    penalties = [(seat, table.get(seat, day.PENALTY)) for seat in table.living]
    return voting.add_up([*penalties, *filter(None, (day.vote_of(table, voter) for voter in voters))])


def _is_void(table: Table, voter: int) -> bool:
    return bool(table.get(voter, BEATEN) or table.get(voter, LOCKED_IN))


def close_vote(table: Table) -> None:
    voters = tuple(table.marked(day.VOTE_CAST))
    if not voters:
        table.notify(EVERYONE, NOBODY_JAILED)
        return
    table.mark(None, VOTERS, voters, lasts=0)
    table.mark(None, LEADING, tuple(voting.leaders(_tally(table, as_seen=True))), lasts=0)
    table.ask(COUNT, table.living, _change_count, _rounds(table), True)


def _rounds(table: Table) -> int:
    """One round for each Ghoul that there could be, as far as the table can tell."""
    dead, sires = table.known[HOST].with_status(DEAD), count_dealt(table.rules, SIRE)
    ghouls = count_dealt(table.rules, TURNED) + sires * ((table.number - 1) // 2)
    ghouls -= sum(table.has_trait(seat, TURNED) for seat in dead)
    sires -= sum(table.has_trait(seat, SIRE) for seat in dead)
    return max(1, min(ghouls, len(table.living) - 1)) if sires else 1


def _change_count(table: Table, intents: list[Intent], rounds: int, first: bool) -> None:
    for intent in intents:
        if first and not intent.made and _is_in_danger(table.known[intent.actor]):
            table.mark(intent.actor, jail.WAIVED, lasts=0)
    made = [intent for intent in intents if intent.made]
    # The Imp comes first in the order, so the Lord has the last word on a Ghoul's vote.
    night.perform(table, sorted(made, key=lambda intent: table.has_trait(intent.actor, SIRE)))
    if rounds > 1:
        sires = [intent.actor for intent in made if table.has_trait(intent.actor, SIRE)]
        table.ask(COUNT, sires, _change_count, rounds - 1, False)
    else:
        _count(table)


def _count(table: Table) -> None:
    votes = _tally(table, as_seen=False)
    for seat, total in votes.items():
        if total:
            table.explain("PL-3", "Votes against {target}: {value}.", seat, word=f"{total:g}")
    leading = voting.leaders(votes)
    if len(leading) > 1:
        table.mark(None, TIED, tuple(leading), lasts=0)
    if len(leading) > 1 and CHOOSE.id in table.rules.ability:
        table.ask(TIE, table.living, _break_tie)
    else:
        _convict(table, leading if len(leading) == 1 else [])


def _break_tie(table: Table, intents: list[Intent]) -> None:
    _convict(table, [intent.target for intent in intents if intent.made and is_heeded(table, intent)][:1])


def _convict(table: Table, seats: list[int]) -> None:
    for seat in seats:
        jail.jail(table, seat, "PL-3")
    deaths.announce(table, NOBODY_JAILED)
    teams.regroup(table)


def is_heeded(table: Table, intent: Intent) -> bool:
    """A player who was locked in has no day move."""
    if table.get(intent.actor, LOCKED_IN):
        night.block(table, intent, "PL-45", "{actor} was locked in")
    return not table.get(intent.actor, LOCKED_IN)


def change_vote(table: Table, intent: Intent, voter: int, *, to: int | None = None, times: float = 1) -> None:
    vote = day.vote_of(table, voter)
    if vote and is_heeded(table, intent):
        vote = day.Vote(vote.target if to is None else to, vote.weight * times)
        day.recast(table, voter, vote)
        phrase = "{target}'s vote counts {value} against {other}."
        table.explain(
            table.rules.ability[intent.ability].rule, phrase, voter, vote.target, word=f"{vote.weight:g}"
        )


def _double(table: Table, intent: Intent) -> None:
    change_vote(table, intent, intent.actor, times=2)


def _has_voted(known: Knowledge) -> bool:
    return known.seat in known.get(None, VOTERS)


def _is_in_danger(known: Knowledge) -> bool:
    return bool(known.own(jail.IMMUNITY)) and known.seat in known.get(None, LEADING)


USE_DIPLOMA = Ability(
    "use_diploma", "PL-52",
    "After the vote closes, spend a diploma in secret to double the vote that you cast.",
    when=(COUNT,), purpose="other", effect=_double, charges=DIPLOMA, ready=_has_voted,
    phrase="{actor} chooses to use the diploma.",
)  # fmt: skip
USE_IMMUNITY = Ability(
    "use_card", "PL-23",
    "When you lead the vote, have your own card cancel the jailing: X is yourself. It is spent only if you"
    " would be jailed. If you pass, you keep it and may go to jail. Against any other jailing it works"
    " unasked.",
    id="use_immunity", when=(COUNT,), purpose="help", aims=(Aim(lambda known: (known.seat,)),),
    ready=_is_in_danger, phrase="{actor} chooses to show the Mayor's own card.",
)  # fmt: skip
CHOOSE = Ability(
    "choose", "PL-25", "When the vote is tied, secretly choose which of the tied players is jailed.",
    when=(TIE,), purpose="harm", aims=(Aim(accused),), compulsory=True,
    phrase="{actor} chooses to break the tie against {target}.",
)  # fmt: skip
