"""Advice for the Polish rulesets."""

from collections import Counter

from .....rules.core import View
from .....rules.polish.day import LATE_BALLOT
from .....rules.polish.open_vote import LATE
from .....rules.polish.orders import ORDERING
from ..clues import since
from ..kinds import Advice, Results
from . import clans, day, demons, town
from .sightings import infer


def _can_wait(view: View) -> bool:
    assert view.decision
    return view.decision.topic != LATE_BALLOT.id and not view.get(None, LATE)


def _convict(view: View) -> list[int]:
    """Orders are placed between the open vote and the jailing."""
    assert view.decision
    ballots = since(view, 0) if view.decision.topic == ORDERING.id else ()
    return [seat for seat, _ in Counter(e.target for e in ballots if e.kind == "ballot").most_common(1)]


ADVICE = Advice(
    {**clans.WORTH, **day.WORTH, **demons.WORTH, **town.WORTH},
    results={
        "chaplain": Results("sinless", "sinful"),
        # The rest report too seldom, or too little, to make a cover.
        **dict.fromkeys(("commissar", "investigator", "sergeant", "mayor", "attorney"), Results()),
        **dict.fromkeys(("journalist", "van_helsing"), Results()),
    },
    # The clans win by removing the police, and the Journalist has his newspaper.
    hunted=("commissar", "investigator", "sergeant", "mayor", "attorney", "journalist"),
    wary=("chaplain", "van_helsing"),
    can_wait=_can_wait,
    late_counts_less=lambda view: view.rules.id == "polish-full",
    leaving=_convict,
    agrees_early=True,
    disowns=True,
    bluff_rate=0.02,
    infer=infer,
)

__all__ = ["ADVICE"]
