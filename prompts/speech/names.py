"""Which words of a speech are players' names: in full, in part, shortened or misspelt."""

from collections import Counter
from functools import lru_cache

from .spelling import Misspellings, word_set, words_of

ARTICLES = word_set("a an the my your his her their our this no any every some")
# Names that are also words of the game's grammar, and what shows that the word is meant.
_VERBS = word_set("will may drew mark chase rob pat sue bill")
_AFTER_VERB = word_set(
    """be have not vote i we you he she they it also well still just never need want seem look help go do
    attention the a suspicion check reveal keep make take give get say tell indicate suggest"""
)
_BEFORE_VERB = word_set("i we you he she they it this that which who")
_GRAMMAR = word_set("i a an the is am are it me you he she we they no not and or so to of on in for vote")
# Everyday words that are a slip away from a usual name, or begin one.
_EVERYDAY = word_set(
    """all and any are ash ask bad bail bay bet big bit black blame bot bro but bye came can cant car care
    case cases cause char chat come dare data date day days dead did die does draw drop easy else even
    ever fine find for fun game gave gay get give good got grab great guy guys had half hand hard harder
    has have hay hear hell help her here hey him his how idea ill its job join just keep kid kill kind
    last lead lean leave led less let lie lies like line live log logic login lol look lose lot mad made
    make man many mark max may mean mid min mind mine mini minus miss mom more most much name nice night
    not now off old one our out over park part pay play pray put quit quite ran read real red rest right
    ring rob role room rose run sad safe said same saw say see seem ser serve serves she shine show shun
    sit solo some son sorry step still stop sure sus take talk tell ten test that the them then they this
    tie time told too top try two use very vote wait walk wall want was way well went were what when who
    why will win winner wins with yes yet you yum carry hurry marry rally silly tally worry"""
)
_ENDS_IN_S = (
    _EVERYDAY | _GRAMMAR | word_set("as us was has his its bats cats rays wills marks bills chases robs")
)


class Names:
    """Looks for one table's names in a list of words."""

    def __init__(self, names: tuple[str, ...]) -> None:
        full = [words_of(name) for name in names]
        parts = Counter(part for name in full for part in set(name))
        self._exact: dict[tuple[str, ...], int] = {}
        for seat, name in enumerate(full):
            self._exact["player", str(seat)] = self._exact["#", str(seat)] = seat
            own = [part for part in name if parts[part] == 1 and part.isalpha() and len(part) > 2]
            self._exact |= {(part,): seat for part in own if part not in _EVERYDAY}
        self._exact |= {name: seat for seat, name in enumerate(full) if name}
        self.first_words: dict[str, list[int]] = {}
        """The lengths of the names that each word begins."""
        for name in sorted(self._exact, key=len, reverse=True):
            self.first_words.setdefault(name[0], []).append(len(name))
        single = [(name[0], seat) for name, seat in self._exact.items() if len(name) == 1]
        self._misspelt = Misspellings((name, seat) for name, seat in single if name.isalpha())
        starts = Counter(name[:size] for name, _ in single for size in range(3, len(name)))
        self._short = {n[:size]: s for n, s in single for size in range(3, len(n)) if starts[n[:size]] == 1}
        stems = [(short, seat) for short, seat in self._short.items() if len(short) == 3]
        self._short |= {
            pet: seat for stem, seat in stems for pet in (f"{stem}{stem[2]}y", f"{stem}{stem[2]}ie")
        }

    def at(self, words: list[str], place: int) -> tuple[int, int] | None:
        """The seat whose name starts at `place`, and how many words it takes."""
        for length in self.first_words.get(words[place], ()):
            seat = self._exact.get(tuple(words[place : place + length]))
            if seat is not None:
                return seat, length
        return None

    def owner(self, word: str) -> int | None:
        """The seat whose name this is with an `s` and no apostrophe: `eds claim`, `bos lying`."""
        return self._exact.get((word[:-1],)) if word.endswith("s") and word not in _ENDS_IN_S else None

    def guess(self, word: str, before: str) -> int | None:
        """The seat for which this is a nickname or a misspelling."""
        if word in _EVERYDAY or len(word) < 3 or before in ARTICLES:
            return None
        if word in self._short:
            return self._short[word]
        # A name may have run into the next word: `noahlol`.
        joined = self._exact.get((word[:-3],)) if word.endswith(("lol", "pls")) else None
        return self._misspelt.find(word) if joined is None else joined


def is_plain_word(typed: str, before: str, after: str) -> bool:
    """Whether a word that spells a name is used as the ordinary word: `it may be`, `in the gray`."""
    word = typed.casefold()
    if word in _GRAMMAR:
        return typed.islower() or word == "i"
    if word in _VERBS and (typed.islower() or after in ("i", "we")):
        return before in _BEFORE_VERB or (after in _AFTER_VERB and before not in ("vote", "for", "is"))
    return typed.islower() and before in ("a", "an", "the")


@lru_cache(maxsize=256)
def table_names(names: tuple[str, ...]) -> Names:
    return Names(names)
