"""Reads a speech's acts from its words."""

from collections.abc import Sequence

from ...rules import Act, Rules
from .clauses import clauses_of
from .lexicon import lexicon_of
from .names import table_names
from .opinions import Opinions
from .pronouns import Pronouns
from .statements import statements_of
from .testimony import Testimony

SHORT_SPEECH = 250
"""In a speech of more characters, one mild word is not yet an accusation."""
ENOUGH = 0.85
"""The favour that makes a defence, and the disfavour that makes an accusation in a longer speech."""


def read_speech(text: str, rules: Rules, names: Sequence[str], speaker: int) -> list[Act]:
    """Every act that the words make, weightiest first. In doubt, nothing is heard.

    It reads English, and knows only the rules and the names, so it cannot tell who is alive.
    """
    lexicon, pronouns = lexicon_of(rules), Pronouns()
    opinions = Opinions(speaker, pronouns)
    testimony = Testimony(lexicon, pronouns, opinions)
    for said in statements_of(clauses_of(text, lexicon, table_names(tuple(names))), pronouns):
        testimony.read(said)
        opinions.read(said)
    testimony.finish()
    seats = range(len(names))
    roles = dict.fromkeys(term.role for term in testimony.claims if term.role)
    votes, favour = opinions.votes, opinions.favour
    voted = sorted((seat for seat in votes if seat != speaker), key=lambda seat: -votes[seat])
    ranked = [seat for seat in favour if seat in seats and (seat not in opinions.gone or favour[seat] <= -3)]
    ranked.sort(key=lambda seat: (seat not in voted, favour[seat]))
    # The wording of a result is not also a hint.
    ranked = [seat for seat in ranked if seat not in testimony.reports or abs(favour[seat]) >= 1]
    enough = 0.55 if len(text) <= SHORT_SPEECH else ENOUGH
    return [
        *(Act("claim", (role,)) for role in roles),
        *(Act("report", report) for report in testimony.reports.items() if report[0] != speaker),
        *(Act("intend", (seat,)) for seat in voted),
        *(Act("accuse", (seat,)) for seat in ranked if favour[seat] <= -enough and seat != speaker),
        *(
            Act("defend", (seat,))
            for seat in reversed(ranked)
            if favour[seat] >= ENOUGH and seat not in voted
        ),
    ]
