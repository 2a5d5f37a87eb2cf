"""Votes and night moves. Each option is described by features, whose weights are learnt."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from ...rules import PASS, Move, Offer, View
from ...rules.core.events import DAY
from .choosing import Chooser, Features
from .cues import CLAIMS
from .deals import INFORMER, KILLER, PROTECTOR
from .hearing import Hearing
from .mind import Mind

_HUNCH = 0.2


def _hunches(table: Hearing) -> list[float]:
    """What is added to each player's chance in a vote, by a rule that the whole table can work out.

    Without it the faintest cue would decide every near tie, and a script that found one would always win.
    It is a lot, since lots of their own would split the town's votes. Among the last three one vote decides,
    and it goes against the later of two rival claims: a liar more often answers than dares to begin.
    """
    if len(table.living) <= 3:
        return [_HUNCH * (seat in table.challengers) for seat in table.rules.seats]
    return _draw_hunches(len(table.rules.seats), table.living, table.opening)


@lru_cache(maxsize=4096)
def _draw_hunches(seats: int, living: tuple[int, ...], opening: tuple[int, ...]) -> list[float]:
    rng = Random(f"{living}/{opening}")
    return [rng.uniform(-_HUNCH, _HUNCH) * bool(opening) for _ in range(seats)]


def vote_features(mind: Mind, seats: Sequence[int], professed: Sequence[float]) -> list[Features]:
    """What speaks for a vote against each of these seats."""
    table, me = mind.table, mind.seat
    public, friends = table.chances, mind.suspicion() if mind.hidden else None
    backing, allied = [0.0] * len(public), [0.0] * len(public)
    for backer, target in table.plans.items():
        if backer != me:
            backing[target] += 1 - professed[backer]
            allied[target] += friends[backer] if friends else 0
    options, hunches = list[Features](), _hunches(table)
    drawn = _drawn(table, hunches, friends) if friends else None
    easiest, margins = _count_votes(table, friends) if friends else (None, [])
    for seat in seats:
        doubt = min(1, 4 * professed[seat], 8 * (1 - professed[seat]))
        hunch = doubt * hunches[seat]
        option = {
            "belief": 10 * (professed[seat] + hunch),
            "table's belief": 10 * (doubt * public[seat] + (1 - doubt) * professed[seat] + hunch),
            "backing": backing[seat] * min(1, 4 * professed[seat]),
            "own plan": table.plans.get(me) == seat,
        }
        if friends:
            option["ally"], option["ally's plan"] = friends[seat], allied[seat]
            option["ally is lost"] = friends[seat] * _lost(mind, seat, seats, friends)
            option["drawn"], option["ally is drawn"] = seat == drawn, friends[seat] * (seat == drawn)
            option["ally, once most have spoken"] = friends[seat] * (
                2 * len(table.plans) >= len(table.living)
            )
            option["ally, if suspected itself"] = friends[seat] * public[me]
            option["ally, if drawn itself"] = friends[seat] * (me == drawn)
            option["has spoken"] = seat in table.plans
            option["is against us"] = friends[table.plans[seat]] if seat in table.plans else 0
            option["team's target"] = seat == easiest
            option["ally is outvoted"] = friends[seat] * (margins[seat] > 0.5)
            option["backing of an ally"] = backing[seat] * friends[seat]
            option["backing of a foe"] = backing[seat] * (1 - friends[seat])
        options.append(option)
    return options


def _drawn(table: Hearing, hunches: Sequence[float], friends: Sequence[float]) -> int | None:
    """On whom the table's lot falls, if the town is seen to go by it."""
    drawn = max(table.living, key=lambda seat: table.chances[seat] + hunches[seat])
    foes = [seat for seat in table.living if friends[seat] < 0.5 and seat != drawn]
    return drawn if table.opening and table.last_intent(foes) == drawn else None


def _count_votes(table: Hearing, friends: Sequence[float]) -> tuple[int | None, list[float]]:
    """The foe whom a hidden side can best outvote, and each seat's lead in votes if it does.

    Partners cannot confer by day, so each works out the same foe from the town's intents.
    """
    votes = [0.0] * len(friends)
    for backer, target in table.plans.items():
        votes[target] += friends[backer] < 0.5
    foes = [seat for seat in table.accused or table.living if friends[seat] < 0.5]
    foe = max(foes, key=lambda seat: votes[seat] + table.chances[seat], default=None)
    ours = sum(friends[seat] >= 0.5 for seat in table.living) + (0 if foe is None else votes[foe])
    return foe, [count - ours for count in votes]


