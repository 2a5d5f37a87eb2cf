"""Advice for `notre-dame`."""

from collections import Counter
from collections.abc import Sequence

from ....rules.core import DAY, Args, Knowledge
from ....rules.core.events import Event
from ....rules.notre_dame.abilities import CHARACTER, CHARGES, GUNSLINGER, INHERITED, THICK_SKINNED
from ....rules.notre_dame.ballot import PARALYSED
from ....rules.notre_dame.roles.rebel import APPROACHED
from .clues import clues, is_found, since, supposed_role
from .kinds import Advice, Inferences, Results, Worth

Chances = Sequence[float]
_SELF_SHELTERING = ("clopin", "esmeralda", "tristan")
"""They can stop or turn a shot at themselves, for as long as their charges last."""
_USUAL_CHARGES = 2


def _today(known: Knowledge, before: int = 0) -> list[Event]:
    """The events since the latest dawn, or since so many periods before it."""
    return list(since(known, before + (known.phase != DAY)))


def _paralysed(known: Knowledge) -> set[int]:
    """Those on whom today's votes rebound, as far as the seat can tell."""
    dawn = known.period - (known.phase != DAY)
    moves = [event for event in _today(known, 1) if event.kind == "move"]
    faces = {move.actor for move in moves if move.word == "emote" and move.period == dawn}
    victims = {move.target for move in moves if move.word == "paralyse" and move.period < dawn}
    spoke = {event.actor for event in _today(known) if event.kind == "speech" and event.public}
    told = {seat for seat in known.living if known.get(seat, PARALYSED)}
    return {seat for seat in known.living if seat in faces | told | (victims - spoke)}


def _convict(known: Knowledge) -> list[int]:
    """Whom today's open votes will jail, early in the night, unless a secret changes the count."""
    ballots = [event for event in _today(known) if event.kind == "ballot"]
    rebound = _paralysed(known) - {ballot.actor for ballot in ballots}
    votes = Counter(ballot.actor if ballot.target in rebound else ballot.target for ballot in ballots)
    (leader, most), (_, next_most), *_ = [*votes.most_common(2), (None, 0), (None, 0)]
    if leader is None or most - next_most < 1 + _plays(known, leader, THICK_SKINNED):
        return []
    return [leader]


def _heat(known: Knowledge, seat: int) -> float:
    """The share of today's open votes that went against a seat."""
    named = [event.target for event in _today(known) if event.kind == "ballot"]
    return named.count(seat) / max(1, len(named))


def _has_claimed_a_move(known: Knowledge, seat: int) -> bool:
    """Whether a seat is known to hold, or has last claimed, one of the town's statuses that act at night."""
    role = known.rules.role.get(supposed_role(known, seat))
    return role is not None and role.side == "town" and bool(role.abilities)


def _witnesses(events: Sequence[Event]) -> Inferences:
    """Everyone can see who plays the two characters that learn statuses."""
    cast = [event for event in events if event.kind == "mark" and event.word == CHARACTER.id]
    return Inferences(witnesses={event.target for event in cast if event.value in ("cousin", "gringoire")})


def _plays(known: Knowledge, seat: int, trait: str) -> bool:
    role = known.rules.role.get(known.get(seat, CHARACTER))
    return role is not None and trait in role.traits


def _has_charges(known: Knowledge, seat: int) -> bool:
    role = known.rules.role.get(known.get(seat, CHARACTER))
    return role is not None and any(ability.charges for ability in role.abilities)


def _shot_at_night(known: Knowledge) -> bool:
    """Whether this seat's side has the Mafia's shot to fear."""
    return known.side != "mafia"


def _seats(args: Args) -> list[int]:
    return [int(arg) for arg in args]


def shoot(known: Knowledge, args: Args, foe: Chances) -> float:
    victim, gunman = _seats(args)
    if known.side_of(victim) == known.side:
        return -1
    risky = _plays(known, victim, GUNSLINGER) or _plays(known, victim, THICK_SKINNED)
    # Whoever the vote is about to jail can neither fire nor be hit.
    chance = (1 - _heat(known, gunman)) * (1 - _heat(known, victim))
    return chance * (0.5 * foe[victim] + 0.4 * _has_claimed_a_move(known, victim) - 0.3 * risky) + 0.05


def informed_shot(known: Knowledge, args: Args, foe: Chances) -> float:
    """A witness may have found a status that nobody has claimed, and to defend another suggests a check."""
    victim, worth = int(args[0]), shoot(known, args, foe)
    hint = 0.4 if is_found(known, victim, "jailer", "doctor") else 0.2 * (victim in clues(known).advocates)
    sheltered = known.get(victim, CHARACTER) in _SELF_SHELTERING and known.number <= _USUAL_CHARGES
    return min(1, worth + hint - 0.3 * sheltered) if worth > 0 else worth


def check(known: Knowledge, args: Args, foe: Chances) -> float:
    """A check also jails, so even a known foe is worth one."""
    return foe[int(args[0])] or -0.1


def last_shot(known: Knowledge, args: Args, foe: Chances) -> float:
    """Worth taking at anyone more suspect than the average player."""
    others = [foe[seat] for seat in known.others]
    return foe[int(args[0])] - min(0.5, sum(others) / len(others))


def _needs_shelter(known: Knowledge, seat: int, foe: Chances) -> float:
    return 0.3 + 0.5 * _has_claimed_a_move(known, seat) - foe[seat] - _heat(known, seat)


