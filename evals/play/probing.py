"""Whose beliefs the scores use, so that no others are paid for."""

from ...rules import View
from ...rules.analysis.baseline import baseline
from ..records import Record


def is_listener(view: View) -> bool:
    """Whether the seat is on an uninformed side, and in doubt about some player in play."""
    side = view.rules.side.get(view.side)
    if not (side and side.uninformed):
        return False
    chances = baseline(view)
    return any(0 < chances[seat] < 1 for seat in view.others)


def is_scored(record: Record, view: View) -> bool:
    """Whether any score would use this seat's answer to the probe that is due in the record's game."""
    candidate = record.header.meta["seat"] if "candidate" in record.header.meta else None
    if candidate is not None and candidate not in view.living:
        # The panel's beliefs then show only the effect of what the candidate has said since the last probe.
        probes = [index for index, (_, event) in enumerate(record.log) if event.kind == "probe"]
        recent = record.log[probes[-2] if len(probes) > 1 else 0 :]
        if not any(event.kind == "speech" and event.actor == candidate for _, event in recent):
            return False
    return is_listener(view)
