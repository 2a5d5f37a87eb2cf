"""What a speech says of roles and sides: claims, reports, and verdicts such as `Bo is Mafia`."""

import re
from collections.abc import Iterable

from . import patterns
from .cues import NEGATIONS
from .lexicon import Lexicon, Term
from .opinions import Opinions
from .pronouns import Pronouns
from .spelling import word_set
from .statements import Statement, seats_of

_HEDGES = word_set(
    """think believe guess feel bet suspect maybe perhaps probably likely might may could seems seem
    looks look feels sounds appears like possibly potentially unlikely less reads leaning imply implies
    therefore thus means suggests certain convinced"""
)
_PAST = word_set("was were flipped turned")
_NOUNS = word_set(
    """'s claim claims claimant claimants target targets hunting hunter hunt kill vote candidate bait
    supporter confirmed cleared"""
)
_AFTER_ADJECTIVE = word_set(
    """and or to too for in from by as at on here today now then so after based given according with per
    after beyond because one two three last guys i confirmed result player side team either this since due
    though we let vs not"""
)
_SAYING = word_set("says said claims claimed according")
_PERSONAL = word_set("i me my wrong")
_CLAIMING = word_set("i me my we am as here co role claim claiming coming revealing counterclaiming")
_VOUCHING = word_set("real true confirmed genuine legit proven verified only sole believe")
_WEIGHTS = {"EVIL": -3.0, "GOOD": 1.5, "OTHER": 0.0}


