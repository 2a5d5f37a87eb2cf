"""A speech as short clauses of plain words.

A player stands in a clause as `@3`, a list of players as `@3+5`, and a role, side or finding as a term of
the lexicon, such as `EVIL3`. Nothing that a player types can spell one, since all else is in lower case
and `@` is dropped. No clause is longer than `LONGEST_CLAUSE`, so the work on each is bounded.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from .lexicon import Lexicon
from .names import ARTICLES, Names, is_plain_word
from .paraphrases import paraphrase
from .spelling import SHORT_FORMS, Misspellings, fluent, letters_of, pieces, word_set

LONGEST_CLAUSE = 40
LONGEST_QUOTE = 40
LONGEST_ASIDE = 4
LONGEST_LIST = 6
CHAT_LINE = 25
"""A name that is guessed from a nickname or a slip must have its capital in a speech of more words, or in
one that gives other names theirs."""
CALLED = "CALLED"
"""Comes before the name of a player who is spoken to."""
BOTH = "BOTH"
"""Stands for the last two players whom the speech was about."""

_FILLERS = word_set(
    """really actually just definitely still indeed truly honestly totally clearly obviously certainly
    surely absolutely also very quite pretty rather so simply literally now currently already personally
    genuinely strongly fully completely officially hereby basically kinda somewhat slightly super
    extremely highly increasingly demonstrably def all both mr mrs ms miss mister san kun chan sama dear
    sis bro young lol lmao haha ok okay well oh um uh hmm even again tentatively particularly especially
    somehow 100 percent % ' " ( ) [ ] @ # ~ - / \\ < > + { } |"""
)
_ENDS = word_set(". ! ? …") | {"\n"}
_PAUSES = word_set(", ; —")
_JOINTS = word_set(
    """but because although though however while whereas since which if unless whether otherwise until yet
    therefore thus meanwhile despite unlike when"""
)
_SUBJECTS = word_set("i we you he she they it that let my your his her their this please")
_SINGULAR = word_set("is was has seems looks feels sounds keeps does")
_COPULAS = word_set("is was are were = :")
_QUESTION_WORDS = word_set("why who what how where whom")
_ASKING_VERBS = word_set("is are am do does did can could would should was were has have shall")
_PREDICATES = word_set(
    """a an the not been being fine legit shady looking trying playing pointing lying sus suspicious
    acting probably likely almost our one too got on alright cool full capping pretending
    confirmed"""
)
_AFTER_I = word_set("am will vote checked divined think suspect trust")
_TAKE_NAME = word_set(
    """vote voting for out on : divined checked is suspect against to of with trust about at from than like
    towards lynch lynching execute executing eliminate eliminating exile protect guard watch watching
    believe accuse divine check either or between"""
)
"""After one of these, `@Bo` is spoken of and not to."""
_PERSONS = word_set("i we you he she they")
_AUXILIARIES = word_set("am is are will have should must can need")
_TAKE_CLAUSE = word_set(
    """that think thinks say says said saying believe believes claim claims claimed claiming like why mean
    means assume assumes suppose pretend imagine proves prove implies suggests signal before one shows
    showed hear heard insist insists insisted argues declares declared reports reported divined states stated
    suggest suggesting implying thought assumed decided"""
)
_TAKE_QUESTION = word_set("explain know see wonder ask tell us me about of is share clarify notice")
_BREAKS = _PAUSES | _JOINTS | _PERSONS | {"and", "let", CALLED}
_TAG = re.compile(
    r"\b(?:(?:is|are|was|were|does|do) not (?:it|he|she|they|you|that)|right|no|huh|eh|yeah"
    r"|(?<!do )(?<!did )(?<!would )you know)$"
)
"""What makes a question of a statement: `Bo is odd, isn't he?`"""
_BEING_INNOCENT = word_set("innocence humanity")
_SHOWS = word_set("confirms confirmed proves proved shows showed reveals revealed")
_TITLES = word_set("mr mrs ms dr vs")
_KEYWORDS = Misspellings(
    (word, word) for word in ("suspicious", "suspect", "checked", "investigated", "divined")
)
_JUMBLED = {letters_of(word): word for word in ("vote", "lynch", "trust", "think", "lying")}
_NOT_SLIPS = word_set(
    "suspicion suspicions suspects divine divide divided divines investigate investigates trusts veto"
)


class Clause(NamedTuple):
    words: list[str]
    opens: bool
    """It is the first of its sentence."""
    asks: bool
    """Its sentence is a question, and this is the part that asks."""
    paragraph: bool
    """It is the first of its line."""


