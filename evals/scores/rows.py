"""A record boiled down to a row of sums for each seat that is scored."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ...rules.analysis.suspicion import is_hidden
from ..records import Record, RecordError
from ..records.identity import deal_id
from ..records.people import holder
from .conduct import Conduct, read_conduct
from .game import fill_sums
from .intervals import Floats
from .own import OwnScore, measure
from .reading import Reading
from .sources import Sources, read_sources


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
    ruleset: str
    hidden: bool
    conduct: Conduct
    moments: dict[str, tuple[int, int]]
    """For some scores, how many events had happened at the seat's worst moment and at its best."""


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
    file: str = ""
    number: int | None = None
    """Of its deal or position in its run."""
    rules: str = ""
    """The ruleset, and the options that are not at their defaults, as JSON."""
    sources: Sources = Sources()


def boil_down(record: Record, file: str, own: Mapping[str, OwnScore]) -> Result:
    """In panel mode only the candidate's seat is scored, and otherwise every seat."""
    header = record.header
    try:
        reading = Reading(record)
        seats = [header.meta["seat"]] if "candidate" in header.meta else list(reading.dealt)
        agents = {seat: str(header.meta.get("candidate", holder(record, seat))) for seat in seats}
        by_seat = fill_sums(record, reading, [seat for seat in seats if seat in reading.dealt])
        position = header.meta.get("position")
        conduct = read_conduct(record, by_seat, range(position["at"]) if position else reading.skipped)
        deal, sources = deal_id(record), read_sources(record)
    except (LookupError, TypeError) as error:
        raise RecordError(f"{file} does not fit the rules of {header.ruleset}: {error!r}") from None
    clean = not any(sums.counts["faults"] or sums.counts["faults_witnessed"] for sums in by_seat.values())
    held = Counter(agents.values())
    rows: list[Row] = []
    for seat, sums in by_seat.items():
        owned = [measure(name, score, record, seat) for name, score in own.items()]
        ratios = np.array([*sums.ratios.values(), *owned], np.float64)
        # A game counts once for an agent however many seats it fills; win rate is the first score.
        ratios[0] /= held[agents[seat]]
        counts, bins = np.array([*sums.counts.values()], np.float64), np.array(sums.calibration)
        role, side = reading.dealt[seat]
        rows.append(
            Row(
                agent=agents[seat], deal=deal, file=file, seat=seat, role=role, side=side, clean=clean,
                ratios=ratios, counts=counts, calibration=bins, ruleset=record.rules.id,
                hidden=is_hidden(record.rules, side), conduct=conduct[seat],
                moments={name: (min(parts)[1], max(parts)[1]) for name, parts in sums.moments.items()},
            )
        )  # fmt: skip
    calls = [call for seat, call in record.calls if seat in by_seat]
    spent = record.spent
    tokens = sum(call.prompt_tokens + call.completion_tokens for call in calls)
    rest = spent.calls - len(calls), spent.tokens - tokens, max(0, spent.cost - sum(c.cost for c in calls))
    number = header.meta.get("deal")
    return Result(
        deal=deal,
        ruleset=record.rules.id,
        track=header.track,
        rows=rows,
        teams=() if position else _teams(record, reading, agents),
        clean=clean,
        overhead=rest,
        file=file,
        number=number if type(number) is int else None,
        rules=json.dumps([header.ruleset, _changed_options(record)], sort_keys=True),
        sources=sources,
    )


def _changed_options(record: Record) -> dict[str, Any]:
    return record.rules.options.model_dump(mode="json", exclude_defaults=True)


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
