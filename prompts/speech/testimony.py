"""What a speech says of others' roles and sides: reports, and verdicts such as `Bo is Mafia`."""

import re
from collections.abc import Iterable

from . import patterns
from .claims import GUILT, PERSONAL, Claims
from .cues import NEGATIONS
from .lexicon import MADMEN, NOUNS, Lexicon
from .opinions import Opinions
from .pronouns import Pronouns
from .spelling import word_set
from .statements import Statement, seats_of

_HEDGES = word_set(
    """think believe guess feel bet suspect maybe perhaps probably likely might may could seems seem
    looks look feels sounds appears like possibly potentially unlikely less reads leaning imply implies
    therefore thus means suggests certain convinced either possible"""
)
_INFERRING = word_set("shows confirms proves")
_CONCLUSIONS = tuple(f" {it} {verb} " for it in ("that", "this") for verb in ("makes", "means", "leaves"))
_PAST = word_set("was were flipped turned")
_SAYING = word_set("says said claims claimed according")
_VOUCHING = word_set("real true confirmed genuine legit proven verified only sole believe")
_WEIGHTS = {"EVIL": GUILT, "GOOD": 1.5, "OTHER": 0.0}


class Testimony:
    """Verdicts that are no reports go to `opinions`."""

    def __init__(self, lexicon: Lexicon, pronouns: Pronouns, opinions: Opinions) -> None:
        self.lexicon, self.pronouns, self.opinions = lexicon, pronouns, opinions
        self.claims = Claims(lexicon, opinions)
        self.reports: dict[int, str] = {}
        self._flat: dict[int, tuple[str, float]] = {}
        """Verdicts without a hedge, and the weight that each was given as an opinion."""
        self._just_judged: set[int] = set()
        """The players of the sentence's verdicts so far."""
        self._concluding = False
        """The sentence draws a conclusion: `That makes Bo a wolf.`"""
        self._checked = ""
        self._checking = False
        """The present clause tells of the speaker's own check."""
        self._has_retold = False
        self._has_checked = False
        """The speech has told of such a check anywhere."""
        self._sentences_left = 0
        """For how long a verdict is the result of the check that the speaker has mentioned."""

    def read(self, said: Statement) -> None:
        self._sentences_left = max(0, self._sentences_left - said.opens) * (not said.retold)
        own = not said.retold or said.line.startswith((" and my ", " while i ", " whereas i ", " yet i "))
        self._has_retold |= said.retold
        if said.opens:
            self._concluding = said.line.startswith(_CONCLUSIONS)
            self._just_judged.clear()
        self.claims.read(said)
        if said.conditional or said.hinted:
            return
        line, self._checking = said.line, False
        if own and (not line.islower() or "@" in line or not PERSONAL.isdisjoint(said.words)):
            self._note_check(line)
        if line.islower():
            return
        if named := "@" in line:
            for verdict in [*patterns.VERDICT.finditer(line)] or patterns.REVERSED_VERDICT.finditer(line):
                self._verdict(verdict, line)
        result = named and own and patterns.RESULT_ON.search(line)
        if result and not self.lexicon.term[result["term"]].checks:
            self._report(result["who"], self.lexicon.term[result["term"]].finding)
        elif self._sentences_left and self._checked and (bare := patterns.BARE_RESULT.search(line)):
            term = self.lexicon.term[bare["term"]]
            if bare["who"] in (None, self._checked):
                self._report(self._checked, term.denied if bare["link"] else term.finding)
        elif self.pronouns.last and not self._has_retold and (bare := patterns.RESULT_ALONE.search(line)):
            self._report(self.pronouns.last, self.lexicon.term[bare["term"]].finding)
        if self._checking and named and (loose := patterns.LOOSE_RESULT.search(line)):
            term = self.lexicon.term[loose["term"]]
            if term.finding and (term.plain or term.kind == "EVIL"):
                self.reports = dict.fromkeys(seats_of(loose["who"]), term.finding) | self.reports

    def finish(self) -> None:
        """From somebody who claims to check players, or tells of a check, a flat verdict is a report."""
        if self.claims.checks:
            self._report_flat([seat for seat, flat in self._flat.items() if flat[0] not in MADMEN])
        elif self._has_checked:
            findings = self.lexicon.guilty, self.lexicon.innocent
            self._report_flat([seat for seat, flat in self._flat.items() if flat[0] in findings])

    def _report_flat(self, seats: Iterable[int]) -> None:
        for seat in seats:
            if flat := self._flat.pop(seat, None):
                self.reports.setdefault(seat, flat[0])
                self.opinions.weigh(seat, -flat[1])

    def _note_check(self, line: str) -> None:
        check = patterns.OWN_CHECK.search(line)
        listing = self.reports or self.claims.checks
        if check and line.startswith(" day ") and line.startswith(" : ", check.end()) and not listing:
            return  # `Day 2: Bo is Mafia` is an opinion, unless it goes on with a list of results
        if check and patterns.SOMEBODYS_RESULT.search(line) and not (listing or self._sentences_left):
            return
        if check and NEGATIONS.isdisjoint(line[check.start() : check.end()].split()):
            self._checking = not patterns.PLANNED_CHECK.search(line)
            self._has_checked |= self._checking and bool(patterns.CHECK_BY_NAME.search(line))
            pending = self._checked if self._sentences_left else ""
            self._checked = check["who"] or check["also"] or check["of"] or pending
            self._sentences_left = 2
            if check["cleared"] and check["who"]:
                self._flat |= dict.fromkeys(seats_of(check["who"]), (self.lexicon.innocent, 0.0))
            # The verdict may have come first: `Bo is a wolf, I checked him.`
            if self._checked and (" my " in line or not check["cleared"]):
                self._report_flat(seats_of(self._checked))
            elif " according to my " in line or line.endswith(" i checked "):
                self._report_flat(list(self._flat))
            elif not self._checked and " my " in line:
                pointing = line.startswith((" that is my ", " this is my "))
                self._report_flat(list(self._flat)[-1:] if pointing else sorted(self._just_judged))
            self.pronouns.topic = self._checked or self.pronouns.topic

    def _report(self, who: str, finding: str) -> None:
        if finding:
            self.reports |= dict.fromkeys(seats_of(who), finding)
            self._checked, self._sentences_left = "", 1

    def _verdict(self, verdict: re.Match[str], line: str) -> None:
        term, who = self.lexicon.term[verdict["term"]], verdict["who"]
        before, after = line[: verdict.start()].split(), line[verdict.end() :].split()
        link = verdict["link"].split()
        suspected = term.kind == "EVIL" and after[:1] in (["candidate"], ["suspect"])
        awaited = self._sentences_left and NOUNS.isdisjoint(after[:1])
        if not (suspected or awaited or term.stands_alone(after)):
            return
        # What comes before an earlier mention belongs to that: `Bo is not a threat Bo is human`.
        near = before[-5:]
        near = [] if who in near and "is" in near[near.index(who) :] else near
        said = {*near, *verdict[0].split()}
        if (
            who == f"@{self.opinions.speaker}"
            and link == ["is"]
            and not before
            and _SAYING.isdisjoint(after)
            and term.kind == "GOOD"
            and term.role
        ):
            self.claims.made.append(term)  # some speak of themselves by name
            return
        denied = (len(NEGATIONS & said) + ("doubt" in said)) % 2 == 1
        inferred = not _INFERRING.isdisjoint(before[-2:]) and not patterns.ANY_CHECK.search(line)
        modal = not {"must", "can"}.isdisjoint(link) or link[:2] in (["has", "to"], ["have", "to"])
        hedges = _HEDGES.intersection(verdict[0].split() if self._checking else said)
        hedged = hedges or suspected or inferred or self._concluding or modal
        finding = "" if hedged else term.denied if denied else term.finding
        self.pronouns.topic = who
        was_checked = not self._checked or set(seats_of(who)) & set(seats_of(self._checked))
        if self._sentences_left and finding and was_checked and after[:1] not in (["team"], ["side"]):
            self._report(who, finding)
            return
        if not link and (before or after or "the" in said) and "confirmed" not in verdict[0]:
            return
        vouched = term.kind != "GOOD" or term.plain or _VOUCHING & said
        weight = _WEIGHTS[term.kind] * (-0.7 if denied else 1) if vouched and not _PAST & set(link) else 0.0
        if weight > 0 and {"could", "might", "may"} & said and term.plain:
            weight /= 3
        for seat in seats_of(who):
            self.opinions.weigh(seat, weight)
            if finding:
                self._flat.setdefault(seat, (finding, weight))
                self._just_judged.add(seat)
