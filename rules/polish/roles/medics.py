"""The Doctor and the Healer (PL-28, PL-29, PL-32)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...core import Ability, Aim, Arg, Intent, Knowledge, Role, Table, aims, night
from .. import attacks, health, moves, orders
from ..moves import ORDERED, REMEMBERED, SERVICE, night_move
from ..seats import TOWN, has
from ..traits import CHASTE, FIXED, HIGH_RANK, WILFUL

Patients = Callable[[Knowledge], Sequence[Arg]]


def _give(treatment: str, table: Table, intent: Intent) -> None:
    for patient in intent.targets:
        health.give(table, patient, treatment, intent.actor, table.rules.ability[intent.ability].rule)


def _heal(table: Table, intent: Intent) -> None:
    if intent.target == intent.actor:
        night.block(table, intent, "PL-29", "he cannot heal himself")
    else:
        _give(health.HEALING, table, intent)


def _operate(table: Table, intent: Intent) -> None:
    if has(table, intent.target, orders.CALLS_SURGEON):
        _give(health.SURGERY, table, intent)
    else:
        night.block(table, intent, "PL-32", "{target} is not the Doctor")


def _doctors_patients(verb: str, known: Knowledge) -> list[int]:
    visits = [moves.named(known, "heal", "bandage", "antidote", ago=ago) for ago in (1, 2)]
    barred = moves.named(known, verb, ago=1) | (visits[0] & visits[1])
    return [seat for seat in (known.others if verb == "heal" else known.living) if seat not in barred]


def _doctors_limit(verb: str, known: Knowledge) -> str:
    return "PL-29 bars the others." * (len(_doctors_patients(verb, known)) < len(known.living))


def _callers(known: Knowledge) -> Sequence[int]:
    return known.own(ORDERED) if moves.bound(known) else known.others


def _treatment(
    verb: str,
    rule: str,
    text: str,
    effect: Any,
    *patients: Patients,
    traits: Sequence[str] = (),
    **details: Any,
) -> Ability:
    return night_move(
        verb,
        rule,
        text,
        "help",
        effect,
        *map(Aim, patients),
        traits=(SERVICE, REMEMBERED, *traits),
        **details,
    )


_BANDAGE = "a shot tonight only wounds X, who dies the next night unless the Doctor heals the wound"
_GIVES_ANTIDOTE = "{actor} chooses to give {target} an antidote."
_REPEATS = "Never the same treatment for a patient on two nights running, nor one patient on three."

HEAL = _treatment(
    "heal", "PL-28", f"Save X from tonight's shot or knife, and cure X's wound. Never yourself. {_REPEATS}",
    _heal, partial(_doctors_patients, "heal"), limit=partial(_doctors_limit, "heal"),
)  # fmt: skip
ANTIDOTE = _treatment(
    "antidote", "PL-28", "Cure X, who may be yourself, of poison and bites, tonight's included.",
    partial(_give, health.ANTIDOTE), partial(_doctors_patients, "antidote"),
    limit=partial(_doctors_limit, "antidote"), phrase=_GIVES_ANTIDOTE,
)  # fmt: skip


def bandages(*, two: bool = False, steadying: bool = False) -> tuple[Ability, ...]:
    """The Doctor's bandage for one patient, and where he has the hands for it, for two."""
    effect, patients = partial(_give, health.BANDAGE), partial(_doctors_patients, "bandage")
    traits, limit = [attacks.STEADYING] * steadying, partial(_doctors_limit, "bandage")
    text = (
        f"Bandage X: {_BANDAGE}. It does nothing against the knife." + " X keeps tonight's move." * steadying
    )
    one = _treatment(
        "bandage", "PL-28", text, effect, patients, traits=(attacks.FIRST_AID, *traits), limit=limit,
    )  # fmt: skip
    both = _treatment(
        "bandage", "PL-28", "Bandage two players.", effect, patients, patients, id="bandage_two",
        unordered=True, traits=(moves.PAIR, *traits), limit=limit,
    )  # fmt: skip
    return (one, both) if two else (one,)


def doctor(*abilities: Ability) -> Role:
    text = "Heals, bandages or gives an antidote. If he is shot, he bandages himself instead."
    traits = frozenset({HIGH_RANK, FIXED, orders.CALLS_SURGEON})
    return Role("doctor", TOWN, "PL-28", text, (HEAL, ANTIDOTE, *abilities), traits=traits)


HERBS = _treatment(
    "antidote", "PL-32", "Cure X, who may be yourself, of any poison, but not the Werewolf of a bite.",
    partial(_give, health.HERBS), aims.ANYONE.choices, id="herbs", phrase=_GIVES_ANTIDOTE,
)  # fmt: skip
DRESSING = _treatment(
    "bandage", "PL-32", f"Bandage X: {_BANDAGE}. Never the same player on two nights running.",
    partial(_give, health.BANDAGE), moves.not_named(aims.ANYONE, "bandage", ago=1).choices, id="dressing",
    traits=(attacks.FIRST_AID,),
)  # fmt: skip
SURGERY = _treatment(
    "heal", "PL-32",
    "If X is the Doctor, cure his gunshot wound. When a wounded Doctor orders you for himself, it is free"
    " and you must.",
    _operate, _callers, id="surgery", traits=(moves.OBEDIENT,),
)  # fmt: skip


def healer(*abilities: Ability) -> Role:
    return Role(
        "healer", TOWN, "PL-32",
        "Gives an antidote or bandages, and can heal the Doctor. If he is shot before his move, he bandages"
        " himself instead. God saves him from the first attempt on his life.",
        (HERBS, DRESSING, SURGERY, *abilities), traits=frozenset({WILFUL, CHASTE}), starts={attacks.GRACE: 1},
    )  # fmt: skip
