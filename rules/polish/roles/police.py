"""The police (PL-16 to PL-21)."""

from collections.abc import Sequence
from functools import partial

from ...core import EVERYONE, JAILED, Intent, Knowledge, Table, aims, night, only
from ...core.declarations import Ability, Aim, Finding, Mark, Role
from ...mechanics import lists
from .. import attacks, jail, moves, reach, recruiting, teams
from ..items import MAYORS_CARD, VEST
from ..moves import WATCH, night_move
from ..seats import CLANS, MUGGERS, POLICE, TOWN, has, team_of
from ..traits import HIGH_RANK, LEADER, SEEKS_INFORMER, TALKATIVE
from . import mafia

SEEKS_BOSS, SEEKS_THUG, SEEKS_MUGGER = "seeks_boss", "seeks_thug", "seeks_mugger"
"""What an officer's search looks for. One who holds two offices looks for all of it at once."""
ARMED = "armed"
"""A Mugger who has a pistol."""

NOT_THUG = Finding("not_thug", roles=("thug",), opposite=True)
CLIENTS = Mark.data("clients")
"""What an informer has learned of late: the night, the client and the finding."""


def _search(table: Table, intent: Intent) -> None:
    officer, target = intent.actor, intent.target
    if has(table, officer, SEEKS_BOSS) and mafia.is_boss(table, target):
        found = ["boss"]
        attacks.shoot(table, intent)
    elif has(table, officer, SEEKS_THUG) and has(table, target, ARMED):
        found = ["thug"]
        attacks.shoot(table, intent)
    elif has(table, officer, SEEKS_MUGGER) and has(table, target, MUGGERS):
        found = ["mugger"]
        if not attacks.is_trapped(table, intent):
            jail.jail(table, target, "PS-4", officer)
    elif has(table, officer, SEEKS_INFORMER) and has(table, target, TALKATIVE):
        found = ["courtesan"]
        table.mark(target, teams.INFORMER)
    else:
        sought = {SEEKS_BOSS: mafia.NOT_BOSS.id, SEEKS_THUG: NOT_THUG.id}
        found = [finding for trait, finding in sought.items() if has(table, officer, trait)]
    for finding in found:
        moves.learn(table, officer, finding, target)


def search(officer: str, rule: str, text: str) -> Ability:
    return night_move(
        "search", rule, text, "inform", _search, aims.ANOTHER, id=f"{officer}_search",
        traits=(WATCH, reach.POLICE_SEARCH),
    )  # fmt: skip


COMMISSAR_SEARCH = search(
    "commissar", "PL-17", "Learn whether X is a Boss, and if so shoot him, on top of the police shot."
)
INVESTIGATOR_SEARCH = search(
    "investigator", "PL-19",
    "If X is a Thug, shoot him on the spot. If X is the Courtesan, even at work, she becomes an informer.",
)  # fmt: skip
SERGEANT_SEARCH = search("sergeant", "PL-21", "If X is a Thug, shoot him on the spot.")


SHOOT = night_move(
    "shoot", "PL-16",
    "Shoot X. The police fire one shot a night: the Commissar's if he shoots. To kill anyone but a criminal"
    " is a sin.",
    "harm", attacks.shoot, aims.ANOTHER, id="police_shoot",
)  # fmt: skip
COVER = night_move(
    "cover", "PL-16",
    "Protect X from the Mafia, Thugs and the Maniac, until you are blocked or hit. The police never cover the"
    " same player on two nights running.",
    "help", lists.noting(reach.COVERING, lasts=0), moves.not_named(aims.ANYONE, "cover", ago=1),
    traits=(moves.SERVICE, moves.SHARED_DIARY),
)  # fmt: skip
RECRUIT = night_move(
    "recruit", "PL-17",
    "Ask X to become Sergeant, if X is a Civilian and you are the only free officer. X answers at dawn, and"
    " cannot refuse twice.",
    "recruit", recruiting.recruit, aims.ANOTHER, id="police_recruit",
)  # fmt: skip


def _interrogate(table: Table, intent: Intent, public: bool) -> None:
    officer, target = intent.actor, intent.target
    police = only(team_of(table, POLICE))
    if table.status[target] == JAILED:
        role = table.rules.role[table.roles[target]]
        # A Boss is the Boss of one clan, but other roles keep it to themselves that they have changed sides.
        told = [("role", role.id)] + [("side", table.sides[target])] * (role.side in CLANS)
        for kind, word in told:
            moves.keep_result(
                table, moves.Result(officer, EVERYONE if public else police, kind, word, (target,))
            )
    elif not table.get(target, teams.INFORMER):
        night.block(table, intent, "PL-18", "{target} is no prisoner")
    for number, client, finding in table.get(target, CLIENTS) if table.get(target, teams.INFORMER) else ():
        if number == table.number - 1:
            moves.keep_result(table, moves.Result(officer, police, "finding", finding, (client,)))


def _suspects(known: Knowledge) -> list[int]:
    informers = [seat for seat in known.others if known.get(seat, teams.INFORMER)]
    return sorted([*known.with_status(JAILED), *informers])


def interrogate(*, public: bool, informers: bool = True) -> Ability:
    hearers = "everyone hears" if public else "the police alone hear"
    informer = " An informer, jailed or free, tells the police what she learned the night before." * informers
    return night_move(
        "interrogate", "PL-18",
        f"Learn the prisoner X's role, which {hearers} in the morning.{informer} You stay indoors, out of all"
        " reach.",
        "inform", partial(_interrogate, public=public), Aim(_suspects),
        traits=(moves.BEHIND_BARS, moves.INDOORS), reveals=True,
    )  # fmt: skip


def commissar(*abilities: Ability) -> Role:
    return Role(
        "commissar", TOWN, "PL-17",
        "Leads the police: shoots, covers, or searches for a Boss. Has a vest and a mayor's card.",
        (SHOOT, COVER, COMMISSAR_SEARCH, *abilities),
        traits=frozenset({POLICE, LEADER, HIGH_RANK, SEEKS_BOSS}), starts={VEST: 1, MAYORS_CARD: 1},
    )  # fmt: skip


def investigator(*abilities: Ability) -> Role:
    return Role(
        "investigator", TOWN, "PL-18",
        "Police: shoots, covers, searches, or interrogates prisoners. Succeeds the Commissar. Has a vest.",
        (SHOOT, COVER, INVESTIGATOR_SEARCH, *abilities),
        traits=frozenset({POLICE, teams.HEIR, SEEKS_THUG, SEEKS_INFORMER}), starts={VEST: 1},
    )  # fmt: skip


def sergeant(*abilities: Ability, seeks: Sequence[str] = ()) -> Role:
    text = "Police: shoots, covers, or searches for street criminals."
    traits = frozenset({POLICE, SEEKS_THUG, *seeks})
    return Role("sergeant", TOWN, "PL-21", text, (SHOOT, COVER, *abilities), traits=traits)
