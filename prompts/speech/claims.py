"""What a speech says of its own speaker: claims, confessions and denials."""

from . import patterns
from .lexicon import Lexicon, Term
from .opinions import Opinions
from .pronouns import ANYBODY
from .spelling import word_set
from .statements import Statement, seats_of

PERSONAL = word_set("i me my wrong")
GUILT = -3.0
"""The weight of calling a player a killer."""

_CLAIMING = word_set("i me my we am as here co role claim claiming coming revealing counterclaiming")
_OTHERS = ANYBODY | word_set("you he she they")


class Claims:
    def __init__(self, lexicon: Lexicon, opinions: Opinions) -> None:
        self.lexicon, self.opinions = lexicon, opinions
        self.made: list[Term] = []
        self._implied: list[Term] = []
        self._retracts = False
        self._line = ""

    @property
    def terms(self) -> list[Term]:
        """A claim that is only referred to counts if the speech makes no other, and retracts none."""
        return self.made or self._implied * (not self._retracts)

    @property
    def checks(self) -> bool:
        """Whether the speaker claims a role that checks players."""
        return any(term.checks for term in self.terms)

    def read(self, said: Statement) -> None:
        personal = not PERSONAL.isdisjoint(said.words)
        if personal or self._implied:
            self._note_implied(said.line)
        if said.conditional or said.hinted:
            return
        before, self._line = self._line, said.line
        if not said.retold and (personal or said.line == " not it "):
            self._without_role(said.line, before)
        if not said.line.islower() and not _CLAIMING.isdisjoint(said.words):
            self._with_role(said)

    def _note_implied(self, line: str) -> None:
        self._retracts |= bool(patterns.RETRACTED.search(line))
        for pattern in () if line.islower() else patterns.IMPLIED_CLAIMS:
            if found := pattern.search(line):
                term = self.lexicon.term[found["term"]]
                # `My Werewolf result` is a finding.
                finding = pattern is patterns.OWNED_SKILL and (term.plain or term.kind == "EVIL")
                if term.checks or (term.role and not finding):
                    self._implied.append(term)

    def _without_role(self, line: str, before: str) -> None:
        """A denial, or a claim or confession that names no role."""
        if patterns.SELF_DEFENCE.search(line):
            self.opinions.defend_self()
        if self.lexicon.murderer and "ed " in line and patterns.MURDER.search(line):
            self.made.append(self.lexicon.murderer)
        rescue = patterns.RESCUE.search(line)
        meant = rescue and (" my " in rescue[0] or not patterns.NOT_MEANT.search(line[: rescue.start() + 1]))
        if meant and self.lexicon.protector:
            self.made.append(self.lexicon.protector)
        if line in (" i am ", " because i am ", " since i am ") and (
            taken := patterns.NOT_THEY_BUT_I.search(before)
        ):
            self.made.append(self.lexicon.term[taken["term"]])
        confessed = any(term.kind == "EVIL" for term in self.made[-2:])
        if confessed and (partner := patterns.PARTNER.search(line)):
            for seat in seats_of(partner["who"] or partner["left"]):
                self.opinions.weigh(seat, GUILT)

    def _with_role(self, said: Statement) -> None:
        line = said.line
        found = next(filter(None, (pattern.search(line) for pattern in patterns.CLAIMS)), None)
        if not found:
            return
        term, after = self.lexicon.term[found["term"]], line[found.end() :].split()[:1]
        before = line[: found.start() + 1]
        if patterns.NOT_MEANT.search(before) and not (term.kind == "GOOD" and patterns.UPHELD.search(before)):
            return
        confessing = not (said.retold or _has_other_subject(line[: found.start()].split()))
        if (term.kind == "EVIL" and not confessing) or not term.stands_alone(after):
            return
        if term.checks or (term.role and not (term.kind == "GOOD" and after in (["side"], ["team"]))):
            self.made.append(term)
        elif term.kind == "GOOD" and term.plain:
            self.opinions.defend_self()


def _has_other_subject(before: list[str]) -> bool:
    """After these words `I am Mafia` retells an accusation: `Bo uses that to argue I am Mafia`."""
    if "know" in before[-2:] or before[-1:] in (["me"], ["right"]):
        return False
    return any(word in _OTHERS or word[0] == "@" for word in before[:-1])
