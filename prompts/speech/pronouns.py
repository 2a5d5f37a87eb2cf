"""Whom a speech is about, from one clause to the next."""

from .clauses import BOTH, CALLED
from .spelling import word_set

ANYBODY = word_set(
    "someone somebody anyone anybody everyone everybody whoever who those people players others nobody ones"
)
_THIRD = word_set("he she they him her them his their")
_VOUCHED_FOR = word_set("he she they him them")
_TRUSTING = word_set("trust genuine legit trustworthy")
_BEFORE_OBJECT = word_set(
    """against at on to with for of about towards onto from after before like by than over behind between
    unlike accused accuse accuses targeted target targets frame killed kill defended defends voted vote
    votes eliminate eliminated blame protect saved save suspects call called backed followed echoed out
    including alongside dismissed questioned joined pushed attacked divined checked lost remove silence
    assure tell promise warn urge thank remind"""
)
_CHECKED = word_set("checked divined investigated inspected")
_TELLING = word_set("noticing thinking seeing feeling saying guessing betting thing something morning")
_AFTER_OBJECT = word_set("out as today last and to off a the too for tonight more being is was in on at")
_AFTER_ADDRESSEE = word_set("you your i please let if why what who")
_ASKING = word_set("do are can could will would did have")
_NOTABLE = _THIRD | ANYBODY | {"you", "your", CALLED, BOTH}


class Pronouns:
    """`topic` is the player whom the speech is now about, and `addressee` the one spoken to."""

    def __init__(self) -> None:
        self.topic: str = ""
        self.addressee: str = ""
        self._person = ""
        """The last topic, whom `he` or `she` means even when talk has turned to the Mafia."""
        self._pair = ""
        """The last two topics, or the last list of players."""
        self.last = ""
        """The last player named. In `Bo was saved, so they are innocent`, `they` cannot be the Mafia."""
        self._other = ""
        """The last one named who is not spoken to, and so can be `he` or `she`."""

    def resolve(self, words: list[str]) -> list[str]:
        """The clause with names for its pronouns. Its subject, if that is a player, becomes the topic."""
        found: list[str] = []
        settled = called = False
        free = 0
        for place in [place for place, word in enumerate(words) if word in _NOTABLE or word[0] in "@E"]:
            found += words[free:place]
            word, after, free = words[place], "".join(words[place + 1 : place + 2]), place + 1
            if word == CALLED:
                called = True
                continue
            before = found[-1] if found else ""
            named = [word] if word[0] == "@" else self._meaning(word, after)
            if word[0] == "@":
                self.last = word
                self._other = self._other if called or word == self.addressee else word
            elif word in _VOUCHED_FOR and self.last and (not self.topic or "+" in self.last):
                named = [self.last] if _vouches(words) or ("my" in found and self.last in found) else named
            greeted = found in (["hey"], ["hi"], ["sorry"], ["listen"])
            asked = after in _ASKING and words[place + 2 : place + 3] == ["you"] and not _is_object(found)
            alone = (greeted or not found) and (not after or after in _AFTER_ADDRESSEE)
            if word[0] == "@" and (called or asked or alone):
                self.addressee = self.topic = word
                self._other *= self._other != word
                called = False
                if not found and (after in _AFTER_ADDRESSEE or after[:1] == "@"):
                    continue
            self._person = self._person or (named[0] if named else "")
            opinion = before in ("about", "from") and ("i" in found or "something" in found)
            checked = word[0] == "@" and before in _CHECKED and ("i" in found or len(found) < 3)
            owner = after == "'s" and not (self.topic and _has_silent_subject(found))
            subject = not settled and (word in _THIRD or word == BOTH or owner or not _is_object(found))
            if named and (opinion or checked or subject):
                self._pair = _paired(self._pair, named[0])
                self.topic, self._person, settled = named[0], named[0], True
            elif not settled and (
                word in ANYBODY or (word[:4] == "EVIL" and before == "the" and len(found) < 5)
            ):
                self.topic, settled = "", word != "who"
            found += named or (word,) * (word != BOTH)
        return found + words[free:]

    def _meaning(self, word: str, after: str) -> list[str]:
        if word == BOTH:
            return [self.topic] if "+" in self.topic else [self._pair] * bool(self._pair)
        if word in _THIRD and (who := self.topic or self._person * (not word.startswith("the"))):
            who = self._other or who if who == self.addressee else who
            owns = word in ("his", "their") or (word == "her" and after and after not in _AFTER_OBJECT)
            return [who, "'s"] if owns else [who]
        if (
            word in ("you", "your")
            and (you := self.addressee or self.topic)
            and after not in ("guys", "know")
        ):
            if word == "you":
                return [you]
            # In `I am your Seer`, it is the whole table's.
            return [] if after[:4] == "GOOD" or after in ("real", "true", "side") else [you, "'s"]
        return []


def _vouches(words: list[str]) -> bool:
    if "not" in words:
        return words[-1][:4] == "EVIL"
    return not _TRUSTING.isdisjoint(words) or any(
        word[:4] == "GOOD" and {"is", "are", "seem"} & set(words[max(0, place - 4) : place])
        for place, word in enumerate(words)
    )


def _paired(pair: str, topic: str) -> str:
    last = pair[1:].rpartition("+")[2]
    if "+" in topic or not last:
        return topic
    return pair if topic[1:] in pair[1:].split("+") else f"@{last}+{topic[1:]}"


def _has_silent_subject(before: list[str]) -> bool:
    """Whether the clause goes on about the topic: `..., then followed Bo's lead`."""
    return _is_object(before) and "i" not in before and before[0] not in ("based", "after", "with", "looking")


def _is_object(before: list[str]) -> bool:
    """Whether a name that follows these words is on the receiving end."""
    last = before[-1] if before else ""
    acting = last.endswith("ing") and last not in _TELLING
    return acting or last in _BEFORE_OBJECT or before[-2:] == ["me", "and"]
