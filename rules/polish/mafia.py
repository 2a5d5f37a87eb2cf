"""The clans' roles (PL-9 to PL-15), and the Civilians from whom they grow."""

from collections.abc import Sequence
from dataclasses import replace

from ..core import Ability, Aim, Args, Finding, Intent, Knowledge, Role, Table, aims
from . import advice, attacks, dawn, jail, money, moves, recruiting, teams
from .items import DIPLOMA, MAYORS_CARD, SIREN, VEST
from .moves import CRIME, WATCH, night_move
from .seats import CLANS, HIGH_RANK, LEADER, POLICE, RED, TEAM, TOWN, WILFUL, free_teammates, has, in_clan

NOT_COMMISSAR = Finding("not_commissar", roles=("commissar",), opposite=True)
NOT_BOSS = Finding("not_boss", roles=("boss",), opposite=True)


def is_boss(table: Table, seat: int) -> bool:
    return in_clan(table, seat) and has(table, seat, LEADER)


def _search(table: Table, intent: Intent) -> None:
    found = table.get(intent.target, TEAM) == POLICE and has(table, intent.target, LEADER)
    moves.learn(table, intent.actor, "commissar" if found else NOT_COMMISSAR.id, intent.target)
    if found:
        if CRIME not in table.rules.ability[intent.ability].traits:
            dawn.commit_crime(table, intent.actor)
        attacks.shoot(table, intent)


def _poison(table: Table, intent: Intent) -> None:
    attacks.taint(table, attacks.blow_of(table, intent, attacks.POISON))


def _shot_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """The Boss fires if he can, at the law first, and gives up on one whom shots do not kill."""
    seat = int(args[0])
    if not foes[seat] or advice.tried(known, "clan_shoot").count(seat) > 2:
        return -0.5
    if any(known.role_of(mate) == "boss" for mate in free_teammates(known)):
        return 0.2
    return 0.9 if advice.seems(known, seat, "commissar", "investigator", "sergeant", "mayor") else 0.6


def _recruit_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat, mates = int(args[0]), free_teammates(known)
    asked = advice.tried(known, "recruit").count(seat)
    if not foes[seat] or asked > 1 or seat in known.own(teams.AGENTS) or len(known.living) < 6:
        return -0.5
    eager = 0.8 if 0 < len(mates) < teams.CLAN_SIZE - 1 else 0.3
    # A Civilian who has refused once cannot refuse again.
    return eager * (1.2 if asked or advice.seems(known, seat, "civilian", "drunkard", "courtesan") else 1.0)


SHOOT = night_move(
    "shoot", "PL-9",
    "Shoot X. The clan fires one shot a night: the Boss's if he shoots, or else the earliest in the order.",
    "harm", attacks.shoot, aims.ANOTHER, id="clan_shoot", traits=(CRIME,), worth=_shot_worth,
)  # fmt: skip
POISON = night_move(
    "poison", "PL-15", "Poison X, who dies the next night without an antidote. This is not the clan's shot.",
    "harm", _poison, aims.ANOTHER, slot="soldier", traits=(CRIME,),
)  # fmt: skip
SEARCH = night_move(
    "search", "PL-11", "Learn whether X is the Commissar, and if so shoot him, on top of the clan's shot.",
    "inform", _search, aims.ANOTHER, id="boss_search", traits=(CRIME, WATCH),
    worth=advice.look_for("boss_search", "commissar", base=0.35),
)  # fmt: skip


def recruit(agents: str) -> Ability:
    return night_move(
        "recruit", "PL-12",
        "Ask X to join the clan, which has at most four free members. A Civilian answers at dawn, and cannot"
        f" refuse your clan twice. The Journalist may always refuse. {agents} An agent is no member, but one"
        " of them a night must take your `order` for free, until you leave play. On anyone else it fails.",
        "recruit", recruiting.recruit, aims.ANOTHER, traits=(CRIME,), worth=_recruit_worth,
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
    return Role(recruiting.ACCOMPLICE, "", "PL-14", "What a Journalist gains by joining a clan.", abilities)


def _buy_card(table: Table, intent: Intent) -> None:
    recruiting.bid(table, recruiting.BOUGHT, intent.actor, intent.word, intent.actor)


def _can_buy(known: Knowledge) -> bool:
    return known.own(money.COINS) >= recruiting.CARD_PRICE


def _buy_worth(known: Knowledge, _args: Args, _foes: Sequence[float]) -> float:
    """A bot changes sides only when the police are known to be beaten."""
    return 0.7 if advice.is_gone(known, "commissar") and advice.is_gone(known, "investigator") else -0.3


BUY_CARD = night_move(
    "buy_card", "PL-38",
    "Pay 2 coins to become a Soldier of the clan `red` or `green`, at dawn. There is one card of each; if"
    " it is sold or the clan is full, you pay nothing.",
    "other", _buy_card, Aim(lambda _: CLANS, word="CLAN"), ready=_can_buy, worth=_buy_worth,
)  # fmt: skip


def civilian(text: str, *abilities: Ability) -> Role:
    return Role("civilian", TOWN, "PL-38", text, abilities, traits=frozenset({recruiting.COMMONER}))
