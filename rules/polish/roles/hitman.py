"""The Hitman and his contracts (PL-37)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...core import DEAD, EVERYONE, Intent, Knowledge, Table, aims, night, only
from ...core.declarations import Ability, Aim, Finding, Mark, Notice, Role
from ...mechanics import lists
from ...text.narration import join
from .. import attacks, money, morning, moves, orders
from ..items import SIREN
from ..seats import CLANS, SIN, TEAM, having, holds, team_of

FEE, FEE_PER_HIT = 3, 1
FOR_HIRE = "for_hire"

TAKEN = Notice("contract_taken", "The Hitman has taken your clan's contract on {title}.")
FULFILLED = Notice("contract_fulfilled", "The Hitman has fulfilled a contract on {target}.")
TENDERS = Mark.data("tenders")
"""The contracts that were offered today."""
CONTRACTS = Mark.data("contracts")
WANTED = Mark.data(
    "wanted",
    "{target} has {value:a contract|contracts} on {title}.",
    "holder",
    "{target} has no contract left.",
)


class Contract(NamedTuple):
    clan: str
    role: str
    fired_at: tuple[int, ...] = ()


def _tender(table: Table, intent: Intent) -> None:
    if table.get(intent.actor, orders.LOCKED_IN):
        night.block(table, intent, "PL-45", "the order is not delivered")
    else:
        lists.append(table, None, TENDERS, Contract(table.get(intent.actor, TEAM), intent.word), lasts=1)


def _can_hire(known: Knowledge) -> bool:
    return known.own(TEAM) in CLANS and known.own(money.COINS) >= FEE


def contract(targets: tuple[str, ...]) -> Ability:
    return Ability(
        "contract", "PL-37",
        f"For clan members: hire the Hitman for 3 coins against one of {join(targets, 'or')}, where a Boss"
        " is the rival's. He must take it; of several on one day, one by lot. If the target survives, each"
        " further hit costs 1 coin.",
        when=(orders.ORDERING,), purpose="other", effect=_tender, aims=(Aim(lambda _: targets, word="ROLE"),),
        ready=_can_hire, phrase="{actor} chooses to hire the Hitman against {title}.",
    )  # fmt: skip


def take_contracts(table: Table) -> None:
    tenders: list[Contract] = list(table.get(None, TENDERS))
    for hitman in having(table, FOR_HIRE):
        held = [contract[:2] for contract in table.get(hitman, CONTRACTS)]
        fresh = [t for t in tenders if t[:2] not in held and money.funds(table, t.clan) >= FEE]
        if fresh:
            taken = table.rng("contract", hitman).choice(fresh)
            tenders.remove(taken)
            _keep(table, hitman, [*table.get(hitman, CONTRACTS), taken])
            table.notify(only(team_of(table, taken.clan)), TAKEN, value=taken.role)
            money.pay(table, taken.clan, hitman, FEE)


def _keep(table: Table, hitman: int, contracts: Sequence[Contract]) -> None:
    table.mark(hitman, CONTRACTS, tuple(contracts))
    table.mark(hitman, WANTED, tuple(contract.role for contract in contracts))


def _is_wanted(table: Table, seat: int, contract: Contract) -> bool:
    rivals_only = table.rules.role[contract.role].side in CLANS
    return holds(table, seat, contract.role) and not (rivals_only and table.get(seat, TEAM) == contract.clan)


def _shoot(table: Table, intent: Intent) -> None:
    hitman, target = intent.actor, intent.target
    contracts: list[Contract] = list(table.get(hitman, CONTRACTS))
    due = [place for place, contract in enumerate(contracts) if _is_wanted(table, target, contract)]
    if not due:
        night.block(table, intent, "PL-37", "there is no contract on {target}")
        return
    for place in due:
        contract = contracts[place]
        if target in contract.fired_at:
            money.pay(table, contract.clan, hitman, FEE_PER_HIT)
        else:
            contracts[place] = contract._replace(fired_at=(*contract.fired_at, target))
    _keep(table, hitman, contracts)
    table.mark(hitman, SIN)
    attacks.shoot(table, intent)


def announce_success(table: Table) -> None:
    for victim in table.marked(morning.KILLERS):
        for killer in set(table.get(victim, morning.KILLERS)):
            contracts: tuple[Contract, ...] = table.get(killer, CONTRACTS)
            left = [contract for contract in contracts if victim not in contract.fired_at]
            if len(left) < len(contracts) and table.status[victim] == DEAD:
                table.notify(EVERYONE, FULFILLED, victim)
                table.mark(killer, morning.BLOODED)
                _keep(table, killer, left)


def _size_up(targets: tuple[str, ...], table: Table, intent: Intent) -> None:
    possible = any(holds(table, intent.target, role) for role in targets)
    moves.learn(table, intent.actor, "possible_target" if possible else "no_target", intent.target)


SHOOT = moves.night_move(
    "shoot", "PL-37", "Only with a contract: shoot X, if X has the ordered role. To fire is a sin.",
    "harm", _shoot, aims.ANOTHER, id="contract_shot", ready=lambda known: bool(known.own(WANTED)),
    traits=(moves.WATCH,),
)  # fmt: skip


def hitman(targets: tuple[str, ...], *abilities: Ability, traits: Sequence[str] = ()) -> Role:
    search = moves.night_move(
        "search", "PL-37", f"Learn whether X is a possible target: {join(targets, 'or')}.",
        "inform", partial(_size_up, targets), aims.ANOTHER, id="size_up", traits=(moves.WATCH,),
    )  # fmt: skip
    return Role(
        "hitman", "hitman", "PL-37", "Shoots only on a Mafia contract, and must survive. Has a siren.",
        (search, SHOOT, *abilities), traits=frozenset({FOR_HIRE, *traits}), starts={SIREN: 1},
        declarations=(
            Finding("possible_target", roles=targets, phrase="is a possible target"),
            Finding("no_target", roles=targets, opposite=True, phrase="is not a possible target"),
        ),
    )  # fmt: skip
