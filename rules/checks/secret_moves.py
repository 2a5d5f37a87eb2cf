"""What a secret move gives away: the same game is played on with the move and without it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random

from ..core.declarations import INFORMED, Ability
from ..core.events import Event
from ..core.moves import SKIP, Decision, Move, write_move
from ..core.ruleset import Rules
from ..game import Game
from ..text.narration import narrate
from .calls import check_call
from .invariants import random_play, require


def secret_abilities(rules: Rules) -> set[str]:
    """The ids of the abilities whose use the table does not see. Secret votes and notes are left out."""
    return {
        ability.id
        for ability in rules.ability.values()
        if ability not in rules.host
        and ability.seen != "table"
        and (any(t.secret for t in ability.when) or (ability.seen == "maker" and ability.purpose != "vote"))
    }


def check_secret_moves(rules: Rules, seed: int) -> dict[str, set[str]]:
    """Try each secret ability where it first comes up in a random game, alone and amid the other moves.

    Raises `CheckFailed` if one gives a secret away and is not declared `reveals`, or if a call does. Returns,
    for each ability that was tried, the kinds of event by which bystanders could notice it.
    """
    game, rng, untried = Game(rules, seed), Random(seed), secret_abilities(rules)
    noticed: dict[str, set[str]] = {}
    for _ in random_play(game, rng):
        if not game.answers:
            check_call(game)
        due = {offer.ability: (seat, offer) for seat, it in game.pending.items() for offer in it.offers}
        for seat, offer in [due[ability] for ability in sorted(untried & due.keys())]:
            untried.remove(offer.ability)
            decision = game.pending[seat]
            ability, uses = rules.ability[offer.ability], Decision(decision.topic, (offer,), decision.acts)
            move = uses.draw(rng)
            amid = {other: its.draw(rng) for other, its in game.pending.items()}
            trials = [(SKIP, dict[int, Move]()), (SKIP, amid)]
            if ability.purpose == "inform":
                trials += [(uses.draw(rng), {}) for _ in range(3)]
            noticed[ability.id] = {
                kind
                for instead, others in trials
                for kind in _Trial(game, seat, ability, move, instead, others).differences()
            }
    return noticed


class _Trial:
    """Two copies of a game in which one seat moves differently, and nothing further is done."""

    def __init__(
        self, game: Game, maker: int, ability: Ability, move: Move, instead: Move, others: Mapping[int, Move]
    ) -> None:
        self.game, self.maker, self.ability, self.move, self.instead = game, maker, ability, move, instead
        self.one, self.calls = _play_on(game, {**others, maker: move})
        self.other, self.other_calls = _play_on(game, {**others, maker: instead})
        self.left = {s for s in game.rules.seats if self.one.status[s] != self.other.status[s]}
        """The seats that the move takes out of play, or keeps in."""
        self.turned = (self.one.roles, self.one.sides) != (self.other.roles, self.other.sides)

    def differences(self) -> Iterator[str]:
        """The kinds of event that a bystander gets only after the move."""
        game = self.game
        self._refuse(not self.left and self.calls != self.other_calls, "it changes who is called in secret")
        for seat in self._bystanders():
            for event in self._news(self.one, seat) - self._news(self.other, seat):
                # A target may feel a move, but should not get the result that is its maker's.
                result = event.kind == "finding" and self.maker not in event.targets
                if event.public or result or seat not in self.move.args + self.instead.args:
                    told = narrate(event, game.rules, game.names) or f"the {event.kind} {event.word}"
                    who = "everyone" if event.public else game.names[seat]
                    self._refuse(self._is_secret(event), f"{who} is told {told!r}")
                    yield event.kind

    def _bystanders(self) -> list[int]:
        """Those who do not know the maker's side, and could not find the move by a move or a power."""
        game = self.game
        moves = [event for event in self.one.events if event.kind == "move" and event.period >= game.period]
        movers = {self.maker, *(event.actor for event in moves if not event.public)}
        movers.update(game.table.with_trait(INFORMED))
        return [
            seat
            for seat in game.rules.seats
            if seat not in movers and not game.known[seat].side_of(self.maker)
        ]

    def _news(self, copy: Game, seat: int) -> Counter[Event]:
        # After an exit all else differs by right, so only its own period is compared.
        last = self.game.period + (not self.left)
        news = copy.log[len(self.game.log) :]
        return Counter(event for to, event in news if to >> seat & 1 and event.period <= last)

    def _is_secret(self, event: Event) -> bool:
        """Whether it tells a role, a side, who made the move, or what a check was aimed at or found."""
        if not event.public and (self.left or self.turned):
            return False  # an heir or a recruit meets a new team
        named = {event.actor, *event.targets} - self.left - {None}
        if event.kind in ("role", "side", "finding"):
            return bool(named)
        if self.instead != SKIP:
            return not self.left and (event.public or not named.isdisjoint(self.move.args))
        return self.maker in named and self.maker not in self.move.args

    def _refuse(self, leaks: bool, what: str) -> None:
        names = self.game.names
        require(
            self.ability.reveals or not leaks,
            f"{names[self.maker]}'s secret move `{write_move(self.move, names)}` gives a secret away: {what}."
            " If that is meant, declare the ability with reveals=True",
        )


def _play_on(game: Game, moves: Mapping[int, Move]) -> tuple[Game, list[tuple[int, ...]]]:
    """A copy that makes these moves and skips all others, up to the next period's first ballot.

    Also gives who was called in each further secret batch of this period.
    """
    copy, calls = game.clone(), list[tuple[int, ...]]()
    copy.until = game.period + 1
    while copy.topic and not (copy.topic.ballot and copy.period > game.period):
        if copy.topic.secret and copy.period == game.period:
            calls.append(copy.waiting)
        for seat in copy.waiting:
            move = moves.get(seat, SKIP)
            copy.skip(seat) if move == SKIP else copy.submit(seat, move)
        moves = {}
    return copy, calls
