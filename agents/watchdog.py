"""Says where an agent is stuck. It is never stopped, since no result may depend on the machine's speed."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
TICK = 5.0
"""Seconds between looks. The clock is not read for each call, since a bot answers in microseconds."""
TICKS = 2
SLOW_TICKS = 12

_busy: dict[int, tuple[Callable[[Any], Any], Any, bool]] = {}


def watched(function: Callable[[Any], T], argument: Any, slow: bool = False) -> T:
    """`function(argument)`, with a warning if it does not return for long."""
    _start()
    thread = threading.get_ident()
    _busy[thread] = function, argument, slow
    try:
        return function(argument)
    finally:
        _busy.pop(thread, None)


@cache
def _start() -> None:
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    ages: dict[int, tuple[object, int]] = {}
    told: set[str] = set()
    while True:
        time.sleep(TICK)
        earlier, ages = ages, {}
        for thread, call in _busy.copy().items():
            last, age = earlier.get(thread, (None, 0))
            ages[thread] = call, (age := age + 1 if last is call else 0)
            function, argument, slow = call
            frame = sys._current_frames().get(thread)  # pyright: ignore[reportPrivateUsage]
            if age != (SLOW_TICKS if slow else TICKS) or not frame:
                continue
            agent = getattr(function, "__self__", None)
            name = type(getattr(agent, "player", agent)).__name__
            if (who := f"the agent {name}" if agent else f"making the agent {argument}") not in told:
                told.add(who)
                seat = f" in seat {argument.seat}" if agent else ""
                place = f"{frame.f_code.co_filename}, line {frame.f_lineno}"
                logging.getLogger("mafiazoo").warning(
                    f"mafiazoo: still waiting after {age * TICK:g} s for {who}{seat} ({place}); Ctrl-C stops"
                )