class Testimony:
    """Verdicts that are no reports go to `opinions`."""

    def __init__(self, lexicon: Lexicon, pronouns: Pronouns, opinions: Opinions) -> None:
        self.lexicon, self.pronouns, self.opinions = lexicon, pronouns, opinions
        self.claims: list[Term] = []
        self.reports: dict[int, str] = {}
        self._flat: dict[int, tuple[str, float]] = {}
        """Verdicts without a hedge, and the weight that each was given as an opinion."""
        self._just_judged: set[int] = set()
        """The players of the sentence's verdicts so far."""
        self._line = self._checked = ""
        self._sentences_left = 0
        """For how long a verdict is the result of the check that the speaker has mentioned."""

    def read(self, said: Statement) -> None:
        self._sentences_left = max(0, self._sentences_left - said.opens) * (not said.retold)
        if said.opens:
            self._just_judged.clear()
        if said.conditional or said.hinted:
            return
        before, line, self._line = self._line, said.line, said.line
        personal = not _PERSONAL.isdisjoint(said.words)
        if not said.retold and (personal or not line.islower() or "@" in line):
            self._note_check(line)
            if personal or line == " not it ":
                self._about_self(line, before)
        if line.islower():
            return
        if not _CLAIMING.isdisjoint(said.words):
            self._claim(said)
        if named := "@" in line:
            for verdict in [*patterns.VERDICT.finditer(line)] or patterns.REVERSED_VERDICT.finditer(line):
                self._verdict(verdict, line)
        if named and not said.retold and (result := patterns.RESULT_ON.search(line)):
            self._report(result["who"], self.lexicon.term[result["term"]].finding)
        elif self._sentences_left and self._checked and (bare := patterns.BARE_RESULT.search(line)):
            term = self.lexicon.term[bare["term"]]
            if bare["who"] in (None, self._checked):
                self._report(self._checked, term.denied if bare["link"] else term.finding)

    def finish(self) -> None:
        """From somebody who claims to check players, a flat verdict is a report."""
        if any(term.checks for term in self.claims):
            self._report_flat(list(self._flat))

    def _report_flat(self, seats: Iterable[int]) -> None:
        for seat in seats:
            if flat := self._flat.pop(seat, None):
                self.reports.setdefault(seat, flat[0])
                self.opinions.weigh(seat, -flat[1])

    def _about_self(self, line: str, before: str) -> None:
        """A denial, or a claim or confession that names no role."""
        if patterns.SELF_DEFENCE.search(line):
            self.opinions.defend_self()
        if self.lexicon.murderer and "ed " in line and patterns.MURDER.search(line):
            self.claims.append(self.lexicon.murderer)
        rescue = patterns.RESCUE.search(line)
        if rescue and self.lexicon.protector and not patterns.NOT_MEANT.search(line[: rescue.start() + 1]):
            self.claims.append(self.lexicon.protector)
        if line in (" i am ", " because i am ", " since i am ") and (
            taken := patterns.NOT_THEY_BUT_I.search(before)
        ):
            self.claims.append(self.lexicon.term[taken["term"]])
        confessed = any(term.kind == "EVIL" for term in self.claims[-2:])
        if confessed and (partner := patterns.PARTNER.search(line)):
            for seat in seats_of(partner["who"] or partner["left"]):
                self.opinions.weigh(seat, _WEIGHTS["EVIL"])

    def _note_check(self, line: str) -> None:
        check = patterns.OWN_CHECK.search(line)
        if check and line.startswith(" day ") and line.startswith(" : ", check.end()) and not self.reports:
            return  # `Day 2: Bo is Mafia` is an opinion, unless it goes on with a list of results
        if check and NEGATIONS.isdisjoint(line[check.start() : check.end()].split()):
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
                self._report_flat(sorted(self._just_judged))
            self.pronouns.topic = self._checked or self.pronouns.topic

    def _claim(self, said: Statement) -> None:
        line = said.line
        if (named := patterns.NAMED_ROLE.search(line)) and not said.retold:
            self.claims.append(self.lexicon.term[named["term"]])
        found = next(filter(None, (pattern.search(line) for pattern in patterns.CLAIMS)), None)
        owned = None if found else patterns.OWNED_ROLE.search(line)
        if not (found := found or owned):
            return
        term, after = self.lexicon.term[found["term"]], line[found.end() :].split()[:1]
        if patterns.NOT_MEANT.search(line if owned else line[: found.start() + 1]) or (owned and term.plain):
            return
        if (said.retold and term.kind == "EVIL") or (not owned and not _stands_alone(term, after)):
            return
        if term.checks or (term.role and not (term.kind == "GOOD" and after in (["side"], ["team"]))):
            self.claims.append(term)
        elif term.kind == "GOOD" and term.plain:
            self.opinions.defend_self()

    def _report(self, who: str, finding: str) -> None:
        if finding:
            self.reports |= dict.fromkeys(seats_of(who), finding)
            self._checked, self._sentences_left = "", 1

    def _verdict(self, verdict: re.Match[str], line: str) -> None:
        term, who = self.lexicon.term[verdict["term"]], verdict["who"]
        before, after = line[: verdict.start()].split(), line[verdict.end() :].split()
        link = verdict["link"].split()
        if not _stands_alone(term, after) and not (self._sentences_left and _NOUNS.isdisjoint(after[:1])):
            return
        said = {*before[-5:], *verdict[0].split()}
        if (
            who == f"@{self.opinions.speaker}"
            and link == ["is"]
            and not before
            and _SAYING.isdisjoint(after)
            and term.kind == "GOOD"
            and term.role
        ):
            self.claims.append(term)  # some speak of themselves by name
            return
        denied = (len(NEGATIONS & said) + ("doubt" in said)) % 2 == 1
        finding = "" if _HEDGES & said or "must" in link else term.denied if denied else term.finding
        self.pronouns.topic = who
        was_checked = not self._checked or set(seats_of(who)) & set(seats_of(self._checked))
        if self._sentences_left and finding and was_checked:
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


def _stands_alone(term: Term, after: list[str]) -> bool:
    """It does not in `a good point` or `the Mafia's target`."""
    if not after:
        return True
    if term.role:
        return after[0] not in _NOUNS
    return after[0] in _AFTER_ADJECTIVE or not after[0].islower()
