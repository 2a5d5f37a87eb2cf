"""The clans' roles (PL-9 to PL-15), and the Civilians from whom they grow."""

from dataclasses import replace

from ...core import Ability, Aim, Finding, Intent, Knowledge, Role, Table, aims
from .. import attacks, jail, money, morning, moves, recruiting, teams
from ..items import DIPLOMA, MAYORS_CARD, SIREN, VEST
from ..moves import CRIME, WATCH, night_move
from ..seats import CLANS, POLICE, RED, TEAM, TOWN, has, in_clan
from ..traits import HIGH_RANK, LEADER, WILFUL

NOT_COMMISSAR = Finding("not_commissar", roles=("commissar",), opposite=True)
NOT_BOSS = Finding("not_boss", roles=("boss",), opposite=True)


def is_boss(table: Table, seat: int) -> bool:
    return in_clan(table, seat) and has(table, seat, LEADER)


def _search(table: Table, intent: Intent) -> None:
    found = table.get(intent.target, TEAM) == POLICE and has(table, intent.target, LEADER)
    moves.learn(table, intent.actor, "commissar" if found else NOT_COMMISSAR.id, intent.target)
    if found:
        if CRIME not in table.rules.ability[intent.ability].traits:
            morning.commit_crime(table, intent.actor)
        attacks.shoot(table, intent)


def _poison(table: Table, intent: Intent) -> None:
    attacks.taint(table, attacks.blow_of(table, intent, attacks.POISON))


SHOOT = night_move(
    "shoot", "PL-9",
    "Shoot X. The clan fires one shot a night: the Boss's if he shoots, or else the earliest in the order.",
    "harm", attacks.shoot, aims.ANOTHER, id="clan_shoot", traits=(CRIME,),
)  # fmt: skip
POISON = night_move(
    "poison", "PL-15", "Poison X, who dies the next night without an antidote. This is not the clan's shot.",
    "harm", _poison, aims.ANOTHER, slot="soldier", traits=(CRIME,),
)  # fmt: skip
SEARCH = night_move(
    "search", "PL-11", "Learn whether X is the Commissar, and if so shoot him, on top of the clan's shot.",
    "inform", _search, aims.ANOTHER, id="boss_search", traits=(CRIME, WATCH),
)  # fmt: skip


def recruit(agents: str) -> Ability:
    return night_move(
        "recruit", "PL-12",
        "Ask X to join the clan, which has at most four free members. A Civilian answers at dawn, and cannot"
        f" refuse your clan twice. The Journalist may always refuse. {agents} An agent is no member, but one"
        " of them a night must take your `order` for free, until you leave play. On anyone else it fails.",
        "recruit", recruiting.recruit, aims.ANOTHER, traits=(CRIME,),
    )  # fmt: skip


def lawful(ability: Ability) -> Ability:
    """The same move, where it is no crime."""
    return replace(ability, traits=ability.traits - {CRIME})


def boss(*abilities: Ability) -> Role:
    return Role(
        "boss", RED, "PL-11",
        "Leads a clan: shoots, or searches for the Commissar. Has a vest and a mayor's card.",
        abilities, traits=frozenset({LEADER, HIGH_RANK, WILFUL, jail.SHARES_CARD}),
        starts={VEST: 1, MAYORS_CARD: 1},
    )  # fmt: skip


def recruiter(*abilities: Ability) -> Role:
    return Role(
        "recruiter", RED, "PL-12",
        "Of a clan: shoots, or recruits members and agents. Has a siren and a diploma.",
        abilities, traits=frozenset({teams.SECOND_HEIR}), starts={SIREN: 1, DIPLOMA: 1},
    )  # fmt: skip


def soldier(*abilities: Ability) -> Role:
    text = "Of a clan: shoots or poisons. The one with most crimes succeeds a Boss who is dead or jailed."
    return Role("soldier", RED, "PL-15", text, abilities, traits=frozenset({teams.HEIR, teams.RANK_AND_FILE}))


def accomplice(*abilities: Ability) -> Role:
    text = "What a Journalist gains by joining a clan."
    return Role(recruiting.ACCOMPLICE, "", "PL-14", text, abilities, title="a clan member")


def _buy_card(table: Table, intent: Intent) -> None:
    recruiting.bid(table, recruiting.BOUGHT, intent.actor, intent.word, intent.actor)


def _can_buy(known: Knowledge) -> bool:
    return known.own(money.COINS) >= recruiting.CARD_PRICE


BUY_CARD = night_move(
    "buy_card", "PL-38",
    "Pay 2 coins to become a Soldier of the clan `red` or `green`, at dawn. There is one card of each; if"
    " it is sold or the clan is full, you pay nothing.",
    "other", _buy_card, Aim(lambda _: CLANS, word="CLAN"), ready=_can_buy,
    phrase="{actor} chooses to buy a place in {title}.",
)  # fmt: skip


def civilian(text: str, *abilities: Ability) -> Role:
    return Role("civilian", TOWN, "PL-38", text, abilities, traits=frozenset({recruiting.COMMONER}))
