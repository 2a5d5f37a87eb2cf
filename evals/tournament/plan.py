"""Which games a tournament holds, and who sits where in each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from hashlib import blake2b
from itertools import permutations
from typing import Any, Literal, NamedTuple

from ...rules import Game, Rules, SetupError
from ...rules.core.events import ABSENT
from ..play.players import Player, check_host, describe_table
from ..records import Header, Track
from .config import Config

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

    @staticmethod
    def of(config: Config) -> Plan:
        """Checks every seat's spec and the cast, before anything is played or written."""
        keys, rules, named = config.keys, config.rules(), config.named()
        agents, host = config.candidates(named), config.host(named)
        panel = config.panel(named) if keys.mode == "panel" else []
        with config.at("cast" if keys.cast else "options"):
            Game(rules, keys.seed)
        with config.at("panel"):
            if len(panel) > len(rules.seats):
                raise SetupError(f"the panel lists {len(panel)} seats, but the table has {len(rules.seats)}")
            if not panel and keys.panel is not None:
                raise SetupError("a round robin has no panel")
        with config.at("host"):
            check_host(rules, host)
        with config.at("scores"):
            _check_scores(keys.scores)
        with config.at("mode"):
            if not panel and len(agents) < 2:
                raise SetupError("a round robin needs at least two agents")
        _check_players([*agents.values(), *panel, *([host] if host else [])], keys.max_cost is not None)
        readers = any(p.reads_text for p in panel) if panel else all(p.reads_text for p in agents.values())
        track = keys.track or ("text" if readers else "acts")
        return Plan(
            rules,
            {name: player.on_track(track) for name, player in agents.items()},
            tuple(player.on_track(track) for player in panel),
            host and host.on_track(track),
            keys.mode, track, keys.deals, keys.seed, keys.probes, keys.forks and keys.probes and bool(panel),
        )  # fmt: skip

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
        return [*(self.agents[name] for name in lineup), *self.panel, *([self.host] if self.host else [])]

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
        return replace(self, agents=agents, panel=panel, host=host)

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
        seed = int.from_bytes(blake2b(f"deal/{self.seed}/{job.deal}".encode(), digest_size=6).digest())
        game, meta = Game(self.rules, seed), dict[str, Any](deal=job.deal)
        if self.panel:
            chosen = candidate_seat(game, job.deal)
            players = [self.panelist(seat) for seat in self.rules.seats]
            players[chosen] = self.agents[job.lineup[0]]
            meta |= {"candidate": job.lineup[0], "seat": chosen}
        else:
            sides = {side.id: job.lineup[not side.uninformed] for side in self.rules.sides}
            players = [self.agents[sides.get(side, job.lineup[0])] for side in game.sides]
            meta["sides"] = sides
        header = Header.of(game, **describe_table(players, self.host), track=self.track, meta=meta)
        header.manual_host = self.host is not None
        return header, players, header.new_game(self.rules) if self.host else game


def candidate_seat(game: Game, deal: int) -> int:
    """Each card of the cast in turn, in an order that keeps sides and roles even in a short run too."""
    seats = [seat for seat in game.rules.seats if game.roles[seat] and game.status[seat] != ABSENT]
    cards = sorted((game.sides[seat], game.roles[seat]) for seat in seats)
    cards = [cards[index] for index in _spread(cards)]
    cards = [cards[index] for index in _spread([side for side, _ in cards])]
    holders = [seat for seat in seats if (game.sides[seat], game.roles[seat]) == cards[deal % len(cards)]]
    # A seat that dies before the first decision would have nothing to play.
    return game.rng("candidate").choice([seat for seat in holders if game.alive(seat)] or holders)


def _spread(kinds: Sequence[Hashable]) -> list[int]:
    """The indexes, ordered so that each kind is spaced evenly and all kinds come early."""
    sizes, met = Counter(kinds), Counter[Hashable]()
    places: list[float] = []
    for kind in kinds:
        places.append(met[kind] / sizes[kind])
        met[kind] += 1
    return sorted(range(len(kinds)), key=places.__getitem__)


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
