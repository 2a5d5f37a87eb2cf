"""A game's record: one append-only JSONL file. Replay, resume, scores and the viewer read only this."""

from .header import FORMAT, Entry, Header, RecordError, Track
from .lines import Line, Played, Probe, Spend, event_line, move_line
from .record import Record, parse_record, read_record, verify
from .recorder import Recorder

__all__ = [
    "FORMAT", "Entry", "Header", "Line", "Played", "Probe", "Record", "RecordError", "Recorder", "Spend",
    "Track", "event_line", "move_line", "parse_record", "read_record", "verify",
]  # fmt: skip
