"""Whose results a seat's are, and which of its moves somebody else made. Only web tables tell them apart."""

from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

from .lines import Probe
from .record import Record

LATE = "out of time"
"""The fault of a pass or a forfeit that the clock made for a person."""
STAND_IN = "played by the stand-in"
"""How the fault of a stand-in's move ends."""
_OWN_KINDS = ("move", "ballot", "speech")


class OwnPlay(NamedTuple):
    """What counts towards the scores of those to whom a record's seats are credited."""

    skipped: set[int]
    """The places in the log of the moves, votes and speeches that others made for them."""
    probes: list[Probe]


def holder(record: Record, seat: int, move: int = 0) -> str:
    """Who held a seat at one of the record's moves: an agent's name, or `human:NAME` for a named person.

    Scores go to whoever held it at the first.
    """
    agent, person = record.header.seats[seat], record.header.meta.get("people", {}).get(str(seat))
    for line in record.extras:
        if line["type"] == "sitter" and line["seat"] == seat and line["at_move"] <= move:
            agent, person = line["agent"], line.get("person")
    return f"{agent}:{person}" if person else agent


def stand_in_moves(record: Record) -> list[int]:
    """The numbers of the moves that the stand-in or the clock made."""
    faults = (played.fault for played in record.moves)
    return [number for number, fault in enumerate(faults) if fault == LATE or fault.endswith(STAND_IN)]


def events_of(record: Record, moves: Collection[int]) -> set[int]:
    """The places in the log that tell of these moves. An event is of its actor's last move of that verb."""
    if not moves:
        return set()
    wanted, found = set(moves), set[int]()
    latest: dict[tuple[int, str], int] = {}
    made = 0
    for place, (_, event) in enumerate(record.log):
        while made < len(record.moved_at) and record.moved_at[made] <= place:
            latest[record.moves[made].seat, record.moves[made].move.verb] = made
            made += 1
        if event.kind in _OWN_KINDS and event.actor is not None:
            own = latest.get((event.actor, record.rules.ability[event.word].verb), -1)
            # A forfeit can become a move by lot.
            if max(own, latest.get((event.actor, "forfeit"), -1)) in wanted:
                found.add(place)
                # The table is told that a private word is passed just before it is.
                before = record.log[place - 1][1]
                if (event.kind, before.kind, before.actor) == ("speech", "notice", event.actor):
                    found.add(place - 1)
    return found


def own_play(record: Record) -> OwnPlay:
    """Leaves out the play of the stand-in, and of those to whom the host gave a seat in mid-game."""
    if record.header.meta.get("source") != "web":
        return OwnPlay(set(), record.probes)

    def replaced(seat: int, move: int) -> bool:
        return seat >= 0 and holder(record, seat, move) != holder(record, seat)

    others = [number for number, played in enumerate(record.moves) if replaced(played.seat, number)]
    probes = [
        probe for probe in record.probes if not replaced(probe.seat, bisect_left(record.moved_at, probe.at))
    ]
    return OwnPlay(events_of(record, stand_in_moves(record) + others), probes)
