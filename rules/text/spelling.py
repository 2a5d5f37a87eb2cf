"""The ways in which one word gets typed or pasted, and the player that it then names."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffc\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
"""Direction marks, joiners, fillers and the like, as the inside of a pattern's character class."""
_UNSEEN = re.compile(f"[{INVISIBLE}\u0640]")  # with the stroke that stretches Arabic script
_ACCENT = re.compile("[\u0300-\u036f\u064b-\u065f\u0670]")
_MARKS = str.maketrans(dict.fromkeys("’‘‛ʼʻʹ′`´", "'") | dict.fromkeys("‐‑‒–—―−", "-"))
_ARABIC_TO_PERSIAN = str.maketrans("يىكةۀە", "ییکههه")
_NUMBERED = re.compile(r"[^0-9]*([0-9]{1,3})[^0-9]*")


def fold(name: str) -> str:
    """A name as it is compared: letter case, spacing and Unicode form do not matter."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def fold_typed(text: str) -> str:
    """`fold`, and nor does whatever differs between keyboards: apostrophes, dashes, digits, unseen marks."""
    return fold(_as_typed(text))


def fold_look(name: str) -> str:
    """The same for names that look the same, such as Ann with a Latin and with a Cyrillic A."""
    letters = _as_typed(name)
    if not letters.isascii():
        from confusable_homoglyphs.confusables import confusables_data  # pyright: ignore

        def latin(letter: str) -> str:
            alike: list[dict[str, str]] = [] if letter.isascii() else confusables_data.get(letter, [])  # pyright: ignore
            return next((other["c"] for other in alike if other["c"].isascii()), letter)

        letters = "".join(map(latin, unicodedata.normalize("NFD", letters)))
    return " ".join(letters.replace("I", "l").split())


def _as_typed(text: str) -> str:
    if text.isascii():
        return text.replace("`", "'")
    text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text).translate(_MARKS))
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in text.translate(_ARABIC_TO_PERSIAN))


def _fold_loose(text: str) -> str:
    """Without accents too. Persian's half space is often typed as a space."""
    letters = unicodedata.normalize("NFD", fold_typed(text.replace("\u200c", " ")))
    return _ACCENT.sub("", letters).replace("ı", "i")


class NameIndex:
    """Finds a player by name: as it is spelled, or else by the closest spelling that only one player has."""

    def __init__(self, names: Sequence[str]) -> None:
        self._spellings: list[tuple[Callable[[str], str], dict[str, int | None]]] = []
        for spell in (fold, fold_typed, _fold_loose):
            self._spellings.append((spell, _unique([spell(name) for name in names])))
        numbers = [found and int(found[1]) for found in map(_NUMBERED.fullmatch, map(fold_typed, names))]
        numbered = 2 * numbers.count(None) < len(names)
        self.numbers = _unique([str(number) for number in numbers]) if numbered else {}
        """Each seat by the number in its name, at a table such as Player 1 to Player 7."""

    def seat(self, typed: str) -> int | None:
        """The seat of this name, or None if no player or several fit."""
        for spell, seats in self._spellings:
            if (spelled := spell(typed)) in seats:
                return seats[spelled]
        return None


@lru_cache(maxsize=256)
def index_names(names: tuple[str, ...]) -> NameIndex:
    """The index of these names, which is made once."""
    return NameIndex(names)


def _unique(keys: Sequence[str]) -> dict[str, int | None]:
    return {key: seat if keys.count(key) == 1 else None for seat, key in enumerate(keys) if key}
