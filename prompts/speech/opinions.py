"""Whom a speech is for and against, and whom it would vote out."""

import re
from collections import defaultdict

from . import patterns
from .cues import NEGATIONS, cues_in
from .pronouns import ANYBODY, Pronouns
from .spelling import word_set
from .stances import STANCES
from .statements import Statement, seats_of

_OWN = word_set("i me my myself we us our")
_OTHERS = ANYBODY - {"everyone", "everybody"} | word_set("they he she their his her your")
_PAST = word_set("was were voted did had yesterday earlier helped why reason when initially before")
_NO_ORDER = word_set("the that a my his her their would will could can failed initial")
_HEDGES = word_set("could might may either sounding seeming appear")
_IMPRESSIONS = word_set("think find feel makes me notice noticed noticing see believe reckon guess")
_DENIED_IN_FULL = word_set("suspicious sus suspect lying trustworthy credible genuine")
_VOTE_WORDS = word_set(
    """vote votes voting lynch lynching eliminate eliminating eliminated elim execute executing executed exile
    exiling exiled kill killing killed hang hanging kick remove removing removed banish banishing expel oust
    nominate hunt yeet down rid out finalize ballot judgment choice push pushing go going stick sticking die
    leave voted lynched target get gone"""
)
_THREAT = re.compile(" (?:i|my|we will) ")
"""A vote on a condition counts if it is the speaker's own: `Speak up, or we will vote you out.`"""


class Opinions:
    """`favour` is below zero for the players who are spoken against."""

    def __init__(self, speaker: int, pronouns: Pronouns) -> None:
        self.speaker, self.pronouns = speaker, pronouns
        self.favour: defaultdict[int, float] = defaultdict(float)
        self.weights: list[tuple[int, float]] = []
        """What made up the favour, in order."""
        self.votes: defaultdict[int, float] = defaultdict(float)
        self.gone: set[int] = set()
        """Those of whom the speech says that they are out of the game."""

    def weigh(self, seat: int, weight: float) -> None:
        if weight:
            self.favour[seat] += weight
            self.weights.append((seat, weight))

    def vouched_for(self, seat: int) -> bool:
        """Whether the speech plainly sides with a living player, and says next to nothing against them."""
        own = [weight for other, weight in self.weights if other == seat] or [0]
        return max(own) >= 1.5 and min(own) > -0.5 and seat not in self.gone

    def defend_self(self) -> None:
        self.favour[self.speaker] = 1.0

    def read(self, said: Statement) -> None:
        line, words = said.line, said.words
        if "@" in line and not said.hinted:
            if gone := patterns.GONE.search(line):
                self.gone.update(seats_of(gone["who"]) * (not said.conditional))
            if (victim := gone or patterns.VICTIM.search(line)) and victim["who"] == self.pronouns.topic:
                self.pronouns.topic = ""
            if not _VOTE_WORDS.isdisjoint(words):
                self._votes(said)
            if not said.conditional and (rest := self._stances(line, words)) is not line:
                words = rest.split()
        if self.pronouns.topic and said.on_topic and not said.conditional:
            weight = _weigh_cues(words, self.pronouns.topic) + _weigh_likeness(line)
            for seat in seats_of(self.pronouns.topic):
                if seat != self.speaker and not (said.hinted and weight > 0):
                    self.weigh(seat, weight)

    def _votes(self, said: Statement) -> None:
        line = said.line
        found = [match for pattern in patterns.VOTES for match in pattern.finditer(line)]
        orders = said.opens or " vote " in line or " not " in line or len(said.words) == 2
        if orders and not (found or said.conditional or said.retold or said.words[0] in _NO_ORDER):
            found = list(filter(None, (pattern.search(line) for pattern in patterns.ORDERS)))
        if not found and not said.retold and (endorsed := patterns.ENDORSED_VOTE.search(line)):
            found = [endorsed] * _is_own(line[: endorsed.start()].split())
        for match in found:
            before, after = line[: match.start()].split(), line[match.end() :].split()
            if _PAST & {*before, *after[:2]} or (said.conditional and not _THREAT.search(line)):
                continue
            self.pronouns.topic = match["who"]
            for seat in seats_of(match["who"]):
                if not NEGATIONS.isdisjoint([*before[-4:], *match[0].split()]):
                    self.weigh(seat, 1.5 * ("yet" not in after))
                else:
                    self.votes[seat] += 0.5 if said.conditional else 1

    def _stances(self, line: str, words: list[str]) -> str:
        """Gives the line without the phrases that it has weighed."""
        for pattern, weight in STANCES.likely(words):
            while found := pattern.search(line):
                who, before = found["who"] or found["left"], line[: found.start()].split()
                if not _is_own(before) or _PAST & set(before[-3:]):
                    break
                self.pronouns.topic = who
                around = [*before[-4:], *found[0].split()[1:], *line[found.end() :].split()[:1]]
                stressed = 1.5 if "most" in around and weight <= -1 else 1
                for seat in seats_of(who):
                    self.weigh(
                        seat, weight * (stressed if NEGATIONS.isdisjoint(around) else -(abs(weight) >= 1.5))
                    )
                line = f"{line[: found.start()]} {who}{line[found.end() :]}"
        return line


def _weigh_cues(words: list[str], topic: str) -> float:
    total = 0.0
    for start, end, weight in cues_in(words):
        before = words[:start]
        if not _describes(topic, before, words[start], words[end:]):
            continue
        if len(NEGATIONS.intersection(before[-4:])) % 2:
            in_full = words[start] in _DENIED_IN_FULL and not {"nothing", "necessarily", "inherently"} & set(
                before
            )
            weight *= -1 if in_full or weight >= 1 else -0.4 * (weight <= -1)
        total += weight / 3 if weight > 0 and not _HEDGES.isdisjoint(before) else weight
    return total


def _weigh_likeness(line: str) -> float:
    """For `That is a classic Mafia move`, and `That reads as innocent to me`."""
    found = not line.islower() and patterns.LIKENESS.search(line)
    if not found or not NEGATIONS.isdisjoint(line[: found.end()].split()) or patterns.VERDICT.search(line):
        return 0
    return 1 if found["good"] else -0.6


def _is_own(before: list[str]) -> bool:
    """Whether the speaker is the one who does what follows these words."""
    if before[-1:] == ["it"] or ("i" in before and not {"agree", "share"}.isdisjoint(before)):
        return True
    for word in reversed(before):
        if word in _OWN:
            return True
        if word[0] == "@" or word in _OTHERS:
            return False
        if word[:4] == "EVIL":
            return "my" in before or "likely" in before
    return before[-1:] != ["to"]


def _describes(topic: str, before: list[str], cue: str, after: list[str]) -> bool:
    """Whether a cue is said of the topic. It is not in `Bo is suspicious of Cy` or `I was too quiet`."""
    following = after[0] if after else " "
    if cue == "suspect" and not NEGATIONS.isdisjoint(before[-6:-2]):
        return False
    if cue == "cleared" and {"is", "was", "been", "'s", "are"}.isdisjoint(before):
        return False
    if cue.startswith(("sus", "wary")) and (following in ("of", "about", "me") or following[0] == "@"):
        return False
    if cue.startswith("suspect") and (cue != "suspect" or before[-1:] == ["to"]) and "the" not in before[-3:]:
        return False
    return topic in before or topic in after or _OWN.isdisjoint(before) or not _IMPRESSIONS.isdisjoint(before)
