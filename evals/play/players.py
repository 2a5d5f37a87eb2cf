"""Agents by name: checked once, then made afresh for each seat of each game."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...agents import Agent, Journal, agent_seed, make_agent, read_seats
from ...agents.human import HumanAgent
from ...agents.interpreter import READER, VOICE
from ...agents.seats import EARLIER, has_version_1
from ...rules import HOST, Game, MafiazooError, Rules, SetupError
from ..records import Entry, Header, Record, Recorder, RecordError, Track, read_record
from ..records.redaction import redact, redact_settings
from .asking import agent_error
from .match import Match
from .tracks import interpreter_at, interpreters

_LOOPBACK_PORT = re.compile(r"(?<=://)(localhost|127\.0\.0\.1|\[::1\]):\d+")


@dataclass(frozen=True)
class Player:
    """A spec with its name and settings. Only `entry` and `decisive` are fit to be recorded."""

    name: str
    spec: str
    settings: dict[str, Any]
    stream: str = ""
    """Gives a second copy of an agent its own random numbers."""
    slow: bool = False
    reads_text: bool = False
    version: int | str = 1
    recorded_as: Entry | None = None
    """On a worker, where paths and limits differ, the entry as the runner knows it."""
    made_from: str = ""
    """The spec of an earlier version, for a resumed run whose own spec now means a later one."""
    has_version_1: bool = False
    """It is a user's subclass of one of our bots, and takes its version from that bot."""

    @property
    def kind(self) -> str:
        return self.spec.partition(":")[0].strip().casefold()

    @property
    def is_model(self) -> bool:
        return self.kind == "llm"

    @property
    def file(self) -> Path | None:
        """The policy file that this player needs, unless it comes with the package."""
        path = self.spec.partition(":")[2].strip()
        if self.kind != "policy" or re.fullmatch(r"default(@\d+)?", path):
            return None
        return Path(path).expanduser()

    @cached_property
    def entry(self) -> Entry:
        return self.recorded_as or Entry(
            name=self.name, seat=self.spec, settings=self.settings, version=self.version
        )

    @property
    def decisive(self) -> dict[str, Any]:
        """All that can change this player's moves."""
        settings, seat = self.settings, self.spec
        if self.is_model:
            from ...agents.llm import Settings

            settings = Settings.read(settings).decisive()
        elif self.file:
            seat = f"policy with SHA-256 {sha256(self.file.read_bytes()).hexdigest()[:16]}"
        facts = redact_settings(settings | {"seat": seat, "version": self.version, "stream": self.stream})
        # A local server that is started again often gets another port.
        return {k: _LOOPBACK_PORT.sub(r"\1", v) if isinstance(v, str) else v for k, v in facts.items()}

    def on_track(self, track: Track) -> Player:
        """A model is asked for no words on `acts`, and for words alone on `prose`."""
        needed = {"acts": {"free_text": False}, "prose": {"words_only": True}}.get(track)
        return replace(self, settings=self.settings | needed) if self.is_model and needed else self

    def resuming(self, version: int | str) -> Player:
        """A model goes on with the version of the prompts that is recorded, unless its settings name one.

        So do `policy:default`, the bots and users' subclasses of them with their versions.
        """
        if (earlier := f"{self.kind}@{version}") in EARLIER:
            return replace(self, version=version, made_from=earlier)
        if self.has_version_1 and version == 1:
            return replace(self, version=version, made_from=f"{self.spec}@1")
        if self.kind == "policy" and not self.file and "@" not in self.spec and version != self.version:
            return replace(self, version=version, made_from=f"policy:default@{version}")
        if not self.is_model:
            return self
        from ...agents.llm import Settings

        prompts = Settings.read(self.settings).as_of(version).prompts
        if prompts == self.version:
            return self
        return replace(self, settings=self.settings | {"prompts": prompts}, version=prompts)

    def make(self, seed: int, seat: int, journal: Journal | None = None) -> Agent:
        try:
            if seat in (READER, VOICE):
                from ...agents.llm.interpreter import ModelInterpreter

                return ModelInterpreter(self.spec.partition(":")[2].strip(), journal, self.settings)
            spec = self.made_from or self.spec
            return make_agent(spec, agent_seed(seed, seat, self.stream), journal, self.settings)
        except MafiazooError as error:
            raise SetupError(redact(str(error))) from None
        except (Exception, SystemExit) as error:
            raise agent_error(f"making the agent {self.name}", error) from error


