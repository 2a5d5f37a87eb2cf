"""For search: a whole game, drawn to fit what one seat has seen."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from ..rules import PASS, Decision, Event, Game, Move, MoveError, Offer, SetupError, View
from ..rules.analysis.deals import draw_deal
from ..rules.analysis.facts import HardFacts
from ..rules.mechanics.floor import BID, BIDDING, LOW, SPEECHES
from ..rules.mechanics.talk import PASSED_WORD, SPEECH

_DEALS = 5
_REPLAYS = 1000
_TRIES = 300
_REDRAWS = 100


def draw_game(view: View, rng: Random) -> Game:
    """A game in which the view's seat has this very view, in a ruleset whose deals are counted.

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
        """Wrong guesses since the last public event."""

    def run(self, deal: tuple[str, ...]) -> Game | None:
        view = self.view
        game = Game(view.rules, self.rng.getrandbits(63), deal=deal, names=view.names)
        # An exact deal spells the cast out as an option, which the view's rules may not do.
        for holder in (game.table, *game.known):
            holder.rules = view.rules
        if not self._fits(game):
            return None
        settled, before_period, redraws = game.clone(), None, 0
        while not self._has_arrived(game):
            talk = any(offer.spoken for decision in game.pending.values() for offer in decision.offers)
            talk = talk or game.topic == BIDDING
            ahead, told = view.events[self.seen : self.seen + 1], len(game.log)
            stuck = not game.pending or (not talk and any(event.kind == "speech" for event in ahead))
            if not stuck and self._play_batch(game) and self._fits(game):
                if game.period > settled.period:
                    settled, before_period, self.tries = game.clone(), settled, 0
                elif any(event.public for _, event in game.log[told:]) and not (
                    game.topic and game.topic.secret
                ):
                    settled, self.tries = game.clone(), 0
                continue
            if not (stuck or talk) and self.tries < _TRIES:
                self.tries += 1
            elif (stuck or talk) and before_period and redraws < _REDRAWS:
                # The period may have begun with a wrong draw, such as that of its first speaker.
                settled, redraws = before_period, redraws + 1
            else:
                return None
            game = settled.clone()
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
        if decision.topic == BIDDING.id:
            return Move(BID.verb, (LOW,)) if seat == self._next_on_the_floor(ahead) else PASS
        offers = {offer.ability: offer for offer in decision.offers}
        abilities = [self.view.rules.ability[name] for name in offers if name != PASS.verb]
        if any(offer.verb == "say" for offer in decision.offers):
            if ahead and ahead[0].word == PASSED_WORD.id and "note" in offers:
                return self._private_word(seat, "note")
            return _speech(seat, offers, ahead[0]) if ahead else PASS
        if (private := decision.offers[0]).spoken and private.choices:
            return self._private_word(seat, private.verb)
        # Open moves are shown as their batch closes, so a later one belongs to a later batch.
        is_open = all(ability.seen == "table" for ability in abilities)
        for event in takewhile(lambda event: not is_open or event.kind in ("move", "ballot"), ahead):
            if event.actor == seat and event.word in offers:
                return Move(offers[event.word].verb, event.args, event.acts, event.text)
        if decision.optional and (is_open or decision.acts or seat == self.view.seat):
            return PASS
        aimed = any(ability.purpose in ("harm", "vote") for ability in abilities)
        return self._guess(decision, ahead) if aimed else decision.draw(self.rng)

    def _next_on_the_floor(self, ahead: list[Event]) -> int | None:
        """In open talk. That another seat had the floor and passed it left no trace, so it is left out."""
        if not ahead:
            return self.view.seat if self.view.decision and self.view.decision.topic == SPEECH.id else None
        event = ahead[0]
        if event.kind == "speech":
            return event.target if event.targets else event.actor
        if event.kind == "mark" and event.word == SPEECHES.id and event.value:
            return event.target
        return event.actor if event.word == PASSED_WORD.id else None

    def _guess(self, decision: Decision, ahead: list[Event]) -> Move:
        """Any move. After failures, it leans toward those who were then seen to leave or to be named."""
        results = [event for event in ahead if event.public and event.kind in ("mark", "status")]
        alike = [event for event in results if event.word == results[0].word]
        hit = {seat for event in alike for seat in event.targets or event.value or ()}
        if decision.optional and self.rng.random() < 0.5:
            return PASS
        draws = [decision.draw(self.rng) for _ in range(self.rng.randint(1, min(20, 1 + self.tries)))]
        return max(draws, key=lambda move: sum(1 if arg in hit else -1 for arg in move.args))

    def _private_word(self, sender: int, verb: str) -> Move:
        events = self.view.events
        for place in _round_of_notes(events, self.seen):
            if events[place].actor == sender:
                pair = sender, events[place].targets
                # If the seat reads the note, now or when it is shown, that is the next event between the two.
                later = (
                    e for e in events[place + 1 :] if (e.actor, e.targets) == pair and _is_about_notes(e)
                )
                read = next(later, events[place])
                return Move(verb, pair[1], read.acts, read.text)
        return PASS


def _speech(seat: int, offers: dict[str, Offer], event: Event) -> Move:
    """The move by which the seat that has the floor brought this event about, or a pass."""
    offer = offers.get(event.word) if event.kind == "speech" else None
    if offer and offer.spoken and event.actor == seat:
        return Move(offer.verb, event.args, event.acts, event.text)
    if offer and not offer.spoken and event.targets == (seat,) and event.actor is not None:
        return Move(offer.verb, (event.actor,))  # it shows what the other had told it in private
    return PASS


def _is_about_notes(event: Event) -> bool:
    return event.word == PASSED_WORD.id or event.kind == "speech"


def _round_of_notes(events: tuple[Event, ...], start: int) -> Iterator[int]:
    """Where each note of the round that begins at `start` is announced. They come in seat order."""
    last = -1
    for place, event in enumerate(events[start:], start):
        if event.word == PASSED_WORD.id and event.actor is not None and event.actor > last:
            last = event.actor
            yield place
        elif event.public:
            return
