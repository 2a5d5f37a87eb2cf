"""Advice for `clocktower`."""

from collections.abc import Sequence
from statistics import fmean

from ....rules.clocktower.execution import DUE
from ....rules.clocktower.players import is_traveller
from ....rules.clocktower.roles.good import DUELLIST
from ....rules.clocktower.victory import DEMON, EVIL, GOOD
from ....rules.core import Args, Knowledge
from ....rules.core.events import Event
from ....rules.mechanics.traits import known_to_have
from .clues import last_targets, supposed_role
from .kinds import Advice, Inferences, Results, Worth

ENDGAME = 4
"""With so few players alive, a wrong execution loses the game for good."""


def residents_of(known: Knowledge) -> list[int]:
    return [seat for seat in known.living if not is_traveller(known, seat)]


def _case_against(known: Knowledge, seat: int, foe: Sequence[float]) -> float:
    """How much better it is to execute this player than whoever is due, or than anyone at all."""
    residents = residents_of(known)
    if seat not in residents or not foe[seat] or known_to_have(known, seat, DEMON):
        return -1
    if due := known.get(None, DUE):
        if known_to_have(known, due[0], DEMON):
            return 0.1 + 0.9 * foe[seat]
        return foe[seat] - foe[due[0]] - 0.1
    # At four, waiting a night leaves one suspect fewer and costs no vote.
    if len(residents) == ENDGAME:
        return foe[seat] - max(0.3, 0.9 - 0.05 * known.number)
    return foe[seat] - 0.8 * fmean(foe[other] for other in residents)


def nominate(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return _case_against(known, int(args[0]), foe) / 2


def vote(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    if not known.alive and len(residents_of(known)) > ENDGAME:
        return -1
    return _case_against(known, int(args[0]), foe)


def exile(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return foe[int(args[0])] - (0.6 if len(residents_of(known)) > ENDGAME else 0.3)


def duel(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat, residents = int(args[0]), residents_of(known)
    if not known_to_have(known, known.seat, DUELLIST) or seat not in residents:
        return -1
    # The longer the Duellist waits for a better suspect, the likelier he dies with the duel unused.
    return min(1, 4 * (foe[seat] - 0.08 * (len(residents) - 2)))


def kill(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    if seat not in residents_of(known) or not foe[seat]:
        return -1
    # Last night's target is still alive, so is probably guarded.
    if seat in last_targets(known, "kill"):
        return 0.1
    role = supposed_role(known, seat)
    return 0.9 if role and known.rules.role[role].abilities else 0.5


def watch(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """The answer tells most when it is least certain, and when both could still be the Demon."""
    one, other = map(int, args)
    both_good = (1 - foe[one]) * (1 - foe[other])
    doubt = 4 * both_good * (1 - both_good)
    return 0.1 + 0.8 * doubt * ({one, other} <= set(residents_of(known)))


def boost(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    return 1 - foe[seat] if seat in known.living else -1


def shield(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    return 1 if known_to_have(known, seat, DEMON) else 0.5 - foe[seat]


def _never_named(known: Knowledge) -> list[int]:
    """A Traveller cannot be executed, and evil never gives up its Demon."""
    return [seat for seat in known.living if is_traveller(known, seat) or known_to_have(known, seat, DEMON)]


def _pairs(events: Sequence[Event]) -> Inferences:
    """If one of a pair with an evil player is good, the other is evil."""
    results = [event for event in events if event.kind == "finding"]
    good = {result.target for result in results if result.word == GOOD.id}
    left = [set(result.targets) - good for result in results if result.word == EVIL.id]
    return Inferences({min(seats): EVIL.id for seats in left if len(seats) == 1})


WORTH: dict[str, Worth] = {
    "nominate": nominate,
    "vote": vote,
    "exile": exile,
    "support": exile,
    "duel": duel,
    "kill": kill,
    "watch": watch,
    "boost": boost,
    "shield": shield,
}
ADVICE = Advice(
    WORTH,
    results={"coroner": Results(GOOD.id, EVIL.id, of_the_dead=True)},
    immune=_never_named,
    disowns=True,
    infer=_pairs,
)
