"""All of a server's rooms. DIR/rooms/ holds their state, and DIR/games/ their records, with the tables'."""

import logging
import re
import secrets
from pathlib import Path
from weakref import WeakValueDictionary

from ....rules import MafiazooError
from ..clients import Refused
from ..config import HUMAN, Config
from ..dealing import name_record
from ..saved import Chair, digest, new_token
from ..timing import Scheduler
from .room import Room, deal
from .saved import SavedRoom
from .setup import RoomSetup

log = logging.getLogger("mafiazoo.web")


class RoomRegistry:
    """Nothing happens in a room without its host, so one is in memory only while it is in use."""

    def __init__(self, folder: Path, config: Config, scheduler: Scheduler) -> None:
        self.folder, self.config, self.scheduler = folder, config, scheduler
        self.games, self.states = folder / "games", folder / "rooms"
        self.rooms = WeakValueDictionary[str, Room]()
        """All that anybody still holds: a second copy of one would write over its taps."""
        self._in_use: list[Room] = []
        for path in (self.games, self.states):
            path.mkdir(parents=True, exist_ok=True)
        self._created = len(list(self.states.glob("*.json")))

    def create(self, setup: RoomSetup) -> tuple[Room, str]:
        """A new room, and its host's token."""
        rules, token = setup.rules(), new_token()
        setup.check(rules)
        chairs = [
            Chair(seat=seat, agent=HUMAN, label=label, named=bool(setup.names[seat].strip()))
            for seat, label in enumerate(setup.labels)
        ]
        for chair in chairs if setup.deal == "phones" else ():
            chair.give_to(HUMAN, token)
        saved = SavedRoom(
            id=secrets.token_hex(6),
            record=name_record(rules),
            host_digest=digest(token),
            chairs=chairs,
            setup=setup,
            entries=[],
            header=deal(rules, chairs, self.config.seed_for("room", self._created), self.config),
        )
        room = self._keep(Room(saved, self.folder, self.config, self.scheduler))
        self._created += 1
        room.changed()
        return room, token

    def saved(self, room_id: str) -> SavedRoom:
        """A room's state. It leads to the records even if the room cannot go on."""
        if room := self.rooms.get(room_id):
            return room.saved
        path = self.states / f"{room_id}.json"
        if not re.fullmatch("[0-9a-f]{12}", room_id) or not path.exists():
            raise Refused("There is no such room on this server.")
        try:
            return SavedRoom.model_validate_json(path.read_bytes())
        except (ValueError, OSError) as error:
            raise self._cannot_resume(room_id, error) from None

    def find(self, room_id: str) -> Room:
        if room := self.rooms.get(room_id):
            return self._keep(room)
        saved = self.saved(room_id)
        try:
            return self._keep(Room(saved, self.folder, self.config, self.scheduler))
        except ValueError as error:
            raise self._cannot_resume(room_id, error) from None

    def _keep(self, room: Room) -> Room:
        """Let go of the others that are idle."""
        self.rooms[room.saved.id] = room
        self._in_use = [other for other in self.rooms.values() if other is room or not other.idle]
        return room

    def _cannot_resume(self, room_id: str, error: Exception) -> Refused:
        reason = error if isinstance(error, (MafiazooError, OSError)) else "it is damaged"
        log.warning("%s.json cannot be resumed, and is left as it is: %s", self.states / room_id, reason)
        return Refused("This room cannot be resumed. The server's log says why.")