def enlist(spec: str, name: str = "", settings: Mapping[str, Any] | None = None, stream: str = "") -> Player:
    """Check a spec by making its agent once, which asks nothing of any server."""
    player = Player(redact(name or spec.strip()), spec.strip(), dict(settings or {}), stream)
    if redact(spec) != spec and not player.is_model:
        raise SetupError(f"the seat {redact(spec)} is recorded, so it cannot hold credentials or a query")
    agent = player.make(0, 0)
    player = replace(player, slow=agent.slow, reads_text=agent.reads_text, version=_version(agent))
    if player.is_model:
        from ...agents.llm import Settings

        # Templates are read in now, for workers without this disk and for export.
        read = Settings.read(player.settings).model_dump(mode="json", exclude_unset=True)
        return replace(player, settings=read)
    return replace(player, has_version_1=has_version_1(agent))


def enlist_table(specs: str | Sequence[str], seats: int, named: Mapping[str, Player]) -> list[Player]:
    """One player a seat, from a list of specs and names whose last entry fills the rest."""
    listed = read_seats(specs, seats)
    players = {spec: find_player(spec, named) for spec in dict.fromkeys(listed)}
    return [players[spec] for spec in listed]


def find_player(spec: str, named: Mapping[str, Player]) -> Player:
    """The player with this name, in any letter case, or else the one with this spec."""
    folded = {name.casefold(): player for name, player in named.items()}
    return folded.get(spec.strip().casefold()) or enlist(spec)


def describe_table(
    players: Sequence[Player], host: Player | None, reader: Player | None = None, voice: Player | None = None
) -> dict[str, Any]:
    """The fields of a header that say who played."""
    present = {player.name: player for player in (*players, host, reader, voice) if player}
    return {
        "seats": [player.name for player in players],
        "host": host.name if host else None,
        "reader": reader.name if reader else None,
        "voice": voice.name if voice else None,
        "agents": [player.entry for player in present.values()],
    }


def seat_agents(
    recorder: Recorder,
    players: Sequence[Player],
    host: Player | None = None,
    make: Callable[[Player, int, int, Journal], Agent] = Player.make,
) -> dict[int, Agent]:
    """Each seat's agent for the recorder's game, with the calls that it has made there already."""
    table = dict(enumerate(players)) | ({HOST: host} if host else {})
    seed = recorder.record.header.seed
    return {seat: make(player, seed, seat, recorder.journal(seat)) for seat, player in table.items()}


def check_host(rules: Rules, host: Player | None) -> None:
    if host and not any(ability.when for ability in rules.host):
        raise SetupError(f"{rules.id} leaves no choice to its host, so it takes none")


def check_track(
    track: Track, players: Sequence[Player], reader: Player | None = None, voice: Player | None = None
) -> None:
    """Refuse the settings that the track would have to ignore."""
    for job, player in ("reader", reader), ("voice", voice):
        if player and not player.is_model:
            raise SetupError(f"the {job} is a model, such as llm:MODEL, and {player.name} is not one")
        if player and track != "prose":
            raise SetupError(f"only the track prose has a {job}, and this is {track}")
    for player in (player for player in players if player.is_model):
        writes = player.settings.get("free_text")
        if writes and track == "acts":
            problem = "has `free_text: true`, but the track acts delivers no words; use the track prose"
        elif writes is False and track == "prose":
            problem = "has `free_text: false`, but the track prose delivers only words; use the track acts"
        elif player.settings.get("words_only") and track != "prose":
            problem = "has `words_only: true`, which needs the track prose"
        elif player.settings.get("prompts") == 1 and track == "prose":
            problem = "has `prompts: 1`, and that version has no track prose; use the track acts or text"
        else:
            continue
        raise SetupError(f"{player.name} {problem}")


