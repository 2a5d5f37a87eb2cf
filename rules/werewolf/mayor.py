"""The Mayor's election, vote and successor (WW-11)."""

from ..core import Ability, Intent, Mark, Table, Topic, aims, night
from ..mechanics import lists, talk, voting
from .options import WerewolfOptions

STANDING = Topic("standing", "You may stand for Mayor.", "WW-11")
CAMPAIGN = Topic("campaign", "You stand for Mayor. Speak to the whole table.", "WW-11")
ELECTION = Topic("election", "Vote for the candidate who should be Mayor.", "WW-11")
SUCCESSION = Topic("succession", "You have died as Mayor. Appoint the next one.", "WW-11")
CANDIDATES = Mark.seats("candidates", seen="table")
MAYOR = Mark.seats("mayor", "{value} is now the Mayor.", "table")


def elect(table: Table) -> None:
    if WerewolfOptions.of(table).has_mayor and table.number == 1:
        table.ask(STANDING, table.living, _campaign)


def _campaign(table: Table, intents: list[Intent]) -> None:
    if candidates := tuple(intent.actor for intent in intents if intent.made):
        table.mark(None, CANDIDATES, candidates, lasts=0)
        table.push(*talk.speeches(candidates, CAMPAIGN), voting.Vote(ELECTION, "WW-11", _install).hold)


def _install(table: Table, seat: int) -> None:
    table.mark(None, MAYOR, (seat,))


def count(table: Table, ballots: list[Intent]) -> voting.Votes:
    mayor = table.get(None, MAYOR)
    return voting.add_up((vote.target, 1.5 if vote.actor in mayor else 1) for vote in ballots if vote.made)


def hand_over(table: Table) -> None:
    if dead := [seat for seat in table.get(None, MAYOR) if not table.alive(seat)]:
        table.unmark(None, MAYOR)
        table.ask(SUCCESSION, dead, night.perform)


MOVES = (
    Ability(
        "stand", "WW-11", "Stand for Mayor, whose vote counts one and a half.",
        when=(STANDING,), purpose="other", seen="table", phrase="{actor} stands for Mayor.",
    ),
    Ability(
        "elect", "WW-11", "Vote openly for X, a candidate, to be Mayor. A tie goes by lot.",
        when=(ELECTION,), purpose="vote", vote="for", aims=(lists.anyone_in(CANDIDATES),), compulsory=True,
        seen="table", phrase="{actor} votes for {target} as Mayor.",
    ),
    Ability(
        "appoint", "WW-11", "When you die as Mayor: X, a living player, is the next Mayor.",
        when=(SUCCESSION,), purpose="help", effect=lambda table, intent: _install(table, intent.target),
        aims=(aims.ANOTHER,), compulsory=True, seen="table", phrase="{actor} appoints {target}.",
    ),
)  # fmt: skip
