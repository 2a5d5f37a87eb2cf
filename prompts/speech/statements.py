"""The parts of a speech that the speaker asserts: not its questions, suppositions or hearsay."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import patterns
from .clauses import Clause
from .pronouns import Pronouns
from .spelling import word_set

_CONDITIONS = word_set("if unless whether until when")
_CONTRARY_TO_FACT = word_set("were was had wanted")
_POINTERS = word_set("that this it these such too feels seems looks sounds classic always playing")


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


def statements_of(clauses: Iterable[Clause], pronouns: Pronouns) -> Iterator[Statement]:
    conditional = unreal = supposing = retold = on_topic = False
    for clause in clauses:
        if clause.paragraph:
            pronouns.topic = pronouns.addressee = ""
        if clause.opens:
            conditional = unreal = supposing = retold = False
        words = pronouns.resolve(clause.words)
        pointing = not _POINTERS.isdisjoint(words[:2]) or any(
            word[0] == "@" for word in (*clause.words[:2], *words)
        )
        on_topic = pointing or (on_topic and not clause.opens)
        if not words or clause.asks:
            continue
        if words[0] in _CONDITIONS or words[:2] in (["and", "if"], ["what", "if"]):
            supposed = "if" in words[:2] and words[1:2] != ["anything"]
            conditional = conditional or supposed
            unreal = unreal or (supposed and not _CONTRARY_TO_FACT.isdisjoint(words))
            continue
        if words[0] == "but":
            conditional = unreal = supposing = retold = False
        if unreal or ((retold or supposing) and words[0] == "and" and words[1:2] != ["i"]):
            continue
        line = f" {' '.join(words)} "
        if hearsay := patterns.HEARSAY.search(line):
            line, retold = line[: hearsay.end() + 1], True
        if doubt := patterns.UNREAL.search(line):
            line, supposing = line[: doubt.start() + 1], True
        yield Statement(
            line.split() if hearsay or doubt else words, line, clause.opens, conditional, retold, on_topic
        )


def seats_of(symbol: str) -> list[int]:
    return [int(seat) for seat in symbol[1:].split("+")]
