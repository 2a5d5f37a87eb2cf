"""What becomes of a move's words and acts on each track."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import get_args

from ...agents import Agent, Journal
from ...agents.interpreter import BUILT_IN, READER, VOICE, Interpreter
from ...rules import Move, SetupError, View
from ...rules.core.errors import unknown
from ..records import Recorder, Track

_NOBODY: Mapping[int, Agent] = MappingProxyType({})


def deliver(view: View, move: Move, track: Track, agents: Mapping[int, Agent] = _NOBODY) -> Move:
    """A seat's legal move as the table gets it.

    On `acts` its text is dropped. On `text` it stays as it is. On `prose` its acts are those heard in its
    words, and a move that has only acts is put into words first. `agents` may hold a model as the `READER`
    or the `VOICE`.
    """
    if track == "acts":
        return move._replace(text="") if move.text else move
    if track == "text" or not (move.text or move.acts):
        return move
    reader = interpreter_at(READER, agents)
    if not move.text:
        return interpreter_at(VOICE, agents).speak(view, move, reader)
    return move if view.seat in agents and agents[view.seat].confirms_acts else reader.hear(view, move)


def read_track(name: str) -> Track:
    """The track with this name, in any letter case."""
    tracks: dict[str, Track] = {track: track for track in get_args(Track)}
    if name.strip().casefold() not in tracks:
        raise SetupError(unknown("track", name, tracks))
    return tracks[name.strip().casefold()]


def interpreter_at(place: int, agents: Mapping[int, Agent]) -> Interpreter:
    found = agents.get(place)
    return found if isinstance(found, Interpreter) else BUILT_IN


def interpreters(recorder: Recorder, make_agent: Callable[[int, Journal], Agent]) -> dict[int, Agent]:
    """The models that the record's header names as its reader and its voice, by their places."""
    header = recorder.record.header
    named = {READER: header.reader, VOICE: header.voice}
    return {place: make_agent(place, recorder.speech_journal()) for place, name in named.items() if name}
