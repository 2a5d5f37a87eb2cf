"""Whether a record is one of a run's own games, by what it holds and whatever its file is called."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from ...rules import MafiazooError, load_rules
from ..play.players import Player
from ..records import Entry, Record
from .deals import deal_seed
from .plan import Job, Lineup
from .run_file import Run, RunEntry


class ForeignRecord(MafiazooError):
    """A record that its run did not play."""


def job_of(record: Record, run: Run, agents: dict[str, RunEntry]) -> Job:
    """The game of the run that this record is, where `agents` are the run's candidates or its yardsticks."""
    header, meta = record.header, record.header.meta
    position: Any = meta.get("position")
    pack = cast(dict[str, Any], position).get("pack") if isinstance(position, dict) else None
    if pack != (run.positions and run.positions.digest):
        raise ForeignRecord("it is not of this run's pack" if run.positions else "it is a position")
    if not pack and (
        header.ruleset != run.ruleset
        or record.rules.options != load_rules(run.ruleset, **run.options).options
    ):
        raise ForeignRecord("it has other rules than this run")
    lineup, deal = _lineup(record, run), meta.get("deal")
    if type(deal) is not int or not lineup or not set(lineup) <= agents.keys():
        raise ForeignRecord("no agent of this run is its candidate")
    if deal >= run.deals or not (pack or header.seed == deal_seed(run.seed, deal, meta.get("draw", 0))):
        raise ForeignRecord("its deal is not one of this run's")
    if header.track != run.track:
        raise ForeignRecord("it is on another track than this run")
    if run.panel:
        _check_seats(record, run)
    seated = [(name, agents[name]) for name in lineup]
    for name, entry in (*seated, *([(header.host or "host", run.host)] if run.host else [])):
        if not _is_same(header.entry(name), entry):
            raise ForeignRecord(f"its {name} has other settings than this run's")
    return Job(deal, lineup)


def _lineup(record: Record, run: Run) -> Lineup:
    meta = record.header.meta
    if run.mode == "panel":
        return (str(meta["candidate"]),) if "candidate" in meta else ()
    sides: dict[str, Any] = meta["sides"] if isinstance(meta.get("sides"), dict) else {}
    ordered = sorted(record.rules.sides, key=lambda side: not side.uninformed)
    return tuple(dict.fromkeys(str(sides[side.id]) for side in ordered if side.id in sides))


def _check_seats(record: Record, run: Run) -> None:
    header, seat = record.header, record.header.meta.get("seat")
    if type(seat) is not int or seat not in record.rules.seats:
        raise ForeignRecord("no agent of this run is its candidate")
    others = {
        (min(place, len(run.panel) - 1), name) for place, name in enumerate(header.seats) if place != seat
    }
    if not all(_is_same(header.entry(name), run.panel[place]) for place, name in others):
        raise ForeignRecord("it has another panel than this run")
    if (header.meta.get("side"), header.meta.get("role")) != (run.side, run.role):
        raise ForeignRecord("its candidate was seated for another side or role than this run's")


def _is_same(*entries: Entry) -> bool:
    """Whether two entries differ only in what a resumed run may change, such as a name or a price."""
    one, other = (
        json.dumps([entry.seat, entry.settings, entry.version], sort_keys=True) for entry in entries
    )
    return one == other or _decisive(one) == _decisive(other)


@lru_cache(maxsize=256)
def _decisive(entry: str) -> object:
    seat, settings, version = json.loads(entry)
    player = Player("", seat, settings, version=0)
    if player.kind == "policy":
        # Its file may have moved, and a record does not hold its content.
        return player.kind
    try:
        return replace(player.resuming(version), version=version).decisive
    except MafiazooError:
        return entry
