"""For search: a whole game, drawn to fit what one seat has seen."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from ..rules import PASS, Decision, Event, Game, Move, MoveError, SetupError, View
from ..rules.analysis.deals import draw_deal
from ..rules.analysis.facts import HardFacts
from ..rules.mechanics.talk import PASSED_WORD

_DEALS = 5
_REPLAYS = 1000
_TRIES = 300


def draw_game(view: View, rng: Random) -> Game:
    """A game in which the view's seat has this very view, in `finnish`, `plain` or `mini`.

    It is made from the view alone. Its deal is uniform over those that fit the seat's hard facts, the
    secret moves are any that explain what was seen, and notes that the seat has not read are blank.
    The other seats of an open batch have yet to move.
    """
    if view.outcome:
        raise SetupError("the game is over, so there is nothing to search")
    facts = HardFacts.of(view)
    for _ in range(_DEALS):
        deal = draw_deal(facts, rng)
        for _ in range(_REPLAYS):
            if game := _Replay(view, rng).run(deal):
                return game
    raise SetupError("no game fits this view; the host may have skipped a compulsory move")


class _Replay:
    """Plays the moves that the seat saw and guesses the others. A wrong guess is taken back."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng = view, rng
        self.seen = 0
        self.tries = 0

    def run(self, deal: tuple[str, ...]) -> Game | None:
        view = self.view
        game = Game(view.rules, self.rng.getrandbits(63), deal=deal, names=view.names)
        # An exact deal spells the cast out as an option, which the view's rules may not do.
        for holder in (game.table, *game.known):
            holder.rules = view.rules
        if not self._fits(game):
            return None
        settled = game.clone()
        while not self._has_arrived(game):
            if not game.pending:
                return None
            talk = any(offer.spoken for decision in game.pending.values() for offer in decision.offers)
            ahead, told = view.events[self.seen : self.seen + 1], len(game.log)
            if not talk and ahead and ahead[0].kind == "speech":
                return None
            if self._play_batch(game) and self._fits(game):
                if any(event.public for _, event in game.log[told:]):
                    settled, self.tries = game.clone(), 0
            elif talk or self.tries == _TRIES:
                return None
            else:
                game, self.tries = settled.clone(), self.tries + 1
                game.seed = self.rng.getrandbits(63)
                self._fits(game)
        return game

    def _fits(self, game: Game) -> bool:
        events = game.view(self.view.seat).events
        self.seen = len(events)
        return events == self.view.events[: self.seen] and game.turns[self.view.seat] <= self.view.turn

    def _has_arrived(self, game: Game) -> bool:
        view = self.view
        here = self.seen, game.turns[view.seat], game.pending.get(view.seat)
        return here == (len(view.events), view.turn, view.decision)

    def _play_batch(self, game: Game) -> bool:
        me, batch = self.view.seat, game.batch
        ahead = list(takewhile(lambda event: event.period == game.period, self.view.events[self.seen :]))
        for seat in sorted(game.pending, key=lambda seat: seat != me):
            try:
                game.submit(seat, self._move(seat, game.pending[seat], ahead))
            except MoveError:
                return False
            if game.batch == batch and self._has_arrived(game):
                break
        return True

    def _move(self, seat: int, decision: Decision, ahead: list[Event]) -> Move:
        if decision.idle:
            return PASS
        verbs = {offer.ability: offer.verb for offer in decision.offers}
        if "say" in verbs:
            return _speech(seat, ahead[0]) if ahead and ahead[0].kind == "speech" else PASS
        if "note" in verbs:
            return self._note(seat)
        for event in ahead:
            if event.actor == seat and event.word in verbs:
                return Move(verbs[event.word], event.value or (), event.acts, event.text)
        return (
            PASS
            if decision.acts or (seat == self.view.seat and decision.optional)
            else self._guess(decision, ahead)
        )

    def _guess(self, decision: Decision, ahead: list[Event]) -> Move:
        """Any move. After failures, kills and nominations lean toward those whom they were seen to hit."""
        if self.view.rules.ability[decision.offers[0].ability].purpose not in ("harm", "vote"):
            return decision.draw(self.rng)
        result = next((event for event in ahead if event.public and event.kind in ("mark", "status")), None)
        hit = set(result.targets or result.value or () if result else ())
        draws = [decision.draw(self.rng) for _ in range(self.rng.randint(1, min(20, 1 + self.tries)))]
        return max(draws, key=lambda move: len(hit.intersection(move.args)))

    def _note(self, sender: int) -> Move:
        events = self.view.events
        for place in _round_of_notes(events, self.seen):
            if events[place].actor == sender:
                pair = sender, events[place].targets
                # If the seat reads the note, now or when it is shown, that is the next event between the two.
                later = (
                    e for e in events[place + 1 :] if (e.actor, e.targets) == pair and _is_about_notes(e)
                )
                read = next(later, events[place])
                return Move("note", pair[1], read.acts, read.text)
        return PASS


def _speech(seat: int, event: Event) -> Move:
    if event.word == "show_note" and event.targets == (seat,) and event.actor is not None:
        return Move("show_note", (event.actor,))
    return Move("say", (), event.acts, event.text) if (event.word, event.actor) == ("say", seat) else PASS


def _is_about_notes(event: Event) -> bool:
    return event.word in (PASSED_WORD.id, "note", "show_note")


def _round_of_notes(events: tuple[Event, ...], start: int) -> Iterator[int]:
    """Where each note of the round that begins at `start` is announced. They come in seat order."""
    last = -1
    for place, event in enumerate(events[start:], start):
        if event.word == PASSED_WORD.id and event.actor is not None and event.actor > last:
            last = event.actor
            yield place
        elif event.public:
            return
