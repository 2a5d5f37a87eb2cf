"""What the rules can do to a compiled game: tell events, and ask for moves."""

from .jit import compiled, first, has, only, rest
from .state import (  # isort: skip
    CLAIM, FIRST_ACT, MAFIA, MARK, NOBODY, ROLE, SIDE, SPOKEN, TOWN, VALUE, Record,
)  # fmt: skip

NO_ACT = 0


@compiled
def make_act(verb: int, subject: int, word: int) -> int:
    """A speech act as one number."""
    return verb << 16 | (subject + 1) << 8 | word


@compiled
def read_act(act: int) -> tuple[int, int, int]:
    return act >> 16, (act >> 8 & 255) - 1, act & 255


@compiled
def tell(game: Record, audience: int, kind: int, actor: int, target: int, word: int) -> None:
    events, place = game.events, game.told
    events[place, 0], events[place, 1], events[place, 2] = audience, kind, game.period
    events[place, 3], events[place, 4], events[place, 5] = actor, target, word
    game.told += 1


@compiled
def speak(game: Record, audience: int, speaker: int, listener: int, ability: int, acts: Record) -> None:
    tell(game, audience, SPOKEN, speaker, listener, ability)
    for place in range(2):
        if acts[place] != NO_ACT:
            verb, subject, word = read_act(acts[place])
            tell(game, audience, FIRST_ACT + verb - CLAIM, speaker, subject, word)


@compiled
def reveal(game: Record, audience: int, seat: int) -> None:
    tell(game, audience, ROLE, NOBODY, seat, role_of(game, seat))
    tell(game, audience, SIDE, NOBODY, seat, MAFIA if has(game.mafia, seat) else TOWN)


@compiled
def tell_mark(game: Record, holder: int, mark: int, seats: int) -> None:
    """Tell a seat the new value of one of its marks."""
    tell(game, only(holder), MARK, NOBODY, holder, mark)
    while seats:
        tell(game, only(holder), VALUE, holder, first(seats), mark)
        seats = rest(seats)


@compiled
def ask(game: Record, topic: int, seats: int) -> None:
    """Open a sealed batch. Its seats move in order, and then the rules go on by its topic."""
    game.topic, game.waiting = topic, seats


@compiled
def role_of(game: Record, seat: int) -> int:
    return game.role[seat] + 0  # as a full-sized number, so that no function is compiled twice


@compiled
def aim_of(game: Record, seat: int) -> int:
    """The first target of a seat's sealed move, or `NOBODY` for a pass."""
    return game.aims[seat, 0] + 0


@compiled
def holding(game: Record, rules: Record, role: int) -> int:
    """The living seats with a role."""
    seats = 0
    for seat in range(rules.seats):
        seats |= (game.role[seat] == role) << seat
    return seats & game.living
