"""Speeches, the faces of the paralysed, and the ban on quoting the host."""

import re
from dataclasses import replace
from itertools import groupby

from ..compat import wording
from ..core import Ability, Aim, Knowledge, Move, View
from ..mechanics import talk
from ..text.narration import narrate_all
from ..text.notation import fold
from .ballot import PARALYSED

FACES = {"smile": "🙂", "frown": "🙁", "wink": "😉", "shrug": "🤷", "gasp": "😮", "rage": "😠"}
QUOTE_LENGTH = 8
_WORD = re.compile(r"\w+(?:['-]\w+)*")


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(fold(text).replace("’", "'"))
    return set(zip(*(words[start:] for start in range(QUOTE_LENGTH)), strict=False))


def _quotes_host(view: View, move: Move) -> str:
    spoken = _runs(move.text)
    private = [event for event in view.events if not event.public and event.kind not in ("speech", "move")]
    for _, group in groupby(private if spoken else (), key=lambda event: event.period):
        # A model with the prompts of version 1 has read the message in other words.
        events, tellers = list(group), (narrate_all, wording.narrate_all)
        told = (_runs(" ".join(tell(events, view.rules, view.names))) for tell in tellers)
        if quoted := {run for runs in told for run in spoken & runs}:
            words = " ".join(min(quoted))
            return f'"{words}" quotes a private message from the host (ND-39); use your own words'
    return ""


def _can_speak(known: Knowledge) -> bool:
    return not known.own(PARALYSED)


def _faces(known: Knowledge) -> tuple[str, ...]:
    return tuple(FACES) if known.own(PARALYSED) else ()


SAY = replace(talk.say("ND-39", talk.SPEECH), ready=_can_speak, vet=_quotes_host)
CONFER = replace(talk.confer("ND-1"), vet=_quotes_host)
EMOTE = Ability(
    "emote", "ND-25",
    f"While you are paralysed, make a face: {', '.join(f'{word} {face}' for word, face in FACES.items())}.",
    when=(talk.SPEECH,), purpose="talk", aims=(Aim(_faces, word="FACE"),), seen="table",
    phrase="{actor} only makes a face: {value}.",
)  # fmt: skip
