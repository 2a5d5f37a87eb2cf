"""The clans, the police and the Muggers as teams: joining, succession, agents and private talk."""

from ..core import DEAD, Mark, Table, only
from ..mechanics import lists, talk
from . import money, seats
from .seats import CLANS, MUGGERS, POLICE, TEAM, TEAMMATES, TOWN, has, having, holds, office, roster, team_of
from .traits import LEADER

CLAN_SIZE, POLICE_SIZE = 4, 2
HEIR, SECOND_HEIR = "heir", "second_heir"
"""Roles in the line of succession of their team."""
DEPUTY = "deputy"
"""Takes over the police from outside when no heir is left."""
RANK_AND_FILE = "rank_and_file"
"""A role that its holder gives up when he comes to lead."""

CRIMES = Mark.count("crimes")
SENIORITY = Mark.seats("seniority")
"""All who have joined a team, the longest serving first."""
AGENTS = Mark.seats(
    "agents", "{target}'s {value:agent is|agents are} {value}.", "holder", "{target}'s agents are released."
)
PATRON = Mark.word(
    "patron", "{target} is an agent of the {value} clan.", "holder", "{target} is nobody's agent any longer."
)
INFORMER = Mark.count("informer", "{target} is an informer of the police.", "holder")
CONFIDANTS = Mark.data("confidants")
"""Pairs who may talk in private without being a team."""


def leader_role(team: str) -> str:
    return "commissar" if team == POLICE else "boss"


def recruit_role(team: str) -> str:
    return "sergeant" if team == POLICE else "soldier"


def has_room(table: Table, team: str) -> bool:
    return len(team_of(table, team)) < (POLICE_SIZE if team == POLICE else CLAN_SIZE)


def enrol(table: Table, seat: int, team: str) -> None:
    """Make a player a member. In a clan, his coins go to its purse."""
    coins = money.funds(table, seat)
    table.mark(seat, TEAM, team)
    lists.append(table, None, SENIORITY, seat)
    if team in CLANS:
        if table.sides[seat] != team:
            seats.change_side(table, seat, team)
        money.credit(table, team, coins)


def introduce(table: Table, team: str) -> None:
    """Bring the free members up to date. A Ghoul passes for what he was."""
    members = roster(table, team)
    for listener in team_of(table, team):
        known, others = table.known[listener], [seat for seat in members if seat != listener]
        for seat in others:
            role = office(table, seat)
            side = team if team in CLANS else table.rules.role[role].side
            if known.role_of(seat) not in (role, table.roles[seat]):
                table.emit(only(listener), "role", None, (seat,), role)
            if known.side_of(seat) not in (side, table.sides[seat]):
                table.emit(only(listener), "side", None, (seat,), side)
        table.mark(listener, TEAMMATES, tuple(others))
        for informer in table.marked(INFORMER) if team == POLICE else ():
            if not known.get(informer, INFORMER):
                table.disclose(informer, INFORMER, only(listener))


def regroup(table: Table) -> None:
    """After exits and arrivals: agents go free, leaders are replaced, and the teams are told."""
    for recruiter in table.marked(AGENTS):
        if not table.alive(recruiter):
            _release_agents(table, recruiter)
    for team in (*CLANS, POLICE):
        leaders = [s for s in table.marked(TEAM) if table.get(s, TEAM) == team and has(table, s, LEADER)]
        if leaders and not any(map(table.alive, leaders)):
            _succeed(table, team)
    for team in (*CLANS, POLICE, MUGGERS):
        introduce(table, team)


def _release_agents(table: Table, recruiter: int) -> None:
    for agent in table.get(recruiter, AGENTS):
        if table.status[agent] != DEAD:
            table.unmark(agent, PATRON)
    table.unmark(recruiter, AGENTS)


def _succeed(table: Table, team: str) -> None:
    members = sorted(team_of(table, team), key=table.get(None, SENIORITY).index)
    line = sorted((s for s in members if has(table, s, HEIR)), key=lambda s: -table.get(s, CRIMES))
    if team == POLICE:
        line += [s for s in having(table, DEPUTY) if table.sides[s] == TOWN]
    else:
        line += [s for s in members if has(table, s, SECOND_HEIR)] + members
    if not line:
        return
    heir, role = line[0], leader_role(team)
    if heir not in members:
        enrol(table, heir, team)
    seats.appoint(table, heir, role, keep=RANK_AND_FILE not in table.rules.role[office(table, heir)].traits)
    table.explain("PL-20" if team == POLICE else "PL-10", "{target} becomes {value}.", heir, word=role)


def take_back(table: Table, seat: int) -> None:
    """A leader who is freed and finds his place taken returns to the ranks."""
    team = table.get(seat, TEAM)
    leaders = [member for member in team_of(table, team) if holds(table, member, leader_role(team))]
    if team and seat in leaders and len(leaders) > 1:
        role = recruit_role(team)
        seats.appoint(table, seat, role)
        table.explain("PL-20" if team == POLICE else "PL-10", "{target} returns as {value}.", seat, word=role)


def let_confide(table: Table, one: int, other: int) -> None:
    if (one, other) in table.get(None, CONFIDANTS):
        return
    lists.append(table, None, CONFIDANTS, (one, other))
    table.reveal(one, only(other))
    table.reveal(other, only(one))


def confer(table: Table) -> None:
    pairs = [pair for pair in table.get(None, CONFIDANTS) if all(map(table.alive, pair))]
    talk.team_talk(table, [*(team_of(table, team) for team in (*CLANS, POLICE, MUGGERS)), *pairs])
