"""A record as lines for a terminal."""

from collections.abc import Iterator

from ..evals.records import Record
from ..evals.viewer import tell_story
from ..rules import HOST, write_move
from ..rules.core import only
from ..rules.text.narration import address, quote


def transcript(record: Record, seat: int | None) -> Iterator[str]:
    """What was private is indented, and for the host names its addressees."""
    names = record.header.names
    for entry in tell_story(record, seat):
        if entry.text:
            words = f" {quote(entry.words)}" if entry.words else ""
            marks = "".join(f" [{verdict}: {sentence}]" for verdict, sentence in entry.marks)
            opening = "" if entry.to is None else "    "
            if seat is None and entry.to is not None and entry.kind not in ("ruling", "thought"):
                opening += address(only(entry.to), names)
            yield f"{opening}{entry.text}{words}{marks}"
    if not record.outcome:
        yield "The record ends before the game does."


def list_steps(record: Record, seat: int | None) -> Iterator[str]:
    game, names = record.replay(0), record.header.names
    for number, played in enumerate(record.moves, 1):
        if seat in (None, played.seat):
            mover, move = "The host" if played.seat == HOST else names[played.seat], played.move
            written = write_move(move._replace(text=quote(move.text) if move.text else ""), names)
            yield f"{number:4}  {game.rules.period_name(game.period):9} {mover}: {written}"
        game.redo(played.seat, played.move)
        game.pass_idle()
