"""The one text form of a move: `verb ARG... [; ACT [; ACT]] [: free text]`.

A speech may leave out its verb: `claim sheriff; report Bo mafia: I checked him`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from ..core.errors import AmbiguousMove, MalformedMove, unknown
from ..core.moves import ACT_FORMS, MAX_TEXT, Act, Arg, Args, Move
from ..core.moves import write_args as write_args
from ..core.moves import write_move as write_move
from .spelling import INVISIBLE, fold_typed, index_names
from .spelling import fold as fold

if TYPE_CHECKING:
    from ..core.ruleset import Rules

Form = tuple[str, ...]
Numbers = Literal["seats", "names", "either"]
"""What a number means: a seat, to a program; the number in a name, to a model, which is shown no seats;
or to a person either, and it is refused where the two differ."""
MAX_NAME_WORDS = 6
_WORD = re.compile(r"[^\s;:,]+")
_SEAT = re.compile(r"(player_|#)?([0-9]{1,3})")
_NUMBER = re.compile(r"(?:player[ _-]?|p|#|no\.? ?|number )?([0-9]{1,3})")
_UNSEEN_START = re.compile(rf"^[\s{INVISIBLE}]+")
_HEAD = re.compile("[^:：]*：?")
_PUNCTUATION = str.maketrans("،，、؛；：", ",,,;;:")


def read_move(text: str, rules: Rules, names: Sequence[str] = (), numbers: Numbers = "seats") -> Move:
    """The move that `text` spells. Players are given by name or by seat; a name comes first."""
    if len(text) > 2 * MAX_TEXT:
        raise MalformedMove(f"the move is {len(text)} characters long; free text is limited to {MAX_TEXT}")
    reader, text = _Reader(rules, names, numbers), _UNSEEN_START.sub("", text).strip()
    try:
        return reader.move(text)
    except MalformedMove:
        # Other keyboards' commas and colons come second, since a name may hold one.
        plain = _HEAD.sub(lambda head: head[0].translate(_PUNCTUATION), text, count=1)
        if plain == text:
            raise
    return reader.move(plain)


def read_player(text: str, rules: Rules, names: Sequence[str], numbers: Numbers = "seats") -> int | None:
    """The seat that `text` names, if any."""
    return _Reader(rules, names, numbers).player(text)


def _left(rest: str) -> str:
    return rest and fold_typed(rest).strip(" ,")


def _forms(rules: Rules) -> tuple[dict[str, set[Form]], set[str]]:
    if "forms" not in rules.cache:
        forms: dict[str, set[Form]] = {"pass": {()}, "forfeit": {()}}
        for ability in rules.ability.values():
            forms.setdefault(ability.verb, set()).add(tuple(aim.word for aim in ability.aims))
        spoken = {ability.verb for ability in rules.ability.values() if ability.spoken}
        rules.cache["forms"] = forms, spoken
    return rules.cache["forms"]


class _Reader:
    def __init__(self, rules: Rules, names: Sequence[str], numbers: Numbers) -> None:
        self.rules = rules
        self.names = names
        self.numbers = numbers
        self.index = index_names(tuple(names))
        self.forms, self.spoken = _forms(rules)

    def move(self, text: str) -> Move:
        verb, rest = self._verb(text)
        if verb in ACT_FORMS:
            return Move("say", (), *self._speech(text))
        if verb not in self.forms:
            raise MalformedMove(unknown("move", verb, [*self.forms, *ACT_FORMS]))
        if verb not in self.spoken:
            if ";" in rest or rest.partition(":")[2].strip():
                raise MalformedMove(f"{verb} is not spoken, so it takes no speech act or text")
            return Move(verb, self._whole(verb, self.forms[verb], rest.rstrip(":")))
        # The longest reading wins, so that a note to Mary Ann is not a note to Mary.
        readings = [reading for form in self.forms[verb] for reading in self._args(form, rest)]
        if not readings:
            raise self._problem(verb, self.forms[verb], re.split("[;:]", rest)[0])
        args, rest = min(readings, key=lambda reading: len(reading[1]))
        rest = rest.strip()
        if rest.startswith((";", ":")):
            return Move(verb, args, *self._speech(rest.removeprefix(";")))
        try:
            return Move(verb, args, *self._speech(rest))
        except MalformedMove:
            return Move(verb, args, (), rest)

    def _verb(self, text: str) -> tuple[str, str]:
        word = _WORD.match(text := _UNSEEN_START.sub("", text))
        if not word:
            raise MalformedMove("a move starts with its verb, as in `vote Ann` or `say: hello`")
        return fold_typed(word[0]).replace("-", "_"), text[word.end() :]

    def _speech(self, text: str) -> tuple[tuple[Act, ...], str]:
        head, _, words = text.partition(":")
        acts: list[Act] = []
        for part in filter(None, map(str.strip, head.split(";"))):
            verb, rest = self._verb(part)
            if verb not in ACT_FORMS:
                raise MalformedMove(unknown("speech act", verb, ACT_FORMS))
            acts.append(Act(verb, self._whole(verb, {ACT_FORMS[verb]}, rest)))
        return tuple(acts), words.strip()

    def _whole(self, verb: str, forms: set[Form], text: str) -> Args:
        readings = {args for form in forms for args, rest in self._args(form, text) if not _left(rest)}
        if len(readings) > 1:
            shown = " or ".join(sorted(write_move(Move(verb, args)) for args in readings))
            raise AmbiguousMove(f"{verb}{text} can be read by seat as {shown}; put a comma between names")
        if not readings:
            raise self._problem(verb, forms, text)
        return readings.pop()

    def _args(self, form: Form, text: str) -> Iterator[tuple[Args, str]]:
        """Every way to read the arguments from the start of `text`, with what is left."""
        if not form:
            yield (), text
            return
        text = text.lstrip().removeprefix(",")
        head = re.split("[;:,]", text, maxsplit=1)[0]
        for _, word in zip(range(MAX_NAME_WORDS), _WORD.finditer(head), strict=False):
            arg = self._arg(form[0], head[: word.end()])
            if arg is not None:
                for args, rest in self._args(form[1:], text[word.end() :]):
                    yield (arg, *args), rest

    def _arg(self, kind: str, text: str) -> Arg | None:
        if not kind:
            return self.player(text)
        words = (re.sub("[ -]", "_", spell(text)) for spell in (fold, fold_typed))
        return next((word for word in words if word in self.rules.words), None)

    def player(self, text: str) -> int | None:
        if (seat := self.index.seat(text)) is not None:
            return seat
        text = fold_typed(text)
        if self.numbers == "names":
            number = _NUMBER.fullmatch(text)
            return self.index.numbers.get(str(int(number[1]))) if number else None
        if not (number := _SEAT.fullmatch(text)):
            return None
        prefix, digits = number[1], str(int(number[2]))
        seat = int(digits) if int(digits) in self.rules.seats else None
        if prefix == "player_" or (self.numbers == "seats" and not prefix):
            return seat
        if (named := self.index.seat(digits)) is not None:
            return named
        named = self.index.numbers.get(digits)
        if seat is None or not self.index.numbers or named == seat:
            return named if seat is None else seat
        other = "a mistake" if named is None else repr(self.names[named])
        raise AmbiguousMove(f"{text} can be {self.names[seat]!r} in seat {seat}, or {other}; write the name")

    def _problem(self, verb: str, forms: set[Form], text: str) -> MalformedMove:
        words = _WORD.findall(text)
        for form in sorted(forms):
            for kind, word in zip(form, words, strict=False) if len(form) <= len(words) else ():
                if self._arg(kind, word) is None:
                    known = self.rules.words if kind else self.names or map(str, self.rules.seats)
                    return MalformedMove(f"{verb}: {unknown(kind.lower() or 'player', word, known)}")
        shown = " or ".join(
            f"`{' '.join([verb, *(kind or 'PLAYER' for kind in form)])}`" for form in sorted(forms)
        )
        return MalformedMove(f"{verb} is written {shown}")
