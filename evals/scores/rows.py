"""A record boiled down to a row of sums for each seat that is scored."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..records import Record, RecordError
from .game import fill_sheets
from .own import OwnScore, measure
from .reading import Reading

Floats = NDArray[np.float64]


class Row(NamedTuple):
    """One seat of one game. Role and side are those that it was dealt."""

    agent: str
    deal: str
    file: str
    seat: int
    role: str
    side: str
    clean: bool
    """No seat had a fault in the game."""
    ratios: Floats
    """A numerator and a denominator for each of `RATIOS`, then for each own score."""
    counts: Floats
    calibration: Floats


class Team(NamedTuple):
    """A side at the end of a game, with the agents of its scored seats."""

    side: str
    won: bool
    agents: tuple[str, ...]


class Result(NamedTuple):
    deal: str
    ruleset: str
    track: str
    rows: list[Row]
    teams: tuple[Team, ...]
    """None for a game without a winner."""
    clean: bool
    overhead: tuple[int, int, float]
    """The calls, tokens and money that went on seats that are not scored, and on forks."""


def boil_down(record: Record, file: str, own: Mapping[str, OwnScore]) -> Result:
    """In panel mode only the candidate's seat is scored, and otherwise every seat."""
    header = record.header
    try:
        reading = Reading(record)
        seats = [header.meta["seat"]] if "candidate" in header.meta else list(reading.dealt)
        agents = {seat: str(header.meta.get("candidate", header.seats[seat])) for seat in seats}
        sheets = fill_sheets(record, reading, [seat for seat in seats if seat in reading.dealt])
    except (LookupError, TypeError) as error:
        raise RecordError(f"{file} does not fit the rules of {header.ruleset}: {error!r}") from None
    deal = str(header.meta.get("deal", header.seed))
    clean = not any(sheet.counts["faults"] or sheet.counts["faults_witnessed"] for sheet in sheets.values())
    held = Counter(agents.values())
    rows: list[Row] = []
    for seat, sheet in sheets.items():
        owned = [measure(name, score, record, seat) for name, score in own.items()]
        ratios = np.array([*sheet.ratios.values(), *owned], np.float64)
        # A game counts once for an agent however many seats it fills; win rate is the first score.
        ratios[0] /= held[agents[seat]]
        counts, bins = np.array([*sheet.counts.values()], np.float64), np.array(sheet.calibration)
        rows.append(Row(agents[seat], deal, file, seat, *reading.dealt[seat], clean, ratios, counts, bins))
    calls = [call for seat, call in record.calls if seat in sheets]
    spent = record.spent
    tokens = sum(call.prompt_tokens + call.completion_tokens for call in calls)
    rest = spent.calls - len(calls), spent.tokens - tokens, max(0, spent.cost - sum(c.cost for c in calls))
    return Result(deal, record.rules.id, header.track, rows, _teams(record, reading, agents), clean, rest)


def _teams(record: Record, reading: Reading, agents: dict[int, str]) -> tuple[Team, ...]:
    if not (record.outcome and record.outcome.winners):
        return ()
    sides = {seat: reading.host.side_of(seat) for seat in reading.dealt}
    return tuple(
        Team(
            side,
            side in record.outcome.winners,
            tuple(sorted(agents[s] for s in agents if sides.get(s) == side)),
        )
        for side in sorted(set(sides.values()))
    )
