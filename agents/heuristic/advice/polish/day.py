"""Advice on the count, on coins and orders, and on offers to join a team."""

from collections.abc import Sequence

from .....rules.core import Args, Knowledge
from .....rules.polish import orders
from .....rules.polish.count import LEADING
from .....rules.polish.health import POISONED, WOUNDED
from .....rules.polish.money import COINS
from .....rules.polish.orders import FAVOUR_USED, SURGEON
from .....rules.polish.recruiting import OFFER
from .....rules.polish.roles.hitman import TAKEN
from .....rules.polish.seats import POLICE, TEAM, TOWN
from ..clues import Worth, clues, has_just_moved, is_gone
from .teams import is_gunman, police_are_dead

SAVINGS = 5
"""The coins beyond which a bot spends on more than its health."""


def _when_close(known: Knowledge, _args: Args, _foes: Sequence[float]) -> float:
    leading = known.get(None, LEADING)
    return 0.5 if len(leading) > 1 or known.seat in leading else -0.5


def piling_on(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """The worth of moving a vote to the last of the arguments: most where it can tip the count."""
    seat = int(args[-1])
    return foes[seat] * (0.6 if seat in known.get(None, LEADING) else 0.1)


def _need_of_coins(known: Knowledge, _args: Args, _foes: Sequence[float]) -> float:
    return 1.0 if known.own(COINS) < 2 * SAVINGS else -0.1


def _order_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Care for oneself when sick; otherwise hire against a likely foe, for free or with coins to spare."""
    provider, target = str(args[0]), int(args[1])
    if provider in ("doctor", SURGEON, POLICE):
        rating = _need_of_care(known, provider) if target == known.seat else -0.5
    elif provider in orders.agents(known) and not known.own(FAVOUR_USED):
        return -1.0 if known.role_of(target) == provider else foes[target] * 0.9
    else:
        rating = foes[target] - 0.5 if feels_rich(known) else -0.5
    if rating <= 0:
        return rating
    oneself = provider in (known.role, known.own(TEAM), known.role_of(target))
    return -1.0 if oneself or has_just_moved(known) or is_gone(known, provider) else rating


def _need_of_care(known: Knowledge, provider: str) -> float:
    if known.own(WOUNDED):
        return 1.0 if provider == (SURGEON if orders.may_call_surgeon(known) else "doctor") else -0.5
    if known.own(POISONED):
        return 1.0 if provider == SURGEON else 0.9 if provider == "doctor" else -0.5
    wanted = provider == POLICE and feels_rich(known) and known.side == TOWN
    return 0.1 if wanted and not police_are_dead(known) else -0.5


def feels_rich(known: Knowledge) -> bool:
    """On one day in four, so that providers are not swamped."""
    return known.own(COINS) >= SAVINGS and (known.number + known.seat) % 4 == 0


def _bar_worth(known: Knowledge, _args: Args, _foes: Sequence[float]) -> float:
    """For one with nothing better to do, and coins left for a cure. No cure reaches the bar."""
    return 0.05 if known.own(COINS) >= SAVINGS and not (known.own(WOUNDED) or known.own(POISONED)) else -0.5


def _spike_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """One order is enough, from the member whose agent the Drunkard is, or else from the gunman."""
    rating = _order_worth(known, ("drunkard", *args), foes)
    return 1.2 * rating if is_gunman(known) or "drunkard" in orders.agents(known) else -0.5


def _contract_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    role = str(args[0])
    if is_gone(known, "hitman") or (is_gone(known, role) and role != "commissar"):
        return -1.0
    if has_just_moved(known) or not is_gunman(known) or (TAKEN.id, role) in clues(known).news:
        return -0.5
    return 0.9 if role == "commissar" else 0.3


def _loyalty(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    """A bot plays for the side that it has, so it joins only the police."""
    return 0.8 if (args[0] if args else known.own(OFFER)) == POLICE else -0.2


def _always(worth: float) -> Worth:
    return lambda _known, _args, _foes: worth


WORTH: dict[str, Worth] = {
    "use_diploma": _when_close,
    "use_immunity": _always(1.0),
    "use_card": _always(1.0),
    "story": _need_of_coins,
    "bar": _bar_worth,
    "order": _order_worth,
    "order_spike": _spike_worth,
    "contract": _contract_worth,
    "accept": _loyalty,
    "join": _loyalty,
    "refuse": _always(0.1),
}
