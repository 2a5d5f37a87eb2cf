"""The Python engine's random draws, worked out without Python.

`Table.rng` seeds `random.Random` with a text, which hashes it by SHA-512 (FIPS 180-4) and seeds a Mersenne
Twister with the text and its hash. Doing the same gives both engines the same game for a seed, so a
compiled game is replayed from its seed and its moves like any other.
"""

from math import isqrt
from typing import Any

import numpy as np

from ..seating import INCREMENT, LAST_SEED, MULTIPLIER
from .jit import compiled
from .state import Record

_PURPOSES = (
    ("deal",), ("nominations",), ("victim",), ("tie", "FI-13"), ("tie", "RF-1"), ("tie", "RF-8"),
    *(("speakers", turn) for turn in range(2)),
)  # fmt: skip
DEAL, NOMINATIONS, VICTIM, FINNISH_TIE, PLAIN_TIE, MINI_TIE, SPEAKERS = range(7)
_TEXTS = np.array([list(str(purpose).encode().ljust(20, b"\0")) for purpose in _PURPOSES], np.uint8)
_SLASH, _ZERO = b"/0"
u32: Any = np.uint32
u64: Any = np.uint64


def _cube_root(number: int) -> int:
    root = 1 << 70
    while root**3 > number:
        root = (2 * root + number // root**2) // 3
    return root


def _first_twister() -> list[int]:
    state = [19650218]
    for place in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + place) % 2**32)
    return state


# SHA-512's constants are the first 64 binary places of the roots of the first primes.
_PRIMES = [number for number in range(2, 410) if all(number % less for less in range(2, number))]
_HASH_START = np.array([isqrt(prime << 128) % 2**64 for prime in _PRIMES[:8]], np.uint64)
_HASH_ROUNDS = np.array([_cube_root(prime << 192) % 2**64 for prime in _PRIMES], np.uint64)
_FIRST_TWISTER = np.array(_first_twister(), np.uint32)


@compiled
def begin_lot(game: Record, purpose: int) -> None:
    """Seed the game's generator as `table.rng(*purpose)` does."""
    length = _write_number(game.text, 0, game.seed)
    length = _write_number(game.text, length, game.period)
    for place in range(_TEXTS.shape[1]):
        if _TEXTS[purpose, place]:
            game.text[length] = _TEXTS[purpose, place]
            length += 1
    _append_hash(game.text, length, game.schedule)
    _seed_twister(game, length + 64)


@compiled
def below(game: Record, limit: int) -> int:
    """A draw from 0 to `limit` - 1, as `Random.choice` makes it."""
    bits = 0
    while limit >> bits:
        bits += 1
    while True:
        drawn = _next_word(game) >> (32 - bits)
        if drawn < limit:
            return drawn


@compiled
def shuffle(game: Record, items: Any, length: int) -> None:
    for last in range(length - 1, 0, -1):
        other = below(game, last + 1)
        items[last], items[other] = items[other], items[last]


@compiled
def _write_number(text: Any, start: int, number: int) -> int:
    """Write a number and a slash, and return where they end."""
    end, left = start + 1, number // 10
    while left:
        end, left = end + 1, left // 10
    for place in range(end - 1, start - 1, -1):
        text[place], number = _ZERO + number % 10, number // 10
    text[end] = _SLASH
    return end + 1


@compiled
def _turn(word: Any, bits: int) -> Any:
    return word >> u64(bits) | word << u64(64 - bits)


@compiled
def _append_hash(text: Any, length: int, w: Any) -> None:
    """Write the SHA-512 of a text after it. It is short enough for one block."""
    for place in range(16):
        w[place] = 0
    text[length] = 0x80
    for place in range(length + 1):
        w[place >> 3] |= u64(text[place]) << u64(56 - 8 * (place & 7))
    w[15] = 8 * length
    for t in range(16, 80):
        early, late = w[t - 15], w[t - 2]
        w[t] = w[t - 16] + (_turn(early, 1) ^ _turn(early, 8) ^ early >> u64(7)) + w[t - 7]
        w[t] += _turn(late, 19) ^ _turn(late, 61) ^ late >> u64(6)
    start = _HASH_START
    a, b, c, d, e, f, g, h = start[0], start[1], start[2], start[3], start[4], start[5], start[6], start[7]
    for t in range(80):
        one = h + (_turn(e, 14) ^ _turn(e, 18) ^ _turn(e, 41)) + (e & f ^ ~e & g) + _HASH_ROUNDS[t] + w[t]
        two = (_turn(a, 28) ^ _turn(a, 34) ^ _turn(a, 39)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = one + two, a, b, c, d + one, e, f, g
    w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7] = a, b, c, d, e, f, g, h
    for place in range(64):
        text[length + place] = w[place >> 3] + start[place >> 3] >> u64(56 - 8 * (place & 7))


@compiled
def _seed_twister(game: Record, length: int) -> None:
    """The twister's `init_by_array`, whose key is the text as one big number, its lowest word first."""
    state, key, words = game.twister, game.key, (length + 3) // 4
    for place in range(words):
        key[place] = 0
    for place in range(length):
        key[place >> 2] |= game.text[length - 1 - place] << 8 * (place & 3)
    word, last = 0, _FIRST_TWISTER[0]
    for place in range(1, 624):
        last = state[place] = u32(_mix(_FIRST_TWISTER[place], last, 1664525) + u32(key[word] + word))
        word = word + 1 if word + 1 < words else 0
    last = state[1] = u32(_mix(state[1], last, 1664525) + u32(key[word] + word))
    for place in range(2, 624):
        last = state[place] = u32(_mix(state[place], last, 1566083941) - u32(place))
    state[1] = _mix(state[1], last, 1566083941) - u32(1)
    state[0], game.drawn = 0x80000000, 0


@compiled
def _mix(word: Any, last: Any, factor: int) -> Any:
    return u32(word ^ u32(u32(last ^ u32(last >> u32(30))) * u32(factor)))


@compiled
def _next_word(game: Record) -> int:
    state, place = game.twister, game.drawn % 624
    game.drawn += 1
    word: Any = np.int64(state[place]) & 0x80000000 | np.int64(state[(place + 1) % 624]) & 0x7FFFFFFF
    word = np.int64(state[(place + 397) % 624]) ^ word >> 1 ^ (word & 1) * 0x9908B0DF
    state[place] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


@compiled
def next_seed(seed: int) -> int:
    """As in `seating.py`."""
    return np.int64(u64(seed) * u64(MULTIPLIER) + u64(INCREMENT) & u64(LAST_SEED))  # pyright: ignore[reportReturnType]
