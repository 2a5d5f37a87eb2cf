"""Many unrecorded games, for balance figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ...agents import agent_seed, make_agent, read_seats
from ...rules import Game, Rules
from .match import Match


def play_unrecorded(rules: Rules, seats: Sequence[str], seed: int) -> Match:
    agents = {seat: make_agent(spec, agent_seed(seed, seat)) for seat, spec in enumerate(seats)}
    match = Match(Game(rules, seed), agents)
    match.play()
    return match


def simulate(rules: Rules, seats: str | Sequence[str], games: int, seed: int = 0) -> Iterator[Match]:
    specs, seeds = read_seats(seats, len(rules.seats)), Random(f"simulate/{seed}")
    for _ in range(games):
        yield play_unrecorded(rules, specs, seeds.getrandbits(63))


def paired_wins(rules: Rules, side: str, bots: Sequence[str], panel: str, deals: int) -> list[list[float]]:
    """For each deal and bot, the share of a side's seats that win when that bot plays them all."""
    wins: list[list[float]] = []
    for seed in range(deals):
        team = [seat for seat, dealt in enumerate(Game(rules, seed).sides) if dealt == side]
        tables = [[bot if seat in team else panel for seat in rules.seats] for bot in bots]
        outcomes = [play_unrecorded(rules, table, seed).game.outcome for table in tables]
        wins.append([len(set(team).intersection(won.seats)) / max(1, len(team)) for won in outcomes if won])
    return wins


class Balance:
    """Running totals. Several sides can win one game."""

    def __init__(self, rules: Rules) -> None:
        self.games = self.draws = self.truncated = self.days = self.faults = 0
        self.wins = dict.fromkeys(rules.side, 0)
        self.moves: Counter[str] = Counter()

    def add(self, match: Match) -> None:
        game = match.game
        assert game.outcome
        self.games += 1
        self.days += game.number
        self.faults += match.faults
        self.truncated += game.outcome.truncated
        self.draws += not (game.outcome.winners or game.outcome.truncated)
        for side in game.outcome.winners:
            self.wins[side] += 1
        self.moves.update(part.verb for _, move in game.history for part in (move, *move.acts))

    def summary(self) -> dict[str, Any]:
        totals = {"games": self.games, "wins": self.wins, "draws": self.draws, "truncated": self.truncated}
        return totals | {
            "moves": dict(sorted(self.moves.items())),
            "days": self.days / self.games,
            "faults": self.faults,
        }

    def __str__(self) -> str:
        from scipy.stats import binomtest  # pyright: ignore[reportUnknownVariableType]

        lines = [
            f"{self.games} games, {self.days / self.games:.1f} days on average. Shares with 95% intervals:"
        ]
        for name, count in (*self.wins.items(), ("drawn", self.draws), ("truncated", self.truncated)):
            low, high = binomtest(count, self.games).proportion_ci(method="wilson")  # pyright: ignore
            lines.append(f"  {name:12}{count / self.games:7.1%}  ({low:.1%} to {high:.1%})")
        moves = ", ".join(f"{verb} {count}" for verb, count in self.moves.most_common())
        return "\n".join([*lines, f"Moves: {moves}", *[f"Faults: {self.faults}"] * bool(self.faults)])
