"""Players' names."""

import unicodedata
from collections.abc import Sequence

from ..core.errors import SetupError
from .notation import MAX_NAME_WORDS
from .spelling import fold, fold_look, fold_typed

MAX_NAME = 40
# The same for every deal: names drawn by lot would give a seat a fingerprint of the seed.
DEFAULT_NAMES = tuple(
    """Ann Bo Cy Di Ed Fay Gus Hal Ida Jo Kai Lea Max Nia Otto Pia Quin Rex Sol Tia Uma Vic Wes Xia Yan Zoe
    Abel Bea Cleo Dov Elsa Finn Gwen Hugo Ines Jude Kira Liam Mona Nils Olga Paul Rosa Sven Tess Ugo Vera
    Walt Yara Zack Alma Bram Cora Dara Emil Fern Gil Hana Ivo Juno Kit Lars Mira Noor Omar""".split()  # noqa: SIM905
)


class RecordedNames(tuple[str, ...]):
    """The names in a record. They may look alike or be invisible, which an earlier release allowed."""


def read_names(given: Sequence[str] | None, seats: int) -> tuple[str, ...]:
    """One name a seat. Seats beyond those given, such as reserved ones, get default names."""
    if given is None:
        return DEFAULT_NAMES[:seats]
    names = [" ".join(str(name).split()) for name in given]
    if len(names) > seats:
        raise SetupError(f"there are {len(names)} names for {seats} seats")
    taken: set[str] = set()
    for name in names:
        if not name or len(name) > MAX_NAME or len(name.split()) > MAX_NAME_WORDS:
            raise SetupError(
                f"a name has 1 to {MAX_NAME} characters in up to {MAX_NAME_WORDS} words: {name[:60]!r}"
            )
        if any(letter in ':;,"' or unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise SetupError(f'a name cannot hold a control character or any of : ; , " but {name!r} does')
        if fold(name) in taken:
            raise SetupError(f"two players are called {name!r}")
        taken.add(fold(name))
    if not isinstance(given, RecordedNames):
        _check_looks(names)
    if len(names) == seats:
        return tuple(names)
    taken |= {*map(fold_typed, names), *map(fold_look, names)}
    defaults = DEFAULT_NAMES[len(names) :] + DEFAULT_NAMES
    spare = [name for name in defaults if taken.isdisjoint((fold(name), fold_look(name)))]
    return (*names, *spare[: seats - len(names)])


def _check_looks(names: Sequence[str]) -> None:
    for name in names:
        if not any(unicodedata.category(letter)[0] in "LNPS" for letter in fold_typed(name)):
            raise SetupError(f"a name needs a character that can be seen, but {name!a} has none")
        if "\u202d" in name or "\u202e" in name:
            raise SetupError(f"a name cannot override the direction of text, but {name!a} does")
    for spell in (fold_typed, fold_look):
        seen: dict[str, str] = {}
        for name in names:
            if (other := seen.setdefault(spell(name), name)) != name:
                raise SetupError(f"{name!r} looks the same as another player's name ({name!a} and {other!a})")
