"""All of a server's tables, and their files: DIR/games/ holds the records, DIR/tables/ the rest."""

import logging
import re
import secrets
from datetime import UTC, datetime
from pathlib import Path
from random import Random, SystemRandom

from ...evals.records import Header, Recorder, verify
from ...rules import Game, MafiazooError, SetupError
from ...rules.core.events import ABSENT
from ...rules.text.names import read_names
from ...rules.text.notation import fold
from .config import Config
from .plan import Chair, Plan, digest, new_token
from .setup import Setup
from .table import Refused, Table
from .timing import Scheduler

log = logging.getLogger("mafiazoo.web")
_LIVE = ("waiting", "playing", "guessing")


class Hall:
    def __init__(self, folder: Path, config: Config, scheduler: Scheduler | None = None) -> None:
        self.games, self.plans = folder / "games", folder / "tables"
        self.config, self.scheduler = config, scheduler or Scheduler()
        self.tables: dict[str, Table] = {}
        for path in (self.games, self.plans):
            path.mkdir(parents=True, exist_ok=True)

    def resume(self) -> int:
        """Open every table that has not ended. Returns how many there are."""
        for path in sorted(self.plans.glob("*.json")):
            try:
                if Plan.model_validate_json(path.read_bytes()).stage in _LIVE:
                    self.find(path.stem).update()
            except Refused:
                pass
            except (ValueError, OSError):
                log.warning("%s cannot be read, and is left as it is.", path)
        return len(self.tables)

    def create(self, setup: Setup) -> tuple[Table, str]:
        """A new table, and its host's token."""
        rules = setup.rules()
        setup.check(rules, self.config)
        self._tidy()
        if sum(table.plan.stage in _LIVE for table in self.tables.values()) >= self.config.max_tables:
            raise SetupError(f"this server already has {self.config.max_tables} tables in play")
        game = Game(rules, self._seed(), names=None if setup.hidden else _names(setup))
        host_token, chairs = new_token(), _chairs(setup, game)
        for index, chair in enumerate(chairs):
            if index != setup.host_seat:
                chair.seat_agent(chair.agent, host_token)
        # The record may be published, so its name does not give the table's address away.
        name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{rules.id}-{secrets.token_hex(3)}.jsonl"
        plan = Plan(
            id=secrets.token_hex(6),
            record=name,
            host_digest=digest(host_token),
            chairs=chairs,
            host_chair=setup.host_seat,
            **setup.model_dump(include={"host_sees_all", "hidden", "beliefs", "when_late", "pace"}),
        )
        seats = [chair.agent for chair in sorted(chairs, key=lambda chair: chair.seat)]
        header = Header.of(game, seats, meta={"source": "web", "hidden": setup.hidden})
        recorder = Recorder(header, self.games / name)
        recorder.follow(game)
        plan.save(self.plans / f"{plan.id}.json")
        return self._open(game, recorder, plan), host_token

    def find(self, table_id: str) -> Table:
        if table_id in self.tables:
            return self.tables[table_id]
        path = self.plans / f"{table_id}.json"
        if not re.fullmatch("[0-9a-f]{12}", table_id) or not path.exists():
            raise Refused("There is no such table on this server.")
        self._tidy()
        try:
            plan = Plan.model_validate_json(path.read_bytes())
            recorder = Recorder.reopen(self.games / plan.record)
            return self._open(_replay(recorder, plan), recorder, plan)
        except (ValueError, OSError) as error:
            reason = error if isinstance(error, (MafiazooError, OSError)) else "it is damaged"
            log.warning("%s cannot be resumed, and is left as it is: %s", path, reason)
            raise Refused("This table cannot be resumed. The server's log says why.") from None

    def _open(self, game: Game, recorder: Recorder, plan: Plan) -> Table:
        table = Table(game, recorder, plan, self.plans / f"{plan.id}.json", self.config, self.scheduler)
        self.tables[plan.id] = table
        return table

    def _tidy(self) -> None:
        """Forget the tables that have ended and that nobody is looking at. `find` brings them back."""
        self.tables = {
            key: table for key, table in self.tables.items() if table.visitors or table.plan.stage in _LIVE
        }

    def _seed(self) -> int | None:
        if self.config.seed is None:
            return None
        return Random(f"{self.config.seed}/{len(list(self.plans.glob('*.json')))}").getrandbits(63)


def _names(setup: Setup) -> list[str]:
    """The given names, and for each seat without one its default, unless that is taken."""
    given = [sitter.name.strip() for sitter in setup.seats]
    usual = read_names(None, len(given))
    taken = set(map(fold, given))
    spare = iter(name for name in reversed(read_names(None, 2 * len(given))) if fold(name) not in taken)
    return [
        name or (next(spare) if fold(default) in taken else default)
        for name, default in zip(given, usual, strict=True)
    ]


def _chairs(setup: Setup, game: Game) -> list[Chair]:
    seats, labels = list(game.rules.seats), list(game.names)
    if setup.hidden:
        # Those who are to arrive later keep their seats.
        seated = [seat for seat in seats if game.status[seat] != ABSENT]
        for seat, drawn in zip(seated, SystemRandom().sample(seated, len(seated)), strict=True):
            seats[seat] = drawn
        labels = [sitter.name.strip() or f"Guest {number}" for number, sitter in enumerate(setup.seats, 1)]
    return [
        Chair(seat=seat, agent=sitter.agent, label=label)
        for seat, sitter, label in zip(seats, setup.seats, labels, strict=True)
    ]


def _replay(recorder: Recorder, plan: Plan) -> Game:
    """The game where it stood, which may be at a call where everyone is idle."""
    record = recorder.record
    verify(record)
    game = record.header.new_game()
    for played in record.moves:
        game.redo(played.seat, played.move)
    while game.pending and (game.batch < plan.batch or len(game.log) < len(record.log)):
        idle = [seat for seat, decision in game.pending.items() if decision.idle]
        if not idle:
            break
        for seat in idle:
            game.submit(seat, "pass")
    recorder.follow(game)
    return game
