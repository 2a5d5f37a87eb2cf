"""Reads a speech's acts from its words."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ...rules import Act, Rules
from . import patterns
from .clauses import CALLED, Clause, clauses_of
from .cues import NEGATIONS, cues_in
from .lexicon import Lexicon, Term, lexicon_of
from .names import table_names
from .spelling import word_set

ENOUGH = 1.0
"""The weight of words for or against a player at which an act is heard."""

_THIRD = {"he": "", "she": "", "they": "", "him": "", "them": "", "his": "'s", "their": "'s", "her": ""}
_CONDITIONS = word_set("if unless whether until when")
_ANYBODY = word_set(
    "someone somebody anyone anybody everyone everybody whoever who those people players others nobody ones"
)
_OWN = word_set("i me my myself we us our")
_BEFORE_OBJECT = word_set(
    """against at on to with for of about towards onto from after before like by than over behind between
    unlike and
    accusing accused accuse accuses targeting targeted target targets framing frame killed kill killing
    defended defending defends
    voted voting vote votes eliminate eliminating eliminated blame blaming protect protecting saved save
    saving suspecting suspects
    called calling backed backing following followed echoing echoed out pushing pushed questioning
    attacking attacked divined checked"""
)
_HEDGES = word_set(
    """think believe guess feel bet suspect maybe perhaps probably likely might may could must seems seem
    looks look
    feels sounds appears like possibly unlikely less reads read"""
)
_NOT_A_ROLE = word_set(
    """'s claim claims claimant claimants co result results target targets hunter hunting hunt kill side team
    vote check"""
)
_PAST = word_set("was were flipped voted did had yesterday earlier")


def read_speech(text: str, rules: Rules, names: Sequence[str], speaker: int) -> list[Act]:
    """Every act that the words make, weightiest first. In doubt, nothing is heard.

    It reads English, and knows only the rules and the names, so it cannot tell who is alive.
    """
    lexicon = lexicon_of(rules)
    reading = _Reading(lexicon, speaker)
    for clause in clauses_of(text, lexicon, table_names(tuple(names))):
        reading.read(clause)
    return reading.acts()


def _seats(symbol: str) -> list[int]:
    return [int(seat) for seat in symbol[1:].split("+")]


class _Reading:
    """What has been heard so far, and whom the pronouns mean."""

    def __init__(self, lexicon: Lexicon, speaker: int) -> None:
        self.lexicon = lexicon
        self.speaker = speaker
        self.claims: list[Term] = []
        self.reports: dict[int, str] = {}
        self.assertions: dict[int, tuple[str, float]] = {}
        self.votes: dict[int, float] = defaultdict(float)
        self.favour: dict[int, float] = defaultdict(float)
        self.topic = self.addressee = self.checked = ""
        self.checking = 0
        self.conditional = self.retold = False

    def acts(self) -> list[Act]:
        if any(term.checks for term in self.claims):
            for seat, (finding, weight) in self.assertions.items():
                self.reports.setdefault(seat, finding)
                self.favour[seat] -= weight
        me = self.speaker
        roles = dict.fromkeys(term.role for term in self.claims if term.role and me >= 0)
        claims = [Act("claim", (role,)) for role in roles]
        reports = [Act("report", report) for report in self.reports.items() if report[0] != me]
        against = {seat: -favour + 3 * self.votes.get(seat, 0) for seat, favour in self.favour.items()}
        votes = [seat for seat, weight in self.votes.items() if weight > 0 and seat != me]
        votes.sort(key=lambda seat: -self.votes[seat])
        ranked = sorted(self.favour, key=lambda seat: -against[seat])
        accused = [seat for seat in ranked if self.favour[seat] <= -ENOUGH and seat != me]
        defended = [
            seat for seat in reversed(ranked) if self.favour[seat] >= ENOUGH and seat not in (*votes, -1)
        ]
        return [
            *claims,
            *reports,
            *(Act("intend", (seat,)) for seat in votes),
            *(Act("accuse", (seat,)) for seat in accused),
            *(Act("defend", (seat,)) for seat in defended),
        ]

    def read(self, clause: Clause) -> None:
        if clause.paragraph:
            self.topic = ""
        if clause.opens:
            self.conditional = self.retold = False
            self.checking = max(0, self.checking - 1)
        words = self._resolve(clause.words)
        if not words:
            return
        if words[0] in _CONDITIONS or words[:2] in (["and", "if"], ["what", "if"]):
            self.conditional = self.conditional or words[0] in ("if", "and", "what")
            return
        line = " ".join(words)
        about = "@" in line
        if about or " i am " in line:
            if retold := patterns.HEARSAY.search(line):
                line, self.retold, self.checking = line[: retold.end()], True, 0
                words = line.split()
            elif self.retold and words[0] == "and" and words[1:2] != ["i"]:
                return
        if clause.asks:
            return
        if unreal := patterns.UNREAL.search(line):
            line = line[: unreal.start()].rstrip()
        if not self.conditional:
            self._claims(line)
            line = self._verdicts(line)
        if about:
            line = self._stances(self._votes(line))
        if not self.conditional:
            self._cues(line.split())

    def _resolve(self, words: list[str]) -> list[str]:
        """The clause with names for its pronouns. Its subject, if that is a player, becomes the topic."""
        found: list[str] = []
        subject = False
        for place, word in enumerate(words):
            after = words[place + 1] if place + 1 < len(words) else ""
            before = found[-1] if found else ""
            if word[0] == "@":
                if (place and words[place - 1] == CALLED) or (
                    not place and after in ("", "you", "your", "i", "please")
                ):
                    self.addressee = word
                    if not found and after in ("you", "your", "i", "please", "let", "if"):
                        continue
                if not subject and (
                    before not in _BEFORE_OBJECT or (len(found) == 1 and before in ("and", "for"))
                ):
                    self.topic, subject = word, True
            elif word in _THIRD and self.topic:
                owns = _THIRD[word] or (
                    word == "her"
                    and after.isalpha()
                    and after
                    not in (
                        "out",
                        "as",
                        "today",
                        "last",
                        "and",
                        "to",
                        "off",
                        "a",
                        "the",
                        "too",
                        "for",
                        "tonight",
                    )
                )
                found += [self.topic, "'s"] if owns else [self.topic]
                subject = True
                continue
            elif (
                word in ("you", "your")
                and self.addressee
                and after not in ("guys", "know")
                and not (word == "your" and (after[:1].isupper() or after in ("real", "true")))
            ):
                found += [self.addressee, "'s"] if word == "your" else [self.addressee]
                if not subject and before not in _BEFORE_OBJECT:
                    self.topic, subject = self.addressee, True
                continue
            elif not subject and (
                word in _ANYBODY or (word.startswith("EVIL") and place < 3 and before in ("the", ""))
            ):
                self.topic = ""
            if word != CALLED:
                found.append(word)
        return found

    def _claims(self, line: str) -> None:
        if patterns.SELF_DEFENCE.search(line):
            self.favour[self.speaker] += ENOUGH
        if line.islower():
            return
        for pattern in patterns.CLAIMS:
            found = pattern.search(line)
            if not found or patterns.RETRACTION.search(line[: found.start()]):
                continue
            term = self.lexicon.term[found["term"]]
            after = line[found.end() :].split()[:1]
            if after and after[0] in _NOT_A_ROLE - {"co", "side", "team"}:
                continue
            if pattern is patterns.CLAIMS[-1] and (term.plain or patterns.RETRACTION.search(line)):
                continue
            if term.role or term.checks:
                self.claims.append(term)
            elif term.kind == "GOOD":
                self.favour[self.speaker] += ENOUGH
            return

    def _verdicts(self, line: str) -> str:
        """Hears `Bo is Mafia` as a report, an accusation or a defence. Gives the line without it."""
        if (
            (check := patterns.OWN_CHECK.search(line))
            and not self.retold
            and not NEGATIONS & set(line[: check.end()].split())
        ):
            self.checking = 2
            self.checked = check["who"] or check["also"] or check["of"] or check["on"] or ""
            self.topic = self.checked or self.topic
        if line.islower():
            return line
        found = list(patterns.VERDICT.finditer(line)) or list(patterns.REVERSED_VERDICT.finditer(line))
        for verdict in found:
            self._verdict(verdict, line)
        if not found and self.checking and self.checked and (bare := patterns.BARE_RESULT.search(line)):
            term = self.lexicon.term[bare["term"]]
            if finding := term.denied if bare["link"] else term.finding:
                self.reports |= dict.fromkeys(_seats(self.checked), finding)
                self.checking = 0
        return line

    def _verdict(self, verdict: re.Match[str], line: str) -> None:
        term = self.lexicon.term[verdict["term"]]
        before, link = line[: verdict.start()].split(), verdict["link"].split()
        after = line[verdict.end() :].split()[:1]
        said = {*before[-5:], *verdict[0].split()}
        denied = (len(NEGATIONS & said) + ("doubt" in said)) % 2 == 1
        hedged = bool(_HEDGES & said)
        finding = term.denied if denied else term.finding
        seats = _seats(verdict["who"])
        if after and after[0] in _NOT_A_ROLE - {"result", "side", "team"}:
            return
        self.topic = verdict["who"]
        if self.checking and finding and not hedged and self.checked in ("", verdict["who"]):
            self.reports |= dict.fromkeys(seats, finding)
            self.checked, self.checking = "", 1
            return
        if (not link and (before or after or "the" in said)) or {"was", "were", "flipped"} & set(link):
            if {"was", "were"} & set(link) and finding and not hedged and not denied:
                self.assertions |= dict.fromkeys(seats, (finding, 0.0))
            return
        weight = {"EVIL": -1.5, "GOOD": 1.2, "OTHER": 0.0}[term.kind]
        if term.kind == "GOOD" and not term.plain and not {"real", "true", "confirmed", "genuine"} & said:
            weight = 0.0
        weight = -weight if denied else weight
        for seat in seats:
            self.favour[seat] += weight
            if finding and not hedged and seat not in self.assertions:
                self.assertions[seat] = finding, weight

    def _is_own(self, before: list[str]) -> bool:
        """Whether the speaker is the one who does what follows these words."""
        for word in reversed(before):
            if word in _OWN:
                return True
            if word[0] == "@":
                return len(before) == 1 or bool(
                    {"urge", "ask", "encourage", "need", "want"} & set(before) and "i" in before
                )
            if (
                word in _ANYBODY - {"everyone", "everybody"}
                or word in ("they", "he", "she", "their", "his", "her", "your")
                or word.startswith("EVIL")
            ):
                return word.startswith("EVIL") and "my" in before
        return True

    def _votes(self, line: str) -> str:
        for pattern in patterns.VOTES:
            for found in pattern.finditer(line):
                before = line[: found.start()].split()
                after = line[found.end() :].split()
                verb = found[0].split()[0]
                if not self._is_own(before) or _PAST & {*before, *after[:2]}:
                    continue
                bare = not _OWN & {*before, verb}
                if (
                    bare
                    and verb.endswith("ing")
                    and (len(before) > 1 or len(after) > 2)
                    and not {"today", "could"} & set(after)
                ):
                    continue
                if (
                    before[-1:]
                    and before[-1]
                    in ("the", "that", "a", "for", "after", "by", "of", "before", "about", "those")
                    and verb != found["who"]
                ):
                    continue
                if bare and before[-1:] == ["to"] and "time" not in before:
                    continue
                self.topic = found["who"]
                for seat in _seats(found["who"]):
                    if NEGATIONS & set(before[-5:]):
                        self.favour[seat] += ENOUGH * (not {"ready", "yet"} & {*before, *after})
                    else:
                        self.votes[seat] += 0.5 if self.conditional else 1
        return line

    def _stances(self, line: str) -> str:
        for weight, pattern in patterns.STANCES:
            while found := pattern.search(line):
                before = line[: found.start()].split()
                said = {*before[-4:], *found[0].split()}
                if not self._is_own(before) or self.conditional or _PAST & set(before[-3:]):
                    break
                self.topic = found["who"]
                for seat in _seats(found["who"]):
                    self.favour[seat] += (
                        (-weight if abs(weight) >= ENOUGH else 0) if NEGATIONS & said else weight
                    )
                line = f"{line[: found.start()]}{found['who']}{line[found.end() :]}"
        return line

    def _cues(self, words: list[str]) -> None:
        for start, end, weight in cues_in(words):
            before = words[:start]
            about = self._described(before, words[end:])
            if not about:
                continue
            if len(NEGATIONS.intersection(before[-4:])) % 2:
                weight = -weight if abs(weight) >= ENOUGH else 0
            for seat in _seats(about):
                if seat != self.speaker:
                    self.favour[seat] += weight

    def _described(self, before: list[str], after: list[str]) -> str:
        """The player of whom a cue is said."""
        if (
            after[:1]
            and after[0] in ("of", "about", "on", "towards", "onto", "me", "us", "myself")
            and before[-1:] != ["is"]
            and "@" not in "".join(before)
        ):
            return ""
        if self.topic in before:
            return self.topic
        if {"i", "we", "my", "us", "me", "our"} & set(before) and not {
            "think",
            "find",
            "feel",
            "makes",
        } & set(before):
            return ""
        return self.topic
