"""What a plan would cost, from rehearsals in which a bot plays each model's part."""

import time
from collections import Counter
from pathlib import Path
from typing import Any

from ...agents import Agent, Journal, agent_seed, make_agent
from ...agents.interpreter import READER, VOICE
from ..play.players import Player
from .folder import RunFolder
from .games import open_game, play_out
from .plan import Job, Lineup, Plan

STAND_IN = "heuristic"
SECONDS = 10
DEALS = 40
FIGURES = ("calls", "prompt_tokens", "completion_tokens", "cost")


def estimate(plan: Plan, out: Path | None = None) -> dict[str, Any]:
    """Calls, tokens and cost of the games that `out` lacks. Nothing is sent or written."""
    left = dict.fromkeys(plan.lineups, plan.deals)
    if out and out.is_dir():
        folder = RunFolder(out)
        plan = folder.resumed(plan)
        folder.extended(plan)
        for job in plan.jobs(plan.lineups):
            left[job.lineup] -= bool(folder.totals(job.file))
    paid = [lineup for lineup in left if left[lineup] and any(p.is_model for p in plan.players(lineup))]
    sums: Counter[tuple[Lineup, str, str]] = Counter()
    started, deals = time.monotonic(), 0
    while paid and deals < min(plan.deals, DEALS) and (deals < 2 or time.monotonic() - started < SECONDS):
        for lineup in paid:
            sums.update(_rehearse(plan, Job(deals, lineup)))
        deals += 1
    models: dict[str, dict[str, float]] = {}
    for (lineup, name, figure), amount in sums.items():
        models.setdefault(name, dict.fromkeys(FIGURES, 0.0))[figure] += amount * left[lineup] / deals
    totals = {figure: sum(model[figure] for model in models.values()) for figure in FIGURES}
    return {
        "games": sum(left.values()),
        "rehearsed_deals": deals,
        **_rounded(totals),
        "models": {name: _rounded(model) for name, model in models.items()},
    }


def _rehearse(plan: Plan, job: Job) -> dict[tuple[Lineup, str, str], Any]:
    from ...agents.llm import Rehearsal
    from ...agents.llm.interpreter import DryRunInterpreter

    journals: list[tuple[str, Journal]] = []

    def make(player: Player, seed: int, seat: int, _journal: Journal) -> Agent:
        if not player.slow:
            return player.make(seed, seat)
        if seat in (READER, VOICE):
            journals.append((player.name, Journal()))
            return DryRunInterpreter("dry-run", journals[-1][1], player.settings)
        agent = make_agent(STAND_IN if seat >= 0 else "random", agent_seed(seed, seat))
        if player.is_model:
            agent = Rehearsal(player.settings, agent)
            agent.slow = True  # so that it is probed only where the model would be
            journals.append((player.name, agent.journal))
        return agent

    play_out(plan, open_game(plan, job, b""), make)
    sums: dict[tuple[Lineup, str, str], float] = {}
    for name, journal in journals:
        for figure in FIGURES:
            amount = sum(getattr(call, figure, 1) for call in journal.calls)
            sums[job.lineup, name, figure] = sums.get((job.lineup, name, figure), 0) + amount
    return sums


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {key: round(value, 4) if key == "cost" else round(value) for key, value in figures.items()}
