"""A table's games: the first, the next, and one that a stopped server left."""

import secrets
from datetime import UTC, datetime
from pathlib import Path
from random import SystemRandom

from ...agents.interpreter import READER, VOICE
from ...evals.records import Header, Recorder, verify
from ...prompts import PROMPT_VERSION
from ...rules import Game, Rules, load_rules
from ...rules.core.events import ABSENT
from ...rules.text.names import read_names
from ...rules.text.notation import fold
from .config import Config
from .saved import Chair, SavedTable, SecretCall, digest
from .setup import Setup


def deal_first(
    setup: Setup, rules: Rules, seed: int | None, config: Config, host_token: str
) -> tuple[SavedTable, Game, Recorder]:
    """A new table with its first game."""
    labels = read_names(_labels(setup), len(setup.seats))
    chairs = [
        Chair(seat=seat, agent=wanted.agent, label=labels[seat], named=bool(wanted.name.strip()))
        for seat, wanted in enumerate(setup.seats)
    ]
    for index, chair in enumerate(chairs):
        if index != setup.host_seat:
            chair.give_to(chair.agent, host_token)
    settings = {"host_sees_all", "hidden", "beliefs", "when_late", "pace", "short_nights", "timetable"}
    saved = SavedTable(
        id=secrets.token_hex(6),
        record="",
        host_digest=digest(host_token),
        chairs=chairs,
        host_chair=setup.host_seat,
        **setup.model_dump(include=settings),
    )
    return saved, *deal(saved, rules, seed, config)


def deal(saved: SavedTable, rules: Rules, seed: int | None, config: Config) -> tuple[Game, Recorder]:
    """Make a new game the table's present one. People, links and settings stay."""
    if rules.ruleset.version in rules.ruleset.earlier:  # of a game that was resumed
        rules = load_rules(rules.ruleset.source, **rules.options.given())
    game = Game(rules, seed, names=None if saved.hidden else [chair.label for chair in saved.chairs])
    # Those who are to arrive later keep their seats.
    shuffled = [seat for seat in rules.seats if saved.hidden and game.status[seat] != ABSENT]
    drawn = dict(zip(shuffled, SystemRandom().sample(shuffled, len(shuffled)), strict=True))
    for index, chair in enumerate(saved.chairs):
        chair.seat, chair.stepped_away, chair.missed_seen = drawn.get(index, index), False, 0
        chair.lines_read, chair.last_day = 0, None
    saved.record = name_record(rules)
    saved.stage, saved.paused, saved.batch = "waiting", False, 0
    saved.call, saved.suspicions, saved.probe = SecretCall(), {}, None
    saved.deadlines, saved.story = [], ""
    people = {str(seat): saved.person(saved.chair_at(seat)) for seat in sorted(saved.people)}
    agents = [saved.chair_at(seat).agent for seat in rules.seats]
    meta = {"source": "web", "hidden": saved.hidden, "people": people, "prompts": PROMPT_VERSION}
    reader, voice = map(config.interpreter_name, (READER, VOICE))
    recorder = Recorder(Header.of(game, agents, track=config.track, meta=meta, reader=reader, voice=voice))
    recorder.follow(game)
    return game, recorder


def name_record(rules: Rules) -> str:
    """The record may be published, so its name does not give the table's address away."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{rules.id}-{secrets.token_hex(3)}.jsonl"


def restore(saved: SavedTable, path: Path) -> tuple[Game, Recorder]:
    """The game where it stood, which may be at a call where everyone is idle."""
    recorder = Recorder.reopen(path)
    recorder.path = None  # from here on the table's storage writes the file
    record = recorder.record
    verify(record)
    game = record.header.new_game()
    for played in record.moves:
        game.redo(played.seat, played.move)
    while game.pending and (game.batch < saved.batch or len(game.log) < len(record.log)):
        idle = [seat for seat, decision in game.pending.items() if decision.idle]
        if not idle:
            break
        for seat in idle:
            game.submit(seat, "pass")
    recorder.follow(game)
    return game, recorder


def _labels(setup: Setup) -> list[str]:
    """The given names, and for each seat without one its default, unless that is taken."""
    given = [wanted.name.strip() for wanted in setup.seats]
    defaults = read_names(None, 2 * len(given))
    if setup.hidden:
        # The default names go to the shuffled seats, so here they would mislead.
        defaults = [f"Guest {number}" for number in range(1, 2 * len(given) + 1)]
    taken = set(map(fold, given))
    spare = iter(name for name in reversed(defaults) if fold(name) not in taken)
    return [
        name or (next(spare) if fold(default) in taken else default)
        for name, default in zip(given, defaults, strict=False)
    ]
