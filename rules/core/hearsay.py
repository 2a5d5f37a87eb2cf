"""What advice for bots can read from a view's events. Bare knowledge has none, and gives no answer."""

from collections.abc import Iterator

from .events import Event
from .knowledge import Knowledge, View


def _latest_first(known: Knowledge, actor: int) -> Iterator[Event]:
    events = known.events if isinstance(known, View) else ()
    return (event for event in reversed(events) if event.actor == actor)


def supposed_role(known: Knowledge, seat: int) -> str:
    """The role that a player is known to hold, or else has last claimed."""
    acts = (act for event in _latest_first(known, seat) for act in event.acts)
    return known.role_of(seat) or next((str(act.args[0]) for act in acts if act.verb == "claim"), "")


def last_targets(known: Knowledge, ability: str) -> tuple[int, ...]:
    """At whom this seat last used an ability."""
    return next((event.targets for event in _latest_first(known, known.seat) if event.word == ability), ())
