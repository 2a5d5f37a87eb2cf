"""The Muggers, the Thugs that they become, and the Maniac (PL-39 to PL-41)."""

from collections.abc import Callable
from functools import partial

from ...core import Intent, Knowledge, Role, Table, aims, night
from .. import attacks, count, jail, money, morning, moves, seats, teams
from ..attacks import Blow
from ..items import ITEMS, SIREN
from ..moves import night_move
from ..seats import MUGGERS, POLICE, SIN, TEAM, THUGS, TOWN, free_teammates, has, in_clan
from ..traits import OUTLAW
from . import police

KNIFEMAN = "knifeman"
Plunder = Callable[[Table, int, list[int]], None]


def take_coins(table: Table, victim: int, muggers: list[int]) -> None:
    """All of them, shared as evenly as they go."""
    for left, mugger in zip(range(len(muggers), 0, -1), muggers, strict=True):
        money.pay(table, victim, mugger, money.funds(table, victim) // left)


def take_an_item(table: Table, victim: int, muggers: list[int]) -> None:
    items = [mark for id in ITEMS if (mark := table.rules.mark.get(id)) and table.get(victim, mark)]
    if not items:
        take_coins(table, victim, muggers)
        return
    item = table.rng("loot", victim).choice(items)
    table.spend(victim, item)
    table.add(muggers[0], item)


def _rob(plunder: Plunder, table: Table, intent: Intent) -> None:
    muggers, victim = moves.accomplices(table, intent), intent.target
    if len(muggers) != 2:
        return
    if table.get(victim, TEAM) == MUGGERS:
        night.block(table, intent, "PL-39", "{target} is one of them")
        return
    rng = table.rng("robbery", victim)
    muggers.sort()
    rng.shuffle(muggers)
    if not attacks.lands(table, Blow(attacks.BEATING, muggers[0], victim, "PL-39", (muggers[1],))):
        return
    armed = in_clan(table, victim) or table.get(victim, TEAM) == POLICE
    if (armed or has(table, victim, KNIFEMAN)) and rng.random() < 0.5:
        _fight_back(table, victim, muggers[0])
        return
    table.mark(victim, count.BEATEN, lasts=1)
    for mugger in muggers:
        table.mark(mugger, SIN)
    if armed:
        _take_up_arms(table, muggers)
    else:
        plunder(table, victim, muggers)


def _fight_back(table: Table, victim: int, mugger: int) -> None:
    table.explain("PL-40", "{actor} gets the better of {target}.", mugger, actor=victim)
    if table.get(victim, TEAM) == POLICE:
        jail.jail(table, mugger, "PL-40", victim)
        return
    morning.commit_crime(table, victim)
    attacks.strike(
        table, Blow(attacks.SHOT if in_clan(table, victim) else attacks.KNIFE, victim, mugger, "PL-40")
    )


def _take_up_arms(table: Table, muggers: list[int]) -> None:
    for mugger in sorted(muggers):
        seats.appoint(table, mugger, "thug")
        seats.change_side(table, mugger, THUGS)
    table.explain("PL-40", "{targets} take a pistol, and become Thugs.", *sorted(muggers))
    teams.introduce(table, MUGGERS)


def mugger(loot: str, plunder: Plunder) -> Role:
    rob = night_move(
        "rob", "PL-39",
        f"If both Muggers name X, they beat X, whose vote counts zero the next day, and take {loot}; it is a"
        " sin. Against Mafia, police or the Maniac it is an even chance: on a loss one Mugger is shot,"
        " jailed or knifed; on a win over Mafia or police they take a pistol instead, and both become"
        " Thugs.",
        "hinder", partial(_rob, plunder), aims.ANOTHER, ready=lambda known: bool(free_teammates(known)),
        traits=(moves.TOGETHER,),
    )  # fmt: skip
    text = "One of two who know each other and rob together. They win with the town until they become Thugs."
    return Role("mugger", TOWN, "PL-39", text, (rob,), traits=frozenset({MUGGERS}))


def _has_the_pistol(known: Knowledge) -> bool:
    return all(known.seat < seat for seat in free_teammates(known))


THUG = Role(
    "thug", THUGS, "PL-40", "A Mugger with a pistol. One Thug must shoot every night.",
    (
        night_move(
            "shoot", "PL-40",
            "Shoot X. The Thugs fire one shot a night; the one in the earlier seat may not pass.",
            "harm", attacks.shoot, aims.ANOTHER, id="thug_shoot", compulsory=_has_the_pistol,
        ),
    ),
    traits=frozenset({MUGGERS, OUTLAW, police.ARMED, attacks.MENACE}), starts={SIN: 1},
)  # fmt: skip


def _stab(table: Table, intent: Intent) -> None:
    if intent.target == intent.actor:
        night.block(table, intent, "PL-41", "he never stabs himself")
    else:
        attacks.strike(table, attacks.blow_of(table, intent, attacks.KNIFE))


STAB = night_move("stab", "PL-41", "Kill X. Neither a vest nor a bandage helps.", "harm", _stab, aims.ANOTHER)
MANIAC = Role(
    "maniac", "maniac", "PL-41", "Kills alone, with a knife. Has a siren.",
    (STAB,), traits=frozenset({OUTLAW, KNIFEMAN, attacks.MENACE}), starts={SIREN: 1},
)  # fmt: skip
