"""What a bot says: the truth with some caution, or under cover what an honest player would say there."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ...rules import Act
from ...rules.core.declarations import DISCREET
from ...rules.core.moves import MAX_ACTS
from .evidence import certainties
from .outlook import Outlook

_TELLING = 0.8
"""A result that moves the log odds by less is not worth a claim."""
_GUARDED = 0.2
"""The share of its bluffs that a guarded liar still makes before it is exposed itself."""
_LAST_WORDS = "last_words"


def in_public(outlook: Outlook, channel: str) -> tuple[Act, ...]:
    story = _cover_story(outlook) if outlook.covert else _testimony(outlook)
    acts = _fresh(outlook, channel, [*story, *_stance(outlook)])
    plea = [Act("defend", (outlook.view.seat,))]
    if outlook.view.seat in outlook.view.accused:
        return _allowed(outlook, [*acts, *plea])
    # With nobody to name, as on a day without a vote, a seat at least speaks for itself.
    return _allowed(outlook, acts or ([] if outlook.view.seat in outlook.notes.heard_today else plea))


def to_a_friend(outlook: Outlook, channel: str) -> tuple[Act, ...]:
    """Results in full, then the plan."""
    me = outlook.view.seat
    results = [act for act in _results(outlook) if (me, int(act.args[0])) not in outlook.notes.reports]
    claim = (
        _claim(outlook, outlook.view.role) if results and not outlook.covert and channel != "confer" else []
    )
    target = outlook.scapegoat
    plan = [] if target is None or outlook.blame[target] <= 0 else [Act("intend", (target,))]
    return _allowed(outlook, _fresh(outlook, channel, [*claim, *results, *plan]))


def unsigned(outlook: Outlook, _channel: str) -> tuple[Act, ...]:
    """Words without a name cost no claim, so every result is told that does no harm to a friend."""
    printed, partners = outlook.table_notes.unsigned, outlook.friends if outlook.hidden else ()
    news = [act for act in _results(outlook) if printed.get(int(act.args[0])) != act.args[1]]
    return _allowed(outlook, [act for act in news if act.args[0] not in partners])


def has_news(outlook: Outlook) -> bool:
    return not outlook.covert and any(_results(outlook))


def _fresh(outlook: Outlook, channel: str, acts: Iterable[Act]) -> list[Act]:
    return [act for act in acts if (outlook.view.seat, channel, act) not in outlook.notes.said_today]


def _allowed(outlook: Outlook, acts: Iterable[Act]) -> tuple[Act, ...]:
    assert outlook.view.decision
    legal = [act for act in dict.fromkeys(acts) if outlook.view.decision.allows_act(act)]
    return tuple(legal[:MAX_ACTS])


def _claim(outlook: Outlook, role: str) -> list[Act]:
    view, shown = outlook.view, outlook.table_notes.roles
    taken = sum(held == role for seat, held in shown.items() if seat != view.seat)
    if role == view.role and taken >= outlook.traits.dealt[role] > 0:
        # The table would take a successor for a liar, so it names the role that it was dealt.
        role = outlook.notes.dealt if outlook.notes.dealt in outlook.traits.claimable else ""
    safe = role and DISCREET not in view.rules.role[role].traits
    return [Act("claim", (role,))] if safe and not outlook.claimed and view.seat not in shown else []


def _results(outlook: Outlook) -> Iterator[Act]:
    """Results that the table has not heard from this seat: the guilty first, and the living."""
    view, force, table = outlook.view, outlook.traits.force, outlook.table_notes
    found = sorted(
        outlook.notes.findings.items(), key=lambda item: (item[0] not in view.living, -force[item[1]])
    )
    shown = certainties(table)
    for seat, word in found:
        if (view.seat, seat) not in table.reports and seat not in shown:
            # Naming a friend's role would only make a target of them.
            side = view.rules.role[word].side if word in view.rules.role else ""
            yield Act(
                "report", (seat, side if side in outlook.traits.open_sides and not outlook.hidden else word)
            )


def _is_leaving(outlook: Outlook) -> bool:
    assert outlook.view.decision
    return outlook.view.decision.topic == _LAST_WORDS


def _cornered(outlook: Outlook) -> bool:
    view, backing = outlook.view, outlook.backing
    leads = backing[view.seat] >= max(3, len(view.living) / 5, *backing.values())
    many = leads or 3 * backing[view.seat] > len(view.living)
    tried = view.seat in view.accused or view.seat in outlook.notes.voted_out or _is_leaving(outlook)
    return tried or (many and not outlook.advice.claims_late)


def _testimony(outlook: Outlook) -> list[Act]:
    view, notes, traits = outlook.view, outlook.notes, outlook.traits
    results = list(_results(outlook))
    rivals = sum(role == view.role for seat, role in outlook.table_notes.claims.items() if seat != view.seat)
    pressed = (rivals >= traits.dealt[view.role] > 0 and notes.dealt == view.role) or _cornered(outlook)
    telling = [seat for seat, word in notes.findings.items() if abs(traits.force[word]) > _TELLING]
    caught = any(outlook.suspicion[seat] > 0.7 and seat in view.living for seat in telling)
    ripe = view.role in traits.informers and (len(telling) > 1 or len(view.living) <= 6)
    willing = (
        results and view.role not in traits.hunted and (caught or (ripe and view.role not in traits.wary))
    )
    if view.seat in notes.inferred.witnesses and not pressed:
        return [act for act in results if traits.force[str(act.args[1])] > 0]
    return [*_claim(outlook, view.role), *results] if pressed or willing or outlook.claimed else []


def _cover_story(outlook: Outlook) -> list[Act]:
    role = outlook.claimed or _pick_cover(outlook)
    return [*_claim(outlook, role), *_false_report(outlook, role)] if role else []


def _pick_cover(outlook: Outlook) -> str:
    """A role to claim now, if any: an informer's as a bluff, or when cornered any that could be free."""
    view, traits, table, rng = outlook.view, outlook.traits, outlook.table_notes, outlook.rng
    if view.seat in table.sides or view.seat in table.roles:
        return ""
    ours = Counter(role for seat, role in table.claims.items() if seat in outlook.friends)
    left = Counter({role: traits.dealt[role] for role in traits.claimable}) - Counter(table.roles.values())
    left -= ours
    bluffs = [role for role in left if role in traits.results and traits.results[role].guilty]
    if outlook.hidden and bluffs and table.nights and not ours.keys() & traits.informers:
        exposers = [seat for seat in outlook.exposers if seat in view.living]
        exposed = any((seat, view.seat) in table.reports for seat in exposers)
        unprovoked = outlook.advice.bluff_rate / len(outlook.friends)
        spared = _GUARDED if outlook.guarded else 1
        rate = 0.9 if exposed or outlook.blind else spared * (0.3 if exposers else unprovoked)
        contested = [role for seat in exposers if (role := table.claims.get(seat, "")) in bluffs]
        role = (contested or bluffs)[0]
        if rng.random() < rate and _subjects(outlook, role):
            return role
    theirs = Counter(role for seat, role in table.claims.items() if seat not in table.roles) - ours
    free = list((left - theirs or left).elements())
    return rng.choice(free) if free and _cornered(outlook) else ""


