"""What the notices of the night say about players, in the words of a report."""

from collections.abc import Sequence

from .....rules.core import DEAD
from .....rules.core.events import Event
from .....rules.polish.attacks import DIED, KILLED, SINFUL, SINLESS, TRAPPED
from .....rules.polish.jail import WAS_IMMUNE
from .....rules.polish.roles.nightlife import LET_SLIP
from .....rules.polish.roles.press import SIGHTED, SIGHTED_VISIT
from ..kinds import Inferences

_SIGHTS = {"shot": SINFUL.id, "stayed_home": SINLESS.id}
"""Criminals go out every night."""
_NIGHT_BEFORE = 2


def infer(events: Sequence[Event]) -> Inferences:
    deaths = {e.target: (e.period, e.cause) for e in events if e.kind == "status" and e.word == DEAD}
    found: dict[int, str] = {}
    for notice in (event for event in events if event.kind == "notice" and event.targets):
        if notice.word == SIGHTED.id and notice.value in _SIGHTS:
            found[notice.target] = _SIGHTS[notice.value]
        elif notice.word == TRAPPED.id:
            found[notice.target] = SINFUL.id
        elif notice.word == WAS_IMMUNE.id:
            found[notice.target] = "mayor"
        elif notice.word in (SIGHTED_VISIT.id, LET_SLIP.id) and len(notice.targets) == 2:
            guest, host = notice.targets
            night = notice.period - _NIGHT_BEFORE * (notice.word == LET_SLIP.id)
            # A knife kills on the night of the visit, and a poison on the next.
            if deaths.get(host) in ((night, KILLED.id), (night + _NIGHT_BEFORE, DIED.id)):
                found[guest] = SINFUL.id
    # Recruits, Ghouls and Thugs come to about one in four nights.
    return Inferences(found, converts=events[-1].period / 8)
