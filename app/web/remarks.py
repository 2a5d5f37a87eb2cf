"""Lines of the story that come from the table and not from the game: the host's, and word of a lost move."""

from collections.abc import Iterator
from typing import Literal

from ...evals.records import Record, Recorder
from ...rules import HOST
from ...rules.core import only
from ...rules.text.narration import address
from .setup import Json


def remark(
    recorder: Recorder, kind: Literal["story", "deadline", "void"], text: str, seat: int | None = None
) -> None:
    """For the whole table, or for one seat. No agent is shown it."""
    recorder.add({"type": "remark", "kind": kind, "text": text, "seat": seat, "at": len(recorder.record.log)})


def remarks_for(record: Record, seat: int, start: int) -> Iterator[tuple[int, Json]]:
    """Those among the record's extras from `start` on, each with how many events the seat knew before."""
    for line in record.extras[start:]:
        if line["type"] == "remark" and (line["seat"] in (None, seat) or seat == HOST):
            log = record.log[: line["at"]]
            before = sum(seat == HOST or event.public or (seat >= 0 and to >> seat & 1) for to, event in log)
            reader, text = line["seat"], line["text"]
            if reader is not None and seat == HOST:
                text = address(only(reader), record.header.names) + text
            yield before, {"kind": line["kind"], "private": reader is not None, "remark": text}