def open_match(
    rules: Rules,
    players: Sequence[Player],
    host: Player | None = None,
    seed: int | None = None,
    out: Path | None = None,
    *,
    probes: bool = False,
    track: Track | None = None,
    reader: Player | None = None,
    voice: Player | None = None,
) -> Match:
    """A new recorded game, or the one in `out` if that is the same game. No other file is touched.

    A new game's track is `prose` if a person or a model has words to say, and otherwise `text`.
    """
    check_host(rules, host)
    if out and out.is_file() and out.stat().st_size:
        try:
            record = read_record(out)
            players, host = _on_track(track or record.header.track, players, host, reader, voice)
            _check_same_speech(record.header, track, reader, voice)
            players = [player.resuming(record.header.entry(player.name).version) for player in players]
            host = host and host.resuming(record.header.entry(host.name).version)
            _check_same_game(record, rules, players, host, seed)
        except RecordError as error:
            raise RecordError(f"{out} exists, and is left as it is; choose another file ({error})") from None
        recorder = Recorder.reopen(out)
    else:
        track = track or _usual_track([*players, *filter(None, (reader, voice))])
        players, host = _on_track(track, players, host, reader, voice)
        game = Game(rules, seed, manual_host=bool(host))
        header = Header.of(game, **describe_table(players, host, reader, voice), track=track)
        if out:
            out.parent.mkdir(parents=True, exist_ok=True)
        recorder = Recorder(header, out)
    track, agents = recorder.record.header.track, seat_agents(recorder, players, host)
    models = {place: model for place, model in ((READER, reader), (VOICE, voice)) if model}
    agents |= interpreters(recorder, lambda place, journal: models[place].make(0, place, journal))
    for agent in agents.values():
        if isinstance(agent, HumanAgent):
            agent.reader, agent.words_only = interpreter_at(READER, agents), track == "prose"
    return Match(recorder.resume(), agents, recorder, track=track, probes=probes)


def _usual_track(players: Sequence[Player]) -> Track:
    speaking = any(player.is_model or player.kind == "human" for player in players)
    return "prose" if speaking and all(p.settings.get("free_text") is not False for p in players) else "text"


def _on_track(
    track: Track, players: Sequence[Player], host: Player | None, reader: Player | None, voice: Player | None
) -> tuple[list[Player], Player | None]:
    check_track(track, players, reader, voice)
    return [player.on_track(track) for player in players], host and host.on_track(track)


def _check_same_speech(
    header: Header, track: Track | None, reader: Player | None, voice: Player | None
) -> None:
    _check_unchanged({
        "track": (header.track, track or header.track),
        "reader": (header.reader, reader and reader.name),
        "voice": (header.voice, voice and voice.name),
    })  # fmt: skip


def _check_unchanged(facts: Mapping[str, tuple[Any, Any]]) -> None:
    for what, (was, now) in facts.items():
        if was != now:
            raise RecordError(f"its game has the {what} {was}, not {now}")


def _check_same_game(
    record: Record, rules: Rules, players: Sequence[Player], host: Player | None, seed: int | None
) -> None:
    header = record.header
    if record.outcome and seed is None:
        raise RecordError("it holds a finished game")
    sides = {
        "ruleset": (header.ruleset, rules.ruleset.source),
        "options": (header.options, rules.options.given()),
        "seed": (header.seed, header.seed if seed is None else seed),
        "seats": (header.seats, [player.name for player in players]),
        "host": (header.host, host and host.name),
    }
    _check_unchanged(sides)
    for player in (*players, *([host] if host else [])):
        entry = header.entry(player.name)
        recorded = replace(player, settings=entry.settings, version=0).resuming(entry.version)
        if replace(recorded, version=entry.version).decisive != player.decisive:
            raise RecordError(f"in its game {player.name} has other settings")


def play_on(
    record: Record,
    moves: int,
    seats: str | Sequence[str],
    *,
    host: str | None = None,
    out: Path | None = None,
) -> Match:
    """A match that goes on from a record's first `moves` moves with other agents, in a record of its own.

    Call `play` on it, or `step`. The host's open choices go to `host`, or are drawn by lot.
    """
    if not 0 <= moves <= len(record.moves):
        raise RecordError(f"the record has {len(record.moves)} moves, so it cannot be forked after {moves}")
    old = record.header
    if host and not old.manual_host:
        raise SetupError("this game had the seeded host, so it cannot go on with another")
    players = [player.on_track(old.track) for player in enlist_table(seats, len(old.names), {})]
    chair = enlist(host or "random") if old.manual_host else None
    meta = {"forked": {"moves": moves, "seats": old.seats}}
    game = record.replay(moves)
    header = Header.model_validate(old.model_dump() | describe_table(players, chair) | {"meta": meta})
    recorder = Recorder(header, out)
    recorder.follow(game)
    return Match(game, seat_agents(recorder, players, chair), recorder, track=old.track)


def _version(agent: Agent) -> int | str:
    version = getattr(getattr(agent, "player", agent), "version", None) or getattr(agent, "version", 1)
    return version if isinstance(version, int) else str(version)
