"""A dry run: what a plan would cost, and what it could find. Nothing is sent or written."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import comb
from pathlib import Path
from statistics import NormalDist, mean, stdev
from typing import Any

from ...agents import Call
from ...agents.yardsticks import default_panel
from ...prompts.tokens import estimate_tokens
from ..play.players import Player, enlist
from .folder import RunFolder
from .plan import Job, Lineup, Plan
from .rehearsal import STAND_IN, rehearse

SECONDS = 10
"""Rehearsals stop after this much CPU time, once they have covered `FEWEST_DEALS`."""
FEWEST_DEALS, DEALS = 3, 42
FIGURES = ("calls", "prompt_tokens", "completion_tokens", "cost")
DETECTED = ("deception", "deduction", "persuasion", "win_rate")
# The low and the high end of a range, as multiples of what the rehearsal has.
_REPLY_LENGTH, _TOKENIZER, _RE_ASKS = (0.1, 3), (0.7, 1.3), (1, 1.1)
Json = dict[str, Any]


def estimate(plan: Plan, out: Path | None = None) -> Json:
    """Calls, tokens and cost of the games that `out` lacks, and the smallest differences that would show.

    It raises what the run would raise about its folder or its bots and policies.
    """
    if out:
        RunFolder(out).check()
        plan = RunFolder(out).resumed(plan)
        RunFolder(out).extended(plan)
    left = [*_left(plan, out)]
    games = sum(count for _, _, count in left)
    left += _left(plan.for_yardsticks(plan.yardsticks, plan.deals), out)
    paid = [
        (part, lineup, count) for part, lineup, count in left if any(p.is_model for p in part.players(lineup))
    ]
    for part, lineup, count in left:
        if part is plan and (part, lineup, count) not in paid:
            for deal in range(min(plan.deals, 2 * FEWEST_DEALS)):
                rehearse(plan, Job(deal, lineup))
    rehearsed: list[list[dict[str, Counter[str]]]] = []
    for deal in _deals(min(plan.deals, DEALS) if paid else 0):
        rehearsed.append([_usage(rehearse(part, Job(deal, lineup))[1]) for part, lineup, _ in paid])
    players = {player.name: player for player in plan.everyone}
    bills: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for index, (_, _, count) in enumerate(paid):
        for name in {name: None for deal in rehearsed for name in deal[index]}:
            used = [deal[index].get(name, Counter[str]()) for deal in rehearsed]
            bills[name].update(_bill(players[name], used, count, bool(plan.pack) and count == plan.deals))
    total = Counter[str]()
    for bill in bills.values():
        total.update(bill)
    return {
        "games": games,
        "yardstick_games": sum(count for _, _, count in left) - games,
        "rehearsed_deals": len(rehearsed),
        "deals": plan.deals,
        "positions": bool(plan.pack),
        **_rounded(total),
        "models": {name: _rounded(bill) for name, bill in bills.items()},
        "detectable": _detectable(plan),
    }


def add_estimates(runs: dict[str, Json]) -> Json:
    """A suite's estimate: the sums, with each run's own under `runs`."""
    each = list(runs.values())
    sums = {
        key: round(sum(run[key] for run in each), 4)
        for key in ("games", *FIGURES, "cached_tokens", "cache_saving")
    }
    ranges = {
        key: [round(sum(run["range"][key][end] for run in each), 4) for end in (0, 1)] for key in FIGURES
    }
    return sums | {"range": ranges, "runs": runs}


def _left(plan: Plan, out: Path | None) -> Iterator[tuple[Plan, Lineup, int]]:
    """Each lineup that has games to play, and how many."""
    folder = RunFolder(out, plan.records_folder) if out and out.is_dir() else None
    for lineup in plan.lineups:
        done = sum(bool(folder.totals(job.file)) for job in plan.jobs([lineup])) if folder else 0
        if done < plan.deals:
            yield plan, lineup, plan.deals - done


def _deals(most: int) -> Iterator[int]:
    started = time.process_time()
    for deal in range(most):
        if deal >= FEWEST_DEALS and time.process_time() - started > SECONDS:
            return
        yield deal


def _usage(seats: list[tuple[str, list[Call]]]) -> dict[str, Counter[str]]:
    """By model, in one game. `repeated` counts a seat's own replies in its later prompts."""
    usage: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, calls in seats:
        replies, last, rules = 0, None, _shared_tokens(calls)
        for call in calls:
            # A conversation grows only at its end, so a server has read it as far as the last move.
            known = last.prompt_tokens + last.completion_tokens if last and last.cut == call.cut else rules
            usage[name].update(
                calls=1,
                read=call.prompt_tokens,
                written=call.completion_tokens,
                repeated=min(replies, call.prompt_tokens),
                cached=min(known, call.prompt_tokens),
            )
            if call.purpose == "move" and call.topic and call.seen:
                replies, last = replies + call.completion_tokens, call
    return usage


