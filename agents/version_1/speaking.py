"""What a bot says: the truth with some caution, or on a hidden side a cover story."""

from collections.abc import Iterable, Iterator

from ...rules import Act
from ...rules.analysis.suspicion import guilt
from ...rules.core.declarations import DISCREET
from ...rules.core.moves import MAX_ACTS
from .outlook import Outlook

BLUFF_RATE = 0.12


def in_public(outlook: Outlook, channel: str) -> tuple[Act, ...]:
    story = _cover_story(outlook) if outlook.hidden else _testimony(outlook)
    return _pick(outlook, channel, [*story, *_stance(outlook)])


def to_a_friend(outlook: Outlook, channel: str) -> tuple[Act, ...]:
    """Results in full, then the plan."""
    results = list(_results(outlook))
    claim = _claim(outlook, outlook.view.role) if results and not outlook.hidden else []
    return _pick(outlook, channel, [*claim, *results, *_stance(outlook)])


def has_news(outlook: Outlook) -> bool:
    return not outlook.hidden and any(_results(outlook))


def _pick(outlook: Outlook, channel: str, acts: Iterable[Act]) -> tuple[Act, ...]:
    view = outlook.view
    assert view.decision
    offers = {offer.verb: offer for offer in view.decision.acts}
    fresh = [
        act
        for act in dict.fromkeys(acts)
        if (view.seat, channel, act) not in outlook.notes.said_today
        and act.verb in offers
        and offers[act.verb].allows(act.args)
    ]
    return tuple(fresh[:MAX_ACTS])


def _claim(outlook: Outlook, role: str) -> list[Act]:
    taken = sum(held == role for seat, held in outlook.table_notes.roles.items() if seat != outlook.view.seat)
    if role == outlook.view.role and taken >= outlook.traits.dealt[role] > 0:
        # The table would take a successor for a liar, so it names the role that it was dealt.
        role = "" if outlook.notes.dealt in outlook.traits.hidden else outlook.notes.dealt
    safe = role and DISCREET not in outlook.view.rules.role[role].traits
    return [Act("claim", (role,))] if safe and outlook.claimed != role else []


def _results(outlook: Outlook) -> Iterator[Act]:
    """Results that the table has not heard from this seat: the guilty first, and the living."""
    view, guilty = outlook.view, guilt(outlook.view.rules)
    found = sorted(
        outlook.notes.findings.items(), key=lambda item: (item[0] not in view.living, -guilty[item[1]])
    )
    for seat, word in found:
        if (view.seat, seat) not in outlook.table_notes.reports:
            # Naming a friend's role would only make a target of them.
            safe = view.side if guilty[word] == 0 and outlook.traits.weight.get(word) else word
            yield Act("report", (seat, safe))


def _cornered(outlook: Outlook) -> bool:
    view = outlook.view
    backers = sum(target == view.seat for target in outlook.notes.aims_today.values())
    assert view.decision
    return 3 * backers > len(view.living) or view.rules.topic[view.decision.topic].words is not None


def _testimony(outlook: Outlook) -> list[Act]:
    view, notes = outlook.view, outlook.notes
    results = list(_results(outlook))
    caught = any(outlook.suspicion[seat] > 0.8 and seat in view.living for seat in notes.findings)
    rivals = [
        seat for seat, role in outlook.table_notes.claims.items() if role == view.role and seat != view.seat
    ]
    usurped = len(rivals) >= outlook.traits.dealt[view.role] > 0
    ripe = results and (len(notes.findings) > 1 or len(view.living) <= 6 or outlook.claimed == view.role)
    return [*_claim(outlook, view.role), *results] if caught or usurped or ripe or _cornered(outlook) else []


def _cover_story(outlook: Outlook) -> list[Act]:
    view, notes, traits, rng = outlook.view, outlook.notes, outlook.traits, outlook.rng
    posing = any(notes.claims.get(seat) in traits.informers for seat in outlook.friends - {view.seat})
    exposers = [seat for seat in outlook.exposers if seat in view.living]
    free = [role for role in traits.informers if role not in outlook.table_notes.roles.values()]
    if outlook.claimed in traits.informers:
        return _false_report(outlook, exposers)
    if free and not posing and not outlook.claimed:
        exposed = any((seat, view.seat) in notes.reports for seat in exposers)
        rate = 0.9 if exposed else 0.3 if exposers else BLUFF_RATE / len(outlook.friends)
        if rng.random() < rate:
            contested = [role for seat in exposers if (role := notes.claims.get(seat, "")) in free]
            role = (contested or free)[0]
            return [*_claim(outlook, role), *_false_report(outlook, exposers)]
    if _cornered(outlook) and traits.plain and not outlook.claimed:
        return _claim(outlook, max(traits.plain, key=traits.dealt.__getitem__))
    return []


def _false_report(outlook: Outlook, exposers: list[int]) -> list[Act]:
    """One invented result for each night so far, never twice about the same player."""
    view, reports = outlook.view, outlook.table_notes.reports
    fresh = [seat for seat in view.others if (view.seat, seat) not in reports]
    if not fresh or sum(speaker == view.seat for speaker, _ in reports) >= max(1, (view.period + 1) // 2):
        return []
    subject = max(fresh, key=lambda seat: (seat in exposers, outlook.blame[seat]))
    honest = next((side.id for side in view.rules.sides if not side.hidden), view.side)
    return [Act("report", (subject, honest if subject in outlook.friends else view.side))]


def _stance(outlook: Outlook) -> list[Act]:
    target = outlook.scapegoat
    if target is None or outlook.blame[target] <= 0:
        return []
    acts = [Act("intend", (target,))]
    if outlook.hidden or outlook.suspicion[target] > 0.45:
        acts.append(Act("accuse", (target,)))
    if not outlook.hidden:
        wronged = {seat for seat in outlook.notes.aims_today.values() if outlook.suspicion[seat] < 0.1}
        acts += [Act("defend", (seat,)) for seat in sorted(wronged)]
    return acts
