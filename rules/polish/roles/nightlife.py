"""The Drunkard and the Courtesan (PL-34 to PL-36)."""

from collections.abc import Callable, Sequence
from functools import partial

from ...core import Ability, Aim, Finding, Intent, Knowledge, Notice, Role, Table, night, only
from ...mechanics import lists
from .. import attacks, morning, moves, orders, reach, recruiting, teams
from ..moves import OBEDIENT, ORDERED, REMEMBERED, SERVICE, SPIKE_ORDERED, night_move
from ..seats import SIN, TOWN, has, team_of
from ..traits import BODILESS, CHASTE, HIGH_RANK, TALKATIVE, VAMPIRE
from . import police

_HIGH = ("boss", "commissar", "mayor", "judge", "attorney", "doctor", "vampire_lord")
HIGH = Finding("high_rank", roles=_HIGH, phrase="is of high rank")
LOW = Finding("low_rank", roles=_HIGH, opposite=True, phrase="is of low rank")
DRANK = Notice("drank", "You spent the night drinking, and do not remember with whom.")
LET_SLIP = Notice("let_slip", "In his cups, {target} lets slip whom he visited the night before: {other}.")

_REPEATS = "Not the same player on two nights running, unless it is ordered."


def _company(known: Knowledge) -> Sequence[int]:
    wanted = known.own(ORDERED)
    if moves.bound(known):
        return wanted
    last = moves.named(known, "drink", "spike", "seduce", ago=1)
    return [seat for seat in known.others if seat not in last or seat in wanted]


def _company_limit(known: Knowledge) -> str:
    if moves.bound(known):
        return f"{moves.duty(known)} An agent must obey (PL-13)."
    return "Last night's company is barred (PL-36)." * (len(_company(known)) < len(known.others))


def _drink(loose_tongue: float, table: Table, intent: Intent) -> bool:
    drunkard, companion = intent.actor, intent.target
    if has(table, companion, BODILESS):
        night.block(table, intent, "PL-34", "{target} does not drink")
        return False
    if attacks.is_trapped(table, intent):
        return False
    reach.block(table, companion, "PL-34", "{actor} is drinking")
    for seat in (drunkard, companion):
        table.mark(seat, attacks.DRUNK, lasts=0)
    moves.notice(table, companion, DRANK)
    if table.rng("slip", drunkard).random() < loose_tongue:
        hosts = [host for guest, host in table.get(None, morning.LAST_VISITS) if guest == companion]
        for host in hosts or [None]:
            moves.notice(table, drunkard, LET_SLIP, *(seat for seat in (companion, host) if seat is not None))
    return True


def drink(*, always_learns: bool) -> Ability:
    def effect(table: Table, intent: Intent) -> None:
        _drink(1.0 if always_learns else 0.5, table, intent)

    learns = "You learn" if always_learns else "With chance one half you learn"
    return night_move(
        "drink", "PL-34",
        f"Block X, who does not learn by whom. {learns} whom X visited the night before. Tonight you are both"
        f" proof against poison and bites. {_REPEATS}",
        "hinder", effect, Aim(_company), traits=(SERVICE, OBEDIENT, REMEMBERED), limit=_company_limit,
        phrase="{actor} chooses to drink with {target}.",
    )  # fmt: skip


def _spike(table: Table, intent: Intent) -> None:
    if _drink(1.0, table, intent):
        table.mark(intent.actor, SIN)
        attacks.taint(table, attacks.blow_of(table, intent, attacks.METHANOL))


SPIKE = night_move(
    "spike", "PS-8",
    "Only on a Mafia order: drink with X and give X methanol, which has no antidote and kills the next night."
    " It is a sin.",
    "harm", _spike, lists.own(SPIKE_ORDERED), traits=(SERVICE, OBEDIENT, REMEMBERED, orders.SPIKING),
    phrase="{actor} chooses to spike {target}'s drink.",
)  # fmt: skip


def drunkard(*abilities: Ability, clans: Sequence[str]) -> Role:
    text = "Blocks a player by drinking with him, and may learn where he has been."
    traits = frozenset({orders.VARIES, orders.AVOIDS_SELF, *map(recruiting.serves, clans)})
    return Role("drunkard", TOWN, "PL-34", text, abilities, traits=traits)


def _seduce(afterwards: Callable[[Table, Intent], None], table: Table, intent: Intent) -> None:
    courtesan, client = intent.actor, intent.target
    if has(table, client, CHASTE):
        night.block(table, intent, "PL-35", "{target} cannot be seduced")
    elif not attacks.is_trapped(table, intent):
        reach.block(table, client, "PL-35", "{actor} has been seduced")
        rank = HIGH.id if has(table, client, HIGH_RANK) else LOW.id
        moves.learn(table, courtesan, rank, client)
        recent = table.get(courtesan, police.CLIENTS)[-1:]
        table.mark(courtesan, police.CLIENTS, (*recent, (table.number, client, rank)))
        if has(table, client, VAMPIRE):
            attacks.infect(table, courtesan, client, "PL-35")
        afterwards(table, intent)


def admit_only(trait: str, table: Table, intent: Intent) -> None:
    """From now on tonight, only those with this trait can reach her or her client."""
    for seat in (intent.actor, intent.target):
        table.mark(seat, reach.ADMITS, trait, lasts=0)


def fall_into_sin(table: Table, intent: Intent) -> None:
    table.mark(intent.actor, SIN)


def seduce(text: str, afterwards: Callable[[Table, Intent], None]) -> Ability:
    return night_move(
        "seduce", "PL-35", f"Block X and learn whether X's rank is high or low. {text} {_REPEATS}",
        "hinder", partial(_seduce, afterwards), Aim(_company), limit=_company_limit,
        traits=(SERVICE, OBEDIENT, REMEMBERED, moves.ANSWERED),
    )  # fmt: skip


def courtesan(*abilities: Ability, clans: Sequence[str]) -> Role:
    traits = frozenset({orders.VARIES, orders.AVOIDS_SELF, TALKATIVE, *map(recruiting.serves, clans)})
    return Role("courtesan", TOWN, "PL-35", "Blocks a client and learns his rank.", abilities, traits=traits)


def tell_the_clan(table: Table) -> None:
    """An agent tells her clan about her last client: when she is won, and whenever she has a new one."""
    for seat in table.marked(police.CLIENTS):
        if table.alive(seat) and (clan := table.get(seat, teams.PATRON)):
            _, client, rank = table.get(seat, police.CLIENTS)[-1]
            table.tell_finding(only(team_of(table, clan)), rank, client)
            table.unmark(seat, police.CLIENTS)
