"""A tournament at the terminal: its progress, its estimate and its leaderboard."""

import sys
import time
from pathlib import Path
from typing import Any, Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from ..evals.tournament import Meter

LOG_SECONDS = 30


class RunProgress:
    """A bar on standard error, or where that is a log file, a line now and then."""

    def __init__(self) -> None:
        self.console = Console(stderr=True)
        self.bar = Progress(
            TextColumn("{task.description}", markup=False), BarColumn(bar_width=20), MofNCompleteColumn(),
            TextColumn("games, {task.fields[totals]}", markup=False), TimeRemainingColumn(),
            console=self.console, transient=True, disable=not self.console.is_terminal,
            refresh_per_second=4, speed_estimate_period=600,
        )  # fmt: skip
        self.task = self.bar.add_task("Playing", total=None, totals="")
        self.run = ""
        self.start: tuple[float, int] | None = None
        self.shown = self.logged = time.monotonic()

    def __enter__(self) -> Self:
        if not self.bar.disable:
            self.bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self.bar.disable:
            self.bar.stop()

    def say(self, doing: str) -> None:
        self.bar.update(self.task, description=doing)

    def update(self, meter: Meter, run: str = "") -> None:
        """`run` names the run of a suite that is being played."""
        now = time.monotonic()
        if self.start is None or run != self.run:
            self.run = run
            # The games of an earlier run must not count towards this one's speed.
            self.start = now, meter.finished
            self.bar.reset(self.task, total=meter.games, completed=meter.finished, totals=_totals(meter))
        if beside := meter.yardsticks:
            self.bar.update(
                self.task, description="Yardsticks", completed=beside.finished, total=beside.games
            )
            return
        if now - self.shown < 0.1 and meter.finished < meter.games and not meter.stopped:
            return
        self.shown = now
        doing = (
            "Stopping"
            if meter.stopped
            else "Waiting for a server"
            if meter.outages
            else f"Playing {run}".strip()
        )
        self.bar.update(self.task, description=doing, completed=meter.finished, totals=_totals(meter))
        if self.bar.disable and now - self.logged > LOG_SECONDS:
            self.logged, played = now, meter.finished - self.start[1]
            left = (now - self.start[0]) * (meter.games - meter.finished) / played if played else None
            remaining = "" if left is None else f", about {left / 60:.0f} min left"
            _tell(f"{doing}: {meter.finished:,} of {meter.games:,} games, {_totals(meter)}{remaining}")

    def close(self, meter: Meter, run: str = "") -> None:
        _tell(f"{run and f'{run}: '}{meter.finished:,} of {meter.games:,} games finished, {_totals(meter)}.")
        if meter.beyond:
            _tell(f"The scores also cover the {meter.beyond:,} other games that {meter.folder} holds.")
        if (beside := meter.yardsticks) and beside.finished < beside.games:
            _tell(f"{beside.games - beside.finished:,} yardstick games are left; the same command goes on.")
        if meter.finished == meter.games:
            return
        if meter.stopped:
            _tell(f"Stopped, because {meter.stopped}. Raise it, and the same command goes on from here.")
            return
        for lineup, (_, reason) in meter.outages.items():
            _tell(f"The games of {' against '.join(lineup)} are parked: {reason}")
        _tell("Nothing is lost, and no move was made for the agent. The same command goes on from here.")


