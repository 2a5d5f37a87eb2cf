"""Orders: placed by day, shown to their providers without names, and paid when taken (PL-55)."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from ..core import DAY, Ability, Aim, Args, Intent, Knowledge, Mark, Notice, Table, Topic, aims, night, only
from ..mechanics import lists
from ..mechanics.traits import move_has
from ..text.narration import join
from . import money
from .health import WOUNDED
from .moves import BOUND, ORDERED, SERVICE, SPIKE_ORDERED
from .options import PolishOptions
from .seats import CLANS, TEAM, has, holds, knows_own
from .teams import AGENTS

AGENT_PRICE = 2
"""What a second order costs from an agent who sells to nobody else."""
SURGEON = "healer"
"""Whom a wounded Doctor calls."""
CALLS_SURGEON = "calls_surgeon"
VARIES = "varies"
"""Takes no order twice running from one customer."""
AVOIDS_SELF = "avoids_self"
"""Takes no order for himself."""
SPIKING = "spiking"
"""The move that fills an order for methanol, and the ability that places one."""

ORDERING = Topic("orders", "You may place an order for tonight, in secret.", "PL-55", secret=True)
ORDER_TAKEN = Notice("order_taken", "Your order to {title} for {target} was taken.")
ORDERS = Mark.data("orders")
FAVOUR_USED = Mark.count("favour_used", seen="holder")
SERVED = Mark.data("served")
"""Last night's customer and target."""
LOCKED_IN = Mark.count("locked_in")
"""The player's orders, vote and day moves come to nothing, and he does not know it."""


class Order(NamedTuple):
    """One that costs nothing is compulsory."""

    customer: int
    provider: str
    target: int
    price: int
    spiked: bool = False


def agents(known: Knowledge) -> list[str]:
    return [known.role_of(seat) for seat in known.own(AGENTS) if seat in known.living]


def may_call_surgeon(known: Knowledge) -> bool:
    return bool(known.own(WOUNDED)) and knows_own(known, CALLS_SURGEON)


def _price(prices: Mapping[str, int], known: Knowledge, provider: str, target: int) -> int:
    if provider in agents(known) and not known.own(FAVOUR_USED):
        return 0
    if provider == SURGEON and target == known.seat and may_call_surgeon(known):
        return 0
    return prices.get(provider, AGENT_PRICE)


def _providers(prices: Mapping[str, int], known: Knowledge) -> list[str]:
    coins = known.own(money.COINS)
    listed = dict.fromkeys([*prices, *agents(known)])
    return [provider for provider in listed if _price(prices, known, provider, known.seat) <= coins]


def _affordable(prices: Mapping[str, int], known: Knowledge, args: Args) -> bool:
    return args[0] != SURGEON or args[1] == known.seat or known.own(money.COINS) >= prices[SURGEON]


def _place(prices: Mapping[str, int], table: Table, intent: Intent, provider: str = "") -> None:
    customer, provider = intent.actor, provider or intent.word
    price = _price(prices, table.known[customer], provider, intent.target)
    if not price and provider != SURGEON:
        table.mark(customer, FAVOUR_USED, lasts=0)
    if table.get(customer, LOCKED_IN):
        night.block(table, intent, "PL-45", "the order is not delivered")
        return
    placed = Order(customer, provider, intent.target, price, move_has(table, intent, SPIKING))
    lists.append(table, None, ORDERS, placed, lasts=1)


def order(prices: Mapping[str, int]) -> Ability:
    """The order for these providers, at these prices."""
    tariff = join([f"{provider} {price}" for provider, price in prices.items()])
    return Ability(
        "order", "PL-55",
        f"Ask ROLE to make tonight's move on X. The price in coins is: {tariff}. The provider sees the order"
        " without your name and may take it; only then do you pay. A Recruiter's first order of the day to"
        " one of his agents is free and compulsory.",
        when=(ORDERING,), purpose="other", effect=partial(_place, prices),
        aims=(Aim(partial(_providers, prices), word="ROLE"), aims.ANYONE),
        allows=partial(_affordable, prices) if SURGEON in prices else None,
        phrase="{actor} orders {title} to attend to {target} tonight.",
    )  # fmt: skip


