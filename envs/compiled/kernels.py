"""The loops over many games that Python calls."""

from typing import Any, NamedTuple

import numpy as np

from .features import Memory, forget, list_events, observe, take_in
from .jit import call_at, compiled, count, first, has, kernel, nth, only
from .lots import next_seed
from .rules import close_batch, deal
from .state import MAFIA, NOTHING, PASS, TOWN, Record
from .table import holding
from .tokens import WHOLE, add_token, open_move, seal_move

f32: Any = np.float32


class Batch(NamedTuple):
    """All that lasts from step to step."""

    games: Any
    rules: Any
    layout: Any
    memory: Memory
    """Its rows are empty where nobody observes."""
    played: Any
    """(game, 2, token): the tokens of this game and of the last, which take turns."""
    finished: Any
    """(game, 3): how many games have ended in the row, and the last one's seed and number of tokens."""
    legal: Any
    """(game,): the masks as bits. One thread checks all actions, and must not wait for each game's state."""


class Step(NamedTuple):
    """The arrays of a step. The features go to `floats` or `bytes`, whichever has columns."""

    floats: Any
    bytes: Any
    action_mask: Any
    seat: Any
    rewards: Any
    terminated: Any
    truncated: Any
    events: Any


class Share(NamedTuple):
    """One thread's games, and its room for an observation and for the bot's thoughts."""

    start: int
    stop: int
    seen: Any
    minds: Any


@kernel
def play(batch: Batch, step: Step, given: Any, dealing: bool, bot: int, share: Share) -> None:
    """Give each game its token, or with `dealing` its seed, and play on until a learner has a choice.

    Forced tokens are filled in, and the other seats' come from the function at the address `bot`.
    """
    rules, at, seen = batch.rules[0], batch.layout[0], share.seen
    for row in range(share.start, share.stop):
        game, memory, finished = batch.games[row], _memory_of(batch, row), batch.finished[row]
        step.terminated[row] = step.truncated[row] = False
        for seat in range(rules.seats):
            step.rewards[row, seat] = 0
        # A token that is yet to be taken, or the seed of a game that is yet to be dealt; -1 is none.
        token, seed = (-1, given[row]) if dealing else (given[row], -1)
        just_dealt = False
        while True:
            if seed >= 0:
                _begin(game, rules, memory, at, seed)
                token, seed, just_dealt = -1, -1, True
            elif game.over:
                if just_dealt:
                    break
                _settle(game, rules, step, row, finished)
                seed = next_seed(game.seed)
            elif game.legal == WHOLE:
                if game.waiting:
                    seal_move(game)
                if not game.waiting:
                    close_batch(game, rules)
                if game.waiting:
                    open_move(game, rules)
                if game.told and len(memory.public):
                    take_in(game, rules, memory, at)
                game.told = 0
            elif token < 0 and count(game.legal) > 1:
                if has(game.learners, first(game.waiting)):
                    break
                observe(game, memory, at, first(game.waiting), seen)
                noise = next_seed(game.seed ^ game.taken << 20)
                token = call_at(
                    bot, (seen.ctypes.data, game.legal, noise ^ noise >> 29, share.minds[0], rules, at)
                )
            else:
                # Only tokens that were chosen count as played, as on the Python engine.
                batch.played[row, finished[0] & 1, game.taken] = token
                game.taken += token >= 0
                add_token(game, rules, token if token >= 0 else first(game.legal))
                token = -1
        _show(game, rules, memory, at, step, row, seen)
        batch.legal[row] = game.legal


@compiled
def _memory_of(batch: Batch, row: int) -> Memory:
    memory = batch.memory
    return Memory(memory.public[row], memory.secrets[row], memory.counts[row], memory.events[row])


@compiled
def _begin(game: Record, rules: Record, memory: Memory, at: Record, seed: int) -> None:
    """Deal, and choose the learners as `Seating` does."""
    game.told = game.taken = 0
    deal(game, rules, seed)
    game.legal, game.learners = WHOLE, rules.learning_seats
    if rules.learning_word != NOTHING:
        town = rules.learning_word == TOWN
        game.learners = game.living & ~game.mafia if town else holding(game, rules, rules.learning_word)
    elif rules.drawn_learners:
        game.learners = 0
        for seat in range(rules.seats):
            seed = next_seed(seed)
            if (seed >> 31) % (rules.seats - seat) < rules.drawn_learners - count(game.learners):
                game.learners |= only(seat)
    if len(memory.public):
        forget(memory, at)


@compiled
def _settle(game: Record, rules: Record, step: Step, row: int, finished: Any) -> None:
    finished[0], finished[1], finished[2] = finished[0] + 1, game.seed, game.taken
    step.terminated[row], step.truncated[row] = game.winner != NOTHING, game.winner == NOTHING
    if game.winner != NOTHING:
        for seat in range(rules.seats):
            step.rewards[row, seat] = 1 if has(game.mafia, seat) == (game.winner == MAFIA) else -1


@compiled
def _show(game: Record, rules: Record, memory: Memory, at: Record, step: Step, row: int, seen: Any) -> None:
    """A game that is over before any learner has had a choice gives the first of them one step: `pass`."""
    if game.over:
        game.legal = only(rules.token[PASS])
    seat = step.seat[row] = first(game.learners if game.over else game.waiting)
    legal, mask = game.legal, step.action_mask[row]
    for token in range(len(mask)):
        mask[token] = legal >> token & 1
    floats, compact = step.floats[row], step.bytes[row]
    if len(floats) or len(compact):
        observe(game, memory, at, seat, floats if len(floats) else seen)
    for cell in range(len(compact)):
        compact[cell] = np.int32(seen[cell] * f32(255) + f32(0.5))
    if step.events.shape[1]:
        list_events(memory, seat, step.events[row])


@kernel
def first_refused(legal: Any, tokens: Any) -> int:
    for row in range(len(legal)):
        if not (0 <= tokens[row] < 63 and has(legal[row], tokens[row])):
            return row
    return -1


@kernel
def draw_tokens(legal: Any, lots: Any, tokens: Any) -> None:
    """A legal token for each game, by a lot between 0 and 1."""
    for row in range(len(legal)):
        tokens[row] = nth(legal[row], int(lots[row] * count(legal[row])))


@kernel
def show_states(batch: Batch, states: Any) -> None:
    at = batch.layout[0]
    for row in range(len(states)):
        observe(batch.games[row], _memory_of(batch, row), at, at.seats, states[row])


@kernel
def ask_bot(
    bot: int, rules: Any, layout: Any, seen: Any, masks: Any, lots: Any, minds: Any, tokens: Any
) -> None:
    """The bot's token for each observation."""
    for row in range(len(tokens)):
        legal = 0
        for token in range(masks.shape[1]):
            legal |= (masks[row, token] != 0) << token
        noise = int(lots[row] * 2**53)
        tokens[row] = call_at(bot, (seen[row].ctypes.data, legal, noise, minds[0], rules[0], layout[0]))
