"""Text as plain lower-case words, whatever the typist did to them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")
LONGEST_WORD = 30
LONGEST_RUN = 100
"""Of more characters without a space, the rest are not read."""

_PIECE = re.compile(r"[^\W_]+(?:'[^\W_]+)?|\n|(?<!\w)-|-(?!\w)|[^\s_*`\x00-\x1f-]")
_ARROWS = dict.fromkeys(("->", "=>", "→"), " = ")
_MARKS = {"’": "'", "‘": "'", "“": '"', "”": '"', "«": '"', "»": '"', "–": "—", "\r": "\n"} | _ARROWS
_UNBROKEN = re.compile(rf"(?<!\S)\S{{{LONGEST_RUN},}}")
_STAMMER = re.compile(r"\b([^\W\d_]{1,2})-(?=\1\w)", re.IGNORECASE)
_HESITATION = re.compile(
    r"\b(is|was|are|were|am|be|an?|the|as|quite|rather) ?\.{2,9}|\.{2,9}(?= ?(?:is|was) )"
)
_STRETCHED = re.compile(r"(.)\1+")

_SHORT_FORMS = """
    i'm im iam=i am | i'll ill imma ima=i will | i've ive=i have | i'd=i would | it's its=it is
    that's thats=that is
    he's hes=he is | she's shes=she is | they're theyre=they are | you're youre=you are | we're=we are
    they've=they have | you've youve=you have | we've=we have | we'll=we will | you'll=you will
    they'll=they will | he'll=he will | she'll=she will | they'd=they would | he'd=he would | she'd=she would
    you'd=you would | we'd=we would | who's whos=who is | what's whats=what is | there's theres=there is
    here's=here is | let's lets=let us | don't dont=do not | doesn't doesnt=does not | didn't didnt=did not
    isn't isnt ain't aint=is not | aren't arent=are not | wasn't wasnt=was not | weren't=were not
    can't cant cannot=can not | couldn't couldnt=could not | won't wont=will not | wouldn't wouldnt=would not
    shouldn't shouldnt=should not | haven't havent=have not | hasn't hasnt=has not | hadn't=had not
    u=you | ur=your | r=are | gonna=going to | wanna=want to | gotta=got to | pls plz=please | da teh=the
    cuz coz bc=because | tho=though | toward=towards | imo imho=i think | idk=i do not know , | &=and
    thnk thinl=think | vot vte=vote | votin=voting | kil=kill | suss sussy sussing=sus
    prob probs prolly=probably | hardclaim=claiming | co'd coed=claimed | mediumship=vision
    townread townreading=trust | scumread scumreading=suspect
"""
SHORT_FORMS = {
    short: tuple(long.split())
    for entry in re.split(r"[|\n]", _SHORT_FORMS.strip())
    for shorts, long in [entry.split("=")]
    for short in shorts.split()
} | {f"{period}{number}": (period, str(number)) for period in ("day", "night") for number in range(10)}


def pieces(text: str) -> list[str]:
    """Words and marks in their own letter case. Hyphens, emphasis and control characters are dropped."""
    # Normalising is quadratic in a run of combining marks.
    if max(map(len, text.split()), default=0) > LONGEST_RUN:
        text = _UNBROKEN.sub(lambda run: run[0][:LONGEST_RUN], text)
    text = unicodedata.normalize("NFKC", text)
    for mark, plain in _MARKS.items():
        text = text.replace(mark, plain)
    found: list[str] = []
    for piece in _PIECE.findall(text):
        if "'" in piece and piece[-2:] in ("'s", "'S") and piece.lower() not in SHORT_FORMS:
            found += piece[:-2], "'s"
        else:
            found.append(piece)
    return found


def fluent(text: str) -> str:
    """Without stammers, or the dots of a pause within a sentence: `Th-the result was... human`."""
    if "-" in text:
        text = _STAMMER.sub("", text)
    if ".." in text or "…" in text:
        text = _HESITATION.sub(r"\1 ", text.replace("…", "..."))
    return text


def words_of(text: str) -> tuple[str, ...]:
    return tuple(piece.casefold() for piece in pieces(text))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Misspellings(Generic[T]):
    """Finds the one word of a list from which another is a slip away. The first letter must be right."""

    def __init__(self, words: Iterable[tuple[str, T]]) -> None:
        self._near: dict[str, set[T]] = {}
        for word, meaning in words:
            for key in _slips(word):
                self._near.setdefault(key, set()).add(meaning)
        self._initials = {key[0] for key in self._near}

    def find(self, word: str) -> T | None:
        if word[0] not in self._initials or not 3 < len(word) <= LONGEST_WORD:
            return None
        found = {meaning for key in _slips(word) for meaning in self._near.get(key, ())}
        return found.pop() if len(found) == 1 else None


def letters_of(word: str) -> tuple[str, frozenset[str]]:
    """What a word keeps when its later letters are swapped or held down: `wofl`, `seeer`."""
    return word[0], frozenset(word)


def _slips(word: str) -> list[str]:
    """Two words that differ by a letter missed, added, changed, swapped or held down share one of these."""
    shorter = [word[:place] + word[place + 1 :] for place in range(1, len(word))] if len(word) > 3 else []
    return [word, _STRETCHED.sub(r"\1", word), *shorter]
