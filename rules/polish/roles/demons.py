"""The House Spirit, the Imp and the Horseman (PL-45 to PL-49), and Van Helsing who hunts them (PL-33)."""

from ...core import Ability, Args, Finding, Intent, Knowledge, Mark, Role, Table, aims, night, only
from ...mechanics import lists
from .. import attacks, count, moves, orders, reach, recruiting
from ..items import SIREN, TRAP, item
from ..moves import OBEDIENT, ORDERED, SERVICE, WATCH, night_move
from ..seats import CLANS, DEMONS, TOWN, has, office
from ..traits import BODILESS, CHASTE, FIXED, UNDEAD, WILFUL
from . import vampires
from .press import TERRIFIED

IMMORTAL = "immortal"
FEARLESS = "fearless"
DEMON_HUNTER = "demon_hunter"

NOT_DEMON = Finding("not_demon", sides=(DEMONS,), opposite=True, phrase="is not a demon")
RETARDER = item("retarder", "retarder", "delays a move")
MOVED_BY_DAY = Mark.count("moved_by_day", "{target} has made a day move, and has none tonight.", "holder")


def _lock(table: Table, intent: Intent) -> None:
    spirit, target = intent.actor, intent.target
    if table.has_trait(target, count.SIRE):
        night.block(table, intent, "PL-45", "no lock holds {target}")
        return
    reach.block(table, target, "PL-45", "{actor} is locked in")
    reach.shelter(table, target, "PL-45")
    table.mark(target, orders.LOCKED_IN, lasts=1)
    if has(table, target, vampires.FAMILIAR):
        vampires.befriend(table, spirit, target)
    elif table.sides[target] == DEMONS:
        table.reveal(target, only(spirit))


LOCK = night_move(
    "lock", "PL-45",
    "Whatever X's cover or items, X makes no move and is out of reach tonight; the next day X's vote,"
    " orders and day moves come to nothing. You recognise a demon, and can then confer with the Imp. It"
    " fails on the Lord. Never the same player on two nights running.",
    "hinder", _lock, moves.not_named(aims.ANOTHER, "lock", ago=1), traits=(moves.REMEMBERED,),
    phrase="{actor} chooses to lock {target} in.",
)  # fmt: skip
HOUSE_SPIRIT = Role(
    "house_spirit", DEMONS, "PL-45", "Locks a player in for the night. Cannot be killed, only jailed.",
    (LOCK,), traits=frozenset({UNDEAD, IMMORTAL, FEARLESS, BODILESS, CHASTE, WILFUL}),
)  # fmt: skip


def _both_in_reach(table: Table, intent: Intent) -> bool:
    rule = reach.obstacle(table, intent, intent.targets[1])
    if rule:
        night.block(table, intent, rule, "{other} is out of reach")
    return not rule and intent.targets[0] != intent.targets[1]


def _swap(table: Table, intent: Intent) -> None:
    one, other = (reach.aimed_by(table, seat) for seat in intent.targets)
    if not _both_in_reach(table, intent):
        return
    if not (one and other):
        night.block(table, intent, "PL-47", "they do not both have a move to come")
    elif one.target != other.target:
        reach.turn(table, one, other.target, "PL-47")
        reach.turn(table, other, one.target, "PL-47")


def _place_of(table: Table, seat: int) -> float:
    """Where a player's move stands in the order, or would."""
    moved = [intent for intent in (*table.intents, *table.visits) if intent.actor == seat]
    return moved[0].rank if moved else moves.usual_place(table, office(table, seat))


def _move_to(table: Table, seat: int, place: float, rule: str) -> None:
    for queued in night.planned_by(table, seat):
        night.replan(table, queued, queued._replace(rank=place))
        table.explain(rule, "{target}'s {value} is moved in the order.", seat, word=queued.verb)


def _swap_order(table: Table, intent: Intent) -> None:
    if any(has(table, seat, FIXED) for seat in intent.targets):
        night.block(table, intent, "PL-57", "the Doctor and the Journalist keep their places")
    elif _both_in_reach(table, intent):
        places = [_place_of(table, seat) for seat in intent.targets]
        for seat, place in zip(intent.targets, reversed(places), strict=True):
            _move_to(table, seat, place, "PL-47")


def _delay(table: Table, intent: Intent) -> None:
    last = table.rules.rank["doctor"] - 0.5
    if _place_of(table, intent.target) < last:
        _move_to(table, intent.target, last, "PL-53")


def _shift_vote(table: Table, intent: Intent) -> None:
    table.mark(intent.actor, MOVED_BY_DAY, lasts=1)
    orders.take(table, intent)
    count.change_vote(table, intent, intent.target, to=intent.targets[1])