def clauses_of(text: str, lexicon: Lexicon, names: Names) -> Iterator[Clause]:
    typed = _without_asides(_unquoted(pieces(fluent(text))), lexicon, names)
    words = _listed(_symbols(typed, lexicon, names))
    words.append(".")
    start, paragraph = 0, True
    for end in [place for place, word in enumerate(words) if word in _ENDS]:
        if start < end:
            yield from _split(*paraphrase(words[start:end], words[end] == "?"), paragraph)
            paragraph = False
        start, paragraph = end + 1, paragraph or words[end] == "\n"


def _unquoted(typed: list[str]) -> list[str]:
    """Without what is in quotation marks, unless that is the whole speech, a single word or a result."""
    if '"' not in typed:
        return typed
    kept: list[str] = []
    opened = None
    for place, piece in enumerate(typed):
        if piece != '"':
            kept.append(piece)
        elif opened is None:
            opened = len(kept)
        else:
            whole = opened == 0 and place >= len(typed) - 2
            result = len(kept) - opened < 4 and kept[opened - 1 : opened] in (["is"], ["was"])
            if not (whole or result) and 1 < len(kept) - opened <= LONGEST_QUOTE:
                kept[opened:] = ["that", *(kept[-1:] if kept[-1] in _ENDS else ())]
            opened = None
    return kept


def _without_asides(typed: list[str], lexicon: Lexicon, names: Names) -> list[str]:
    """Without the brackets that part a name from its verdict: `Bo (lynched on day 1) was human`."""
    if "(" not in typed:
        return typed
    kept: list[str] = []
    free = 0
    for start in [place for place, piece in enumerate(typed) if piece == "(" and place]:
        ahead = [piece.casefold() for piece in typed[start + 1 : start + LONGEST_ASIDE + 3]]
        if start < free or ")" not in ahead[:-1] or typed[start - 1].casefold() not in names.first_words:
            continue
        end = ahead.index(")")
        if ahead[end + 1] in _COPULAS and lexicon.first_words.keys().isdisjoint(ahead[:end]):
            kept += typed[free:start]
            free = start + end + 2
    return kept + typed[free:]


def _symbols(typed: list[str], lexicon: Lexicon, names: Names) -> list[str]:
    """The words in full and in lower case, with names and terms as symbols."""
    words = list(map(str.casefold, typed))
    titled = [words[place] for place, piece in enumerate(typed) if piece.istitle()]
    careful = not names.first_words.keys().isdisjoint(titled[1:])
    chat = not titled or (len(words) <= CHAT_LINE and not careful)
    found: list[str] = []
    free, notable = 0, _notable(lexicon, names)
    corrected = list(map(_corrector(lexicon), words))
    for place in [at for at, word in enumerate(words) if chat or word in notable or word != typed[at]]:
        if place < free:
            continue
        found += corrected[free:place]
        word, before, free = words[place], words[place - 1] if place else "", place + 1
        after = words[free] if free < len(words) else ""
        name = word in names.first_words and names.at(words, place)
        term = word in lexicon.first_words and lexicon.at(words, place)
        as_term = term and before in ARTICLES
        if name and (name[1] > 1 or not (as_term or is_plain_word(typed[place], before, after))):
            called = before == "@" and _TAKE_NAME.isdisjoint(found[-1:])
            found += [CALLED] * called + [f"@{name[0]}"]
            free = place + name[1]
        elif term:
            found.append(term[0])
            free = place + term[1]
        elif (
            word in _BEING_INNOCENT
            and before == "'s"
            and _SHOWS.intersection(words[max(0, place - 4) : place])
        ):
            found[-1:] = "is", lexicon.human
        elif word in SHORT_FORMS:
            found += SHORT_FORMS[word]
        elif word in _FILLERS:
            found += _filler_meaning(word, found[-1] if found else "", words[place + 1 : place + 3], names)
        elif (chat or typed[place].istitle()) and (guessed := _guessed(word, before, after, names)):
            found += guessed
        elif word != "." or before not in _TITLES:
            found.append(corrected[place])
    return found + corrected[free:]


def _guessed(word: str, before: str, after: str, names: Names) -> list[str]:
    if after.isalpha() and before not in ARTICLES and (owner := names.owner(word)) is not None:
        return [f"@{owner}", "'s"]
    seat = names.guess(word, before)
    return [] if seat is None else [f"@{seat}"]


