"""People's words at the table: what the bots will hear in a draft, and the move that is then made of it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...agents.interpreter import READER
from ...prompts.speech import fit_acts, hear, plain_words, speaker_of
from ...rules import Act, IllegalMove, Move, View
from ...rules.core.moves import MAX_ACTS, MAX_TEXT
from ...rules.text.legality import read_legal_move
from .guards import RateLimit
from .interpreters import Interpreters
from .messages import Acts
from .setup import Json

READING_RATE, READING_BURST = 0.25, 8
"""Drafts a second for which one seat may have a model paid, and how many at once."""
KEPT_READINGS = 4

Answer = Callable[[Json], None]


class Drafts:
    """A model reads one draft of a seat at a time, and of those that come meanwhile only the last."""

    def __init__(self, interpreters: Interpreters) -> None:
        self.interpreters, self.scheduler = interpreters, interpreters.health.scheduler
        self.slow = READER in interpreters.models
        self._read: dict[int, dict[tuple[str, str], tuple[Act, ...]]] = {}
        """What the model heard in each seat's latest drafts, by their verb and text."""
        self._waiting: dict[int, Callable[[], None] | None] = {}
        """For each seat that has a draft being read, what comes next."""
        self._rates: dict[int, RateLimit] = {}

    def preview(self, view: View, move: Move, answer: Answer) -> None:
        """Answers with the acts that are heard, and the words that would be sent for acts without any."""
        seat, move = view.seat, move._replace(text=move.text[:MAX_TEXT])
        known = (move.verb, move.text) in self._read.get(seat, ())
        if known or not (self.slow and move.text and view.decision and view.decision.acts):
            self._answer(view, move, answer)
        elif seat in self._waiting:
            self._waiting[seat] = partial(self.preview, view, move, answer)
        else:
            self._waiting[seat] = None
            rate = self._rates.setdefault(seat, RateLimit(READING_RATE, READING_BURST, self.scheduler.now))
            if rate.spend():
                read = partial(self.interpreters.deliver, view, move)
                self.scheduler.work(read, partial(self._keep, view, move, answer))
            else:
                self._waiting[seat] = partial(self.preview, view, move, answer)
                self.scheduler.later(rate.wait, partial(self._next, seat))

    def _keep(self, view: View, move: Move, answer: Answer, heard: Move) -> None:
        latest = list(self._read.get(view.seat, {}).items())[1 - KEPT_READINGS :]
        self._read[view.seat] = dict([*latest, ((move.verb, move.text), heard.acts)])
        self._answer(view, move, answer)
        self._next(view.seat)

    def _next(self, seat: int) -> None:
        if following := self._waiting.pop(seat):
            following()

    def _answer(self, view: View, move: Move, answer: Answer) -> None:
        offers = view.decision.acts if view.decision else ()
        acts = [act for act in move.acts if any(o.verb == act.verb and o.allows(act.args) for o in offers)]
        words = plain_words(acts, view.rules, view.names, speaker_of(view, move))
        answer({"acts": self._heard(view, move), "words": words})

    def _heard(self, view: View, move: Move) -> tuple[Act, ...]:
        """The built-in reader hears words that the model has not read, so that sending never waits."""
        read = self._read.get(view.seat, {}).get((move.verb, move.text))
        return hear(view, move).acts if read is None else fit_acts(view, read)

    def as_meant(self, view: View, move: Move, misheard: Acts | None) -> Move:
        """A person's legal move with the acts that they chose, then those in their words less `misheard`.

        With acts and no `misheard`, nothing is added to them. Acts without words get the plainest.
        """
        typed, move = move.text, read_legal_move(view, move)
        if move.text and (misheard is not None or not move.acts):
            heard = self._heard(view, move._replace(text=typed))
            kept = [act for act in heard if act not in (misheard or ())]
            return move._replace(acts=tuple(dict.fromkeys((*move.acts, *kept)))[:MAX_ACTS])
        if move.acts and not move.text:
            words = plain_words(move.acts, view.rules, view.names, speaker_of(view, move))
            with suppress(IllegalMove):  # the words may be more than the rules allow
                return read_legal_move(view, move._replace(text=words))
        return move
