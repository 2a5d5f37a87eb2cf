"""Reads a speech's acts from its words."""

from collections.abc import Sequence

from ...rules import Act, Rules
from .clauses import clauses_of
from .evidence import Evidence
from .lexicon import lexicon_of
from .names import table_names
from .opinions import Opinions
from .pronouns import Pronouns
from .statements import statements_of
from .testimony import Testimony

SHORT_SPEECH = 250
"""Up to this many characters the rules decide whom a speech is for and against, and beyond it `Evidence`."""
ENOUGH_AGAINST = -0.55
ENOUGH_FOR = 0.85
ENOUGH_ODDS = -0.25


def read_speech(text: str, rules: Rules, names: Sequence[str], speaker: int) -> list[Act]:
    """Every act that the words make, weightiest first. In doubt, nothing is heard.

    It reads English, and knows only the rules and the names, so it cannot tell who is alive.
    """
    testimony, evidence = gather(text, rules, names, speaker)
    opinions = testimony.opinions
    accused, defended = _by_rules(opinions) if len(text) <= SHORT_SPEECH else _by_odds(evidence)
    roles = dict.fromkeys(term.role for term in testimony.claims.terms if term.role)
    voted = sorted(
        (seat for seat in opinions.votes if seat != speaker), key=lambda seat: -opinions.votes[seat]
    )
    # The wording of a result is not also a hint.
    settled = {seat for seat in testimony.reports if abs(opinions.favour[seat]) < 1}
    accused.sort(key=lambda seat: seat not in voted)
    return [
        *(Act("claim", (role,)) for role in roles),
        *(Act("report", report) for report in testimony.reports.items() if report[0] != speaker),
        *(Act("intend", (seat,)) for seat in voted),
        *(Act("accuse", (seat,)) for seat in accused if seat not in settled and seat != speaker),
        *(Act("defend", (seat,)) for seat in defended if seat not in (*settled, *voted) and seat >= 0),
    ]


def gather(text: str, rules: Rules, names: Sequence[str], speaker: int) -> tuple[Testimony, Evidence]:
    lexicon, pronouns = lexicon_of(rules), Pronouns()
    opinions = Opinions(speaker, pronouns)
    testimony, evidence = Testimony(lexicon, pronouns, opinions), Evidence(opinions)
    for said in statements_of(clauses_of(text, lexicon, table_names(tuple(names))), pronouns):
        testimony.read(said)
        opinions.read(said)
        evidence.read(said)
    testimony.finish()
    return testimony, evidence


def _by_rules(opinions: Opinions) -> tuple[list[int], list[int]]:
    """The accused and the defended, each with the clearest first."""
    favour = opinions.favour
    ranked = sorted(
        (seat for seat in favour if seat not in opinions.gone or favour[seat] <= -3), key=favour.__getitem__
    )
    return (
        [seat for seat in ranked if favour[seat] <= ENOUGH_AGAINST],
        [seat for seat in reversed(ranked) if favour[seat] >= ENOUGH_FOR],
    )


def _by_odds(evidence: Evidence) -> tuple[list[int], list[int]]:
    odds, opinions = evidence.odds(), evidence.opinions
    accused = [seat for seat in odds if odds[seat].accuse > max(ENOUGH_ODDS, odds[seat].defend)]
    # A vote alone is not also an accusation.
    accused = [
        seat for seat in accused if seat not in opinions.votes or opinions.favour[seat] <= ENOUGH_AGAINST
    ]
    defended = [
        seat
        for seat in odds
        if seat not in accused and (odds[seat].defend > ENOUGH_ODDS or opinions.vouched_for(seat))
    ]
    accused.sort(key=lambda seat: -odds[seat].vote)
    defended.sort(key=lambda seat: -odds[seat].defend)
    return accused, defended + [opinions.speaker] * (opinions.favour[opinions.speaker] >= ENOUGH_FOR)