def _lost(mind: Mind, ally: int, seats: Sequence[int], friends: Sequence[float]) -> bool:
    """Whether the town's votes alone are likely to remove a partner."""
    table = mind.table
    lead = table.chances[ally] - max([table.chances[seat] for seat in seats if seat != ally], default=0)
    foes = sum([1 - friends[seat] for seat in table.living])
    declared = sum([1 - friends[seat] for seat, target in table.plans.items() if target == ally])
    return 2 * foes > len(table.living) + 0.5 and (lead > 0.2 or declared > 0.7 * foes)


def choose(mind: Mind, view: View, chooser: Chooser) -> Move:
    """The move at any decision but a speech."""
    assert view.decision
    abilities, offers = (
        view.rules.ability,
        [o for o in view.decision.offers if o.ability in view.rules.ability],
    )
    offers = [offer for offer in offers if not offer.spoken]
    if not offers:
        return PASS
    if abilities[offers[0].ability].votes_against:
        return _vote(mind, offers[0], chooser, secret=abilities[offers[0].ability].seen == "maker")
    moves, options = [PASS] * view.decision.optional, [{"pass": 1.0}] * view.decision.optional
    for offer in offers:
        ability, seats = (
            abilities[offer.ability],
            [int(seat) for seats in offer.choices[:1] for seat in seats],
        )
        rated = _aim_features(mind, ability.purpose, seats) if seats else [_untargeted(mind)]
        moves += [Move(offer.verb, (seat,)) for seat in seats] or [Move(offer.verb)]
        options += [{f"{offer.verb}, {name}": value for name, value in each.items()} for each in rated]
    return moves[chooser.pick("hidden move" if mind.hidden else "move", options)]


def _vote(mind: Mind, offer: Offer, chooser: Chooser, *, secret: bool) -> Move:
    seats = [int(seat) for seat in offer.choices[0]]
    choice = "nomination" if secret else "verdict" if mind.table.accused else "vote"
    options, named = vote_features(mind, seats, mind.professed()), list[int]()
    for _ in offer.choices:
        index = chooser.pick(f"hidden {choice}" if mind.hidden else choice, options)
        named.append(seats.pop(index))
        del options[index]
    return Move(offer.verb, tuple(sorted(named)))


def _untargeted(mind: Mind) -> Features:
    informer = mind.table.claims.get(mind.seat, mind.role) == mind.deals.role.get(INFORMER)
    return {"any": 1, "informer": informer}


def _aim_features(mind: Mind, purpose: str, seats: Sequence[int]) -> list[Features]:
    table, me, public = mind.table, mind.seat, mind.table.chances
    belief, informer = mind.suspicion(), mind.chances_of(INFORMER)
    options: list[Features] = [
        {"any": 1, "belief": 4 * belief[seat], "informer": informer[seat], "self": seat == me}
        for seat in seats
    ]
    protector = mind.chances_of(PROTECTOR)
    guarded = sum(protector[seat] for seat in table.living)
    liars = [seat for seat in table.living if belief[seat] > 0.9]
    for seat, option in zip(seats, options, strict=True):
        option["table's belief"] = 4 * public[seat]
        if purpose == "inform":
            option["doubt"] = 16 * belief[seat] * (1 - belief[seat])
        elif purpose == "harm" and mind.kind == KILLER:
            option["protector"] = protector[seat]
            option["guarded informer"] = informer[seat] * guarded
            option["feud"] = any(table.rivals(liar, seat) or table.verdict(liar, seat) == 2 for liar in liars)
            option["accuser"] = table.plans.get(seat) in liars
            option[f"claims {CLAIMS[table.claimed[seat]]}"] = 1
            option["team's pick"] = seat in mind.picks
        elif purpose == "harm":
            option["free try"] = _is_free_try(table, me)
    return options


def _is_free_try(table: Hearing, seat: int) -> bool:
    """Whether one more death costs the town no vote, as when an even number would come to the next."""
    victim_to_come = seat in table.living or table.known.phase == DAY
    return (len(table.living) - victim_to_come) % 2 == 0