def order_spike(prices: Mapping[str, int], provider: str) -> Ability:
    def ready(known: Knowledge) -> bool:
        return known.own(TEAM) in CLANS and provider in _providers(prices, known)

    return Ability(
        "order_spike", "PS-8",
        f"For clan members: ask the {provider} to spike X with methanol, on the terms of any other order to"
        " him.",
        when=(ORDERING,), purpose="harm", effect=partial(_place, prices, provider=provider),
        aims=(aims.ANOTHER,), ready=ready, traits=frozenset({SPIKING}),
        phrase="{actor} chooses to have {target}'s drink spiked.",
    )  # fmt: skip


def collect(table: Table) -> None:
    """A fixed number of rounds, each open to those who ordered in the last, so that their count is public."""
    table.ask(ORDERING, table.living, _close_round, PolishOptions.of(table).orders)


def _close_round(table: Table, intents: list[Intent], rounds: int) -> None:
    night.perform(table, intents)
    if rounds > 1:
        table.ask(ORDERING, [intent.actor for intent in intents if intent.made], _close_round, rounds - 1)


def _stands(table: Table, order: Order, seat: int) -> bool:
    """Whether this player may take an order."""
    if not table.alive(order.target):
        return False
    if not (holds(table, seat, order.provider) or order.provider == table.get(seat, TEAM)):
        return False
    if not order.price and order.provider != SURGEON and seat not in table.get(order.customer, AGENTS):
        return False
    repeated = table.get(seat, SERVED) == (money.account_of(table, order.customer), order.target)
    return not (repeated and has(table, seat, VARIES)) and not (
        order.target == seat and has(table, seat, AVOIDS_SELF)
    )


def _until_dawn(table: Table) -> int:
    return int(table.phase == DAY)


def deliver(table: Table) -> None:
    """Show each provider all the orders that he may take, or else one that he must."""
    placed: tuple[Order, ...] = table.get(None, ORDERS)
    lasts = _until_dawn(table)
    for seat in table.living if placed else ():
        orders = [order for order in placed if _stands(table, order, seat)]
        if compulsory := [order for order in orders if not order.price]:
            orders = [table.rng("orders", seat).choice(compulsory)]
        for mark, spiked in ((ORDERED, False), (SPIKE_ORDERED, True)):
            targets = sorted({order.target for order in orders if order.spiked == spiked})
            table.mark(seat, mark, tuple(targets), lasts=lasts)
        table.mark(seat, BOUND, int(bool(compulsory)), lasts=lasts)


def take(table: Table, intent: Intent) -> None:
    """A provider takes an order by choosing that move, whatever becomes of it."""
    seat, placed = intent.actor, list(table.get(None, ORDERS))
    if not move_has(table, intent, SERVICE):
        return
    terms = move_has(table, intent, SPIKING), bool(table.get(seat, BOUND))
    orders = [
        order
        for order in placed
        if order.target in intent.targets
        and (order.spiked, not order.price) == terms
        and _stands(table, order, seat)
    ]
    if not orders:
        return
    taken = table.rng("taken", seat).choice(orders)
    placed.remove(taken)
    table.mark(None, ORDERS, tuple(placed), lasts=_until_dawn(table))
    table.mark(seat, SERVED, (money.account_of(table, taken.customer), taken.target), lasts=2)
    table.explain(
        "PL-55", "{actor} takes {target}'s order for {other}.", taken.customer, taken.target, actor=seat
    )
    table.notify(only(taken.customer), ORDER_TAKEN, taken.target, value=taken.provider)
    money.pay(table, taken.customer, seat, taken.price)