@lru_cache(maxsize=256)
def _notable(lexicon: Lexicon, names: Names) -> frozenset[str]:
    """The words that may need more than their spelling checked. Most do not, which saves time."""
    return frozenset(
        {*names.first_words, *lexicon.first_words, *SHORT_FORMS, *_FILLERS, *_BEING_INNOCENT, "."}
    )


def _filler_meaning(filler: str, before: str, ahead: list[str], names: Names) -> list[str]:
    """A few fillers matter in places: `not Bo - he is fine`, `so I vote Bo`, `Bo/Cy`, `Bo is ok`."""
    after, then = [*ahead, "", ""][:2]
    if filler == "so" and (after in _SUBJECTS or after in SHORT_FORMS):
        return [","]
    if filler == "so" and after in ("can", "could", "will", "why", "what", "who", "how"):
        return [","]
    if filler == "so" and after == "the" and before not in _TAKE_NAME:
        return [","]
    if filler == "so" and after in ("is", "does"):
        return ["so"]
    if filler == "so" and after in names.first_words and then in ("is", "'s"):
        return ["therefore"]
    if filler in ("particularly", "especially") and after in names.first_words and then != "'s":
        return ["like"]
    if filler == "both" and after not in names.first_words:
        return [BOTH] * (
            not before or before in _PAUSES or before in _ENDS or after in ("of", ".", ",", "closely")
        )
    if filler == "/" and before[:1] == "@" and after in names.first_words:
        return ["or"]
    if filler in ("ok", "okay") and before in ("is", "'s", "seems", "looks") and after not in _SUBJECTS:
        return ["fine"]
    if filler in ("ok", "okay") and after == "?" and before:
        return [",", "right"]
    return ["—"] * (filler == "-")


@lru_cache(maxsize=16)
def _corrector(lexicon: Lexicon) -> Callable[[str], str]:
    return lru_cache(maxsize=8192)(partial(_corrected, lexicon))


def _corrected(lexicon: Lexicon, word: str) -> str:
    if len(word) < 4 or word in _NOT_SLIPS:
        return word
    return lexicon.guess(word) or _KEYWORDS.find(word) or _JUMBLED.get(letters_of(word), word)


def _listed(words: list[str]) -> list[str]:
    """With each list of players as one symbol, and `Bo's` as `Bo is` where it means that."""
    found: list[str] = []
    free = 0
    for place in [place for place, word in enumerate(words) if word[0] in "@'"]:
        if place < free:
            continue
        found += words[free:place]
        word = words[place]
        if word[0] == "@":
            start = place
            word, place = _list_at(words, start)
            beside = {*words[start - 1 : start], *words[place + 1 : place + 2]}
            if "or" in words[start:place] and "either" not in beside and beside & {"is", "are", "be"}:
                found.append("either")
        elif word == "'s" and words[place - 1] != "village":
            after, then = [*words[place + 1 : place + 3], ".", "."][:2]
            ends = not then.isalpha() or then in _JOINTS or then in _SUBJECTS or then == "and"
            named = words[place - 1][0] == "@" and (ends or then in ("in", "to", "for"))
            if after in _PREDICATES or (after[0].isupper() and named):
                word = "is"
        found.append(word)
        free = place + 1
    return found + words[free:]


def _list_at(words: list[str], start: int) -> tuple[str, int]:
    """The list of names that starts here, and the place of its last. A list ends with `and` or `or`."""
    seats = [words[start][1:]]
    governed = words[start - 1 : start] in (["on"], ["of"], ["between"], ["like"], ["at"])
    place = start
    while len(seats) < LONGEST_LIST:
        ahead = [*words[place + 1 : place + 6], *"....."]
        gap = next((size for size in (0, 1, 2) if ahead[size][0] == "@"), 3)
        # Some chats lose their commas.
        joint = [word for word in ahead[:gap] if word != CALLED] or [","]
        if len(seats) > 1 and "me" in ahead[:3] and "and" in ahead[:2]:
            return "@" + "+".join(seats), place
        if joint not in ([","], ["and"], ["or"], ["nor"], [",", "and"], [",", "or"]):
            break
        place += gap + 1
        seats.append(words[place][1:])
        if joint == [","] and ahead[gap + 1] != "you":
            continue
        after, then = ahead[gap + 1 : gap + 3]
        subject = (after in _SINGULAR and not governed) or (after == "please" and then.isalpha())
        if (joint[-1] == "and" and (subject or (gap == 2 == len(seats) and "," in joint))) or seats[
            0
        ] == seats[-1]:
            break
        return "@" + "+".join(seats), place
    return words[start], start


