"""Rating the uses of an ability by its declared purpose. A pass is worth 0."""

from collections.abc import Iterable
from itertools import chain, islice, product
from statistics import fmean

from ...rules import Offer
from ...rules.core.declarations import Ability, Aim
from ...rules.core.moves import Arg, Args, seats_in
from .advice import worth_of
from .evidence import certainties
from .outlook import CERTAIN, Outlook

_AT = {"harm": "foe", "hinder": "foe", "help": "friend", "inform": "stranger", "recruit": "stranger"}
_MOST_USES = 120


def best_use(outlook: Outlook, ability: Ability, offer: Offer) -> tuple[float, Args]:
    if worth := worth_of(ability):
        whim, foe = outlook.whim, outlook.foes_for(ability)
        rated = [
            (worth(outlook.view, args, foe) if outlook.leaving.isdisjoint(args) else -1, args)
            for args in _some_uses(outlook, offer)
        ]
        close = max(rating for rating, _ in rated) - 0.2
        return max(
            (_nudged(rating, sum([whim[seat] for seat in seats_in(args)])), args)
            for rating, args in rated
            if rating >= close
        )
    if not offer.choices:
        return (
            0.15 if ability.purpose in ("help", "inform", "vote") else -0.4
        ) + 0.5 * outlook.rng.random(), ()
    ratings = [
        {arg: _rate(outlook, ability, aim, arg) for arg in choices}
        for aim, choices in zip(ability.aims, offer.choices, strict=True)
    ]
    best = [sorted(rating, key=rating.__getitem__, reverse=True) for rating in ratings]
    # Words are all tried, since the best one depends on the player.
    short = [args if aim.word else args[:4] for aim, args in zip(ability.aims, best, strict=True)]
    uses = [args for args in product(*short) if offer.allows(args)] or _some_uses(outlook, offer)
    return max((_total(outlook, ratings, args), args) for args in uses)


def _nudged(worth: float, whim: float) -> float:
    """Whims break ties between players, but never turn a bad move into a good one."""
    return worth + abs(worth) * whim


def _some_uses(outlook: Outlook, offer: Offer) -> Iterable[Args]:
    if offer.size <= _MOST_USES:
        return offer.uses()
    drawn = zip(*(outlook.rng.choices(choices, k=_MOST_USES // 4) for choices in offer.choices), strict=True)
    # Chance alone would seldom try the few players who matter most.
    foes = sorted(outlook.view.others, key=lambda seat: outlook.foe[seat] + outlook.whim[seat])[-3:]
    chief = {*foes, *outlook.friends.intersection(outlook.view.living)}
    likely = product(*([a for a in choices if a in chief or isinstance(a, str)] for choices in offer.choices))
    return [*filter(offer.allows, chain(drawn, islice(likely, _MOST_USES))), *islice(offer.uses(), 1)]


def _total(outlook: Outlook, ratings: list[dict[Arg, float]], args: Args) -> float:
    total = sum(rating[arg] for rating, arg in zip(ratings, args, strict=True)) / len(args)
    if len(args) == 2 and isinstance(args[0], int) and args[1] in outlook.view.rules.role:
        # A guess at a player's role is worth making once there is something to go on.
        seat, role = args[0], args[1]
        if role in (outlook.view.role_of(seat), outlook.notes.findings.get(seat)):
            return total + 0.8
        return total + (0.4 if outlook.notes.claims.get(seat) == role else -0.6)
    return total


def _rate(outlook: Outlook, ability: Ability, aim: Aim, arg: Arg) -> float:
    view = outlook.view
    if isinstance(arg, str):
        return 0.1 * outlook.rng.random()
    if arg in outlook.leaving:
        return -1
    if ability.votes_for and not aim.at:
        # Not for oneself, or every candidate would have one vote.
        return (
            0.05
            if arg == view.seat
            else (1 - outlook.professed_foe[arg]) * (1 + outlook.weight[arg]) + outlook.whim[arg]
        )
    if ability.purpose == "vote" and aim.at in ("", "foe"):
        if ability.seen == "maker" and arg in outlook.friends:
            return -1
        if outlook.advice.can_wait(view) and not _is_settled(outlook, arg):
            return -1
        worst = outlook.blame[arg if outlook.scapegoat is None else outlook.scapegoat]
        return outlook.blame[arg] - max(0.0, worst) * (0.7 - outlook.urgency)
    match aim.at or _AT.get(ability.purpose):
        case "foe":
            rating = _against(outlook, ability, arg)
        case "friend":
            weight = 0.3 if arg == view.seat else outlook.weight[arg]
            rating = (1 - outlook.foes_for(ability)[arg]) * (0.45 + 0.5 * weight) - 0.2
            # A charge is kept for a player who matters, until the game nears its end.
            rating -= 0.45 * (len(view.living) / len(view.status)) ** 2 * bool(ability.charges)
        case "stranger":
            rating = _curiosity(outlook, ability, arg)
        case _:
            rating = 0.4 * outlook.rng.random() - 0.3
    return rating + outlook.whim[arg]


def _is_settled(outlook: Outlook, seat: int) -> bool:
    """A vote is for good, so it waits for the table's suspect and, if that is free, for that player's say."""
    notes, chance = outlook.notes, outlook.professed_foe[seat]
    heard = seat in notes.heard_today or seat in notes.claims
    ripe = heard or chance > 0.45 or outlook.advice.late_counts_less(outlook.view)
    return chance >= CERTAIN or (seat == outlook.front_runner and ripe)


def _against(outlook: Outlook, ability: Ability, seat: int) -> float:
    if seat in outlook.friends:
        return -1
    if ability.purpose == "talk":
        return outlook.professed[seat] - 0.7
    if outlook.hidden:
        agreed = 0.1 * (seat in outlook.picked(ability))
        return (0.45 if ability.purpose == "harm" else 0.15) + outlook.danger(seat) + agreed
    if not outlook.view.alive:
        # A last move cannot be kept for later, so it is worth making at anyone as suspect as the average.
        others = outlook.view.others or (seat,)
        return outlook.foe[seat] - min(0.5, fmean(outlook.foe[other] for other in others))
    return outlook.foe[seat] - (0.55 if ability.purpose == "harm" else 0.25) + outlook.urgency


def _curiosity(outlook: Outlook, ability: Ability, seat: int) -> float:
    known = outlook.notes.findings if outlook.hidden else certainties(outlook.notes) | outlook.notes.findings
    if seat in outlook.friends or (seat in known and ability.purpose == "inform"):
        return -0.2
    return 0.35 if outlook.hidden else 0.2 + 0.4 * min(0.6, outlook.suspicion[seat])
