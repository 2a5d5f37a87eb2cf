"""The parts of a speech that the speaker asserts: not its questions, suppositions or hearsay."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import patterns
from .clauses import Clause
from .pronouns import Pronouns
from .spelling import word_set

_CONDITIONS = word_set("if unless whether until when")
_CONTRARY_TO_FACT = word_set("were was had wanted")
# To save time, a pattern is tried only on a clause that has one of the words that it needs.
_RETOLD_OF = word_set("am my me your his her their according")
_DOUBTS = word_set(
    """would were suppose supposing imagine assuming pretend case not accused hope wish ask prove whoever
    either look never used was say claim"""
)
_POINTERS = word_set("that this it these such too feels seems looks sounds classic always playing maybe like")


class Statement(NamedTuple):
    words: list[str]
    line: str
    """The words with a space on both sides of each, for patterns."""
    opens: bool
    """It is the first of its sentence."""
    conditional: bool
    """It holds only if something said before it does."""
    retold: bool
    """Its sentence has told what somebody else said."""
    on_topic: bool
    """Its sentence has named a player, or points back to the last: `That is odd.`"""
    hinted: bool
    """It only insinuates: `I wonder if Bo is lying`, or `Why do you keep dodging?`"""


class _Sentence:
    """What the clauses so far mean for the rest of their sentence."""

    conditional = unreal = supposing = retold = on_topic = False
    last_word = ""


def statements_of(clauses: Iterable[Clause], pronouns: Pronouns) -> Iterator[Statement]:
    sentence = _Sentence()
    for clause in clauses:
        if clause.paragraph:
            pronouns.topic = pronouns.addressee = ""
        if clause.opens or clause.words[0] == "but":
            sentence = _Sentence()
        words, before = pronouns.resolve(clause.words), sentence.last_word
        line = f" {' '.join(words)} "
        sentence.last_word = clause.words[-1]
        sentence.on_topic |= "@" in line or clause.words[0] == "but" or not _POINTERS.isdisjoint(words[:2])
        hinted = bool(before in ("wonder", "wondering") or (clause.asks and patterns.LOADED.search(line)))
        if not words or (not hinted and (clause.asks or _is_supposed(words, before, sentence))):
            continue
        sentence.unreal |= words[0] == "suppose"
        named = "@" in line
        sentence.unreal |= named and len(words) < 6 and bool(patterns.QUOTING.search(line))
        if hearsay := (named or not _RETOLD_OF.isdisjoint(words)) and patterns.HEARSAY.search(line):
            denial = patterns.DENIAL.search(line) if "'s" in hearsay[0] else None
            line, sentence.retold = line[: hearsay.end()] + (f"{denial[0]} " if denial else " "), True
        if doubt := not _DOUBTS.isdisjoint(words) and patterns.UNREAL.search(line):
            line, sentence.supposing = line[: doubt.start() + 1], True
        words = line.split() if hearsay or doubt else words
        yield Statement(
            words, line, clause.opens, sentence.conditional, sentence.retold, sentence.on_topic, hinted
        )


def _is_supposed(words: list[str], before: str, sentence: _Sentence) -> bool:
    """Whether the clause is a condition, or hangs on something that the speaker does not assert."""
    if words[0] in _CONDITIONS or words[:2] in (["and", "if"], ["what", "if"]):
        supposed = "if" in words[:2] and words[1:] not in (["anything"], ["i", "may"])
        sentence.conditional |= supposed
        sentence.unreal |= supposed and not _CONTRARY_TO_FACT.isdisjoint(words)
        return True
    continues = words[0] == "and" and words[1:2] not in (["i"], ["my"])
    return (
        sentence.unreal
        or (continues and (sentence.retold or sentence.supposing))
        or (before, words[0]) == ("not", "because")
    )


def seats_of(symbol: str) -> list[int]:
    return [int(seat) for seat in symbol[1:].split("+")]
