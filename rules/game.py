"""A game as its host holds it: who is waiting, what each seat sees, and moves going in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from random import Random
from typing import Any, Self

from .catalog import find_ruleset, load_rules
from .compat import keep_old_names
from .core import periods
from .core.dealing import DealEntry
from .core.decisions import make_offer
from .core.declarations import Ability, Topic
from .core.errors import IllegalMove, MalformedMove
from .core.events import EVERYONE, HOST, HOST_ONLY, Audience, Event, Outcome, only
from .core.knowledge import Knowledge, View
from .core.moves import FORFEIT, IDLE, PASS, SKIP, Decision, Intent, Move, Offer, from_fields, seats_in
from .core.night import perform
from .core.options import as_id
from .core.ruleset import Rules, Ruleset
from .core.seeds import read_seed
from .core.table import Table
from .text.legality import check_move, read_legal_move
from .text.names import read_names
from .text.notation import read_move

_PLAIN_TYPES = frozenset({int, str})


def _from_table(name: str) -> Any:
    """A property that reads and writes the table's attribute."""
    return property(attrgetter(f"table.{name}"), lambda game, value: setattr(game.table, name, value))


class Game:
    """One game of a ruleset. Options are keyword arguments.

    `deal` gives each seat's `role+addition` exactly, in place of the lot. With `manual_host`, choices
    that the rules leave to the host wait for `submit(HOST, ...)`. `until` stops play after that period.
    """

    table: Table
    """The state, which only rulesets should change. What follows is read from it."""
    rules: Rules = _from_table("rules")
    seed: int = _from_table("seed")
    names: tuple[str, ...] = _from_table("names")
    manual_host: bool = _from_table("manual_host")
    roles: list[str] = _from_table("roles")
    sides: list[str] = _from_table("sides")
    status: list[str] = _from_table("status")
    living: list[int] = _from_table("living")
    marks: dict[tuple[str, int | None], Any] = _from_table("marks")
    known: list[Knowledge] = _from_table("known")
    log: list[tuple[Audience, Event]] = _from_table("log")
    period: int = _from_table("period")
    phase: str = _from_table("phase")
    number: int = _from_table("number")
    probed: int = _from_table("probed")
    topic: Topic | None = _from_table("topic")
    pending: dict[int, Decision] = _from_table("pending")
    outcome: Outcome | None = _from_table("outcome")
    alive: Callable[[int], bool] = _from_table("alive")
    members: Callable[[str], list[int]] = _from_table("members")
    rng: Callable[..., Random] = _from_table("rng")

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
        self.table = Table(rules, read_seed(seed), read_names(names, len(rules.seats)), manual_host)
        self.exact = deal is not None
        """Whether the deal was given, and not drawn."""
        # A user's role is kept as its import path, by which the deal can be set up again.
        paths = {role: path for path, role in rules.paths.items()}
        self.deal = _renamed(rules.deal(self.table) if deal is None else deal, paths)
        self.until = until
        self.answers: dict[int, Intent] = {}
        self.history: list[tuple[int, Move]] = []
        """Every move so far, idle passes aside. With the setup, it fixes the game."""
        self.turns = [0] * len(self.table.known)
        self._earlier_turns = tuple(self.turns)
        self.batch = 0
        """How many batches have closed."""
        self._events_read: dict[int, tuple[int, tuple[Event, ...]]] = {}
        self.table.push(periods.begin)
        rules.seat(self.table, _renamed(self.deal, rules.paths))
        self._run()

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that owe a move."""
        return tuple(self.table.pending)

    @property
    def events(self) -> list[Event]:
        """Every event, for the host."""
        return [event for _, event in self.table.log]

    def view(self, seat: int) -> View:
        """All that this seat may know, with its legal moves."""
        seat = self._seat(seat)
        read, events = self._events_read.get(seat, (0, ()))
        if read < len(self.table.log):
            events += tuple([event for to, event in self.table.log[read:] if seat == HOST or to >> seat & 1])
            self._events_read[seat] = len(self.table.log), events
        view = View.copy_of(self.table.known[seat])
        view.names = self.table.names
        view.events = events
        if seat == HOST:
            view.log = self.table.log.copy()
        view.decision = self.table.pending.get(seat)
        view.turn = self.turns[seat]
        view.earlier_turns = self._earlier_turns[seat]
        view.outcome = self.table.outcome
        return view

    def turn_in_period(self, seat: int) -> int:
        """How many decisions a seat has answered in this day or night, idle calls and bids aside."""
        return self.turns[seat] - self._earlier_turns[seat]

    def parse(self, text: str) -> Move:
        """The move that this text spells in the notation, legal or not."""
        return read_move(text, self.rules, self.names)

    def submit(self, seat: int, move: Move | str) -> None:
        """Make a seat's move. A refused move raises a `MoveError` and changes nothing."""
        self._submit(seat, move, vetted=False)

    def _submit(self, seat: int, move: Move | str, vetted: bool) -> None:
        seat = self._seat(seat)
        if isinstance(move, str):
            move = self.parse(move)
        elif not isinstance(move, Move):  # pyright: ignore[reportUnnecessaryIsInstance]
            raise MalformedMove(f"a move is a Move or text such as 'vote 3', not {type(move).__name__}")
        if seat == HOST and self.table.outcome is None and self._intervene(move):
            return
        decision = self._owed(seat)
        if move == FORFEIT:
            self._forfeit(seat, decision)
            return
        offer = check_move(self.rules, self.names, decision, move)
        if move.text and not vetted and self.rules.ability[offer.ability].vet:
            read_legal_move(self.view(seat), move)
        for part in (move, *move.acts):
            if not _PLAIN_TYPES.issuperset(map(type, part.args)):
                move = _plain(move)
        self.accept(seat, offer, move)

    def accept(self, seat: int, offer: Offer, move: Move) -> None:
        """`submit` without its checks, for a move that was built from this offer of the open decision."""
        if offer is IDLE[0] and self.table.pending[seat].offers == IDLE:
            self._answer(seat, move, None)
            return
        verb, args, acts, text = move
        self._answer(seat, move, from_fields(Intent, (seat, verb, offer.ability, args, acts, text, 0, ())))

    def skip(self, seat: int) -> None:
        """Drop a seat's decision without penalty, even a compulsory one."""
        self._owed(self._seat(seat))
        self._answer(seat, SKIP, None)

    def pass_idle(self) -> None:
        """Pass for every seat that is called only as cover, until each one waiting has a real decision."""
        while idle := [seat for seat, decision in self.table.pending.items() if decision.idle]:
            for seat in idle:
                del self.table.pending[seat]
            if not self.table.pending:
                self._close()

    def redo(self, seat: int, move: Move) -> None:
        """Play an entry of another game's `history`. Its text was vetted then, and is not again."""
        self.pass_idle()
        if move == SKIP:
            self.skip(seat)
        else:
            self._submit(seat, move, vetted=True)

    def clone(self) -> Self:
        """An independent copy. Events and all else that is frozen are shared."""
        twin = object.__new__(type(self))
        twin.__dict__ = vars(self).copy()
        twin.table = self.table.clone()
        twin.answers, twin.history = self.answers.copy(), self.history.copy()
        twin.turns, twin._events_read = self.turns.copy(), self._events_read.copy()
        return twin

    def __repr__(self) -> str:
        return f"<Game {self.rules.id}, {self.rules.period_name(self.period)}, waiting for {self.waiting}>"

    def _seat(self, seat: Any) -> int:
        if type(seat) is int and 0 <= seat < len(self.table.names):
            return seat
        if seat != HOST and (isinstance(seat, (bool, float)) or seat not in self.table.rules.seats):
            raise IllegalMove(f"there is no seat {seat!r}; seats are 0 to {len(self.names) - 1}")
        return int(seat)

    def _owed(self, seat: int) -> Decision:
        if seat not in self.table.pending:
            name = "the host" if seat == HOST else self.names[seat]
            raise IllegalMove("the game is over" if self.table.outcome else f"{name} has no move to make now")
        return self.table.pending[seat]

    def _intervene(self, move: Move) -> bool:
        """Make one of the host's moves that need no turn, if this is one."""
        for ability in self.rules.host:
            if ability.verb == move.verb and not ability.when:
                offer = make_offer(self.table.known[HOST], ability)
                if offer is None or not offer.allows(move.args) or not self._may_interrupt(ability, move):
                    raise IllegalMove(f"`{move}` breaks {ability.rule}. {ability.text}")
                intent = Intent(HOST, move.verb, ability.id, move.args)
                self.history.append((HOST, move))
                if ability.interrupts:
                    self.answers[HOST], self.table.pending = intent, {}
                    self._close()
                else:
                    self.table.show(HOST_ONLY, intent)
                    perform(self.table, [intent])
                return True
        return False

    def _may_interrupt(self, ability: Ability, move: Move) -> bool:
        owing = {seat for seat, decision in self.table.pending.items() if not decision.idle}
        in_time = self.table.topic in ability.interrupts and owing.issuperset(seats_in(move.args))
        return in_time or not ability.interrupts

    def _forfeit(self, seat: int, decision: Decision) -> None:
        if self.rules.topic[decision.topic].penalty:
            self._answer(seat, FORFEIT, Intent(seat, "forfeit", "forfeit"))
            return
        move = PASS if decision.optional else decision.draw(self.table.rng("forfeit", seat, self.turns[seat]))
        offer = check_move(self.rules, self.names, decision, move)
        self._answer(seat, FORFEIT, Intent(seat, move.verb, offer.ability, move.args, move.acts))

    def _answer(self, seat: int, move: Move, intent: Intent | None) -> None:
        pending, topic = self.table.pending, self.table.topic
        if pending.pop(seat).offers != IDLE:
            self.history.append((seat, move))
            if topic and topic.counted:
                self.turns[seat] += 1
            if intent:
                self.answers[seat] = intent
        if not pending:
            self._close()

    def _close(self) -> None:
        table, abilities = self.table, self.table.rules.ability
        intents, then = sorted(self.answers.values()), table.then  # an intent begins with its seat
        self.answers, table.topic, table.then = {}, None, ()
        self.batch += 1
        for intent in intents:
            if intent.made and (seen := abilities[intent.ability].seen) != "effect":
                maker = HOST_ONLY if intent.actor == HOST else only(intent.actor)
                table.show(EVERYONE if seen == "table" else maker, intent)
        then[0](table, intents, *then[1:])
        self._run()

    def _run(self) -> None:
        table = self.table
        while table.agenda and not table.pending and table.outcome is None:
            step = table.agenda.pop()
            if isinstance(step, tuple):
                step[0](table, *step[1:])
            elif step is not periods.turn_period:
                step(table)
            elif table.period == self.until:
                table.push(step)
                return
            else:
                self._earlier_turns = tuple(self.turns)
                step(table)


def _renamed(deal: Sequence[str], names: Mapping[str, str]) -> tuple[str, ...]:
    if not names:
        return tuple(deal)
    return tuple("+".join(names.get(id, id) for id in DealEntry.parse(entry).ids) for entry in deal)


def _plain(move: Move) -> Move:
    """The move with Python's own integers, which NumPy's are not."""

    def plain(part: Any) -> Any:
        return part._replace(args=tuple(str(arg) if isinstance(arg, str) else int(arg) for arg in part.args))

    return plain(move)._replace(acts=tuple(map(plain, move.acts)))


keep_old_names(__name__)
