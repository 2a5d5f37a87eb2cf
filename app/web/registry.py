"""All of a server's tables, and their files: DIR/games/ holds the records, DIR/tables/ the rest."""

import logging
import re
from pathlib import Path

from ...evals.records import Recorder
from ...rules import Game, MafiazooError, SetupError
from .clients import Refused
from .config import Config
from .dealing import deal_first, restore
from .saved import SavedTable, new_token
from .setup import Setup
from .table import WebTable
from .timing import Scheduler

log = logging.getLogger("mafiazoo.web")


class TableRegistry:
    """Creates tables, and opens those of its folder."""

    def __init__(self, folder: Path, config: Config, scheduler: Scheduler | None = None) -> None:
        self.folder, self.config, self.scheduler = folder, config, scheduler or Scheduler()
        self.games, self.states = folder / "games", folder / "tables"
        self.tables: dict[str, WebTable] = {}
        for path in (self.games, self.states):
            path.mkdir(parents=True, exist_ok=True)
        self._created = len(self._saved())

    def _saved(self) -> list[Path]:
        """A server that is killed while it writes leaves a hidden draft, which is no table."""
        return sorted(self.states.glob("[!.]*.json"))

    def resume(self) -> int:
        """Open every table that has not ended. Returns how many there are."""
        for path in self._saved():
            try:
                if not SavedTable.model_validate_json(path.read_bytes()).ended:
                    self.find(path.stem).update()
            except Refused:
                pass
            except (ValueError, OSError):
                log.warning("%s cannot be read, and is left as it is.", path)
        return len(self.tables)

    def create(self, setup: Setup) -> tuple[WebTable, str]:
        """A new table, and its host's token."""
        rules = setup.rules()
        setup.check(rules, self.config)
        self._tidy()
        if sum(not table.saved.ended for table in self.tables.values()) >= self.config.max_tables:
            raise SetupError(f"this server already has {self.config.max_tables} tables in play")
        host_token, seed = new_token(), self.config.seed_for(self._created)
        table = self._open(*deal_first(setup, rules, seed, self.config, host_token))
        self._created += 1
        table.update()
        return table, host_token

    def find(self, table_id: str) -> WebTable:
        if table_id in self.tables:
            return self.tables[table_id]
        path = self.states / f"{table_id}.json"
        if not re.fullmatch("[0-9a-f]{12}", table_id) or not path.exists():
            raise Refused("There is no such table on this server.")
        self._tidy()
        try:
            saved = SavedTable.model_validate_json(path.read_bytes())
            return self._open(saved, *restore(saved, self.games / saved.record))
        except (ValueError, OSError) as error:
            reason = error if isinstance(error, (MafiazooError, OSError)) else "it is damaged"
            log.warning("%s cannot be resumed, and is left as it is: %s", path, reason)
            raise Refused("This table cannot be resumed. The server's log says why.") from None

    def _open(self, saved: SavedTable, game: Game, recorder: Recorder) -> WebTable:
        table = self.tables[saved.id] = WebTable(
            saved, game, recorder, self.folder, self.config, self.scheduler
        )
        return table

    def _tidy(self) -> None:
        """Forget the tables that have ended and that nobody is looking at. `find` brings them back."""
        self.tables = {
            key: table
            for key, table in self.tables.items()
            if table.clients or not (table.saved.ended and table.storage.idle)
        }
