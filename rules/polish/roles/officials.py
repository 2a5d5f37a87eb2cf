"""The Mayor, the Judge, the District Attorney and the Chaplain (PL-22 to PL-27, PC-5)."""

from collections.abc import Sequence
from dataclasses import replace

from ...core import Ability, Aim, Args, Intent, Knowledge, Role, Table, aims, night
from .. import attacks, count, jail, money, morning, moves, reach, recruiting, teams
from ..items import MAYORS_CARD, SIREN, VEST
from ..moves import REMEMBERED, night_move
from ..seats import TEAM, TOWN, has
from ..traits import CHASTE, HIGH_RANK, NEVER_TURNS, WILFUL
from . import mafia

TAX = 1


def _direct(table: Table, intent: Intent) -> None:
    actor, target = intent.targets
    if has(table, actor, WILFUL):
        night.block(table, intent, "PL-22", "{target} cannot be directed")
    elif move := reach.aimed_by(table, actor):
        reach.turn(table, move, target, "PL-22")


def _direct_and_tax(table: Table, intent: Intent) -> None:
    _direct(table, intent)
    money.pay(table, intent.target, intent.actor, TAX)


def _new_in_place(place: int, seats: Sequence[int], known: Knowledge) -> list[int]:
    last = [entry.args[place] for entry in moves.uses(known, "direct")[-1:]]
    return [seat for seat in seats if seat not in last]


def _is_new_pair(known: Knowledge, args: Args) -> bool:
    return all(named != args for _, _, named in known.own(moves.DIARY))


def direct(wilful: str) -> Ability:
    return night_move(
        "direct", "PL-22",
        f"X's move tonight goes to Y; you learn nothing of it. It fails on {wilful}. Neither X nor Y may be"
        " the same as in your last use, and no pair comes twice in a game.",
        "hinder", _direct, Aim(lambda known: _new_in_place(0, known.others, known)),
        Aim(lambda known: _new_in_place(1, known.living, known)), allows=_is_new_pair, traits=(REMEMBERED,),
        phrase="{actor} chooses to send {target}'s move to {other}.",
    )  # fmt: skip


def taxing(direction: Ability) -> Ability:
    return replace(direction, text=f"{direction.text} X pays you 1 coin, if able.", effect=_direct_and_tax)


def _seek_boss(table: Table, intent: Intent) -> None:
    found = mafia.is_boss(table, intent.target)
    moves.learn(table, intent.actor, "boss" if found else mafia.NOT_BOSS.id, intent.target)
    if found:
        recruiting.bid(table, recruiting.FOUND, intent.actor, table.get(intent.target, TEAM), intent.actor)


SEEK_BOSS = night_move(
    "search", "PL-23", "Learn whether X is a Boss. If so you join his clan at dawn, with your own powers.",
    "inform", _seek_boss, aims.ANOTHER, id="seek_boss", ready=lambda known: not known.own(TEAM),
    traits=(moves.WATCH,),
)  # fmt: skip
PISTOL = night_move(
    "shoot", "PL-23", "Shoot X. If you kill a town player, you become the sinful Dark Mayor.",
    "harm", attacks.shoot, aims.ANOTHER, id="pistol", traits=(moves.CRIME,),
)  # fmt: skip


def _defection(abilities: Sequence[Ability]) -> str:
    return " May search for a Boss, and join his clan." if SEEK_BOSS in abilities else ""


def mayor(*abilities: Ability, deputy: bool) -> Role:
    text = "Sends one player's move to another. Has a vest, one immunity from jail and one release."
    heir = " Becomes Commissar as well when no Commissar or Investigator is free." if deputy else ""
    dark = " Turns Dark Mayor by shooting a town player." if PISTOL in abilities else ""
    return Role(
        "mayor", TOWN, "PL-22", text + heir + dark + _defection(abilities),
        (*abilities, jail.RELEASE, count.USE_IMMUNITY),
        traits=frozenset({HIGH_RANK, morning.CORRUPTIBLE, *[teams.DEPUTY] * deputy}),
        starts={VEST: 1, jail.IMMUNITY: 1, jail.RELEASES: 1},
    )  # fmt: skip


def _jail(table: Table, intent: Intent) -> None:
    if not attacks.is_trapped(table, intent):
        jail.jail(table, intent.target, "PL-25", intent.actor)


def _passed_last_night(known: Knowledge) -> bool:
    return any(entry.night == known.number - 1 for entry in moves.uses(known, "pass"))


JAIL = night_move(
    "jail", "PL-25", "Jail X, who loses tonight's move and is out of reach from then on.",
    "harm", _jail, aims.ANOTHER, compulsory=_passed_last_night,
)  # fmt: skip


def magistrate(id: str, rule: str, *abilities: Ability, restless: bool) -> Role:
    text = "Jails by night, or twice a game frees; settles a tied vote. Has a siren and a mayor's card."
    duty = " May not pass on two nights running." if restless else ""
    return Role(
        id, TOWN, rule, text + duty + _defection(abilities), (JAIL, jail.RELEASE, count.CHOOSE, *abilities),
        traits=frozenset({HIGH_RANK, *[moves.RESTLESS] * restless}),
        starts={SIREN: 1, MAYORS_CARD: 1, jail.RELEASES: 2},
    )  # fmt: skip


def _confess(table: Table, intent: Intent) -> None:
    reach.block(table, intent.target, "PL-26", "{actor} is at confession")
    table.mark(intent.target, attacks.BLESSED, lasts=0)
    attacks.hear_confession(table, intent.actor, intent.target)


CONFESSION = "confession"
"""The move that the Journalist sees without its maker."""


def chaplain(text: str, *abilities: Ability, blessing: str = "", traits: Sequence[str] = ()) -> Role:
    confess = night_move(
        "confess", "PL-26",
        f"Block X's move, whatever X's cover or items, and learn whether X is sinful. {blessing}Never the"
        " same player twice.",
        "inform", _confess, moves.not_named(aims.ANOTHER, "confess"), traits=(REMEMBERED, CONFESSION),
        phrase="{actor} chooses to hear {target}'s confession.",
    )  # fmt: skip
    return Role(
        "chaplain", TOWN, "PL-26",
        f"Hears a confession each night. God saves him from the first attempt on his life. {text}",
        (confess, *abilities), traits=frozenset({attacks.CONFESSOR, WILFUL, CHASTE, NEVER_TURNS, *traits}),
        starts={attacks.GRACE: 1},
    )  # fmt: skip
