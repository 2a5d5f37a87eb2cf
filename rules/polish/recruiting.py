"""The ways into a clan or the police. They are tried at night and settled at dawn."""

from typing import NamedTuple

from ..core import Ability, Intent, Knowledge, Mark, Table, Topic, night, only
from ..mechanics import lists
from . import money, teams
from .seats import ALSO, POLICE, TEAM, appoint, has, knows_own, office
from .traits import TURNED

CARD_PRICE = 2
COMMONER = "commoner"
"""Becomes a Soldier or a Sergeant, and cannot refuse a team's second offer."""
VOLUNTEER = "volunteer"
"""May always refuse a clan, and keeps his role in it."""
ACCOMPLICE = "accomplice"
"""The addition that gives such a member his part in the clan's work."""

ANSWER = Topic("answer", "It is dawn. Answer the offer that you had tonight.", "PL-12", secret=True)
BIDS = Mark.data("bids")
OFFER = Mark.word("offer", "{target} is asked to join {title}.", "holder")
RIVAL_OFFERS = Mark.data("rival_offers", "{target} is also asked by {title}.", "holder")
DECLINED = Mark.data("declined", seen="holder")
ALOOF = Mark.count("aloof")
"""Can no longer be won as an agent."""
SOLD = Mark.data("sold")

INVITED, WON_OVER, BOUGHT, FOUND = "invited", "won_over", "bought", "found"


class Bid(NamedTuple):
    way: str
    seat: int
    team: str
    by: int


def serves(clan: str) -> str:
    """The trait of those whom this clan's Recruiter wins over as agents."""
    return f"serves_{clan}"


def bid(table: Table, way: str, seat: int, team: str, by: int) -> None:
    lists.append(table, None, BIDS, Bid(way, seat, team, by), lasts=0)


def recruit(table: Table, intent: Intent) -> None:
    target, team = intent.target, table.get(intent.actor, TEAM)
    if has(table, target, serves(team)):
        bid(table, WON_OVER, target, team, intent.actor)
    elif has(table, target, COMMONER) or (has(table, target, VOLUNTEER) and team != POLICE):
        bid(table, INVITED, target, team, intent.actor)
    else:
        night.block(table, intent, "PL-12", "{target} cannot be recruited")


def settle_bids(table: Table) -> None:
    bids: list[Bid] = [bid for bid in table.get(None, BIDS) if table.alive(bid.seat)]
    for way, seat, team, by in bids:
        if way == WON_OVER:
            _win_over(table, seat, team, by)
        elif way == FOUND and _is_open(table, seat, team):
            _join(table, seat, team, "PL-23")
        elif way == BOUGHT and _is_open(table, seat, team):
            _sell_card(table, seat, team)
    offers: dict[int, list[str]] = {}
    for way, seat, team, _ in bids:
        if way == INVITED and not has(table, seat, TURNED) and _is_open(table, seat, team):
            offers.setdefault(seat, []).append(team)
    for seat, bidders in offers.items():
        # An offer that cannot be refused leaves no choice among the others.
        binding = [team for team in bidders if _binds(table.known[seat], team)]
        first, *others = binding[:1] or dict.fromkeys(bidders)
        table.mark(seat, OFFER, first, lasts=0)
        table.mark(seat, RIVAL_OFFERS, tuple(others), lasts=0)
    table.ask(ANSWER, offers, _hear_answers, tuple(offers))


def _is_open(table: Table, seat: int, team: str) -> bool:
    if table.get(seat, TEAM):
        return False
    if not teams.has_room(table, team):
        table.explain(
            "PL-16" if team == POLICE else "PL-9", "{value} has no room for {target}.", seat, word=team
        )
        return False
    return True


def _binds(known: Knowledge, team: str) -> bool:
    return team in known.own(DECLINED) and knows_own(known, COMMONER)


def _win_over(table: Table, agent: int, clan: str, recruiter: int) -> None:
    if table.alive(recruiter) and not (table.get(agent, teams.PATRON) or table.get(agent, ALOOF)):
        table.mark(agent, teams.PATRON, clan)
        table.emit(only(recruiter), "role", None, (agent,), office(table, agent))
        lists.append(table, recruiter, teams.AGENTS, agent)


def _sell_card(table: Table, buyer: int, clan: str) -> None:
    if clan in table.get(None, SOLD) or money.funds(table, buyer) < CARD_PRICE:
        table.explain(
            "PL-38", "{target} gets no {value} card: it is sold, or the coins are gone.", buyer, word=clan
        )
        return
    lists.append(table, None, SOLD, clan)
    money.pay(table, buyer, None, CARD_PRICE)
    _join(table, buyer, clan, "PL-38")


def _hear_answers(table: Table, intents: list[Intent], asked: tuple[int, ...]) -> None:
    answers = {intent.actor: intent for intent in intents}
    for seat in asked:
        team, answer = table.get(seat, OFFER), answers.get(seat)
        accepted = _binds(table.known[seat], team) or (answer is not None and answer.verb != REFUSE.verb)
        if answer and answer.args:
            team = answer.word
        if accepted and _is_open(table, seat, team):
            _join(table, seat, team, "PL-12")
        else:
            lists.append(table, seat, DECLINED, table.get(seat, OFFER), *table.get(seat, RIVAL_OFFERS))


def _join(table: Table, seat: int, team: str, rule: str) -> None:
    if has(table, seat, COMMONER):
        appoint(table, seat, teams.recruit_role(team))
    elif has(table, seat, VOLUNTEER):
        lists.append(table, seat, ALSO, ACCOMPLICE)
    teams.enrol(table, seat, team)
    table.explain(rule, "{target} joins {value}.", seat, word=team)


def _may_refuse(known: Knowledge) -> bool:
    return not _binds(known, known.own(OFFER))


ACCEPT = Ability(
    "accept", "PL-12",
    "Join the team that asks you. A Civilian becomes a clan's Soldier or the police's Sergeant.",
    when=(ANSWER,), purpose="other", compulsory=True, ordered=lambda known: not _may_refuse(known),
)  # fmt: skip
REFUSE = Ability(
    "refuse", "PL-12", "Turn down tonight's offers. A Civilian cannot refuse the same team twice.",
    when=(ANSWER,), purpose="other", ready=_may_refuse,
)  # fmt: skip
JOIN = Ability(
    "join", "PL-12", "When several teams ask you on one night, accept the offer of one that asked later.",
    when=(ANSWER,), purpose="other", aims=(lists.own(RIVAL_OFFERS, word="TEAM"),),
    phrase="{actor} chooses to join {title}.",
)  # fmt: skip
