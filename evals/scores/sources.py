"""What stood behind each agent's name: the model that a server said it served, or a user's own code."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ...agents import Call
from ...rules import HOST
from ..records import Record

Sources = Counter[tuple[str, str, str]]
"""By (agent, what, its value), the number of calls, or for `code` of games."""
_NAMED = {"model": "served model", "fingerprint": "fingerprint", "server": "server's address", "code": "code"}
_FLAGS = {
    "stepped_down": "were asked for in a looser format than was set, since the server refused that",
    "truncated": "came from a server that read only a part of the prompt",
}


def read_sources(record: Record) -> Sources:
    header, found = record.header, Sources()
    in_forks = [
        (line["seat"], Call.model_validate(line)) for line in record.extras if line["type"] == "fork_call"
    ]
    for seat, call in (*record.calls, *in_forks):
        _count(found, header.host or "host" if seat == HOST else header.seats[seat], call)
    for line in (line for line in record.extras if line["type"] == "speech_call"):
        _count(found, "the reader or voice", Call.model_validate(line))
    codes = [line for line in record.extras if line["type"] == "code"]
    found.update((str(line["agent"]), "code", str(line["digest"])) for line in codes)
    return found


def _count(found: Sources, agent: str, call: Call) -> None:
    told = [(what, getattr(call, what)) for what in ("model", "fingerprint", "server", "format", *_FLAGS)]
    found.update((agent, what, str(value)) for what, value in told if value)


def list_sources(games: Iterable[Sources]) -> dict[str, dict[str, Any]]:
    """By agent: each value of each kind with its count, and how many calls had each flag."""
    total, listed = Sources(), dict[str, dict[str, Any]]()
    for sources in games:
        total.update(sources)
    for (agent, what, value), count in sorted(total.items()):
        empty: dict[str, Any] = {key: dict[str, int]() for key in (*_NAMED, "format")} | dict.fromkeys(
            _FLAGS, 0
        )
        entry = listed.setdefault(agent, empty)
        if what in _FLAGS:
            entry[what] = count
        else:
            entry[what][value] = count
    return listed


def source_warnings(sources: dict[str, dict[str, Any]]) -> list[str]:
    warnings: list[str] = []
    for agent, entry in sources.items():
        for what, title in _NAMED.items():
            if len(entry[what]) > 1:
                unit = "game" if what == "code" else "call"
                values = [f"{value[:80]} ({n:,} {unit}{'s' * (n > 1)})" for value, n in entry[what].items()]
                more = f" and {len(values) - 4} more" * (len(values) > 4)
                warnings.append(
                    f"The {title} of {agent} changed within the run: {', '.join(values[:4])}{more}."
                )
        warnings += [
            f"{entry[flag]:,} replies of {agent} {what}." for flag, what in _FLAGS.items() if entry[flag]
        ]
    return warnings
