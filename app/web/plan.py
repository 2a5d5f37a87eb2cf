"""What a table keeps beside its record, so that a restarted server can go on."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from .config import HUMAN
from .setup import Pace

Stage = Literal["waiting", "playing", "guessing", "over", "closed"]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Chair(BaseModel):
    """One line of the host's list. With `hidden`, the host is not told its seat."""

    seat: int
    agent: str
    label: str
    salt: str = ""
    token_digest: str = ""
    joined: bool = False

    @property
    def human(self) -> bool:
        return self.agent == HUMAN

    def token(self, host_token: str) -> str:
        """It takes both the host's token and the server's salt, so no token is ever stored."""
        mac = hmac.digest(host_token.encode(), self.salt.encode(), "sha256")
        return urlsafe_b64encode(mac[:24]).decode()

    def seat_agent(self, agent: str, host_token: str) -> None:
        """Any earlier link stops working."""
        self.agent, self.salt, self.joined = agent, new_token(), False
        self.token_digest = digest(self.token(host_token)) if self.human else ""


class Plan(BaseModel):
    id: str
    record: str
    """The name of the record's file."""
    host_digest: str
    chairs: list[Chair]
    host_chair: int | None
    host_sees_all: bool
    hidden: bool
    beliefs: bool
    when_late: Literal["stand_in", "forfeit"]
    pace: Pace
    stage: Stage = "waiting"
    paused: bool = False
    batch: int = 0
    """The batch after the last secret one. A record has no trace of a call at which all were idle."""

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".part")
        draft.write_text(self.model_dump_json(), encoding="utf-8")
        draft.replace(path)
