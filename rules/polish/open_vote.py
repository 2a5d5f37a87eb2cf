"""What open talk adds to the day: a player takes the floor to vote, as to speak (OT-5)."""

from dataclasses import replace

from ..core import Ability, Knowledge, Mark, Rules
from ..mechanics import floor, talk
from .options import PolishOptions

VOTED = Mark.count("voted", seen="holder")
LATE = Mark.count("late_window", "The late window is open.", "table")


def with_open_vote(rules: Rules, options: PolishOptions) -> Rules:
    if not options.open_talk:
        return rules
    common = tuple(_at_any_time(ability) if ability.id == "vote" else ability for ability in rules.common)
    rules = replace(rules, common=common, declarations=(*rules.declarations, VOTED, LATE))
    return floor.with_open_talk(rules, options)


def _at_any_time(vote: Ability) -> Ability:
    text = vote.text.replace("after any of your turns to speak", "in place of a speech")
    return replace(vote, text=text, when=(talk.SPEECH, *vote.when[1:]), ready=_has_vote)


def _has_vote(known: Knowledge) -> bool:
    return not known.own(VOTED)