def _subjects(outlook: Outlook, role: str) -> list[int]:
    """Of whom the holder of a role could now report a result: one for each night, and each player once."""
    view, table, results = outlook.view, outlook.table_notes, outlook.traits.results.get(role)
    told = [subject for speaker, subject in table.reports if speaker == view.seat]
    if not (view.alive and results and results.innocent) or len(told) >= table.nights:
        return []
    seats = table.voted_out[: table.nights] if results.of_the_dead else view.others
    return [seat for seat in seats if seat not in told and seat not in table.sides and seat != view.seat]


def _false_report(outlook: Outlook, role: str) -> list[Act]:
    """It finds guilty whoever has exposed its side, then one suspect at a time, and clears the rest."""
    if not (subjects := _subjects(outlook, role)):
        return []
    view, results = outlook.view, outlook.traits.results[role]
    told = [subject for (by, subject), word in outlook.table_notes.reports.items()
            if by == view.seat and word == results.guilty]  # fmt: skip
    strangers = [seat for seat in subjects if seat not in outlook.friends]
    if results.guilty and strangers and len(told) < outlook.traits.hidden_seats:
        subject = max(strangers, key=lambda seat: (seat in outlook.exposers, outlook.blame[seat]))
        if subject in outlook.exposers or not set(told).intersection(view.living):
            return [Act("report", (subject, results.guilty))]
    subject = max(subjects, key=lambda seat: (seat in outlook.friends, -outlook.blame[seat]))
    subject = outlook.rng.choice(subjects) if outlook.guarded else subject
    return [Act("report", (subject, results.innocent))]


def _stance(outlook: Outlook) -> list[Act]:
    """Whom the seat means to vote against. Once others stand accused, that is one of them."""
    view, professed = outlook.view, outlook.professed
    named = [e.target for e in view.events[-4:] if e.kind == "move" and e.actor == view.seat and e.targets]
    accused = [seat for seat in view.accused if seat in view.others]
    if nominee := [seat for seat in named if seat in accused[-1:]]:
        return [Act("intend", tuple(nominee[:1])), Act("accuse", tuple(nominee[:1]))]
    target = max(accused, key=outlook.blame.__getitem__, default=outlook.scapegoat)
    if target is None or outlook.blame[target] <= 0:
        return []
    if _is_leaving(outlook):
        return [Act("accuse", (target,))]
    acts = [Act(verb, (target,)) for verb in ("intend", "accuse")[: 1 + (professed[target] > 0.45)]]
    wronged = [seat for seat, backers in sorted(outlook.backing.items()) if backers > (seat == view.seat)]
    return acts + [Act("defend", (seat,)) for seat in wronged if professed[seat] < 0.1]
