"""Whom a speech is for and against, and whom it would vote out."""

import re
from collections import defaultdict

from . import patterns
from .cues import NEGATIONS, cues_in
from .pronouns import ANYBODY, Pronouns
from .spelling import word_set
from .statements import Statement, seats_of

_OWN = word_set("i me my myself we us our")
_OTHERS = ANYBODY - {"everyone", "everybody"} | word_set("they he she their his her your")
_PAST = word_set("was were voted did had yesterday earlier helped why reason when initially")
_NO_ORDER = word_set("the that a to my his her their would will could can failed initial")
_HEDGES = word_set("could might may either sounding seeming look appear")
_VOTE_WORDS = re.compile(
    "vot|lynch|elimin|exec|exil|kill|hang|kick|remov|banish|expel|oust| rid | out | go|stick|judg|choice"
    "|ballot|final| die|leave"
)
_LOOKS = word_set("be like as classic textbook typical perfect for how what a")
_WAYS = word_set("move moves play behavior behaviour tactic strategy like vibes vibe energy ish")


class Opinions:
    """`favour` is below zero for the players who are spoken against."""

    def __init__(self, speaker: int, pronouns: Pronouns) -> None:
        self.speaker, self.pronouns = speaker, pronouns
        self.favour: defaultdict[int, float] = defaultdict(float)
        self.votes: defaultdict[int, float] = defaultdict(float)
        self.gone: set[int] = set()
        """Those of whom the speech says that they are out of the game."""

    def defend_self(self) -> None:
        self.favour[self.speaker] = 1.0

    def read(self, said: Statement) -> None:
        line, words = said.line, said.words
        if "@" in line:
            if gone := patterns.GONE.search(line):
                self.gone.update(seats_of(gone["who"]) * (not said.conditional))
            if (victim := gone or patterns.VICTIM.search(line)) and victim["who"] == self.pronouns.topic:
                self.pronouns.topic = ""
            if _VOTE_WORDS.search(line):
                self._votes(said)
            if not said.conditional:
                words = self._stances(line).split()
        if self.pronouns.topic and said.on_topic and not said.conditional:
            self._cues(words)

    def _votes(self, said: Statement) -> None:
        line = said.line
        found = [match for pattern in patterns.VOTES for match in pattern.finditer(line)]
        if not found and not (said.conditional or said.retold) and (said.opens or " vote " in line):
            orders = (pattern.search(line) for pattern in patterns.ORDERS)
            found = [order for order in orders if order and said.words[0] not in _NO_ORDER]
        for match in found:
            before, after = line[: match.start()].split(), line[match.end() :].split()
            if _PAST & {*before, *after[:2]} or (said.conditional and " i " not in match[0]):
                continue
            self.pronouns.topic = match["who"]
            denied = match.groupdict().get("not") or not NEGATIONS.isdisjoint(
                [*before[-4:], *match[0].split()]
            )
            for seat in seats_of(match["who"]):
                if denied:
                    self.favour[seat] += "yet" not in after
                else:
                    self.votes[seat] += 0.5 if said.conditional else 1

    def _stances(self, line: str) -> str:
        """Gives the line without the phrases that it has weighed."""
        for weight, pattern in patterns.STANCES:
            while found := pattern.search(line):
                who, before = found["who"] or found["left"], line[: found.start()].split()
                if not _is_own(before) or _PAST & set(before[-3:]):
                    break
                self.pronouns.topic = who
                denied = not NEGATIONS.isdisjoint(
                    [*before[-4:], *found[0].split()[1:], *line[found.end() :].split()[:1]]
                )
                for seat in seats_of(who):
                    self.favour[seat] += weight if not denied else -weight * (abs(weight) >= 1.5)
                line = f"{line[: found.start()]} {who}{line[found.end() :]}"
        return line

    def _cues(self, words: list[str]) -> None:
        topic, total = self.pronouns.topic, 0.0
        for start, end, weight in cues_in(words):
            before = words[:start]
            if not _describes(topic, before, words[start], words[end:]):
                continue
            if len(NEGATIONS.intersection(before[-4:])) % 2:
                weight = (
                    -weight
                    * (abs(weight) >= 1)
                    * (
                        1
                        if words[start].startswith(("sus", "trust", "ly")) and "nothing" not in before
                        else 0.6
                    )
                )
            total += weight / 3 if weight > 0 and not _HEDGES.isdisjoint(before) else weight
        for place, word in enumerate(words):
            if word[:4] == "GOOD" and (words[place + 1 : place + 3] == ["to", "me"]) and topic not in words:
                total += NEGATIONS.isdisjoint(words)  # `That reads as innocent to me.`
            # `That is a classic Mafia move.`
            if word[:4] != "EVIL" or not NEGATIONS.isdisjoint(words[:place]):
                continue
            if _LOOKS.intersection(words[place - 1 : place]) or _WAYS.intersection(
                words[place + 1 : place + 2]
            ):
                total -= 0.6 * (not patterns.VERDICT.search(f" {' '.join(words)} "))
                break
        for seat in seats_of(topic) if total else ():
            self.favour[seat] += total * (seat != self.speaker)


def _is_own(before: list[str]) -> bool:
    """Whether the speaker is the one who does what follows these words."""
    if "i" in before and not {"agree", "share"}.isdisjoint(before):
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
    following = after[0] if after else ""
    if cue.startswith(("susp", "sus", "wary", "doubt")) and (
        following in ("of", "about", "me") or following[:1] == "@"
    ):
        return False
    if cue in ("suspects", "suspected", "suspecting") and "the" not in before[-3:]:
        return False
    if topic in before or topic in after:
        return True
    return _OWN.isdisjoint(before) or not {"think", "find", "feel", "makes", "me"}.isdisjoint(before)