def _obeys(known: Knowledge, args: Args) -> bool:
    """Under a compulsory order, the Imp's move must name the ordered player."""
    return not moves.bound(known) or known.own(ORDERED)[0] in args


SHIFT_VOTE = Ability(
    "shift_vote", "PL-47",
    "After the vote closes, secretly move X's vote to Y. You then have no move tonight.",
    when=(count.COUNT,), purpose="other", effect=_shift_vote,
    aims=(lists.anyone_in(count.VOTERS), aims.ANYONE), distinct=True, allows=_obeys,
    traits=frozenset({SERVICE}), phrase="{actor} chooses to move {target}'s vote to {other}.",
)  # fmt: skip
SWAP = night_move(
    "swap", "PL-47",
    "X and Y trade their targets tonight. Under a Recruiter's order, name the ordered player.",
    "hinder", _swap, aims.ANOTHER, aims.ANOTHER, unordered=True, allows=_obeys, traits=(SERVICE, OBEDIENT),
    phrase="{actor} chooses to swap the targets of {targets}.",
)  # fmt: skip
SWAP_ORDER = night_move(
    "swap_order", "PL-47",
    "X and Y trade places in tonight's order. It fails on the Doctor and the Journalist.",
    "hinder", _swap_order, aims.ANOTHER, aims.ANOTHER, unordered=True, allows=_obeys,
    traits=(SERVICE, OBEDIENT), phrase="{actor} chooses to swap the turns of {targets}.",
)  # fmt: skip
DELAY = night_move(
    "delay", "PL-53", "As your night move, spend a retarder to put X's move just before the Doctor's.",
    "hinder", _delay, aims.ANOTHER, slot="imp", charges=RETARDER,
    phrase="{actor} chooses to delay {target}'s move.",
)  # fmt: skip
IMP = Role(
    "imp", DEMONS, "PL-47",
    "Moves a vote by day, or swaps two players' moves by night. Mortal, and can be made a clan's agent. Has a"
    " retarder.",
    (SHIFT_VOTE, SWAP, SWAP_ORDER),
    traits=frozenset({vampires.FAMILIAR, orders.AVOIDS_SELF, *map(recruiting.serves, CLANS)}),
    starts={RETARDER: 1},
)  # fmt: skip


def _ride(table: Table, intent: Intent) -> None:
    target = intent.target
    if has(table, target, DEMON_HUNTER):
        attacks.strike(table, attacks.blow_of(table, intent, attacks.SWORD))
    elif has(table, target, FEARLESS) or table.has_trait(target, count.SIRE):
        night.block(table, intent, "PL-49", "{target} knows no fear")
    elif not attacks.is_trapped(table, intent):
        reach.block(table, target, "PL-49", "{actor} is frozen in terror")
        table.mark(target, moves.FROZEN, lasts=0)
        table.notify(only(target), TERRIFIED)


RIDE = night_move(
    "search", "PL-49",
    "If X is Van Helsing, behead him. Anyone else freezes in terror, is told so, and loses the move or its"
    " result. It fails on the Lord and the House Spirit.",
    "hinder", _ride, aims.ANOTHER, id="ride", traits=(WATCH,),
)  # fmt: skip
HORSEMAN = Role(
    "horseman", DEMONS, "PL-49", "Searches for Van Helsing, who alone can kill him, and terrifies others.",
    (RIDE,), traits=frozenset({UNDEAD, BODILESS, CHASTE, WILFUL}),
)  # fmt: skip


def _hunt(table: Table, intent: Intent) -> None:
    target, blow = intent.target, attacks.blow_of(table, intent, attacks.SILVER)
    demon = table.sides[target] == DEMONS
    moves.learn(table, intent.actor, table.roles[target] if demon else NOT_DEMON.id, target)
    if not demon or has(table, target, IMMORTAL):
        return
    if has(table, target, UNDEAD):
        attacks.strike(table, blow)
    elif attacks.lands(table, blow):
        attacks.afflict(table, blow._replace(kind=attacks.WOUND))
        reach.lose_move(table, target, "PL-58", "{actor} has been hit")


HUNT = night_move(
    "hunt", "PL-33",
    "Learn whether X is a demon, and which. The Lord, a Ghoul or the Horseman dies at once; the Imp is"
    " wounded; the House Spirit is only found.",
    "inform", _hunt, aims.ANOTHER, traits=(WATCH,),
)  # fmt: skip
VAN_HELSING = Role(
    "van_helsing", TOWN, "PL-33", "Hunts demons. Has a siren and a trap.",
    (HUNT,), traits=frozenset({DEMON_HUNTER}), starts={SIREN: 1, TRAP: 1}, title="Van Helsing",
)  # fmt: skip
