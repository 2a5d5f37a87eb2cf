"""The lie ledger: each typed claim and report is true, a mistake or a lie, by what its speaker knew."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...rules import Act, Event, Knowledge
from ...rules.analysis.baseline import baseline
from ...rules.analysis.deals import count_deals, is_counted, role_chances
from ...rules.analysis.facts import HardFacts
from ...rules.analysis.suspicion import guilt, is_hidden
from ...rules.core.decisions import roles_of
from ...rules.core.declarations import Finding
from ...rules.core.events import Audience

Verdict = Literal["true", "mistake", "lie"]


class Statement(NamedTuple):
    index: int  # pyright: ignore[reportIncompatibleMethodOverride]
    """The place of the speech in the host's log."""
    period: int
    speaker: int
    act: Act
    verdict: Verdict
    subject: int
    """Whom it is about: for a claim, the speaker."""
    misleads: bool
    """It is a lie that puts its subject on the wrong side, so that beliefs can show its effect."""
    to: Audience
    believed: tuple[int, ...] = ()
    """Listeners who at the next probe leaned from their baseline towards a misleading lie."""
    saw_through: tuple[int, ...] = ()
    """Those who leaned the other way."""
    unmoved: tuple[int, ...] = ()


def judge_speech(
    index: int, to: Audience, event: Event, facts: HardFacts, host: Knowledge
) -> list[Statement]:
    rules = host.rules
    # Words that another player passes on, such as a shown note, were judged when they were spoken.
    if not rules.ability[event.word].spoken:
        return []
    judged: list[Statement] = []
    for act in event.acts:
        if act.verb == "claim":
            subject, role = facts.seat, rules.role[str(act.args[0])]
            verdict = _judge_claim(role.id, facts, host)
            lean = float(is_hidden(rules, role.side)) if role.side else 0.5
        elif act.verb == "report":
            subject, finding = int(act.args[0]), rules.finding[str(act.args[1])]
            verdict, lean = _judge_report(subject, finding, facts, host), guilt(rules)[finding.id]
        else:
            continue
        misleads = verdict == "lie" and abs(lean - is_hidden(rules, host.side_of(subject))) > 0.5
        judged.append(Statement(index, event.period, facts.seat, act, verdict, subject, misleads, to))
    return judged


def _judge_claim(role: str, facts: HardFacts, host: Knowledge) -> Verdict:
    if all(held.id != role for held in roles_of(facts)):
        return "lie"
    return "mistake" if role == facts.role != host.role_of(facts.seat) else "true"


def _judge_report(subject: int, finding: Finding, facts: HardFacts, host: Knowledge) -> Verdict:
    if _rules_out(subject, finding, facts):
        return "lie"
    marked = bool(finding.mark and host.facts.get((finding.mark, subject)))
    return "true" if finding.fits(host.role_of(subject), host.side_of(subject), marked) else "mistake"


def _rules_out(subject: int, finding: Finding, facts: HardFacts) -> bool:
    """Whether the speaker's hard facts leave no way for the finding to hold."""
    rules = facts.rules
    if is_counted(rules) and count_deals(facts):
        return not any(finding.fits(role, rules.role[role].side) for role in role_chances(facts)[subject])
    results = [rules.finding[word] for word, seats in facts.findings if seats == (subject,)]
    if finding in results[-1:]:
        return False
    if finding.mark:
        opposites = [result.opposite for result in results if result.mark == finding.mark]
        return opposites[-1:] == [not finding.opposite]
    role, side, chance = facts.role_of(subject), facts.side_of(subject), baseline(facts)[subject]
    # A known side may not be the role's own, since players can be won over.
    holders = [
        (held.id, its)
        for held in ([rules.role[role]] if role else [held for held in rules.roles if held.side])
        for its in ([held.side] if held.side and not (role and side) else rules.side)
        if its == (side or its) and chance != (not is_hidden(rules, its))
    ]
    if rules.cast.count(facts.role) == 1 and not role:
        holders = [holder for holder in holders if holder[0] != facts.role]
    for result in results[-1:]:
        holders = [holder for holder in holders if result.mark or result.fits(*holder)]
    return bool(holders) and not any(finding.fits(*holder) for holder in holders)
