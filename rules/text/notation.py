"""The one text form of a move: `verb ARG... [; ACT [; ACT]] [: free text]`.

A speech may leave out its verb: `claim sheriff; report Bo mafia: I checked him`.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..core.decisions import ACT_FORMS
from ..core.errors import AmbiguousMove, MalformedMove, unknown
from ..core.moves import MAX_TEXT, Act, Arg, Args, Move

if TYPE_CHECKING:
    from ..core.ruleset import Rules

Form = tuple[str, ...]
MAX_NAME_WORDS = 6
_WORD = re.compile(r"[^\s;:,]+")
_SEAT = re.compile(r"(?:player_|#)?([0-9]{1,3})")


def fold(name: str) -> str:
    """A name as it is compared: letter case, spacing and Unicode form do not matter."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def write_args(args: Args, names: Sequence[str] = ()) -> list[str]:
    return [names[arg] if isinstance(arg, int) and 0 <= arg < len(names) else str(arg) for arg in args]


def write_move(move: Move, names: Sequence[str] = ()) -> str:
    """The move with players by name, or by seat if there are no names."""
    parts = [" ".join([part.verb, *write_args(part.args, names)]) for part in (move, *move.acts)]
    written = "; ".join(parts[1:] if move.verb == "say" and move.acts else parts)
    return f"{written}: {move.text}" if move.text else written


def read_move(text: str, rules: Rules, names: Sequence[str] = ()) -> Move:
    """The move that `text` spells. Players are given by name or by seat; a name comes first."""
    if len(text) > 2 * MAX_TEXT:
        raise MalformedMove(f"the move is {len(text)} characters long; free text is limited to {MAX_TEXT}")
    return _Reader(rules, names).move(text.strip())


def _forms(rules: Rules) -> tuple[dict[str, set[Form]], set[str]]:
    if "forms" not in rules.cache:
        forms: dict[str, set[Form]] = {"pass": {()}, "forfeit": {()}}
        for ability in rules.ability.values():
            forms.setdefault(ability.verb, set()).add(tuple(aim.word for aim in ability.aims))
        spoken = {ability.verb for ability in rules.ability.values() if ability.spoken}
        rules.cache["forms"] = forms, spoken
    return rules.cache["forms"]


class _Reader:
    def __init__(self, rules: Rules, names: Sequence[str]) -> None:
        self.rules = rules
        self.names = names
        self.seats = {fold(name): seat for seat, name in enumerate(names)}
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
        word = _WORD.match(text)
        if not word:
            raise MalformedMove("a move starts with its verb, as in `vote Ann` or `say: hello`")
        return fold(word[0]).replace("-", "_"), text[word.end() :]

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
        readings = {args for form in forms for args, rest in self._args(form, text) if not rest.strip(" \t,")}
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
            arg = self._arg(form[0], fold(head[: word.end()]))
            if arg is not None:
                for args, rest in self._args(form[1:], text[word.end() :]):
                    yield (arg, *args), rest

    def _arg(self, kind: str, text: str) -> Arg | None:
        if kind:
            word = re.sub("[ -]", "_", text)
            return word if word in self.rules.words else None
        if text in self.seats:
            return self.seats[text]
        seat = _SEAT.fullmatch(text)
        return int(seat[1]) if seat and int(seat[1]) in self.rules.seats else None

    def _problem(self, verb: str, forms: set[Form], text: str) -> MalformedMove:
        words = _WORD.findall(text)
        for form in sorted(forms):
            for kind, word in zip(form, words, strict=False) if len(form) <= len(words) else ():
                if self._arg(kind, fold(word)) is None:
                    known = self.rules.words if kind else self.names or map(str, self.rules.seats)
                    return MalformedMove(f"{verb}: {unknown(kind.lower() or 'player', word, known)}")
        shown = " or ".join(
            f"`{' '.join([verb, *(kind or 'PLAYER' for kind in form)])}`" for form in sorted(forms)
        )
        return MalformedMove(f"{verb} is written {shown}")
