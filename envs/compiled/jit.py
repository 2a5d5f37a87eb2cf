"""How the functions of this folder are compiled, and sets of seats or tokens as bits."""

import gc
from collections.abc import Callable, Generator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import numba
from llvmlite import ir
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic, register_jitable  # pyright: ignore[reportUnknownVariableType]

from ..encoding.history import KINDS
from ..encoding.layout import ROUNDS
from .coverage import MOST_SEATS

F = TypeVar("F", bound=Callable[..., Any])
# Nothing here allocates, so arrays need no counts of references, which threads would fight over.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_COMPILED_FILES = ("jit", "state", "lots", "table", "rules", "tokens", "features", "bot", "kernels")
_FOLDER = Path(__file__).parent
_SOURCES = [(_FOLDER / f"{name}.py").read_bytes() for name in _COMPILED_FILES]
_DIGEST = blake2b(repr((_SOURCES, KINDS, ROUNDS, MOST_SEATS)).encode(), digest_size=4).hexdigest()
_trailing_zeros: Any = vars(numbers)["trailing_zeros"]


def compiled(function: F) -> F:
    """For a function that other compiled functions call."""
    decorate: Any = register_jitable(no_cfunc_wrapper=True, **_OPTIONS)
    return decorate(function)


def kernel(function: F) -> F:
    """For a function that Python calls. It is compiled at its first call, and kept on disk."""
    return _cached(numba.njit, function, nogil=True, no_cfunc_wrapper=True)


def address_of(function: Callable[..., int], *arguments: Any) -> Any:
    """Compile a function of these Numba types now. `call_at` takes the result's `address`."""
    with compiling():
        return _cached(numba.cfunc, function, numba.int64(*arguments))


def _cached(decorator: Any, function: Any, *signature: Any, **options: Any) -> Any:
    # Numba would notice only a change in the function's own file, and not in those that it calls.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return decorator(*signature, cache=True, **options, **_OPTIONS)(function)
    except RuntimeError:  # no folder can be written to
        return decorator(*signature, **options, **_OPTIONS)(function)


@contextmanager
def compiling() -> Generator[None]:
    """The compiler makes millions of objects, among which collecting garbage is slow."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _call_at(_typing: Any, address: Any, arguments: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        parts = [builder.extract_value(values[1], place) for place in range(len(arguments))]
        function = ir.FunctionType(ir.IntType(64), [part.type for part in parts])
        return builder.call(builder.inttoptr(values[0], function.as_pointer()), parts)

    return numba.int64(address, arguments), generate


call_at: Any = intrinsic(_call_at)
"""Call a function by its address, with a tuple of arguments. So it is compiled only for those who use it."""


@compiled
def only(member: int) -> int:
    return 1 << member


@compiled
def has(members: int, member: int) -> bool:
    return members >> member & 1 == 1


@compiled
def without(members: int, member: int) -> int:
    return members & ~(1 << member)


@compiled
def first(members: int) -> int:
    return _trailing_zeros(members)


@compiled
def rest(members: int) -> int:
    """All but the first."""
    return members & (members - 1)


@compiled
def count(members: int) -> int:
    total = 0
    while members:
        members &= members - 1
        total += 1
    return total


@compiled
def nth(members: int, place: int) -> int:
    for _ in range(place):
        members &= members - 1
    return _trailing_zeros(members)
