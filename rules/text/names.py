"""Players' names."""

import unicodedata
from collections.abc import Sequence

from ..core.errors import SetupError
from .notation import MAX_NAME_WORDS, fold

MAX_NAME = 40
# The same for every deal: names drawn by lot would give a seat a fingerprint of the seed.
DEFAULT_NAMES = tuple(
    """Ann Bo Cy Di Ed Fay Gus Hal Ida Jo Kai Lea Max Nia Otto Pia Quin Rex Sol Tia Uma Vic Wes Xia Yan Zoe
    Abel Bea Cleo Dov Elsa Finn Gwen Hugo Ines Jude Kira Liam Mona Nils Olga Paul Rosa Sven Tess Ugo Vera
    Walt Yara Zack Alma Bram Cora Dara Emil Fern Gil Hana Ivo Juno Kit Lars Mira Noor Omar""".split()  # noqa: SIM905
)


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
    spare = [name for name in DEFAULT_NAMES[len(names) :] + DEFAULT_NAMES if fold(name) not in taken]
    return (*names, *spare[: seats - len(names)])
