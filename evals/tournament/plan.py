"""Which games a tournament holds, and who sits where in each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from hashlib import blake2b
from itertools import permutations
from typing import Any, Literal, NamedTuple

from ...rules import Game, Rules, SetupError
from ..play.players import Player, check_track, describe_table
from ..positions import Pack
from ..records import Header, Recorder, Track
from .checks import check_players, check_table
from .code import code_digest
from .config import Config
from .deals import candidate_seat, find_deal
from .panels import choose_panel, choose_yardsticks
from .run_file import GAMES, YARDSTICKS, stored_run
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
        panel = choose_panel(config, named, played, stored) if keys.mode == "panel" else []
        check_table(config, rules, agents, panel, host)
        reader, voice = config.interpreters(named)
        everyone = [*agents.values(), *panel, *filter(None, (host, reader, voice))]
        check_players(everyone, keys.max_cost is not None)
        track = choose_track(config, [*agents.values()], panel, stored)
        with config.at("reader" if reader else "voice"):
            check_track(track, [], reader, voice)
        free = not any(player.slow for player in everyone[len(agents) :])
        measured = _given(keys.yardsticks, bool(stored.yardsticks) if stored else free) and panel
        deals = keys.deals
        if pack and ("deals" not in keys.model_fields_set or deals > len(pack.positions)):
            deals = len(pack.positions)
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
            yardsticks=tuple(player.on_track(track) for player in choose_yardsticks(played))
            if measured
            else (),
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
            meta |= self._candidate(job) | {"seat": chosen}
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
        meta = {"deal": job.deal} | self._candidate(job)
        table = describe_table(players, None, self.reader, self.voice)
        return self.pack.open(job.deal, self.track, **table, meta=meta), players

    def _candidate(self, job: Job) -> dict[str, str]:
        """A run that is held to a side or role seats its candidate elsewhere, so its records say so."""
        held = {"side": self.side, "role": self.role}
        return {"candidate": job.lineup[0]} | {key: value for key, value in held.items() if value}


def _given(value: bool | None, default: bool) -> bool:
    return default if value is None else value
