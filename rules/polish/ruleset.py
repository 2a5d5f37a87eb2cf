"""What the three rulesets have in common, and the place where one of them is put together."""

from collections.abc import Mapping, Sequence
from functools import partial
from types import ModuleType

from ..core import DAY, Ability, DealEntry, Passage, Role, Rules, Step, Table, check_win, declared_in
from ..mechanics import talk
from ..text.narration import label
from . import (
    attacks,
    count,
    day,
    health,
    items,
    jail,
    money,
    morning,
    moves,
    night,
    open_vote,
    orders,
    reach,
    recruiting,
    seats,
    setup,
    teams,
    victory,
)
from .options import PolishOptions
from .roles import mafia, nightlife, police, press

_SHARED = (
    attacks, count, day, health, items, jail, mafia, money, morning, moves, nightlife, orders, police, press,
    reach, recruiting, seats, teams, victory,
)  # fmt: skip
UNLESS_AILING = ", unless somebody is wounded or poisoned"


def fill(players: int, roles: str) -> tuple[str, ...]:
    """These roles, and Civilians in the seats that are left."""
    dealt = tuple(roles.split())
    return dealt + ("civilian",) * (players - len(dealt))


def compose(
    options: PolishOptions,
    *,
    usual_cast: tuple[str, ...],
    lots: Sequence[str],
    roles: Sequence[Role],
    common: Sequence[Ability],
    modules: Sequence[ModuleType],
    goals: victory.Goals,
    order: Mapping[str, str],
    day_steps: Sequence[Step],
    night_steps: Sequence[Step],
    passages: Sequence[Passage],
    closing: Sequence[Passage],
) -> Rules:
    """`lots` are the Civilians' items. `order` gives each row of the night with its name for players."""
    named = ", ".join(dict.fromkeys(filter(None, order.values())))
    rules = Rules(
        cast=tuple(DealEntry.parse(entry).role for entry in options.cast or usual_cast),
        sides=victory.sides(goals),
        roles=tuple(roles),
        passages=(*passages, _night(named), _HARM, _morning(options), *closing),
        first=(DAY, 1),
        day=(Table.push, *day_steps),
        night=(Table.push, *night_steps, check_win),
        judge=partial(victory.judge, goals),
        winning_seats=victory.winning_seats,
        accused=count.accused,
        common=(
            talk.say("PL-2", talk.SPEECH), talk.confer("PL-2"), *common, count.USE_DIPLOMA, jail.USE_CARD,
            money.STORY, money.BAR, recruiting.ACCEPT, recruiting.REFUSE,
        ),
        host=(money.PAY,),
        declarations=(*declared_in(*_SHARED, *modules), talk.FIRST_SPEAKER),
        extra_words=(seats.POLICE, seats.MUGGERS, *money.FEES),
        order=night.order(*order),
        night_filters=(morning.note_crime, reach.within_reach),
        extra_roles=seats.EXTRA_ROLES.known,
        on_exit=victory.note_stir,
        deal=partial(setup.draw, lots, usual_cast),
        seat=setup.seat_players,
    )  # fmt: skip
    return open_vote.with_open_vote(rules, options)


def rows(*rows: str | tuple[str, str]) -> dict[str, str]:
    """A night's order. A row is named for players as it is written, or by the second of a pair."""
    return dict(row if isinstance(row, tuple) else (row, label(row)) for row in rows)


def daytime(options: PolishOptions, late: str, silence: bool) -> Passage:
    penalty = "not voting, and again for passing every turn to speak," if silence else "not voting"
    in_turns = f"Turns to speak: {options.rounds}. After each"
    when = "The talk is open. In place of a speech" if options.open_talk else in_turns
    return Passage(
        "Day",
        "Play begins with day 1. Only the free speak, vote or act, and anyone may claim anything."
        f" {when} you may cast your one open vote; those who wait vote last,"
        f" {late}. Most votes is jailed, with the role unshown. A tie that nobody settles jails nobody. The"
        f" penalty for {penalty} is one vote against you the next day. Stories earn coins, which pay for up"
        f" to {options.orders} secret orders a day and for the bar.",
    )


def _night(order: str) -> Passage:
    return Passage(
        "Night",
        "Each clan, the police and the Muggers may first talk in private. Then everyone makes one move. A"
        f" move affects only later ones, in this order: {order}. Who is hit or blocked loses a move not yet"
        " made.",
    )


def _morning(options: PolishOptions) -> Passage:
    return Passage(
        "Morning",
        "Everyone hears of deaths, with their roles, of jailings, releases and visits to the bar, and of"
        f" each other move, without names, with chance {options.rumour_rate:g}. Then all sides whose goal is"
        f" met win together. Three days running with no death, jailing or release are a draw{UNLESS_AILING}.",
    )


_HARM = Passage(
    "Harm and sin",
    "An attack spends at most one defence, in this order: a cover, the Chaplain's confession, a siren, a"
    " vest (against a shot), God. Items are good once. Venom poisons its holder's killer. The wounded and"
    " the poisoned are told, and die the next night without a cure. Sinful are clan members after a crime,"
    " police who kill the innocent, other killers and robbers.",
)
CLAN_LIFE = (
    "A clan's members know each other and share a purse. A Boss who is dead or jailed is succeeded by a"
    " Soldier, or else by the Recruiter or any member."
)
TWO_CLANS = Passage(
    "The clans",
    f"The Mafia are two clans, red and green. Each usually starts with a Boss and a Recruiter. {CLAN_LIFE}",
)

TALK: tuple[Step, ...] = (press.print_the_paper, day.debate)
TRADE: tuple[Step, ...] = (money.collect_stories, orders.collect)
NIGHTFALL: tuple[Step, ...] = (orders.deliver, teams.confer)
REPORT: tuple[Step, ...] = (health.let_poison_work, morning.lay_blame, morning.report)
REGROUPING: tuple[Step, ...] = (teams.regroup, jail.open_the_gates, recruiting.settle_bids, teams.regroup)
