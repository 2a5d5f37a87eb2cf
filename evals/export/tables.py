"""A record as the rows of tidy tables."""

from collections.abc import Iterator
from typing import Any

from ...agents import Call
from ...rules import HOST, MafiazooError, narrate, write_move
from ..records import Record, RecordError
from ..scores import score_game
from ..scores.game import COUNTS, OF_ONE_GAME
from .selection import agent_of

_SCORES = [*OF_ONE_GAME, *COUNTS]
_BILL = ["prompt_tokens", "cached_tokens", "completion_tokens", "cost", "seconds", "transport_failures"]
_SERVED = ["model", "fingerprint", "server", "format", "cache_write_tokens", "discarded"]
TABLES = {
    "games": [
        "ruleset", "seed", "deal", "track", "candidate", "candidate_seat", "host", "players", "days",
        "winners", "truncated", "moves", "faults", "calls", "tokens", "cost",
    ],
    "seats": ["seat", "name", "agent", "candidate", "role", "side", "won", "reward", *_SCORES],
    "moves": ["number", "period", "seat", "agent", "topic", "verb", "move", "text", "fault"],
    "events": ["number", "period", "audience", "kind", "actor", "targets", "word", "narration"],
    "beliefs": ["period", "seat", "agent", "about", "chance", "hidden", "fault"],
    "calls": ["seat", "agent", "fork", "purpose", "turn", *_BILL, "problem", "reply", *_SERVED],
}  # fmt: skip
"""Each table's columns after the first, `game`."""
Row = dict[str, Any]


def as_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe first. Numbers stay numbers."""
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    value = value.replace("\0", "\ufffd")
    first = next((letter for letter in value if letter.isprintable() and not letter.isspace()), "x")
    return f"'{value}" if first in "=+-@＝＋－＠" or value.startswith(("\t", "\r", "\n")) else value


def table_rows(record: Record) -> Iterator[tuple[str, Row]]:
    """Each row of one game, with its table's name. A position has no outcome."""
    header, rules, outcome = record.header, record.rules, record.outcome
    scores, meta = score_game(record), header.meta
    yield "games", {
        **header.model_dump(include={"ruleset", "seed", "track", "host"}), **record.spent._asdict(),
        "deal": meta.get("deal"), "candidate": meta.get("candidate"), "candidate_seat": meta.get("seat"),
        "players": len(scores), "days": record.view(HOST).number,
        "winners": outcome and " ".join(outcome.winners), "truncated": outcome and outcome.truncated,
        "moves": len(record.moves), "faults": record.faults,
    }  # fmt: skip
    for seat, score in scores.items():
        own = {
            "seat": seat,
            "candidate": seat == meta.get("seat"),
            "reward": outcome and outcome.reward(seat),
        }
        yield "seats", score | own
    for row in _moves(record):
        yield "moves", row
    for number, (to, event) in enumerate(record.log):
        seats = (str(seat) for seat in rules.seats if to >> seat & 1)
        yield "events", event._asdict() | {
            "number": number, "period": rules.period_name(event.period),
            "audience": "all" if event.public else " ".join(seats) or "host",
            "targets": " ".join(map(str, event.targets)), "narration": narrate(event, rules, header.names),
        }  # fmt: skip
    for probe in record.probes:
        host = record.view(HOST, probe.at)
        row = {"period": rules.period_name(probe.period), "seat": probe.seat, "fault": probe.fault}
        for about, chance in probe.chances.items() or [(None, None)]:
            side = None if about is None else rules.side.get(host.side_of(about))
            found = {"about": about, "chance": chance, "hidden": side and side.hidden}
            yield "beliefs", row | found | {"agent": agent_of(record, probe.seat)}
    forked = [
        (line["seat"], Call.model_validate(line)) for line in record.extras if line["type"] == "fork_call"
    ]
    for fork, calls in (False, record.calls), (True, forked):
        for seat, call in calls:
            yield (
                "calls",
                call.model_dump(exclude={"prompt"})
                | {"seat": seat, "agent": agent_of(record, seat), "fork": fork},
            )
    for line in record.extras:
        if line["type"] == "speech_call":
            call = Call.model_validate(line)
            agent = header.reader if call.purpose == "reading" else header.voice
            yield "calls", call.model_dump(exclude={"prompt"}) | {"seat": HOST, "agent": agent, "fork": False}


def _moves(record: Record) -> Iterator[Row]:
    """A move's period and topic come from playing the game again, so another version's moves lack them."""
    replayable = record.rules.ruleset.version == record.header.ruleset_version and not record.header.imported
    game = record.header.new_game(record.rules) if replayable else None
    frozen = record.header.meta.get("position", {}).get("moves", 0)
    for number, (seat, move, fault) in enumerate(record.moves):
        agent = agent_of(record, seat) if number >= frozen else None
        row: Row = {"number": number, "seat": seat, "agent": agent, "fault": fault}
        if game:
            game.pass_idle()
            row |= {"period": record.rules.period_name(game.period), "topic": game.topic and game.topic.id}
            try:
                game.redo(seat, move)
            except MafiazooError as error:
                raise RecordError(f"move {number + 1} of a record cannot be played: {error}") from None
        written = write_move(move._replace(text=""), record.header.names)
        yield row | {"verb": move.verb, "move": written, "text": move.text}