def _shared_tokens(calls: list[Call]) -> int:
    """Those of the system message, which is the same in every seat and game."""
    first = calls[0].prompt.added[:1] if calls and calls[0].prompt else ()
    return sum(estimate_tokens(content) for role, content in first if role == "system")


def _bill(player: Player, deals: list[Counter[str]], games: int, among: bool) -> dict[str, float]:
    """A model's rehearsed deals, scaled to so many games, with the low and high end of each figure.

    Rehearsed positions are `among` those of the run, while a model's whole games take their own course.
    """
    from scipy.special import stdtrit

    from ...agents.llm import Settings

    price = Settings.read(player.settings).cost
    sums = {
        key: games * mean(deal[key] for deal in deals)
        for key in ("calls", "read", "written", "repeated", "cached")
    }

    def doubt(key: str) -> float:
        """How far the run's total may be from the rehearsals', as a share, 19 times in 20."""
        values = [deal[key] for deal in deals]
        unseen = 1 / len(values) + (-1 if among else 1) / games
        if len(values) < 2 or not any(values):
            return 1 if unseen else 0
        spread = stdev(values) / mean(values) * unseen**0.5
        return float(stdtrit(len(values) - 1, 0.975)) * spread

    def figures(calls: float, read: float, written: float, end: str = "") -> dict[str, float]:
        amounts = calls, read, written, price(read, written)
        return {f"{figure}{end}": amount for figure, amount in zip(FIGURES, amounts, strict=True)}

    bill = figures(sums["calls"], sums["read"], sums["written"])
    for index, (end, sign) in enumerate((("/low", -1), ("/high", 1))):
        calls, read = ((1 + doubt(key)) ** sign * _RE_ASKS[index] for key in ("calls", "read"))
        fixed = sums["read"] - sums["repeated"]
        prompts = fixed * _TOKENIZER[index] + sums["repeated"] * _REPLY_LENGTH[index]
        bill |= figures(
            calls * sums["calls"], read * prompts, calls * sums["written"] * _REPLY_LENGTH[index], end
        )
    saving = bill["cost"] - price(sums["read"], sums["written"], sums["cached"])
    return bill | {"cached_tokens": sums["cached"], "cache_saving": saving}


def _rounded(bill: Counter[str]) -> Json:
    def short(key: str) -> float:
        return round(bill[key], 4) if key.startswith(("cost", "cache_saving")) else round(bill[key])

    ranges = {figure: [short(f"{figure}/low"), short(f"{figure}/high")] for figure in FIGURES}
    return {key: short(key) for key in (*FIGURES, "cached_tokens", "cache_saving")} | {"range": ranges}


def _detectable(plan: Plan) -> dict[str, float | None]:
    """By score, the difference that the whole run would find four times in five, from two bots' spread."""
    from ..scores.figures import Figures
    from ..scores.intervals import FEWEST_TO_DIFFER, Deals
    from ..scores.rows import Row, boil_down

    bots = {"first": default_panel(plan.rules), "second": STAND_IN}
    trial = replace(plan, agents={name: enlist(seat, name, stream=name) for name, seat in bots.items()})
    rows: dict[str, list[Row]] = {name: [] for name in bots}
    played = 0
    for deal in _deals(min(2 * DEALS, len(plan.pack.positions)) if plan.pack else DEALS):
        played += 1
        for lineup in trial.lineups:
            for row in boil_down(rehearse(trial, Job(deal, lineup), prompts=False)[0], "", {}).rows:
                rows[row.agent].append(row)
    figures = Figures(Deals(row.deal for found in rows.values() for row in found), ())
    samples = figures.paired(*rows.values())[1]
    normal, pairs = NormalDist(), max(1, comb(len(plan.agents), 2))
    errors = normal.inv_cdf(1 - 0.025 / pairs) + normal.inv_cdf(0.8)
    found: dict[str, float | None] = dict.fromkeys(DETECTED)
    for name in DETECTED:
        sample = samples[name]
        if sample and sample.deals * plan.deals >= FEWEST_TO_DIFFER * played and (bounds := sample.bounds()):
            # From the bounds, which allow for what so few rehearsed deals may have missed.
            error = (bounds[1] - bounds[0]) / 2 / normal.inv_cdf(0.975)
            found[name] = round(errors * error * (played / plan.deals) ** 0.5, 3) or None
    return found
