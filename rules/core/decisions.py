"""From what a seat knows to what it may do."""

from functools import lru_cache
from itertools import product

from .declarations import Ability, Role, Topic
from .events import ABSENT, ALIVE, DEAD, HOST
from .knowledge import Knowledge
from .moves import ACT_FORMS as ACT_FORMS
from .moves import PASS_OFFER, Args, Decision, Offer, from_fields

_NONE_BARRED = frozenset[Args]()


def roles_of(known: Knowledge) -> list[Role]:
    """A seat's role, then any others whose abilities it has."""
    rules = known.rules
    return [rules.role[role] for role in (known.role, *rules.extra_roles(known)) if role]


def decide(known: Knowledge, topic: Topic) -> Decision | None:
    """The seat's decision on a topic, or None if it has no move to make."""
    offers: list[Offer] = []
    compulsory = spoken = False
    for ability, fixed in _abilities(known, topic):
        if offer := fixed or make_offer(known, ability):
            offers.append(offer)
            spoken = spoken or ability.spoken
            must = ability.compulsory
            compulsory = compulsory or (must(known) if callable(must) else must)
    if not offers:
        return None
    if not compulsory:
        offers.append(PASS_OFFER)
    acts = _acts(known.rules.speech_acts, known.rules.sayable, known.seat, known.status) if spoken else ()
    return from_fields(Decision, (topic.id, tuple(offers), acts))


def make_offer(known: Knowledge, ability: Ability) -> Offer | None:
    """Every legal use of an ability by this seat, or None if there is none now."""
    if (ability.charges and not known.own(ability.charges)) or not ability.ready(known):
        return None
    choices: tuple[Args, ...] = ()
    for aim in ability.aims:
        if not (options := tuple(aim.choices(known))):
            return None
        choices += (options,)
    barred = _NONE_BARRED
    if allows := ability.allows:
        barred = frozenset([args for args in product(*choices) if not allows(known, args)])
    distinct = ability.distinct or ability.unordered
    limit = ability.limit(known) if ability.limit else ""
    fields = ability.verb, ability.id, choices, barred, distinct, ability.unordered, ability.spoken, limit
    offer = from_fields(Offer, fields)
    # Most offers plainly have a legal use, which saves searching for one.
    usable = not barred and (not distinct or not choices or min(map(len, choices)) >= len(choices))
    return offer if usable or offer.can_finish(()) else None


def _abilities(known: Knowledge, topic: Topic) -> list[tuple[Ability, Offer | None]]:
    """The seat's abilities on a topic, with the offer of any that is always the same, as a speech is.

    Seats with the same roles share the list.
    """
    rules = known.rules
    key = topic.id, known.seat == HOST, known.facts.get(("role", known.seat))
    if extra := rules.extra_roles(known):
        key = (*key, *extra)
    found = rules.cache.get(key)
    if found is None:
        owned = [ability for role in roles_of(known) for ability in role.abilities]
        abilities = rules.host if known.seat == HOST else (*owned, *rules.common)
        due = {ability.id: ability for ability in abilities if topic in ability.when}.values()
        found = rules.cache[key] = [(ability, _fixed_offer(known, ability)) for ability in due]
    return found


def _fixed_offer(known: Knowledge, ability: Ability) -> Offer | None:
    varies = ability.aims or ability.charges or ability.allows or ability.limit
    return None if varies or ability.ready is not Ability.ready else make_offer(known, ability)


@lru_cache(maxsize=2048)
def _acts(verbs: Args, sayable: tuple[Args, Args], seat: int, status: tuple[str, ...]) -> tuple[Offer, ...]:
    roles, findings = sayable
    seated = [other for other, held in enumerate(status) if held != ABSENT]
    others = tuple(other for other in seated if other != seat)
    choices: dict[str, tuple[Args, ...]] = {
        "claim": (roles,),
        "report": (others, findings),
        "accuse": (tuple(other for other in others if status[other] != DEAD),),
        "defend": (tuple(other for other in seated if status[other] != DEAD),),
        "intend": (tuple(other for other in others if status[other] == ALIVE),),
    }
    return tuple(Offer(verb, verb, args) for verb, args in choices.items() if verb in verbs and all(args))