def _split(sentence: list[str], question: bool, paragraph: bool) -> Iterator[Clause]:
    if question and (tag := _TAG.search(" ".join(sentence[-4:]))) and len(sentence) > 4:
        sentence, question = sentence[: -len(tag[0].split())], False
    parts = _parts(sentence)
    if question and not any(_is_question(part, True) for part in parts):
        parts = [piece for part in parts for piece in _before_question(part)]
    if len(parts) > 1 and len(parts[-1]) == 1 and parts[-1][0][0] == "@" and "you" in parts[-2]:
        parts.insert(0, parts.pop())  # `You are lying, Bo.`
    asking = [_is_question(part, question) for part in parts]
    if question:
        first = asking.index(True) if any(asking) else len(parts) - 1
        asking = [place >= first for place in range(len(parts))]
    for place, part in enumerate(parts):
        yield Clause(part, place == 0, asking[place], paragraph and place == 0)


def _parts(sentence: list[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    free = 0
    for place in [place for place, word in enumerate(sentence) if word in _BREAKS]:
        part, word = parts[-1], sentence[place]
        part += sentence[free:place]
        free = place + 1
        after = sentence[free] if free < len(sentence) else "."
        if word in _PAUSES:
            parts.append([])
        elif word == "but" and part[-1:] == ["am"]:
            continue
        elif (
            word in _JOINTS
            or (word == "and" and (after in _SUBJECTS or after[0] == "@") and not _is_pair(part, after))
            or _starts_anew(part, word, sentence[free : free + 3])
        ):
            parts.append([word])
        else:
            part.append(word)
    parts[-1] += sentence[free:]
    if len(sentence) <= LONGEST_CLAUSE:
        return list(filter(None, parts))
    return [part[at : at + LONGEST_CLAUSE] for part in parts for at in range(0, len(part), LONGEST_CLAUSE)]


def _is_pair(part: list[str], after: str) -> bool:
    """`Bo and I`, or `me and Bo`."""
    if part[-1:] == ["me"]:
        return after[0] == "@"
    return len(part) == 1 and (part[0] == "i" or (part[0][0] == "@" and after == "i"))


def _starts_anew(part: list[str], word: str, ahead: list[str]) -> bool:
    """Chat often lacks the comma before a new subject."""
    if len(part) < 2 or not ahead:
        return False
    after = ahead[0]
    if (word, after) == ("i", "am") and "i" not in part and any(term[:4] == "EVIL" for term in ahead):
        return "not" in ahead  # `They argue I am Mafia` is no confession
    if word == CALLED:
        return True
    if word in _PERSONS and after in _AUXILIARIES and _is_whole_condition(part):
        return True
    opening = (word == "i" and after in _AFTER_I) or (word, after) == ("let", "us")
    return opening and (part[-1] not in _TAKE_CLAUSE or after == "will" or part[0] == "if")


def _is_whole_condition(part: list[str]) -> bool:
    return (
        part[0] in ("if", "unless") and len(part) > 2 and part[-1] not in _TAKE_CLAUSE and "that" not in part
    )


def _before_question(part: list[str]) -> list[list[str]]:
    """A statement and the question that runs on from it: `I am the Seer do you believe me?`"""
    if not _is_question(part, True):
        for place in range(3, len(part) - 2):
            word, after = part[place : place + 2]
            inverted = word in _ASKING_VERBS and after in ("you", "we", "i", "not", "anyone")
            inverted &= part[place - 1] not in _PERSONS and (after != "not" or part[place + 2] in _PERSONS)
            asked = word in _QUESTION_WORDS and (after in _ASKING_VERBS or word != "who")
            if inverted or (asked and part[place - 1] not in _TAKE_QUESTION):
                return [part[:place], part[place:]]
    return [part]


def _is_question(part: list[str], marked: bool) -> bool:
    if _QUESTION_WORDS.isdisjoint(part[:4]) and _ASKING_VERBS.isdisjoint(part[:3]):
        return False
    words = [word for word in part[:5] if word not in (CALLED, "and", "but", "or")]
    if len(words) > 2 and words[0][0] == "@" and (words[1] in _QUESTION_WORDS or words[2] == "you"):
        del words[0]
    first, second = [*words, "", ""][:2]
    if first in _QUESTION_WORDS:
        return marked or second in _ASKING_VERBS - {"is"}
    return first in _ASKING_VERBS and (
        second in ("you", "i", "we", "he", "she", "they")
        or (marked and bool(second))
        or (first == "is" and second[:1] == "@")
    )
