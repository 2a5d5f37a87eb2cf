"""Which games a tournament holds, and who sits where in each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from hashlib import blake2b
from itertools import permutations
from typing import Any, Literal, NamedTuple

from ...agents.yardsticks import default_panel, yardstick_seats
from ...rules import Game, MafiazooError, Rules, SetupError
from ..play.players import Player, check_host, check_track, describe_table, enlist
from ..positions import Pack
from ..records import Header, Recorder, Track
from ..records.redaction import HIDDEN
from .code import code_digest
from .config import Config
from .deals import candidate_seat, find_deal
from .run_file import GAMES, YARDSTICKS, Run, RunEntry, stored_run
from .track import choose_track

Lineup = tuple[str, ...]
"""A candidate, or in a round robin the agent of the uninformed side and that of the others."""


class Job(NamedTuple):
    deal: int
    lineup: Lineup

    @property
    def file(self) -> str:
        return f"{self.deal:06}-{'-v-'.join(map(slug, self.lineup))}.jsonl"


@cache
def slug(name: str) -> str:
    """Safe in any file system, also one that ignores letter case."""
    letters = re.sub(r"[^a-z0-9]+", "_", name.casefold()).strip("_")[:24]
    return f"{letters}-{blake2b(name.encode(errors='replace'), digest_size=4).hexdigest()}"


@dataclass(frozen=True)
class Plan:
    """Everything that fixes a run's results."""

    rules: Rules
    agents: dict[str, Player]
    panel: tuple[Player, ...]
    host: Player | None
    mode: Literal["panel", "round_robin"]
    track: Track
    deals: int
    seed: int
    probes: bool
    forks: bool
    side: str | None = None
    role: str | None = None
    persuasion: bool = False
    unscored_probes: bool = True
    """Whether models are also asked for beliefs that no score uses."""
    pack: Pack | None = None
    """Positions that take the place of deals."""
    yardsticks: tuple[Player, ...] = ()
    code: dict[str, str] = field(default_factory=dict[str, str])
    """A digest of the code of each player that is a user's own."""
    records_folder: str = GAMES
    reader: Player | None = None
    """A model in place of the built-in reader."""
    voice: Player | None = None

    @staticmethod
    def of(config: Config) -> Plan:
        """Checks every seat's spec and the cast, before anything is played or written.

        Where the config is silent and its folder holds games, their settings stand in place of the defaults.
        """
        if config.keys.suite is not None:
            raise SetupError("this config is a suite, which has a plan for each run; see `suite_configs`")
        keys, pack, stored = config.keys, config.pack(), stored_run(config.keys.out)
        played, named = pack.rules() if pack else [config.rules()], config.named()
        rules, agents, host = played[0], config.candidates(named), config.host(named)
        panel = _panel(config, named, played, stored) if keys.mode == "panel" else []
        _check_table(config, rules, agents, panel, host)
        reader, voice = config.interpreters(named)
        everyone = [*agents.values(), *panel, *filter(None, (host, reader, voice))]
        _check_players(everyone, keys.max_cost is not None)
        track = choose_track(config, [*agents.values()], panel, stored)
        with config.at("reader" if reader else "voice"):
            check_track(track, [], reader, voice)
        free = not any(player.slow for player in everyone[len(agents) :])
        measured = _given(keys.yardsticks, bool(stored.yardsticks) if stored else free) and panel
        deals = keys.deals
        if pack:
            deals = min(
                len(pack.positions), deals if "deals" in keys.model_fields_set else len(pack.positions)
            )
        return Plan(
            rules=rules,
            agents={name: player.on_track(track) for name, player in agents.items()},
            panel=tuple(player.on_track(track) for player in panel),
            host=host and host.on_track(track),
            mode=keys.mode,
            track=track,
            deals=deals,
            seed=keys.seed,
            probes=keys.probes,
            forks=keys.forks and keys.probes and bool(panel),
            side=keys.side,
            role=keys.role,
            persuasion=_given(keys.persuasion, stored.persuasion if stored else True),
            unscored_probes=_given(keys.unscored_probes, stored.unscored_probes if stored else False),
            pack=pack,
            yardsticks=tuple(player.on_track(track) for player in _yardsticks(played)) if measured else (),
            code={p.name: digest for p in everyone if (digest := code_digest(p.spec))},
            reader=reader,
            voice=voice,
        )

    def for_yardsticks(self, players: Sequence[Player], deals: int) -> Plan:
        """The plan in which these players take the candidates' place in its first `deals` deals."""
        agents = {player.name: player for player in players}
        return replace(self, agents=agents, deals=deals, yardsticks=(), records_folder=YARDSTICKS)

    @cached_property
    def lineups(self) -> list[Lineup]:
        return list(permutations(self.agents, 1 if self.panel else 2))

    @property
    def games(self) -> int:
        return self.deals * len(self.lineups)

    def jobs(self, lineups: Sequence[Lineup], shard: slice = slice(None)) -> Iterator[Job]:
        """Deal by deal, so that a run which stops early is still paired."""
        return (
            Job(deal, lineup) for deal in range(self.deals if lineups else 0)[shard] for lineup in lineups
        )

    def players(self, lineup: Lineup) -> list[Player]:
        others = filter(None, (self.host, self.reader, self.voice))
        return [*(self.agents[name] for name in lineup), *self.panel, *others]

    def slow(self, lineup: Lineup) -> bool:
        return any(player.slow for player in self.players(lineup))

    def moves_cost(self, lineup: Lineup) -> bool:
        """A model's work is all in its journal, but another slow agent's is only in its moves."""
        return any(player.slow and not player.is_model for player in self.players(lineup))

    @property
    def everyone(self) -> list[Player]:
        return self.players(tuple(self.agents))

    def changed(self, change: Callable[[Player], dict[str, Any]]) -> Plan:
        """The plan with other fields for its players, who are still recorded as they were."""

        def changed(player: Player) -> Player:
            return replace(player, **change(player), recorded_as=player.entry)

        agents = {name: changed(player) for name, player in self.agents.items()}
        panel, host = tuple(map(changed, self.panel)), self.host and changed(self.host)
        reader, voice = self.reader and changed(self.reader), self.voice and changed(self.voice)
        return replace(self, agents=agents, panel=panel, host=host, reader=reader, voice=voice)

    def divided(self, processes: int) -> Plan:
        """The plan for one of several processes, each of which keeps an endpoint's limits for itself."""

        def share(player: Player) -> dict[str, Any]:
            settings = dict(player.settings)
            if player.is_model and settings.get("concurrency"):
                settings["concurrency"] = max(1, settings["concurrency"] // processes)
            if player.is_model and settings.get("requests_per_minute"):
                settings["requests_per_minute"] /= processes
            return {"settings": settings}

        return self.changed(share)

    def panelist(self, seat: int) -> Player:
        return self.panel[min(seat, len(self.panel) - 1)]

    def set_table(self, job: Job) -> tuple[Header, list[Player], Game]:
        """A game's header, the player in each seat, and the game before its first move."""
        game, draw = find_deal(self.rules, self.seed, job.deal, self.side, self.role)
        meta = dict[str, Any](deal=job.deal) | ({"draw": draw} if draw else {})
        if self.panel:
            chosen = candidate_seat(game, job.deal, self.side, self.role)
            players = [self.panelist(seat) for seat in self.rules.seats]
            players[chosen] = self.agents[job.lineup[0]]
            meta |= {"candidate": job.lineup[0], "seat": chosen}
        else:
            sides = {side.id: job.lineup[not side.uninformed] for side in self.rules.sides}
            players = [self.agents[sides.get(side, job.lineup[0])] for side in game.sides]
            meta["sides"] = sides
        table = describe_table(players, self.host, self.reader, self.voice)
        header = Header.of(game, **table, track=self.track, meta=meta)
        header.manual_host = self.host is not None
        return header, players, header.new_game(self.rules) if self.host else game

    def set_position(self, job: Job) -> tuple[Recorder, list[Player]]:
        """A position's record up to its moment, and the player in each seat."""
        assert self.pack
        players = [self.panelist(seat) for seat in range(len(self.pack.record(job.deal).header.names))]
        players[self.pack.positions[job.deal].seat] = self.agents[job.lineup[0]]
        meta = {"deal": job.deal, "candidate": job.lineup[0]}
        table = describe_table(players, None, self.reader, self.voice)
        return self.pack.open(job.deal, self.track, **table, meta=meta), players


def _given(value: bool | None, default: bool) -> bool:
    return default if value is None else value


def _panel(config: Config, named: dict[str, Player], played: list[Rules], stored: Run | None) -> list[Player]:
    if config.keys.panel is None:
        if stored and stored.panel and all(HIDDEN not in entry.settings.values() for entry in stored.panel):
            return [_as_stored(entry, named) for entry in stored.panel]
        defaults = {default_panel(rules) for rules in played}
        return [enlist(defaults.pop() if len(defaults) == 1 else "bayes")]
    panel = config.panel(named)
    with config.at("panel"):
        for player in [] if stored else panel:
            if named.get(player.name) is player and _hides_a_seat(player):
                raise SetupError(
                    f"{player.name} is a seat, and also the name of another agent; give that one another name"
                )
    return panel


def _as_stored(entry: RunEntry, named: dict[str, Player]) -> Player:
    if entry.name in named and named[entry.name].spec == entry.seat:
        return named[entry.name]
    return enlist(entry.seat, entry.name, entry.settings, entry.decisive.get("stream", ""))


def _hides_a_seat(player: Player) -> bool:
    with suppress(MafiazooError):
        return enlist(player.name).decisive != player.decisive
    return False


def _yardsticks(played: list[Rules]) -> list[Player]:
    """Those that play all of these rules."""
    first, *others = [yardstick_seats(rules) for rules in played]
    return [
        enlist(seat, name) for name, seat in first.items() if all(other.get(name) == seat for other in others)
    ]


def _check_table(
    config: Config, rules: Rules, agents: dict[str, Player], panel: list[Player], host: Player | None
) -> None:
    keys = config.keys
    if keys.positions is None:
        with config.at("cast" if keys.cast else "options"):
            Game(rules, keys.seed)
        with config.at("role" if keys.role else "side"):
            if (keys.side or keys.role) and not panel:
                raise SetupError("a round robin plays every side and role, so it cannot be held to one")
            find_deal(rules, keys.seed, 0, keys.side, keys.role)
    with config.at("panel"):
        if len(panel) > len(rules.seats):
            raise SetupError(f"the panel lists {len(panel)} seats, but the table has {len(rules.seats)}")
        if not panel and keys.panel is not None:
            raise SetupError("a round robin has no panel")
    with config.at("yardsticks"):
        if not panel and keys.yardsticks:
            raise SetupError("yardsticks are measured among a panel, and a round robin has none")
    with config.at("host"):
        check_host(rules, host)
    with config.at("scores"):
        _check_scores(keys.scores)
    with config.at("mode"):
        if not panel and len(agents) < 2:
            raise SetupError("a round robin needs at least two agents")


def _check_scores(own: Sequence[str]) -> None:
    from ..scores import check_scores  # workers need not wait for NumPy

    check_scores(own)


def _check_players(players: Sequence[Player], capped: bool) -> None:
    by_name: dict[str, Player] = {}
    for player in players:
        if player.kind == "human":
            raise SetupError("a tournament cannot seat a human; use `mafiazoo play` or `mafiazoo serve`")
        if by_name.setdefault(player.name, player) != player:
            raise SetupError(f"two different agents are called {player.name}; give one another name")
        if capped and player.is_model and not {"price_in", "price_out"} <= player.settings.keys():
            raise SetupError(f"max_cost needs price_in and price_out for {player.name}; 0 if it is free")