def shelter(known: Knowledge, args: Args, foe: Chances) -> float:
    """Keep the shot from a friend. The Mafia have no wish to stop it."""
    return _needs_shelter(known, int(args[0]), foe) if _shot_at_night(known) else -0.2


def isolate(known: Knowledge, args: Args, foe: Chances) -> float:
    """The Mafia hide one of their own from the Jailer; the rest hide a friend from the shot."""
    target = int(args[0])
    return _needs_shelter(known, target, foe) - 0.1 if _shot_at_night(known) else 0.2 - foe[target]


def visit(known: Knowledge, args: Args, foe: Chances) -> float:
    target = int(args[0])
    if _shot_at_night(known):
        return _needs_shelter(known, target, foe) - 0.1 * _has_charges(known, target)
    return 0.3 * foe[target] * _has_charges(known, target) - 0.1


def paralyse(known: Knowledge, args: Args, foe: Chances, cost: float = 0.25) -> float:
    """Votes bounce off the paralysed, so the chief suspect is left able to be jailed."""
    target = int(args[0])
    if known.side == "mafia" and not foe[target]:
        # A friend who has drawn votes is safe from the next ones.
        return 4 * min(0.25, _heat(known, target)) if _heat(known, target) < 0.5 else -0.3
    suspicion = sorted(foe[seat] for seat in known.living)
    if target == known.seat or (len(suspicion) > 1 and foe[target] > suspicion[-2]):
        return -0.3
    return 0.5 * foe[target] - cost


def refuel(known: Knowledge, args: Args, foe: Chances) -> float:
    target = int(args[0])
    return 0.5 - foe[target] if target != known.seat and _has_charges(known, target) else -0.5


def order_vote(known: Knowledge, args: Args, foe: Chances) -> float:
    """Best of all is to turn one foe's vote against another."""
    voter, against = _seats(args)
    return foe[against] * (0.7 + 0.3 * foe[voter]) - 0.15 - _heat(known, against)


def order_use(known: Knowledge, args: Args, foe: Chances) -> float:
    """Have a foe's protection spent on oneself."""
    user, on = _seats(args)
    role = known.rules.role.get(known.get(user, CHARACTER))
    helps = role is not None and any(ability.purpose == "help" for ability in role.abilities)
    return foe[user] - 0.4 if helps and on == known.seat else -0.5


def order_hold(known: Knowledge, args: Args, foe: Chances) -> float:
    target = int(args[0])
    armed = _has_charges(known, target) or _plays(known, target, GUNSLINGER)
    return foe[target] - 0.3 if armed and known.number > 1 else -0.5


def double(known: Knowledge, _args: Args, foe: Chances) -> float:
    return max((foe[seat] for seat in known.others), default=0) - 0.2


def inherit(known: Knowledge, _args: Args, _foe: Chances) -> float:
    """Not while the last inheritance is still of use."""
    return -0.5 if known.own(CHARGES) else 0.1 if known.own(INHERITED) else 0.6


def concede(_known: Knowledge, _args: Args, _foe: Chances) -> float:
    return -1


def deflect(known: Knowledge, args: Args, foe: Chances) -> float:
    """The Mafia's own Esmeralda expects no shot, but may still turn a last one."""
    return foe[int(args[0])] - (0.1 if _shot_at_night(known) else 0.9)


def guard(known: Knowledge, args: Args, foe: Chances) -> float:
    """The Mafia guard only their own, against Phoebus and prying eyes."""
    target = int(args[0])
    return _needs_shelter(known, target, foe) if _shot_at_night(known) else 0.1 - foe[target]


def witness(known: Knowledge, args: Args, foe: Chances) -> float:
    """The gunman comes to the town's friends, and the Jailer to the Mafia's."""
    target = int(args[0])
    return -0.2 if target == known.seat else 0.2 + _needs_shelter(known, target, foe)


def emote(_known: Knowledge, _args: Args, _foe: Chances) -> float:
    """A face warns the table that votes will rebound. To keep it back would give the Mafia away."""
    return 0.3


def intercept(known: Knowledge, args: Args, _foe: Chances) -> float:
    """Only the Jailer's message and a witness's tell of others."""
    target = int(args[0])
    if target in known.allies and known.side == "mafia":
        return -0.5
    if supposed_role(known, target) == "jailer" or is_found(known, target, "jailer"):
        return 0.9
    return 0.3 if known.get(target, CHARACTER) == "cousin" and known.number < 3 else 0.1


def borrow(known: Knowledge, args: Args, _foe: Chances) -> float:
    return 0.1 if args[0] in known.own(APPROACHED) else 0.9


WORTH: dict[str, Worth] = {
    "shoot": informed_shot,
    "check": check,
    "borrow": borrow,
    "concede": concede,
    "emote": emote,
    "intercept": intercept,
    "jailed_shot": last_shot,
    "dying_shot": last_shot,
    "inject": shelter,
    "isolate": isolate,
    "visit": visit,
    "paralyse": paralyse,
    "refuel": refuel,
    "order_vote": order_vote,
    "order_use": order_use,
    "order_hold": order_hold,
    "double": double,
    "inherit": inherit,
    "deflect": deflect,
    "guard": guard,
    "witness": witness,
}
ADVICE = Advice(
    WORTH,
    # A guilty result jails at once, and the Jailer's death frees every prisoner.
    results={"jailer": Results("town")},
    hunted=("jailer",),
    immune=_paralysed,
    leaving=_convict,
    agrees_early=True,
    disowns=True,
    infer=_witnesses,
)
