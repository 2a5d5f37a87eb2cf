"""All that the host's page may say to its room."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt, TypeAdapter

from ..messages import DrawCode, Numbered, Ping
from ..setup import Request
from .script import Entry


class _AtRevision(Numbered, Request):
    revision: StrictInt
    """That of the step which the host was looking at."""


class Enter(_AtRevision):
    type: Literal["move"]
    entry: Entry


class Control(_AtRevision):
    type: Literal["undo", "start", "pause", "longer"]


class Again(Numbered, Request):
    type: Literal["again"]


class NewLink(Numbered, Request):
    type: Literal["new_link"]
    chair: StrictInt


Message = Enter | Control | Again | NewLink | DrawCode | Ping
MESSAGE = TypeAdapter[Message](Annotated[Message, Field(discriminator="type")])
