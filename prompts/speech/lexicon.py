"""What a ruleset's roles, sides and findings are called: their own ids, and the usual synonyms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...rules import Rules
from ...rules.core import Role
from ...rules.core.declarations import INFORMED
from .spelling import Misspellings, letters_of, word_set, words_of


def _listed(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


# Each family names one idea. A word that the ruleset lacks stands for the first that it has.
SEERS = _listed(
    "seer, sheriff, detective, commissar, investigator, cop, police, diviner, oracle, fortune teller, det"
)
DOCTORS = _listed(
    "doctor, angel, watson, healer, doc, medic, bodyguard, guard, guardian, guardian angel, knight, protector"
)
VILLAGERS = _listed(
    """villager, citizen, civilian, townsfolk, bystander, townie, townsperson, townsman, vanilla,
    vanilla town, vanilla townie, vt, civ, villa"""
)
KILLERS = _listed(
    """mafia, werewolf, mafioso, soldier, wolf, wolves, maf, scum, killer, murderer, mobster, gangster,
    impostor, imposter, traitor, culprit, bad guy, evil, ww, wolfie, lycanthrope"""
)
MADMEN = _listed("possessed, madman, lunatic, minion, poss")
MEDIUMS = _listed("medium, coroner, psychic")
GUILTY = _listed("guilty, black, red, dirty")
INNOCENT = _listed("human, town, good, innocent, inno, clean, clear, white, green, good guy")
NOUNS = word_set(
    """'s claim claims claimant claimants target targets hunting hunter hunt kill vote candidate bait
    supporter confirmed cleared suspect skeptic"""
)
"""After a role, these make it mean something else: `the Seer claim`."""
_AFTER_ADJECTIVE = word_set(
    """and or to too for in from by as at on here today now then so after based given according with per
    after beyond because one two three last guys i confirmed result player side team either this since due
    though we let vs not"""
)


class Term(NamedTuple):
    """What a word means here. `role` and `finding` are ids, or empty if it can be neither."""

    kind: Literal["EVIL", "GOOD", "OTHER"]
    role: str = ""
    finding: str = ""
    denied: str = ""
    """The finding that `not` and this word make."""
    checks: bool = False
    """The role learns about other players."""
    plain: bool = False
    """It is an adjective or the commonest role, and so says only which side somebody is on."""

    def stands_alone(self, after: list[str]) -> bool:
        """It does not in `a good point` or `the Mafia's target`."""
        if not after:
            return True
        if self.role:
            return after[0] not in NOUNS
        return after[0] in _AFTER_ADJECTIVE or not after[0].islower()


class Lexicon:
    """The terms of one ruleset. A term stands in a clause as its kind and number, such as `EVIL3`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.hidden = [side.id for side in rules.sides if side.hidden]
        self.town = [side.id for side in rules.sides if side.uninformed]
        self.guilty = self._finding([*KILLERS[:2], *self.hidden])
        self.innocent = self._finding(["human", *self.town])
        # `not_boss` is read as a denial of `boss`.
        denials = {f"not_{word}" for word in rules.finding}
        own = [word for word in (*rules.finding, *rules.role) if word not in denials]
        meanings = self._synonyms() | {word: self.declared(word) for word in own}
        town = [ability for role in rules.roles if role.side in self.town for ability in role.abilities]
        self.murderer = None if any(ability.purpose == "harm" for ability in town) else meanings["murderer"]
        """Who alone can say `I killed him`."""
        helpers = [role for role in rules.roles if any(a.purpose == "help" for a in role.abilities)]
        self.protector = self.declared(helpers[0].id) if len(helpers) == 1 else None
        """Who alone can say `I protected him`."""
        self.term: dict[str, Term] = {}
        self._symbols: dict[tuple[str, ...], str] = {}
        for number, (word, term) in enumerate(meanings.items()):
            self.term[symbol := f"{term.kind}{number}"] = term
            self._symbols = (
                dict.fromkeys(_other_forms(word), symbol) | self._symbols | {words_of(word): symbol}
            )
        self.human = self._symbols["innocent",]
        self.first_words: dict[str, int] = {}
        """The length of the longest term that each word begins."""
        for words in sorted(self._symbols, key=len):
            self.first_words[words[0]] = len(words)
        long = [word for word in meanings if word.isalpha() and (len(word) > 5 or word == "mafia")]
        self._misspelt = Misspellings((word, self._symbols[words_of(word)]) for word in long)
        # Too many everyday words are a slip away from these.
        self._jumbled = {letters_of(word): self._symbols[word,] for word in ("seer", "wolf", "town")}

    def at(self, words: list[str], place: int) -> tuple[str, int] | None:
        """The term that starts at `place`, and how many words it takes."""
        for length in range(self.first_words.get(words[place], 0), 0, -1):
            if symbol := self._symbols.get(tuple(words[place : place + length])):
                return symbol, length
        return None

    def guess(self, word: str) -> str | None:
        """The term that this word misspells."""
        if word.endswith(("ed", "age", "ion", "ate")):
            return None
        return self._misspelt.find(word) or self._jumbled.get(letters_of(word))

    def _finding(self, words: Iterable[str]) -> str:
        return next((word for word in words if word in self.rules.finding), "")

    def declared(self, word: str) -> Term:
        """The meaning of one of the ruleset's own ids."""
        rules = self.rules
        role, finding = rules.role.get(word), rules.finding.get(word)
        fitting = [r.side for r in rules.roles if r.side and finding and finding.fits(r.id, r.side)]
        kind = "OTHER"
        if word == self.innocent or (fitting and set(fitting) <= set(self.town)):
            kind = "GOOD"
        elif fitting and set(fitting) <= set(self.hidden):
            kind = "EVIL"
        denied = self._finding([f"not_{word}"]) or self._denied(word)
        claimed = word if role else self._member([word], KILLERS) if word in self.hidden else ""
        checks = bool(role and role.side in self.town and _learns(role))
        plain = not role or word in VILLAGERS
        return Term(kind, claimed, word if finding else "", denied, checks, plain)

    def _denied(self, word: str) -> str:
        return self.innocent if word == self.guilty else self.guilty if word == self.innocent else ""

    def _member(self, sides: list[str], family: tuple[str, ...]) -> str:
        """The role of these sides that has a name of the family, or else the commonest one."""
        cast = Counter(self.rules.cast)
        roles = [role.id for role in self.rules.roles if role.side in sides]
        return max(roles, key=lambda role: (role in family, cast[role]), default="")

    def _synonyms(self) -> dict[str, Term]:
        rules = self.rules
        town = [role for role in rules.roles if role.side in self.town]
        helpers = [role.id for role in town if any(ability.purpose == "help" for ability in role.abilities)]
        seers = [role.id for role in town if any(ability.purpose == "inform" for ability in role.abilities)]
        terms: dict[str, Term] = {}
        for family, alike in {SEERS: seers, DOCTORS: helpers, MEDIUMS: [], MADMEN: []}.items():
            role = next((word for word in (*family, *alike) if word in rules.role), "")
            absent = Term("EVIL" if family is MADMEN else "GOOD", checks=family in (SEERS, MEDIUMS))
            terms |= dict.fromkeys(family, self.declared(role) if role else absent)
        cleared = self._finding([f"not_{self.guilty}"]) or self.innocent
        killer = Term("EVIL", self._member(self.hidden, KILLERS), self.guilty, cleared, plain=True)
        innocent = Term("GOOD", "", self.innocent, self.guilty, plain=True)
        terms |= dict.fromkeys(KILLERS, killer) | dict.fromkeys(GUILTY, killer._replace(role=""))
        villager = innocent._replace(role=self._member(self.town, VILLAGERS), denied="")
        return terms | dict.fromkeys(VILLAGERS, villager) | dict.fromkeys(INNOCENT, innocent)


def _other_forms(word: str) -> Iterator[tuple[str, ...]]:
    """The plural, and `devil's advocate` for `devils_advocate`."""
    *first, last = words_of(word)
    yield *first, f"{last[:-1]}ves" if last.endswith("f") else f"{last}s"
    if first and first[0].endswith("s"):
        yield first[0][:-1], "'s", *first[1:], last


def _learns(role: Role) -> bool:
    checks = any(ability.purpose == "inform" for ability in role.abilities)
    return checks or INFORMED in role.traits or role.id in MEDIUMS


def lexicon_of(rules: Rules) -> Lexicon:
    if Lexicon not in rules.cache:
        rules.cache[Lexicon] = Lexicon(rules)
    return rules.cache[Lexicon]
