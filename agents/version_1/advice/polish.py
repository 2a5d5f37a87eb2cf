"""The Polish games."""

from collections.abc import Sequence
from functools import partial

from ....rules.core import Args, Knowledge
from ....rules.polish import moves, orders
from ....rules.polish.health import POISONED, WOUNDED
from ....rules.polish.moves import ORDERED
from ....rules.polish.orders import FAVOUR_USED, SURGEON
from ....rules.polish.roles.hitman import TAKEN, WANTED
from ....rules.polish.seats import POLICE, TEAMMATES, TOWN, free_teammates
from ....rules.polish.teams import AGENTS, CLAN_SIZE
from ...heuristic.advice.clues import clues, focus, has_just_moved, is_gone, seems, tried
from ...heuristic.advice.kinds import Worth
from ...heuristic.advice.polish.day import feels_rich
from ...heuristic.advice.polish.town import treatment


def look_for(ability: str, *roles: str, base: float = 0.3) -> Worth:
    """The worth of a search: best on one who seems to be sought, and useless on one already searched."""

    def rate(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
        seat = int(args[0])
        if not foes[seat]:
            return -0.5
        if seems(known, seat, *roles) and tried(known, ability).count(seat) < 3:
            return 1.0
        return 0.02 if seat in tried(known, ability) else base + 0.3 * min(foes[seat], 0.6)

    return rate


def _shot_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """The Boss fires if he can, at the law first, and gives up on one whom shots do not kill."""
    seat = int(args[0])
    if not foes[seat] or tried(known, "clan_shoot").count(seat) > 2:
        return -0.5
    if any(known.role_of(mate) == "boss" for mate in free_teammates(known)):
        return 0.2
    return 0.9 if seems(known, seat, "commissar", "investigator", "sergeant", "mayor") else 0.6


def _recruit_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat, mates = int(args[0]), free_teammates(known)
    asked = tried(known, "recruit").count(seat)
    if not foes[seat] or asked > 1 or seat in known.own(AGENTS) or len(known.living) < 6:
        return -0.5
    eager = 0.8 if 0 < len(mates) < CLAN_SIZE - 1 else 0.3
    # A Civilian who has refused once cannot refuse again.
    return eager * (1.2 if asked or seems(known, seat, "civilian", "drunkard", "courtesan") else 1.0)


def _buy_worth(known: Knowledge, _args: Args, _foes: Sequence[float]) -> float:
    """A bot changes sides only when the police are known to be beaten."""
    return 0.7 if is_gone(known, "commissar") and is_gone(known, "investigator") else -0.3


def _defection_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """A bot changes sides only when it has little left to win with."""
    stranded = known.side != TOWN or is_gone(known, "commissar")
    return look_for("seek_boss", "boss")(known, args, foes) if stranded else -0.3


def _hit_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    seat = int(args[0])
    shots = tried(known, "contract_shot").count(seat)
    if seems(known, seat, *known.own(WANTED)):
        return 1.0 - 0.25 * shots
    return 0.8 - 0.25 * shots if seems(known, seat, "possible_target") else 0.1


def _rob_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    return 0.5 if args[0] == focus(known, (known.seat, *known.own(TEAMMATES))) else -0.1


def _order_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Care for oneself when sick; otherwise hire against a likely foe, for free or with coins to spare."""
    provider, target = str(args[0]), int(args[1])
    if provider in ("doctor", SURGEON, POLICE):
        rating = _need_of_care(known, provider) if target == known.seat else -0.5
    elif provider in orders.agents(known) and not known.own(FAVOUR_USED):
        return foes[target] * 0.9
    else:
        rating = foes[target] - 0.5 if feels_rich(known) else -0.5
    return -1.0 if rating > 0 and (has_just_moved(known) or is_gone(known, provider)) else rating


def _need_of_care(known: Knowledge, provider: str) -> float:
    if known.own(WOUNDED):
        return float(provider == (SURGEON if orders.may_call_surgeon(known) else "doctor"))
    if known.own(POISONED):
        return 1.0 if provider == SURGEON else 0.9 if provider == "doctor" else -0.5
    return 0.1 if provider == POLICE and feels_rich(known) and known.side == TOWN else -0.5


def _spike_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return 1.2 * _order_worth(known, ("drunkard", *args), foes)


def _contract_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    role = str(args[0])
    if is_gone(known, "hitman") or (is_gone(known, role) and role != "commissar"):
        return -1.0
    if has_just_moved(known) or (TAKEN.id, role) in clues(known).news:
        return -0.5
    return 0.9 if role == "commissar" else 0.3


def _lords_bite_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """A second bite makes an ally; after it has failed, move on."""
    bitten, seat = tried(known, "bite"), int(args[0])
    if not foes[seat] or bitten.count(seat) > 2:
        return -0.5
    return 1.0 if bitten[-1:] == [seat] else 0.6


def _stake_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    if foes[seat] and seems(known, seat, "vampire_lord", "ghoul"):
        return 0.8
    return 0.06 if seat == focus(known) and not is_gone(known, "vampire_lord") else -0.1


def _hunt_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    seat = int(args[0])
    if seat in known.own(TEAMMATES) or is_gone(known, "vampire_lord"):
        return -1.0
    if len(known.living) <= 8 and known.number % 2:
        return 1.0 if seat == focus(known, (known.seat, *known.own(TEAMMATES))) else -0.1
    return 1.0 if known.role_of(seat) in ("vampire_lord", "ghoul") else -0.1


def _interrogation_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    seat = int(args[0])
    return 0.3 if seat in known.living else -0.1 if known.role_of(seat) else 0.5


def _direct_worth(_known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Turn one foe on another."""
    return 0.8 * foes[int(args[0])] * foes[int(args[1])] ** 0.5


def _mercy(_known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return max(-1.0, 0.9 - 4 * foes[int(args[0])])


def _heal_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    follow_up = args[0] in moves.named(known, "bandage", ago=1)
    return treatment(0.6 if follow_up else 0.4, 0.8, known, args, foes)


def _antidote_worth(ordered: float, known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    if args[0] == known.seat:
        return 1.0 if known.own(POISONED) else 0.05
    return treatment(0.3, ordered, known, args, foes)


def _bandage_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return -0.1 if known.seat in args else treatment(0.3 if len(args) == 1 else 0.42, 0.5, known, args, foes)


def _company_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    return 0.6 * foes[seat] + (0.25 if seat in known.own(ORDERED) else 0.0)


CHANGED: dict[str, Worth | None] = {
    **dict.fromkeys(("poison", "stab", "thug_shoot", "police_shoot", "pistol", "confess", "follow")),
    "clan_shoot": _shot_worth,
    "boss_search": look_for("boss_search", "commissar", base=0.35),
    "recruit": _recruit_worth,
    "buy_card": _buy_worth,
    "seek_boss": _defection_worth,
    "contract_shot": _hit_worth,
    "rob": _rob_worth,
    "bar": lambda _known, _args, _foes: 0.05,
    "order": _order_worth,
    "order_spike": _spike_worth,
    "contract": _contract_worth,
    "ride": look_for("ride", "van_helsing"),
    "bite": _lords_bite_worth,
    "hunt": look_for("hunt", "vampire_lord", "ghoul", "horseman"),
    "stake": _stake_worth,
    "group_hunt": _hunt_worth,
    "commissar_search": look_for("commissar_search", "boss", base=0.45),
    "investigator_search": look_for("investigator_search", "thug", "courtesan", base=0.15),
    "sergeant_search": look_for("sergeant_search", "thug", base=0.1),
    "interrogate": _interrogation_worth,
    "direct": _direct_worth,
    "release": _mercy,
    "heal": _heal_worth,
    "antidote": partial(_antidote_worth, 0.7),
    "herbs": partial(_antidote_worth, 0.9),
    **dict.fromkeys(("bandage", "bandage_two", "dressing"), _bandage_worth),
    "surgery": partial(treatment, -0.1, 0.2),
    **dict.fromkeys(("drink", "seduce"), _company_worth),
}