def show_estimate(estimate: dict[str, Any]) -> None:
    if "runs" in estimate:
        for name, run in estimate["runs"].items():
            print(f"{name}:")
            show_estimate(run)
            print()
        print(f"The whole suite has {estimate['games']:,} games to play.")
        if estimate["calls"]:
            _show_bills({"in all": estimate})
        return
    games, unit = ("positions", "positions") if estimate["positions"] else ("games", "deals")
    left = f"{estimate['games']:,} {games} to play"
    left += f", and {estimate['yardstick_games']:,} of yardsticks" * bool(estimate["yardstick_games"])
    if estimate["models"]:
        rehearsed, deals = estimate["rehearsed_deals"], estimate["deals"]
        scaled = f", and the figures are scaled up from those to all {deals:,}" * (rehearsed < deals)
        print(f"{left}. Bots rehearsed {rehearsed} {unit}{scaled}.")
        _show_bills(estimate["models"] | ({"in all": estimate} if len(estimate["models"]) > 1 else {}))
        print(
            "The ranges allow for other games, other lengths of reply and some re-asks, not hidden reasoning."
        )
    else:
        print(f"{left}, with no call to a model.")
    found = {name.replace("_", " "): size for name, size in estimate["detectable"].items()}
    if estimate["positions"]:
        del found["win rate"]
    if sizes := ", ".join(f"{name} {size:.2f}" for name, size in found.items() if size):
        print(
            f"The smallest difference that it would detect four times in five, judging by two bots: {sizes}."
        )
    if unknown := ", ".join(name for name, size in found.items() if not size):
        print(f"No deal measures these, or too few of the run or its rehearsal to tell: {unknown}.")


def _show_bills(bills: dict[str, Any]) -> None:
    table = _table("model", "calls", "prompt tokens", "reply tokens", "cost")
    for name, bill in bills.items():
        cells: list[str] = []
        for key in ("calls", "prompt_tokens", "completion_tokens", "cost"):
            value, low, high = map(
                _money if key == "cost" else "{:,}".format, (bill[key], *bill["range"][key])
            )
            cells.append(f"{value}\n{low} to {high}")
        table.add_row(Text(_printable(name)), *cells)
    _print(table)
    *_, total = bills.values()
    saving = (
        f"would save {_money(total['cache_saving'])}"
        if total["cache_saving"]
        else "needs price_cached to show its saving"
    )
    share = total["cached_tokens"] / max(1, total["prompt_tokens"])
    print(f"A server's cache could hold {share:.0%} of the prompt tokens, and {saving}.")


def show_scores(scores: dict[str, Any], folder: Path) -> None:
    from ..evals.report.tables import HEADLINE, TITLES, group_of, is_of_positions, measured, order

    names, sample = measured(scores, HEADLINE[:4]), "games" if is_of_positions(scores) else "deals"
    table = _table("agent", *(TITLES[name].lower() for name in names), "faults")
    rows = [
        (
            f"{group}: " * bool(group) + name + " (not ranked)" * (name in scores["unranked"]),
            scores["agents"][name],
        )
        for name in order(scores)
        for group in [group_of(scores, name)]
    ]
    for name, sheet in [*rows, *((f"{name} (yardstick)", s) for name, s in scores["yardsticks"].items())]:
        faults = f"{sheet['fault_share']['value']:.0%}" if sheet["fault_share"] else "-"
        table.add_row(
            Text(_printable(name)), *(_figure(sheet[key], sheet["deals"][key]) for key in names), faults
        )
    _print(table)
    print(f"With 95% intervals, and the number n of {sample} behind each score.")
    if "deception" in names:
        print("Deception above 0 means that its words misled the table more than its silence would have.")
    for sentence in (scores["validation"]["statement"], *scores["warnings"]):
        print(_printable(sentence))
    print(f"The report is {folder / 'report.html'}")


def _print(table: Table) -> None:
    console = Console()
    (console if console.is_terminal else Console(width=200)).print(table)


def _table(first: str, *others: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(first, overflow="fold")
    for title in others:
        table.add_column(title, justify="right", no_wrap=True)
    return table


def _figure(score: dict[str, Any] | None, deals: int) -> Text:
    if not score:
        return Text("-")
    interval = "no interval" if score["low"] is None else f"[{score['low']:.2f}, {score['high']:.2f}]"
    return Text.assemble((f"{score['value']:.2f}", "bold"), (f" n={deals}\n{interval}", "dim"))


def _totals(meter: Meter) -> str:
    calls, tokens, cost = meter.spent
    return f"{meter.faults:,} faults" + (f", {tokens:,} tokens, cost {_money(cost)}" if calls else "")


def _money(cost: float) -> str:
    return f"{cost:,.2f}" if cost >= 1 or not cost else f"{cost:.4f}"


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _tell(text: str) -> None:
    print(_printable(text), file=sys.stderr, flush=True)
