"""A game as its host holds it: who is waiting, what each seat sees, and moves going in."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Self

from .catalog import find_ruleset, load_rules
from .core import periods
from .core.decisions import make_offer
from .core.errors import IllegalMove, MalformedMove, SetupError
from .core.events import EVERYONE, HOST, HOST_ONLY, Event
from .core.knowledge import Knowledge, View
from .core.legality import check_move, read_legal_move
from .core.moves import FORFEIT, IDLE, PASS, SKIP, Decision, Intent, Move, Offer
from .core.night import perform
from .core.options import as_id
from .core.ruleset import Rules, Ruleset
from .core.table import Table
from .text.names import read_names
from .text.notation import read_move

_LISTS = (
    "roles", "sides", "status", "log", "agenda", "intents", "visits", "doomed", "unannounced",
    "marks", "expiry", "pending", "answers", "history", "turns",
)  # fmt: skip


class Game(Table):
    """One game of a ruleset. Options are keyword arguments.

    `deal` gives each seat's `role+addition` exactly, in place of the lot. With `manual_host`, choices
    that the rules leave to the host wait for `submit(HOST, ...)`. `until` stops play after that period.
    """

    # A default of the class, since CPython looks methods up more slowly on an object with 30 attributes.
    exact = False

    def __init__(
        self,
        ruleset: str | Ruleset | Rules,
        seed: int | None = None,
        *,
        deal: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
        manual_host: bool = False,
        until: int | None = None,
        **options: Any,
    ) -> None:
        if deal is not None:
            deal = [as_id(entry) for entry in deal]
            family = ruleset.ruleset if isinstance(ruleset, Rules) else find_ruleset(ruleset)
            implied = family.options_from_deal(deal)
            # An exact cast may have any size, so an option that only repeats its size is not held to a range.
            if str(options.get("players")) == str(len(implied.get("cast", ()))):
                del options["players"]
            options |= implied
        rules = load_rules(ruleset, **options)
        super().__init__(rules, _read_seed(seed), read_names(names, len(rules.seats)), manual_host)
        if deal is not None:
            self.exact = True
        # A user's role is kept as its import path, by which the deal can be set up again.
        paths = {role: path for path, role in rules.paths.items()}
        self.deal = _renamed(rules.deal(self) if deal is None else deal, paths)
        self.until = until
        self.answers: dict[int, Intent] = {}
        self.history: list[tuple[int, Move]] = []
        """Every move so far, idle passes aside. With the setup, it fixes the game."""
        self.turns = [0] * len(self.known)
        self.batch = 0
        """How many batches have closed."""
        self._feeds: dict[int, tuple[int, tuple[Event, ...]]] = {}
        self.push(periods.begin)
        rules.seat(self, _renamed(self.deal, rules.paths))
        self._run()

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that owe a move."""
        return tuple(self.pending)

    @property
    def events(self) -> list[Event]:
        """Every event, for the host."""
        return [event for _, event in self.log]

    def view(self, seat: int) -> View:
        """All that this seat may know, with its legal moves."""
        seat = self._seat(seat)
        read, events = self._feeds.get(seat, (0, ()))
        if read < len(self.log):
            events += tuple([event for to, event in self.log[read:] if seat == HOST or to >> seat & 1])
            self._feeds[seat] = len(self.log), events
        view = View.copy_of(self.known[seat])
        view.names = self.names
        view.events = events
        view.decision = self.pending.get(seat)
        view.turn = self.turns[seat]
        view.outcome = self.outcome
        return view

    def parse(self, text: str) -> Move:
        return read_move(text, self.rules, self.names)

    def submit(self, seat: int, move: Move | str) -> None:
        """Make a seat's move. A refused move raises a `MoveError` and changes nothing."""
        seat = self._seat(seat)
        if isinstance(move, str):
            move = self.parse(move)
        elif not isinstance(move, Move):  # pyright: ignore[reportUnnecessaryIsInstance]
            raise MalformedMove(f"a move is a Move or text such as 'vote 3', not {type(move).__name__}")
        if seat == HOST and self.outcome is None and self._intervene(move):
            return
        decision = self._owed(seat)
        if move == FORFEIT:
            self._forfeit(seat, decision)
            return
        offer = check_move(self.rules, self.names, decision, move)
        if move.text and self.rules.ability[offer.ability].vet:
            read_legal_move(self.view(seat), move)
        if not all(type(arg) in (int, str) for part in (move, *move.acts) for arg in part.args):
            move = _plain(move)
        self.accept(seat, offer, move)

    def accept(self, seat: int, offer: Offer, move: Move) -> None:
        """`submit` without its checks, for a move that was built from this offer of the open decision."""
        if move is PASS and len(self.pending) > 1 and self.pending[seat].offers == IDLE:
            del self.pending[seat]
            return
        verb, args, acts, text = move
        self._answer(seat, move, tuple.__new__(Intent, (seat, verb, offer.ability, args, acts, text, 0, ())))

    def skip(self, seat: int) -> None:
        """Drop a seat's decision without penalty, even a compulsory one."""
        self._owed(self._seat(seat))
        self._answer(seat, SKIP, None)

    def pass_idle(self) -> None:
        """Pass for every seat that is called only as cover, until each one waiting has a real decision."""
        while idle := [seat for seat, decision in self.pending.items() if decision.idle]:
            for seat in idle:
                del self.pending[seat]
            if not self.pending:
                self._close()

    def redo(self, seat: int, move: Move) -> None:
        """Play an entry of another game's `history`."""
        self.pass_idle()
        if move == SKIP:
            self.skip(seat)
        else:
            self.submit(seat, move)

    def clone(self) -> Self:
        """An independent copy. Events and all else that is frozen are shared."""
        twin = object.__new__(type(self))
        state = self.__dict__.copy()
        for name in _LISTS:
            state[name] = state[name].copy()
        state["known"] = list(map(Knowledge.copy_of, self.known))
        state["_feeds"] = self._feeds.copy()
        twin.__dict__ = state
        return twin

    def __repr__(self) -> str:
        return f"<Game {self.rules.id}, {self.rules.period_name(self.period)}, waiting for {self.waiting}>"

    def _seat(self, seat: Any) -> int:
        if seat != HOST and (isinstance(seat, (bool, float)) or seat not in self.rules.seats):
            raise IllegalMove(f"there is no seat {seat!r}; seats are 0 to {len(self.names) - 1}")
        return int(seat)

    def _owed(self, seat: int) -> Decision:
        if seat not in self.pending:
            name = "the host" if seat == HOST else self.names[seat]
            raise IllegalMove("the game is over" if self.outcome else f"{name} has no move to make now")
        return self.pending[seat]

    def _intervene(self, move: Move) -> bool:
        """Make one of the host's moves that need no turn, if this is one."""
        for ability in self.rules.host:
            if ability.verb == move.verb and not ability.when:
                offer = make_offer(self.known[HOST], ability)
                if offer is None or not offer.allows(move.args):
                    raise IllegalMove(f"`{move}` breaks {ability.rule}. {ability.text}")
                intent = Intent(HOST, move.verb, ability.id, move.args)
                self.history.append((HOST, move))
                self.show(HOST_ONLY, intent)
                perform(self, [intent])
                return True
        return False

    def _forfeit(self, seat: int, decision: Decision) -> None:
        if self.rules.topic[decision.topic].penalty:
            self._answer(seat, FORFEIT, Intent(seat, "forfeit", "forfeit"))
            return
        move = PASS if decision.optional else decision.draw(self.rng("forfeit", seat, self.turns[seat]))
        offer = check_move(self.rules, self.names, decision, move)
        self._answer(seat, FORFEIT, Intent(seat, move.verb, offer.ability, move.args, move.acts))

    def _answer(self, seat: int, move: Move, intent: Intent | None) -> None:
        if self.pending.pop(seat).offers != IDLE:
            self.history.append((seat, move))
            self.turns[seat] += 1
            if intent:
                self.answers[seat] = intent
        if not self.pending:
            self._close()

    def _close(self) -> None:
        intents, then = sorted(self.answers.values()), self.then  # an intent begins with its seat
        self.answers, self.topic, self.then = {}, None, ()
        self.batch += 1
        for intent in intents:
            if intent.made and (seen := self.rules.ability[intent.ability].seen) != "effect":
                maker = HOST_ONLY if intent.actor == HOST else 1 << intent.actor
                self.show(EVERYONE if seen == "table" else maker, intent)
        then[0](self, intents, *then[1:])
        self._run()

    def _run(self) -> None:
        agenda = self.agenda
        while agenda and not self.pending and self.outcome is None:
            step = agenda.pop()
            if isinstance(step, tuple):
                step[0](self, *step[1:])
            elif step is periods.turn_period and self.period == self.until:
                agenda.append(step)
                return
            else:
                step(self)


def _renamed(deal: Sequence[str], names: Mapping[str, str]) -> tuple[str, ...]:
    if not names:
        return tuple(deal)
    return tuple("+".join(names.get(part, part) for part in entry.split("+")) for entry in deal)


def _read_seed(seed: Any) -> int:
    try:
        return secrets.randbits(63) if seed is None else operator.index(seed)
    except TypeError:
        raise SetupError(f"the seed is a whole number, not {seed!r}") from None


def _plain(move: Move) -> Move:
    """The move with Python's own integers, which NumPy's are not."""

    def plain(part: Any) -> Any:
        return part._replace(args=tuple(str(arg) if isinstance(arg, str) else int(arg) for arg in part.args))

    return plain(move)._replace(acts=tuple(map(plain, move.acts)))
